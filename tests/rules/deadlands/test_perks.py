"""Edges, Hindrances, powers, healing and SWADE. Bo has Parry 5 and Toughness 5."""

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM, bonuses
from bot.rules.systems.deadlands.powers import points_left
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
from tests.rules.game import ANN, BEN, Game

FIVE = [5, 2]


@pytest.mark.rule("deadlands/edges")
class TestEdges:
    @pytest.mark.parametrize(
        ("edge", "trait", "deluxe", "swade"),
        [
            ("Ace", "Driving", 2, 0),
            ("Healer", "Healing", 2, 2),
            ("Thief", "Climbing", 2, 1),
            ("Thief", "Lockpicking", 2, 1),
            ("One Leg", "Fighting", -2, -2),
            ("Acrobat", "Agility", 0, 0),
        ],
    )
    def test_a_trait_roll_names_it_and_the_odds_count_it(self, edge, trait, deluxe, swade):
        for edition, amount in (("deluxe", deluxe), ("swade", swade)):
            game, plain = (train("roof", sheet=sheet, edition=edition) for sheet in (edge, ""))
            assert game.odds("trait", "Ada", name=trait) == plain.odds(
                "trait", "Ada", name=trait, modifier=amount
            )
            assert (f"{amount:+d} {edge}" in ada(game, "trait", FAIL, name=trait)) is bool(amount)

    @pytest.mark.parametrize(
        ("own", "theirs", "deluxe", "swade"),
        [
            ("Marksman", "", 2, 1),
            ("Trademark Weapon", "", 1, 1),
            ("Trademark Weapon, Improved Trademark Weapon", "", 2, 2),
            ("Bad Eyes", "", -2, -2),
            ("Bad Eyes, Spectacles", "", 0, 0),
            ("One Eye", "", -2, -2),
            ("", "Dodge", -1, -2),
            ("", "Dodge, Improved Dodge", -2, -2),
        ],
    )
    def test_a_shot_counts_the_shooters_and_the_targets(self, own, theirs, deluxe, swade):
        for edition, amount in (("deluxe", deluxe), ("swade", swade)):
            game = facing(f"rifle, {own}", foe=theirs, edition=edition)
            assert (
                game.odds("attack", "Ada").aim
                == game.odds("trait", "Ada", name="Shooting", modifier=amount).aim
            )

    @pytest.mark.parametrize(
        ("sheet", "edition", "parry", "toughness"),
        [
            ("Block, Acrobat, Brawny", "deluxe", 7, 6),
            ("Block, Improved Block, Small", "deluxe", 7, 4),
            ("Acrobat, Brawler, Obese", "swade", 5, 7),
            ("Block, Brawny, Parry 6, Toughness 6", "deluxe", 6, 6),
        ],
    )
    def test_parry_and_toughness_count_them_unless_typed(self, sheet, edition, parry, toughness):
        game = facing("", foe=sheet, edition=edition)
        figures = (stat(game.scene, game["Bo"])[0] for stat in (bonuses.parry, bonuses.toughness))
        assert tuple(figures) == (parry, toughness)

    @pytest.mark.parametrize(
        ("edge", "total"),
        [("", 2), ("Nerves of Steel", 3), ("Improved Nerves of Steel", 4), ("Thin Skinned", 1)],
    )
    def test_wounds_may_count_for_less_or_more(self, edge, total):
        game = train("roof", sheet=f"crew, {edge}")
        game.do("gm hurt", "Ada", amount=2)
        assert ("Success" in ada(game, "trait", PASS, name="Agility", tn=total)) is True
        assert "Failed" in ada(game, "trait", PASS, name="Agility", tn=total + 1)

    def test_hard_to_kill_ignores_wounds_when_dying(self):
        game = train("roof", sheet="Hard to Kill")
        game.do("gm hurt", "Ada", amount=4, dice=PASS)
        assert game["Ada"].sheet.injury == "injured until healed"

    def test_an_acrobat_has_two_on_agility_stunts_or_in_swade_a_free_reroll(self):
        for edition, dice in (("deluxe", [2, 1]), ("swade", [*FAIL, *PASS])):
            ada(game := train("roof", sheet="Acrobat, crew", edition=edition), "leap", dice)
            assert place(game) == (2, "roof")

    @pytest.mark.parametrize(
        ("edition", "dice", "pool"), [("deluxe", [1], "1d6+2 vs"), ("swade", [1, 1], "1d6+1d4 vs")]
    )
    def test_a_brawler_hits_harder_unarmed(self, edition, dice, pool):
        assert pool in ada(brawl("unarmed, Brawler", edition=edition), "attack", [*FIVE, *dice])

    def test_with_a_joker_dead_shot_doubles_the_damage(self):
        game = facing("rifle, Dead Shot")
        next_round(game, "Joker", "2♣")
        ada(game, "attack", [*FAIL, 2, 3])
        assert harm(game, "Bo") == (True, 2)

    def test_combat_reflexes_and_a_friends_command_help_against_shaken(self):
        game = train("roof", sheet="Combat Reflexes")
        game.add("Al", "Command, chips 0", by=BEN, car=3, zone="inside")
        game.effect("Ada", "shaken")
        assert "+2 Combat Reflexes, +1 Command" in ada(game, "recover", FAIL)

    def test_elan_adds_two_to_a_reroll(self):
        game = train("roof", sheet="Elan, chips 1")
        ada(game, "leap", FAIL)
        game.answer("reroll", [2, 1])
        assert place(game) == (2, "roof")

    def test_first_strike_meets_one_foe_a_round(self):
        game = train("side")
        game.add("Bo", "Fighting d6, First Strike, chips 0", car=3, zone="inside")
        game.add("Al", "chips 0", by=ANN, car=3, zone="side")
        ada(game, "move", [*PASS, 6, 1], zone="inside")
        game.do("move", "Al", zone="inside", dice=[])
        assert harm(game) == (True, 0)

    @pytest.mark.parametrize(
        ("edge", "edition", "dice"),
        [
            ("Frenzy", "deluxe", [7, 7]),
            ("Improved Frenzy", "deluxe", [5, 5]),
            ("Improved Frenzy", "swade", [5, 5, 4]),
        ],
    )
    def test_frenzy_rolls_more_fighting_dice(self, edge, edition, dice):
        assert "2 hits" in ada(brawl(edge, edition=edition), "attack", [*dice, 2, 1, 1, 1, 1], mode="frenzy")

    def test_rock_and_roll_cancels_autofire(self):
        assert "2 hits" in ada(facing("gatling, Rock and Roll!"), "attack", [4, 4, 2, 1, 1, 1, 1])

    @pytest.mark.parametrize(
        ("edge", "chips"), [("Luck", 4), ("Luck, Great Luck", 5), ("Bad Luck, Bad Dreams", 1)]
    )
    def test_luck_changes_the_draw(self, edge, chips):
        (game := Game(SYSTEM)).add("Ada", edge, by=ANN)
        assert game["Ada"].sheet.chips == chips

    def test_improved_level_headed_keeps_the_best_of_three(self):
        next_round(game := train("roof", sheet="Improved Level Headed"), "2♣", "9♣", "K♠")
        assert game.board.order[0].mark == "K♠"

    @pytest.mark.parametrize(
        ("edge", "edition", "wounds"), [("No Mercy", "deluxe", 1), ("", "swade", 1), ("No Mercy", "swade", 2)]
    )
    def test_no_mercy_or_a_benny_rerolls_damage(self, edge, edition, wounds):
        game = facing(f"rifle, chips 1, {edge}", edition=edition)
        ada(game, "attack", [*PASS, 1, 1])
        game.answer("reroll-damage", [5, 6])
        assert harm(game, "Bo") == (True, wounds)

    def test_the_grim_servants_1_hits_the_nearest_friend(self):
        game = facing("rifle, Grim Servant o' Death")
        game.add("Al", "chips 0", by=BEN, car=2, zone="roof")
        ada(game, "attack", [1, 4, 2, 2, 3, 3])
        assert (harm(game, "Bo"), harm(game, "Al")) == ((True, 0), (True, 0))

    def test_strong_willed_resists_a_test_of_will(self):
        game = brawl("Taunt d8", foe="Strong Willed")
        assert "not put off" in ada(game, "taunt", [*FIVE, *FAIL])


