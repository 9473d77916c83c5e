"""What was stored with any released format still opens whole. The frozen folders are never edited."""

import json
import shutil
from functools import partial
from random import Random

import pytest

from bot.play import history, saved_characters
from bot.play.context import RequestContext
from bot.play.orders import dispatch
from bot.play.orders.game import Answer, NextRound, Undo
from bot.play.service import TrainService
from bot.play.timings import Timings
from bot.rules.files.export import FORMAT, write_export
from bot.rules.files.scenes import read_scene
from bot.store.database import Database
from cogs import SYSTEMS
from tests.formats.freeze import HERE

FOLDERS = sorted(folder.parent for folder in HERE.glob("*/highball.db"))
FROZEN = [(file.parent, file.stem) for folder in FOLDERS for file in sorted(folder.glob("*.toml"))]
each_system = pytest.mark.parametrize(
    ("folder", "key"), FROZEN, ids=[f"{at.name}-{key}" for at, key in FROZEN]
)


def holds(now, then):
    """Whether nothing of an old document is lost or changed. Later formats may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "format")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.fixture
async def service(folder, tmp_path):
    """The frozen database, with no clock running and nowhere to post."""
    database = await Database.open(shutil.copyfile(folder / "highball.db", tmp_path / "highball.db"))
    service = TrainService(database, SYSTEMS, Random(1), lambda: 0.0, None, Timings())
    yield service
    await service.stop()


def contexts(folder, channel):
    ids = json.loads((folder / "ids.json").read_text())
    return (RequestContext(number, ids["server"], channel(ids), ids["gm"]) for number in range(1, 99))


def test_the_current_format_is_frozen():
    assert str(FORMAT) in [folder.name for folder in FOLDERS]


@each_system
def test_an_old_export_and_an_old_scenario_load(folder, key):
    export = (folder / f"{key}.json").read_bytes()
    loaded = write_export(SYSTEMS[key], read_scene(SYSTEMS, export, Random(1)))
    assert holds(json.loads(loaded), json.loads(export))
    scenario = read_scene(SYSTEMS, (folder / f"{key}.toml").read_bytes(), Random(1))
    assert [who.name for who in scenario.characters] == [
        who["name"] for who in json.loads(export)["characters"]
    ]


@each_system
async def test_a_train_in_an_old_database_is_whole_and_plays_on(folder, key, service):
    context = contexts(folder, lambda ids: ids["channels"][key])
    participant = await service.look(next(context))
    assert holds(json.loads(history.export(participant)), json.loads((folder / f"{key}.json").read_bytes()))
    assert participant.train.running.every == 86_400
    player = participant.train.user_at(participant.scene.characters[0].owner)
    assert await service.read(
        RequestContext(0, participant.context.server, participant.context.channel, player),
        saved_characters.kept,
    )
    assert history.frames(SYSTEMS, await service.read(participant.context, history.moments))[0][-1].round == 3
    for order, round in ((NextRound(), 4), (Undo(3), 1)):
        await service.perform(next(context), partial(dispatch.submit, order=order))
        assert (await service.look(participant.context)).scene.round == round


@pytest.mark.parametrize("folder", FOLDERS, ids=[folder.name for folder in FOLDERS])
async def test_a_question_left_open_in_an_old_database_can_be_answered(folder, service):
    context = contexts(folder, lambda ids: ids["question"]["channel"])
    _, _, question, key = json.loads((folder / "ids.json").read_text())["question"]["buttons"][-1].split(":")
    await service.perform(next(context), partial(dispatch.submit, order=Answer(int(question), key)))
    assert (await service.look(next(context))).train.running.question != int(question)
