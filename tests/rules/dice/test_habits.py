"""What people bring from other dice bots."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import Die, d

from bot.rules import dice
from bot.rules.dice.savage import Trait
from bot.rules.dice.spread import bounds
from bot.rules.model.refusal import Refusal
from tests.rules.dice.test_chance import counted, told
from tests.rules.dice.test_roll import rolled


@pytest.mark.parametrize(
    ("texts", "faces", "result"),
    [
        ("d66|D66", [4, 2], "1d66: [42] = 42\nA d66 is one d6 for each digit."),
        ("D666", [1, 6, 3], "1d666: [163] = 163\nA d666 is one d6 for each digit."),
        ("2 2d6k1|2#2d6k1", [1, 2, 6, 5], "2d6kh1: [2; dropped 1] = 2\n2d6kh1: [6; dropped 5] = 6"),
        ("2d8 ie8|2d8 ie|2d8e8|2d8 exploding|2d8 !", [8, 8, 1, 3], "2d8!: [8+8+1, 3] = 20"),
        ("2d8 ie7", [7, 8, 1, 3], "2d8ie7: [7+8+1, 3] = 19"),
        ("2d6eo6|2d6 eo", [6, 6, 3], "2d6eo6: [6+6, 3] = 15"),
        ("2d6 e5", [5, 6, 3], "2d6eo5: [5+6, 3] = 14"),
        (
            "4d6 d1|4d6d1|4d6 k3|4d6 drop the lowest|4d6 drop lowest|4d6, dropping the lowest die|4d6 keep 3"
            "|4d6 keep the best three|4d6 keep 3 highest",
            [1, 5, 3, 6],
            "4d6kh3: [6, 5, 3; dropped 1] = 14",
        ),
        ("3d6+2 drop the highest|3d6dh+2", [1, 5, 3], "3d6kl2+2: [1, 3; dropped 5]+2 = 6"),
        ("3d6 r2|3d6ro<3|3d6ro1ro2|3d6 reroll 1s and 2s", [1, 2, 3, 2, 6], "3d6ro<=2: [1→2, 3, 2→6] = 11"),
        ("2d6ro1|2d6r1|2d6 reroll ones", [1, 1, 2], "2d6ro1: [1→1, 2] = 3"),
        ("2d6ro2", [1, 2, 4], "2d6ro2: [1, 2→4] = 5"),
        ("d6rr1|d6 ir1", [1, 1, 4], "1d6rr1: [1→1→4] = 4"),
        ("2d6mi2", [1, 4], "2d6mi2: [1→2, 4] = 6"),
        ("2d8 ! axe|2d8 !axe", [8, 3], "axe\n2d8: [8, 3] = 11"),
        ("2d8+1 ! axe, 2 hands", [8, 3], "axe, 2 hands\n2d8+1: [8, 3]+1 = 12"),
        ("2d8! axe", [8, 1, 3], "axe\n2d8!: [8+1, 3] = 12"),
        ("1d20+5 adv|d20+5 with advantage", [4, 17], "2d20kh1+5: [17; dropped 4]+5 = 22"),
        ("d4+d20 dis Stealth", [2, 4, 17], "Stealth\n1d4+2d20kl1: [2]+[4; dropped 17] = 6"),
        ("d20 adv vs 9|d20 vs 9 adv", [4, 9], "2d20kh1 vs 9: [9; dropped 4] = 9. Success."),
        (
            "1d20+5 vs AC 15|1d20+5>=15|d20+5 > 14|d20+5 against DC 15",
            [10],
            "1d20+5 vs 15: [10]+5 = 15. Success.",
        ),
        ("3d10>=7|3d10 > 6", [7, 6, 10], "3d10>=7: [7✓, 6, 10✓] = 2 successes"),
        ("3d10>=7 vs 2", [7, 6, 1], "3d10>=7 vs 2: [7✓, 6, 1] = 1 success. Failed."),
        ("2d10 t7 f1 ie10|2d10!>=7f1", [10, 8, 1], "2d10ie10>=7f1: [10✓+8✓, 1✗] = 1 success"),
        ("2d6>=7", [3, 4], "2d6 vs 7: [3, 4] = 7. Success."),
        ("4dF+2|4df + 2", [1, 2, 3, 3], "4dF+2: [−, 0, +, +]+2 = 3"),
        ("d100<=60|d100 under 60|d% < 61", [60], "1d100 vs 60 or under: [60] = 60. Success."),
        ("3d6<=10", [4, 4, 3], "3d6 vs 10 or under: [4, 4, 3] = 11. Failed."),
        (
            "2d6[fire]+1d4[Cold]|2d6 [fire] + d4 [Cold]",
            [3, 4, 2],
            "2d6[fire]+1d4[Cold]: [3, 4] (7 fire)+[2] (Cold) = 9",
        ),
        ("3d6!+9t5", [6, 1, 1, 1], "3d6!+9 vs 5: [6+1, 1, 1]+9 = 18. Success with 3 raises."),
        ("2k2t5", [9, 9], "2d10! vs 5: [9, 9] = 18. Success."),
        ("2e6", [3, 4], "Extra d6 vs 4: 3. Total 3. Failed.\nExtra d6 vs 4: 4. Total 4. Success."),
        (
            "3s8",
            [8, 1, 2, 3, 5],
            "Wild Card 3d8 vs 4: 8+1 = 9, 2, 3, wild 5. "
            "Totals 9 (Success with 1 raise), 5 (Success), 3 (Failed).",
        ),
        ("3s8", [1, 7, 1, 1], "Wild Card 3d8 vs 4: 1, 7, 1, wild 1. Critical Failure."),
    ],
)
def test_a_habit_rolls_as_it_was_meant(texts, faces, result):
    for text in texts.split("|"):
        assert rolled(text, *faces) == result, text


@pytest.mark.parametrize(
    "label", ["disarm", "keep watch", "drop it", "defend", "fire", "rage", "mind", "iedit"]
)
def test_a_label_that_starts_like_a_modifier_is_still_a_label(label):
    assert rolled(f"2d6 {label}", 3, 4) == f"{label}\n2d6: [3, 4] = 7"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("11 4d6k3", "too many rolls"),
        ("11s8", "too many rolls"),
        ("10 21d6", "too many dice"),
        ("0 1d6", "at least once"),
        ("d6rr<6", "no more than half"),
        ("d6ro7", "some of a d6's faces"),
        ("d6ie2", "upper half"),
        ("d6mi7", "no face 7"),
        ("4d6k3 drop the lowest", "Say it once"),
        ("4d6>=4k3", "either kept or counted"),
        ("2d6 adv", "one die twice"),
        ("s8 under 4", "must reach"),
        ("2d6+2d8 drop the lowest for luck, drop the lowest", "a label or part of the roll"),
        ("2d8 axe ie8", "a label or part of the roll"),
        ("d100 over 60", "a label or part of the roll"),
        ("d66 k1", "a label or part of the roll"),
    ],
)
def test_a_habit_that_cannot_be_rolled_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        rolled(text)


@pytest.mark.parametrize(
    ("text", "ours", "theirs"),
    [
        ("6x4d6k3", "6*4d6k3", ", ".join(["4d6k3"] * 6)),
        ("4 d20+3", "4d20+3", ", ".join(["d20+3"] * 4)),
        ("3d6 e6", "3d6, e6", "3d6eo6"),
        ("3d6e6", "3d6!", "3d6eo6"),
        ("+d20+1 # Hit", "d20+1 # Hit", "d20+1 adv # Hit"),
        ("-d20", "-1d20", "d20 dis"),
        ("6d10 t7", "6d10 vs 7", "6d10>=7"),
        ("2d6>=5", "2d6>4", "2d6 vs 5"),
        ("2d8 ! axe", "2d8 # axe", "2d8! # axe"),
        ("5d6 d3", "5d6, d3", "5d6k2"),
    ],
)
def test_what_reads_two_ways_keeps_its_meaning_and_offers_the_other(text, ours, theirs):
    parse = dice.parser.parse
    assert parse(text) == parse(ours)
    assert parse(dice.other_reading(text).text) == parse(theirs)


@pytest.mark.parametrize(
    "text", ["2d6+1", "2d6t7", "d20 t15", "6*4d6", "30x2d6", "2d6 d8", "3d6 e8", "2d6>=7", "s8"]
)
def test_what_reads_one_way_offers_nothing(text):
    assert dice.other_reading(text) is None


def once(sides, faces):
    return d(sides).map(lambda face: d(sides) if face in faces else face)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("d66", d(6) * 10 + d(6)),
        ("4dF+2", 4 @ Die([-1, 0, 1]) + 2),
        ("4d6 r2", 4 @ once(6, (1, 2))),
        ("4d6ro1k3", once(6, (1,)).highest(4, 3)),
        ("2d6rr1", 2 @ Die(range(2, 7))),
        ("3d6mi3", 3 @ d(6).map(lambda face: max(face, 3))),
        ("3d6eo5", 3 @ d(6).explode([5, 6], depth=1)),
        ("6d10>=7", 6 @ d(10).map(lambda face: int(face >= 7))),
        ("6d10>=7f1", 6 @ d(10).map(lambda face: (face >= 7) - (face == 1))),
        ("d20+5 adv", d(20).highest(2, 1) + 5),
        ("2d6[fire]+1d4[cold]", 2 @ d(6) + d(4)),
    ],
)
def test_the_new_forms_have_exactly_the_chances_that_icepool_gives(text, oracle):
    term, totals = counted(text)
    assert bounds(term) == (oracle.min_outcome(), oracle.max_outcome())
    for target in oracle.outcomes():
        assert totals.reaches(target) == oracle.probability(">=", target)


def test_dice_that_explode_from_a_lower_face_have_the_chances_that_icepool_gives():
    term, totals = counted("2d6ie5")
    oracle = 2 @ d(6).explode([5, 6], depth=8)
    assert bounds(term) == (2, float("inf"))
    assert all(totals.reaches(target) == oracle.probability(">=", target) for target in range(2, 36))


@pytest.mark.parametrize(("count", "modifier"), [(2, 0), (3, 0), (3, 3)])
def test_several_trait_dice_have_the_chances_of_every_way_to_throw_them(count, modifier):
    """Against 4 an ace on a d4 or d6 always succeeds, so each may be followed by a 1."""
    trait, seen = Trait(4, 6, modifier, count), Counter()
    for *faces, wild in product(*[range(1, 5)] * count, range(1, 7)):
        script = iter([one for face in faces for one in ([4, 1] if face == 4 else [face])] + [wild, 1])
        seen[trait.throw(lambda sides: next(script), 4).count("Success")] += 1  # noqa: B023
    assert trait.successes(4) == [Fraction(seen[n], seen.total()) for n in range(count + 1)]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("d100 under 60", "1d100: 60.0% to roll 60 or under."),
        ("6 2d6 vs 7", "2d6: 58.3% to reach 7."),
        ("2d10>=6", "2d10>=6: 75.0% to reach 1 success. On average 1.0."),
        ("d4!t4", "1d4!: 25.0% to reach 4. A raise or more 6.3%, two or more 1.6%."),
        ("2s4", "Wild Card 2d4 vs 4: successes 1+ 69.8%, 2 25.0%. Critical Failure 7.3%."),
    ],
)
def test_the_odds_of_a_new_form_say_what_they_are_of(text, answer):
    assert told(text) == answer
