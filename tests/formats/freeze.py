"""Freezes what a release stores in a new folder here, named for it: `python -m tests.formats.freeze 3`.

For each system it keeps a scenario file, and an export from a database in which a train is in mid-play.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

import simcord

from bot.store.backup import backup
from cogs import SYSTEMS
from tests.harness import Club, buttons_of
from tests.rules.game import Game

HERE = Path(__file__).parent


async def _take_the_defaults(club, where):
    for _ in range(100):
        asked = [
            (message, label)
            for message in where.history()
            for label, id in buttons_of(message).items()
            if id.startswith("answer:")
        ]
        if not asked:
            return
        message, default = asked[-1]
        reply = await club.gm.tap(default, on=message, where=where)
    raise RuntimeError(f"A question stays open: {reply.text}")


async def _play(club, key, where):
    system = SYSTEMS[key]
    scenes = {name: Game(system, name).scene for name in system.presets}
    preset = max(scenes, key=lambda name: (len(scenes[name].things), len(scenes[name].objectives)))
    await club.gm.do("gm load", file=("scene.toml", system.presets[preset].encode()), where=where)
    player = (await club.export(where=where))["characters"][0]["name"]
    await club.gm.do("character edit", who=player, player=club.ann, where=where)
    await club.ann.do("character save", where=where)
    await club.gm.do("gm timer", every="1 day", where=where)
    await club.gm.do("scene effect", who=player, effect="blinded -1 for 5 rounds", where=where)
    for _ in range(3):
        await club.gm.do("gm next", where=where)
        await _take_the_defaults(club, where)
    return system.presets[preset]


async def _leave_a_question_open(club):
    await club.start("deadlands", speed=30)
    await club.ben.do("character add", name="Bo", sheet="Agility d8, chips 2", zone="ground")
    await club.gm.do("gm option", name="deadline", value="7 days")
    asked = await club.ben.do("deadlands flip", car=3, dice=[2, 3])
    return list(buttons_of(asked.message).values())


async def freeze(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        club = Club(Path(scratch) / "highball.db")
        async with simcord.run(club.bot) as env:
            await club.seat(env)
            channels = {key: club.guild.create_text_channel(key) for key in SYSTEMS}
            for key, where in channels.items():
                (folder / f"{key}.toml").write_text(await _play(club, key, where), "utf-8")
                (folder / f"{key}.json").write_bytes(
                    await (await club.gm.do("gm export", where=where)).file()
                )
            ids = {
                "server": club.guild.id,
                "gm": club.gm.id,
                "channels": {key: channel.id for key, channel in channels.items()},
                "question": {"channel": club.channel.id, "buttons": await _leave_a_question_open(club)},
            }
            (folder / "ids.json").write_text(json.dumps(ids, indent=2) + "\n")
            await club.bot.close()
        backup(club.path, folder / "highball.db")


if __name__ == "__main__":
    asyncio.run(freeze(HERE / sys.argv[1]))
