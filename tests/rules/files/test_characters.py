import pytest

from bot.rules.files.characters import read_characters
from bot.rules.files.text import decode_text, plain
from bot.rules.gm.roster import read_sheet
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from tests.rules.files.systems import SAMPLES, SYSTEMS

SYSTEM = SYSTEMS["7thsea"]


def recruit(name, sheet, side=""):
    return Recruit(name, SYSTEM.sheet_text(read_sheet(SYSTEM, sheet)), side)


PAIR = (recruit("Ada", "Brawn 3, Finesse 4"), recruit("Bo", "Brawn 4, henchman"))
TYPED = "Ada: Brawn 3, Finesse 4\nBo: Brawn 4, henchman"


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_system_reads_one_name_and_sheet_a_line(system):
    title, typed = next(iter(system.ready_mades.items()))
    sheet = system.sheet_text(system.parse_sheet(typed))
    found = read_characters(system, f"Ada: {sheet}\nBo: {title}")
    assert found.recruits == (Recruit("Ada", sheet), Recruit("Bo", sheet))


@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        f"```\n{TYPED}\n```",
        f"Name: sheet\n{TYPED}",
        "\ufeff\r\nAda : Brawn 3, Finesse 4\r\n\r\n,,\r\n  Bo:\tBrawn 4, henchman\r\n",
        "- Ada: Brawn 3, Finesse 4\n2. Bo: Brawn 4, henchman",
        "Ada\tBrawn 3\tFinesse 4\nBo\tBrawn 4, henchman\t",
        "Ada, Brawn 3, Finesse 4\nBo;Brawn 4;henchman;;",
        'Ada,"Brawn 3, Finesse 4"\n"Bo";"Brawn 4, henchman"',
        '"Ada: Brawn 3, Finesse 4",,\n"Bo: Brawn 4, henchman",,',
        "Name,Sheet\nAda,Brawn 3, Finesse 4\nName,Sheet\nBo,Brawn 4, henchman",
        'sep=;\nSTATS;NAME\n"Brawn 3,\nFinesse 4";Ada\n;\nBrawn 4, henchman;Bo',
        "Name\tBrawn\tFinesse\tHenchman\nAda\t3.0\t4\tno\nBo\t4.00E+00\t\tx",
        "| Name | Sheet |\n| --- | --- |\n| Ada | Brawn 3, Finesse 4 |\n| Bo | Brawn 4, henchman |",
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    found = read_characters(SYSTEM, text)
    assert (found.recruits, found.ignored) == (PAIR, ())


def test_a_spreadsheet_gives_sides_and_stats_by_column():
    assert read_characters(SYSTEM, decode_text((SAMPLES / "sheets.csv").read_bytes())).recruits == (
        recruit("Zoë", "Brawn 3, Finesse 4, Fencing 3, fencing sword", "Escort"),
        recruit("Peña, the Elder", "Brawn 2, Finesse 3, knife", "Escort"),
        recruit("Bo", "Brawn 4, Finesse 2, henchman", "Robbers"),
    )


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        (f"Our heroes:\n\n{TYPED}", "line 1, “Our heroes:”"),
        (f"Hero and henchman\n{TYPED}", "line 1, “Hero and henchman”"),
        (f"{TYPED}\n# Cy: Brawn 2", "line 3, “# Cy: Brawn 2”"),
        (f"Saved: May,\nName,Sheet\n{TYPED.replace(':', ',')}", "line 1, “Saved: May”"),
        ("Name,Brawn,Sheet\nAda,3,Finesse 4\nBo,4,henchman\nTotal,7,", "line 4, “Total,7”"),
        ("Name;Notes;Sheet\nAda;tall;Brawn 3;Finesse 4\nBo;;Brawn 4;henchman", "the column “Notes”"),
    ],
)
def test_what_is_passed_over_is_listed(text, ignored):
    found = read_characters(SYSTEM, text)
    assert (found.recruits, found.ignored) == (PAIR, (ignored,))


@pytest.mark.parametrize("name", ["Smith, John", '"Doc" Holliday', "Bandit 1", "#1 Fan", "Name", "李"])
def test_a_name_runs_to_the_colon(name):
    assert read_characters(SYSTEM, f"{name}: Brawn 3, Wits 3").recruits[0].name == name


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("```\n \n```", "nothing to import"),
        ("Name,Sheet\n", "no characters"),
        (f"{TYPED}\n\nCy: Brawm 3", "^Line 4: .*brawm"),
        (f"Cy: Brawm 3\n{TYPED}", "^Line 1: .*brawm"),
        (f"Our heroes\nCy: Brawm 3\n{TYPED}", "^Line 2: .*brawm"),
        (f"{TYPED}\nCy", "^Line 3: “Cy” has no sheet"),
        ("Ada\nBo", "^Line 1: “Ada” has no sheet"),
        (f"{TYPED}\nADA: Wits 3", "^Line 3: Two characters"),
        (": Brawn 3", "^Line 1: The name is empty"),
        ("A" * 41 + ": Brawn 3", "^Line 1: .*the limit is 40"),
        ("Cy Brawn 3, Wits 3", "^Line 1: .*where the name ends"),
        (f"Cy Brawn 3\n{TYPED}", "^Line 1: .*where the name ends"),
        (f"Cy Duellist\n{TYPED}", "^Line 1: .*where the name ends"),
        ("Brawn 3, Wits 3", "^Line 1: .*where the name ends"),
        ("Side,Sheet\nEscort,Brawn 3", "^Line 1: .*no Name column"),
        ("Name,Brawn\nAda,3,4", "^Line 2 has more cells"),
        ("Name;Brawn\nAda;1.000", "^Line 2: .*1.000"),
        ("Name,Brawm\nAda,3", "^Line 2: .*brawm"),
        ('Name,Sheet\nAda,"Brawn 3\nBo,Wits 3', "^Line 2: .*quote"),
        ("Ada: Brawn 3\x02", "^Line 1: .*control character"),
        ("Ada: " + "knife, " * 500, "^Line 1 is too long"),
        ("".join(f"Guard {n}: Wits 3\n" for n in range(101)), "^Line 101: .*the limit is 100"),
        ('{"format": 1}', "/gm load"),
    ],
    ids=lambda value: value[-20:],
)
def test_one_fault_refuses_the_whole_list_and_gives_the_line(text, why):
    with pytest.raises(Refusal, match=why):
        read_characters(SYSTEM, text)


def test_a_pdfs_bullets_are_read_and_the_same_code_inside_a_word_is_not():
    assert plain("Abilities:\x84 Bite\n\x84 Claws") == "Abilities:• Bite\n• Claws"
    with pytest.raises(Refusal, match="Line 1"):
        plain("\xc3\x84rger")
