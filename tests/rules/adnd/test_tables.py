from fractions import Fraction

import icepool
import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.adnd import SYSTEM
from bot.rules.systems.adnd.rolls import Damage, Swing, ToHit
from bot.rules.systems.adnd.tables import needed
from tests.rules.adnd.fights import PARTY_WINS, fight, hp

parse = SYSTEM.parse_sheet


@pytest.mark.rule("adnd/to-hit")
@pytest.mark.parametrize(
    ("classes", "first", "by_level"),
    [
        ("fighter paladin ranger", 0, "21 20 20 18 18 16 16 14 14 12 12 10 10 8 8 6 6 4 4 4 4 4 4"),
        ("cleric druid monk", 1, "20 20 20 18 18 18 16 16 16 14 14 14 12 12 12 10 10 10 9 9 9 9"),
        ("magic-user illusionist", 1, "21 21 21 21 21 19 19 19 19 19 16 16 16 16 16 13 13 13 13 13 11 11"),
        ("thief assassin", 1, "21 21 21 21 19 19 19 19 16 16 16 16 14 14 14 14 12 12 12 12 10 10"),
        ("HD", 1, "19 16 16 15 15 13 13 12 12 10 10 9 9 8 8 7 7 7 7 7 7 7"),
    ],
)
def test_thac0_follows_class_and_level_or_hit_dice(classes, first, by_level):
    for name in classes.split():
        assert " ".join(str(parse(f"{name} {level}").thac0) for level in range(first, 23)) == by_level


@pytest.mark.rule("adnd/to-hit")
def test_a_plus_or_minus_matters_only_around_one_hit_die():
    assert [parse(f"HD {dice}").thac0 for dice in ("1/2", "1-1", "1", "1+1", "3+2")] == [20, 20, 19, 18, 16]


@pytest.mark.rule("adnd/to-hit")
def test_twenty_repeats_up_to_25_and_then_the_number_climbs_again():
    assert [needed(20, ac) for ac in range(1, -9, -1)] == [19, 20, 20, 20, 20, 20, 20, 21, 22, 23]


@pytest.mark.rule("adnd/to-hit")
def test_no_roll_hits_or_misses_automatically():
    assert fight(orc="AC -6").odds("attack", "Ada").aim == 0
    assert fight(orc="AC -6").odds("attack", "Ada", modifier=1).aim == Fraction(1, 20)
    assert fight("fighter 17").odds("attack", "Ada").aim == 1


@pytest.mark.rule("adnd/to-hit")
@pytest.mark.parametrize(("cars", "hits"), [(0, 11), (1, 11), (2, 9), (3, 9), (4, 6)])
def test_missiles_are_minus_2_past_one_car_and_minus_5_past_three(cars, hits):
    game = fight(car=6)
    game.do("gm place", "Ada", car=6 - cars)
    assert game.odds("shoot", "Ada").aim == Fraction(hits, 20)
    assert game.odds("shoot", "Ada", range="long").aim == Fraction(6, 20)


@pytest.mark.rule("adnd/to-hit")
def test_melee_needs_the_same_zone():
    game = fight()
    game.do("gm place", "Orc", zone="roof")
    with pytest.raises(Refusal, match="Orc is on the roof of car 4"):
        game.do("attack", "Ada")


@pytest.mark.rule("adnd/to-hit")
def test_a_magic_weapon_and_the_sheets_bonuses_add_to_the_roll_and_the_damage():
    game = fight("long sword +2, to hit +1, damage +3", "hp 20")
    game.do("attack", "Ada")
    assert "7 +1 bonus +2 magic = 10. Hit." in game.do("resolve", dice=[*PARTY_WINS, 7, 4])
    assert hp(game, "Orc") == [11]
    assert game.odds("shoot", "Ada").aim == Fraction(11, 20)


@pytest.mark.rule("adnd/armour-class")
def test_armour_and_shield_give_the_armour_class():
    kinds = (
        "no armour",
        "leather",
        "padded",
        "studded",
        "ring",
        "scale",
        "chain",
        "banded",
        "splint",
        "plate",
    )
    assert [parse(kind).armour_class for kind in kinds] == [10, 8, 8, 7, 7, 6, 5, 4, 4, 3]
    assert parse("plate, shield").armour_class == 2
    assert parse("plate +1, shield +2, ring +1").armour_class == -2
    assert parse("AC 4, plate, Dex 18").armour_class == 4


@pytest.mark.rule("adnd/armour-class")
def test_dexterity_adjusts_armour_class_and_missiles_but_not_melee():
    scores = (3, 4, 5, 6, 7, 14, 15, 16, 17, 18)
    assert [parse(f"Dex {dex}").armour_class for dex in scores] == [14, 13, 12, 11, 10, 10, 9, 8, 7, 6]
    games = [fight(f"Dex {dex}") for dex in scores]
    assert [game.odds("shoot", "Ada").aim * 20 - 11 for game in games] == [-3, -2, -1, 0, 0, 0, 0, 1, 2, 3]
    assert {game.odds("attack", "Ada").aim for game in games} == {Fraction(11, 20)}


def test_the_chances_of_a_hit_agree_with_icepool():
    for number in range(-3, 28):
        for bonus in (-5, 0, 3):
            expected = (icepool.d20 + bonus >= number).probability(True)
            assert ToHit(number, ((bonus, "test"),)).chances()[Swing(True)] == expected


@pytest.mark.parametrize("dice", [Dice(1, 3), Dice(2, 8, 1), Dice(3, 10), Dice(1, 4, -2)])
def test_the_chances_of_damage_agree_with_icepool(dice):
    expected = (dice.count @ icepool.d(dice.sides) + dice.bonus).map(lambda total: max(1, total))
    assert Damage(dice, 10).chances() == {total: expected.probability(total) for total in expected}
