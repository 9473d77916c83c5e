import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.seventh_sea.carriage import SURE, carriage, labels


def tn_to_hit_ada(game):
    return int(game.menu("Bo")["attack"][0].removesuffix(")").rpartition(" ")[2])


def defenses(game, dice=3):
    """Ada's Active Defenses against a total of 64."""
    game.do("attack", "Bo", target="Ada", dice=[2] * dice, **SURE)
    return [label.partition(" (")[0] for label in labels(game)[:-1]]


@pytest.mark.rule("7thsea/cover-inside")
@pytest.mark.parametrize(("outside", "dice"), [("side", 3), ("riding", 3), ("roof", 4)])
def test_cover_is_5_to_the_tn_and_10_to_an_active_defense(outside, dice):
    game = carriage("inside", outside, sheet="Parry 1, knife")
    assert tn_to_hit_ada(game) == 20 + 5
    assert defenses(game, dice) == ["Footwork: 5k2+10 vs 69", "Parry: 3k2+10 vs 64"]


@pytest.mark.rule("7thsea/cover-inside")
@pytest.mark.parametrize("gun", ["pistol", "musket"])
def test_another_coach_is_outside_and_a_cramped_weapon_adds_nothing_to_cover(gun):
    game = carriage("inside", "inside", foe=gun, preset="train")
    game.do("gm place", "Bo", car=2)
    assert tn_to_hit_ada(game) == 25


@pytest.mark.rule("7thsea/cramped-weapons")
@pytest.mark.parametrize(
    ("weapon", "tn"),
    [
        ("fists", 20),
        ("knife", 20),
        ("pistol", 20),
        ("fencing sword", 25),
        ("heavy weapon", 25),
        ("musket", 25),
    ],
)
@pytest.mark.parametrize("ada", ["inside", "side"])
def test_a_large_weapon_used_inside_gives_its_target_a_free_raise(ada, weapon, tn):
    assert tn_to_hit_ada(carriage(ada, "inside", foe=weapon)) == tn


@pytest.mark.rule("7thsea/cramped-weapons")
def test_sword_parrying_sword_inside_nets_5():
    game = carriage("inside", "inside", sheet="Parry 2, fencing sword")
    assert defenses(game)[1] == f"Parry: 4k2+10 vs {64 + 5}"
    told = game.answer("parry", dice=[10, 10, 10, 10, 10, 8, 1, 1, 1])
    assert "5 (1 Raise to parry with a fencing sword inside)" in told
    assert "+10 to the roll (2 Free Raises against a cramped fencing sword)" in told


@pytest.mark.rule("7thsea/cramped-dodging")
@pytest.mark.parametrize(("zone", "dodge"), [("inside", 69), ("side", 64)])
def test_footwork_and_rolling_take_a_raise_inside(zone, dodge):
    game = carriage(zone, zone, sheet="Parry 1, Rolling 2, knife", foe="knife")
    assert defenses(game) == [f"Footwork: 5k2 vs {dodge}", "Parry: 3k2 vs 64", f"Rolling: 4k2 vs {dodge}"]


@pytest.mark.rule("7thsea/roof-footwork")
@pytest.mark.parametrize(
    ("sheet", "tn", "active"),
    [
        ("Balance 1", 10, "3k2 vs 64"),
        ("Drive Carriage 2", 15, "4k2 vs 64"),
        ("Balance 5", 20, "5k2 vs 64"),
        ("Balance 0", 5, "2k2 vs 69"),
    ],
)
def test_the_roof_caps_footwork_in_both_defenses(sheet, tn, active):
    game = carriage("roof", "roof", sheet=sheet)
    assert tn_to_hit_ada(game) == tn
    assert defenses(game) == [f"Footwork: {active}"]


@pytest.mark.rule("7thsea/attack")
@pytest.mark.parametrize(
    ("sheet", "foe", "tn"), [("knife", "knife", 25), ("knife", "pistol", 20), ("pistol", "knife", 20)]
)
def test_parry_is_a_passive_defense_only_with_a_blade_and_not_against_gunfire(sheet, foe, tn):
    assert tn_to_hit_ada(carriage("side", "side", sheet=f"Parry 4, {sheet}", foe=foe)) == tn


@pytest.mark.rule("7thsea/higher-ground")
class TestHigherGround:
    @pytest.mark.parametrize("below", ["side", "ground"])
    def test_the_higher_attacker_has_one_unkept_die_however_high(self, below):
        told = carriage(below, "roof", foe="pistol").do("attack", "Bo", dice=[1] * 4)
        assert "+1 unkept die (higher ground)" in told
        assert "4k2 vs TN 20" in told

    def test_the_higher_defender_has_it_on_an_active_defense(self):
        game = carriage("roof", "side")
        assert tn_to_hit_ada(game) == 10
        assert defenses(game) == ["Footwork: 4k2 vs 64"]

    def test_the_tn_option_adds_5_to_hit_the_higher_fighter_instead(self):
        game = carriage("roof", "side", higher_ground="tn")
        assert tn_to_hit_ada(game) == 15
        assert defenses(game) == ["Footwork: 3k2 vs 64"]
        assert tn_to_hit_ada(carriage("side", "roof", higher_ground="tn")) == 20

    def test_melee_reaches_one_level_at_the_same_coach(self):
        game = carriage("roof", "ground", preset="train")
        for spot in ({"zone": "ground"}, {"zone": "roof", "car": 2}):
            game.do("gm place", "Bo", **spot)
            with pytest.raises(Refusal, match="out of reach"):
                game.do("attack", "Bo", target="Ada")


@pytest.mark.rule("7thsea/cramped-weapons")
@pytest.mark.parametrize(
    ("sheet", "parry"),
    [
        ("Parry 2, fencing sword, knife", "4k2 vs 64"),
        ("Parry 2, knife, fencing sword", "4k2 vs 64"),
        ("Parry (Fencing) 8, Parry (Knife) 1, knife, fencing sword", "10k2 vs 69"),
    ],
)
def test_the_blade_with_the_better_chance_parries(sheet, parry):
    assert defenses(carriage("inside", "inside", sheet=sheet, foe="knife"))[1] == f"Parry: {parry}"
