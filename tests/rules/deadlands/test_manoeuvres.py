"""Fighting, and what else a turn can be spent on. Bo has Parry 5 and Toughness 5."""

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.deadlands.helpers import (
    CRITICAL,
    FAIL,
    PASS,
    ada,
    brawl,
    conditions,
    facing,
    harm,
    next_round,
    place,
    train,
)
from tests.rules.game import ANN

FIVE = [5, 2]


def parry_met(game):
    return game.do("attack", "Bo", target="Ada", dice=[2, 1]).partition(" vs ")[2].partition(" ")[0]


@pytest.mark.rule("deadlands/manoeuvres")
class TestManoeuvres:
    def test_aiming_adds_two_to_one_shot_and_is_lost_by_moving(self):
        game = facing("rifle")
        ada(game, "aim")
        assert "A hit" in ada(game, "attack", [2, 1, 1, 1])
        assert "A miss" in ada(game, "attack", [2, 1])
        ada(game, "aim")
        ada(game, "climb", PASS)
        assert not conditions(game)

    @pytest.mark.parametrize(
        ("called", "face", "damage"),
        [
            ("limb", 6, "2d8 vs Toughness 5"),
            ("head", 8, "2d8+4 vs Toughness 5"),
            ("vitals", 8, "2d8+4 vs Toughness 7"),
            ("tiny", 10, "2d8 vs Toughness 5"),
        ],
    )
    def test_a_called_shot_is_harder_skips_armour_and_may_add_damage(self, called, face, damage):
        game = facing("Shooting d12, rifle", foe="armour 2")
        assert "A miss" in ada(game, "attack", [face - 1, 2], called=called)
        assert damage in ada(game, "attack", [face, 2, 1, 1], called=called)

    def test_a_wild_attack_adds_two_to_both_and_lowers_parry_until_the_next_turn(self):
        game = brawl()
        next_round(game, "A♠", "2♣")
        assert "1d6+1d4+2 vs" in ada(game, "attack", [*FAIL, 1, 1], wild=True)
        assert parry_met(game) == "4"
        next_round(game, "A♥", "2♦")
        assert not conditions(game)

    @pytest.mark.parametrize(
        ("edition", "action", "dice", "parry"),
        [
            ("deluxe", "defend", [], "8"),
            ("swade", "defend", [], "10"),
            ("deluxe", "full-defence", [7, 2], "9"),
            ("deluxe", "full-defence", FAIL, "6"),
            ("deluxe", "prone", [], "4"),
        ],
    )
    def test_defending_raises_parry_and_lying_down_lowers_it(self, edition, action, dice, parry):
        game = brawl(edition=edition)
        ada(game, action, dice)
        assert parry_met(game) == parry

    @pytest.mark.parametrize(("edition", "penalty"), [("deluxe", "-2"), ("swade", "-4")])
    def test_prone_is_cover_from_another_car(self, edition, penalty):
        game = facing("rifle", edition=edition)
        game.do("prone", "Bo")
        assert f"{penalty} target prone" in ada(game, "attack", FAIL)

    def test_ganging_up_counts_unshaken_friends_who_have_attacked(self):
        game = brawl()
        game.add("Al", "chips 0", by=ANN, car=3, zone="roof")
        assert "A miss" in ada(game, "attack", PASS, target="Bo")
        game.do("attack", "Al", target="Bo", dice=[2, 1])
        assert "A hit" in ada(game, "attack", [*PASS, 1, 1], target="Bo")
        game.effect("Al", "shaken")
        assert "A miss" in ada(game, "attack", PASS, target="Bo")

    def test_the_drop_is_the_marshals_call_for_four_to_hit_and_damage(self):
        game = facing("rifle")
        with pytest.raises(Refusal, match="Marshal"):
            ada(game, "attack", drop=True)
        assert "2d8+4 vs" in game.do("attack", "Ada", drop=True, dice=[2, 1, 1, 1])

    @pytest.mark.parametrize(
        ("foe", "hits"),
        [("unarmed", True), ("revolver", True), ("unarmed, Martial Arts", False), ("club", False)],
    )
    def test_an_armed_attacker_has_two_against_an_unarmed_defender(self, foe, hits):
        game = brawl(foe=foe if "unarmed" in foe or foe == "club" else f"no club, {foe}")
        assert ("A hit" in ada(game, "attack", [*FAIL, *[1, 1] * hits])) is hits

    def test_in_a_melee_only_pistols_fire_and_against_parry(self):
        game = brawl("Shooting d8, rifle, revolver")
        assert "vs 4:" in ada(game, "attack", FAIL, weapon="rifle")
        game.do("attack", "Bo", dice=FAIL)
        with pytest.raises(Refusal, match="Only a pistol"):
            ada(game, "attack", weapon="rifle")
        assert "A miss" in ada(game, "attack", PASS, skill="shooting")

    def test_withdrawing_from_a_melee_gives_an_unshaken_foe_a_free_attack(self):
        game = brawl()
        ada(game, "attack", FAIL)
        ada(game, "leap", [*PASS, 6, 1, 2, 3, 3], car=4)
        assert (place(game), harm(game)) == ((4, "roof"), (True, 0))

    @pytest.mark.parametrize(("strength", "dropped"), [(PASS, True), (FIVE, False)])
    def test_a_disarm_is_at_minus_two_and_strength_must_reach_the_damage(self, strength, dropped):
        game = brawl()
        ada(game, "attack", [7, 2, 3, 2, *strength], mode="disarm")
        assert (bool(game["Bo"].sheet.fight.trouble), harm(game, "Bo")) == (dropped, (False, 0))

    @pytest.mark.parametrize(
        ("theirs", "after"),
        [([6, 1, 2], ([], False)), (PASS, (["tricked"], False)), (FAIL, (["tricked"], True))],
    )
    def test_a_trick_must_beat_them_and_a_raise_shakes(self, theirs, after):
        game = brawl()
        ada(game, "trick", [7, 2, *theirs], trait="Agility")
        assert (conditions(game, "Bo"), game["Bo"].sheet.shaken) == after

    @pytest.mark.parametrize(("action", "resisted"), [("taunt", "Smarts"), ("intimidate", "Spirit")])
    def test_a_test_of_will_gives_two_once_and_its_raise_never_wounds(self, action, resisted):
        game = brawl("Taunt d8, Intimidation d8")
        game.effect("Bo", "shaken")
        assert f"Bo resists. {resisted}" in ada(game, action, [7, 2, *FAIL])
        assert harm(game, "Bo") == (True, 0)
        assert "A hit" in ada(game, "attack", [*FAIL, 1, 1])
        assert "A miss" in ada(game, "attack", FAIL)

    @pytest.mark.parametrize(
        ("edition", "trait", "dice", "help"),
        [
            ("deluxe", "Agility", [8, 8, 8, 1, 2], 4),
            ("deluxe", "Agility", PASS, 1),
            ("swade", "Agility", [8, 7, 2], 2),
            ("swade", "Agility", CRITICAL, -2),
        ],
    )
    def test_help_goes_on_the_leaders_next_roll(self, edition, trait, dice, help):
        game = brawl(edition=edition)
        ada(game, "co-operate", dice, target="Bo", trait=trait)
        assert f"{help:+d} help" in game.do("trait", "Bo", name=trait, dice=PASS)
        assert "help" not in game.do("trait", "Bo", name=trait, dice=PASS)


