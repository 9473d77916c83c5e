"""`/train`: starting one, and seeing what it has done."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.play.orders import dispatch
from bot.play.orders.duel_endings import Claim, Concede
from bot.play.orders.game import Show
from bot.play.orders.lifecycle import Start
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import AnySystem
from bot.ui.controls.log import send_log
from bot.ui.controls.replay import show_replay
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import checks, completing


async def _presets(interaction: Interaction, current: str) -> list[app_commands.Choice[Any]]:
    system = interaction.client.service.systems.get(interaction.namespace.system)
    return completing.matching(current, system.presets if system else ())


@app_commands.guild_only()
class TrainCog(commands.GroupCog, group_name="train"):
    """This channel's train"""

    def __init__(self, systems: Mapping[str, AnySystem]) -> None:
        app_commands.choices(system=completing.system_choices(systems.values()))(self.start)

    @app_commands.command()
    @app_commands.autocomplete(preset=_presets)
    async def start(
        self,
        interaction: Interaction,
        system: str,
        preset: str = "default",
        speed: int | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        """Start a train in this channel

        Args:
            system: The rules to play by
            preset: A ready-made train, some with opponents aboard
            speed: In the system's own unit
            opponent: Invite someone to a duel with no GM
        """
        async with Responder(interaction) as responder:
            await checks.can_run_train(interaction)
            if opponent and opponent.bot:
                raise Refusal("A bot cannot accept a duel. Name a person as your opponent.")
            order = Start(system, preset, speed)
            await responder.perform(
                partial(dispatch.start, order=order, opponent=opponent.id if opponent else None)
            )

    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring the board to the foot of the channel"""
        async with Responder(interaction) as responder:
            await responder.submit(Show())

    @app_commands.command()
    async def log(self, interaction: Interaction) -> None:
        """Get all that has happened, as a file"""
        async with Responder(interaction) as responder:
            await send_log(responder)

    @app_commands.command()
    async def replay(self, interaction: Interaction) -> None:
        """Watch the scene so far as an animation"""
        async with Responder(interaction) as responder:
            await show_replay(responder)

    @app_commands.command()
    async def concede(self, interaction: Interaction) -> None:
        """Give up a duel"""
        async with Responder(interaction) as responder:
            await responder.submit(Concede())

    @app_commands.command()
    async def claim(self, interaction: Interaction) -> None:
        """Win a duel against an opponent who has fallen silent"""
        async with Responder(interaction) as responder:
            await responder.submit(Claim())
