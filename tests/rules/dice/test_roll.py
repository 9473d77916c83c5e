from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import dice
from bot.rules.model.refusal import Refusal
from tests.dice import ScriptedDice
from tests.rules.dice.corpus import HEAVIEST, PIECES


def rolled(text, *faces, target=None):
    rng = ScriptedDice(strict=True)
    rng.script(*faces)
    lines = dice.roll(text, rng, target)
    assert not rng.faces
    return "\n".join(line.text for line in lines)


@pytest.mark.parametrize(
    ("text", "faces", "told"),
    [
        ("2D6", [3, 4], "2d6: [3, 4] = 7"),
        ("D20", [20], "1d20: [20] = 20"),
        ("d3", [3], "1d3: [3] = 3"),
        ("d%", [100], "1d100: [100] = 100"),
        ("1d6 + 2", [5], "1d6+2: [5]+2 = 7"),
        ("2 d6", [1, 2], "2d6: [1, 2] = 3"),
        ("2 d6 + 1 d4", [1, 2, 3], "2d6+1d4: [1, 2]+[3] = 6"),
        ("2d6−1", [1, 2], "2d6-1: [1, 2]-1 = 2"),
        ("２ｄ６＋１", [1, 2], "2d6+1: [1, 2]+1 = 4"),
        ("1D6x4", [5], "1d6×4: [5]×4 = 20"),
        ("(2d6+1)*2", [3, 4], "(2d6+1)×2: ([3, 4]+1)×2 = 16"),
        ("1+d6*2", [3], "1+1d6×2: 1+[3]×2 = 7"),
        ("10-d6-1", [3], "10-1d6-1: 10-[3]-1 = 6"),
        ("-d4+-1", [3], "-1d4+-1: -[3]+-1 = -4"),
        ("d6/2", [5], "1d6/2: [5]/2 = 2\nDivision rounds down."),
    ],
)
def test_dice_roll_as_meant(text, faces, told):
    assert rolled(text, *faces) == told


@pytest.mark.parametrize(
    ("text", "faces", "told"),
    [
        ("4d6kh3", [1, 5, 3, 6], "4d6kh3: [6, 5, 3; dropped 1] = 14"),
        ("4d6dl1", [1, 5, 3, 6], "4d6kh3: [6, 5, 3; dropped 1] = 14"),
        ("4d6 dh1", [1, 5, 3, 6], "4d6kl3: [1, 3, 5; dropped 6] = 9"),
        ("2d20kl1", [17, 4], "2d20kl1: [4; dropped 17] = 4"),
        ("2d20kh+1", [17, 4], "2d20kh1+1: [17; dropped 4]+1 = 18"),
    ],
)
def test_dice_are_kept_or_dropped(text, faces, told):
    assert rolled(text, *faces) == told


def test_each_die_explodes_on_its_own_top_face_before_the_next_is_thrown():
    assert rolled("2d6!+1d4!", 6, 6, 1, 4, 4, 2) == "2d6!+1d4!: [6+6+1, 4]+[4+2] = 23"


@pytest.mark.parametrize("text", ["5k3", "5K3", "5d10!k3", "5d10k3!", "5d10!!kh3"])
def test_roll_and_keep_adds_explosions_to_their_die_before_keeping(text):
    assert rolled(text, 10, 4, 10, 5, 8, 5, 1) == "5d10!kh3: [10+5, 10+4, 8; dropped 5, 1] = 37"


@pytest.mark.parametrize(("text", "read", "total"), [("12k6", "10d10!kh8", 16), ("13k9", "(10d10!+20)", 40)])
def test_roll_and_keep_throws_ten_dice_at_most(text, read, total):
    result, note = rolled(text, *[2] * 10).split("\n")
    assert result.startswith(f"{read}: ")
    assert result.endswith(f" = {total}")
    assert "past ten" in note


@pytest.mark.parametrize("text", ["s8", "sw8", "SWd8", "sw d8"])
def test_a_wild_card_keeps_the_better_of_trait_die_and_wild_die(text):
    assert rolled(text, 8, 3, 2) == "Wild Card d8 vs 4: 8+3 = 11, wild 2. Total 11. Success with 1 raise."


