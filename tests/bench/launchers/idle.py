"""The baseline: the least discord.py bot that answers the benchmarks' command."""

import os
import sys

import discord
from discord import app_commands

from tests.loopback.launcher import redirect

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
deadlands = app_commands.Group(name="deadlands", description="Nothing")
app_commands.CommandTree(client).add_command(deadlands)


@deadlands.command(description="Nothing")
async def flip(interaction: discord.Interaction, car: int):
    await interaction.response.send_message("Done.")


def main():
    redirect(int(sys.argv[1]))
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
