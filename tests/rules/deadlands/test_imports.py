"""The shapes that real stat blocks and exports come in. Every character here is invented."""

import json
from contextlib import suppress
from random import Random

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM
from tests.rules.deadlands.helpers import train
from tests.rules.deadlands.test_sheets import POSSE, SAMPLES, imported, read_back

GOES = 12
SWADE = (SAMPLES / "swade.txt").read_text("utf-8")
STATS = "Attributes: Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d6\nSkills: Fighting d6\n"
SAVAGED = {
    "name": "Wren &amp; Co",
    "playerName": "A Real Person",
    "savagedUsShareURL": "https://example.com/s/1",
    "uuid": "0",
    "wildcard": True,
    "benniesMax": 2,
    "armorValue": 1,
    "toughnessTotal": 7,
    "parryTotal": 5,
    "attributes": [{"name": "agility", "dieValue": 8, "mod": -1}],
    "skills": [
        {"name": "(Unskilled)", "dieValue": 4, "mod": -2, "value": "d4-2"},
        {"name": "Shooting", "dieValue": 6, "mod": 0, "value": "d6-1"},
    ],
    "weapons": [
        {"name": "Unarmed", "damage": "Str", "range": "Melee", "innate": True},
        {
            "name": "Dunmore",
            "damage": "2d6+1",
            "range": "12/24/48",
            "ap": 1,
            "rof": 1,
            "shots": 6,
            "equipped": False,
        },
        {"name": "Long Tom", "damage": "2d8-1", "range": "24/48/96", "ap": 0, "rof": 1, "shots": 0},
        {"name": "Knife", "damage": "Str+d4", "range": "Melee", "thrown": False},
    ],
    "edges": [{"name": "Marksman"}],
    "hindrances": [{"name": "Bad Luck (major)"}],
}
FOUNDRY = {
    "name": "Hob",
    "system": {
        "wildcard": False,
        "attributes": {
            "vigor": {"die": {"sides": 8, "modifier": 0}},
            "strength": {"die": {"sides": 12, "modifier": 1}},
        },
        "stats": {"toughness": {"value": 0}, "parry": {"value": 7}},
        "details": {"autoCalcToughness": True, "autoCalcParry": False},
        "initiative": {"hasQuick": True, "hasLevelHeaded": False},
    },
    "items": [
        {"type": "skill", "name": "Unskilled Attempt", "system": {"die": {"sides": 4, "modifier": -2}}},
        {"type": "skill", "name": "Faith", "system": {"die": {"sides": 8, "modifier": 0}}},
        {"type": "edge", "name": "Brawny"},
        {"type": "hindrance", "name": "Loyal"},
        {"type": "power", "name": "Healing"},
        {"type": "ability", "name": "Fearless"},
        {"type": "weapon", "name": "Maul", "system": {"damage": "@str+d10", "range": "", "ap": 2}},
        {"type": "armor", "name": "Duster", "system": {"armor": 1, "equipStatus": 3}},
        {"type": "gear", "name": "Dynamite", "system": {"quantity": 3}},
    ],
}
PLAIN = "Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d6, Fighting d6"


def beyond_the_stats(text):
    (sheet,) = imported(f"Clerk\n{STATS}{text}").values()
    return sheet.removeprefix(PLAIN).removesuffix(", Wild Card").removeprefix(", ")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Gear: Iron collar\n**Special Abilities**\n- **Hot breath:** all in front take 2d8 damage.",
            "note Iron collar, note Hot breath",
        ),
        ("Edges: Brave, Quick\nSpecial Abilities\n* Armor +2: Hide.", "armour 2, Quick, note Brave"),
        ("Special Abilities:\n• Bite/Claws: Str+d6.", "Bite/Claws Str+d6"),
        ("Special Abilities\n\x84 Bite: Str.\n\x84 Kick: Str+d4, AP 1.", "Bite Str, Kick Str+d4 (AP 1)"),
        (
            "Gear: Mattock (2d8), Harlow carbine (20/40/80, 2d8+1, AP 1)",
            "Harlow carbine 2d8+1 (AP 1), Mattock Str+d8",
        ),
        ("Gear: Dynamite x4 (2d6), derringer", "derringer 2d4, dynamite x4"),
        ("Gear: three sticks of dynamite, tonic (heals 2d6)", "note tonic, dynamite x3"),
        ("Gear: Bowie (d8+d4+1)", "Bowie Str+d4+1"),
        ("Gear: Axe (Throwing; range 3/6/12; Str+d6)", "Axe Str+d6 (thrown)"),
        ("Gear: Dunmore (12/24/48, 2d6, shots 6)", "Dunmore 2d6 (shots 6, handgun)"),
        ("Gear: Fowler (12/24/48, 1-3d6, RoF 1-2)", "Fowler 3d6 (RoF 2, scatter)"),
        ("Gear: Quick rifle (24/48/96, 2d8)", "weapon Quick rifle 2d8"),
        ("Gear: Harlow&rsquo;s ri\u200bfle (24/48/96, 2d8, AP 99)", "Harlow's rifle 2d8"),
        ("Pace: -; Parry: 7 or 8 (spear); Toughness: lots\nEdges: —", "Parry 7"),
    ],
)
def test_gear_edges_and_abilities_are_read_as_books_print_them(text, read):
    assert beyond_the_stats(text) == read