@pytest.mark.parametrize(
    ("text", "faces", "told"),
    [
        ("s10t6", [5, 3], "Wild Card d10 vs 6: 5, wild 3. Total 5. Failed."),
        ("s8+2", [1, 2], "Wild Card d8+2 vs 4: 1, wild 2. Total 2+2 = 4. Success."),
        ("s8+2t6-1", [1, 5], "Wild Card d8+1 vs 6: 1, wild 5. Total 5+1 = 6. Success."),
        (
            "s4w8",
            [1, 8, 4],
            "Wild Card d4 (wild d8) vs 4: 1, wild 8+4 = 12. Total 12. Success with 2 raises.",
        ),
        ("s8+4", [1, 1], "Wild Card d8+4 vs 4: 1, wild 1. Critical Failure."),
        ("e6", [6, 1], "Extra d6 vs 4: 6+1 = 7. Total 7. Success."),
        ("e6", [1, 1], "Extra d6 vs 4: 1, then 1 on the d6 that checks a 1. Critical Failure."),
        ("e6", [1, 6], "Extra d6 vs 4: 1, then 6 on the d6 that checks a 1. Total 1. Failed."),
    ],
)
def test_a_trait_roll_is_graded(text, faces, told):
    assert rolled(text, *faces) == told


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("2d6 for the guard", "for the guard"),
        ("2d6 # guard", "guard"),
        ("2d6#+1d4 if he is Drunk", "+1d4 if he is Drunk"),
        ("2d6 kill Bandit 2", "kill Bandit 2"),
        ("2d6 for guard #2", "for guard #2"),
        ("2d6, xp", "xp"),
        ("2d6 (damage)", "(damage)"),
        ("2d6 @everyone", "@everyone"),
        ("2d6 <@&12>", "<@&12>"),
        ("2d6 # \x02Ada\x03", "Ada"),
    ],
)
def test_words_after_the_dice_are_a_label(text, label):
    assert rolled(text, 3, 4) == f"{label}\n2d6: [3, 4] = 7"


@pytest.mark.parametrize("text", ["1d6 1d20", "d6 d20", "1d6, 1d20", "d6;d20", "1d6 and 1d20"])
def test_two_rolls_are_both_made(text):
    assert rolled(text, 2, 19) == "1d6: [2] = 2\n1d20: [19] = 19"


def test_a_target_is_met_by_equalling_it():
    assert rolled("2d6", 3, 4, target=7) == "2d6 vs 7: [3, 4] = 7. Success."
    assert rolled("2d6 vs 8", 3, 4) == "2d6 vs 8: [3, 4] = 7. Failed."
    assert rolled("e6", 5, target=6) == "Extra d6 vs 6: 5. Total 5. Failed."


def test_two_targets_that_disagree_are_refused():
    with pytest.raises(Refusal, match="target 6, and the option says 8"):
        rolled("d6 s8t6", target=8)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("9999999d6", "too many dice: the limit is 200"),
        ("150d6+51d4", "too many dice"),
        ("1d1!", "explode for ever"),
        ("1d0", "from 1 to 1,000 sides"),
        ("d1001", "from 1 to 1,000 sides"),
        ("0d6", "at least one die"),
        ("(" * 400 + "d6" + ")" * 400, "the limit is 200 characters"),
        ("(" * 21 + "d6" + ")" * 21, "nest too deep"),
        ("d6 " * 11, "too many rolls"),
        ("d6+1000001", "too large"),
        ("s8t100001", "target is too far"),
        ("s8+101", "modifier is too large"),
        (" ", "Say what to roll"),
        ("7", "does not start with dice"),
        ("2d6 3", "“3” does not start with dice"),
        ("fireball", "can't read “fireball”"),
        ("2d6+", "stops short"),
        ("(2d6", "never closed"),
        ("2d6)", r"can't read “\)”"),
        ("2d6 + str", "can't read “str”"),
        ("2d6*1.5", "can't read “.5”"),
        ("2d6²", "can't read “²”"),
        ("d6/0", "divided by 0"),
        ("d6/2d4", "can't read “/2d4”"),
        ("s8+1d6", r"can't read “\+1d6”"),
        ("s7", "d4, d6, d8, d10 or d12"),
        ("e6w6", "no Wild Die"),
        ("2d6kh3", "no more than it rolls"),
        ("2d6dl2", "at least one die"),
        ("3k5", "number rolled comes first"),
        ("d6+2 d8", "one set of dice, or a number and then a second roll"),
        ("2d6 fire + 1d4 cold", "a label or part of the roll"),
        ("2d6 fire -1", "a label or part of the roll"),
        ("2d6 plus 3", "a label or part of the roll"),
    ],
)
def test_what_cannot_be_rolled_whole_is_refused_before_any_die(text, why):
    with pytest.raises(Refusal, match=why):
        rolled(text)


def test_the_largest_roll_shows_every_face_and_its_total():
    told = rolled("200d1000", *[1000] * 200)
    assert told.count("1000,") == 199
    assert told.endswith("= 200000")
    assert len(told) < 1_500


def test_faces_that_would_not_fit_give_way_to_the_total():
    told = rolled("200d1000! # all in", *[1000, 999] * 200)
    assert told == "all in\n200d1000!: 399800\nThere were too many faces to show."


def length(lines):
    return len("\n".join(line.text for line in lines))


@pytest.mark.parametrize("text", HEAVIEST)
def test_the_heaviest_requests_fit_one_message(text):
    assert length(dice.roll(text, Random(1), -100_000)) < 1_500
    assert length(dice.chance(text, None)) < 1_500


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join), st.none() | st.integers())
def test_any_text_gives_a_roll_or_a_refusal(text, target):
    try:
        told = dice.roll(text, Random(1), target)
    except Refusal:
        with pytest.raises(Refusal):
            dice.chance(text, target)
    else:
        assert 0 < length(told) < 1_500
        assert 0 < length(dice.chance(text, target)) < 1_500
