"""Programs as the manuals have them written, today's and release 1's."""

import ast
import re
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import pytest

import cogs
from bot import _moved, api
from tests.releases.system_1 import SYSTEM as TUMBLERS
from tests.rules import guide
from tests.rules.game import Game

ROOT = Path(__file__).parents[2]
SOURCES = [path for top in ("bot", "cogs") for path in (ROOT / top).rglob("*.py")]


def test_the_api_page_runs_and_names_all_that_is_public(capsys):
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert re.match(r"\d+\.\d%\nAda flips", capsys.readouterr().out)
    assert {name for name in vars(api) if name[0] != "_"} == set(api.__all__)


def test_a_system_from_release_1_still_reads_supposing_and_keeps_its_own_names():
    game = Game(TUMBLERS)
    game.add("Ada")
    assert game.odds("swing", "Ada").aim == Fraction(21, 36)
    game.next_round()
    game.do("swing", "Ada", dice=[1, 1])
    game.do("take", "Ada")
    game.check("Ada", "Luck", failure="3 damage", dice=[1, 1])
    assert (game["Ada"].zone, game["Ada"].sheet.bruises) == ("side", 3)


@pytest.fixture
def with_the_guides_cog(monkeypatch):
    cog = guide.swashbuckle()
    monkeypatch.setattr(cogs, "SYSTEM_COGS", (*cogs.SYSTEM_COGS, cog))
    monkeypatch.setitem(cogs.SYSTEMS, cog.system.key, cog.system)


async def test_the_guides_system_plays_in_a_channel(with_the_guides_cog, club):
    await club.start("swashbuckle", preset="ambush")
    await club.ann.do("character add", name="Ada", sheet="Musketeer")
    await club.ann.do("swashbuckle swing", dice=[2, 2])
    assert (await club.character("Ada"))["zone"] == "roof"


def test_an_old_path_gives_the_same_objects_and_a_patch_there_reaches_the_new_one(monkeypatch):
    old, new = import_module("bot.rules.limits"), import_module("bot.rules.model.limits")
    monkeypatch.setattr(old, "CARS", 3)
    assert new.CARS == 3
    monkeypatch.undo()
    assert old.CARS == new.CARS == 30
    assert import_module("bot.play.railway").Railway is import_module("bot.play.service").TrainService
    with pytest.raises(ImportError):
        import_module("bot.rules.deadlands.nothing")


def nodes(kind):
    for path in SOURCES:
        yield from (
            (path, node) for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, kind)
        )


def test_highball_itself_uses_no_old_path_and_names_all_that_is_stored():
    problems = []
    for path, node in nodes((ast.ImportFrom, ast.Call)):
        if isinstance(node, ast.ImportFrom):
            wrong = node.module in _moved.MODULES
        else:
            declares = getattr(node.func, "id", "") in ("action", "step") and "rules" in path.parts
            wrong = declares and "name" not in [keyword.arg for keyword in node.keywords]
        problems += [f"{path.name}:{node.lineno}"] * wrong
    assert not problems
