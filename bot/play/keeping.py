"""Characters that a user keeps between trains."""

from bot.play.visit import Rider, Visit, find_train
from bot.play.work import Work
from bot.rules import limits
from bot.rules.casting import cast
from bot.rules.events import Line, Style
from bot.rules.names import choose, fold, same_name
from bot.rules.refusal import Refusal
from bot.rules.system import Recruit
from bot.store import saved
from bot.store.database import Tx


def kept(tx: Tx, rider: Rider) -> list[Recruit]:
    return saved.characters(tx, rider.visit.user, rider.visit.server, rider.system.key)


def with_kept(characters: list[Recruit], name: str, sheet: str | None) -> str | None:
    """The sheet of the kept character whom `sheet` names, or with no sheet `name`. Else `sheet` itself."""
    wanted = sheet or name
    exact = [one for one in characters if same_name(one.name, wanted)]
    alike = [one for one in characters if fold(one.name) == fold(wanted) != ""]
    return found[0].sheet if len(found := exact or alike) == 1 else sheet


def save(work: Work, visit: Visit, who: str | None) -> None:
    rider = Rider(find_train(work.tx, work.systems, visit), visit)
    first, *others = cast(rider.system, rider.scene, rider.caller(), who, last=rider.seat.last_used)
    keeper = Recruit(first.group if others else first.name, rider.system.sheet_text(first.sheet))
    if sum(not same_name(one.name, keeper.name) for one in kept(work.tx, rider)) >= limits.SAVED_CHARACTERS:
        raise Refusal(
            f"You can keep {limits.SAVED_CHARACTERS} characters a system. `/character unsave` makes room."
        )
    saved.keep(work.tx, visit.user, visit.server, rider.system.key, keeper)
    work.outcome.private += [
        Line(f"{keeper.name} is saved for your later trains on this server", Style.TITLE),
        Line(keeper.sheet, Style.NOTE),
        Line("Tap Join, or give that name to `/character add`."),
    ]


def unsave(work: Work, visit: Visit, name: str) -> None:
    rider = Rider(find_train(work.tx, work.systems, visit), visit)
    name = choose(name, (one.name for one in kept(work.tx, rider)), "saved character called")
    saved.discard(work.tx, visit.user, visit.server, rider.system.key, name)
    work.outcome.private.append(Line(f"{name} is no longer saved."))
