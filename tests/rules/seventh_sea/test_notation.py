import re

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.seventh_sea.carriage import ADA, carriage, wounds

PLAIN = "Brawn 2, Finesse 2, Wits 2, Resolve 2, Panache 2"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            ADA,
            "hero, Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 2, Footwork 3, Balance 1, Climbing 2, "
            "fists, drama 0",
        ),
        ("BRA:4; fin=3 wit1 Villain", "villain, Brawn 4, Finesse 3, Wits 1, Resolve 2, Panache 2, fists"),
        ("Attack (Fencing) 3, Parry (Fencing) 2", f"hero, {PLAIN}, Fencing 3, Parry 2, fencing sword"),
        ("att 1 knife pistol never catch", f"hero, {PLAIN}, Attack 1, knife, pistol, never catch"),
        ("knife 2\nDrive 1, climb 3", f"hero, {PLAIN}, Knife 2, Climbing 3, Drive Carriage 1, knife"),
        ("Firearms 2, Fencing 1", f"hero, {PLAIN}, Fencing 1, Firearms 2, pistol, fencing sword"),
        ("henchman, Parry 1", f"henchman, {PLAIN}, Parry 1, fencing sword"),
        ("brutes 6, threat 2", "brutes 6, threat 2, fists"),
        ("6 Brutes; Threat Rating 3; “rapier”", "brutes 6, threat 3, fencing sword"),
    ],
)
def test_a_sheet_is_read_as_meant_and_reads_back(typed, read):
    sheet = SYSTEM.parse_sheet(typed)
    assert SYSTEM.sheet_text(sheet) == read
    assert SYSTEM.parse_sheet(read) == sheet


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Finnesse 3", "Did you mean finesse"),
        ("dra 3", "There is no Trait, knack or weapon"),
        ("Brawn 0", "Brawn runs from 1 to 10, not 0"),
        ("Balance 11", "Balance runs from 0 to 10"),
        ("Brawn −1", "plain whole numbers"),
        ("Brawn 2.5", "plain whole numbers"),
        ("knife 1k2", "plain whole numbers"),
        ("Brawn", "Brawn needs a number"),
        ("Brawn 3 4", "The 4 on that sheet belongs to nothing"),
        ("Brawn 3, brawn 4", "both 3 and 4"),
        ("pistol 3", "Pistol takes no number"),
        ("fencing sword 3", "Sword takes no number"),
        pytest.param("Brawn " + "9" * 5_000, "plain whole numbers", id="endless"),
        ("hero, brutes 3", "brutes and hero"),
        ("threat 2", "Only a Brute squad has a Threat"),
        ("brutes 3, flesh 4", "takes no flesh wounds"),
        ("never catch, always catch", "Choose one"),
        ("???", "can't read"),
    ],
)
def test_what_is_not_understood_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        SYSTEM.parse_sheet(typed)


def test_an_edit_keeps_wounds_and_all_that_it_does_not_name():
    game = carriage(sheet="flesh 7, dramatic wounds 1, knife")
    game.do("character edit", "Ada", sheet="Wits 4, musket")
    sheet = game["Ada"].sheet
    assert (wounds(game["Ada"]), sheet.wits, sheet.brawn, sheet.weapons) == ((7, 1), 4, 3, ["musket"])


@pytest.mark.parametrize(
    ("before", "after"),
    [('"held": 0', '"held": 1'), ('"brutes_down": 0', '"brutes_down": 2'), ('"brawn": 3', '"brawn": 0')],
)
def test_an_export_edited_into_nonsense_is_refused(before, after):
    text = write_export(SYSTEM, carriage().scene).decode()
    with pytest.raises(Refusal):
        read_export({"7thsea": SYSTEM}, text.replace(before, after))


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [
        ("Fencing 3, Parry 3, pistol", ["pistol", "fencing sword"]),
        ("Parry 3, pistol", ["pistol", "fencing sword"]),
        ("Firearms 2, musket", ["musket"]),
        ("Fencing 3, Parry (Knife) 1", ["fencing sword", "knife"]),
        ("Fencing 3, pistol, no sword", ["pistol"]),
        ("Fencing 3, Parry 2, unarmed", ["fists"]),
    ],
)
def test_a_knack_brings_its_weapon_unless_the_sheet_says_not(typed, weapons):
    sheet = SYSTEM.parse_sheet(typed)
    assert sheet.weapons == weapons
    assert SYSTEM.parse_sheet(SYSTEM.sheet_text(sheet)) == sheet


def test_a_ready_made_that_is_given_a_gun_keeps_its_sword():
    game = carriage(None)
    game.add("Cy", "Duellist, pistol")
    assert game["Cy"].sheet.weapons == ["pistol", "fencing sword"]


def test_every_problem_is_named_at_once_with_one_example():
    with pytest.raises(Refusal) as refusal:
        SYSTEM.parse_sheet("Finnesse 3, Brawn 0, Wits 2, flibber")
    assert all(part in str(refusal.value) for part in ("finnesse", "not 0", "flibber"))
    assert SYSTEM.parse_sheet(str(refusal.value).rpartition(": ")[2]).brawn == 3
