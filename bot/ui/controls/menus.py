"""The private menus behind Join and Act. They hold no state: each button says what it is for."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from discord import ButtonStyle

from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.rules.gm import roster
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actors import callable_names, cast, cast_name, controlled, in_play
from bot.rules.runtime.menu import Move, menu, moves
from bot.rules.text.wording import listed
from bot.ui.render.odds import chance_label
from bot.ui.render.pages import Button, Part
from bot.ui.render.text import clip, escape

T = TypeVar("T")
_PAGE = 20
_CHANGED = "Things have changed since that menu opened, and that choice is gone. Tap Act again."


def _key(thing: object) -> str:
    """Short enough for a button's id, and the same after a restart."""
    return f"{zlib.crc32(repr(thing).encode()):x}"


def _paged(items: Sequence[T], page: int, button: Callable[[T], Button], *verb: object) -> tuple[Button, ...]:
    """One page of buttons, and a More that goes round."""
    pages = -(-len(items) // _PAGE)
    page = page if page < pages else 0
    buttons = [button(item) for item in items[page * _PAGE : (page + 1) * _PAGE]]
    if pages > 1:
        buttons.append(Button.to(f"More ({page + 1}/{pages})", *map(str, verb), (page + 1) % pages))
    return tuple(buttons)


@dataclass(frozen=True)
class Actor:
    """Whom a menu is for: a character, a group, or nobody."""

    participant: Participant
    members: list[Anyone]

    @classmethod
    def likeliest(cls, participant: Participant) -> Self | None:
        """Whoever of theirs is up, or else their usual character. None when they have to choose."""
        system, scene, caller = participant.system, participant.scene, participant.caller()
        mine = controlled(scene, caller)
        if not mine:
            return cls(participant, [])
        up = [who for who in system.up(scene) if who in mine and who.owner in (None, caller.user)]
        if len({who.group or who.id for who in up}) == 1:
            return cls(participant, up)
        try:
            return (
                None
                if up
                else cls(participant, cast(system, scene, caller, None, last=participant.seat.last_used))
            )
        except Refusal:
            return None

    @classmethod
    def decode(cls, participant: Participant, code: str) -> Self:
        mine = controlled(participant.scene, participant.caller())
        if code == "0":
            return cls(participant, [])
        if not (first := next((who for who in mine if str(who.id) == code.removeprefix("g")), None)):
            raise Refusal(_CHANGED)
        whole_group = code.startswith("g") and first.group
        return cls(participant, [who for who in mine if who.group == first.group] if whole_group else [first])

    @property
    def code(self) -> str:
        return f"{'g' * (len(self.members) > 1)}{self.members[0].id}" if self.members else "0"

    @property
    def leader(self) -> Anyone | None:
        """A group is offered what its first able member can do."""
        return (
            in_play(self.participant.system, self.participant.scene, self.members)[0]
            if self.members
            else None
        )

    def moves(self, name: str) -> list[Move]:
        participant = self.participant
        action = Act(name).action(participant)
        return list(moves(participant.system, participant.scene, participant.caller(), self.leader, action))

    def order(self, name: str, key: str, after: int) -> tuple[Act, str]:
        """The order that a tapped move stands for, and what to call it."""
        if not (move := next((move for move in self.moves(name) if _key(move.call.args) == key), None)):
            raise Refusal(_CHANGED)
        who = tuple(who.id for who in self.members) if move.action.has_actor and self.members else None
        return Act(name, who, move.call.args, after=after), move.name

    def heading(self) -> str:
        participant, who = self.participant, self.leader
        if not who:
            return "**The train itself**"
        state = [
            participant.system.where(participant.scene, who),
            participant.system.health(participant.scene, who).text,
        ]
        return f"**{escape(cast_name(self.members))}** · {escape(' · '.join(filter(None, state)))}"

    def button(self, label: str, options: Sequence[Move]) -> Button:
        """Plays a move, or where there are several, lists them."""
        participant, move = self.participant, options[0]
        chance = chance_label(participant, options)
        label = f"{clip(label, 60)}{'…' * (len(options) > 1)}{chance and f' · {chance}'}"
        style = ButtonStyle.primary if chance else ButtonStyle.secondary
        where = (participant.train.id, self.code, move.action.name)
        if len(options) > 1:
            return Button.to(label, "moves", *where, 0, style=style)
        return Button.to(label, "move", *where, _key(move.call.args), participant.seat.acted_in, style=style)


def action_menu(actor: Actor) -> list[Part]:
    participant = actor.participant
    legal = menu(participant.system, participant.scene, participant.caller(), actor.leader)
    buttons = [actor.button(ways[0].name if len(ways) == 1 else ways[0].heading, ways) for ways in legal]
    if not controlled(participant.scene, participant.caller()):
        hint = "You have no character here. Tap Join to get aboard."
    elif legal:
        hint = "Each chance is for succeeding with nothing spent. `/odds` has the risks."
    else:
        up = [who.name for who in participant.system.up(participant.scene) if not who.hidden]
        start = "" if participant.scene.round else " Play starts with round 1."
        hint = f"Nothing to do right now.{f' Up: {listed(up, most=4)}.' if up else start}"
    return [actor.heading(), f"-# {escape(hint)}", tuple(buttons), _footer(actor)]


def move_menu(actor: Actor, name: str, page: int) -> list[Part]:
    if not (ways := list({_key(move.call.args): move for move in actor.moves(name)}.values())):
        raise Refusal(_CHANGED)
    action, train = ways[0].action, actor.participant.train.id

    def button(move: Move) -> Button:
        return actor.button(move.label or action.label, [move])

    return [
        f"{actor.heading()}\n{escape(action.help)}",
        _paged(ways, page, button, "moves", train, actor.code, name),
        (Button.to("Back", "actor", train, actor.code),),
    ]


def actor_menu(participant: Participant, page: int) -> list[Part]:
    up = participant.system.up(participant.scene)
    casts = callable_names(controlled(participant.scene, participant.caller()))
    ranked = sorted(casts.items(), key=lambda item: not any(who in up for who in item[1]))

    def button(item: tuple[str, list[Anyone]]) -> Button:
        name, members = item
        style = ButtonStyle.primary if any(who in up for who in members) else ButtonStyle.secondary
        label = f"{name} (all {len(members)})" if len(members) > 1 else name
        return Button.to(label, "actor", participant.train.id, Actor(participant, members).code, style=style)

    distinct = list({Actor(participant, item[1]).code: item for item in ranked}.values())
    others = _directing(participant)
    if menu(participant.system, participant.scene, participant.caller(), None):
        others = (Button.to("The train itself", "actor", participant.train.id, 0), *others)
    return ["**Who acts?**", _paged(distinct, page, button, "actors", participant.train.id), others]


def _footer(actor: Actor) -> tuple[Button, ...]:
    participant = actor.participant
    mine = controlled(participant.scene, participant.caller())
    if not mine:
        return Button.to("Join", "join", participant.train.id, style=ButtonStyle.success), *_directing(
            participant
        )
    others = (
        [Button.to("Someone else", "actors", participant.train.id, 0)] if mine != actor.members[:1] else []
    )
    return *others, *_directing(participant)


def _directing(participant: Participant) -> tuple[Button, ...]:
    return (
        (Button.to("Next round", "next", participant.train.id, participant.scene.round),)
        if participant.directs
        else ()
    )


def _candidates(participant: Participant, kept: Sequence[Recruit]) -> list[tuple[Recruit, str]]:
    """Whom a user can join as, each with a line about them."""
    system = participant.system
    sides = {who.side for who in participant.scene.seen()}
    crews = [
        (Recruit(name, name), f"a crew of {len(crew)}")
        for name, crew in system.crews.items()
        if name not in sides
    ]
    ready = [(Recruit(name, name), sheet) for name, sheet in system.ready_mades.items()]
    return list(
        {
            _key(one): (one, about) for one, about in (*((one, "saved") for one in kept), *crews, *ready)
        }.values()
    )


def join_menu(participant: Participant, kept: Sequence[Recruit], page: int) -> list[Part]:
    candidates = _candidates(participant, kept)
    shown = candidates[page * _PAGE : (page + 1) * _PAGE]

    def button(candidate: tuple[Recruit, str]) -> Button:
        recruit, _ = candidate
        return Button.to(
            recruit.name, "recruit", participant.train.id, _key(recruit), participant.seat.acted_in
        )

    about = "\n".join(f"-# **{escape(one.name)}** {escape(clip(text, 80))}" for one, text in shown)
    return [
        f"**Who will you play?**\n{about}",
        _paged(candidates, page, button, "recruits", participant.train.id),
        "-# Or bring your own, with `/character add` or `/character import`.",
    ]


def join_order(participant: Participant, kept: Sequence[Recruit], key: str, after: int) -> tuple[Act, str]:
    if not (recruit := next((one for one, _ in _candidates(participant, kept) if _key(one) == key), None)):
        raise Refusal("That character is no longer on offer. Tap Join again.")
    name = roster.free_name(participant.scene, recruit.name, gm=participant.seat.gm)
    args = {"name": name, "sheet": recruit.sheet}
    return Act(roster.add.name, None, dict(args), player=participant.context.user, after=after), name
