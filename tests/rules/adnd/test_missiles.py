from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import MONSTERS_WIN, PARTY_WINS, TIE, attacks, fight, gnome_and_giant, hp


def flights(game, count, initiative=PARTY_WINS, **options):
    game.do("shoot", "Ada", **options)
    return [segment for segment, _ in attacks(game.do("resolve", dice=initiative + [1] * count))]


def prepared():
    game = fight()
    game.next_round()
    game.do("prepare", "Ada")
    game.next_round(dice=PARTY_WINS)
    return game


@pytest.mark.rule("adnd/missile-timing")
@pytest.mark.parametrize("initiative", [PARTY_WINS, MONSTERS_WIN, TIE])
@pytest.mark.parametrize(("weapon", "segments"), [("darts", [3, 6, 9]), ("bow", [4, 8]), ("Dagger", [4, 8])])
def test_darts_arrows_and_daggers_fly_on_their_own_segments_whoever_won(initiative, weapon, segments):
    assert flights(fight(), len(segments), initiative, weapon=weapon) == segments


@pytest.mark.rule("adnd/missile-timing")
def test_other_missiles_wait_for_their_sides_initiative():
    assert flights(fight(), 1, PARTY_WINS, weapon="sling") == [2]
    assert flights(fight(), 1, MONSTERS_WIN, weapon="sling") == [5]


def archers(hit_points):
    game = fight(f"hp {hit_points}", f"hp {hit_points}")
    game.do("shoot", "Ada", weapon="arrows")
    game.do("shoot", "Orc")
    return game


@pytest.mark.rule("adnd/missile-timing")
def test_within_a_segment_the_winner_shoots_first():
    told = archers(8).do("resolve", dice=[*MONSTERS_WIN, 1, 1, 1, 1])
    assert attacks(told) == [(4, "Orc"), (4, "Ada"), (8, "Orc"), (8, "Ada")]


@pytest.mark.rule("adnd/missile-timing")
def test_on_a_tie_a_segments_missiles_cross_in_the_air():
    game = archers(1)
    game.do("resolve", dice=[*TIE, 10, 1, 10, 1])
    assert hp(game, "Ada", "Orc") == [0, 0]


@pytest.mark.rule("adnd/missile-timing")
def test_a_shooter_who_falls_loses_the_later_shots():
    game = fight()
    game.do("shoot", "Ada")
    game.do("attack", "Orc")
    assert attacks(game.do("resolve", dice=[*PARTY_WINS, 1, 10, 8])) == [(3, "Ada"), (5, "Orc")]


def test_only_a_missile_on_the_sheet_can_be_shot():
    with pytest.raises(Refusal, match="There is no missile “crossbow”"):
        fight().do("shoot", "Ada", weapon="crossbow")
    with pytest.raises(Refusal, match="nothing to shoot"):
        fight(orc="no bow").do("shoot", "Orc")


@pytest.mark.rule("adnd/prepared-shot")
@pytest.mark.parametrize(
    ("options", "segments"),
    [
        ({"weapon": "dart"}, [1, 4, 7]),
        ({"weapon": "arrow"}, [1, 5]),
        ({"weapon": "dagger"}, [1, 5]),
        ({"weapon": "sling"}, [1]),
        ({"weapon": "dart", "segment": 6}, [6, 9]),
        ({"weapon": "arrow", "segment": 10}, [10]),
    ],
)
def test_a_prepared_shot_flies_on_segment_1_or_later_and_reloading_follows(options, segments):
    assert flights(prepared(), len(segments), MONSTERS_WIN, **options) == segments


@pytest.mark.rule("adnd/prepared-shot")
def test_preparing_is_good_for_one_round_only():
    used, idle = prepared(), prepared()
    flights(used, 3)
    idle.next_round()
    assert flights(used, 3) == flights(idle, 3) == [3, 6, 9]
    with pytest.raises(Refusal, match="Only a prepared shot"):
        idle.do("shoot", "Ada", segment=1)


@pytest.mark.rule("adnd/prepared-shot")
def test_a_shot_prepared_in_a_resolved_round_is_still_ready_in_the_next():
    game = fight()
    game.next_round()
    game.do("prepare", "Ada")
    game.do("resolve", dice=PARTY_WINS)
    game.next_round(dice=[])
    assert flights(game, 3) == [1, 4, 7]


@pytest.mark.rule("adnd/boulders")
def test_the_gnome_is_ac_6_and_in_effect_2_so_the_giant_needs_a_10():
    game, working = gnome_and_giant(), "THAC0 12 vs AC 6, in effect 2, needs 10"
    assert game.odds("boulder", "Giant").outcomes == {f"Pip is hit ({working})": Fraction(11, 20)}
    for dice, left in (([9], 30), ([10, 8, 3], 19)):
        assert working in game.do("boulder", "Giant", target="Pip")
        assert attacks(game.do("resolve", dice=PARTY_WINS + dice)) == [(5, "Giant")]
        assert hp(game, "Pip") == [left]


@pytest.mark.rule("adnd/boulders")
@pytest.mark.parametrize(
    ("sheet", "working"),
    [
        ("plate, shield", "AC 10, needs 2"),
        ("plate +1, shield +2, ring +1", "AC 6, needs 6"),
        ("Dex 5, chain", "AC 12, needs 0"),
        ("dwarf", "AC 10, in effect 6, needs 6"),
        ("halfling, AC 0", "AC 10, needs 2"),
    ],
)
def test_only_dexterity_and_magic_count_against_a_boulder(sheet, working):
    assert working in gnome_and_giant(sheet).do("boulder", "Giant")


@pytest.mark.rule("adnd/boulders")
def test_the_surprised_lose_a_dexterity_bonus_but_keep_a_penalty():
    game, clumsy = gnome_and_giant(), gnome_and_giant("Dex 5")
    for one in (game, clumsy):
        one.do("surprise", dice=[2, 3])
    assert "AC 12" in clumsy.do("boulder", "Giant")
    assert game.odds("boulder", "Giant").aim == Fraction(13, 20)
    game.do("boulder", "Giant")
    told = game.do("resolve", dice=[1, *PARTY_WINS, 1])
    assert told.index("AC 8, in effect 4") < told.index("Initiative") < told.index("AC 6, in effect 2")


@pytest.mark.rule("adnd/boulders")
def test_armour_counts_against_a_giants_other_attacks():
    assert "AC 0, in effect -4, needs 16" in gnome_and_giant().do("attack", "Giant")


@pytest.mark.rule("adnd/hit-points")
def test_each_weapon_and_kind_of_giant_has_its_dice():
    dice = {
        **{"dart": "d3", "dagger": "d4", "arrow": "d6", "short sword": "d6", "long sword": "d8"},
        **{"hill giant": "2d8", "frost giant": "2d10", "fire giant": "2d10", "cloud giant": "2d12"},
        **{"stone giant": "3d10", "giant": "2d8", "flail 2d4+1": "2d4+1"},
    }
    assert {typed: SYSTEM.parse_sheet(typed).weapons[0].dice for typed in dice} == dice
