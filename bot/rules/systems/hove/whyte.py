"""Wheel arrangements in Whyte notation, and what a locomotive can tow."""

import re
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.text.names import straight
from bot.rules.text.wording import quoted

MOST_DRIVERS = 60

_ENGINE = re.compile(r" ?([0-9]{1,2}(?: ?- ?[0-9]{1,2})*) ?(?:[SPW]?T)? ?")


@dataclass(frozen=True)
class Arrangement:
    name: str
    drivers: int

    def tows(self, *, armoured: bool) -> int:
        """One 4-wheeled piece of stock per two driving wheels, or per three if armoured, rounded down."""
        return self.drivers // (3 if armoured else 2)


@lru_cache(maxsize=256)
def arrangement(text: str) -> Arrangement:
    """Read 0-6-0T, 4-8-8-4, a Garratt's 4-6-2+2-6-4 or a Mallet's 4-8+8-4."""
    typed = " ".join(straight(text).upper().replace("O", "0").split())
    engines = _engines(typed)
    if not engines or len(typed) > limits.NAME_LENGTH:
        raise Refusal(
            f"I can't read {quoted(text)} as a wheel arrangement. "
            "Count the leading, driving and trailing wheels, like 0-6-0, 4-8-8-4 or 4-6-2+2-6-4."
        )
    name = typed.replace(" ", "")
    if any(wheels % 2 for engine in engines for wheels in engine):
        raise Refusal(f"{name} has an odd count. Whyte notation counts wheels, not axles: 4-6-2, not 2-3-1.")
    drivers = [sum(engine[1:-1]) for engine in engines]
    if not all(drivers):
        raise Refusal(f"{name} has an engine with no driving wheels. They are the inner number: 6 in 0-6-0.")
    if sum(drivers) > MOST_DRIVERS:
        raise Refusal(f"{name} has {sum(drivers)} driving wheels. The limit is {MOST_DRIVERS}.")
    return Arrangement(name, sum(drivers))


def _engines(typed: str) -> list[list[int]]:
    """Each engine's leading, driving and trailing counts. Nothing, if the text is not Whyte notation."""
    parts = []
    for part in typed.split("+"):
        if not (found := _ENGINE.fullmatch(part)):
            return []
        parts.append([int(wheels) for wheels in found[1].split("-")])
    if all(len(part) >= 3 for part in parts):
        return parts
    # A Mallet's plus stands between sets of drivers, where a Garratt's joins whole engines.
    mallet = [len(part) for part in parts] == [2, *[1] * (len(parts) - 2), 2]
    return [[wheels for part in parts for wheels in part]] if mallet else []
