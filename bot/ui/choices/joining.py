"""The menu behind Join."""

from collections.abc import Sequence

from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.rules.gm import roster
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.train import briefing
from bot.ui.choices.paging import key_of, page_of, paged
from bot.ui.render.parts import Button, Part
from bot.ui.render.text import clip, escape

_PAGE = 10
_ABOUT = 300


def _candidates(participant: Participant, kept: Sequence[Recruit]) -> list[tuple[Recruit, str]]:
    """Whom a user can join as, each with a line about them."""
    system, notes = participant.system, participant.system.ready_made_notes
    sides = {who.side for who in participant.scene.seen()}
    saved = [(one, "saved") for one in kept]
    crews = [
        (Recruit(name, name), notes.get(name, f"a crew of {len(crew)}"))
        for name, crew in system.crews.items()
        if name not in sides
    ]
    ready = [(Recruit(name, name), notes.get(name, sheet)) for name, sheet in system.ready_mades.items()]
    party = (Recruit(str(one["name"]), str(one["sheet"])) for one in briefing.cast(participant.scene))
    described = {one.name: about for one, about in (*crews, *ready)}
    cast = [(one, described.get(one.sheet.partition(",")[0], one.sheet)) for one in party]
    others = [(one, about) for one, about in (*crews, *ready) if all(one.name != own.name for own, _ in cast)]
    return list({key_of(one): (one, about) for one, about in (*saved, *cast, *others)}.values())


def join_menu(participant: Participant, kept: Sequence[Recruit], page: int) -> list[Part]:
    candidates, train = _candidates(participant, kept), participant.train.id
    shown = page_of(candidates, page, _PAGE)
    about = "\n".join(f"-# **{escape(one.name)}** {escape(clip(text, _ABOUT))}" for one, text in shown)
    buttons = paged(
        candidates,
        page,
        lambda one: Button.to(one[0].name, "recruit", train, key_of(one[0]), participant.seat.acted_in),
        lambda label, page: Button.to(label, "recruits", train, page),
        _PAGE,
    )
    own = "-# Or bring your own, with `/character add` or `/character import`."
    return [f"**Who will you play?**\n{about}", buttons, own]


def join_order(participant: Participant, kept: Sequence[Recruit], key: str, after: int) -> tuple[Act, str]:
    if not (recruit := next((one for one, _ in _candidates(participant, kept) if key_of(one) == key), None)):
        raise Refusal("That character is no longer on offer. Tap Join again.")
    name = roster.free_name(participant.scene, recruit.name, gm=participant.seat.gm)
    args = {"name": name, "sheet": recruit.sheet, **briefing.joining(participant.scene)}
    return Act(roster.add.name, None, args, player=participant.context.user, after=after), name
