"""Rolls of several Shooting or Fighting dice at once, and the damage of several hits as one roll."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from math import factorial, prod

from bot.rules.runtime.rolls import Die, Thrown, explode, signed
from bot.rules.systems.deadlands.rolls import CRITICAL, WILD_DIE, Pool, Score, added, short_of, verdict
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
            hits = sum(total + self.modifier >= self.tn for total in kept)
            text += f"; {', '.join(str(total + self.modifier) for total in kept)}" * bool(self.modifier)
            text += f". {counted(hits, 'hit').capitalize() if hits else 'Failed'}."
        else:
            text += f"; {kept[0]}{signed(self.modifier)} = {score.total}" * bool(self.modifier)
            text += f". {verdict(score.total, self.tn)}"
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
        bands = [0 if critical else self._band(total) for total in self._kept(totals, second)]
        # The Wild Die saves the lowest die from going astray only by hitting in its place.
        saved = self.wild and not critical and self._band(second) > 0
        strays = sum(total <= self.strays_on and (critical or not self._band(total)) for total in totals)
        best = 1 if critical else self._kept(totals, second)[0]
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


@dataclass(frozen=True, slots=True)
class Battering:
    """Hits on one target who soaks nothing, read as whether any told and the wounds of them all.

    Each pool's marks are Toughness and each raise above it.
    """

    pools: tuple[Pool, ...]
    shaken: bool
    room: int
    """The wounds that would take them out."""

    def throw(self, die: Die) -> Thrown[tuple[bool, int]]:
        state = (False, 0)
        for pool in self.pools:
            state = self._after(state, pool.throw(die).reading.band)
        return Thrown(state, counted(state[1], "wound"))

    def chances(self) -> Mapping[tuple[bool, int], Fraction]:
        states = {(False, 0): Fraction(1)}
        for pool in self.pools:
            before, states = states, {}
            for score, chance in _chances(pool):
                for state, so_far in before.items():
                    after = self._after(state, score.band)
                    states[after] = states.get(after, 0) + so_far * chance
        return states

    def _after(self, state: tuple[bool, int], band: int) -> tuple[bool, int]:
        told, wounds = state
        if not band:
            return state
        return True, min(self.room, wounds + max(band - 1, told or self.shaken))


@lru_cache(maxsize=256)
def _chances(pool: Pool) -> tuple[tuple[Score, Fraction], ...]:
    return tuple(pool.chances().items())
