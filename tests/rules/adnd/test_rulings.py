"""Saves, abilities and conditions, and the timeline's stop for the GM."""

from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM, saves
from bot.rules.systems.adnd.tables import Save
from tests.rules.adnd.fights import MONSTERS_WIN, PARTY_WINS, attacks, brawl, fight, hp, place
from tests.rules.game import ANN

COLUMNS = (Save.POISON, Save.POLYMORPH, Save.WAND, Save.BREATH, Save.SPELL)
TABLE = {
    "fighter ranger paladin": "0: 16/17/18/20/19; 1-2: 14/15/16/17/17; 3-4: 13/14/15/16/16; "
    "5-6: 11/12/13/13/14; 7-8: 10/11/12/12/13; 9-10: 8/9/10/9/11; 11-12: 7/8/9/8/10; 13-14: 5/6/7/5/8; "
    "15-16: 4/5/6/4/7; 17-30: 3/4/5/4/6",
    "cleric druid": "1-3: 10/13/14/16/15; 4-6: 9/12/13/15/14; 7-9: 7/10/11/13/12; 10-12: 6/9/10/12/11; "
    "13-15: 5/8/9/11/10; 16-18: 4/7/8/10/9; 19-30: 2/5/6/8/7",
    "magic-user illusionist": "1-5: 14/13/11/15/12; 6-10: 13/11/9/13/10; 11-15: 11/9/7/11/8; "
    "16-20: 10/7/5/9/6; 21-30: 8/5/3/7/4",
    "thief assassin monk": "1-4: 13/12/14/16/15; 5-8: 12/11/12/15/13; 9-12: 11/10/10/14/11; "
    "13-16: 10/9/8/13/9; 17-20: 9/8/6/12/7; 21-30: 8/7/4/11/5",
}


def numbers(sheet):
    return "/".join(str(saves.needed(SYSTEM.parse_sheet(sheet), save)) for save in COLUMNS)


@pytest.mark.rule("adnd/saves")
@pytest.mark.parametrize("classes", TABLE)
def test_saves_follow_class_and_level(classes):
    for levels, row in (band.split(": ") for band in TABLE[classes].split("; ")):
        assert {numbers(f"{name} {level}") for name in classes.split() for level in levels.split("-")} == {
            row
        }


@pytest.mark.rule("adnd/saves")
def test_a_monster_saves_as_a_fighter_of_its_hit_dice_and_a_mindless_one_at_half():
    same = {"HD 1-1": 0, "HD 1/2": 0, "HD 2": 2, "HD 2+1": 3, "thac0 12": 8}
    assert [numbers(sheet) for sheet in same] == [numbers(f"fighter {level}") for level in same.values()]
    assert numbers("HD 5, mindless") == "11/14/15/16/16"


@pytest.mark.rule("adnd/saves")
@pytest.mark.parametrize(
    ("sheet", "trait", "least"),
    [
        ("fighter 1", "breath weapon", 17),
        ("paladin 1", "save vs breath", 15),
        ("Wis 18", "mental magic", 13),
        ("Wis 18", "spell", 17),
        ("Wis 4", "mind", 19),
        ("dwarf, Con 14", "poison", 10),
        ("halfling, Con 13", "wand", 13),
        ("gnome, Con 18", "death", 14),
        ("paladin 17", "death", 2),
    ],
)
def test_a_save_is_a_d20_at_or_above_the_number_and_a_natural_1_fails(sheet, trait, least):
    game = fight(sheet)
    game.check("Ada", trait, failure="1 damage", dice=[least])
    game.check("Ada", trait, failure="2 damage", dice=[least - 1])
    assert hp(game, "Ada") == [6]


@pytest.mark.rule("adnd/saves")
def test_the_gm_can_call_for_an_ability_footing_or_an_attack():
    game = fight("Str 15")
    for trait, options, passes, fails in (
        ("str", {}, 15, 16),
        ("Wisdom", {"modifier": 2}, 12, 13),
        ("footing", {}, 8, 9),
        ("attack", {"tn": 5}, 15, 14),
        ("attack", {"against": "Orc"}, 10, 9),
    ):
        game.check("Ada", trait, failure="5 damage", dice=[passes], **options)
        game.check("Ada", trait, failure="1 damage", dice=[fails], **options)
    assert hp(game, "Ada") == [3]
    with pytest.raises(Refusal, match="no save or ability"):
        game.check("Ada", "Athletics")


