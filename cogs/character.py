"""`/character`: who is aboard."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import keeping
from bot.play.acting import Act
from bot.rules import roster, secrecy
from bot.rules.actions import Value
from bot.rules.casting import cast, find_cast
from bot.rules.events import Line, Style
from bot.rules.files.text import decode_text
from bot.rules.refusal import Refusal
from bot.rules.scene import Zone
from bot.ui import importing, taps
from bot.ui.client import Interaction
from bot.ui.exchange import Exchange
from bot.ui.text import markdown
from cogs import completing


def _given(**options: Value | None) -> dict[str, Value]:
    return {name: value for name, value in options.items() if value is not None}


def _player(user: discord.User | None) -> int | None:
    return None if user is None else 0 if user.bot else user.id


@app_commands.guild_only()
class CharacterCog(commands.GroupCog, group_name="character"):
    """The characters on this channel's train"""

    @app_commands.command()
    @app_commands.autocomplete(sheet=completing.sheets, side=completing.sides)
    @app_commands.choices(zone=[app_commands.Choice(name=zone.value, value=zone.value) for zone in Zone])
    async def add(
        self,
        interaction: Interaction,
        name: str,
        sheet: str | None = None,
        count: int | None = None,
        side: str | None = None,
        car: int | None = None,
        zone: str | None = None,
        hidden: bool | None = None,
        at: int | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Add a character, a numbered group or a ready-made crew

        Args:
            name: Their name
            sheet: A ready-made's or saved character's name, or typed stats
            count: Make a numbered group of so many, who can act as one
            side: Their side or gang
            car: Where they start, counted from 1 at the front
            zone: Where at that car
            hidden: GM: keep them secret until /gm reveal
            at: A distance along the line, where the system measures one
            player: GM: who plays them
        """
        async with Exchange(interaction) as exchange:
            sheet = keeping.with_kept(await exchange.railway.read(exchange.visit, keeping.kept), name, sheet)
            args = _given(
                name=name, sheet=sheet, count=count, side=side, car=car, zone=zone, hidden=hidden, at=at
            )
            await exchange.submit(Act(roster.add.name, None, args, player=_player(player)))

    @app_commands.command()
    @app_commands.autocomplete(who=completing.targets)
    async def show(self, interaction: Interaction, who: str | None = None) -> None:
        """See a character's sheet

        Args:
            who: Whose, if not your own
        """
        async with Exchange(interaction) as exchange:
            rider = await exchange.look()
            system, scene, gm = rider.system, rider.scene, rider.seat.gm
            if who:
                members = find_cast(scene, who, gm=gm)
            else:
                members = cast(system, scene, rider.caller(), None, last=rider.seat.last_used)
            lines, readable = [], secrecy.unveiled if gm else secrecy.masked
            for member in members:
                lines.append(Line(member.name, Style.TITLE))
                lines += [Line(readable(text)) for text in roster.describe(system, scene, member)]
            await exchange.whisper(markdown(lines))

    @app_commands.command()
    @app_commands.autocomplete(who=completing.mine, side=completing.sides)
    async def edit(
        self,
        interaction: Interaction,
        who: str | None = None,
        sheet: str | None = None,
        name: str | None = None,
        side: str | None = None,
        ask: bool | None = None,
        player: discord.User | None = None,
    ) -> None:
        """Change a character, in public

        Args:
            who: Whom, if not your usual
            sheet: The stats to change. The rest stay as they are
            name: A new name
            side: A new side or gang
            ask: False takes every default answer without asking you
            player: GM: who plays them from now on. Name the bot to make them the GM's
        """
        async with Exchange(interaction) as exchange:
            args = _given(sheet=sheet, name=name, side=side, ask=ask)
            await exchange.submit(Act(roster.edit.name, who, args, player=_player(player)))

    @app_commands.command()
    @app_commands.autocomplete(who=completing.mine)
    async def remove(self, interaction: Interaction, who: str | None = None) -> None:
        """Take a character or a group out of the scene

        Args:
            who: Whom, if not your usual
        """
        async with Exchange(interaction) as exchange:
            await exchange.submit(Act(roster.remove.name, who))

    @app_commands.command(name="import")
    async def import_(
        self, interaction: Interaction, text: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        """Bring characters from a paste or a file. With neither, this opens a box to paste into

        Args:
            text: A stat block, a stat line, or Name: sheet
            file: Text, CSV, or JSON from savaged.us or YakTribe
        """
        async with Exchange(interaction) as exchange:
            if text and file:
                raise Refusal("Give either text or a file, not both.")
            await exchange.look()
            if text or file:
                await importing.preview(
                    exchange, decode_text(await importing.download(file)) if file else text or ""
                )
            else:
                await exchange.ask(taps.paste_form())

    @app_commands.command()
    @app_commands.autocomplete(who=completing.mine)
    async def save(self, interaction: Interaction, who: str | None = None) -> None:
        """Keep a character for your later trains on this server

        Args:
            who: Whom, if not your usual
        """
        async with Exchange(interaction) as exchange:
            await exchange.perform(partial(keeping.save, who=who))

    @app_commands.command()
    @app_commands.autocomplete(name=completing.kept)
    async def unsave(self, interaction: Interaction, name: str) -> None:
        """Delete a saved character

        Args:
            name: Which one
        """
        async with Exchange(interaction) as exchange:
            await exchange.perform(partial(keeping.unsave, name=name))
