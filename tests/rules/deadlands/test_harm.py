from collections import Counter

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.chips import pot
from tests.rules.deadlands.helpers import CRITICAL, FAIL, PASS, ada, harm, next_round, place, train
from tests.rules.game import ANN, BEN, Game


def fall(game, total, *then):
    """Ada falls flat on the roof for 1d12, and it comes to `total`."""
    aces, rest = divmod(total, 12)
    return ada(game, "walk", [*FAIL, *FAIL, *[12] * aces, rest, *then])


def shot(game, total):
    """A guard's 2d12 hits Ada for `total`, with no roll of hers to ask about."""
    game.add("Guard", "extra, Shooting d6, Steady Hands, cannon 2d12, chips 0", car=3, zone="inside")
    return game.do("attack", "Guard", target="Ada", cover="none", dice=[4, total // 2, total - total // 2])


def choices(game):
    return [choice.key for choice in game.question.choices]


@pytest.mark.rule("deadlands/damage")
class TestDamage:
    @pytest.mark.parametrize(
        ("total", "after"),
        [(5, (False, 0)), (6, (True, 0)), (9, (True, 0)), (10, (True, 1)), (13, (True, 1)), (21, (True, 3))],
    )
    def test_toughness_shakes_and_each_full_four_above_wounds(self, total, after):
        game = train("roof")
        fall(game, total)
        assert harm(game) == after

    @pytest.mark.parametrize(("total", "wounds"), [(5, 0), (6, 1), (10, 1), (14, 2)])
    def test_shaken_again_is_one_wound(self, total, wounds):
        game = train("roof")
        fall(game, 6)
        fall(game, total)
        assert harm(game) == (True, wounds)

    @pytest.mark.parametrize(
        ("text", "toughness"),
        [("", 5), ("Vigor d10", 7), ("Vigor d12+2, armour 2", 11), ("Vigor d12, Toughness 6 (1)", 6)],
    )
    def test_toughness_is_2_plus_half_vigor_plus_armour_unless_given(self, text, toughness):
        assert SYSTEM.parse_sheet(text).toughness == toughness

    def test_one_wound_removes_an_extra(self):
        game = train("roof", sheet="extra")
        ada(game, "walk", [3, 3, 10])
        assert game["Ada"].sheet.incapacitated
        with pytest.raises(Refusal, match="out of the fight"):
            ada(game, "walk")

    @pytest.mark.parametrize(
        ("vigor", "fate"),
        [
            ([4, 2], (True, False, "")),
            ([5, 2], (False, True, "lasting injury")),
            ([6, 1, 2], (False, False, "injured until healed")),
            ([6, 5, 2], (False, False, "injured for a day")),
        ],
    )
    def test_a_fourth_wound_calls_for_vigor_at_minus_three(self, vigor, fate):
        game = train("roof")
        fall(game, 22, *vigor)
        sheet = game["Ada"].sheet
        assert sheet.incapacitated
        assert (sheet.dead, sheet.bleeding, sheet.injury) == fate

    @pytest.mark.parametrize(
        ("vigor", "fate"), [([5, 2], (True, False)), ([6, 1, 2], (False, True)), ([6, 5, 2], (False, False))]
    )
    def test_bleeding_out_is_vigor_each_round(self, vigor, fate):
        game = train("roof")
        next_round(game)
        fall(game, 22, 5, 2)
        next_round(game, dice=vigor)
        assert (game["Ada"].sheet.dead, game["Ada"].sheet.bleeding) == fate

    def test_the_shaken_roll_spirit_as_their_turn_starts_and_then_act(self):
        game = train("roof")
        game.add("Bo", "chips 0")
        fall(game, 6)
        next_round(game, "2♣", "A♠")
        assert "Ada shakes it off" in game.do("done", "Bo", dice=PASS)
        ada(game, "leap", PASS)

    def test_those_who_stay_shaken_can_only_move_and_get_one_roll_a_round(self):
        game = train("roof", 2)
        fall(game, 6)
        next_round(game, dice=FAIL)
        assert game.menu("Ada", by=ANN).keys() == {"move", "done", "hold", "trait"}
        with pytest.raises(Refusal, match="Shaken and can only move"):
            ada(game, "leap")
        assert game.odds("leap", "Ada").aim > 0

    def test_recover_takes_the_rounds_spirit_roll_early(self):
        game = train("roof")
        game.add("Bo", "chips 0")
        fall(game, 6)
        next_round(game, "2♣", "A♠")
        ada(game, "recover", FAIL)
        game.do("done", "Bo", dice=[])
        assert harm(game) == (True, 0)

    def test_the_marshal_can_wound_and_heal(self):
        game = train("roof")
        game.do("gm hurt", "Ada", amount=9, dice=CRITICAL)
        assert game.board.tokens[0].health.text == "dead"
        game.do("gm heal", "Ada", amount=2)
        assert game.board.tokens[0].health.text == "2 wounds"
        game.do("gm heal", "Ada")
        with pytest.raises(Refusal, match="no wounds"):
            game.do("gm heal", "Ada")


@pytest.mark.rule("deadlands/soak")
class TestSoak:
    @pytest.mark.parametrize(
        ("vigor", "after"), [(FAIL, (True, 2)), (PASS, (True, 1)), ([6, 2, 2], (False, 0))]
    )
    def test_the_success_and_each_raise_cancel_a_wound_and_all_of_them_clear_shaken(self, vigor, after):
        game = train("roof", sheet="chips 1")
        shot(game, 14)
        assert harm(game) == (False, 0)
        game.answer("soak", vigor)
        assert (harm(game), game["Ada"].sheet.chips) == (after, 0)

    def test_only_earlier_wounds_penalise_it_and_it_comes_once_a_hit(self):
        game = train("roof", sheet="chips 3")
        game.do("gm hurt", "Ada")
        shot(game, 14)
        assert "Vigor d6, -1 wounded vs 4" in game.answer("soak", [5, 2])
        assert (harm(game), game.question) == ((True, 2), None)

    def test_it_can_cancel_more_than_four_wounds(self):
        game = train("roof", sheet="chips 1, Toughness 2")
        shot(game, 22)
        game.answer("soak", [6, 6, 4, 2])
        assert harm(game) == (True, 1)

    def test_the_default_spends_nothing(self):
        game = train("roof", sheet="chips 1")
        shot(game, 10)
        game.answer(game.question.default, [])
        assert (harm(game), game["Ada"].sheet.chips) == ((True, 1), 1)


@pytest.mark.rule("deadlands/fate-chips")
class TestChips:
    def with_chips(self, **colours):
        game = train("roof", sheet=f"chips {sum(colours.values())}")
        game["Ada"].sheet.red, game["Ada"].sheet.blue = colours.get("red", 0), colours.get("blue", 0)
        return game

    def test_players_draw_three_the_marshal_one_a_player_and_an_npc_wild_card_two(self):
        game = Game(SYSTEM)
        assert Counter(pot(game.scene)) == {"white": 20, "red": 10, "blue": 5}
        for name, by in (("Ada", ANN), ("Al", ANN), ("Bo", BEN)):
            game.add(name, by=by)
        game.add("Boss", "Lawman")
        game.add("Goon", "Bandit")
        assert [who.sheet.chips for who in game.scene.characters] == [3, 3, 3, 2, 0]
        assert (game.scene.state.marshal.chips, len(pot(game.scene))) == (2, 22)

    def test_an_empty_pot_gets_a_new_set(self):
        game = Game(SYSTEM)
        game.add("Rider", count=20)
        held = Counter()
        for who in game.scene.characters:
            held.update(white=who.sheet.white, red=who.sheet.red, blue=who.sheet.blue)
        assert held + Counter(pot(game.scene)) == {"white": 40, "red": 20, "blue": 10}

    def test_a_failed_roll_offers_a_reroll_before_its_consequences_and_the_chip_goes_back(self):
        game = self.with_chips(white=2)
        ada(game, "leap", FAIL, car=4)
        assert (choices(game), place(game)) == (["reroll", "accept"], (3, "roof"))
        game.answer("reroll", PASS)
        assert (place(game), pot(game.scene).count("white")) == ((4, "roof"), 19)

    def test_a_reroll_keeps_the_better(self):
        game = self.with_chips(white=2)
        ada(game, "leap", FAIL, car=4)
        game.answer("reroll", CRITICAL)
        assert "Ada has 3 on Agility" in game.question.prompt

    @pytest.mark.parametrize(("colour", "draws"), [("red", 1), ("blue", 0)])
    def test_red_and_blue_add_an_acing_d6_and_red_gives_the_marshal_a_draw(self, colour, draws):
        game = self.with_chips(white=1, **{colour: 1})
        ada(game, "trait", FAIL, name="Agility", tn=10)
        assert "(6+1)+3 = 10.\nSuccess." in game.answer(colour, [6, 1])
        assert (game["Ada"].sheet.white, game["Ada"].sheet.chips, game.scene.state.marshal.chips) == (
            1,
            1,
            draws,
        )

    def test_a_roll_takes_only_one_bonus(self):
        game = self.with_chips(red=1, blue=1)
        ada(game, "trait", FAIL, name="Agility", tn=10)
        assert choices(game) == ["reroll", "red", "blue", "accept"]
        game.answer("blue", [1])
        assert choices(game) == ["reroll", "accept"]

    def test_no_chip_touches_a_critical_failure(self):
        game = self.with_chips(blue=3)
        ada(game, "trait", CRITICAL, name="Agility")
        assert not game.question

    def test_a_chip_clears_shaken_at_any_time(self):
        game = self.with_chips(white=1, blue=1)
        with pytest.raises(Refusal, match="not Shaken"):
            ada(game, "chip")
        shot(game, 6)
        ada(game, "chip")
        assert (harm(game), game["Ada"].sheet.blue, game["Ada"].sheet.chips) == ((False, 0), 1, 1)

    def test_a_failed_spirit_roll_offers_to_clear_shaken(self):
        game = self.with_chips(white=1)
        shot(game, 6)
        next_round(game, "A♠", dice=FAIL)
        game.answer("chip", [])
        assert harm(game) == (False, 0)

    def test_the_marshals_chips_serve_the_marshals_characters(self):
        game = Game(SYSTEM)
        game.add("Ada", by=ANN)
        game.add("Goon", "extra")
        game.add("Broke", "extra, chips 0")
        game.do("trait", "Broke", name="Agility", dice=[2])
        game.do("trait", "Goon", name="Agility", dice=[2])
        assert game.question.choices[0].label == "Reroll (the Marshal has 1 chip)"
        game.answer("reroll", [4])
        assert game.scene.state.marshal.chips == 0

    def test_only_the_marshal_awards_a_chip(self):
        game = train("roof")
        with pytest.raises(Refusal, match="Only the Marshal"):
            ada(game, "chip", do="award")
        game.do("chip", "Ada", do="award")
        assert game["Ada"].sheet.chips == 1


@pytest.mark.rule("deadlands/damage")
def test_flat_damage_meets_toughness_with_no_working():
    game = train("roof")
    assert "Damage to Ada. 10 vs Toughness 6.\n" in game.effect("Ada", "10 damage", dice=[])
    assert harm(game) == (True, 1)


@pytest.mark.rule("deadlands/damage")
def test_no_benny_is_asked_for_to_reroll_flat_damage():
    game = train("roof", sheet="chips 2, Jab (use: 5 damage)", edition="swade")
    game.add("Bo", "Toughness 5, chips 0", car=3, zone="roof")
    ada(game, "use", move="Jab", target="Bo")
    assert (game.question, harm(game, "Bo")) == (None, (True, 0))
