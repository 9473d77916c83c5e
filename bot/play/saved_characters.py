"""Characters that a user keeps between trains."""

from bot.play.context import Participant, RequestContext
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model import limits
from bot.rules.model.events import Line, Style
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.rulings.moves import sheet_text
from bot.rules.runtime.actors import cast
from bot.rules.text.names import choose, fold, same_name
from bot.store import saved
from bot.store.database import Tx


def kept(tx: Tx, participant: Participant) -> list[Recruit]:
    return saved.characters(tx, participant.context.user, participant.context.server, participant.system.key)


def with_kept(characters: list[Recruit], name: str, sheet: str | None) -> str | None:
    """The sheet of the kept character whom `sheet` names, or with no sheet `name`. Else `sheet` itself."""
    wanted = sheet or name
    exact = [one for one in characters if same_name(one.name, wanted)]
    alike = [one for one in characters if fold(one.name) == fold(wanted) != ""]
    return found[0].sheet if len(found := exact or alike) == 1 else sheet


def save(work: UnitOfWork, context: RequestContext, who: str | None) -> None:
    participant = work.participant(context)
    first, *others = cast(
        participant.system, participant.scene, participant.caller(), who, last=participant.seat.last_used
    )
    keeper = Recruit(first.group if others else first.name, sheet_text(participant.system, first))
    staying = [one for one in kept(work.tx, participant) if not same_name(one.name, keeper.name)]
    if len(staying) >= limits.SAVED_CHARACTERS:
        raise Refusal(
            f"You can keep {limits.SAVED_CHARACTERS} characters a system. `/character unsave` makes room."
        )
    saved.keep(work.tx, context.user, context.server, participant.system.key, keeper)
    work.outcome.private += [
        Line(f"{keeper.name} is saved for your later trains on this server", Style.TITLE),
        Line(keeper.sheet, Style.NOTE),
        Line("Tap Join, or give that name to `/character add`."),
    ]


def unsave(work: UnitOfWork, context: RequestContext, name: str) -> None:
    participant = work.participant(context)
    name = choose(name, (one.name for one in kept(work.tx, participant)), "saved character called")
    saved.discard(work.tx, context.user, context.server, participant.system.key, name)
    work.outcome.private.append(Line(f"{name} is no longer saved."))
