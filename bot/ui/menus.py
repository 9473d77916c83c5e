"""The private menus behind Join and Act. They hold no state: each button says what it is for."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from discord import ButtonStyle

from bot.play.acting import Act
from bot.play.visit import Rider
from bot.rules import roster
from bot.rules.casting import callable_names, cast, cast_name, controlled, in_play
from bot.rules.menu import Move, menu, moves
from bot.rules.refusal import Refusal, listed
from bot.rules.system import Anyone, Recruit
from bot.ui.odds import chance_label
from bot.ui.pages import Button, Part
from bot.ui.text import clip, escape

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

    rider: Rider
    members: list[Anyone]

    @classmethod
    def likeliest(cls, rider: Rider) -> Self | None:
        """Whoever of theirs is up, or else their usual character. None when they have to choose."""
        system, scene, caller = rider.system, rider.scene, rider.caller()
        mine = controlled(scene, caller)
        if not mine:
            return cls(rider, [])
        up = [who for who in system.up(scene) if who in mine and who.owner in (None, caller.user)]
        if len({who.group or who.id for who in up}) == 1:
            return cls(rider, up)
        try:
            return None if up else cls(rider, cast(system, scene, caller, None, last=rider.seat.last_used))
        except Refusal:
            return None

    @classmethod
    def decode(cls, rider: Rider, code: str) -> Self:
        mine = controlled(rider.scene, rider.caller())
        if code == "0":
            return cls(rider, [])
        if not (first := next((who for who in mine if str(who.id) == code.removeprefix("g")), None)):
            raise Refusal(_CHANGED)
        whole_group = code.startswith("g") and first.group
        return cls(rider, [who for who in mine if who.group == first.group] if whole_group else [first])

    @property
    def code(self) -> str:
        return f"{'g' * (len(self.members) > 1)}{self.members[0].id}" if self.members else "0"

    @property
    def leader(self) -> Anyone | None:
        """A group is offered what its first able member can do."""
        return in_play(self.rider.system, self.rider.scene, self.members)[0] if self.members else None

    def moves(self, name: str) -> list[Move]:
        rider = self.rider
        action = Act(name).action(rider)
        return list(moves(rider.system, rider.scene, rider.caller(), self.leader, action))

    def order(self, name: str, key: str, after: int) -> tuple[Act, str]:
        """The order that a tapped move stands for, and what to call it."""
        if not (move := next((move for move in self.moves(name) if _key(move.call.args) == key), None)):
            raise Refusal(_CHANGED)
        who = tuple(who.id for who in self.members) if move.action.has_actor and self.members else None
        return Act(name, who, move.call.args, after=after), _named(move)

    def heading(self) -> str:
        rider, who = self.rider, self.leader
        if not who:
            return "**The train itself**"
        state = [rider.system.where(rider.scene, who), rider.system.health(rider.scene, who).text]
        return f"**{escape(cast_name(self.members))}** · {escape(' · '.join(filter(None, state)))}"

    def button(self, label: str, options: Sequence[Move]) -> Button:
        """Plays a move, or where there are several, lists them."""
        rider, move = self.rider, options[0]
        chance = chance_label(rider, options)
        label = f"{clip(label, 60)}{'…' * (len(options) > 1)}{chance and f' · {chance}'}"
        style = ButtonStyle.primary if chance else ButtonStyle.secondary
        where = (rider.train.id, self.code, move.action.name)
        if len(options) > 1:
            return Button.to(label, "moves", *where, 0, style=style)
        return Button.to(label, "move", *where, _key(move.call.args), rider.seat.acted_in, style=style)


def _named(move: Move) -> str:
    return f"{move.action.label}: {move.label}" if move.label else move.action.label


def action_menu(actor: Actor) -> list[Part]:
    rider = actor.rider
    legal = menu(rider.system, rider.scene, rider.caller(), actor.leader)
    buttons = [
        actor.button(_named(ways[0]) if len(ways) == 1 else ways[0].action.label, ways) for ways in legal
    ]
    if not controlled(rider.scene, rider.caller()):
        hint = "You have no character here. Tap Join to get aboard."
    elif legal:
        hint = "Each chance is for succeeding with nothing spent. `/odds` has the risks."
    else:
        up = [who.name for who in rider.system.up(rider.scene) if not who.hidden]
        start = "" if rider.scene.round else " Play starts with round 1."
        hint = f"Nothing to do right now.{f' Up: {listed(up, most=4)}.' if up else start}"
    return [actor.heading(), f"-# {escape(hint)}", tuple(buttons), _footer(actor)]


def move_menu(actor: Actor, name: str, page: int) -> list[Part]:
    if not (ways := list({_key(move.call.args): move for move in actor.moves(name)}.values())):
        raise Refusal(_CHANGED)
    action, train = ways[0].action, actor.rider.train.id

    def button(move: Move) -> Button:
        return actor.button(move.label or action.label, [move])

    return [
        f"{actor.heading()}\n{escape(action.help)}",
        _paged(ways, page, button, "moves", train, actor.code, name),
        (Button.to("Back", "actor", train, actor.code),),
    ]


def actor_menu(rider: Rider, page: int) -> list[Part]:
    up = rider.system.up(rider.scene)
    casts = callable_names(controlled(rider.scene, rider.caller()))
    ranked = sorted(casts.items(), key=lambda item: not any(who in up for who in item[1]))

    def button(item: tuple[str, list[Anyone]]) -> Button:
        name, members = item
        style = ButtonStyle.primary if any(who in up for who in members) else ButtonStyle.secondary
        label = f"{name} (all {len(members)})" if len(members) > 1 else name
        return Button.to(label, "actor", rider.train.id, Actor(rider, members).code, style=style)

    distinct = list({Actor(rider, item[1]).code: item for item in ranked}.values())
    others = _directing(rider)
    if menu(rider.system, rider.scene, rider.caller(), None):
        others = (Button.to("The train itself", "actor", rider.train.id, 0), *others)
    return ["**Who acts?**", _paged(distinct, page, button, "actors", rider.train.id), others]


def _footer(actor: Actor) -> tuple[Button, ...]:
    rider = actor.rider
    mine = controlled(rider.scene, rider.caller())
    if not mine:
        return Button.to("Join", "join", rider.train.id, style=ButtonStyle.success), *_directing(rider)
    others = [Button.to("Someone else", "actors", rider.train.id, 0)] if mine != actor.members[:1] else []
    return *others, *_directing(rider)


def _directing(rider: Rider) -> tuple[Button, ...]:
    return (Button.to("Next round", "next", rider.train.id, rider.scene.round),) if rider.directs else ()


def _candidates(rider: Rider, kept: Sequence[Recruit]) -> list[tuple[Recruit, str]]:
    """Whom a user can join as, each with a line about them."""
    system = rider.system
    sides = {who.side for who in rider.scene.seen()}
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


def join_menu(rider: Rider, kept: Sequence[Recruit], page: int) -> list[Part]:
    candidates = _candidates(rider, kept)
    shown = candidates[page * _PAGE : (page + 1) * _PAGE]

    def button(candidate: tuple[Recruit, str]) -> Button:
        recruit, _ = candidate
        return Button.to(recruit.name, "recruit", rider.train.id, _key(recruit), rider.seat.acted_in)

    about = "\n".join(f"-# **{escape(one.name)}** {escape(clip(text, 80))}" for one, text in shown)
    return [
        f"**Who will you play?**\n{about}",
        _paged(candidates, page, button, "recruits", rider.train.id),
        "-# Or bring your own, with `/character add` or `/character import`.",
    ]


def join_order(rider: Rider, kept: Sequence[Recruit], key: str, after: int) -> tuple[Act, str]:
    if not (recruit := next((one for one, _ in _candidates(rider, kept) if _key(one) == key), None)):
        raise Refusal("That character is no longer on offer. Tap Join again.")
    name = roster.free_name(rider.scene, recruit.name, gm=rider.seat.gm)
    args = {"name": name, "sheet": recruit.sheet}
    return Act(roster.add.name, None, dict(args), player=rider.visit.user, after=after), name
