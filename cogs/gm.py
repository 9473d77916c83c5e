"""`/gm`: running the train. Rights are checked where each order is carried out."""

import io
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import history
from bot.play.orders import dispatch
from bot.play.orders.admin import Link, Pause, Resume, SetTimer, Share, Staff, Unlink
from bot.play.orders.game import Act, NextRound, Undo
from bot.play.orders.lifecycle import End
from bot.rules.files.scenes import read_scene
from bot.rules.gm import gm_actions, rounds
from bot.rules.model.options import Option
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.text.durations import parse_duration
from bot.rules.text.names import choose
from bot.rules.train import cars
from bot.ui.controls import importing
from bot.ui.render.parts import DANGER, Button
from bot.ui.render.text import escape
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder
from cogs import checks, completing, standing
from cogs.checks import Linkable
from cogs.generated import step_command

_STEPS = (
    rounds.hazard_now,
    rounds.next_hazard,
    gm_actions.speed,
    gm_actions.place,
    gm_actions.hurt,
    gm_actions.heal,
    gm_actions.reveal,
    gm_actions.hide,
    cars.edit_car,
)


def _setting(option: Option[Any], scene: AnyScene) -> str:
    return f"**{option.name}**: {escape(option.text(scene))}\n-# {option.help} ({', '.join(option.values)})"


@app_commands.guild_only()
class Gm(commands.GroupCog, group_name="gm"):
    """Run this channel's train"""

    def __init__(self) -> None:
        assert self.app_command
        completers = {"roll": completing.hazard_rolls, "kind": completing.car_kinds}
        for step in _STEPS:
            self.app_command.add_command(step_command(step, completers))
        for command in standing.gm_commands():
            self.app_command.add_command(command)

    @app_commands.command()
    async def next(self, interaction: Interaction) -> None:
        """End the round and start the next, with its hazard"""
        async with Responder(interaction) as responder:
            await responder.submit(NextRound())

    @app_commands.command()
    async def timer(self, interaction: Interaction, every: str) -> None:
        """Let rounds advance by themselves

        Args:
            every: 90s, 5m, 1h30m, 2 days, or off
        """
        async with Responder(interaction) as responder:
            seconds = None if every.strip().casefold() == "off" else parse_duration(every)
            await responder.submit(SetTimer(seconds))

    @app_commands.command()
    async def undo(self, interaction: Interaction, steps: int = 1) -> None:
        """Take back whole actions, in public

        Args:
            steps: How many
        """
        async with Responder(interaction) as responder:
            await responder.submit(Undo(steps))

    @app_commands.command()
    @app_commands.autocomplete(name=completing.option_names, value=completing.option_values)
    async def option(
        self, interaction: Interaction, name: str | None = None, value: str | None = None
    ) -> None:
        """Change one of this train's settings, or list them

        Args:
            name: The setting
            value: Its new value
        """
        async with Responder(interaction) as responder:
            name = name and completing.option_name(name)
            if name and value:
                await responder.submit(Act(gm_actions.option.name, None, {"name": name, "value": value}))
                return
            participant = await responder.look()
            participant.check_directs()
            if value:
                raise Refusal("Say which setting that value is for, with name.")
            options = participant.system.options
            shown = [options[choose(name, options, "option")]] if name else options.values()
            await responder.whisper(*(_setting(one, participant.scene) for one in shown))

    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Stop timed rounds, deadlines and reminders"""
        async with Responder(interaction) as responder:
            await responder.submit(Pause())

    @app_commands.command()
    async def resume(self, interaction: Interaction) -> None:
        """Start the clock again"""
        async with Responder(interaction) as responder:
            await responder.submit(Resume())

    @app_commands.command()
    async def link(self, interaction: Interaction, channel: Linkable) -> None:
        """Let another channel ride this train and get its round posts

        Args:
            channel: One that you can post in
        """
        async with Responder(interaction) as responder:
            await checks.can_ride(interaction, channel)
            await responder.submit(Link(channel.id, channel.name))

    @app_commands.command()
    async def unlink(self, interaction: Interaction, channel: Linkable | None = None) -> None:
        """Take back a link, or the server's share

        Args:
            channel: Just this one. Otherwise: the linked channel you are in, or else all of them
        """
        async with Responder(interaction) as responder:
            await responder.submit(Unlink(channel.id if channel else None))

    @app_commands.command()
    async def share(self, interaction: Interaction) -> None:
        """Let every channel without a train ride this one"""
        async with Responder(interaction) as responder:
            await responder.submit(Share())

    @app_commands.command()
    async def staff(
        self, interaction: Interaction, user: discord.User, do: Literal["add", "remove", "hand-over"] = "add"
    ) -> None:
        """Add or remove a co-GM, or hand the train over

        Args:
            user: Who
            do: Handing over makes them the only GM
        """
        async with Responder(interaction) as responder:
            if user.bot:
                raise Refusal("A bot cannot be a GM. Name a person.")
            await responder.submit(Staff(user.id, user.display_name, do))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the scene as a JSON file"""
        async with Responder(interaction) as responder:
            participant = await responder.service.look(responder.context, or_ended=True)
            if participant.train.ended_at and not participant.seat.player:
                # Only a game of `/play` is exported after its end. Others get the usual search, and refusal.
                participant = await responder.look()
            file = discord.File(io.BytesIO(history.export(participant)), "highball-scene.json")
            await responder.whisper(
                "The scene as it stands. `/gm load` brings it back, in any channel.", file=file
            )

    @app_commands.command()
    async def load(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Load a scenario or an export, in place of this scene or as a new train

        Args:
            file: A TOML scenario, or JSON from /gm export
        """
        async with Responder(interaction) as responder:
            await checks.can_run_train(interaction)
            data, service = await importing.download(file), responder.service
            scene = await responder.compute(read_scene, service.systems, data, service.rng, seconds=2)
            await responder.perform(partial(dispatch.load, scene=scene, filename=file.filename))

    @app_commands.command()
    async def end(self, interaction: Interaction) -> None:
        """End this train, with a recap"""
        async with Responder(interaction) as responder:
            participant = await responder.look()
            if End().needs_gm(participant):
                participant.check_directs()
            if participant.opponent and not participant.directs:
                await responder.submit(End())  # The opponent's consent is the asking.
                return
            end = Button.to("End the train", "end", participant.train.id, style=DANGER)
            question = "**End this train?** That cannot be undone. `/gm export` keeps a copy of the scene."
            await responder.whisper(question, (end, Button.to("Keep playing", "dismiss")))
