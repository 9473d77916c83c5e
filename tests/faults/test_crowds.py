"""Many people at once, and one who will not stop."""

import asyncio
import json

import pytest

from bot.play.timings import Timings
from tests.faults.wire import ANN, GM
from tests.loopback.world import User, until


def story(wire, train):
    """Each revision's scene, and its lines."""
    return wire.sql("SELECT scene, lines FROM journal WHERE train = ? ORDER BY revision", train)


async def test_50_people_at_once_get_what_they_would_have_got_one_after_another(wire):
    people = {f"Rider {number:02}.": User(f"Rider {number}") for number in range(50)}
    sheet = "Agility d8, chips 0"
    rush, queue = await wire.table(), await wire.table()
    for table in (rush, queue):
        for name, user in people.items():
            await table.slash(user, "character add", name=name, sheet=sheet, zone="ground")

    wire.rng.seed(1)
    await asyncio.gather(*(rush.slash(user, "deadlands flip", car=3) for user in people.values()))
    openings = [json.loads(lines)[0][0] for _, lines in story(wire, 1)[-50:]]
    order = [next(name for name in people if name in opening) for opening in openings]
    assert sorted(order) == sorted(people)

    wire.rng.seed(1)
    for name in order:
        await queue.slash(people[name], "deadlands flip", car=3)
    assert story(wire, 1) == story(wire, 2)
    await wire.quiet()
    assert rush.boards[0].text == queue.boards[0].text


async def test_50_taps_on_one_button_act_once(wire):
    table = await wire.table()
    before, (board,) = table.revision, table.boards
    taps = [wire.discord.tap(GM, board, "Next round") for _ in range(50)]
    await until(lambda: all(tap.acknowledged_at for tap in taps))
    await wire.quiet()
    assert (table.revision, table.rounds) == (before + 1, [1])


@pytest.mark.parametrize("wire", [{"user_burst": Timings().user_burst}], indirect=True)
async def test_a_user_who_floods_is_slowed_and_nobody_else_is(wire):
    table, flooder = await wire.table(), User("Flooder")
    flood = [table.slash(flooder, "roll", dice="d6") for _ in range(150)]
    others = [table.slash(user, "roll", dice="d6") for user in (ANN, GM) * 5]
    served = [answer for answer in await asyncio.gather(*flood) if "Slow down" not in answer.text]
    assert wire.timings.user_burst <= len(served) < 100
    assert not any(answer.ephemeral for answer in await asyncio.gather(*others))
