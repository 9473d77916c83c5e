"""`/do` and `/try`: any action by its name, and anything that the rules have no action for."""

from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime import by_name
from bot.rules.runtime.menu import Move, affordable, rank
from bot.rules.text.names import matches
from bot.ui.controls import try_taps
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing
from cogs.generated import leader, play


def _actor(participant: Participant, typed: str | None) -> Anyone | None:
    """Whose menu a name is looked up in. If nobody's, the action itself will say why, should it matter."""
    with suppress(Refusal):
        return leader(participant, typed)
    return None


def _legal(participant: Participant, filled: Any) -> list[list[Move]]:
    who = _actor(participant, filled.who)
    legal, _ = affordable(participant.system, participant.scene, participant.caller(), [who])
    return sorted(legal, key=lambda ways: rank(ways[0].action, participant.scene, who))


def _actions(participant: Participant, filled: Any) -> list[str]:
    return [ways[0].heading for ways in _legal(participant, filled)]


def _targets(participant: Participant, filled: Any) -> list[str]:
    legal = _legal(participant, filled)
    named = {name: ways for ways in legal for name in (ways[0].heading, ways[0].action.name)}
    if chosen := matches(filled.action or "", named):
        return [move.label for move in named[chosen[0]] if move.label]
    return [who.name for who in participant.scene.seen(participant.seat.gm)]


def _order(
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


class Do(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(
        action=completing.from_scene(_actions), target=completing.from_scene(_targets), who=completing.mine
    )
    async def do(
        self,
        interaction: Interaction,
        action: str,
        target: str | None = None,
        who: str | None = None,
        modifier: int | None = None,
        odds: bool = False,
    ) -> None:
        """Take any action, or use a move on your sheet, by its name

        Args:
            action: What to do. The list has what is open to you now
            target: At whom, where to, or which way
            who: Who acts, if not your usual
            modifier: Added to the roll
            odds: Only show the chances
        """
        async with Responder(interaction) as responder:
            order = await responder.compute(_order, await responder.look(), action, target, who, modifier)
            await play(responder, order, odds=odds)

    @app_commands.command(name="try")
    @app_commands.guild_only()
    @app_commands.autocomplete(who=completing.mine)
    async def try_(self, interaction: Interaction, what: str, who: str | None = None) -> None:
        """Propose anything. The GM rules on it, and you see the chance before you roll

        Args:
            what: In your own words: I shoot the lamp
            who: Who tries, if not your usual
        """
        async with Responder(interaction) as responder:
            await try_taps.propose(responder, what, lambda participant: leader(participant, who))
