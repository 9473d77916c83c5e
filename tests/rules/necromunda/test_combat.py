from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.necromunda.battle import RIFLE, battle, scores, spot, status, up

BURST = "burst gun (range 6/20, S3, AP-1, ammo 4+, rapid fire 2)"


def duel(ada=(2, "deck", 0), bo=(2, "deck", 6), *, gun=RIFLE, card="W 1", **options):
    return battle(red={"Ada": (*ada, gun)}, blue={"Bo": (*bo, card)}, **{"turns": "loose", **options})


@pytest.mark.rule("necromunda/shooting")
@pytest.mark.parametrize(
    ("bo", "options", "chance"),
    [
        ((2, "deck", 6), {}, Fraction(4, 6)),
        ((2, "deck", 7), {}, Fraction(3, 6)),
        ((1, "inside", 8), {}, Fraction(3, 6)),
        ((2, "deck", 7), {"cover": "full"}, Fraction(1, 6)),
        ((2, "deck", 7), {"modifier": -3}, Fraction(1, 6) * Fraction(1, 2)),
        ((2, "deck", 6), {"modifier": 9}, Fraction(5, 6)),
    ],
)
def test_the_chance_to_hit_follows_range_and_cover(bo, options, chance):
    assert duel(bo=bo).odds("shoot", "Ada", **options).aim == chance


def test_a_shots_odds_run_through_to_the_injury():
    odds = duel(card="save 5+").odds("shoot", "Ada")
    assert odds.outcomes["Bo goes Out of Action"] == Fraction(4, 6) * Fraction(1, 2) * Fraction(4, 6) / 6
    assert odds.outcomes["The rifle runs out of ammo"] == Fraction(1, 12)


def test_aiming_adds_1_and_taking_cover_takes_1():
    game = duel(bo=(2, "deck", 7))
    game.do("aim", "Ada")
    assert game.odds("shoot", "Ada").aim == Fraction(4, 6)
    game.do("take-cover", "Bo")
    assert game.odds("shoot", "Ada").aim == Fraction(3, 6)


def test_a_hit_pins_even_if_it_does_not_wound():
    game = duel()
    game.do("shoot", "Ada", dice=[3, 6, 3])
    assert (status(game, "Bo"), game["Bo"].sheet.wounds) == ("pinned", 1)


def test_an_engaged_target_is_harder_to_hit_and_is_not_pinned():
    game = duel()
    game.add("Cy", side="Red", car=2, at=6)
    game.do("fight", "Cy", dice=[1, 1])
    assert "-1 Engaged target" in game.do("shoot", "Ada", dice=[4, 2, 1])
    assert status(game, "Bo") == "engaged"


def test_a_failed_ammo_check_empties_the_gun_until_a_reload_passes():
    game = duel()
    game.do("shoot", "Ada", dice=[1, 1, 3])
    game.do("reload", "Ada", dice=[3])
    with pytest.raises(Refusal, match="is empty"):
        game.do("shoot", "Ada")
    game.do("reload", "Ada", dice=[4])
    assert "shoot" in game.menu("Ada")


def test_rapid_fire_adds_hits_and_ap_worsens_the_save():
    game = duel(gun=BURST, card="W 3, save 4+")
    game.do("shoot", "Ada", dice=[4, 4, 6, *[4, 4, 4, 3, 3], *[5, 4, 4]])
    assert game["Bo"].sheet.wounds == 1


def test_two_failed_ammo_checks_jam_a_gun():
    game = duel(gun=BURST)
    assert "jams" in game.do("shoot", "Ada", dice=[1, 1, 1, 2, 3])
    assert not {"shoot", "reload"} & game.menu("Ada").keys()


@pytest.mark.parametrize(("cool", "hit"), [([3, 4], "Far"), ([3, 3], "Bo")])
def test_shooting_past_the_nearest_enemy_takes_a_cool_check(cool, hit):
    game = duel()
    game.add("Far", side="Blue", car=2, at=8)
    game.do("shoot", "Ada", target="Far", dice=[*cool, 6, 2, 1])
    assert [who.name for who in game.scene.characters if who.sheet.status == "pinned"] == [hit]


def test_a_high_carriage_blocks_sight_unless_one_is_on_a_roof():
    with pytest.raises(Refusal, match="blocks the view"):
        duel((2, "deck", 8), (4, "deck", 0)).do("shoot", "Ada")
    assert duel((1, "roof", 8), (4, "deck", 0)).odds("shoot", "Ada").aim == Fraction(1, 2)
    with pytest.raises(Refusal, match='21" away'):
        duel((1, "roof", 6), (4, "deck", 0)).do("shoot", "Ada")


@pytest.mark.rule("necromunda/fighting")
def test_a_charge_adds_a_d3_and_an_attack_and_a_survivor_strikes_back():
    game = duel(bo=(2, "deck", 8), turns="strict")
    assert game.odds("charge", "Ada").aim == Fraction(2, 3)
    told = game.do("charge", "Ada", dice=[2, 4, 3, 3, 4, 4, 1])
    assert "Ada, 2 attacks (+1 charging) with bare hands" in told
    assert (spot(game, "Ada"), game["Ada"].sheet.flesh_wounds) == ((2, "deck", 7), 1)
    assert (status(game, "Ada"), status(game, "Bo"), up(game)) == ("engaged", "engaged", ["Bo"])


