"""Scenes and probes that the tests of posts, questions and self-play share."""

import discord

from bot.store import trains
from cogs import SYSTEMS
from tests.harness import buttons_of

RIDER = "Agility d8, Fighting d6, Toughness 6, chips 2"
TRESTLE = 2
"""The hazard that has everyone on a roof roll Agility."""


async def load(club, characters="", more=""):
    """A Deadlands train with no hazards, which the GM runs."""
    scenario = f"""
        system = "deadlands"
        cars = ["locomotive", "tender", "coach", "coach", "coach"]
        speed = 20
        options = {{ hazards = "off" }}
        characters = [{characters}]
        {more}
    """
    await club.gm.do("gm load", file=("scene.toml", scenario.encode()))


async def on_the_roof(club, characters=""):
    """Ann's Ada and Ben's Bo, on the roof of car 3."""
    await load(club, characters)
    for player, name in ((club.ann, "Ada"), (club.ben, "Bo")):
        await player.do("character add", name=name, sheet=RIDER, side="Posse", car=3, zone="roof")


async def stored(club, where=None):
    """The channel's train, as it is in the database."""

    def read(tx):
        return trains.load(tx, SYSTEMS, trains.last_started_in(tx, (where or club.channel).id, None))

    return await club.bot.service.database.read(read)


async def who(club, name):
    return next(one for one in (await stored(club)).scene.characters if one.name == name)


def pinged(club):
    """The id of each user whom a message has notified, in order."""
    bodies = [one.json.get("data", one.json) for one in club.env.http_requests if isinstance(one.json, dict)]
    return [int(user) for body in bodies for user in (body.get("allowed_mentions") or {}).get("users", [])]


def public(club, where=None):
    return [one for one in (where or club.channel).history() if not one.flags.ephemeral]


def button(member, label):
    """The newest button whose label starts so, as its message and id."""
    for message in reversed(member.sees()):
        for shown, id in buttons_of(message).items():
            if shown.startswith(label):
                return message, id
    raise AssertionError(f"no button {label!r} in {[list(buttons_of(one)) for one in member.sees()]}")


async def tap_late(member, id, where=None):
    """Send a button's id as a client would that has not yet seen the button go. Gives the reply."""
    carrier = await _carrier(member.club, id, where or member.club.channel)
    return await member.tap("Late", on=carrier, where=where)


async def _carrier(club, id, where):
    view = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Late", custom_id=id))
    view.stop()
    await club.bot.get_partial_messageable(where.id).send(view=view)
    await club.env.settle()
    return where.history()[-1]