@pytest.mark.rule("deadlands/grapple")
class TestGrapple:
    def held(self):
        game = brawl()
        ada(game, "grapple", FIVE)
        return game

    def test_a_hit_holds_without_damage_and_a_raise_shakes(self):
        assert (conditions(game := self.held(), "Bo"), harm(game, "Bo")) == (["grappled"], (False, 0))
        ada(game := brawl(), "grapple", [8, 1, 2])
        assert harm(game, "Bo") == (True, 0)

    def test_neither_moves_and_the_victims_other_actions_are_minus_four(self):
        game = self.held()
        for who in ("Ada", "Bo"):
            with pytest.raises(Refusal, match="cannot move"):
                game.do("leap", who)
        assert "-4 grappled" in game.do("attack", "Bo", dice=FAIL)

    def test_the_holders_win_deals_strength_and_the_victims_frees_them(self):
        game = self.held()
        ada(game, "crush", [*FIVE, *PASS, 5])
        assert harm(game, "Bo") == (True, 0)
        game.do("break-free", "Bo", dice=[*PASS, *PASS])
        assert conditions(game, "Bo") == ["grappled"]
        game.do("break-free", "Bo", dice=[*FIVE, *PASS])
        assert not conditions(game, "Bo")

    @pytest.mark.parametrize(("dice", "zone"), [(PASS, "roof"), ([*FAIL, *FAIL], "ground")])
    def test_when_one_is_flung_the_other_rolls_strength_or_goes_too(self, dice, zone):
        game = self.held()
        game.do("fling", "Bo", dice=[*FAIL, *dice])
        assert (place(game), conditions(game, "Bo")) == ((3, zone), [])

    def test_in_swade_athletics_entangles_a_raise_binds_and_each_success_loosens_a_step(self):
        game = brawl(edition="swade")
        ada(game, "grapple", [6, 1, 2, *FAIL])
        assert conditions(game, "Bo") == ["bound"]
        with pytest.raises(Refusal, match="only struggle"):
            game.do("attack", "Bo")
        game.do("break-free", "Bo", dice=[3, 6, 1, *PASS])
        assert conditions(game, "Bo") == ["entangled"]
        assert "+2 target entangled" in ada(game, "attack", [2, 1])