@pytest.mark.parametrize(("movement", "chance"), [("M 5", 1), ("M 4", Fraction(1, 3))])
def test_a_charge_jumps_down_only_if_climbing_might_fall_short(movement, chance):
    assert (
        duel((3, "roof", 4), (3, "side", 4), gun=movement, turns="strict").odds("charge", "Ada").aim == chance
    )


def test_a_short_charge_only_moves():
    game = duel(bo=(2, "deck", 8), turns="strict")
    game.do("charge", "Ada", dice=[1])
    assert (spot(game, "Ada"), status(game, "Bo")) == ((2, "deck", 6), "active")


def test_two_weapons_add_an_attack_and_the_fallen_do_not_strike_back():
    game = duel(bo=(2, "deck", 1), gun="axe, stub gun")
    assert "Strength 5 against" in game.do("fight", "Ada", dice=[4, 1, 3, 4])
    assert (status(game, "Ada"), status(game, "Bo")) == ("active", "seriously injured")
    game.do("coup-de-grace", "Ada", dice=[])
    assert scores(game) == {"Red": 1, "Blue": 0}


def test_a_fighter_with_two_opponents_strikes_back_at_the_one_who_attacked():
    game = duel((2, "deck", 5))
    game.add("Cy", side="Red", car=2, at=7)
    for name in ("Ada", "Cy", "Ada"):
        assert f"against {name}'s Toughness" in game.do("fight", name, dice=[1, 4, 1])
    assert game.odds("fight", "Ada").outcomes["Bo strikes back"] == 1 - Fraction(1, 4) * Fraction(4, 6)


def test_a_fight_needs_the_same_level():
    with pytest.raises(Refusal, match="same level"):
        duel((3, "roof", 4), (3, "side", 4)).do("fight", "Ada", target="Bo")


def test_the_engaged_can_only_fight_or_retreat():
    game = duel((2, "deck", 5))
    game.do("fight", "Ada", dice=[1, 1])
    with pytest.raises(Refusal, match="only fight or retreat"):
        game.do("shoot", "Ada")
    game.do("retreat", "Ada", dice=[3])
    game.do("retreat", "Ada", dice=[4, 3])
    assert (spot(game, "Ada"), status(game, "Ada"), status(game, "Bo")) == (
        (2, "deck", 2),
        "active",
        "active",
    )


@pytest.mark.rule("necromunda/injury")
@pytest.mark.parametrize(
    ("damage", "dice", "after"),
    [
        (1, [], (1, 0, "active")),
        (2, [2], (0, 1, "active")),
        (2, [5], (0, 0, "seriously injured")),
        (2, [6], (0, 0, "out of action")),
        (3, [1, 3], (0, 1, "seriously injured")),
        (4, [1, 1, 2], (0, 3, "out of action")),
    ],
)
def test_the_last_wound_and_each_point_after_it_roll_an_injury_die(damage, dice, after):
    game = duel(card="W 2")
    game.do("gm hurt", "Bo", amount=damage, dice=dice)
    sheet = game["Bo"].sheet
    assert (sheet.wounds, sheet.flesh_wounds, sheet.status) == after


def test_a_flesh_wound_lowers_toughness_until_it_is_healed():
    game = duel()
    game.do("gm hurt", "Bo", dice=[1])
    assert "Toughness 2, 3+" in game.do("shoot", "Ada", dice=[3, 2, 3, 4])
    game.do("gm heal", "Bo")
    assert (game["Bo"].sheet.wounds, game["Bo"].sheet.flesh_wounds, status(game, "Bo")) == (1, 0, "active")


@pytest.mark.parametrize(
    ("friend_at", "dice", "after"),
    [(0, [2], "pinned"), (0, [5], "seriously injured"), (0, [6], "out of action"), (7, [6, 1], "pinned")],
)
def test_recovery_rolls_one_die_or_two_with_a_friend_beside(friend_at, dice, after):
    game = duel()
    game.do("gm hurt", "Bo", dice=[3])
    game.add("Pal", side="Blue", car=2, at=friend_at)
    game.next_round(dice=[1, *dice])
    assert status(game, "Bo") == after


@pytest.mark.rule("necromunda/nerve")
def test_friends_within_3_inches_test_their_nerve_and_the_broken_can_only_run():
    crew = {"Ada": (2, "deck", 0), "Cy": (2, "deck", 3), "Di": (2, "deck", 4), "Ed": (5, "deck", 4)}
    game = battle(red=crew, blue={"Bo": (1, "roof", 0)})
    assert "Cy's nerve, Cool 7+ (+1 for friends nearby)" in game.do("gm hurt", "Ada", dice=[6, 2, 3])
    assert up(game) == ["Di", "Ed"]
    game.next_round(dice=[1, 2, 3, 6, 1])
    assert game.menu("Cy").keys() == {"run", "done", "bottle"}
    game.do("run", "Cy", dice=[2, 2])
    assert spot(game, "Cy") == (2, "deck", 7)
    game.next_round(dice=[1, 3, 3, 6, 1])
    assert not game["Cy"].sheet.broken


def test_a_fighter_who_slips_out_of_sight_leaves_their_close_combat():
    game = battle(red={"Ada": (2, "deck", 0)}, blue={"Bo": (2, "deck", 1), "Cy": (4, "deck", 1)})
    game.do("fight", "Ada", dice=[1, 1])
    game.do("gm hide", "Bo")
    assert (status(game, "Ada"), status(game, "Bo")) == ("active", "active")
