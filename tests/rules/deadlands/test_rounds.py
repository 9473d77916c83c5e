import msgspec
import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Hazard
from bot.rules.systems.deadlands import SYSTEM
from tests.rules.deadlands.helpers import FAIL, PASS, ada, harm, next_round, place, train
from tests.rules.game import Game


def order(game):
    return [(turn.name, turn.mark) for turn in game.board.order]


def up(game):
    return [turn.name for turn in game.board.order if turn.up]


def posse(*names):
    game = train("roof")
    for name in names:
        game.add(name, "chips 0", car=3, zone="roof")
    return game


@pytest.mark.rule("deadlands/action-cards")
class TestCards:
    def test_a_joker_leads_then_aces_and_ties_go_spades_hearts_diamonds_clubs(self):
        game = posse("B", "C", "D", "E", "F")
        next_round(game, "K♣", "K♥", "A♣", "K♦", "Joker", "K♠")
        assert [mark for _, mark in order(game)] == ["Joker", "A♣", "K♠", "K♥", "K♦", "K♣"]

    def test_a_group_of_extras_shares_a_card_and_wild_cards_have_their_own(self):
        game = posse()
        game.add("Bandit", "Bandit", count=3)
        game.add("Twin", "chips 0", count=2)
        next_round(game, "A♠", "K♠", "Q♠", "J♠")
        assert [name for name, _ in order(game)] == ["Ada", "Bandit", "Twin 1", "Twin 2"]
        game.do("gm hurt", "Bandit 1")
        assert "Bandit is up" in ada(game, "done")
        assert game.do("done", "Bandit") == "Bandit is done. Twin 1 is up."

    def test_a_joker_adds_two_to_traits_and_damage_and_forces_a_reshuffle(self):
        game = train("ground", sheet="Shooting d6")
        game.add("Bo", "Toughness 20", car=3)
        next_round(game, "Joker", "2♣")
        told = ada(game, "attack", [2, 1, 1, 1])
        assert "2+2 = 4. Success." in told
        assert "2d6+2 vs" in told
        assert "reshuffled" in next_round(game)
        assert len(game.scene.state.deck) == 52

    @pytest.mark.parametrize(
        ("edges", "drawn", "kept"),
        [
            ("Quick", ["5♠", "2♣", "6♣"], "6♣"),
            ("Level Headed", ["9♣", "3♠"], "9♣"),
            ("Quick, Level Headed", ["2♣", "4♠", "7♦"], "7♦"),
            ("Quick, Level Headed", ["2♣", "8♠"], "8♠"),
        ],
    )
    def test_level_headed_keeps_the_better_of_two_and_then_quick_redraws(self, edges, drawn, kept):
        game = train("roof", sheet=edges)
        next_round(game, *drawn)
        assert (order(game), len(game.scene.state.deck)) == ([("Ada", kept)], 54 - len(drawn))

    @pytest.mark.parametrize("seed", range(8))
    def test_sixteen_actors_never_see_a_card_twice_between_jokers(self, seed):
        game = Game(SYSTEM, seed=seed, hazards="off")
        game.add("Rider", "chips 0", count=16)
        out, joker = set(), False
        for _ in range(6):
            assert ("reshuffled" in game.next_round()) == joker
            out = set() if joker else out
            cards = {hand.card for hand in game.scene.state.hands}
            assert len(cards) == 16
            assert not cards & out or len(out) + 16 > 54
            out, joker = out | cards, max(cards) > 51

    def test_a_fight_too_large_for_the_deck_uses_more(self):
        game = Game(SYSTEM, hazards="off")
        game.add("Rider", "chips 0, Quick, Level Headed", count=100)
        game.next_round()
        assert len(order(game)) == 100

    def test_when_b_falls_during_their_turn_c_is_next(self):
        game = posse("B", "C")
        next_round(game, "A♠", "K♠", "Q♠")
        ada(game, "done")
        game.do("leap", "B", dice=[*FAIL, 6, 5, 5, 2, 2])
        assert up(game) == ["C"]

    def test_holding_passes_the_turn_and_keeps_the_action(self):
        game = posse("B")
        next_round(game, "A♠", "K♠")
        assert "B is up" in ada(game, "hold")
        assert order(game)[0] == ("Ada", "A♠ on hold")
        assert "Only those on hold" in game.do("done", "B")
        assert "Everyone has acted" in ada(game, "done")
        with pytest.raises(Refusal, match="already over"):
            ada(game, "done")

    def test_nothing_is_refused_for_being_out_of_turn_or_before_round_1(self):
        game = posse("B")
        assert "no action card yet" in ada(game, "done")
        next_round(game, "2♠", "K♠")
        ada(game, "leap", PASS)
        assert (place(game), up(game)) == ((2, "roof"), ["B"])

    def test_acting_on_your_turn_offers_a_button_to_end_it(self):
        game = posse()
        next_round(game)
        ada(game, "leap", PASS)
        assert [button.label for button in game.result.suggestions] == ["End Ada's turn"]

    def test_the_hidden_are_dealt_in_when_revealed(self):
        game = posse()
        game.add("Lurker", hidden=True)
        next_round(game)
        assert len(game.scene.state.deck) == 53
        assert "Lurker is dealt in" in game.do("gm reveal", "Lurker")


