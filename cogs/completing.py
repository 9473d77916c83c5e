"""Autocomplete. It offers a user only what they could use, and never someone hidden from them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from discord.app_commands import Choice

from bot.play import keeping
from bot.play.visit import Rider
from bot.rules import hazards, secrecy
from bot.rules.actions import Action, Acts
from bot.rules.casting import callable_names, cast, controlled
from bot.rules.names import completions
from bot.rules.refusal import Refusal
from bot.store.database import Tx
from bot.store.errors import StoreError
from bot.ui.client import Interaction
from bot.ui.exchange import visit_of
from bot.ui.text import clip

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
_Offered = Iterable[str | tuple[str, str | int]]
"""Names, or labels with their values."""

_MOST = 25
_PATIENCE = 2.5


def choices(labelled: Iterable[tuple[str, str | int]]) -> list[Choice[Any]]:
    fitting = [(label, value) for label, value in labelled if len(str(value)) <= 100]
    return [Choice(name=clip(label, 100), value=value) for label, value in fitting[:_MOST]]


def matching(typed: str, offered: _Offered) -> list[Choice[Any]]:
    values = dict((one, one) if isinstance(one, str) else one for one in offered)
    return choices(
        (label, values[label]) for label in completions(typed, values) if not secrecy.is_secret(label)
    )


def from_train(offer: Callable[[Tx, Rider, Any], _Offered]) -> Completer:
    """Complete from the channel's train. `offer` also gets the options that are filled in so far."""

    async def complete(interaction: Interaction, current: str) -> list[Choice[Any]]:
        with suppress(Refusal, StoreError, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                filled = interaction.namespace
                return await interaction.client.railway.read(
                    visit_of(interaction), lambda tx, rider: matching(str(current), offer(tx, rider, filled))
                )
        return []

    return complete


def _if_directs(offer: Callable[[Rider, Any], _Offered]) -> Completer:
    return from_train(
        lambda _, rider, filled: offer(rider, filled) if rider.directs or rider.opponent else ()
    )


def actors(action: Action) -> Completer:
    def offer(tx: Tx, rider: Rider, filled: Any) -> _Offered:
        if action not in rider.system.actions or (action.gm and not rider.seat.gm):
            return ()
        return callable_names(controlled(rider.scene, rider.caller()), sides=action.acts is Acts.SIDE)

    return from_train(offer)


def declared(action: Action, complete: Callable[[Any, Any], Iterable[str]]) -> Completer:
    def offer(tx: Tx, rider: Rider, filled: Any) -> _Offered:
        if action not in (*rider.system.actions, *rider.system.lookups):
            return ()
        who = None
        with suppress(Refusal):
            who = cast(
                rider.system, rider.scene, rider.caller(), filled.who, action.acts, rider.seat.last_used
            )[0]
        return complete(rider.scene, who)

    return from_train(offer)


@from_train
def mine(tx: Tx, rider: Rider, filled: Any) -> _Offered:
    return callable_names(controlled(rider.scene, rider.caller()))


@from_train
def targets(tx: Tx, rider: Rider, filled: Any) -> _Offered:
    return [who.name for who in rider.scene.seen(rider.seat.gm)]


@from_train
def sides(tx: Tx, rider: Rider, filled: Any) -> _Offered:
    return [who.side for who in rider.scene.seen(rider.seat.gm) if who.side]


@from_train
def kept(tx: Tx, rider: Rider, filled: Any) -> _Offered:
    return [one.name for one in keeping.kept(tx, rider)]


@from_train
def sheets(tx: Tx, rider: Rider, filled: Any) -> _Offered:
    return [*(one.name for one in keeping.kept(tx, rider)), *rider.system.crews, *rider.system.ready_mades]


@_if_directs
def anyone(rider: Rider, filled: Any) -> _Offered:
    return callable_names(rider.scene.seen(rider.seat.gm))


@_if_directs
def car_kinds(rider: Rider, filled: Any) -> _Offered:
    kinds, features = rider.system.car_kinds, rider.system.car_features
    return [*kinds, *(f"{kind} {feature}" for kind in kinds for feature in features)]


@_if_directs
def hazard_rolls(rider: Rider, filled: Any) -> _Offered:
    rows = hazards.table_of(rider.system, rider.scene).rows
    return [(f"{row.roll}: {row.name}", hazards.span(row)[0]) for row in rows]


@_if_directs
def option_names(rider: Rider, filled: Any) -> _Offered:
    return [(f"{name}: {option.help}", name) for name, option in rider.system.options.items()]


@_if_directs
def option_values(rider: Rider, filled: Any) -> _Offered:
    option = rider.system.options.get(filled.name)
    return option.values if option else ()
