"""Strength, the weapon list and morale."""

from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.rulings.conditions import has
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import PARTY_WINS, fight, hp, place
from tests.rules.game import ANN, Game

STRENGTH = {
    **{"3": (-3, -1), "4": (-2, -1), "5": (-2, -1), "6": (-1, 0), "7": (-1, 0), "8": (0, 0), "15": (0, 0)},
    **{"16": (0, 1), "17": (1, 1), "18": (1, 2), "18/01": (1, 3), "18/50": (1, 3), "18/51": (2, 3)},
    **{"18/75": (2, 3), "18/76": (2, 4), "18/90": (2, 4), "18/91": (2, 5), "18/99": (2, 5), "18/00": (3, 6)},
}
WEAPONS = (
    "dagger d4/d3; dart d3/d2; club d6/d3; staff d6/d6; arrow d6/d6; hand axe d6/d4; javelin d6/d4; "
    "spear d6/d8; short sword d6/d8; battleaxe d8/d8; scimitar d8/d8; long sword d8/d12; "
    "broad sword 2d4/d6+1; morning star 2d4/d6+1; bastard sword 2d4/2d8; two-handed sword d10/3d6; "
    "halberd d10/2d6; mace d6+1/d6; flail d6+1/2d4; hammer d4+1/d4; sling bullet d4+1/d6+1; "
    "light crossbow d4+1/d4+1; heavy crossbow d6+1/d6+1"
)


@pytest.mark.rule("adnd/strength")
def test_strength_follows_its_table():
    assert {score: SYSTEM.parse_sheet(f"Str {score}").might for score in STRENGTH} == STRENGTH


@pytest.mark.rule("adnd/strength")
@pytest.mark.parametrize(
    ("action", "weapon", "bonus"), [("attack", "long sword", 1), ("shoot", "dart", 1), ("shoot", "sling", 0)]
)
def test_strength_counts_in_melee_and_for_what_is_thrown(action, weapon, bonus):
    game = fight("Str 17", "hp 2")
    assert game.odds(action, "Ada", weapon=weapon).aim == Fraction(11 + bonus, 20)
    game.do(action, "Ada", weapon=weapon)
    game.do("resolve", dice=[*PARTY_WINS, 10, 2])
    assert hp(game, "Orc") == [-bonus]


@pytest.mark.rule("adnd/weapons")
def test_each_weapon_has_its_dice_against_the_man_sized_and_the_large():
    for name, _, dice in (entry.rpartition(" ") for entry in WEAPONS.split("; ")):
        (weapon,) = SYSTEM.parse_sheet(name).weapons
        assert "/".join(str(weapon.damage(large=large)).removeprefix("1") for large in (False, True)) == dice


@pytest.mark.rule("adnd/weapons")
def test_a_long_sword_does_a_d12_to_someone_large():
    game = fight(orc="large, hp 20")
    game.do("attack", "Ada")
    game.do("resolve", dice=[*PARTY_WINS, 10, 12])
    assert hp(game, "Orc") == [8]


@pytest.mark.rule("adnd/weapons")
def test_a_routine_gives_each_attack_its_own_dice():
    game = fight("hp 30", "no axe, attacks 3, claws d3/d3/d12")
    game.do("attack", "Orc")
    assert game.do("resolve", dice=[*PARTY_WINS, 10, 3, 10, 3, 10, 12]).count("Damage d3") == 2
    assert hp(game, "Ada") == [12]


@pytest.mark.rule("adnd/weapons")
def test_a_heavy_crossbow_shoots_every_other_round():
    game = fight("heavy crossbow")
    game.next_round()
    game.do("shoot", "Ada", weapon="heavy crossbow")
    game.next_round(dice=[*PARTY_WINS, 1])
    with pytest.raises(Refusal, match="every other round"):
        game.do("shoot", "Ada", weapon="heavy crossbow")
    game.next_round()
    game.do("shoot", "Ada", weapon="heavy crossbow")


def band(fallen, sheet="HD 2", morale="on"):
    """Eight goblins in car 4 against Ada, some of whom are then down."""
    game = Game(SYSTEM, hazards="off", morale=morale)
    game.add("Ada", by=ANN, car=5)
    game.add("Chief", f"{sheet}, leader", car=4)
    game.add("Goblin", sheet, count=7, car=4)
    game.next_round()
    for name in fallen:
        game.do("gm hurt", name if name == "Chief" else f"Goblin {name}", amount=99)
    return game


@pytest.mark.rule("adnd/morale")
@pytest.mark.parametrize(
    ("fallen", "holds"),
    [([], 70), ([1], 65), ([1, 2], 55), ([1, "Chief"], 30), ([1, 2, 3, 4], 35), ([1, 2, 3, 4, 5, 6], 25)],
)
def test_morale_is_50_and_5_a_hit_die_less_the_losses(fallen, holds):
    assert band(fallen).odds("morale", "Goblin 7").aim == Fraction(holds, 100)


@pytest.mark.rule("adnd/morale")
def test_being_outnumbered_hurts_morale_and_felling_foes_helps_it():
    game = fight(orc="HD 2")
    chances = []
    for name in ("Bo", "Cy"):
        chances.append(game.odds("morale", "Orc").aim * 100)
        game.add(name, by=ANN)
    game.add("Goblin", "HD 2")
    chances.append(game.odds("morale", "Orc").aim * 100)
    game.do("gm hurt", "Bo", amount=9)
    assert [*chances, game.odds("morale", "Orc").aim * 100] == [60, 40, 50, 70]


@pytest.mark.rule("adnd/morale")
def test_failing_by_25_is_a_retreat_by_51_surrender_and_between_flight():
    game = band([1, 2])
    game.next_round(dice=[55, 80, 81, 100, 55, 56])
    names = ["Chief", *(f"Goblin {number}" for number in (3, 4, 7))]
    assert [(game[name].car, *(one.name for one in game[name].conditions)) for name in names] == [
        (4,),
        (3, "retreating"),
        (3, "fleeing"),
        (3, "retreating"),
    ]
    with pytest.raises(Refusal, match="retreating"):
        game.do("attack", "Goblin 3")
    game.do("morale", "Chief", modifier=6, dice=[100])
    assert not SYSTEM.able(game.scene, game["Chief"])
    game.option("morale", "off")
    game.next_round(dice=[])
    game.next_round(dice=[])
    assert (place(game, "Goblin 4"), game["Goblin 3"].conditions) == ((1, "inside"), [])
    game.next_round(dice=[])
    assert has(game["Goblin 4"], "surrendered")


@pytest.mark.rule("adnd/morale")
def test_morale_is_checked_at_a_quarter_and_at_half_and_no_more():
    game = band([1])
    for victim, checks in ((None, 0), (2, 6), (3, 0), (4, 4), (5, 0)):
        if victim:
            game.do("gm hurt", f"Goblin {victim}", amount=99)
        game.next_round(dice=[1] * checks)


@pytest.mark.rule("adnd/morale")
@pytest.mark.parametrize(
    ("sheet", "morale"), [("HD 1, undead", "on"), ("HD 1, mindless", "on"), ("HD 1", "auto")]
)
def test_the_undead_the_mindless_and_by_default_those_played_by_hand_do_not_check(sheet, morale):
    band([1, 2, 3, 4], sheet, morale).next_round(dice=[])