def duel(zone="inside", car=3, sheet="", speed=20):
    game = train("inside", speed=speed, sheet=f"Fighting d8, Shooting d8, knife, rifle, {sheet}")
    game.add("Bo", "Fighting d6, Toughness 20, chips 0", car=car, zone=zone)
    return game


@pytest.mark.rule("deadlands/attack")
class TestAttack:
    @pytest.mark.parametrize(("text", "parry"), [("", 2), ("Fighting d8", 6), ("Fighting d8, Parry 7", 7)])
    def test_parry_is_2_plus_half_fighting_unless_given(self, text, parry):
        assert SYSTEM.parse_sheet(text).parry == parry

    @pytest.mark.parametrize(
        ("dice", "told"),
        [([4, 2], "A miss."), ([5, 2, 5, 3], "1d6+1d4 vs"), ([8, 1, 2, 5, 3, 5], "1d6+1d4+1d6 vs")],
    )
    def test_fighting_is_against_parry_for_strength_and_the_weapon_and_a_raise_adds_a_d6(self, dice, told):
        assert told in ada(duel(), "attack", dice)

    def test_two_raises_still_add_one_d6(self):
        assert "2d8+1d6 vs" in ada(duel(car=4, speed=0), "attack", [8, 7, 2, 1, 1, 1])

    @pytest.mark.parametrize(
        ("car", "options", "penalty"),
        [
            (4, {}, 0),
            (5, {}, 2),
            (6, {}, 2),
            (4, {"range": "long"}, 4),
            (4, {"cover": "light"}, 1),
            (4, {"cover": "medium"}, 2),
            (5, {"cover": "heavy"}, 6),
        ],
    )
    def test_shooting_is_at_tn_4_less_range_and_cover(self, car, options, penalty):
        game = duel("roof", car, speed=0)
        game.do("gm place", "Ada", zone="roof")
        plain = game.odds("trait", "Ada", name="Shooting", modifier=-penalty).aim
        assert game.odds("attack", "Ada", target="Bo", **options).aim == plain

    def test_beyond_three_cars_is_long_range(self):
        game = duel(car=6)
        game.do("gm place", "Ada", car=2)
        assert "-4 range" in ada(game, "attack", FAIL)

    @pytest.mark.parametrize(
        ("zone", "sheet", "steady"),
        [("roof", "", False), ("riding", "", False), ("ground", "", True), ("roof", "Steady Hands", True)],
    )
    def test_a_horse_or_a_moving_train_is_minus_two_without_steady_hands(self, zone, sheet, steady):
        game = duel("side", sheet=sheet)
        game.do("gm place", "Ada", zone=zone)
        assert ("3-2 = 1" not in ada(game, "attack", FAIL)) == steady

    def test_melee_needs_the_same_car_and_zone(self):
        game = duel("roof")
        with pytest.raises(Refusal, match="out of reach"):
            ada(game, "attack", skill="fighting")
        with pytest.raises(Refusal, match="no gun"):
            game.do("attack", "Bo", target="Ada")

    def test_the_default_target_is_the_only_foe_in_sight(self):
        game = duel()
        game.add("Lurker", hidden=True)
        assert "attacks Bo" in ada(game, "attack", FAIL)
        game.add("Cy")
        with pytest.raises(Refusal, match=r"Name a target: Bo or Cy\."):
            ada(game, "attack")


