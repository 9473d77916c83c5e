"""Rosters in the shapes that people really have. Every fixture is invented."""

import json
from contextlib import suppress
from random import Random

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.perks import BOOK
from tests.rules.necromunda.battle import PLAIN, battle
from tests.rules.necromunda.test_imports import read, sample

VALUES = dict(
    zip(["m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int"], "544331417777", strict=True)
)
LABELS = "M WS BS S T W I A Ld Cl Wil Int"


def ganger(name="Quill", kit=(), **fields):
    equipment = [{"name": item, "qty": "1"} for item in kit]
    return (
        {"name": name, "type": "Ganger", "status": "Alive", "cost": "50", "equipment": equipment}
        | VALUES
        | fields
    )


def gang(*gangers):
    return read(json.dumps({"gang_name": "Iron Widows", "gangers": gangers}))


def sheets(found):
    return {one.name: SYSTEM.parse_sheet(one.sheet) for one in found.recruits}


def kit(sheet):
    return [arm[0].name for arm in sheet.arms] + sheet.perks


@pytest.mark.rule("necromunda/weapon-names")
@pytest.mark.parametrize(
    ("listed", "meant"),
    [
        ("Mesh Armor", "Mesh armour"),
        ("Armored undersuit", "Armoured undersuit"),
        ("Carapace Armor - Light", "Light carapace"),
        ("Carapace Armour - Heavy", "Heavy carapace"),
        ("Hardened Layered Flak Armour", "Hardened layered flak armour"),
        ("Shotgun - Solid/Scatter", "shotgun"),
        ("Combat Shotgun-w/Salvo+Shredder", "combat shotgun"),
        ("Heavy Stubber*", "heavy stubber"),
        ("Harrow &amp; Vane Mk 2 Bolt Pistol ", "bolt pistol"),
        ("Reclaimed Auto-gun", "autogun"),
        ("Autogun (reclaimed)", "autogun"),
        ("Grenade Launcher with Frag &amp; Krak Grenades", "grenade launcher"),
        ("Frag Grenades", "frag grenade"),
        ("Two-Handed Hammer", "two-handed hammer"),
    ],
)
def test_equipment_is_known_by_its_longest_name(listed, meant):
    assert kit(sheets(gang(ganger(kit=[listed])))["Quill"]) == [meant]


def test_every_listed_weapon_armour_and_skill_reads_back_from_a_card():
    for perk in BOOK.perks:
        if perk.kind != "trait":
            sheet = SYSTEM.parse_sheet(f"{PLAIN}, {perk.name}")
            assert (kit(sheet), SYSTEM.sheet_text(sheet)) == ([perk.name], f"{PLAIN}, {perk.name}")
            sheet.weapons[:1] = [type(one)(**{**_fields(one), "name": "odd"}) for one in sheet.weapons[:1]]
            again = SYSTEM.parse_sheet(SYSTEM.sheet_text(sheet)).weapons
            assert [{**_fields(one), "stand_in": True} for one in again] == list(map(_fields, sheet.weapons))


def _fields(weapon):
    return {name: getattr(weapon, name) for name in weapon.__struct_fields__}


def test_a_stand_in_is_marked_in_the_preview_and_on_the_card():
    assert "Stand-in numbers, not the published ones: boltgun." in gang(ganger(kit=["Bolter"])).notes
    game = battle(red={"Ada": (2, "deck", 4, "boltgun, gun (8/20, S3)")})
    assert ["stand-in" in line for line in SYSTEM.details(game.scene, game["Ada"])[1:3]] == [True, False]


def test_only_the_living_are_fielded_and_pets_start_unpicked():
    found = gang(
        ganger("Quill"),
        ganger("Moth", status="Recovery"),
        ganger("Ghost", status="Dead"),
        ganger("Nib", type="Phyrr Cat"),
        ganger("Nib", type="Phyrr Cat"),
    )
    assert (list(sheets(found)), found.benched) == (
        ["Quill", "Moth", "Nib", "Nib 2"],
        ("Moth", "Nib", "Nib 2"),
    )
    assert found.side == "Iron Widows"


