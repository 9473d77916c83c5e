"""Autocomplete. It offers a user only what they could use, and never someone hidden from them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from discord.app_commands import Choice

from bot.play import saved_characters
from bot.play.context import Participant
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Action, Acts
from bot.rules.runtime.actors import callable_names, cast, controlled
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.text.names import completions
from bot.rules.train import hazards
from bot.store.database import Tx
from bot.store.errors import StoreError
from bot.ui.choices.typed import Filled
from bot.ui.render.text import clip
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import context_of, request_of

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[Any]]]]
_Offered = Iterable[str | tuple[str, str | int]]
"""Names, or labels with their values."""

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100
_PATIENCE = 2.5
"""Discord waits 3 seconds for choices, and they cannot be deferred."""


def choices(labelled: Iterable[tuple[str, str | int]]) -> list[Choice[Any]]:
    fitting = [(label, value) for label, value in labelled if len(str(value)) <= _LONGEST_CHOICE]
    return [
        Choice(name=clip(label, _LONGEST_CHOICE), value=value) for label, value in fitting[:_MOST_CHOICES]
    ]


def matching(typed: str, offered: _Offered) -> list[Choice[Any]]:
    values = dict((one, one) if isinstance(one, str) else one for one in offered)
    return choices(
        (label, values[label]) for label in completions(typed, values) if not secrecy.is_secret(label)
    )


def system_choices(systems: Iterable[AnySystem]) -> list[Choice[str]]:
    return [Choice(name=system.title, value=system.key) for system in systems]


def option_name(sent: str) -> str:
    """A client may send the label from `option_names`, "name: what it sets", in place of its value."""
    return sent.partition(":")[0]


def _or_nothing(find: Completer) -> Completer:
    """Autocomplete has no way to give a reason, so when it is refused or late it offers nothing."""

    async def complete(interaction: Interaction, current: str) -> list[Choice[Any]]:
        with suppress(Refusal, StoreError, TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                return await find(interaction, str(current))
        return []

    return complete


def from_train(offer: Callable[[Tx, Participant, Any], _Offered]) -> Completer:
    """Complete from the channel's train. `offer` also gets the options that are filled in so far."""

    async def find(interaction: Interaction, current: str) -> list[Choice[Any]]:
        filled = interaction.namespace
        return await interaction.client.service.read(
            context_of(interaction),
            lambda tx, participant: matching(current, offer(tx, participant, filled)),
        )

    return _or_nothing(find)


def from_scene(offer: Callable[[Participant, Any], _Offered]) -> Completer:
    """As `from_train`, for offers that try the rules and so must not hold up the database."""

    async def find(interaction: Interaction, current: str) -> list[Choice[Any]]:
        participant = await interaction.client.service.look(context_of(interaction))
        filled = Filled(iter(interaction.namespace))
        offered = await interaction.client.workers.run(request_of(interaction), offer, participant, filled)
        return matching(current, offered)

    return _or_nothing(find)


def for_directors(offer: Callable[[Participant, Any], _Offered]) -> Completer:
    """Offers nothing to anyone who cannot use `/gm`."""
    return from_train(
        lambda _, participant, filled: (
            offer(participant, filled) if participant.directs or participant.opponent else ()
        )
    )


def actors(action: Action) -> Completer:
    def offer(tx: Tx, participant: Participant, filled: Any) -> _Offered:
        if action not in participant.system.actions or (action.gm and not participant.seat.gm):
            return ()
        return callable_names(
            controlled(participant.scene, participant.caller()), sides=action.acts is Acts.SIDE
        )

    return from_train(offer)


def declared(action: Action, complete: Callable[[Any, Any], Iterable[str]]) -> Completer:
    def offer(tx: Tx, participant: Participant, filled: Any) -> _Offered:
        system, scene, caller = participant.system, participant.scene, participant.caller()
        if action not in (*system.actions, *system.lookups):
            return ()
        who = None
        with suppress(Refusal):
            who = cast(system, scene, caller, filled.who, action.acts, participant.seat.last_used)[0]
        if (own := list(complete(scene, who))) or filled.who:
            return own
        # They may be about to name another of their characters.
        return [one for other in controlled(scene, caller) for one in complete(scene, other)]

    return from_train(offer)


@from_train
def mine(tx: Tx, participant: Participant, filled: Any) -> _Offered:
    return callable_names(controlled(participant.scene, participant.caller()))


@from_train
def targets(tx: Tx, participant: Participant, filled: Any) -> _Offered:
    return [who.name for who in participant.scene.seen(participant.seat.gm)]


@from_train
def sides(tx: Tx, participant: Participant, filled: Any) -> _Offered:
    return [who.side for who in participant.scene.seen(participant.seat.gm) if who.side]


@from_train
def kept(tx: Tx, participant: Participant, filled: Any) -> _Offered:
    return [one.name for one in saved_characters.kept(tx, participant)]


@from_train
def sheets(tx: Tx, participant: Participant, filled: Any) -> _Offered:
    return [
        *(one.name for one in saved_characters.kept(tx, participant)),
        *participant.system.crews,
        *participant.system.ready_mades,
    ]


@for_directors
def anyone(participant: Participant, filled: Any) -> _Offered:
    return callable_names(participant.scene.seen(participant.seat.gm))


@for_directors
def car_kinds(participant: Participant, filled: Any) -> _Offered:
    kinds, features = participant.system.car_kinds, participant.system.car_features
    return [*kinds, *(f"{kind} {feature}" for kind in kinds for feature in features)]


@for_directors
def hazard_rolls(participant: Participant, filled: Any) -> _Offered:
    rows = hazards.table_of(participant.system, participant.scene).rows
    return [(f"{row.roll}: {row.name}", hazards.span(row)[0]) for row in rows]


@for_directors
def option_names(participant: Participant, filled: Any) -> _Offered:
    return [(f"{name}: {option.help}", name) for name, option in participant.system.options.items()]


@for_directors
def option_values(participant: Participant, filled: Any) -> _Offered:
    option = participant.system.options.get(option_name(filled.name or ""))
    return option.values if option else ()
