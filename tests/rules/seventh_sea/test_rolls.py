from fractions import Fraction

import icepool
import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.odds import percent
from bot.rules.systems.seventh_sea.rolls import ActionDice, Pool, RollAndKeep
from tests.rules.seventh_sea.carriage import carriage, labels

pytestmark = pytest.mark.rule("7thsea/roll-and-keep")


def test_tens_are_added_to_before_dice_are_kept():
    told = carriage().do("roll", "Ada", trait="brawn", knack="climbing", dice=[10, 4, 10, 5, 8, 5, 1])
    assert "5k3 vs TN 15: (10+5)+(10+4)+8 = 37 (unkept 5, 1). Passed." in told


def test_5k3_reaches_20_on_71_8_percent_of_rolls():
    assert percent(carriage().odds("roll", "Ada", trait="brawn", knack="climbing", tn=20).aim) == "71.8%"


@pytest.mark.parametrize(
    ("rolled", "kept", "pool"),
    [(12, 6, "10k8"), (10, 10, "10k10"), (11, 10, "10k10+10"), (15, 8, "10k10+30"), (1, 2, "1k1")],
)
def test_dice_past_ten_are_kept_and_then_worth_ten_each(rolled, kept, pool):
    assert str(Pool.of(rolled, kept)) == pool


def test_a_raise_adds_5_to_the_tn_and_a_free_raise_5_to_the_roll():
    told = carriage().do("roll", "Ada", trait="wits", raises=1, free_raises=2, modifier=-1, dice=[6, 5])
    assert "2k2+9 vs TN 20: 6+5 +9 = 20. Passed." in told


def test_without_the_knack_nothing_explodes_and_the_tn_is_5_higher():
    told = carriage().do("roll", "Ada", trait="wits", knack="ride", dice=[10, 9])
    assert "2k2 vs TN 20: 10+9 = 19. Failed." in told


def test_a_roll_needs_a_trait():
    with pytest.raises(Refusal, match="Brawn, Finesse, Wits, Resolve or Panache"):
        carriage().do("roll", "Ada", knack="ride")


@pytest.mark.parametrize("explodes", [True, False])
@pytest.mark.parametrize(
    ("rolled", "kept", "top"),
    [(1, 1, 45), (2, 1, 41), (3, 3, 50), (5, 3, 49), (7, 2, 40), (10, 1, 35), (10, 8, 29), (10, 10, 109)],
)
def test_the_chance_of_every_total_is_exactly_icepools(rolled, kept, top, explodes):
    die = icepool.d10.explode(depth=top // 10) if explodes else icepool.d10
    oracle = rolled @ die if rolled == kept else die.highest(rolled, kept)
    ours = Pool(rolled, kept, explodes=explodes).between(range(1, top + 1))
    assert ours == [*map(oracle.probability, range(top)), oracle.probability(">=", top)]


@pytest.mark.parametrize(
    ("bonus", "chance"), [(100, 1), (14, 1), (13, Fraction(9, 10)), (-5, Fraction(1, 100))]
)
def test_a_bonus_shifts_the_chances(bonus, chance):
    assert Pool(1, 1, bonus).reaches(15) == chance


def test_damage_past_what_odds_tell_apart_is_still_dealt_in_full():
    damage, faces = RollAndKeep.damage(Pool(1, 1)), iter([10] * 9 + [3])
    reading = damage.throw(lambda sides: next(faces)).reading
    assert reading.value == 93
    assert damage.chances()[reading] == Fraction(1, 10**7)


def test_action_dice_have_icepools_chances():
    oracle = icepool.d10.pool(3).expand()
    assert ActionDice(3).chances() == {phases: oracle.probability(phases) for phases in oracle}


@pytest.mark.rule("7thsea/drama-dice")
class TestDramaDice:
    def test_a_hero_starts_with_their_lowest_trait_and_others_with_none(self):
        game = carriage(None)
        game.add("Cy", "Brawn 4, Finesse 4, Wits 3, Resolve 4, Panache 5")
        game.add("Di", "villain")
        assert (game["Cy"].sheet.drama_left, game["Di"].sheet.drama_left) == (3, 0)

    def test_each_adds_a_kept_die_before_the_consequences_and_passes_to_the_gm(self):
        game = carriage(sheet="drama 3")
        game.do("climb", "Ada", half=True, dice=[3, 3, 3, 1, 1])
        assert labels(game) == ["Drama die (3 left, 5.0%)", "Let it stand"]
        game.answer("drama", dice=[4])
        assert "12 short" in game.question.prompt
        assert "= 25. Passed." in game.answer("drama", dice=[10, 2])
        assert (game["Ada"].zone, game["Ada"].sheet.drama_left, game.scene.state.gm_drama) == ("roof", 1, 2)

    def test_declining_spends_nothing(self):
        game = carriage(sheet="drama 1")
        game.do("roll", "Ada", trait="wits", dice=[1, 1])
        game.answer("accept", dice=[])
        assert (game["Ada"].sheet.drama_left, game.question) == (1, None)

    def test_none_is_offered_after_a_success_or_when_it_cannot_help(self):
        game = carriage(sheet="drama 1")
        game.do("roll", "Ada", trait="wits", dice=[9, 9])
        game.do("roll", "Ada", trait="wits", knack="ride", dice=[5, 4])
        assert not game.question

    def test_the_gms_villain_spends_what_the_heroes_have_spent(self):
        game = carriage(bo="roof", sheet="drama 1", foe="villain")
        for name in ("Ada", "Bo"):
            game.do("roll", name, trait="wits", dice=[1, 1])
            game.answer("drama", dice=[2])
        assert (game.scene.state.gm_drama, game.question) == (0, None)

    def test_one_can_save_a_wound_check(self):
        game = carriage(sheet="drama 1")
        game.do("gm hurt", "Ada", amount=10, dice=[2, 2, 2])
        game.answer("drama", dice=[4])
        assert (game["Ada"].sheet.flesh_wounds, game["Ada"].sheet.dramatic_wounds) == (10, 0)
