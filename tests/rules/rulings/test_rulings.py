from fractions import Fraction
from random import Random

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard
from bot.rules.rulings.calls import check_calls
from bot.rules.systems.any_game import SYSTEM
from cogs import SYSTEMS
from tests.rules.foretelling import assert_foretold
from tests.rules.game import ANN, GM, Game
from tests.rules.playing import populated


@pytest.fixture
def game():
    game = Game(SYSTEM, speed=30, hazards="off", order="stat")
    game.add("Ada", "hp 30, Dex +2, Arcana +4", by=ANN, side="Heroes", car=4, zone="roof")
    game.add("Guard", "hp 20, AC 12, Dex +0", count=2, side="Law", car=4, zone="inside")
    game.add("Cook", "hp 20, Dex -1", side="Law", car=3, zone="roof")
    return game


def with_conditions(game):
    return [who.name for who in game.scene.characters if who.conditions]


@pytest.mark.parametrize(
    ("who", "reached"),
    [
        ("ada", ["Ada"]),
        ("Guards", ["Guard 1", "Guard 2"]),
        ("Law", ["Guard 1", "Guard 2", "Cook"]),
        ("roof", ["Ada", "Cook"]),
        ("car 4", ["Ada", "Guard 1", "Guard 2"]),
        ("car 4 roof", ["Ada"]),
        ("Ada, Cook", ["Ada", "Cook"]),
        ("everyone", ["Ada", "Guard 1", "Guard 2", "Cook"]),
    ],
)
def test_whom_a_ruling_reaches(game, who, reached):
    game.effect(who, "prone")
    assert with_conditions(game) == reached


def test_each_rolls_and_takes_the_effect_for_their_result(game):
    game.check("Guard", "Dex", tn=12, success="half", failure="2d6 damage, prone", dice=[12, 3, 4, 11, 3, 4])
    assert [game[name].sheet.hp for name in ("Guard 1", "Guard 2")] == [17, 13]
    assert with_conditions(game) == ["Guard 2"]


@pytest.mark.parametrize(
    "ruling",
    [
        {"failure": "2d6 damge"},
        {"success": "half"},
        {"failure": "to car 2 inside"},
        {"failure": "to car 9"},
        {"tn": 999},
    ],
)
def test_a_ruling_that_cannot_be_played_is_refused_before_any_roll(game, ruling):
    with pytest.raises(Refusal):
        game.check("everyone", "Dex", dice=[], **ruling)


def test_a_condition_adds_its_number_and_lapses_on_time(game):
    game.next_round()
    game.effect("Ada", "dizzy -4 for 2 rounds")
    for chance in (7, 7, 11):
        assert game.odds("check", "Ada", stat="Dex", tn=12).aim == Fraction(chance, 20)
        game.next_round()


def test_a_round_does_not_count_for_someone_who_has_had_their_turn(game):
    game.next_round()
    game.do("done", "Ada")
    game.effect("roof", "dizzy for 1 round")
    game.next_round()
    assert with_conditions(game) == ["Ada"]


def test_the_helpless_cannot_act_and_lose_their_turn(game):
    game.next_round()
    game.effect("Ada", "asleep")
    assert game["Ada"] not in SYSTEM.up(game.scene)
    with pytest.raises(Refusal, match="asleep"):
        game.do("leap", "Ada", car=3)


def test_conditions_have_a_limit(game):
    for number in range(limits.CONDITIONS + 1):
        game.effect("Ada", f'"mark {"i" * number}x"')
    assert len(game["Ada"].conditions) == limits.CONDITIONS


def test_a_move_is_typed_used_with_its_odds_exported_and_dropped(game):
    game.do("character edit", "Ada", sheet="Bolt (Arcana vs AC: 2d6 damage; else prone)")
    assert game.odds("use", "Ada", move="bolt", target="Cook").aim == Fraction(15, 20)
    game.do("use", "Ada", by=ANN, move="bolt", target="Cook", dice=[6, 2, 3])
    game.do("use", "Ada", by=ANN, move="bolt", target="Cook", dice=[5])
    assert (game["Cook"].sheet.hp, with_conditions(game)) == (15, ["Ada"])
    loaded = read_export(SYSTEMS, write_export(SYSTEM, game.scene).decode())
    assert loaded.characters[0].moves == game["Ada"].moves != []
    game.do("character edit", "Ada", sheet="no Bolt")
    assert not game["Ada"].moves


def test_a_breath_is_saved_against_by_everyone_in_its_area_the_hidden_in_secret(game):
    game.add("Spy", "hp 20", car=4, zone="inside", hidden=True)
    game.do("character edit", "Ada", sheet="Breath (save Dex vs 12: 6 damage; else half)")
    game.do("use", "Ada", by=ANN, move="Breath", area="car 4 inside", dice=[12, 11, 11])
    assert [game[name].sheet.hp for name in ("Guard 1", "Guard 2", "Spy")] == [17, 14, 14]
    assert not any("Spy" in line.text for line in game.result.lines if not line.secret)


def test_an_event_takes_a_check_and_needs_no_rule(game):
    game.scene.events = [Hazard(round=1, name="Bees", zones=["roof"], check="Dex", tn=10, failure="3 damage")]
    game.next_round([8, 8])
    assert [who.sheet.hp for who in game.scene.characters] == [30, 20, 20, 17]


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_system_rolls_what_it_offers_the_gm_and_foretells_it(key):
    system = SYSTEMS[key]
    game = populated(system, 0)
    referee, who = system.referee, game.scene.characters[0]
    trait, task = referee.traits(game.scene, who)[0], next(iter(referee.ladder(game.scene).values()))
    for effect in referee.common_effects:
        Game.effect(populated(system, 0), who.name, effect)
    ruling = Ruling(trait, task.tn, modifier=task.modifier, failure="dizzy -1")
    assert_foretold(
        system, game.scene, check_calls(system, game.scene, who.name, ruling)[0], GM, Random(0), 60
    )


def test_a_ready_mades_moves_come_with_it_when_a_typed_move_stands_before_its_name(game, monkeypatch):
    monkeypatch.setattr(SYSTEM, "ready_mades", {"Mage": "hp 9, Bolt (use: 1d6 damage)"})
    game.add("Bo", "Shove (use: prone), Mage")
    assert [move.name for move in game["Bo"].moves] == ["Bolt", "Shove"]
