"""`/scene`: the GM's rulings, and the edits to what the scene holds."""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.play import scene_forecast
from bot.play.context import Participant
from bot.play.orders.rulings import Check
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.rulings import crowds
from bot.ui.render.odds import check_lines
from bot.ui.render.text import markdown
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing, staging


@completing.for_directors
def _crowds(participant: Participant, filled: Any) -> list[str]:
    return crowds.choices(participant.scene, gm=participant.seat.gm)


@completing.for_directors
def _traits(participant: Participant, filled: Any) -> list[str]:
    return list(participant.system.referee.traits(participant.scene, None))


@completing.for_directors
def _opponents(participant: Participant, filled: Any) -> list[str]:
    return [who.name for who in participant.scene.seen(participant.seat.gm)]


@completing.for_directors
def _effects(participant: Participant, filled: Any) -> list[str]:
    """The usual ones, then the end of each condition that someone has."""
    referee, seen = participant.system.referee, participant.scene.seen(participant.seat.gm)
    endings = (f"not {condition.name}" for who in seen for condition in who.conditions)
    return [*referee.common_effects, *endings, *referee.conditions]


@app_commands.guild_only()
class SceneCog(commands.GroupCog, group_name="scene"):
    """Rule on anything, and change what the scene holds"""

    def __init__(self) -> None:
        assert self.app_command
        for command in staging.staging_commands():
            self.app_command.add_command(command)

    @app_commands.command()
    @app_commands.autocomplete(
        who=_crowds, trait=_traits, against=_opponents, success=_effects, failure=_effects
    )
    async def check(
        self,
        interaction: Interaction,
        who: str,
        trait: str,
        tn: int | None = None,
        against: str = "",
        success: str = "",
        failure: str = "",
        modifier: int = 0,
        odds: bool = False,
    ) -> None:
        """GM: each one named rolls, and takes the effect for their result

        Args:
            who: A character, group, side, zone, car 3, or everyone
            trait: What they roll
            tn: The target number, if not the system's usual
            against: An opponent, with their trait if it differs: Captain Smarts
            success: What a success brings: half, heal 1d8, to car 3 roof
            failure: What a failure brings: 2d6 damage, thrown off, blinded -4 for 1 round
            modifier: Added to each roll
            odds: Only show the chances
        """
        async with Responder(interaction) as responder:
            if not trait.strip():
                raise Refusal("Say which trait they roll. `/scene effect` needs no roll.")
            ruling = Ruling(trait.strip(), tn, modifier=modifier, success=success, failure=failure)
            order = Check(who, ruling, against)
            if not odds:
                await responder.submit(order)
                return
            participant = await responder.look()
            participant.check_directs()
            lines = await responder.compute(check_lines, participant, order.calls(participant))
            await responder.whisper(markdown(lines))

    @app_commands.command()
    @app_commands.autocomplete(who=_crowds, effect=_effects)
    async def effect(self, interaction: Interaction, who: str, effect: str) -> None:
        """GM: something happens to them, with no check

        Args:
            who: A character, group, side, zone, car 3, or everyone
            effect: 2d6 damage, heal 1d8, thrown off, to car 3 roof, asleep for 3 rounds, not prone
        """
        async with Responder(interaction) as responder:
            await responder.submit(Check(who, Ruling(success=effect)))

    @app_commands.command()
    async def forecast(self, interaction: Interaction) -> None:
        """GM: see in private how the scene is likely to go, from games that the bot plays against itself"""
        async with Responder(interaction) as responder:
            participant = await responder.look()
            if not participant.seat.gm:
                raise Refusal("A forecast counts on what is hidden, so only this train's GM can have one.")
            lines = await responder.compute(
                scene_forecast.forecast, participant.system, participant.scene, seconds=scene_forecast.SECONDS
            )
            await responder.whisper(markdown(lines))