@pytest.mark.rule("deadlands/hazards")
class TestHazards:
    @pytest.mark.parametrize(("roll", "zone", "safe"), [(2, "roof", "side"), (3, "side", "roof")])
    def test_a_trestle_sweeps_the_roofs_and_a_mast_the_sides(self, roll, zone, safe):
        game = train(zone)
        game.add("Bo", car=3, zone=safe)
        game.do("gm hazard", roll=roll, dice=PASS)
        assert place(game) == (3, zone)
        game.do("gm hazard", roll=roll, dice=[*FAIL, *FAIL, 1, 1])
        assert place(game) == (3, "ground")

    @pytest.mark.parametrize(
        ("roll", "before", "after"),
        [(4, 20, 10), (4, 10, 5), (5, 20, 15), (5, 5, 5), (7, 20, 20), (9, 20, 30), (9, 65, 70), (9, 90, 90)],
    )
    def test_grades_and_curves_change_the_speed_within_bounds(self, roll, before, after):
        game = train("inside", speed=before)
        game.do("gm hazard", roll=roll, dice=[])
        assert game.scene.speed == after

    @pytest.mark.parametrize(("dice", "penalty"), [([2, 3], -1), ([6, 6], -2)])
    def test_a_curve_and_a_squall_hinder_stunts_for_one_round(self, dice, penalty):
        game = train("roof", hazards="on")
        next_round(game, dice=dice)
        assert f"Agility d8, {penalty} hazard vs 4" in ada(game, "leap", [7, 2], car=4)
        assert "hazard" not in ada(game, "trait", PASS, name="Agility")
        next_round(game, dice=[3, 4])
        assert "hazard" not in ada(game, "leap", PASS)

    def test_a_squall_makes_crew_roll(self):
        game = train("roof", sheet="crew")
        game.do("gm hazard", roll=12)
        assert "Agility d8" in ada(game, "walk", [7, 2])

    def test_rough_rail_rolls_the_walk_afresh(self):
        game = train("roof")
        ada(game, "walk", PASS)
        game.do("gm hazard", roll=10, dice=[*FAIL, *FAIL, 6])
        assert harm(game) == (True, 0)

    def test_a_tunnel_is_minus_four_to_attacks(self):
        game = duel()
        game.do("gm hazard", roll=11)
        assert "Fighting d8, -4 hazard vs 5" in ada(game, "attack", [7, 2])

    def test_a_wreck_hurts_all_aboard_and_spares_cars_cut_loose(self):
        game = train("roof")
        game.add("Bo", "chips 0", car=5, zone="inside")
        game.scene.cars[4].adrift = 20
        game.scene.events = [Hazard(round=1, name="Bridge out", rule="wreck")]
        next_round(game, "2♣", "A♠", dice=[7, 7])
        assert (game.scene.speed, place(game), harm(game)) == (0, (3, "ground"), (True, 2))
        assert harm(game, "Bo") == (False, 0)


class TestExport:
    def exported(self):
        game = train("roof", sheet="chips 2")
        next_round(game)
        return msgspec.json.decode(write_export(SYSTEM, game.scene))

    def test_the_sheet_has_the_fields_that_scripts_read(self):
        sheet = self.exported()["characters"][0]["sheet"]
        assert sheet.items() >= {"wounds": 0, "shaken": False, "incapacitated": False, "chips": 2}.items()

    @pytest.mark.parametrize(
        ("part", "edit"),
        [
            ("sheet", {"red": 3}),
            ("sheet", {"traits": {}}),
            ("sheet", {"wounds": 5}),
            ("sheet", {"dead": True}),
            ("sheet", {"gun": {"name": "gun", "count": 0, "sides": 6}}),
            ("sheet", {"stance": {"job": "uncoupling from below", "progress": 4}}),
            ("state", {"deck": [1, 1]}),
            ("state", {"hands": [{"holder": 99, "card": 0}]}),
        ],
    )
    def test_an_edit_that_breaks_the_rules_is_refused(self, part, edit):
        export = self.exported()
        (export["characters"][0] if part == "sheet" else export)[part].update(edit)
        with pytest.raises(Refusal):
            read_export({"deadlands": SYSTEM}, msgspec.json.encode(export).decode())


@pytest.mark.rule("deadlands/action-cards")
def test_the_table_is_told_when_the_deck_runs_out():
    game = train("roof")
    game.scene.state.deck = []
    assert "The deck runs out" in game.next_round()


@pytest.mark.parametrize("action", ["hold", "recover"])
def test_under_strict_turns_the_helpless_are_told_why_even_when_nobody_is_up(action):
    game = train("inside", turns="strict")
    next_round(game)
    game.effect("Ada", "asleep, shaken")
    with pytest.raises(Refusal, match="Ada is asleep"):
        ada(game, action)
