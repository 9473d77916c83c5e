"""A crowded scene's journal holds differences, and still gives back every scene."""

from random import Random

import pytest

from bot.play.editor import TrainEditor
from bot.rules.model.refusal import Refusal
from bot.store import deltas, journal, snapshots
from cogs import SYSTEMS
from tests.bench.yard import Party, fill
from tests.loopback.world import Channel
from tests.rules.game import Game


def play(yard):
    """Gives the scene after each revision: of renamings, one of everyone, and of people who leave."""
    game, rng = Game(SYSTEMS["deadlands"]), Random(1)
    game.add("Bandit", "Bandit", count=100)
    train = yard.start(Party.at(Channel(1)), game.scene)
    scenes = {}
    for step in range(12):
        people = train.scene.characters
        for who in people if step in (0, 6) else rng.sample(people, 1):
            who.name = rng.randbytes(16).hex() + '{"id":'
        if step % 4 == 3:
            del people[rng.randrange(len(people))]
        TrainEditor(yard.work(), train).commit()
        scenes[train.revision] = train.system.copy(train.scene)
    return train, scenes


async def test_every_page_gives_back_its_scene_and_most_take_a_fraction_of_the_room(tmp_path):
    def check(yard):
        train, scenes = play(yard)
        for revision, scene in scenes.items():
            assert snapshots.unpack(SYSTEMS, journal.page(yard.tx, train.id, revision).snapshot) == scene
        stored = [scene for (scene,) in yard.tx.execute("SELECT scene FROM journal WHERE revision > 1")]
        assert [number for number, one in enumerate(stored) if not deltas.base_of(one)] == [0, 6]
        assert len(stored[5]) < len(stored[0]) / 3

    await fill(tmp_path / "highball.db", check)


@pytest.mark.parametrize("damage", ["x'01ff'", "(SELECT scene FROM journal WHERE revision = 2)", "x'02'"])
async def test_a_damaged_base_refuses_the_pages_that_rest_on_it_and_play_goes_on(tmp_path, damage):
    def check(yard):
        train, _ = play(yard)
        base = deltas.base_of(
            yard.tx.execute("SELECT scene FROM journal ORDER BY revision DESC").fetchone()[0]
        )
        yard.tx.execute(f"UPDATE journal SET scene = {damage} WHERE revision = ?", (base,))
        with pytest.raises(Refusal, match="damaged"):
            _ = journal.page(yard.tx, train.id, train.revision).snapshot
        TrainEditor(yard.work(), train).commit()
        assert (
            snapshots.unpack(SYSTEMS, journal.page(yard.tx, train.id, train.revision).snapshot) == train.scene
        )

    await fill(tmp_path / "highball.db", check)
