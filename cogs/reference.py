"""Commands that only answer: `/roll`, `/odds`, `/rule` and `/help`."""

from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.rules.model.refusal import Refusal
from bot.store.errors import StoreError
from bot.store.records import Train
from bot.ui.choices.typed import leader
from bot.ui.controls import rolling
from bot.ui.render.help import RuleIndex, help_text
from bot.ui.render.odds import overview
from bot.ui.render.text import markdown
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder, context_of
from cogs import checks, completing


async def _train_here(interaction: Interaction) -> Train | None:
    with suppress(Refusal, StoreError):
        return (await interaction.client.service.look(context_of(interaction))).train
    return None


async def _index(interaction: Interaction) -> RuleIndex:
    systems, train = interaction.client.service.systems.values(), await _train_here(interaction)
    return RuleIndex(systems, train.system, train.scene) if train else RuleIndex(systems, None)


async def _rules(interaction: Interaction, current: str) -> list[app_commands.Choice[Any]]:
    return completing.choices((label, key) for key, label in (await _index(interaction)).search(current))


class Reference(commands.Cog):
    @app_commands.command()
    @checks.anywhere
    async def roll(
        self, interaction: Interaction, dice: str, target: int | None = None, odds: bool = False
    ) -> None:
        """Roll any dice, in any channel

        Args:
            dice: 2d6+1, 4d6kh3, 2d6!, 5k3, s8, and a label if you like
            target: The total to reach
            odds: Only show the chances
        """
        async with Responder(interaction) as responder:
            await rolling.roll(responder, dice, target, odds=odds)

    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.autocomplete(who=completing.mine)
    async def odds(self, interaction: Interaction, who: str | None = None) -> None:
        """See all that a character could do now, with the chances and the risks

        Args:
            who: For whom, if not your usual
        """
        async with Responder(interaction) as responder:
            participant = await responder.look()
            lines = await responder.compute(overview, participant, leader(participant, who))
            await responder.whisper(markdown(lines))

    @app_commands.command()
    @app_commands.autocomplete(name=_rules)
    @checks.anywhere
    async def rule(self, interaction: Interaction, name: str) -> None:
        """Look up a rule, Edge, trait or spell, and where it comes from

        Args:
            name: A few letters of it
        """
        async with Responder(interaction) as responder:
            await responder.whisper((await _index(interaction)).text(name))

    @app_commands.command()
    @checks.anywhere
    async def help(self, interaction: Interaction) -> None:
        """Learn to play on this channel's train"""
        async with Responder(interaction) as responder:
            train, systems = await _train_here(interaction), responder.service.systems.values()
            await responder.whisper(help_text(train.system if train else None, systems))