def test_a_gang_of_28_is_read_whole():
    assert len(gang(*(ganger(f"Widow {n}") for n in range(28))).recruits) == 28


def test_an_odd_value_costs_only_that_value_and_is_noted():
    found = gang(ganger(ws="1", bs=0, ld=0, t=None, cost="lots", kit=["Autogun"]), {"name": "Blank"}, 7)
    sheet = sheets(found)["Quill"]
    assert (sheet.weapon_skill, sheet.cannot_shoot, sheet.leadership, sheet.toughness) == (2, True, 12, 3)
    assert all(word in " ".join(found.notes) for word in ("WS “1” is read as 2+", "cannot shoot", "Blank"))
    with pytest.raises(Refusal, match="cannot shoot"):
        battle(red={"Ada": (2, "deck", 4, found.recruits[0].sheet)}).do("shoot", "Ada")


def test_text_is_unescaped_and_the_leader_is_known_by_title_or_by_coming_first():
    first = ganger("&ldquo;Tin&rdquo; Quill ", type="Sister, 2nd Class")
    quill = sheets(gang(first, ganger("Moth")))["“Tin” Quill"]
    assert (quill.leader, quill.title) == (True, "Sister 2nd Class")
    assert [one.leader for one in sheets(gang(first, ganger("Moth", type="Gang Queen"))).values()] == [
        False,
        True,
    ]


def test_skills_are_played_and_the_rest_is_kept_as_notes():
    pistols = [{"name": "Stub Gun", "qty": 2}, {"name": "Lho Sticks", "qty": 3}]
    found = gang(ganger(equipment=pistols, skills=["Catfall", "Fixer"], injuries=["Old Battle Wound"]))
    sheet = sheets(found)["Quill"]
    assert kit(sheet) == ["stub gun", "stub gun", "Catfall"]
    assert sheet.notes == list(found.ignored) == ["Lho Sticks", "Fixer", "injury Old Battle Wound"]


@pytest.mark.parametrize("flattened", [False, True])
def test_markdown_cards_read_with_or_without_their_line_breaks(flattened):
    text = sample("cards.md")
    quill, nib = (found := sheets(read(" ".join(text.split()) if flattened else text))).values()
    assert list(found) == ["Quill", "Old Nib"]
    assert (quill.leader, quill.credits, kit(quill)) == (
        True,
        100,
        ["boltgun", "knife", "Flak armour", "Dodge"],
    )
    assert (nib.movement, nib.cannot_shoot, nib.strength, nib.credits, kit(nib)) == (
        4,
        True,
        3,
        45,
        ["flail"],
    )


def test_a_pdfs_text_runs_on():
    one = "{} (LEADER)....110 CREDITS " + f"{LABELS} {PLAIN}"
    found = sheets(read(f"{one.format('QUILL')} Weapons: las\u00adgun, sword. {one.format('RED MOTH')}"))
    assert [(name, one.credits, kit(one)) for name, one in found.items()] == [
        ("Quill", 110, ["lasgun", "sword"]),
        ("Red Moth", 110, []),
    ]


def test_a_cards_printed_profile_takes_the_place_of_the_stand_in():
    row = '| Boltgun | 11" | 21" | +1 | - | 6 | -1 | 2 | 6+ | Rapid Fire (1), Drag |'
    (gun,) = sheets(read(f"Quill\n{LABELS}\n{PLAIN}\nWeapons: boltgun\n{row}"))["Quill"].weapons
    assert (gun.long, gun.strength, gun.rapid_fire, gun.traits, gun.stand_in) == (21, 6, 1, ["drag"], False)


@pytest.mark.parametrize("joint", [" ", ": "])
def test_a_line_takes_real_kit_and_a_crew_with_no_credits_is_warned(joint):
    found = read(f"Quill{joint}{PLAIN}, boltgun, flak armour, lucky bolt")
    assert (kit(sheets(found)["Quill"]), found.ignored) == (["boltgun", "Flak armour"], ("lucky bolt",))
    assert "counts as 0 for tactics cards" in found.notes[-1]


def test_a_dash_for_bs_can_be_typed():
    dashed = PLAIN.replace("4+ 3", "- 3")
    assert SYSTEM.parse_sheet(dashed).cannot_shoot
    assert sheets(read(f"Nib {dashed}"))["Nib"].cannot_shoot


