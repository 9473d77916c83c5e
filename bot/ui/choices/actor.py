"""Whom an Act menu is for, and the buttons that play their moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.rulings import conditions
from bot.rules.runtime import budget
from bot.rules.runtime.actors import cast, cast_name, controlled, in_play
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.menu import Move, MoveFinder, why_missing
from bot.rules.text.wording import listed
from bot.ui.choices.paging import key_of
from bot.ui.render.odds import chance_label
from bot.ui.render.parts import PRIMARY, SECONDARY, Button
from bot.ui.render.text import clip, escape

CHANGED = "Things have changed since that menu opened, and that choice is gone. Tap Act again."
_SITUATIONS = 5
_LABEL = 80


@dataclass(frozen=True)
class Actor:
    """A character, a group, or nobody."""

    participant: Participant
    members: list[Anyone]

    @classmethod
    def likeliest(cls, participant: Participant) -> Self | None:
        """Whoever of theirs is up, or else their usual character. None when they have to choose."""
        system, scene, caller = participant.system, participant.scene, participant.caller()
        mine = controlled(scene, caller)
        if not mine:
            return cls(participant, [])
        if up := [who for who in system.up(scene) if who in mine and who.owner in (None, caller.user)]:
            if len({who.group or who.id for who in up}) == 1:
                return cls(participant, up)
            # A menu that arrives unasked should offer a move. Someone else is one tap away.
            suggested = [who for who in system.tactician.due(scene) if who in up]
            return cls(participant, suggested[:1]) if suggested and participant.seat.player else None
        try:
            return cls(participant, cast(system, scene, caller, None, last=participant.seat.last_used))
        except Refusal:
            return None

    @classmethod
    def decode(cls, participant: Participant, code: str) -> Self:
        mine = controlled(participant.scene, participant.caller())
        if code == "0":
            return cls(participant, [])
        if not (first := next((who for who in mine if str(who.id) == code.removeprefix("g")), None)):
            raise Refusal(CHANGED)
        whole_group = code.startswith("g") and first.group
        return cls(participant, [who for who in mine if who.group == first.group] if whole_group else [first])

    @property
    def code(self) -> str:
        """Names them in a button's id."""
        if not self.members:
            return "0"
        return f"g{self.members[0].id}" if len(self.members) > 1 else str(self.members[0].id)

    @property
    def leader(self) -> Anyone | None:
        return self._samples[0]

    @property
    def is_up(self) -> bool:
        return any(who in self.members for who in self.participant.system.up(self.participant.scene))

    @cached_property
    def _situations(self) -> list[list[Anyone]]:
        """The members in the fight, by where they are and how they are doing. The largest part is first."""
        system, scene = self.participant.system, self.participant.scene
        alike: dict[tuple[str, bool], list[Anyone]] = {}
        for who in in_play(system, scene, self.members):
            alike.setdefault((system.where(scene, who), system.health(scene, who).dazed), []).append(who)
        return sorted(alike.values(), key=len, reverse=True)

    @property
    def _samples(self) -> Sequence[Anyone | None]:
        """A group is offered all that one member of each situation can do."""
        return [part[0] for part in self._situations[:_SITUATIONS]] or [None]

    @cached_property
    def _finder(self) -> MoveFinder:
        return MoveFinder(self.participant.system, self.participant.scene, self.participant.caller())

    def menu(self) -> list[list[Move]]:
        return [self.ways_under(first) for first in self.headings()]

    def headings(self) -> list[Move]:
        """The first legal move under each heading. A menu shows few of them, so the rest can wait."""
        with budget.share(0.4):
            legal = self._finder.search(self._samples, playable(self.participant.system), most=1)
        return [first for (first,) in legal]

    def ways_under(self, first: Move, most: int | None = None) -> list[Move]:
        """Every legal move with the same heading, or the first `most`."""
        with budget.share(0.15):
            legal = self._finder.search(self._samples, [first.action], most=most)
        return next((ways for ways in legal if ways[0].heading == first.heading), [first])

    @property
    def cut_short(self) -> bool:
        """Whether the scene is so crowded that not every move that was looked for could be tried."""
        return not self._finder.whole

    def why_missing(self) -> list[str]:
        participant = self.participant
        return why_missing(
            participant.system, participant.scene, participant.caller(), self.leader, self._finder
        )

    def moves(self, name: str) -> list[Move]:
        return self.ways_to(name)[0]

    def ways_to(self, name: str) -> tuple[list[Move], bool]:
        """One action's legal moves, and whether there was time to try them all."""
        with budget.share(0.7):
            legal = self._finder.search(self._samples, [Act(name).action(self.participant)])
        return [move for ways in legal for move in ways], self._finder.whole

    def move(self, name: str, key: str) -> Move:
        """The move that a button stands for. Only that one is tried against the scene."""
        action = Act(name).action(self.participant)
        for move in (move for who in self._samples for move in self._finder.offered(who, action)):
            if key_of(move.call.args) == key and not self._finder.refusal(move):
                return move
        raise Refusal(CHANGED)

    def order(self, name: str, key: str, after: int) -> tuple[Act, str]:
        """The order that a tapped move stands for, and what to call it."""
        move = self.move(name, key)
        who = tuple(who.id for who in self.members) if move.action.has_actor and self.members else None
        return Act(name, who, move.call.args, after=after), move.name

    def heading(self) -> str:
        system, scene, who = self.participant.system, self.participant.scene, self.leader
        if not who:
            return "**The train itself**"
        if len(self._situations) > 1:
            places = (f"{len(part)} {system.where(scene, part[0])}" for part in self._situations)
            state = [listed(places, most=3)]
        else:
            health = system.health(scene, who).text
            state = [system.where(scene, who), health, *conditions.shown(system, scene, who)]
        return f"**{escape(cast_name(self.members))}** · {escape(' · '.join(filter(None, state)))}"

    def button(self, label: str, options: Sequence[Move], *, told: str = "", figured: bool = True) -> Button:
        """Plays a move, or asks first if it has a cost, or where there are several lists them.

        `told` is an aim that the menu has already given for its figures. Without `figured` it shows none.
        """
        participant, move, chance = self.participant, options[0], ""
        if figured:
            with budget.share(0.5):
                chance = chance_label(participant, options, in_turn=True).removesuffix(told).strip()
        costly = len(options) == 1 and move.cost(participant.scene)
        ending = ("…" if len(options) > 1 or costly else "") + (f" · {chance}" if chance else "")
        label = clip(label, max(_LABEL - len(ending), _LABEL // 2)) + ending
        style = PRIMARY if chance else SECONDARY
        where = (participant.train.id, self.code, move.action.name)
        if len(options) > 1:
            return Button.to(label, "moves", *where, 0, key_of(move.heading), style=style)
        verb = "cost" if costly else "move"
        return Button.to(label, verb, *where, key_of(move.call.args), participant.stamp, style=style)
