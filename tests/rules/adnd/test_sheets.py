import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.files.export import read_export, write_export
from bot.rules.gm.roster import describe
from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import GIANT, GNOME, brawl, fight, hp
from tests.rules.game import ANN, BEN, Game

parse = SYSTEM.parse_sheet


def test_the_example_sheets_are_read():
    gnome, giant = parse(GNOME), parse(GIANT)
    assert (gnome.thac0, gnome.hp, gnome.armour_class, gnome.feet, gnome.attacks) == (16, 30, 0, 90, 1)
    assert [(weapon.name, weapon.dice) for weapon in gnome.weapons] == [("long sword", "d8"), ("dart", "d3")]
    assert (giant.thac0, giant.hp, giant.armour_class, giant.weapons[0].dice) == (12, 40, 4, "2d8")


@pytest.mark.parametrize(
    "typed",
    [
        GNOME.upper(),
        GNOME.replace(",", ";"),
        GNOME.replace(",", ""),
        GNOME.replace(", ", "\r\n"),
        "Gnome Fighter 5. HP: 30; DEX: 16; MV 9”; +2 chainmail; shield; longsword; dart",
        "5th-level fighter, 30 hp, dex=16, chain mail+2, shield gnome move 9, 1 attack, long-sword dart",
    ],
)
def test_a_sheet_may_be_typed_in_many_ways(typed):
    assert parse(typed) == parse(GNOME)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("AC −2", "AC -2"),
        ("MU 7", "magic-user 7"),
        ("half elf", "half-elf"),
        ("studded leather armor", "studded"),
        ("ring", "ring mail"),
        ("ring mail +1", "ring mail +1"),
        ("ring +1", "ring of protection +1"),
        ("attacks 3/2", "attacks 3/2"),
        ("longbow +1", "long bow +1"),
        ("+1 mace 1D6+1", "mace +1 d6+1"),
        ("dagger d6", "dagger d6"),
        ("spear d6 thrown", "spear d6 thrown"),
        ("damage 2d4", "weapon 2d4"),
        ("+1 to hit", "to hit +1"),
        ("HD 4+1", "HD 4+1"),
        ("clw, cure light wounds x2", "Cure light wounds x3"),
    ],
)
def test_a_sheet_is_echoed_as_it_was_read(typed, read):
    assert read in SYSTEM.sheet_text(parse(typed)).split(", ")


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("figter 5", "Did you mean fighter"),
        ("glaive", "needs its dice"),
        ("hp lots", "can't read “hp lots”"),
        ("hp d8", "can't read “hp d8”"),
        ("Dex 19", "3 to 18"),
        ("hp 0", "1 to 999"),
        ("hp 9/8", "Current hp"),
        ("hp 5, hp 6", "hp twice"),
        ("chain, plate", "armour twice"),
        ("fighter 5, level 3", "level twice"),
        ("fighter 5, HD 3", "class or Hit Dice twice"),
        ("dagger, dagger +1", "dagger twice"),
        ("HD 2, level 3", "no level"),
        ("Str 17/50", "Only a Strength of 18"),
        ("Wis 19, figter, hp 0", r"(?s)Wisdom runs.*fighter.*hp runs.*A sheet reads like"),
        ("attacks 9", "1 to 8"),
        ("club 99d6", "at most 20 dice"),
        ("chain +11", "-10 to 10"),
        ("giant, no boulder", "always has a boulder"),
        (", ".join(f"{letter} d6" for letter in "abcdefghi"), "at most 8 weapons"),
    ],
)
def test_what_is_not_understood_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        parse(typed)


WORDS = (
    "fighter", "thief", "level", "HD", "thac0", "hp", "Dex", "AC", "ring", "mail", "chain", "shield", "no",
    "armour", "giant", "frost", "attacks", "damage", "bow", "dagger", "boulder", "club", "thrown", "melee",
    "Str", "18/00", "Wis", "sleep", "x2", "mace", "large", "[a note]", "d4/d4/d8", "spells:", "crossbow",
    "0", "5", "3/2", "+1", "-2", "d6", "2d8+1", ",", ",", ",",
)  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=5).map(" ".join))
def test_any_sheet_is_refused_or_reads_back_the_same(typed):
    try:
        text = SYSTEM.sheet_text(parse(typed))
    except Refusal:
        return
    assert SYSTEM.sheet_text(parse(text)) == text


def test_an_edit_changes_what_it_names_and_keeps_the_damage():
    game = fight("shield")
    game.do("gm hurt", "Ada", amount=3)
    game.do("character edit", "Ada", sheet="hp 20, plate, no shield, no bow, no darts")
    now = SYSTEM.sheet_text(game["Ada"].sheet)
    assert now == "fighter 1, hp 20, Dex 10, plate, move 12, attacks 1, long sword, dagger, sling d4"
    assert hp(game, "Ada") == [17]


def test_a_character_is_shown_with_their_numbers_and_declaration():
    game = brawl("chain +1")
    game.do("move", "Ada", car=5)
    assert describe(SYSTEM, game.scene, game["Ada"])[2:] == [
        "THAC0 20, AC 4 (9 against boulders)",
        "Moves 120 feet a round, or 60 and attacks",
        "Declared: moves to the inside of car 5 and attacks Orc",
    ]


def test_players_stand_together_against_the_gms_characters():
    game = Game(SYSTEM, "broken-bridge")
    game.add("Ada", by=ANN, side="Guards")
    game.add("Bo", by=BEN)
    game.add("Turncoat", "Veteran")
    assert [game[name].side for name in ("Bo", "Turncoat")] == ["Guards", "Raiders"]


def test_with_no_players_a_class_marks_the_party():
    game = Game(SYSTEM)
    game.add("Giant", GIANT)
    game.add("Pip", GNOME)
    assert [who.side for who in game.scene.characters] == ["Monsters", "Party"]


def test_a_third_side_is_refused_unless_that_would_give_away_the_second():
    with pytest.raises(Refusal, match="Choose Party or Monsters"):
        fight().add("Bo", side="Pirates")
    game = fight(hidden=True, side="Ambush")
    assert "Ambush" not in game.add("Bo", by=BEN, side="Pirates")
    game.do("gm reveal", "Orc")
    assert "Ambush and Pirates share their dice" in game.do("character edit", "Bo", sheet="hp 9")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"hp": 9}, "more hp"),
        ({"dexterity": 30}, "dexterity"),
        ({"weapons": [{"name": "club", "dice": "lots"}]}, "as dice"),
        ({"plan": {"deed": {"type": "aid", "target": 99}}}, "not in the scene"),
        ({"plan": {"move": {"car": 99, "zone": "roof"}}}, "not on the train"),
    ],
)
def test_an_export_that_would_break_a_rule_is_refused(change, why):
    export = json.loads(write_export(SYSTEM, fight().scene))
    export["characters"][0]["sheet"] |= change
    with pytest.raises(Refusal, match=why):
        read_export({"adnd": SYSTEM}, json.dumps(export))
