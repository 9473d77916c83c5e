import re
from pathlib import Path

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.files.scenario import Npc, Scenario
from bot.rules.gm.staging import NewThing
from bot.rules.model.objectives import Objective, Players
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature
from bot.rules.model.scene import Hazard
from cogs import SYSTEMS
from tests.rules.files.systems import load
from tests.rules.game import Game

DOCS = Path(__file__).parents[3] / "docs"
PAGE = (DOCS / "scenarios.md").read_text("utf-8")


def example(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_pages_scenario_plays_a_tunnel_in_round_4_and_a_wreck_in_round_8():
    game = Game(SYSTEMS["deadlands"])
    game.scene = load(example("toml"))
    assert [who.name for who in game.scene.characters if who.hidden] == ["Stowaway"]
    own = {row.name for row in game.scene.hazards.rows}
    for round in range(1, 9):
        assert game.scene.speed >= 30
        game.next_round()
        while game.question:
            game.answer(game.question.default)
        assert game.scene.hazard in {4: {"Tunnel"}, 8: {"The broken bridge"}}.get(round, own)
    assert game.scene.speed == 0


def test_the_pages_refusal_is_the_real_one():
    with pytest.raises(Refusal) as refusal:
        load(example("toml").replace("hidden", "hiden"))
    assert str(refusal.value) in PAGE


@pytest.mark.parametrize("language", ["text", "csv"])
def test_the_pages_lists_are_read(language):
    found = read_characters(SYSTEMS["deadlands"], example(language))
    assert [recruit.name for recruit in found.recruits] == ["Ada", "Bo"]


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_systems_page_lists_all_that_it_offers_a_scenario(system):
    page = (DOCS / "systems" / f"{system.key}.md").read_text("utf-8")
    section = page.split("## Scenario files\n")[1].split("\n#")[0]
    rules = [rule.name for rule in system.hazard_rules]
    offered = {*system.car_kinds, *system.conditions, *system.setup, *rules}
    assert offered <= set(re.findall(r"`([\w-]+)[` ]", section))


def test_everyone_in_the_pages_scenarios_starts_aboard():
    for scenario in re.findall("```toml\n(.*?)```", PAGE, re.DOTALL):
        assert all(who.zone.aboard for who in load(scenario).characters)


def test_the_pages_scene_with_a_point_is_lost_at_the_bridge_in_round_12():
    game = Game(SYSTEMS["deadlands"])
    game.scene = load(re.findall("```toml\n(.*?)```", PAGE, re.DOTALL)[1])
    game.option("hazards", "off")
    game.add("Ada", "Acrobat", side="Outlaws", car=5, zone="inside")
    while not game.scene.ending:
        game.next_round()
        while game.question:
            game.answer(game.question.default)
    assert (game.scene.round, game.scene.distance, game.scene.wrecked) == (12, 900, True)
    assert game.scene.winner != "Outlaws"


@pytest.mark.parametrize("struct", [Scenario, Npc, Players, Feature, NewThing, Objective, Hazard])
def test_the_page_has_every_key(struct):
    written = {word.strip("[]") for word in re.findall("`([^`\n]+)`", PAGE)}
    assert set(struct.__struct_fields__) - {"done"} <= written