@pytest.mark.parametrize(
    ("title", "name", "extra"),
    [
        ("TICKET CLERK He trusts nobody. ", "Ticket Clerk", False),
        ("**Ticket Clerk** He trusts nobody.\n", "Ticket Clerk", False),
        ("Ticket clerk: He trusts nobody.\n", "Ticket clerk", False),
        ("Ticket Clerk He trusts nobody at all. ", "Ticket Clerk", False),
        ("Ticket clerk\n", "Ticket clerk", False),
        ("Ticket Clerk — Extra\n", "Ticket Clerk", True),
    ],
)
def test_a_name_is_found_however_it_is_set(title, name, extra):
    assert imported(title + STATS) == {name: f"{PLAIN}, {'extra' if extra else 'Wild Card'}"}


@pytest.mark.parametrize("title", ["[WC] Boss", "Boss (Wild Card)", "W Boss", "♠ Boss", "\uf0aa Boss"])
def test_where_some_are_marked_as_wild_cards_the_rest_are_extras(title):
    assert imported(f"{title}\n{STATS}\nGoon\n{STATS}") == {
        "Boss": f"{PLAIN}, Wild Card",
        "Goon": f"{PLAIN}, extra",
    }


def test_with_no_mark_at_all_they_are_wild_cards_and_the_preview_says_so():
    assert "Wild Card" in read_characters(SYSTEM, f"Goon\n{STATS}").notes[0]
    assert not read_characters(SYSTEM, SWADE).notes


def test_several_blocks_that_have_lost_their_line_breaks_are_told_apart():
    text = f"TICKET CLERK He trusts nobody. {STATS}Gear: knife. YARD BULL He is worse. {STATS}"
    assert list(imported(" ".join(text.split()))) == ["Ticket Clerk", "Yard Bull"]


@pytest.mark.parametrize("odd", ["Smarts —", "Smarts d7", "Smarts N/A"])
def test_an_odd_value_costs_only_itself_and_is_listed(odd):
    found = read_characters(SYSTEM, f"Clerk\n{STATS.replace('Smarts d6', odd)}")
    assert found.recruits[0].sheet.startswith(PLAIN)
    assert "Smarts" in found.ignored[0]


def test_a_swade_posse_keeps_its_edges_guns_and_powers():
    teague, hound, orr = (SYSTEM.parse_sheet(sheet) for sheet in imported(SWADE).values())
    assert teague.edges[:4] == ["Bad Luck", "Improved Block", "Trademark Weapon", "Quick"]
    assert SYSTEM.unplayed(teague) == ("Stubborn", "Brave", "tin star")
    assert [(one.name, one.ap, one.shots) for one in teague.weapons] == [
        ("Dunmore pistols", 1, 6),
        ("second Dunmore pistols", 1, 6),
        ("Harlow carbine", 1, 0),
        ("sabre", 0, 0),
    ]
    assert (teague.weapons[2].tags, teague.dynamite, teague.parry, teague.armour) == (("trademark",), 4, 7, 1)
    assert (hound.extra, hound.gun, str(hound.hand_weapon)) == (True, None, "Bite/Claws Str+d6")
    assert (orr.edges[:3], orr.power_points, "Fighting" in orr.traits) == (
        ["Level Headed", "Bolt", "Deflection"],
        15,
        False,
    )


def test_savaged_keeps_its_guns_and_modifiers_and_nothing_personal():
    found = read_characters(SYSTEM, json.dumps(SAVAGED))
    assert (found.recruits[0].name, found.ignored) == ("Wren & Co", ())
    assert found.recruits[0].sheet == (
        "Agility d8-1, Smarts d6, Spirit d6, Strength d6, Vigor d6, Shooting d6-1, Toughness 7, Parry 5, "
        "armour 1, Marksman, Bad Luck, Dunmore 2d6+1 (AP 1, shots 6, handgun), Long Tom 2d8-1, "
        "Knife Str+d4, Wild Card"
    )