def caster(powers, **options):
    return facing(f"Spellcasting d8, {powers}", **options)


@pytest.mark.rule("deadlands/powers")
class TestPowers:
    def test_bolts_are_a_die_and_a_point_each(self):
        game = caster("Bolt")
        ada(game, "cast", [4, 5, 3, 2, 3, 3, 3, 3], power="Bolt", bolts=3)
        assert (harm(game, "Bo"), points_left(game["Ada"])) == ((True, 1), 7)
        assert "3d6+1d6 vs" in ada(game, "cast", [8, 1, 2, 1, 1, 1, 1], power="Heavy bolt")

    def test_a_power_must_be_known_and_paid_for(self):
        with pytest.raises(Refusal, match="has 1"):
            ada(caster("Blast, PP 1"), "cast", power="Blast")
        with pytest.raises(Refusal, match="no power called"):
            ada(caster("Blast"), "cast", power="Stun")

    def test_a_blast_bursts_on_everyone_there(self):
        game = caster("Blast")
        game.add("Cy", "chips 0", car=4, zone="roof")
        ada(game, "cast", [*PASS, *FAIL, 3, 3, *FAIL, 5, 5], power="Blast", target="Bo")
        assert (harm(game, "Bo"), harm(game, "Cy")) == ((True, 0), (True, 1))

    @pytest.mark.parametrize(("dice", "toughness"), [(PASS, 8), ([8, 1, 2], 10)])
    def test_armour_lasts_three_rounds_and_then_costs_a_point_a_round(self, dice, toughness):
        game = caster("power Armour")
        next_round(game)
        ada(game, "cast", dice, power="Armour")
        for _ in range(3):
            assert bonuses.toughness(game.scene, game["Ada"])[0] == toughness
            next_round(game)
        game.answer("keep-up")
        assert points_left(game["Ada"]) == 7
        next_round(game)
        game.answer(game.question.default)
        assert not conditions(game)

    def test_deflection_is_minus_two_to_attacks_and_minus_one_to_further_casting(self):
        game = caster("Deflection, Bolt", foe="Shooting d6")
        ada(game, "cast", PASS, power="Deflection")
        assert "A miss" in game.do("attack", "Bo", dice=FIVE)
        assert "A miss" in ada(game, "cast", PASS, power="Bolt")

    @pytest.mark.parametrize(
        ("trait", "dice", "die"),
        [("Agility", PASS, "d10"), ("Strength", [8, 1, 2], "d12+1"), ("Notice", PASS, "d4")],
    )
    def test_a_boost_is_a_die_step_or_two(self, trait, dice, die):
        game = caster("Boost trait, Strength d10")
        ada(game, "cast", dice, power="Boost trait", trait=trait)
        assert f"{trait} {die} vs" in ada(game, "trait", FAIL, name=trait)

    def test_lowering_is_opposed_by_spirit_and_stops_at_d4(self):
        game = caster("Boost trait")
        ada(game, "cast", [7, 2, *FAIL], power="Lower trait", trait="Vigor")
        assert "Vigor d4 vs" in game.do("trait", "Bo", name="Vigor", dice=FAIL)

    def test_entangle_hampers_agility_skills_until_a_roll_frees_them(self):
        game = caster("Entangle")
        ada(game, "cast", [*FIVE, *PASS], power="Entangle")
        assert "-2 entangled" in game.do("trait", "Bo", name="Fighting", dice=PASS)
        assert "entangled" not in game.do("trait", "Bo", name="Smarts", dice=PASS)
        game.do("break-free", "Bo", dice=PASS)
        assert not conditions(game, "Bo")

    @pytest.mark.parametrize(("dice", "shaken"), [([*PASS, *PASS], False), ([8, 1, 2, *FIVE], True)])
    def test_stun_calls_for_vigor_at_minus_two_on_a_raise(self, dice, shaken):
        ada(game := caster("Stun"), "cast", dice, power="Stun")
        assert game["Bo"].sheet.shaken is shaken

    def test_healing_takes_a_touch_less_the_patients_wounds(self):
        game = caster("power Healing")
        game.do("gm hurt", "Bo", amount=2)
        with pytest.raises(Refusal, match="out of reach"):
            ada(game, "cast", power="Healing", target="Bo")
        game.do("gm place", "Bo", car=3)
        ada(game, "cast", [6, 2], power="Healing", target="Bo")
        assert harm(game, "Bo") == (False, 1)


