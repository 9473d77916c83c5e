"""Stat lines in the shapes that modules print. The creatures are invented."""

from random import Random

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM

GOBLIN = 'Ditch Goblin: AC 7; MV 6"; HD 1; hp 4; #AT 1; D 1-6'
OGRE = 'Toll Ogre (AC 5; MV 9"; HD 4+1; hp 20; #AT 2; Dmg 2-8/2-8)'
VOLL = "Sergeant Voll: AC 4; F3; hp 18; S 16, I 8, W 8, D 13; AL LN; XP 90"
OSRIC = """**Culvert Lurker**
Frequency: Rare
Size: Large
Move: 90 ft
Armour Class: 6
Hit Dice: 3+1
Attacks: 3
Damage: 1d4/1d4/1d8
Special Attacks: Drags its prey under
Intelligence: Non-
"""


def read(text):
    return {one.name: SYSTEM.parse_sheet(one.sheet) for one in read_characters(SYSTEM, text).recruits}


def only(text):
    (sheet,) = read(text).values()
    return sheet


def test_a_damage_range_is_a_weapons_dice():
    goblin, ogre = read(f"{GOBLIN}\n{OGRE}").values()
    assert (goblin.armour_class, goblin.move, goblin.thac0, goblin.hp, goblin.attacks) == (7, 6, 19, 4, 1)
    assert (ogre.armour_class, ogre.move, ogre.thac0, ogre.hp, ogre.attacks) == (5, 9, 15, 20, 2)
    assert [[weapon.dice for weapon in one.weapons] for one in (goblin, ogre)] == [["d6"], ["2d4"]]


@pytest.mark.parametrize(
    ("printed", "dice"),
    [("2-7", "d6+1"), ("3-18", "3d6"), ("1-3", "d3"), ("2-12", "2d6"), ("4-11", "d8+3"), ("1–8", "d8")],
)
def test_each_range_has_its_dice(printed, dice):
    assert only(f"Thing: AC 7; HD 1; hp 4; D {printed}").weapons[0].dice == dice


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("Ditch Goblins (3): AC 7; HD 1; hp 4, 6, 2", [4, 6, 2]),
        ('3 Ditch Goblins (AC 7; MV 6"; HD 1; hp 4 each)', [4, 4, 4]),
        ("Three ditch goblins (AC 7, HD 1, hp 5, 4 (x2), #AT 1, D 1-6)", [5, 4, 4]),
    ],
)
def test_a_count_or_a_list_of_hit_points_makes_a_group(line, points):
    found = read_characters(SYSTEM, line).recruits
    assert [(one.name, one.group) for one in found] == [(f"Ditch Goblin {n}", "Ditch Goblin") for n in "123"]
    assert [SYSTEM.parse_sheet(one.sheet).hp for one in found] == points


@pytest.mark.parametrize(
    ("plural", "singular"),
    [
        *[("Elves", "Elf"), ("Dwarves", "Dwarf"), ("Thieves", "Thief"), ("Knaves", "Knave")],
        *[("Harpies", "Harpy"), ("Zombies", "Zombie"), ("Pixies", "Pixie"), ("Sphinxes", "Sphinx")],
    ],
)
def test_a_groups_members_are_named_in_the_singular(plural, singular):
    assert list(read(f"{plural} (2): AC 7; HD 1; hp 4")) == [f"{singular} 1", f"{singular} 2"]


def test_a_classed_npc_keeps_scores_and_the_rest_as_notes():
    voll = only(VOLL)
    assert (voll.profession, voll.level, voll.hp, voll.armour_class) == ("fighter", 3, 18, 4)
    assert (voll.strength, voll.intelligence, voll.wisdom, voll.dexterity) == (16, 8, 8, 13)
    assert voll.notes == ("AL LN", "XP 90")


@pytest.mark.parametrize(
    ("field", "attribute", "value"),
    [
        ("MV 30'", "move", 3),
        ("MV 90 ft.", "move", 9),
        ("MV 120' (40')", "move", 12),
        ('MV 6"/18"', "move", 6),
        ("THACO 16", "thac0", 16),
        ("SZ L", "large", True),
        ("S 18/76", "percentile", 76),
        ("MU5", "profession", "magic-user"),
        ("C4", "profession", "cleric"),
        ("Level 5 cleric", "thac0", 18),
        ("MV (30')", "move", 3),
        ("spells: sleep, charm person", "spells", ("Sleep",)),
        ("spells: sleep, charm person", "notes", ("charm person",)),
    ],
)
def test_each_field_is_read(field, attribute, value):
    assert getattr(only(f"Thing: AC 7; HD 2; hp 9; #AT 1; {field}; D 1-6"), attribute) == value


def test_a_man_of_a_few_hit_points_is_level_0_and_takes_his_better_armour_class():
    man = only("Porter: AC 10 (6); HD 1-6 hit points; hp 3; D 1-4")
    assert (man.profession, man.level, man.thac0, man.armour_class) == ("fighter", 0, 21, 6)