@pytest.mark.parametrize("key", ["system", "data"])
def test_a_foundry_actor_of_either_version_is_read(key):
    assert imported(json.dumps(FOUNDRY).replace('"system"', f'"{key}"')) == {
        "Hob": "Agility d6, Smarts d6, Spirit d6, Strength d12+1, Vigor d8, Faith d8, Parry 7, armour 1, "
        "Quick, Brawny, power Healing, note Loyal, note Fearless, note Duster, Maul Str+d10 (AP 2), "
        "dynamite x3, extra"
    }


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("gatling 2d8", "gatling 2d8 (RoF 2, automatic)"),
        ("rifle, revolver, knife", "rifle 2d8, revolver 2d6, knife Str+d4"),
        ("carbine 2d8, AP 2, 15 shots", "carbine 2d8 (AP 2, shots 15)"),
        ("Dunmore (12/24/48, 2d6+1, AP 1)", "Dunmore 2d6+1 (AP 1, handgun)"),
        ("revolver, automatic pistol 2d6", "revolver 2d6, automatic pistol 2d6"),
        ("Quick Draw Marksman Shooting d8", "Shooting d8, Quick Draw, Marksman"),
        ("No Mercy, Bad Eyes (minor), note Greedy", "No Mercy, Bad Eyes, note Greedy"),
        ("4 sticks of dynamite, bolt, PP 15", "PP 15, power Bolt, dynamite x4"),
        ("skill Whittling d8", "skill Whittling d8"),
    ],
)
def test_weapons_edges_and_powers_are_read_as_typed_and_read_back(typed, read):
    assert read in read_back(typed)
    assert read_back(read_back(typed)) == read_back(typed)


@pytest.mark.parametrize(
    ("edit", "weapons"),
    [
        ("carbine", ["carbine", "knife"]),
        ("also carbine", ["rifle", "revolver", "carbine", "knife"]),
        ("no rifle", ["revolver", "knife"]),
    ],
)
def test_an_edit_replaces_the_guns_unless_it_says_also(edit, weapons):
    sheet = SYSTEM.edit_sheet(SYSTEM.parse_sheet("rifle, revolver, knife"), edit)
    assert [weapon.name for weapon in sheet.weapons] == weapons


def test_acrobat_as_the_first_word_is_the_ready_made_and_later_the_edge():
    game = train("roof")
    game.add("Bo", "Acrobat, Acrobat")
    assert (str(game["Bo"].sheet.traits["Agility"]), game["Bo"].sheet.edges) == ("d12", ["Acrobat"])


def test_every_problem_with_a_typed_sheet_is_named_at_once():
    with pytest.raises(Refusal, match=r"(?s)Agility.*d7.*flibber"):
        SYSTEM.parse_sheet("Agilty d8, Vigor d7, flibber")


def mangled(text, rng):
    pieces = text.replace("\n", " \n ").split(" ")
    junk = [
        "(",
        ")",
        ",",
        ":",
        "d6",
        "2d8",
        "Str+",
        "x9999",
        "•",
        "\n",
        "**",
        "no",
        "note",
        "weapon",
        "²",
        "-1",
        "AP",
    ]
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.randint(0, 2)] = [rng.choice([*junk, rng.choice(pieces)])]
    return " ".join(pieces)


def with_odd_values(value, rng):
    if rng.random() < 0.06:
        return rng.choice([None, True, -1, 1e300, "", "d", "²", "a, b (c", [], [1], {}, "9" * 300])
    if isinstance(value, dict):
        return {key: with_odd_values(inner, rng) for key, inner in value.items()}
    return [with_odd_values(inner, rng) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "source", [SWADE, POSSE, SAVAGED, FOUNDRY], ids=["swade", "deluxe", "savaged", "foundry"]
)
def test_any_input_gives_sheets_that_read_back_or_a_refusal(source):
    rng, read = Random(1), 0
    for _ in range(GOES):
        text = mangled(source, rng) if isinstance(source, str) else json.dumps(with_odd_values(source, rng))
        try:
            found = SYSTEM.read_import(text)
        except Refusal:
            continue
        for recruit in found.recruits if found else ():
            assert read_back(recruit.sheet) == recruit.sheet
            read += 1
    assert read > GOES // 2


def test_any_typed_sheet_reads_back_or_is_refused():
    rng, typed = Random(1), imported(SWADE)["Marshal Teague"]
    for _ in range(GOES):
        sheet = None
        with suppress(Refusal):
            sheet = SYSTEM.parse_sheet(mangled(typed, rng))
        assert not sheet or SYSTEM.parse_sheet(SYSTEM.sheet_text(sheet)) == sheet