@pytest.mark.rule("adnd/conditions")
def test_a_conditions_number_goes_on_attacks_saves_and_footing():
    game = fight()
    game.effect("Ada", "dizzy -2")
    assert [game.odds(action, "Ada").aim * 20 for action in ("attack", "stunt")] == [9, 6]
    assert "-2 dizzy" in game.check("Ada", "spell")


@pytest.mark.rule("adnd/conditions")
def test_the_prone_are_easier_to_hit_until_their_side_acts():
    game = brawl()
    game.effect("Orc", "prone")
    game.do("resolve", dice=[*PARTY_WINS, 6, 1, 1])
    assert (hp(game, "Orc"), game["Orc"].conditions) == ([7], [])


@pytest.mark.rule("adnd/conditions")
@pytest.mark.parametrize("resolved", [False, True])
def test_a_condition_for_one_round_lasts_through_one_timeline(resolved):
    game = fight()
    game.next_round()
    game.do("attack", "Orc")
    if resolved:
        game.do("resolve", dice=[*PARTY_WINS, 1])
    game.effect("Orc", "held for 1 round")
    game.next_round(dice=[] if resolved else PARTY_WINS)
    assert bool(game["Orc"].conditions) == resolved


def stopped(by="resolve"):
    game = fight()
    game.next_round()
    game.do("attack", "Orc")
    game.do("other", "Ada", what="sing a lullaby", segment=1)
    game.do(by, dice=PARTY_WINS)
    return game


@pytest.mark.rule("adnd/initiative")
@pytest.mark.parametrize(("by", "round"), [("resolve", 1), ("gm next", 2)])
@pytest.mark.parametrize(("effect", "dice", "left"), [("asleep", [], 8), ("dizzy -1", [11, 3], 5)])
def test_the_timeline_stops_for_the_gms_ruling_and_then_goes_on(by, round, effect, dice, left):
    game = stopped(by)
    assert (game.scene.round, SYSTEM.referee.awaited(game.scene)[1]) == (1, "sing a lullaby")
    with pytest.raises(Refusal, match="stopped on segment 1"):
        game.do("attack", "Ada")
    game.effect("Orc", effect)
    game.do("resolve", dice=dice)
    assert (hp(game, "Ada"), game.scene.round, game.scene.state.progress) == ([left], round, None)


def test_next_round_goes_on_with_a_stopped_timeline_whoever_has_left_it():
    game = stopped()
    game.do("character remove", "Ada")
    game.next_round(dice=[])
    assert game.scene.round == 2


def test_a_deed_with_nothing_after_it_stops_nothing_and_can_still_be_ruled_on():
    game = fight()
    game.next_round()
    game.do("other", "Ada", what="sing a lullaby")
    game.next_round(dice=PARTY_WINS)
    assert (game.scene.round, SYSTEM.referee.awaited(game.scene)[1]) == (2, "sing a lullaby")


def test_a_hidden_characters_deed_does_not_stop_the_timeline():
    game = fight(hidden=True)
    game.do("other", "Orc", what="loosen a bolt", segment=1)
    game.do("move", "Ada", car=5)
    game.do("resolve", dice=PARTY_WINS)
    assert place(game) == (5, "inside")


@pytest.mark.rule("adnd/initiative")
@pytest.mark.parametrize(("dice", "blows"), [([*PARTY_WINS, 1], 0), ([*MONSTERS_WIN, 1, 1], 1)])
def test_a_move_from_the_sheet_is_declared_and_played_on_its_sides_segment(dice, blows):
    game = fight("Gaze (save paralysis: held for 2 rounds)")
    assert game.odds("use", "Ada", move="Gaze", target="Orc").aim == Fraction(15, 20)
    game.do("use", "Ada", move="Gaze", target="Orc", by=ANN, dice=[])
    game.do("attack", "Orc")
    assert len(attacks(game.do("resolve", dice=dice))) == blows
    assert [one.name for one in game["Orc"].conditions] == ["held"]


@pytest.mark.rule("adnd/initiative")
def test_with_strict_turns_the_last_whole_declaration_ends_the_round():
    game = fight()
    game.option("turns", "strict")
    game.next_round()
    game.do("attack", "Orc", dice=[])
    game.do("move", "Ada", car=5, dice=[])
    game.do("done", "Ada", dice=[*PARTY_WINS, 1])
    assert (game.scene.round, place(game), place(game, "Orc")) == (2, (5, "inside"), (5, "inside"))
