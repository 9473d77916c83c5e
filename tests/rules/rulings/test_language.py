from random import Random

import pytest

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Zone
from bot.rules.rulings import moves
from bot.rules.rulings.language import Damage, Gain, Half, Heal, Lose, Relocate, ThrownOff, parse
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.any_game import SYSTEM
from cogs import SYSTEMS
from tests.rules.rulings.texts import WORDS


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("2d6 damage", [Damage(Dice(2, 6))]),
        ("5 damage, Prone.", [Damage(5), Gain("prone")]),
        ("d8 + 1 fire dmg", [Damage(Dice(1, 8, 1))]),
        ("heal 1d8", [Heal(Dice(1, 8))]),
        ("half", [Half()]),
        ("thrown off", [ThrownOff()]),
        ("to car 3 roof", [Relocate(3, Zone.ROOF)]),
        ("to the roof of car 3", [Relocate(3, Zone.ROOF)]),
        ("asleep for 3 rounds", [Gain("asleep", None, 3)]),
        ("blinded −4 for 1 round", [Gain("blinded", -4, 1)]),
        ("not prone", [Lose("prone")]),
        ("covered in soot", [Gain("covered in soot")]),
        ('"shakn"', [Gain("shakn")]),
        ("nothing", []),
    ],
)
def test_what_an_effect_means(text, effect):
    assert list(parse(SYSTEM, text)) == effect


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("prone, 2d6", "2d6 damage"),
        ("2d6 damge", "2d6 damage"),
        ("shakn", "shaken"),
        ("throw off", "thrown off"),
        ("prone and blinded", "commas"),
        ("999d6 damage", "number of dice"),
        ("to car 99", "car's number"),
        ("asleep for 0 rounds", "rounds"),
        (", ".join(["prone"] * (limits.EFFECT_PARTS + 1)), "parts"),
        ("x" * (limits.EFFECT_LENGTH + 1), "too long"),
    ],
)
def test_what_cannot_be_read_is_refused_with_help(text, hint):
    with pytest.raises(Refusal, match=hint):
        parse(SYSTEM, text)


@pytest.mark.parametrize(
    ("text", "ruling"),
    [
        ("Bolt (Spellcasting vs 4: 2d6 damage)", Ruling("Spellcasting", 4, success="2d6 damage")),
        (
            "Trip (Athletics +2 vs Agility: prone; else prone)",
            Ruling("Athletics", None, "Agility", 2, "prone", "prone"),
        ),
        (
            "Breath (save Dex vs 12: 4d6 damage; else half)",
            Ruling("Dex", 12, "", 0, "half", "4d6 damage", True),
        ),
        ("Potion (use: heal 1d8)", Ruling(success="heal 1d8")),
    ],
)
def test_a_move_is_taken_out_of_a_sheet_and_is_written_back_as_it_was_typed(text, ruling):
    rest, (move,) = moves.split(SYSTEM, f"hp 9, {text}, AC 12")
    assert (rest, move.ruling, moves.text(move)) == ("hp 9, AC 12", ruling, text)


@pytest.mark.parametrize("key", SYSTEMS)
def test_any_text_gives_an_effect_or_a_refusal(key):
    """How long the worst of these take is measured by `make bench ARGS=effects`."""
    system, rng, read = SYSTEMS[key], Random(key), 0
    for _ in range(150):
        scraps = [*WORDS, *(chr(rng.randrange(0x3000)) for _ in range(5))]
        text = "".join(rng.choices(scraps, k=rng.choice((1, 2, 3, 5, 40))))
        try:
            effect = parse(system, text)
            found = moves.split(system, f"Bolt (use: {text})")[1]
        except Refusal as refusal:
            assert 0 < len(str(refusal)) < 1_000  # noqa: PT017
        else:
            read += 1
            assert len(effect) <= limits.EFFECT_PARTS
            assert moves.split(system, ", ".join(map(moves.text, found)))[1] == found, text
    assert read
