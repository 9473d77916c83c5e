"""Ada shoots or fights Bo, six inches or one inch down car 2. Both have the plain card unless a test says."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.odds import branches
from bot.rules.systems.necromunda import SYSTEM
from tests.rules.foretelling import assert_foretold
from tests.rules.game import GM
from tests.rules.necromunda.battle import PLAIN, battle, spot, status, up

pytestmark = pytest.mark.rule("necromunda/traits")


def gun(traits, numbers="S3"):
    return f"gun (range 6/20, {numbers}, ammo 4+, {traits})"


def blade(traits):
    return f"blade (melee, {traits})"


def duel(kit, card="W 1", *, ada=(2, "deck", 0), bo=(2, "deck", 6), turns="loose", **others):
    blue = {"Bo": (*bo, card), **others}
    return battle(red={"Ada": (*ada, kit)}, blue=blue, turns=turns)


def brawl(kit, card="W 1", **options):
    return duel(kit, card, **{"ada": (2, "deck", 3), "bo": (2, "deck", 4), **options})


def wounds(game, name="Bo"):
    return game[name].sheet.wounds


def chance(game, action, outcome, **options):
    return game.odds(action, "Ada", **options).outcomes.get(outcome, 0)


@pytest.mark.rule("necromunda/facing")
def test_backstab_adds_strength_against_the_prone_and_the_otherwise_engaged():
    game = brawl("knife")
    assert chance(game, "fight", "Bo is wounded") == Fraction(1, 2) * Fraction(3, 6)
    game.do("take-cover", "Bo")
    assert chance(game, "fight", "Bo is wounded") == Fraction(1, 2) * Fraction(4, 6)
    game.add("Cy", PLAIN, side="Red", car=2, at=5)
    game.do("fight", "Cy", dice=[1, 1])
    assert "Strength 4 (+1 Backstab)" in game.do("fight", "Ada", dice=[4, 1, 1])


def test_blaze_leaves_only_a_hit_a_run_and_a_try_to_put_it_out():
    game = duel(gun("blaze"), "W 3", bo=(2, "deck", 4))
    game.do("shoot", "Ada", dice=[4, 2, 1, 4])
    with pytest.raises(Refusal, match="ablaze"):
        game.do("stand", "Bo")
    game.do("run", "Bo", dice=[4, 1, 2])
    game.answer("drop", dice=[4])
    assert spot(game, "Bo")[2] in (1, 7)
    assert (wounds(game), status(game, "Bo"), game["Bo"].sheet.ablaze) == (2, "pinned", False)


def test_concussion_worsens_initiative_by_2_to_no_worse_than_6_for_this_round():
    game = duel(gun("concussion"), "I 5+")
    game.do("shoot", "Ada", dice=[4, 2, 1])
    assert "Initiative 5+ (-1 Concussion)" in game.do("gm hazard", roll=3, dice=[6, 6])
    game.next_round()
    assert not game["Bo"].conditions


@pytest.mark.parametrize(
    ("trait", "reply"), [("disarm", "with bare hands"), ("entangle", "WS 4+ (-2 entangled)")]
)
def test_a_6_spoils_the_strike_back(trait, reply):
    assert reply in brawl(blade(trait), "club").do("fight", "Ada", dice=[6, 1, 1])
    assert reply not in brawl(blade(trait), "club").do("fight", "Ada", dice=[5, 1, 1])


@pytest.mark.parametrize(
    ("traits", "parry", "to_hit"),
    [
        ("S+0", "sword", Fraction(1, 4)),
        ("entangle", "sword", Fraction(1, 2)),
        ("power", "sword", Fraction(1, 2)),
        ("power", "power sword", Fraction(1, 4)),
    ],
)
def test_a_parry_rerolls_one_hit(traits, parry, to_hit):
    assert brawl(blade(traits), parry).odds("fight", "Ada").aim == to_hit


def test_flash_takes_an_activation_and_leaves_only_6s_to_strike_back():
    game = brawl(gun("flash"), turns="strict")
    game.do("shoot", "Ada", dice=[4, 2, 3])
    assert (wounds(game), game["Bo"].sheet.ready) == (1, False)
    assert "6+ (dazzled): 5. No hit" in game.do("fight", "Ada", dice=[1, 5, 6, 1])


def test_flash_takes_the_next_rounds_activation_from_one_who_has_acted():
    game = duel(gun("flash"))
    game.do("done", "Bo")
    game.do("shoot", "Ada", dice=[4, 2, 3])
    game.next_round()
    assert up(game) == ["Ada"]


def test_gas_ignores_armour_and_wounds_and_does_not_pin():
    game = duel(gun("gas"), "W 2, save 2+")
    game.do("shoot", "Ada", dice=[4, 2, 3, 1])
    assert (wounds(game), game["Bo"].sheet.flesh_wounds, status(game, "Bo")) == (2, 1, "active")


def test_a_grenade_goes_three_times_strength_and_one_failed_check_ends_it():
    with pytest.raises(Refusal, match='reaches 6"'):
        duel("krak grenade, S 2", bo=(2, "deck", 7)).do("shoot", "Ada")
    game = duel("krak grenade")
    game.do("shoot", "Ada", dice=[1, 4])
    assert not {"shoot", "reload"} & game.menu("Ada").keys()


@pytest.mark.parametrize(
    ("bo", "card", "dice", "after"),
    [
        ((2, "deck", 6), "S 4", [4, 2, 1], (2, "deck", 7)),
        ((2, "deck", 6), "S 5", [4, 2, 1], (2, "deck", 6)),
        ((2, "deck", 8), "S 3", [4, 2, 1, 4], (2, "deck", 8)),
        ((2, "deck", 8), "S 3", [4, 2, 1, 3, 1], (2, "ground", 8)),
        ((3, "side", 2), "S 3", [4, 2, 1, 3, 1], (3, "ground", 3)),
    ],
)
def test_knockback_moves_an_inch_and_may_reach_an_edge(bo, card, dice, after):
    game = duel(gun("knockback"), card, bo=bo)
    game.do("shoot", "Ada", dice=dice)
    assert spot(game, "Bo") == after


def test_knockback_that_the_cabin_blocks_adds_damage():
    game = duel(gun("knockback"), "W 3", bo=(1, "inside", 8))
    game.do("shoot", "Ada", dice=[5, 2, 4])
    assert wounds(game) == 1


def test_limited_ammunition_is_lost_and_the_other_kind_reloads():
    game = duel(f"{gun('plentiful')}, gun/dum-dum (range 6/20, S4, limited)")
    game.do("shoot", "Ada", weapon="gun/dum-dum", dice=[1, 1, 1])
    game.do("reload", "Ada", dice=[])
    assert [(one.empty, one.jammed) for one in game["Ada"].sheet.weapons] == [(False, False), (True, True)]


def test_a_scarce_gun_cannot_be_reloaded():
    game = duel(gun("scarce"))
    game.do("shoot", "Ada", dice=[1, 1, 1])
    with pytest.raises(Refusal, match="Scarce"):
        game.do("reload", "Ada")


@pytest.mark.parametrize(("inch", "out"), [(6, Fraction(1, 4)), (7, Fraction(1, 24))])
def test_melta_takes_out_whoever_it_injures_at_short_range(inch, out):
    assert chance(duel(gun("melta"), bo=(2, "deck", inch)), "shoot", "Bo goes Out of Action") == out


@pytest.mark.parametrize(
    ("traits", "card", "dice", "left"),
    [
        ("power", "W 4, save 2+", [6, 4, 1], 2),
        ("power", "W 4, save 2+", [5, 4, 2, 1], 4),
        ("rending", "W 4", [4, 6, 1], 2),
        ("rending", "W 4", [6, 5, 1], 3),
        ("shock", "W 4, T 9", [6, 1], 3),
    ],
)
def test_what_a_6_does_to_damage(traits, card, dice, left):
    game = brawl(blade(traits), card)
    game.do("fight", "Ada", dice=dice)
    assert wounds(game) == left


def test_pulverise_turns_a_flesh_wound_into_a_serious_injury():
    game = brawl(blade("pulverise"))
    game.do("fight", "Ada", dice=[4, 4, 1, 3])
    assert (game["Bo"].sheet.flesh_wounds, status(game, "Bo")) == (0, "seriously injured")


def test_scattershot_makes_d6_wound_rolls():
    game = duel(gun("scattershot"), "W 4")
    game.do("shoot", "Ada", dice=[4, 2, 3, 4, 4, 1])
    assert wounds(game) == 2


def test_a_sidearm_makes_one_attack_in_a_fight():
    told = brawl("club, hand cannon, A 2", "W 9").do("fight", "Ada", dice=[4, 1, 4, 1, 1, 1])
    assert ("2 attacks (+1 two weapons) with club" in told, "Strength 5 against" in told) == (True, True)


def test_two_sidearms_fire_at_one_target_at_minus_1():
    game = duel("stub gun, laspistol", bo=(2, "deck", 5))
    assert game.do("shoot", "Ada", both=True, dice=[3, 2, 3, 2]).count("-1 two Sidearms") == 2
    assert status(game, "Bo") == "active"


def test_the_chance_to_hit_with_two_sidearms_is_that_of_either_hitting():
    pistol = gun("sidearm")
    game = duel(f"{pistol}, {pistol}", bo=(2, "deck", 5))
    assert game.odds("shoot", "Ada", both=True).aim == 1 - Fraction(4, 6) ** 2


def test_smoke_blocks_shots_and_charges_until_the_round_ends():
    game = duel("smoke grenade", "autogun")
    game.do("shoot", "Ada", at="front", dice=[4, 6])
    for action in ("shoot", "charge"):
        with pytest.raises(Refusal, match="Smoke hides"):
            game.do(action, "Bo")
    game.next_round()
    assert "shoot" in game.menu("Bo")


def test_a_template_hits_its_level_out_to_8_inches_and_stops_at_a_high_carriage():
    others = {"Cy": (2, "deck", 8), "Di": (3, "side", 0), "Ed": (2, "deck", 1), "Flo": (2, "ground", 6)}
    game = duel(gun("template"), ada=(2, "deck", 2), **others)
    game.do("shoot", "Ada", target="Bo", dice=[2, 1, 1])
    assert [who.name for who in game.scene.characters if who.sheet.status == "pinned"] == ["Bo", "Cy"]
    with pytest.raises(Refusal, match="Template"):
        game.do("shoot", "Ada", target="Di")


def test_toxin_rolls_an_injury_die_whatever_the_wounds():
    game = duel(gun("toxin"), "W 3, T 4, save 4+")
    assert chance(game, "shoot", "Bo goes Out of Action") == Fraction(1, 2) ** 3 / 6


def test_an_unstable_gun_may_take_out_its_firer_and_the_shot_still_counts():
    game = duel(gun("unstable"), "W 2")
    game.do("shoot", "Ada", dice=[4, 1, 6, 3, 4])
    assert (status(game, "Ada"), wounds(game)) == ("out of action", 1)


def test_an_unwieldy_gun_takes_both_actions_and_an_unwieldy_blade_both_hands():
    game = duel(gun("unwieldy"), turns="strict")
    game.do("shoot", "Ada", dice=[1, 2])
    assert up(game) == ["Bo"]
    assert "1 attack with" in brawl(f"{blade('unwieldy')}, knife").do("fight", "Ada", dice=[1, 1])


def test_a_versatile_weapon_reaches_across_a_gap_and_is_not_answered():
    game = duel(blade("versatile"), ada=(4, "deck", 8), bo=(5, "deck", 1))
    game.do("fight", "Ada", dice=[1])
    assert status(game, "Bo") == "active"
    with pytest.raises(Refusal, match="same level"):
        duel(blade("versatile"), ada=(3, "roof", 4), bo=(3, "side", 4)).do("fight", "Ada", target="Bo")


def test_a_web_seriously_injures_with_no_save_and_no_damage():
    game = duel(gun("web"), "W 2, save 2+")
    game.do("shoot", "Ada", dice=[4, 2, 4])
    assert (status(game, "Bo"), wounds(game)) == ("seriously injured", 2)


@pytest.mark.rule("necromunda/blast")
@pytest.mark.parametrize(
    ("size", "dice", "hit"),
    [
        (3, [4, 2, 1, 1], ["Bo", "Cy"]),
        (5, [4, 2, 1, 1, 1], ["Bo", "Cy", "Di"]),
        (3, [1, 2, 3, 3, 1], ["Di"]),
        (3, [1, 2, 6, 1, 1], ["Ada"]),
        (3, [1, 2, 2, 5], []),
        (3, [1, 2, 1, 5, 2], []),
        (3, [1, 2, 1, 6, 1, 1], ["Ada"]),
    ],
)
def test_a_blast_hits_all_under_the_marker_wherever_it_scatters(size, dice, hit):
    game = duel(gun(f"blast {size}"), Cy=(2, "deck", 5), Di=(2, "deck", 8))
    game.do("shoot", "Ada", target="Bo", dice=dice)
    assert [who.name for who in game.scene.characters if who.sheet.status == "pinned"] == hit


def test_the_cabin_is_hit_alone_and_its_cover_improves_the_save():
    game = duel(gun("blast 5"), "flak", ada=(2, "deck", 1), bo=(1, "inside", 8), Cy=(1, "side", 8))
    assert game.odds("shoot", "Ada", target="Bo").aim == Fraction(1, 2)
    assert "Save 4+" in game.do("shoot", "Ada", target="Bo", dice=[4, 2, 4, 4])
    assert (status(game, "Ada"), status(game, "Cy")) == ("active", "active")


def test_a_blast_reaches_the_hidden_and_tells_nobody():
    game = duel(gun("blast 3, knockback"))
    game.add("Xyzzy", PLAIN, side="Blue", car=2, at=6, hidden=True)
    game.do("shoot", "Ada", dice=[4, 2, 1, 1, 6, 4, 1])
    public = "\n".join(line.text for line in game.result.lines if not line.secret)
    assert (status(game, "Xyzzy"), "Xyzzy" in public, "Injury" in public) == ("pinned", False, False)


@pytest.mark.rule("necromunda/armour")
@pytest.mark.parametrize(
    ("armour", "weapon", "prone", "save"),
    [
        ("flak", "AP0", False, 6),
        ("flak", "blast 3", False, 5),
        ("layered flak", "template", False, 4),
        ("hardened layered flak", "AP-2", False, 6),
        ("hardened layered flak", "AP-1", False, 6),
        ("mesh armour", "AP0", False, 5),
        ("mesh armour", "AP-2", False, 7),
        ("armourweave", "AP-4", False, 6),
        ("furnace plates", "AP0", False, 5),
        ("furnace plates", "blast 3", True, 6),
        ("plate mail", "blast 3", True, 5),
        ("plate mail", "blast 3", False, 5),
        ("light carapace", "AP0", False, 4),
        ("heavy carapace", "AP0", False, 3),
        ("heavy carapace", "AP0", True, 4),
        ("hazard suit", "AP0", False, 6),
        ("gutterforged cloak", "AP0", False, 6),
        ("armoured undersuit", "AP0", False, 6),
        ("mesh armour, bodyglove", "AP0", False, 4),
        ("refractor field, mesh armour", "AP-3", False, 5),
        ("displacer field", "AP-3", False, 4),
    ],
)
def test_armour_by_name(armour, weapon, prone, save):
    game = duel(gun(weapon), f"W 3, {armour}")
    if prone:
        game.effect("Bo", "prone")
    hit = [2, 4] if weapon == "template" else [4, 2, 4]
    told = game.do("shoot", "Ada", dice=hit + [save] * (save < 7))
    assert (wounds(game), f"Save {save}+" in told) == ((3, True) if save < 7 else (2, False))


def test_heavy_carapace_slows_and_a_hazard_suit_does_not_burn():
    game = duel("heavy carapace", bo=(2, "deck", 8), turns="strict")
    assert game.odds("charge", "Ada").aim == Fraction(1, 3)
    assert "Initiative 4+ (-1 Heavy carapace)" in game.do("gm hazard", roll=3, dice=[6, 6])
    assert not chance(duel(gun("blaze"), "hazard suit"), "shoot", "Bo is set ablaze")


@pytest.mark.parametrize(
    ("action", "kit"),
    [
        ("shoot", gun("rapid fire 3, unstable, knockback", "S4, D2")),
        ("shoot", gun("rapid fire 1, scattershot, rending", "S2")),
        ("shoot", "incendiary charge"),
        ("fight", "chainsword, needle pistol, A 2"),
    ],
)
def test_summed_odds_are_exact_and_agree_with_play(action, kit):
    game = brawl(kit, "W 2, mesh armour, sword, True Grit", Cy=(2, "deck", 5))
    call = game.calls(action, "Ada", GM, {})[0]
    assert game.odds(action, "Ada").outcomes_exact
    assert_foretold(SYSTEM, game.scene, call, GM, Random(3), runs=100)


def test_rapid_fire_3_takes_few_branches_even_in_a_crowd():
    friends = dict.fromkeys(("Cy", "Di", "Ed", "Flo"), (2, "deck", 6))
    game = duel(gun("rapid fire 3", "S5, D3"), "W 3, save 4+", **friends)
    assert len(list(branches(SYSTEM, game.scene, game.calls("shoot", "Ada", GM, {})[0], GM))) < 40


def die_by_die(game, **options):
    """The chance of each outcome of Ada's shot, with none of a tally's short cuts."""
    chances, call = Counter(), game.calls("shoot", "Ada", GM, options)[0]
    for end in Forecast(SYSTEM, SYSTEM.freeze(game.scene), call, GM).branches():
        chances.update(dict.fromkeys(end.outcomes, end.chance))
    return chances


def test_rapid_fire_at_an_area_has_the_odds_of_every_die():
    game = duel(gun("rapid fire 1, template"), bo=(2, "deck", 3))
    assert game.odds("shoot", "Ada").outcomes == die_by_die(game)


def test_rapid_fire_3_at_an_area_takes_few_branches():
    game = duel(gun("rapid fire 3, template"), bo=(2, "deck", 3))
    assert len(list(branches(SYSTEM, game.scene, game.calls("shoot", "Ada", GM, {})[0], GM))) < 50


def test_a_bystander_is_spared_the_second_template_whenever_the_first_takes_out_its_target():
    sprayer = gun("template, sidearm, gas")
    game = duel(f"{sprayer}, {sprayer}", "T 1", bo=(2, "deck", 3), Cy=(2, "deck", 8, "T 1"))
    # Gas hurts Toughness 1 on a 2+, and then only Seriously Injured leaves them in the battle.
    out = Fraction(5, 6) * Fraction(1, 2)
    second_shot_tells = (1 - out) * (1 - out) * out
    assert game.odds("shoot", "Ada", both=True).outcomes["Cy goes Out of Action"] == out + second_shot_tells


def test_a_fighter_who_is_ablaze_gets_up_out_of_cover_even_in_the_cabin():
    game = duel("W 3", ada=(1, "inside", 8))
    game.do("take-cover", "Ada")
    game["Ada"].sheet.ablaze = True
    game.do("run", "Ada", dice=[1, 1, 1])
    game.answer("stay", dice=[6])
    assert (status(game, "Ada"), game["Ada"].sheet.in_cover) == ("active", False)
