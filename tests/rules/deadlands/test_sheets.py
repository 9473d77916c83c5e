import json
from pathlib import Path

import pytest

from bot.rules.files.characters import read_characters
from bot.rules.files.text import decode_text
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM
from tests.rules.deadlands.helpers import train
from tests.rules.game import Game

SAMPLES = Path(__file__).parents[2] / "samples" / "deadlands"
RIDER, POSSE, SAVAGED = (
    (SAMPLES / name).read_text("utf-8") for name in ("gulch-rider.txt", "posse.txt", "savaged.json")
)
RIDERS_SHEET = (
    "Agility d8, Smarts d4, Spirit d6, Strength d12+1, Vigor d6, Climbing d6, Driving (Locomotive) d4, "
    "Riding d8, Shooting d6, Toughness 6, Parry 2, armour 1, Wild Card"
)


def read_back(text):
    return SYSTEM.sheet_text(SYSTEM.parse_sheet(text))


def imported(text):
    return {recruit.name: recruit.sheet for recruit in read_characters(SYSTEM, text).recruits}


class TestTyped:
    def test_unnamed_attributes_are_d6_and_a_character_is_a_wild_card(self):
        assert read_back("chips 0, Riding d8, Toughness 6, Agility d8") == (
            "Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6, Riding d8, "
            "Toughness 6, chips 0, Wild Card"
        )

    @pytest.mark.parametrize(
        ("typed", "read"),
        [
            ("agi d8 str d10", "Agility d8, Smarts d6, Spirit d6, Strength d10"),
            ("AGILITY: D8; vigour=1d10.", "Vigor d10"),
            ("agid10", "Agility d10"),
            ("Strength d12 + 1", "Strength d12+1"),
            ("Strength d4−1", "Strength d4-1"),
            ("Smarts d4 (A)", "Smarts d4,"),
            ("Athletics d8", "Climbing d8"),
            ("climb d8", "Climbing d8"),
            ("driving d6", "Driving (Locomotive) d6"),
            ("Driving (wagon) d6", "Driving (Wagon) d6"),
            ("“Agility d8”", "Agility d8"),
            ("Toughness: 7 (2)", "Toughness 7, armour 2"),
            ("extra crew quick level-headed", "Quick, Level Headed, crew, extra"),
            ("rifle, knife", "rifle 2d8, knife Str+d4"),
            ("weapon: 2d6+1", "weapon 2d6+1"),
            ("2d8", "weapon 2d8"),
            ("Str+d6", "weapon Str+d6"),
            ("weapon d6", "weapon Str+d6"),
            ("knife d6 crew", "knife Str+d6, crew"),
            ("Shooting d8 Navy .36 (2d6+1)", "Shooting d8, Navy .36 2d6+1"),
            ("Riding crop Str + d4", "Riding crop Str+d4"),
            ("pistol 1d8", "pistol 1d8"),
        ],
    )
    def test_a_sheet_is_read_as_people_type_it_and_reads_back(self, typed, read):
        assert read in read_back(typed)
        assert read_back(read_back(typed)) == read_back(typed)

    @pytest.mark.parametrize(
        ("typed", "why"),
        [
            ("Agilty d8", "Did you mean Agility"),
            ("Agilty 1d8", "Did you mean Agility"),
            ("Agility d7", "Use d4, d6, d8, d10 or d12"),
            ("Agility 8", "Write stats like"),
            ("Agility 2d8", "Write stats like"),
            ("Toughness d8", "Write stats like"),
            ("Toughness 6.5", "Write stats like"),
            ("Toughness 900", "from 0 to 50"),
            ("chips -1", "from 0 to 50"),
            ("cannon 99d6", "1 to 10 dice"),
            ("agi d8, Agility d6", "gives Agility twice"),
            ("Marksmen", "Did you mean Marksman"),
        ],
    )
    def test_what_is_unclear_is_refused_with_the_reason(self, typed, why):
        with pytest.raises(Refusal, match=why):
            SYSTEM.parse_sheet(typed)

    def test_an_edit_changes_only_what_it_names(self):
        game = train("roof", sheet="crew, Quick, rifle, chips 2")
        game.do("gm hurt", "Ada")
        game.do("character edit", "Ada", sheet="Vigor d8, no Riding, not crew, no Toughness, unarmed")
        assert "Vigor d8, Climbing d6, chips 2, Quick, Wild" in SYSTEM.sheet_text(game["Ada"].sheet)
        assert game["Ada"].sheet.wounds == 1

    def test_a_stat_block_on_one_line_is_a_sheet_and_says_what_it_left_out(self):
        told = Game(SYSTEM).add("Rider", " ".join(RIDER.split()), count=2)
        assert RIDERS_SHEET in told
        assert told.count("Ignored: the text “Gulch Rider” and Pace.") == 1

    def test_flags_can_follow_a_stat_block(self):
        assert read_back(f"{RIDER}, chips 0, extra").endswith("chips 0, extra")