@pytest.mark.rule("deadlands/healing")
class TestHealing:
    @pytest.mark.parametrize(
        ("gear", "edition", "dice", "left"),
        [
            ("", "deluxe", [7, 2], 2),
            ("", "deluxe", [9, 2], 1),
            ("bandages", "deluxe", [10, 2], 0),
            ("", "swade", [7, 2], 1),
            ("", "swade", CRITICAL, 3),
        ],
    )
    def test_each_healer_has_one_try_less_the_wounds_and_the_want_of_supplies(
        self, gear, edition, dice, left
    ):
        game = brawl(f"Healing d12, {gear}", edition=edition)
        game.do("gm hurt", "Bo", amount=2)
        ada(game, "treat", dice)
        assert game["Bo"].sheet.wounds == left
        if left in (1, 2):
            with pytest.raises(Refusal, match="what they can"):
                ada(game, "treat")

    def test_bleeding_is_stopped_first_and_then_a_success_brings_them_round(self):
        game = brawl("Healing d12, bandages")
        game.do("gm hurt", "Bo", amount=4, dice=FIVE)
        ada(game, "treat", PASS)
        assert (game["Bo"].sheet.bleeding, game["Bo"].sheet.incapacitated) == (False, True)
        ada(game, "treat", [7, 2])
        assert (game["Bo"].sheet.wounds, game["Bo"].sheet.incapacitated) == (3, False)


