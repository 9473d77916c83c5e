"""The speed of free dice, in CPU time: `python -m tests.bench.dice`."""

import random
from contextlib import suppress
from statistics import median
from time import process_time

import d20

from bot.rules import dice
from bot.rules.dice.parser import parse
from bot.rules.refusal import Refusal, quoted
from bot.rules.rolls import ways
from tests.rules.dice.corpus import HEAVIEST, expression, mangled

FUZZED = 20_000
COMPARED = 200
"""Few enough for both parsers' caches to hold them all."""
REPEATS = 9


def seconds(work, *args):
    start = process_time()
    with suppress(Refusal):
        work(*args)
    return process_time() - start


def slowest(work, texts):
    """The ten slowest are timed again, so that a stray garbage collection does not pick the winner."""

    def cold(text):
        parse.cache_clear()
        ways.cache_clear()
        return seconds(work, text)

    suspects = sorted(texts, key=cold)[-10:]
    took, text = max((median(cold(text) for _ in range(5)), text) for text in suspects)
    return f"{took * 1e3:.2f} ms, for {quoted(text.encode(errors='replace').decode())}"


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
    runs = [(seconds(ours), seconds(theirs)) for _ in range(REPEATS)]
    mine, other = (median(column) / len(texts) * 1e6 for column in zip(*runs, strict=True))
    return f"{mine:.1f} µs against d20's {other:.1f} µs: {other / mine:.1f}x as fast"


def main():
    rng = random.Random(6)
    fuzzed = [*HEAVIEST, *(mangled(rng) for _ in range(FUZZED))]
    print(
        f"Slowest roll of {len(fuzzed):,} (goal 10 ms):", slowest(lambda text: dice.roll(text, rng), fuzzed)
    )
    print("Slowest odds of the first 500:", slowest(lambda text: dice.chance(text, 20), fuzzed[:500]))
    candidates = dict.fromkeys(expression(rng) for _ in range(COMPARED * 3))
    texts = [text for text in candidates if "d" in text][:COMPARED]
    print(f"Parse, roll and format, mean of {len(texts)} expressions (goal 2x):")
    print("  first sight:  ", compare(texts, cached=False))
    print("  parse cached: ", compare(texts, cached=True))


if __name__ == "__main__":
    main()