@pytest.mark.rule("deadlands/push")
class TestPush:
    @pytest.mark.parametrize(
        ("dice", "zone"),
        [
            ([*FIVE, *FIVE], "roof"),
            ([*FIVE, *PASS, *PASS], "roof"),
            ([*FIVE, *PASS, *FAIL, *FAIL], "ground"),
            ([6, 1, 2, *FAIL, *FAIL], "ground"),
        ],
    )
    def test_on_a_roof_a_win_calls_for_agility_and_a_raise_flings_at_once(self, dice, zone):
        game = brawl()
        ada(game, "push", dice)
        assert place(game, "Bo") == (3, zone)

    def test_indoors_it_knocks_them_prone_and_a_run_up_adds_two(self):
        game = brawl()
        game.do("gm place", "Bo", zone="inside")
        game.do("gm place", "Ada", zone="side")
        ada(game, "move", zone="inside")
        ada(game, "push", [*FAIL, *PASS])
        assert conditions(game, "Bo") == ["prone"]


@pytest.mark.rule("deadlands/actions")
class TestStrictTurns:
    def turn(self, sheet="revolver", **options):
        game = facing(sheet, turns="strict", **options)
        next_round(game, "A♠", "2♣")
        return game

    def test_only_whoever_is_up_acts_and_one_action_ends_the_turn(self):
        game = self.turn()
        with pytest.raises(Refusal, match="Ada's turn"):
            game.do("leap", "Bo")
        ada(game, "attack", FAIL)
        assert [turn.name for turn in game.board.order if turn.up] == ["Bo"]
        with pytest.raises(Refusal, match="turn is over"):
            ada(game, "attack")
        assert game.odds("attack", "Ada").aim > 0

    def test_one_move_is_free_and_a_second_is_the_action(self):
        game = train("inside", turns="strict")
        next_round(game)
        ada(game, "move", car=4)
        assert not game.board.order[0].done
        ada(game, "move", car=5)
        assert game.board.order[0].done

    def test_each_declared_action_is_minus_two_to_all_and_none_comes_twice(self):
        game = self.turn()
        ada(game, "actions", count=2)
        assert "A miss" in ada(game, "attack", FIVE)
        with pytest.raises(Refusal, match="has done that"):
            ada(game, "attack")
        told = ada(game, "climb", [*CRITICAL, 8, 2, 2])
        assert ("Climbing d6, -2 for 2 actions" in told, "Agility d8 vs 10" in told) == (True, True)

    @pytest.mark.parametrize(
        ("edges", "face"), [("", 8), ("Ambidextrous", 6), ("Ambidextrous, Two-Fisted", 4)]
    )
    def test_a_second_gun_is_the_off_hand(self, edges, face):
        game = self.turn(f"Shooting d10, two revolvers, {edges}")
        ada(game, "actions", count=2)
        ada(game, "attack", FAIL)
        assert "= 4. Success" in ada(game, "attack", [face, 2, 1, 1]).replace("4, wild 2.", "= 4.")

    @pytest.mark.parametrize(
        ("edge", "edition", "hits"),
        [("", "deluxe", False), ("Quick Draw", "deluxe", True), ("", "swade", True)],
    )
    def test_drawing_a_third_weapon_costs_two(self, edge, edition, hits):
        game = self.turn(f"revolver, rifle, derringer, {edge}", edition=edition)
        assert ("A hit" in ada(game, "attack", [*PASS, *[1, 1] * hits], weapon="derringer")) is hits

    def test_swade_allows_three_actions_and_repeats(self):
        game = self.turn(edition="swade")
        with pytest.raises(Refusal, match="at most 3"):
            ada(game, "actions", count=4)
        ada(game, "actions", count=2)
        ada(game, "attack", FAIL)
        ada(game, "attack", FAIL)
        assert game.board.order[0].done

    def test_a_groups_card_is_done_when_every_member_has_acted(self):
        game = train("roof", turns="strict")
        game.add("Bandit", "Bandit", count=2, car=4, zone="roof")
        next_round(game, "2♣", "A♠")
        game.do("attack", "Bandit 1", target="Ada", dice=[2])
        assert not game.board.order[0].done
        game.do("attack", "Bandit 2", target="Ada", dice=[2])
        assert game.board.order[0].done