@pytest.mark.rule("deadlands/edition")
class TestSwade:
    def test_bennies_are_of_one_kind(self):
        game = Game(SYSTEM, edition="swade")
        game.add("Ada", by=ANN)
        game.do("trait", "Ada", name="Agility", dice=FAIL)
        assert (game["Ada"].sheet.white, [one.key for one in game.question.choices]) == (
            3,
            ["reroll", "accept"],
        )

    @pytest.mark.parametrize(("cards", "after"), [(("Joker", "2♣"), (1, 0, 0)), (("2♣", "Joker"), (0, 1, 1))])
    def test_a_joker_gives_that_side_bennies(self, cards, after):
        next_round(game := facing("", edition="swade"), *cards)
        assert (game["Ada"].sheet.chips, game["Bo"].sheet.chips, game.scene.state.marshal.chips) == after

    def test_a_benny_buys_a_card_before_anyone_acts_or_five_power_points(self):
        game = caster("Blast, chips 3", edition="swade")
        next_round(game, "2♣", "3♣")
        game.rng.choice = lambda cards: cards[-3]
        ada(game, "redraw")
        assert game.board.order[0].mark == "A♠"
        ada(game, "cast", [*CRITICAL, 3], power="Great blast")
        ada(game, "recharge")
        assert (points_left(game["Ada"]), game["Ada"].sheet.chips) == (9, 1)
        with pytest.raises(Refusal, match="before anyone acts"):
            ada(game, "redraw")

    def test_only_a_critical_failure_kills_and_bleeding_is_rolled_on_their_card(self):
        game = facing("", edition="swade")
        game.do("gm hurt", "Ada", amount=4, dice=[2, 1])
        assert game["Ada"].sheet.bleeding
        next_round(game, "2♣", "A♠")
        game.do("done", "Bo", dice=FAIL)
        assert game["Ada"].sheet.dead

    @pytest.mark.parametrize(
        ("sheet", "action", "zone", "roll"),
        [
            ("no Climbing", "climb", "side", "Athletics d4 vs"),
            ("Athletics d10", "leap", "roof", "Athletics d10 vs"),
            ("crew", "leap", "roof", "Agility d8 vs"),
        ],
    )
    def test_athletics_is_a_core_skill_and_serves_for_stunts_if_better(self, sheet, action, zone, roll):
        assert roll in ada(train(zone, sheet=sheet, edition="swade"), action, [3, 4])

    def test_a_test_leaves_them_distracted_to_the_end_of_their_turn(self):
        game = brawl(edition="swade")
        next_round(game, "A♠", "2♣")
        ada(game, "trick", [*FIVE, *PASS], trait="Fighting")
        assert "-2 distracted" in game.do("attack", "Bo", dice=FAIL)
        game.do("done", "Bo")
        assert not conditions(game, "Bo")

    def test_a_wild_attack_leaves_you_vulnerable(self):
        game = brawl(edition="swade")
        ada(game, "attack", [2, 1], wild=True)
        assert "+2 target vulnerable vs 6" in game.do("attack", "Bo", dice=[2, 1])

    def test_aiming_cancels_up_to_four_of_range_and_cover(self):
        ada(game := facing("rifle", edition="swade"), "aim")
        assert "-2 range, -4 cover, +4 aim" in ada(game, "attack", FAIL, range="medium", cover="medium")

    @pytest.mark.parametrize(
        ("gun", "mode", "edge"),
        [("revolver", "fan", "Fan the Hammer"), ("self-cocker", "double-tap", "Double Tap")],
    )
    def test_fanning_and_a_double_tap_need_their_edges(self, gun, mode, edge):
        with pytest.raises(Refusal, match="cannot use"):
            ada(facing(gun, edition="swade"), "attack", mode=mode)
        ada(facing(f"{gun}, {edge}", edition="swade"), "attack", None, mode=mode)


