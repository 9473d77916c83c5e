from pathlib import Path

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.files.text import decode_text
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM

SAMPLES = Path(__file__).parents[2] / "samples" / "necromunda"
VEX = '5" 3+ 4+ 3 3 2 3+ 2 6+ 6+ 7+ 7+'
HEADER = "Name,M,WS,BS,S,T,W,I,A,Ld,Cl,Wil,Int"
ROW = "Vex,5,3,4,3,3,2,3,2,6,6,7,7"


def read(text):
    return read_characters(SYSTEM, text)


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "Vex 5” 3 4 3 3 2 3 2 6 6 7 7",
        ROW,
        ROW.replace(",", "\t"),
        ROW.replace(",", "; "),
        f"Vex: {VEX}",
        f"M WS BS S T W I A Ld Cl Wil Int\nVex {VEX}",
        f"{HEADER}\n{ROW}",
        f"{HEADER}\n{ROW}".replace(",", ";"),
        f"{HEADER}\n{ROW}".replace("Name", "").replace(",", "\t"),
        f"{HEADER}\n{ROW}".replace("Name,", ""),
        f'{HEADER}\n"Vex","5""",3+,4+,3.0,3,2,3+,2,6+,6+,7+,7+',
        '"Vex","5""",3+,4+,3,3,2,3+,2,6+,6+,7+,7+',
        "Int,Wil,Cl,Ld,A,I,W,T,S,BS,WS,Movement,Fighter\n7,7,6,6,2,3,2,3,3,4,3,5,Vex",
    ],
)
def test_a_stat_line_reads_the_same_in_every_form(text):
    assert read(text).recruits == (Recruit("Vex", VEX),)


def test_a_crew_reads_the_same_from_lines_and_from_a_spreadsheet():
    assert read(sample("crew.csv")) == read(sample("crew.txt"))
    assert [one.name for one in read(sample("crew.csv")).recruits] == ["Vex", "Señor Rust", "Moth"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["crew.csv", "crew.txt"])
def test_a_title_blank_rows_and_windows_encodings_change_nothing(name, encoding):
    saved = f"My gang,,\n\n{sample(name)},,,\n".replace("\n", "\r\n").encode(encoding)
    found = read(decode_text(saved))
    assert found.recruits == read(sample(name)).recruits
    assert found.ignored == ("My gang",)


@pytest.mark.parametrize("line", [f"Juve 2 {VEX}", ROW.replace("Vex", "Juve 2"), f"Juve 2: {VEX}"])
def test_a_name_may_end_in_a_number(line):
    assert read(f"{ROW}\n{line}").recruits[1] == Recruit("Juve 2", VEX)


def test_columns_and_kit_with_no_rules_are_listed_as_ignored():
    found = read(
        f'{HEADER},XP,Gang,Type,Wargear\n{ROW},4,Moths,Leader,"knife, lucky bolt"\nTotal,5,,,,,,,,,,,,4'
    )
    assert found.recruits == (Recruit("Vex", f"{VEX}, knife, leader, note lucky bolt", "Moths"),)
    assert found.ignored == ("the column XP", "lucky bolt", "Total 5 4")


@pytest.mark.parametrize("credits", ["1100", '"1,100"', "1.100", "1 100", "1100.00"])
def test_credits_may_be_written_as_a_spreadsheet_shows_them(credits):
    assert read(f"{HEADER},Cost\n{ROW},{credits}").recruits[0].sheet == f"{VEX}, credits 1100"


def test_a_yaktribe_gang_comes_with_its_name_leader_and_kit():
    found = read(sample("yaktribe.json"))
    assert found.recruits == (
        Recruit("Vex", f"{VEX}, autogun, knife, leader, credits 150, note Lucky Bolt", "Ash Moths"),
        Recruit(
            "Señor Rust",
            '4" 4+ 4+ 4 4 1 5+ 1 7+ 6+ 8+ 9+, photo-goggles, title Ganger, credits 85',
            "Ash Moths",
        ),
    )
    assert found.ignored == ("Lucky Bolt",)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (f"{ROW}\n\nMoth 5 4 4 3", "Line 3: That is 4 values"),
        (f"{ROW}\nMoth", "Line 2: “Moth” needs a name and then twelve"),
        (f"{ROW},95", "Line 1: That is 13 values"),
        (VEX, "Line 1: .* needs a name"),
        (f"Title\n{HEADER}\n{ROW}\n{ROW.replace(',5,', ',five,')}", "Line 4: M runs from"),
        (f"{HEADER}\n{ROW[:-2]}", "Line 2: The sheet lacks Int"),
        (f"{HEADER}\n{ROW},9", "Line 2: It has 14 cells"),
        (f"{HEADER.replace(',Cl', '')}\n{ROW}", "Line 1: The header has no column for Cl"),
        (f"{HEADER},Cool\n{ROW},7", "Two columns mean the same"),
        (f"WS M BS S T W I A Ld Cl Wil Int\nVex {VEX}", "Line 1: Put the columns in card order"),
        (HEADER, "no fighters"),
        ('{"gang": {"gangers": [{"name": "Vex", "m": "5"}]}}', "Fighter 1, “Vex”: The sheet lacks WS"),
        ('{"name": "Vex"}', "not a gang as YakTribe exports it"),
        ('{"gang":\n', "Line 1 is not valid JSON"),
    ],
)
def test_a_faulty_import_is_refused_whole_with_its_line(text, why):
    with pytest.raises(Refusal, match=why):
        read(text)