@pytest.mark.rule("deadlands/mounts")
class TestHorses:
    @pytest.mark.parametrize(
        ("speed", "options", "after"),
        [
            (30, {}, (3, "riding")),
            (31, {}, (4, "riding")),
            (50, {}, (5, "riding")),
            (70, {}, (3, "gone")),
            (70, {"horse_speed": 70}, (3, "riding")),
        ],
    )
    def test_a_rider_drops_back_a_car_for_each_started_10_mph_above_the_horses(self, speed, options, after):
        game = train("riding", speed=speed, **options)
        next_round(game)
        next_round(game)
        assert place(game) == after

    @pytest.mark.parametrize("action", ["move", "board"])
    def test_at_70_mph_nobody_rides_forward(self, action):
        with pytest.raises(Refusal, match="A horse makes 30"):
            ada(train("riding", 6, speed=70), action, car=1)

    @pytest.mark.parametrize(("dice", "zone"), [(PASS, "riding"), ([*FAIL, 1, 1], "ground")])
    def test_dropping_back_into_the_saddle_is_riding_at_2_plus_sf(self, dice, zone):
        game = train("riding")
        ada(game, "board", [6, 2, *PASS])
        ada(game, "saddle", dice)
        assert place(game) == (3, zone)

    def test_it_takes_a_horse_that_can_keep_up(self):
        with pytest.raises(Refusal, match="no horse"):
            ada(train("side"), "saddle")
        ada(game := train("riding"), "board", [6, 2, *PASS])
        game.do("gm speed", to=40)
        with pytest.raises(Refusal, match="keep up"):
            ada(game, "saddle")

    @pytest.mark.parametrize(("edition", "fall"), [("deluxe", "2d6 vs"), ("swade", "2d4 vs")])
    def test_a_shaken_rider_rolls_riding_or_falls(self, edition, fall):
        game = train("riding", edition=edition)
        assert fall in game.effect("Ada", "6 damage", dice=[*FAIL, 1, 1])
        assert place(game) == (3, "ground")

    def test_a_rider_fights_with_the_lower_skill_and_a_charge_adds_four(self):
        game = brawl("Riding d6")
        game.do("gm place", "Bo", zone="ground")
        game.do("gm place", "Bo", zone="riding")
        game.do("gm place", "Ada", car=4, zone="riding")
        ada(game, "move", car=3)
        told = ada(game, "attack", [*FIVE, 1, 1, 3, 6, 1])
        assert ("Riding d6 vs 5" in told, "1d6+1d4+4 vs" in told) == (True, True)

    def test_a_stray_shot_hits_the_horse(self):
        game = facing("rifle")
        game.do("gm place", "Bo", zone="riding")
        game.add("Cy", "chips 0", car=4, zone="riding")
        ada(game, "attack", [1, 2, 6, 6], target="Bo")
        assert (place(game, "Cy"), game["Cy"].sheet.stance.horse) == ((4, "ground"), False)
