"""An import, from its preview to the train. Until it is confirmed, its giver can change who comes."""

from collections.abc import Callable
from typing import Self

import msgspec
from msgspec.structs import replace

from bot.play import saved_characters
from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders import consent
from bot.play.orders.base import Order
from bot.play.orders.game import Act
from bot.play.unit_of_work import UnitOfWork
from bot.rules.files.characters import rewritten
from bot.rules.gm import roster
from bot.rules.model import limits
from bot.rules.model.events import Line
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Value
from bot.rules.text.wording import listed
from bot.store import previews, saved

_PASTE_SECONDS = 24 * 60 * 60


class Bring(Order, frozen=True, tag="Bring"):
    recruits: tuple[Recruit, ...]
    left_out: frozenset[int] = frozenset()
    """Their places in `recruits`."""
    most: int | None = None
    """How many can take the field, where the system has a limit. Those left out are then saved."""
    replacing: bool = False
    """The user's present characters leave as these come."""
    notes: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()

    @classmethod
    def of(cls, found: Import) -> Self:
        """It starts with the first who fit, passing over the benched."""
        everyone = range(len(found.recruits))
        fit = [place for place in everyone if found.recruits[place].name not in found.benched] or everyone
        left_out = frozenset(everyone) - set(fit[: found.bring])
        return cls(found.recruits, left_out, found.bring, notes=found.notes, ignored=found.ignored)

    @property
    def picked(self) -> list[Recruit]:
        return [recruit for place, recruit in enumerate(self.recruits) if place not in self.left_out]

    def toggled(self, place: int) -> Self:
        return replace(self, left_out=self.left_out ^ {place})

    def edited(self, participant: Participant, place: int, change: str) -> Self:
        recruits = list(self.recruits)
        sheet = rewritten(participant.system, recruits[place].sheet, participant.scene, change)
        recruits[place] = replace(recruits[place], sheet=sheet)
        return replace(self, recruits=tuple(recruits))

    def needs_gm(self, participant: Participant) -> bool:
        return self._act.needs_gm(participant)

    def describe(self, participant: Participant) -> str:
        adding = self._act.describe(participant)
        return f"{adding}, in place of their crew" if self.replacing else adding

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if not self.picked:
            raise Refusal("Nobody is picked. Tap the names of those who come.")
        if self.most is not None and len(self.picked) > self.most:
            raise Refusal(
                f"{len(self.picked)} are picked, and {self.most} can come. Tap a name to leave one out."
            )
        self._act.apply(editor, participant, gm=gm)
        if self.most is not None:
            self._save_the_rest(editor.work, participant)

    @property
    def _act(self) -> Act:
        args: dict[str, Value] = {"recruits": msgspec.json.encode(self.picked).decode()}
        return Act(roster.add_imported.name, None, args | ({"replacing": True} if self.replacing else {}))

    def _save_the_rest(self, work: UnitOfWork, participant: Participant) -> None:
        context, rest = participant.context, [self.recruits[place] for place in sorted(self.left_out)]
        names = {one.name.casefold() for one in saved_characters.kept(work.tx, participant)}
        kept = []
        for recruit in rest:
            if len(names | {recruit.name.casefold()}) <= limits.SAVED_CHARACTERS:
                names.add(recruit.name.casefold())
                saved.keep(work.tx, context.user, context.server, participant.system.key, recruit)
                kept.append(recruit.name)
        if kept:
            work.outcome.private.append(
                Line(f"Saved for your next battle, under Join: {listed(kept, most=12)}.")
            )
        if lost := len(rest) - len(kept):
            full = f"There was no room to save {lost} more. `/character unsave` makes some."
            work.outcome.private.append(Line(full))


def can_replace(participant: Participant) -> bool:
    """Whether the user has a crew that an import could take the place of."""
    owned = any(who.owner == participant.seat.number for who in participant.scene.characters)
    return owned and bool(participant.system.crews) and not (participant.scene.round or participant.seat.gm)


def hold(work: UnitOfWork, context: RequestContext, order: Bring) -> tuple[int, Bring]:
    """Store an import that would work, if need be in place of the user's crew. Gives its request's id."""
    participant = work.participant(context)
    if needs_gm := order.needs_gm(participant):
        participant.check_directs()
    try:
        consent.rehearse(work, context, order, gm=needs_gm)
    except Refusal:
        if not can_replace(participant):
            raise
        consent.rehearse(work, context, order := replace(order, replacing=True), gm=needs_gm)
    previews.keep_paste(work.tx, context.server, participant.train.id, context.user, "", work.now)
    consent.hold(work, context, order, participant.train.id, context.user, [])
    assert work.outcome.proposal
    return work.outcome.proposal.request, order


def amend(
    work: UnitOfWork, context: RequestContext, id: int, change: Callable[[Participant, Bring], Bring]
) -> tuple[Participant, Bring]:
    participant = work.participant(context)
    body = previews.body(work.tx, id, participant.train.id, context.user, work.now)
    order, asker = consent.unpack(body) if body else (None, None)
    if not isinstance(order, Bring):
        raise Refusal("That import has expired, or was already answered. It can be made again.")
    order = change(participant, order)
    previews.rewrite(work.tx, id, msgspec.json.encode({"order": order, "asker": asker}))
    return participant, order


def keep_paste(work: UnitOfWork, context: RequestContext, train: int, text: str) -> None:
    previews.keep_paste(work.tx, context.server, train, context.user, text, work.now + _PASTE_SECONDS)