class TestRulings:
    def test_a_check_names_conditions_and_its_damage_can_be_soaked(self):
        game = train("roof", sheet="chips 1")
        game.effect("Ada", "blinded -1")
        told = game.check("Ada", "agi", failure="2d6 damage", dice=PASS)
        assert "Agility d8, -1 blinded vs 4" in told
        game.answer("accept", [5, 5])
        game.answer("soak", FIVE)
        assert harm(game) == (False, 0)

    def test_half_damage_rounds_down(self):
        game = train("roof")
        game.check("Ada", "Agility", success="half", failure="4d6 damage", dice=[*PASS, 5, 5, 5, 4])
        assert harm(game) == (True, 0)

    @pytest.mark.parametrize(("theirs", "won"), [(PASS, True), (FIVE, False)])
    def test_an_opposed_check_must_beat_the_other_total(self, theirs, won):
        game = brawl()
        game.check("Ada", "Agility", against="Bo Smarts", success="prone", dice=[*FIVE, *theirs])
        assert bool(conditions(game)) is won

    def test_thrown_off_is_being_flung_and_sleepers_catch_nothing(self):
        game = train("roof")
        game.effect("Ada", "thrown off", dice=[8, 2, 2])
        assert place(game) == (3, "side")
        game.effect("Ada", "asleep, thrown off", dice=[1, 1])
        assert place(game) == (3, "ground")

    def test_the_helpless_neither_act_nor_hold_up_the_order(self):
        game = brawl()
        game.effect("Ada", "asleep")
        next_round(game, "A♠", "2♣")
        assert [turn.name for turn in game.board.order if turn.up] == ["Bo"]
        for action in ("attack", "leap", "move"):
            with pytest.raises(Refusal, match="asleep"):
                ada(game, action)

    def test_a_saved_move_is_an_action_with_its_penalty(self):
        game = facing("Spellcasting d8, Hex (Spellcasting vs 4: shaken)", turns="strict")
        next_round(game, "A♠", "2♣")
        ada(game, "actions", count=2)
        ada(game, "use", FIVE, move="Hex", target="Bo")
        assert harm(game, "Bo") == (False, 0)
        ada(game, "use", [6, 2, *FAIL], move="Hex", target="Bo")
        assert harm(game, "Bo") == (True, 0)

    def test_a_misspelt_trait_is_refused(self):
        with pytest.raises(Refusal, match="Agility"):
            train("roof").check("Ada", "Agilty")
