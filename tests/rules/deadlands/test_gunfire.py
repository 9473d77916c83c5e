"""Guns, walls and dynamite. Trait dice come before the wild die."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.odds import branches
from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.volleys import Volley
from tests.rules.deadlands.helpers import FAIL, PASS, ada, conditions, facing, harm, next_round, place
from tests.rules.foretelling import near
from tests.rules.game import ANN


def spent(game, what):
    return game["Ada"].sheet.fight.spent.get(what, 0)


@pytest.mark.rule("deadlands/gunfire")
class TestGunfire:
    def test_a_named_weapon_is_used_and_its_shots_run_out_until_reloaded(self):
        game = facing("revolver, hand cannon 2d10 (shots 1)")
        assert game.menu("Ada")["attack"] == [f"Shoot Bo ({gun})" for gun in ("revolver", "hand cannon")]
        assert "2d10 vs" in ada(game, "attack", [*PASS, 1, 1], weapon="hand cannon")
        with pytest.raises(Refusal, match="empty"):
            ada(game, "attack", weapon="hand cannon")
        ada(game, "reload")
        ada(game, "attack", FAIL, weapon="hand cannon")

    @pytest.mark.parametrize(("edge", "turns"), [("", 2), ("Speed Load", 1)])
    def test_reload_2_takes_two_turns_or_one_with_speed_load(self, edge, turns):
        game = facing(f"cap-and-ball, {edge}")
        ada(game, "attack", FAIL)
        for _ in range(turns):
            assert spent(game, "cap-and-ball") == 1
            next_round(game)
            ada(game, "reload")
        assert spent(game, "cap-and-ball") == 0

    @pytest.mark.parametrize(("edition", "shots"), [("deluxe", 4), ("swade", 5)])
    def test_a_gatling_rolls_a_die_a_rof_at_minus_two_and_the_wild_die_replaces_one(self, edition, shots):
        game = facing("gatling", edition=edition)
        told = ada(game, "attack", [6, 2, 6, 1, 3, 3, 4, 4])
        assert "2 hits" in told
        assert (harm(game, "Bo"), spent(game, "gatling")) == ((True, 1), shots)

    def test_a_second_target_takes_every_other_hit(self):
        game = facing("gatling")
        game.add("Cy", "chips 0", car=4, zone="roof")
        ada(game, "attack", [6, 7, 2, 3, 3, 5, 5], target="Bo", also="Cy")
        assert (harm(game, "Bo"), harm(game, "Cy")) == ((True, 0), (True, 1))

    def test_a_mounted_gun_jams_on_more_1s_than_other_faces_until_repaired(self):
        game = facing("mounted gatling, Repair d6")
        ada(game, "attack", [1, 1, 5, 2])
        with pytest.raises(Refusal, match="jammed"):
            ada(game, "attack")
        ada(game, "unjam", PASS)
        ada(game, "attack", [1, 2, 5, 2])
        assert not game["Ada"].sheet.fight.trouble

    @pytest.mark.parametrize(("edge", "face"), [("", 8), ("Hip-Shooting", 6), ("Improved Hip-Shooting", 4)])
    def test_fanning_is_a_die_a_shot_at_minus_four(self, edge, face):
        game = facing(f"Shooting d10, revolver, {edge}")
        assert "1 hit" in ada(game, "attack", [face, face - 1, 3, 2, 1, 1], mode="fan", shots=3)
        assert "x3" in ada(game, "attack", [3, 3, 3, 2], mode="fan")
        assert "reload" in game.menu("Ada")

    def test_a_double_tap_is_plus_one_to_hit_and_damage_for_two_shots(self):
        game = facing("self-cocker")
        ada(game, "attack", [*FAIL, 2, 2], mode="double-tap")
        assert (harm(game, "Bo"), spent(game, "self-cocker")) == ((True, 0), 2)

    @pytest.mark.parametrize(
        ("gun", "mode"), [("rifle", "fan"), ("revolver", "double-tap"), ("rifle", "autofire")]
    )
    def test_a_mode_takes_its_kind_of_gun(self, gun, mode):
        with pytest.raises(Refusal, match="cannot use"):
            ada(facing(gun), "attack", mode=mode)

    @pytest.mark.parametrize(("range", "face", "dice"), [("short", 2, 3), ("medium", 4, 2), ("long", 6, 1)])
    def test_a_shotgun_is_plus_two_and_loses_a_die_a_range(self, range, face, dice):
        assert f"{dice}d6 vs" in ada(facing("shotgun"), "attack", [face, 1, *[1] * dice], range=range)

    def test_a_shotgun_saved_with_its_dice_stays_a_plain_gun(self):
        assert "A miss" in ada(facing("shotgun 3d6"), "attack", FAIL)

    def test_both_barrels_are_a_die_each_or_in_swade_four_more_damage(self):
        assert "2 hits" in ada(facing("coach gun"), "attack", [2, 2, 1, *[1] * 6], mode="both-barrels")
        assert "3d6+4 vs" in ada(
            facing("coach gun", edition="swade"), "attack", [2, 1, 1, 1, 1], mode="both-barrels"
        )

    @pytest.mark.parametrize(
        ("sheet", "dice", "hit"),
        [
            ("revolver", [1, 3, 3, 3], True),
            ("revolver", [2, 3], False),
            ("revolver", [1, 4, 1, 1], False),
            ("gatling", [2, 3, 3, 3, 3], True),
        ],
    )
    def test_a_miss_with_a_1_hits_a_bystander_and_with_autofire_so_does_a_2(self, sheet, dice, hit):
        game = facing(sheet)
        game.add("Cy", "chips 0", car=4, zone="roof")
        ada(game, "attack", dice, target="Bo")
        assert game["Cy"].sheet.shaken is hit

    def test_suppressing_shakes_those_who_fail_spirit_and_hits_on_a_1(self):
        game = facing("gatling")
        game.add("Cy", "chips 0", car=4, zone="roof")
        ada(game, "suppress", [6, 2, *FAIL, 1, 5, 5, 5], target="Bo")
        assert (harm(game, "Bo"), harm(game, "Cy"), spent(game, "gatling")) == ((True, 0), (True, 1), 10)

    def test_a_thrown_weapon_is_gone_until_picked_up(self):
        game = facing("Throwing d6, tomahawk")
        assert "1d6+1d6 vs" in ada(game, "attack", [*PASS, 1, 1], weapon="tomahawk")
        with pytest.raises(Refusal, match="pick-up"):
            ada(game, "attack", weapon="tomahawk")

    @pytest.mark.parametrize(
        "roll", [Volley(6, True, -2, 4, (2, 4, 8), 3, 2, 2), Volley(4, False, 3, 4, (4, 8), 2, 2)]
    )
    def test_a_volleys_chances_are_those_of_its_throws(self, roll):
        rng, runs, chances = Random(1), 3_000, roll.chances()
        thrown = [roll.throw(lambda sides: rng.randint(1, sides)).reading for _ in range(runs)]
        assert sum(chances.values()) == 1
        assert set(thrown) <= chances.keys()
        assert all(
            near(chance, thrown.count(score), runs) for score, chance in chances.items() if chance > 0.01
        )

    def test_a_gatlings_odds_take_few_branches_and_are_those_of_each_hit_played_out(self):
        game = facing("gatling", foe="extra")
        (call,) = game.calls("attack", "Ada", ANN, {"target": "Bo"})
        played = list(Forecast(SYSTEM, SYSTEM.freeze(game.scene), call, ANN).branches())
        out = sum(end.chance for end in played if end.scene.characters[1].sheet.incapacitated)
        assert game.odds("attack", "Ada").outcomes["Bo is Incapacitated"] == out
        assert game.odds("attack", "Ada").aim == 1 - Fraction(5, 8) ** 2 * Fraction(5, 6)
        game = facing("mounted gatling")
        game.add("Cy", "Bandit", count=5, car=4, zone="roof")
        assert len(list(islice(branches(SYSTEM, game.scene, call, ANN), 200))) < 200


@pytest.mark.rule("deadlands/obstacles")
class TestObstacles:
    def rider_and(self, car, sheet="rifle", **options):
        game = facing(sheet, **options)
        game.do("gm place", "Ada", car=car, zone="ground")
        game.do("gm place", "Bo", car=car, zone="inside")
        return game

    def test_a_closed_boxcar_hides_a_man_and_firing_blind_is_minus_four_through_three_armour(self):
        game = self.rider_and(3)
        assert "attack" not in game.menu("Ada")
        assert "Toughness 8" in ada(game, "attack", [8, 1, 2, 4, 3])
        assert "A miss" in ada(game, "attack", [7, 2])

    @pytest.mark.parametrize(
        ("car", "cover", "toughness"), [(4, "-2 cover (window)", 8), (1, "-4 cover (cab)", 11)]
    )
    def test_a_shot_that_misses_only_for_cover_hits_with_the_wall_as_armour(self, car, cover, toughness):
        told = ada(self.rider_and(car), "attack", [*PASS, 1, 1])
        assert cover in told
        assert f"vs Toughness {toughness}" in told

    def test_a_clean_hit_meets_no_wall_and_typed_cover_replaces_it(self):
        assert "vs Toughness 5:" in ada(self.rider_and(4), "attack", [6, 2, 1, 1])
        assert "vs Toughness 5:" in ada(self.rider_and(3), "attack", [*PASS, 1, 1], cover="none")

    @pytest.mark.parametrize(("edition", "toughness"), [("deluxe", 9), ("swade", 11)])
    def test_a_named_obstacle_has_its_own_armour(self, edition, toughness):
        told = ada(
            facing("rifle", edition=edition), "attack", [*PASS, 1, 1], cover="light", obstacle="oak-door"
        )
        assert f"vs Toughness {toughness}" in told

    @pytest.mark.parametrize(("foe", "toughness"), [("armour 3", 6), ("armour 1", 5), ("Brawny", 6)])
    def test_ap_cancels_armour_and_nothing_else(self, foe, toughness):
        assert f"vs Toughness {toughness}" in ada(facing("buffalo gun", foe=foe), "attack", [*PASS, 1, 1])


@pytest.mark.rule("deadlands/blasts")
class TestDynamite:
    def thrower(self, **options):
        return facing("Throwing d8, dynamite x8", **options)

    @pytest.mark.parametrize(
        ("sticks", "charge"),
        [
            (1, "2d6, small"),
            (2, "3d6, small"),
            (3, "3d6+1, small"),
            (4, "4d6, medium"),
            (7, "4d6+3, medium"),
            (8, "5d6, large"),
        ],
    )
    def test_the_sticks_set_the_damage_and_the_burst(self, sticks, charge):
        game = self.thrower()
        assert charge in ada(game, "dynamite", [*FAIL, 3], sticks=sticks)
        assert spent(game, "dynamite") == sticks

    def test_each_in_the_burst_dives_at_minus_two_or_takes_it_with_a_d6_for_a_raise(self):
        game = self.thrower()
        game.add("Cy", "chips 0", car=4, zone="roof")
        ada(game, "dynamite", [8, 1, 2, 5, 2, 3, 3, 3, 6, 1, 2, *PASS], target="Bo")
        assert (harm(game, "Bo"), harm(game, "Cy"), conditions(game, "Cy")) == (
            (True, 1),
            (False, 0),
            ["prone"],
        )

    def test_a_large_burst_reaches_inside_through_the_wall_and_sets_off_other_dynamite(self):
        game = self.thrower(foe="Toughness 30")
        game.add("Cy", "chips 0, Toughness 30, dynamite x1", car=4, zone="inside")
        told = ada(game, "dynamite", [*PASS, *FAIL, *[1] * 5, *[1] * 5, 1, 1], target="Bo", sticks=8)
        assert "(+3 cover, -3 AP)" in told
        assert "Cy's own dynamite goes off" in told

    @pytest.mark.parametrize(("clock", "car"), [(12, 5), (6, 3)])
    def test_a_miss_goes_long_or_short_by_a_car(self, clock, car):
        game = self.thrower()
        dive = [6, 2, *PASS] * (car == 3)
        assert f"comes down at car {car}" in ada(game, "dynamite", [*FAIL, clock, 6, *dive], sticks=8)

    def test_nobody_throws_more_than_they_have_or_at_someone_unseen(self):
        with pytest.raises(Refusal, match="only 1 stick"):
            ada(facing("dynamite"), "dynamite", sticks=2)
        game = self.thrower()
        game.do("gm place", "Bo", zone="inside")
        with pytest.raises(Refusal, match="cannot see"):
            ada(game, "dynamite")


@pytest.mark.rule("deadlands/breaking")
class TestBreaking:
    @pytest.mark.parametrize(("faces", "broken"), [([6, 1], False), ([6, 2], True)])
    def test_damage_neither_aces_nor_gains_from_a_raise(self, faces, broken):
        assert ("It breaks" in ada(facing("revolver"), "break", [8, 7, 2, *faces], what="lock")) is broken

    def test_a_bullet_breaks_no_door_and_only_explosives_a_safe(self):
        with pytest.raises(Refusal, match="not a door"):
            ada(facing("revolver"), "break", what="heavy-door", weapon="revolver")
        with pytest.raises(Refusal, match="explosives"):
            ada(facing("revolver"), "break", what="safe")

    def test_dynamite_that_reaches_14_parts_a_coupling(self):
        game = facing("dynamite x2")
        game.do("gm place", "Ada", zone="between")
        ada(game, "break", [6, 6, 2], what="coupling", sticks=2)
        assert (game.scene.cars[3].adrift, place(game)) == (0, (3, "between"))