class TestStatBlocks:
    def test_broken_lines_are_joined_and_unused_sections_are_listed(self):
        assert imported(RIDER) == {"Gulch Rider": RIDERS_SHEET}
        assert read_characters(SYSTEM, RIDER).ignored == ("Pace",)

    def test_several_come_at_once_with_prose_edges_and_gear(self):
        assert imported(POSSE) == {
            "Señora Vega": "Agility d10, Smarts d8, Spirit d8, Strength d6, Vigor d8, "
            "Climbing d8, Fighting d6, Knowledge (Railroads) d6, Shooting d10, skill Whittling d4, "
            "Toughness 6, Parry 5, Quick, Marksman, Steady Hands, note Greedy, note Wanted, note lariat, "
            "Long pistol 2d6+1, boot knife Str+d4, Wild Card",
            "Yard Dog": "Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6, Fighting d6, Notice d10, "
            "Toughness 4, Parry 5, note Size -1, Bite Str+d4, extra",
        }
        assert read_characters(SYSTEM, POSSE).ignored == (
            "the text “She has robbed this line twice, and knows every culvert on …”",
            "Charisma",
            "Pace",
        )

    @pytest.mark.parametrize(
        "text",
        [
            RIDER.replace("\n", " "),
            RIDER.replace("\n", "\n\n"),
            RIDER.replace("Attributes:", "**Attributes:**").replace("Gulch Rider", "## Gulch Rider"),
            RIDER.replace("Gulch Rider", "Gulch Rider (Wild Card)"),
            RIDER.replace(", ", "; ").replace("Skills", "SKILLS"),
            RIDER.replace("Spirit d6,", "Spirit").replace("Strength", "d6, Strength"),
            f"Foes of the Line\n\n{RIDER}He rides alone.\n",
        ],
    )
    def test_the_layout_does_not_matter(self, text):
        assert imported(text) == {"Gulch Rider": RIDERS_SHEET}

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
    def test_nor_does_the_encoding(self, encoding):
        data = POSSE.replace("−", "–").replace("\n", "\r\n").encode(encoding)
        assert imported(decode_text(data)) == imported(POSSE)

    @pytest.mark.parametrize(
        ("text", "why"),
        [
            (RIDER.removeprefix("Gulch Rider\n"), "Line 1: .*no name"),
            (RIDER + RIDER.removeprefix("Gulch Rider\n"), "Line 6: .*no name"),
            (RIDER + "Other\nSkills: Riding d4", "Line 7: .*no Attributes"),
            (RIDER + "Gear: " + "rope, " * 81, "Line 6: .*limit is 80 items"),
            ("Other\nSkills: Riding d4", "Line 2: .*Attributes"),
        ],
    )
    def test_an_error_gives_the_line(self, text, why):
        with pytest.raises(Refusal, match=why):
            imported(text)

    def test_name_and_sheet_lines_are_still_read(self):
        assert list(imported("Ada: agi d8; Toughness: 6\nBo: Bandit")) == ["Ada", "Bo"]


class TestSavaged:
    def test_the_generic_export_is_read(self):
        assert imported(SAVAGED) == {
            "Doc Peña": "Agility d8, Smarts d10, Spirit d6, Strength d12+1, Vigor d8, "
            "Climbing d6, Healing d10, Weird Science d8, Toughness 7, Parry 5, "
            "Level Headed, Healer, note Curious, Wild Card"
        }

    def test_a_list_of_them_may_have_extras_and_numbers_in_other_forms(self):
        goon = {
            "name": "Goon",
            "wildcard": False,
            "attributes": [{"name": "Vigor", "dieValue": 8.0, "mod": "-1"}],
        }
        assert imported(json.dumps([json.loads(SAVAGED), goon]))["Goon"].endswith("Vigor d8-1, extra")

    @pytest.mark.parametrize(
        ("text", "why"),
        [
            ('{"name": "Doc", "attribute_assignments": {}}', "generic JSON export instead"),
            ('{"format": 1}', "no attributes"),
            (SAVAGED.replace('"wildcard": true,', '"wildcard": true'), "Line 4"),
        ],
    )
    def test_anything_else_is_refused_with_the_cause(self, text, why):
        with pytest.raises(Refusal, match=why):
            imported(text)
