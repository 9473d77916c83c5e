"""Reading an effect, on texts that are made to be awkward."""

from contextlib import suppress
from random import Random

from bot.rules.model.refusal import Refusal
from bot.rules.rulings.language import parse
from cogs import SYSTEMS
from tests.bench.findings import Finding, cpu_seconds, ms
from tests.rules.rulings.texts import WORDS

TEXTS = 2_000


def _read(system, text):
    with suppress(Refusal):
        parse.__wrapped__(system, text)


def measure():
    rng = Random(0)
    texts = ["".join(rng.choices(WORDS, k=rng.randint(1, 40)))[:200] for _ in range(TEXTS)]
    worst = max(cpu_seconds(_read, system, text) for system in SYSTEMS.values() for text in texts)
    return [
        Finding(
            f"The slowest of {TEXTS:,} effects in each system", ms(worst), goal="10 ms", holds=worst <= 0.01
        )
    ]
