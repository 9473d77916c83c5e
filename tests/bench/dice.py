"""The speed of free dice, in CPU time."""

import random
from contextlib import suppress
from statistics import median

import d20

from bot.rules import dice
from bot.rules.dice.parser import parse
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import ways
from bot.rules.text.wording import quoted
from tests.bench.findings import Finding, cpu_seconds, ms
from tests.rules.dice.corpus import HEAVIEST, expression, mangled

GOAL, SLOWEST_ROLL = 2, 0.01
FUZZED = 20_000
COMPARED = 200
"""Few enough for both parsers' caches to hold them all."""
REPEATS = 9


def slowest(work, texts):
    """The ten slowest are timed again, so that a stray garbage collection does not pick the winner."""

    def attempt(text):
        with suppress(Refusal):
            work(text)

    def cold(text):
        parse.cache_clear()
        ways.cache_clear()
        return cpu_seconds(attempt, text)

    suspects = sorted(texts, key=cold)[-10:]
    took, text = max((median(cold(text) for _ in range(5)), text) for text in suspects)
    return took, f"{ms(took)}, for {quoted(text.encode(errors='replace').decode())}"


def compare(texts, *, cached):
    """Both draw on the `random` module's Mersenne Twister, the only generator that d20 can use."""
    roller = d20.Roller()

    def ours():
        if not cached:
            parse.cache_clear()
        for text in texts:
            "\n".join([line.text for line in dice.roll(text, random)])

    def theirs():
        if not cached:
            roller._parse_cache.clear()
        for text in texts:
            str(roller.roll(text))

    ours()
    theirs()
    runs = [(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(REPEATS)]
    mine, other = (median(column) / len(texts) * 1e6 for column in zip(*runs, strict=True))
    return Finding(
        f"Parse, roll and format, {'an expression seen before' if cached else 'a new expression'}",
        f"{mine:.1f} µs, {other / mine:.1f}x as fast",
        f"{other:.1f} µs for d20",
        f"at least {GOAL}x",
        other >= GOAL * mine,
    )


def measure():
    rng = random.Random(6)
    fuzzed = [*HEAVIEST, *(mangled(rng) for _ in range(FUZZED))]
    candidates = dict.fromkeys(expression(rng) for _ in range(COMPARED * 3))
    texts = [text for text in candidates if "d" in text][:COMPARED]
    yield compare(texts, cached=False)
    yield compare(texts, cached=True)
    took, figure = slowest(lambda text: dice.roll(text, rng), fuzzed)
    work, goal = f"The slowest roll of {len(fuzzed):,} fuzzed", f"at most {SLOWEST_ROLL * 1e3:.0f} ms"
    yield Finding(work, figure, goal=goal, holds=took <= SLOWEST_ROLL)
    _, figure = slowest(lambda text: dice.chance(text, 20), fuzzed[:500])
    yield Finding("The slowest odds of the first 500", figure)
