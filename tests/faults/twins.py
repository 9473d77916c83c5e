"""Games that play themselves through the kills, each compared with a twin that was never interrupted.

A self-played revision's dice are seeded with its number. So a turn that is repeated or skipped after a
restart makes the two logs differ from there on.
"""

import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from itertools import cycle
from random import Random

from bot.play.self_play import schedule, turns
from bot.rules.autoplay.driver import CALLS_A_RUN
from bot.store import journal, trains
from cogs import SYSTEMS
from tests.bench.yard import Party, fill
from tests.loopback.world import Channel, snowflake
from tests.rules.playing import populated

_GAP = 90
"""The bot's seconds between the starts of two games. Most last longer, so kills interrupt them."""
_PLAY, _COMMIT = turns.play, turns.commit


def _play(train, job, rng, most_calls):
    return _PLAY(train, job, Random(train.revision), most_calls)


def _commit(work, seen, job, run):
    _COMMIT(replace(work, rng=Random(seen.revision)), seen, job, run)


def seed_the_bot():
    turns.play, turns.commit = _play, _commit


def _scene(system, seed):
    game = populated(system, seed)
    game.next_round()
    while game.question:
        game.answer(game.question.default)
    for who in game.scene.characters:
        who.auto, who.owner = True, who.owner or 2
    return game.scene


class Twins:
    def __init__(self, discord, path, count):
        self._discord, self._path = discord, path
        self._scenes = [
            _scene(system, seed) for seed, system in zip(range(1, count + 1), cycle(SYSTEMS.values()))
        ]

    async def stock(self):
        def start(yard):
            for number, scene in enumerate(self._scenes):
                train = yard.start(Party.at(self._discord.add_channel()), scene)
                train.running.bot_due = time.time() + number * _GAP
                trains.save(yard.tx, train, journal.page(yard.tx, train.id, train.revision).snapshot)
                yield train.id

        self._ids = await fill(self._path, lambda yard: list(start(yard)), self._discord)

    def under_way(self):
        """The revision of each game that has begun and has more to play."""
        with closing(sqlite3.connect(self._path)) as db:
            loaded = [trains.load(db, SYSTEMS, id) for id in self._ids]
        return {one.id: one.revision for one in loaded if one.revision > 1 and schedule.next_job(one)}

    def stop(self):
        """Hold every game where it is, so that the evidence can be gathered."""
        held = "CAST(json_set(CAST(running AS TEXT), '$.bot_held', json('true')) AS BLOB)"
        with closing(sqlite3.connect(self._path, timeout=30, isolation_level=None)) as db:
            db.executemany(f"UPDATE trains SET running = {held} WHERE id = ?", [(id,) for id in self._ids])

    async def compare(self):
        """Give the number of self-played revisions, and the games that differ from their twins."""
        with closing(sqlite3.connect(self._path)) as db:
            played = [_history(db, id) for id in self._ids]

        def replay(yard):
            for scene, history in zip(self._scenes, played, strict=True):
                id = yard.start(Party.at(Channel(snowflake())), scene).id
                while (train := trains.load(yard.tx, SYSTEMS, id)).revision < len(history):
                    if not (job := schedule.next_job(train)):
                        break
                    _commit(
                        yard.work(),
                        train,
                        job,
                        None if job.ends_round else _play(train, job, None, CALLS_A_RUN),
                    )
                yield _history(yard.tx, id)

        twins = await fill(self._path.with_name("twins.db"), lambda yard: list(replay(yard)))
        differing = [id for id, ours, twin in zip(self._ids, played, twins, strict=True) if ours != twin]
        return sum(len(history) - 1 for history in played), differing


def _history(db, id):
    return db.execute("SELECT lines, scene FROM journal WHERE train = ? ORDER BY revision", (id,)).fetchall()
