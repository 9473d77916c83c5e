import discord
import pytest


def text_only_channel(club, name):
    """Boards there are text, which spares these tests the cost of drawing them."""
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel(name, overwrites=no_files)


@pytest.fixture
async def table(club):
    club.channel = text_only_channel(club, "text-table")
    await club.env.settle()
    return club