@pytest.mark.parametrize("crew", [f"Quill {PLAIN}", "Quill: Boss", sample("crew.csv"), sample("cards.md")])
def test_a_heading_names_the_gang(crew):
    assert {one.side for one in read(f"Gang: Iron Widows\n{crew}").recruits} == {"Iron Widows"}


def test_every_problem_of_a_sheet_is_named_at_once():
    with pytest.raises(Refusal, match=r"(?s)WS runs.*autogn.*flibber.*reads like this"):
        SYSTEM.parse_sheet(f"{PLAIN.replace('4+', '9+', 1)}, autogn, flibber")


def test_a_servers_profiles_replace_stand_ins_and_arm_notes():
    profiles = SYSTEM.read_profiles(sample("profiles.csv"))
    typed = f"{PLAIN}, boltgun, shotgun, frag, flamer (1/2, S1), note Rivet Spitter, note Lho"
    sheet = SYSTEM.parse_sheet(SYSTEM.apply_profiles(typed, profiles))
    assert [(one.name, one.long, one.strength, one.stand_in) for one in sheet.weapons] == [
        ("bolter", 21, 6, False),
        ("shotgun", 13, 5, False),
        ("shotgun/pellets", 7, 1, False),
        ("frag grenades", 2, 2, False),
        ("flamer", 2, 1, False),
        ("rivet spitter", 0, 3, False),
    ]
    assert sheet.notes == ["Lho"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Traits,Am,D,AP,Str,L,S,L,S,Weapon", "Line 1: Put the columns"),
        ("Name,Range\n", "no weapon profiles"),
        ("Title\nGun,8,16,+1,-,three,-,1,4+,", "Line 2: I can't read"),
        ("Gun,8,16,+1,-,3,-,9,4+,", "Line 1: .*past a limit"),
    ],
)
def test_a_faulty_list_of_profiles_is_refused_with_its_line(text, why):
    with pytest.raises(Refusal, match=why):
        SYSTEM.read_profiles(text)


def test_a_spreadsheets_decimals_totals_and_extra_columns_change_no_profile():
    heading = "Weapon,S,L,S,L,Str,AP,D,Am,Traits,Cost"
    saved = f"{heading}\nGun,8.0,16.0,1,-,3,-,2.0,4+,Blaze,15\nTotal,8,16,1,,3,,2,,,15"
    assert SYSTEM.read_profiles(saved) == SYSTEM.read_profiles("Gun,8,16,+1,-,3,-,2,4+,Blaze")


def mangled(text, rng):
    if text.startswith("{") and rng.random() < 0.7:
        document = json.loads(text)
        fighter = rng.choice(document["gang"]["gangers"])
        odd = [None, 0, -1, 1e9, True, [], {}, [None, {"name": 3}], mangled(sample("crew.txt"), rng)]
        fighter[rng.choice([*fighter, "skills", "injuries", "status"])] = rng.choice(odd)
        return json.dumps(document)
    scraps = [
        '"',
        ",",
        "(",
        ")",
        "|",
        "\n",
        "-",
        "?",
        "0",
        "999999",
        "&amp;",
        "null",
        "[]",
        "é",
        "\u200b",
        ":",
    ]
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20])
        text = text[:start] + rng.choice([*scraps, "", text[start:end] * 2]) + text[end:]
    return text


@pytest.mark.parametrize("name", ["yaktribe.json", "cards.md", "crew.csv", "crew.txt", "profiles.csv"])
def test_any_text_gives_cards_that_can_be_played_or_a_refusal(name):
    rng, accepted = Random(name), 0
    for _ in range(80):
        text = mangled(sample(name), rng)
        with suppress(Refusal):
            if name == "profiles.csv":
                cards = [f"{PLAIN}, {profile}" for profile in SYSTEM.read_profiles(text)]
            else:
                cards = [one.sheet for one in read(text).recruits]
            try:
                accepted += all(map(SYSTEM.parse_sheet, cards))
            except Refusal as refusal:
                pytest.fail(f"{text!r} gave a card that is refused: {refusal}")
    assert accepted > 10
