"""`/do` and `/try`: any action by its name, and anything that the rules have no action for."""

from discord import app_commands
from discord.ext import commands

from bot.ui.choices import typed
from bot.ui.controls import try_taps
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing
from cogs.generated import play


class Do(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(
        action=completing.from_scene(typed.action_names),
        target=completing.from_scene(typed.target_names),
        who=completing.mine,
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
            order = await responder.compute(typed.act, await responder.look(), action, target, who, modifier)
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
            await try_taps.propose(responder, what, lambda participant: typed.leader(participant, who))
