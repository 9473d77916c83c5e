"""The rolls that are more than a total of dice."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from bot.rules.model import limits
from bot.rules.runtime.rolls import Die, Thrown
from bot.rules.text.wording import counted

MOST_CHANGE = 6
_SWINGS = {swing: 6 - abs(swing) for swing in range(-5, 6)}
"""In how many ways one d6 less another makes each number."""


def approach(speed: int, figure: int) -> int:
    """The new speed: up to 6 nearer the figure than the old, and 0 at the least."""
    return max(0, speed - MOST_CHANGE, min(figure, speed + MOST_CHANGE, limits.SPEED))


@dataclass(frozen=True, slots=True)
class Momentum:
    """The first d6 less the second varies the figure. Read as the train's new speed."""

    speed: int
    figure: int

    @property
    def can_stall(self) -> bool:
        return not approach(self.speed, self.figure + min(_SWINGS))

    def throw(self, die: Die) -> Thrown[int]:
        plus, minus = die(6), die(6)
        figure = self.figure + plus - minus
        speed = approach(self.speed, figure)
        held = f" From {self.speed}, it can only reach {speed}." if speed != figure else ""
        return Thrown(speed, f"{self.figure}+{plus}-{minus} = {figure}.{held}")

    def chances(self) -> Mapping[int, Fraction]:
        return _by_swing(lambda swing: approach(self.speed, self.figure + swing))


@dataclass(frozen=True, slots=True)
class Melee:
    """Both sides' d6 as one roll, with the raiders `edge` ahead. Read as 1 if they win, -1 if they lose."""

    edge: int

    def throw(self, die: Die) -> Thrown[int]:
        return Thrown(self._result(die(6) - die(6)), "")

    def chances(self) -> Mapping[int, Fraction]:
        return _by_swing(self._result)

    def _result(self, swing: int) -> int:
        return max(-1, min(1, self.edge + swing))


def _by_swing(reading: Callable[[int], int]) -> dict[int, Fraction]:
    throws: Counter[int] = Counter()
    for swing, count in _SWINGS.items():
        throws[reading(swing)] += count
    return {read: Fraction(count, 36) for read, count in throws.items()}


@dataclass(frozen=True, slots=True)
class Volley:
    """So many d6, each hitting on `need` or more. Read as the hits, up to the `most` that matter."""

    dice: int
    need: int
    most: int

    @property
    def hitting(self) -> str:
        return f"hitting on {self.need}{'' if self.need == 6 else '+'}"

    def throw(self, die: Die) -> Thrown[int]:
        faces = [die(6) for _ in range(self.dice)]
        hits = sum(face >= self.need for face in faces)
        told = counted(hits, "hit") if hits else "No hits"
        return Thrown(min(hits, self.most), f"{' '.join(map(str, faces))}. {told}.")

    def chances(self) -> Mapping[int, Fraction]:
        faces = max(0, min(6, 7 - self.need))
        ways = [
            comb(self.dice, hits) * faces**hits * (6 - faces) ** (self.dice - hits)
            for hits in range(min(self.most, self.dice))
        ]
        throws = 6**self.dice
        ways.append(throws - sum(ways))
        return {hits: Fraction(count, throws) for hits, count in enumerate(ways) if count}
