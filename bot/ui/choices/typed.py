"""Names that are typed into a command: what to offer for them, and what they mean."""

from contextlib import suppress
from typing import Any

from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.play.orders.standing import GiveOrders
from bot.rules.autoplay import orders
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime import by_name
from bot.rules.runtime.actors import cast, controlled, in_play
from bot.rules.runtime.menu import Move, affordable, rank
from bot.rules.text.names import matches


class Filled(dict[str, Any]):
    """The options typed so far. Unlike discord.py's namespace, it can be sent to a worker."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.get(name)


def leader(participant: Participant, typed: str | None) -> Anyone:
    """Whom a `who` option means, or of a group, the first who is in play."""
    system, scene = participant.system, participant.scene
    members = cast(system, scene, participant.caller(), typed, last=participant.seat.last_used)
    return in_play(system, scene, members)[0]


def _actor(participant: Participant, typed: str | None) -> Anyone | None:
    """Whose menu a name is looked up in. If nobody's, the action itself will say why, should it matter."""
    with suppress(Refusal):
        return leader(participant, typed)
    return None


def _legal(participant: Participant, filled: Filled) -> list[list[Move]]:
    who = _actor(participant, filled.who)
    legal, _ = affordable(participant.system, participant.scene, participant.caller(), [who])
    return sorted(legal, key=lambda ways: rank(ways[0].action, participant.scene, who))


def action_names(participant: Participant, filled: Filled) -> list[str]:
    return [ways[0].heading for ways in _legal(participant, filled)]


def target_names(participant: Participant, filled: Filled) -> list[str]:
    legal = _legal(participant, filled)
    named = {name: ways for ways in legal for name in (ways[0].heading, ways[0].action.name)}
    if chosen := matches(filled.action or "", named):
        return [move.label for move in named[chosen[0]] if move.label]
    return [who.name for who in participant.scene.seen(participant.seat.gm)]


def act(
    participant: Participant, typed: str, target: str | None, who: str | None, modifier: int | None
) -> Act:
    system, scene, actor = participant.system, participant.scene, _actor(participant, who)
    try:
        action, args = by_name.resolve(
            system, scene, participant.caller(), actor, typed, target or "", modifier
        )
    except Refusal:
        leader(participant, who)  # With nobody to act, that is the better reason.
        raise
    return Act(action.name, who, args, system.key)


def order_names(participant: Participant, filled: Filled) -> list[str]:
    members = controlled(participant.scene, participant.caller())
    with suppress(Refusal):
        members = GiveOrders("", filled.who).members(participant)
    if not members:
        return [orders.AUTO, orders.OFF]
    return orders.suggestions(participant.system, participant.scene, members[0])
