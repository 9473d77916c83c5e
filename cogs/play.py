"""`/play`: a game against the bot, with no GM."""

from collections.abc import Mapping
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import solo
from bot.play.orders.solo import NewGame
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import fold
from bot.store import scores
from bot.ui.controls import playing
from bot.ui.controls.menu_feed import MenuFeed
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import checks, completing

_SCORES_SHOWN = 3
"""Of each scene, when `/scores` lists every system."""


def _systems(interaction: Interaction) -> list[AnySystem]:
    """The system that has been filled in, or else all of them."""
    systems = interaction.client.service.systems
    return [systems[key]] if (key := interaction.namespace.system) in systems else list(systems.values())


async def _presets(interaction: Interaction, current: str) -> list[app_commands.Choice[Any]]:
    scenes = (scene for system in _systems(interaction) for scene in solo.scenes_of(system))
    return completing.matching(current, (scene.preset for scene in scenes))


async def _sheets(interaction: Interaction, current: str) -> list[app_commands.Choice[Any]]:
    return completing.matching(
        current, (name for one in _systems(interaction) for name in (*one.crews, *one.ready_mades))
    )


class Play(commands.Cog):
    def __init__(self, systems: Mapping[str, AnySystem]) -> None:
        self._systems, self._menus = systems, MenuFeed()
        for command in (self.play, self.best):
            app_commands.choices(system=completing.system_choices(systems.values()))(command)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            self._menus.remember(interaction)

    async def cog_unload(self) -> None:
        await self._menus.stop()

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(preset=_presets, sheet=_sheets)
    async def play(
        self,
        interaction: Interaction,
        system: str | None = None,
        preset: str | None = None,
        sheet: str | None = None,
        difficulty: Literal["easy", "normal", "hard"] = "normal",
    ) -> None:
        """Play a scene against the bot, alone or with friends. No GM needed

        Args:
            system: The rules to play by
            preset: The scene. Leave it out to see what there is
            sheet: Whom you play: a ready-made, a crew, a saved character or typed stats
            difficulty: How strong the opposition is. The dice are the same
        """
        async with Responder(interaction) as responder:
            await checks.can_run_train(interaction)
            if preset or sheet:
                new = NewGame(system or self._system_for(preset, sheet), preset, difficulty, sheet or "")
                await playing.start(responder, new)
            else:
                await responder.whisper(*playing.offer(self._systems, system, difficulty), framed=True)

    def _system_for(self, preset: str | None, sheet: str | None) -> str:
        """The first system that has the preset, or with none named, the ready-made."""
        for system in self._systems.values():
            if preset:
                names = [name for scene in solo.scenes_of(system) for name in (scene.preset, scene.title)]
            else:
                names = [*system.ready_mades, *system.crews]
            if fold(preset or sheet or "") in map(fold, names):
                return system.key
        raise Refusal("Say which system that is for, or use `/play` alone to pick a scene.")

    @app_commands.command(name="scores")
    @app_commands.guild_only()
    async def best(self, interaction: Interaction, system: str | None = None) -> None:
        """See this server's best games of /play

        Args:
            system: Only this system's scenes, with more of each
        """
        async with Responder(interaction) as responder:
            server = responder.context.server
            lists = await responder.service.database.read(
                lambda tx: playing.best_scores(
                    tx,
                    self._systems,
                    [table for table in scores.tables(tx, server) if system in (None, table.system)],
                    scores.KEPT if system else _SCORES_SHOWN,
                )
            )
            await responder.whisper(*lists)
