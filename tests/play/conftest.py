import discord
import pytest


def text_only_channel(club, name):
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    return club.guild.create_text_channel(name, overwrites=no_files)


@pytest.fixture
async def club(club, monkeypatch):
    """A club whose boards have no picture and whose buttons have no odds. Other tests cover both."""
    monkeypatch.setattr("bot.ui.choices.actor.chance_label", lambda *moves, **how: "")
    club.with_files, club.channel = club.channel, text_only_channel(club, "text-table")
    await club.env.settle()
    return club
