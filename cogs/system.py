"""The base of every rules system's cog."""

from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from bot.rules.runtime.system import AnySystem
from cogs.generated import action_command, lookup_command


@app_commands.guild_only()
class SystemCog(commands.GroupCog):
    """Its subcommands are its system's actions, but for those that only the menus and `/do` reach."""

    system: ClassVar[AnySystem]

    def __init__(self) -> None:
        assert self.app_command
        for action in self.system.actions:
            if action.command:
                self.app_command.add_command(action_command(action, self.system))
        for lookup in self.system.lookups:
            self.app_command.add_command(lookup_command(lookup, self.system))
