"""`/character`: who is aboard."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands
from msgspec.structs import replace

from bot.play import profiles, saved_characters
from bot.play.context import Participant
from bot.play.orders.game import Act
from bot.rules.files.text import decode_text
from bot.rules.gm import roster
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, Zone
from bot.rules.runtime.actors import cast, find_cast
from bot.rules.text import secrecy
from bot.rules.text.wording import counted
from bot.store.database import Tx
from bot.ui.controls import importing
from bot.ui.render.text import markdown
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import completing, standing
from cogs.generated import without_blanks

_PROFILES_SHOWN = 30


def _player(user: discord.User | None) -> int | None:
    """As `Act` takes it: naming a bot gives 0, which makes the character the GM's."""
    if user is None:
        return None
    return 0 if user.bot else user.id


def _shown(participant: Participant, typed: str | None) -> list[Anyone]:
    """Whose sheets are meant. A player can name their own hidden character, but no other."""
    scene, seat = participant.scene, participant.seat
    if not typed:
        return cast(participant.system, scene, participant.caller(), None, last=seat.last_used)
    known = [one for one in scene.characters if seat.gm or not one.hidden or one.owner == seat.number]
    return find_cast(replace(scene, characters=known), typed, gm=True)


def _sheet_lines(participant: Participant, who: Anyone) -> list[Line]:
    readable = secrecy.unveiled if participant.seat.gm else secrecy.masked
    texts = roster.describe(participant.system, participant.scene, who)
    # Whoever may see a hidden character's sheet may see that one name in it.
    return [
        Line(who.name, Style.TITLE),
        *(Line(readable(text.replace(str(who), who.name))) for text in texts),
    ]


def _profile_lines(entries: Sequence[str]) -> list[Line]:
    lines = [Line(f"This server has {counted(len(entries), 'profile')} of its own", Style.TITLE)]
    lines += [Line(entry, Style.NOTE) for entry in entries[:_PROFILES_SHOWN]]
    if len(entries) > _PROFILES_SHOWN:
        lines.append(Line(f"And {len(entries) - _PROFILES_SHOWN} more."))
    return lines


def _sheet(tx: Tx, participant: Participant, name: str, typed: str | None) -> str | None:
    """A saved character's sheet if one is named, and with the server's own profiles."""
    sheet = saved_characters.with_kept(saved_characters.kept(tx, participant), name, typed)
    own = profiles.loaded(tx, participant)
    return participant.system.apply_profiles(sheet, own) if sheet and own else sheet


@app_commands.guild_only()
class CharacterCog(commands.GroupCog, group_name="character"):
    """The characters on this channel's train"""

    async def cog_load(self) -> None:
        assert self.app_command
        for command in standing.character_commands():
            self.app_command.add_command(command)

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
        async with Responder(interaction) as responder:
            sheet = await responder.service.read(responder.context, partial(_sheet, name=name, typed=sheet))
            args = without_blanks(
                name=name, sheet=sheet, count=count, side=side, car=car, zone=zone, hidden=hidden, at=at
            )
            await responder.submit(Act(roster.add.name, None, args, player=_player(player)))

    @app_commands.command()
    @app_commands.autocomplete(who=completing.targets)
    async def show(self, interaction: Interaction, who: str | None = None) -> None:
        """See a character's sheet

        Args:
            who: Whose, if not your own
        """
        async with Responder(interaction) as responder:
            participant = await responder.look()
            lines = [line for one in _shown(participant, who) for line in _sheet_lines(participant, one)]
            await responder.whisper(markdown(lines))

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
        async with Responder(interaction) as responder:
            args = without_blanks(sheet=sheet, name=name, side=side, ask=ask)
            await responder.submit(Act(roster.edit.name, who, args, player=_player(player)))

    @app_commands.command()
    @app_commands.autocomplete(who=completing.mine)
    async def remove(self, interaction: Interaction, who: str | None = None) -> None:
        """Take a character or a group out of the scene

        Args:
            who: Whom, if not your usual
        """
        async with Responder(interaction) as responder:
            await responder.submit(Act(roster.remove.name, who))

    @app_commands.command(name="import")
    async def import_(
        self, interaction: Interaction, text: str | None = None, file: discord.Attachment | None = None
    ) -> None:
        """Bring characters from a paste or a file. With neither, this opens a box to paste into

        Args:
            text: A stat block, a stat line, or Name: sheet
            file: Text, CSV, or JSON from savaged.us, Foundry or YakTribe
        """
        async with Responder(interaction) as responder:
            if text and file:
                raise Refusal("Give either text or a file, not both.")
            if file:
                await importing.preview(responder, decode_text(await importing.download(file)))
            elif text:
                await importing.preview(responder, text)
            else:
                await importing.open_box(responder)

    @app_commands.command()
    @app_commands.autocomplete(who=completing.mine)
    async def save(self, interaction: Interaction, who: str | None = None) -> None:
        """Keep a character for your later trains on this server

        Args:
            who: Whom, if not your usual
        """
        async with Responder(interaction) as responder:
            await responder.perform(partial(saved_characters.save, who=who))

    @app_commands.command()
    @app_commands.autocomplete(name=completing.kept)
    async def unsave(self, interaction: Interaction, name: str) -> None:
        """Delete a saved character

        Args:
            name: Which one
        """
        async with Responder(interaction) as responder:
            await responder.perform(partial(saved_characters.unsave, name=name))

    @app_commands.command(name="profiles")
    async def profiles_(
        self, interaction: Interaction, file: discord.Attachment | None = None, clear: bool = False
    ) -> None:
        """Load this server's own weapon profiles in place of the stand-ins, or list them

        Args:
            file: A CSV in the printed column order. It replaces the whole list
            clear: Go back to the stand-ins
        """
        async with Responder(interaction) as responder:
            system, own = await responder.service.read(
                responder.context, lambda tx, one: (one.system, profiles.loaded(tx, one))
            )
            if file and clear:
                raise Refusal("Give either a file or clear, not both.")
            if file:
                text = decode_text(await importing.download(file))
                entries = await responder.compute(system.read_profiles, text, seconds=2)
                await responder.perform(partial(profiles.load, system=system.key, entries=entries))
            elif clear:
                await responder.perform(partial(profiles.load, system=system.key, entries=()))
            else:
                await responder.whisper(markdown(_profile_lines(own)))
