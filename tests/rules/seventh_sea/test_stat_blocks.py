from random import Random

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.seventh_sea.carriage import carriage

BLOCK = """Odile Marchand, Villain
Traits - Brawn 2, Finesse 4, Wits 3, Resolve 2, Panache 3
Advantages - Able Drinker, Montaigne (R/W), Noble
Courtier: Dancing 2, Etiquette 2, Singing 1
Fencing: Attack (Fencing) 3, Parry (Fencing) 2, Feint (Fencing) 2
Attack (Knife) 1, Parry (Knife) 1, Footwork 2,
Attack (Crossbow) 2
Equipment: a fine rapier (2k2), brace of pistols, fan
"""


def sheets(text):
    return {one.name: SYSTEM.parse_sheet(one.sheet) for one in read_characters(SYSTEM, text).recruits}


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        BLOCK.replace(" - ", " – ").replace("\n", "\r\n"),
        BLOCK.replace("Traits -", "**Traits:**").replace(
            "Odile Marchand, Villain", "## ODILE MARCHAND (Villain)"
        ),
        BLOCK.replace("Etiquette", "Eti\u00adquette").replace("Able Drinker", "Able&nbsp;Drinker"),
    ],
)
def test_a_printed_block_keeps_its_knacks_weapons_and_advantages(text):
    odile = sheets(text)["Odile Marchand"]
    assert (odile.kind, odile.finesse, odile.rank("fencing"), odile.rank("footwork")) == ("villain", 4, 3, 2)
    assert (odile.parry("fencing sword"), odile.parry("knife")) == (2, 1)
    assert (odile.weapons, odile.guns) == (["fencing sword", "pistol", "knife"], {"pistol": 2})
    assert odile.other_knacks == {
        "Dancing": 2,
        "Etiquette": 2,
        "Singing": 1,
        "Feint (Fencing)": 2,
        "Attack (Crossbow)": 2,
    }
    assert odile.notes == ["Able Drinker", "Montaigne [R/W]", "Noble", "fan"]


def test_a_paste_that_has_lost_its_line_breaks_is_read():
    text = "Remy Traits - Brawn 3, Wits 1 Advantages - Large Knacks - Attack (Fencing) 3, Etiquette 2"
    remy = sheets(text)["Remy"]
    assert (remy.brawn, remy.wits, remy.rank("fencing"), remy.notes) == (3, 1, 3, ["Large"])


def test_several_blocks_come_in_together_with_prose_listed_and_guesses_said():
    text = (
        f"{BLOCK}\nShe never forgives.\n\nGuard 2\nBrawn: 3\nFinesse: 2\n\n"
        "Dock Toughs\nThreat Rating: 2\nUsual Weapons: knife"
    )
    found = SYSTEM.read_import(text)
    assert [one.name for one in found.recruits] == ["Odile Marchand", "Guard 2", "Dock Toughs"]
    assert found.recruits[2].sheet == "brutes 6, threat 2, knife"
    assert found.ignored == ("“She never forgives.”",)
    assert any("Guard 2 has no readable Wits" in note for note in found.notes)


def test_one_odd_value_costs_only_that_value():
    odile = sheets(BLOCK.replace("Brawn 2", "Brawn 44").replace("Dancing 2", "Dancing 2.5"))["Odile Marchand"]
    assert (odile.brawn, odile.finesse) == (2, 4)
    assert {"Brawn 44", "Dancing 2.5"} <= set(odile.notes)


def test_a_list_of_typed_sheets_is_still_read_as_one():
    assert list(sheets("Ada: Brawn 3, Etiquette 2\nGuard 1, Brawn 2")) == ["Ada", "Guard 1"]


def test_a_knack_that_no_rule_uses_can_be_rolled():
    game = carriage(sheet="Etiquette 2")
    assert "Wits + Etiquette, 4k2 vs TN 15" in game.do("roll", "Ada", trait="wits", knack="etiquette")


def test_any_text_gives_sheets_that_read_back_or_a_refusal():
    rng = Random(7)
    pieces = [
        *BLOCK.replace("\n", " \n ").split(" "),
        *"(),:-;\n",
        "0",
        "99",
        "٣",
        "²",
        "hero",
        "brutes 3",
        "no",
    ]
    pieces += ["note", "knack", "Threat Rating: 2", "flesh 3", "never catch", "x" * 60, "\nTraits - Brawn 2"]
    read = 0
    for _ in range(150):
        text = " ".join(rng.choices(pieces, k=rng.randint(1, 40)))
        if found := SYSTEM.read_import(text):
            for recruit in found.recruits:
                assert SYSTEM.sheet_text(SYSTEM.parse_sheet(recruit.sheet)).count(",") == recruit.sheet.count(
                    ","
                )
                read += 1
        try:
            sheet = SYSTEM.parse_sheet(f"Brawn 2, {text[:30]}")
        except Refusal:
            continue
        assert SYSTEM.parse_sheet(SYSTEM.sheet_text(sheet)).other_knacks == sheet.other_knacks
    assert read > 20


@pytest.mark.parametrize(
    "knacks",
    [
        "\nAttack (Fencing) 3\nEtiquette 2\nLong Distance Running 1",
        "\nMartial Skills\nFencing - Attack (Fencing) 3\nCourtier - Etiquette 2, Long\nDistance Running 1",
        " Attack (Fencing) 3 Etiquette 2, Long Distance Running 1",
    ],
)
def test_knacks_are_found_one_a_line_wrapped_or_run_on(knacks):
    ruiz = sheets(f"Ruiz\nTraits - Brawn 3, Wits 2\nAdvantages - Large{knacks}")["Ruiz"]
    assert (ruiz.rank("fencing"), ruiz.notes) == (3, ["Large"])
    assert ruiz.other_knacks == {"Etiquette": 2, "Long Distance Running": 1}
