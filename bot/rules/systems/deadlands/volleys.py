"""Rolls of several Shooting or Fighting dice at once."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise
from math import factorial, prod

from bot.rules.runtime.rolls import Die, Thrown, explode, signed
from bot.rules.systems.deadlands.rolls import CRITICAL, WILD_DIE, Score, added, short_of, verdict
from bot.rules.text.wording import counted


@dataclass(frozen=True, slots=True)
class Volley:
    """Trait dice that each count, with one Wild Die that may stand in for the lowest."""

    sides: int
    wild: bool
    modifier: int
    tn: int
    marks: tuple[int, ...]
    """The totals at which the result changes, from the lowest. Anything under the first is a miss."""
    count: int = 1
    strays_on: int = 0
    """A miss that shows this face or a lower one goes astray."""
    fumbles_on: int = 0
    """So many 1s are a fumble, whatever the Wild Die shows."""
    coarse: bool = False
    """The odds need know only whether any went astray, and not how many."""

    def throw(self, die: Die) -> Thrown[Score]:
        dice = [explode(die, self.sides) for _ in range(self.count)]
        text, totals = ", ".join(map(added, dice)), [sum(faces) for faces in dice]
        second = 0
        if self.wild:
            faces = explode(die, WILD_DIE)
            second, text = sum(faces), f"{text}, wild {added(faces)}"
        elif 2 * totals.count(1) > self.count:
            second = die(WILD_DIE)
            text += f", then {second} on a d6"
        score = self._read(totals, second)
        if score.critical:
            return Thrown(score, f"{text}. Critical Failure!", min(-1, score.total - self.tn))
        kept = self._kept(totals, second)
        if self.count > 1:
            modified = [total + self.modifier for total in kept]
            hits = sum(total >= self.tn for total in modified)
            working = ", ".join(map(str, modified))
            result = f"{counted(hits, 'hit').capitalize()}." if hits else "Failed."
        else:
            working = f"{kept[0]}{signed(self.modifier)} = {score.total}"
            result = verdict(score.total, self.tn)
        text += f"; {working}. {result}" if self.modifier else f". {result}"
        return Thrown(score, text, score.total - self.tn)

    def chances(self) -> Mapping[Score, Fraction]:
        (faces, own), (seconds, other) = self._spans(self.sides), self._spans(WILD_DIE)
        weights: Counter[Score] = Counter()
        for totals in combinations_with_replacement(faces, self.count):
            orders = factorial(self.count) // prod(map(factorial, Counter(totals).values()))
            weight = orders * prod(faces[total] for total in totals)
            for second, share in seconds.items():
                weights[self._read(totals, second)] += weight * share
        return {score: Fraction(weight, own**self.count * other) for score, weight in weights.items()}

    def _spans(self, sides: int) -> tuple[dict[int, int], int]:
        """The lowest total of each run that reads alike, with its weight, and what the weights are out of."""
        starts = sorted({1, 2, self.strays_on + 1, *(max(1, mark - self.modifier) for mark in self.marks)})
        whole = sides ** (starts[-1] // sides + 1)
        below = [*(short_of(start, sides, whole) for start in starts), whole]
        spans = zip(starts, pairwise(below), strict=True)
        return {start: high - low for start, (low, high) in spans if high > low}, whole

    def _kept(self, totals: Sequence[int], second: int) -> list[int]:
        return sorted([*totals, second] if self.wild else totals, reverse=True)[: self.count]

    def _read(self, totals: Sequence[int], second: int) -> Score:
        ones = totals.count(1)
        critical, fumbled = second == 1 and 2 * ones > self.count, 0 < self.fumbles_on <= ones
        kept = self._kept(totals, second)
        bands = [0 if critical else self._band(total) for total in kept]
        # The Wild Die saves the lowest die from going astray only by hitting in its place.
        saved = self.wild and not critical and self._band(second) > 0
        strays = sum(total <= self.strays_on and (critical or not self._band(total)) for total in totals)
        best = 1 if critical else kept[0]
        rest = tuple(self.marks[band - 1] for band in bands[1:] if band)
        return Score(
            CRITICAL if critical else bands[0],
            best + self.modifier,
            rest,
            min(max(0, strays - saved), 1 if self.coarse else self.count),
            fumbled,
        )

    def _band(self, total: int) -> int:
        return bisect_right(self.marks, total + self.modifier)