def test_osric_prints_one_label_a_line():
    found = read_characters(SYSTEM, f"{OSRIC}\n{OSRIC.replace('Lurker', 'Creeper')}")
    assert [one.name for one in found.recruits] == ["Culvert Lurker", "Culvert Creeper"]
    lurker = SYSTEM.parse_sheet(found.recruits[0].sheet)
    assert (lurker.move, lurker.armour_class, lurker.attacks, lurker.hp) == (9, 6, 3, 15)
    assert (lurker.large, lurker.mindless, lurker.weapons[0].then) == (True, True, ("d4", "d8"))
    assert "Special Attacks Drags its prey under" in lurker.notes
    assert "average: 15" in found.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        f"{GOBLIN} {OGRE} {VOLL}",
        f"- **{GOBLIN.replace(':', ':**')}\r\n- {OGRE}.\r\n- {VOLL}",
        "\n".join([GOBLIN.replace("hp 4; ", "hp 4;\n"), OGRE.replace('"', "”"), VOLL]),
    ],
)
def test_a_paste_may_have_lost_or_gained_line_breaks_and_markdown(text):
    assert read(text) == read(f"{GOBLIN}\n{OGRE}\n{VOLL}")


def test_stats_are_found_in_a_rooms_description():
    found = read(
        "3. Mail van. Here sit two orcs (AC 6; HD 1; hp 7, 5; D 1-8) at dice. "
        "Their leader (AC 5 (shield), HD 2, hp 11, #AT 1, D 2-7) sleeps."
    )
    assert {name: (one.hp, one.armour_class, one.weapons[0].dice) for name, one in found.items()} == {
        "Orc 1": (7, 6, "d8"),
        "Orc 2": (5, 6, "d8"),
        "Leader": (11, 5, "d6+1"),
    }


@pytest.mark.parametrize(
    ("damage", "weapon", "notes"),
    [
        ("by weapon (longsword +1)", "long sword +1", ()),
        ("2-7 (mace)", "mace d6+1", ()),
        ("1-3 + disease", "natural attack d3", ("D 1-3 + disease",)),
    ],
)
def test_damage_may_name_its_weapon_or_carry_more(damage, weapon, notes):
    thing = only(f"Thing: AC 7; HD 1; hp 4; D {damage}")
    assert (str(*thing.weapons), thing.notes) == (weapon, notes)


def test_a_giant_is_known_by_name_and_a_giant_rat_is_none():
    found = read("Stone Giant: AC 0; HD 9; hp 40; D 3-18\nGiant Rat: AC 7; HD 1/2; hp 2; D 1-3")
    assert [[weapon.dice for weapon in one.weapons] for one in found.values()] == [["3d6", "3d10"], ["d3"]]


def test_one_odd_value_costs_only_that_value():
    thing = only("Thing: AC 7; MV very fast; HD 2; hp 9; #AT 1; D special; S 25")
    assert (thing.hp, thing.armour_class) == (9, 7)
    assert thing.notes == ("MV very fast", "D special", "S 25")


def test_a_stat_line_can_be_typed_as_a_sheet():
    assert SYSTEM.parse_sheet(GOBLIN.partition(": ")[2]) == only(GOBLIN)


def test_a_typed_sheet_is_read_whole():
    cleric = only("Odo: cleric 3, hp 20, chain, mace, Str 17, Wis 17")
    assert (cleric.strength, cleric.wisdom, cleric.armour_class, cleric.notes) == (17, 17, 5, ())
    assert cleric.weapons[0].dice == "d6+1"


@pytest.mark.parametrize(
    "text",
    [
        "Drake: HD 6, hp 30, AC 2, Breath (save breath: 4d6 damage; else half)\nBo: Veteran",
        "Side;Name;Sheet\nFoes;Drake;HD 6, hp 30, AC 2\nParty;Bo;Veteran",
    ],
)
def test_a_list_of_typed_sheets_is_not_taken_for_a_module(text):
    drake, bo = read_characters(SYSTEM, text).recruits
    assert (drake.name, "[" in drake.sheet, SYSTEM.parse_sheet(bo.sheet).hp) == ("Drake", False, 45)


def test_any_text_gives_characters_or_a_refusal():
    rng = Random(5)
    words = f"{GOBLIN} {OGRE} {VOLL} {OSRIC}".split(" ")
    words += [
        "\n",
        "(",
        ")",
        ";",
        "0",
        "999",
        "0-0",
        "9-1",
        "99d99",
        "x99",
        "(200)",
        "[",
        "]",
        "or",
        "²",
        "٣",
    ]
    for _ in range(80):
        parts = rng.choice([GOBLIN, OGRE, VOLL, OSRIC]).split(" ")
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 1)] = [rng.choice(words)]
        try:
            found = read_characters(SYSTEM, " ".join(parts))
        except Refusal:
            continue
        for one in found.recruits:
            assert SYSTEM.sheet_text(SYSTEM.parse_sheet(one.sheet)) == one.sheet
