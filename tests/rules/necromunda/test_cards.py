import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.notation import EXAMPLE
from bot.rules.systems.necromunda.sheet import Weapon
from tests.rules.necromunda.battle import PLAIN


def retyped(text):
    return SYSTEM.sheet_text(SYSTEM.parse_sheet(text))


def edited(text, change):
    return SYSTEM.sheet_text(SYSTEM.edit_sheet(SYSTEM.parse_sheet(text), change))


def test_a_card_is_twelve_values_in_order_and_then_extras():
    sheet = SYSTEM.parse_sheet('6" 2+ 3+ 4 5 2 6+ 3 8+ 9+ 10+ 11+, save 5+, autogun, leader, credits 95')
    assert (sheet.movement, sheet.weapon_skill, sheet.ballistic_skill, sheet.strength) == (6, 2, 3, 4)
    assert (sheet.toughness, sheet.wounds, sheet.initiative, sheet.attacks) == (5, 2, 6, 3)
    assert (sheet.leadership, sheet.cool, sheet.willpower, sheet.intelligence) == (8, 9, 10, 11)
    assert (sheet.save, sheet.weapons[0].name, sheet.leader, sheet.credits) == (5, "autogun", True, 95)


def test_there_is_no_save_unless_one_is_given():
    assert SYSTEM.parse_sheet(PLAIN).save is None


@pytest.mark.parametrize(
    "typed",
    [
        EXAMPLE,
        "5” 4 4 3 3 1 4 1 7 7 7 7; Sv 5; Autogun; LEADER; 95 credits",
        "5\t4+\t4+\t3\t3\t1\t4+\t1\t7+\t7+\t7+\t7+\t5+ save\tauto gun\tleader\tcost: 95",
        "5'',4,4,3,3,1,4,1,7,7,7,7,leader,credits 95,autogun,save 5+",
        "M WS BS S T W I A Ld Cl Wil Int\n5in 4+ 4+ 3 3 1 4+ 1 7+ 7+ 7+ 7+ save 5+, autogun, leader, cr 95",
        'autogun, leader, M5" WS4+ BS4+ S3 T3 W1 I4+ A1 Ld7+ Cl7+ Wil7+ Int7+, armour 5+, credits 95',
    ],
)
def test_a_card_reads_the_same_however_it_is_typed(typed):
    assert retyped(typed) == EXAMPLE


def test_a_heading_pasted_with_the_values_is_kept_as_a_title():
    assert retyped("Vex 5” 3 4 3 3 2 3 2 6 6 7 7") == '5" 3+ 4+ 3 3 2 3+ 2 6+ 6+ 7+ 7+, title Vex'


@pytest.mark.rule("necromunda/shooting")
def test_a_weapons_profile_can_be_typed():
    typed = f"{PLAIN}, Carbine (8”/20”, acc +1/−1, S4, AP−2, D2, ammo 5+, RF 1), pick (melee, S+1, AP-1)"
    assert SYSTEM.parse_sheet(typed).weapons == [
        Weapon("Carbine", 8, 20, 1, -1, strength=4, ap=-2, damage=2, ammo=5, rapid_fire=1),
        Weapon("pick", strength=1, ap=-1),
    ]
    assert retyped(retyped(typed)) == retyped(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("5 4 4 3 3 1 4 1 7 7 7", "11 values"),
        (f"{PLAIN} 95", "13 values"),
        ("autogun", "lacks M, WS"),
        ('5" 7+ 4+ 3 3 1 4+ 1 7+ 7+ 7+ 7+', "WS runs from 2\\+ to 6\\+"),
        ('5" 4+ 3 3 4+ 1 4+ 1 7+ 7+ 7+ 7+', "T runs from 1 to 10"),
        (f"{PLAIN}, autogn", "Did you mean autogun"),
        (f"{PLAIN}, save 5+, save 4+", "two values for save"),
        (f"{PLAIN}, save {'9' * 900}", "Save runs from"),
        (f"{PLAIN}, gun (S3)", "needs a range"),
        (f"{PLAIN}, gun (20/8, S3)", "short range beyond"),
        (f"{PLAIN}, gun (8/20, S3, blase)", "can't read “blase”"),
        (f"{PLAIN}, gun (8/20, S3, S4)", "twice over"),
        (f"{PLAIN}, gun (8/20, S3, D9)", "past a limit"),
        (f"{PLAIN}, pick (melee, S4)", "takes only S\\+"),
        (f"{PLAIN}{', knife' * 6}", "at most 5 weapons"),
    ],
)
def test_a_faulty_card_is_refused_with_the_reason(typed, why):
    with pytest.raises(Refusal, match=why):
        SYSTEM.parse_sheet(typed)


def test_an_edit_changes_only_what_it_names():
    assert edited(EXAMPLE, "BS 3+, no autogun, shotgun, no save, not leader") == (
        '5" 4+ 3+ 3 3 1 4+ 1 7+ 7+ 7+ 7+, shotgun, credits 95'
    )
    assert edited(EXAMPLE, PLAIN.replace('5"', '6"')) == EXAMPLE.replace('5"', '6"')


def test_a_whole_new_card_replaces_the_kit():
    assert edited(EXAMPLE, f"{PLAIN}, knife") == f"{PLAIN}, knife"


def test_an_edit_keeps_the_wounds_already_lost():
    sheet = SYSTEM.parse_sheet(PLAIN)
    sheet.wounds, sheet.flesh_wounds = 0, 1
    sheet = SYSTEM.edit_sheet(sheet, "W 3")
    assert (sheet.wounds, sheet.flesh_wounds) == (2, 1)
    with pytest.raises(Refusal, match="no Toughness"):
        SYSTEM.edit_sheet(sheet, "T 1")
