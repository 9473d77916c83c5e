"""Rolls that join or divide the real ones, so that the odds have fewer branches to follow.

Only a table that is `tally_only` gets one, and only where nobody can spend a chip between its parts.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from bot.rules.runtime.rolls import Die, R, Roll, Thrown
from bot.rules.systems.deadlands.rolls import RAISE, Pool, Score, TraitRoll
from bot.rules.text.wording import counted


@dataclass(frozen=True, slots=True)
class Success:
    """Whether a roll reaches its TN. `Knowing` then gives the rest, which a button's figure never needs."""

    roll: Roll[Score]
    tn: int

    def throw(self, die: Die) -> Thrown[bool]:
        thrown = self.roll.throw(die)
        return Thrown(thrown.reading.reaches(self.tn), thrown.text)

    def chances(self) -> Mapping[bool, Fraction]:
        passing = Fraction(sum(chance for score, chance in _chances(self.roll) if score.reaches(self.tn)))
        return {False: 1 - passing, True: passing}


@dataclass(frozen=True, slots=True)
class Knowing:
    """A roll that is already known to have reached its TN, or not to have."""

    roll: Roll[Score]
    tn: int
    passed: bool

    def throw(self, die: Die) -> Thrown[Score]:
        while True:
            if (thrown := self.roll.throw(die)).reading.reaches(self.tn) == self.passed:
                return thrown

    def chances(self) -> Mapping[Score, Fraction]:
        kept = {
            score: chance for score, chance in _chances(self.roll) if score.reaches(self.tn) == self.passed
        }
        whole = sum(kept.values())
        return {score: chance / whole for score, chance in kept.items()}


@dataclass(frozen=True, slots=True)
class Contest:
    """Both halves of an opposed roll, read as what the first roller wins: 0, 1, or 2 with a raise."""

    attempt: TraitRoll
    resistance: TraitRoll
    """Its TN will be the attempt's total."""

    def throw(self, die: Die) -> Thrown[int]:
        mine = self.attempt.throw(die).reading
        won = 0 if mine.critical else _won(mine, self._resisting(mine).throw(die).reading)
        return Thrown(won, str(won))

    def chances(self) -> Mapping[int, Fraction]:
        wins: dict[int, Fraction] = defaultdict(Fraction)
        for mine, chance in _chances(self.attempt):
            if mine.critical:
                wins[0] += chance
                continue
            for theirs, share in _chances(self._resisting(mine)):
                wins[_won(mine, theirs)] += chance * share
        return wins

    def _resisting(self, mine: Score) -> TraitRoll:
        return replace(self.resistance, tn=mine.total, also=(mine.total - RAISE + 1,))


def _won(mine: Score, theirs: Score) -> int:
    if theirs.reaches(mine.total):
        return 0
    return 2 if mine.total - theirs.total >= RAISE else 1


@dataclass(frozen=True, slots=True)
class Blow:
    """A roll to hit and its damage, read as the damage alone. A miss falls short of the first mark."""

    to_hit: TraitRoll
    """Its marks are the TN and a raise."""
    damage: Pool

    def throw(self, die: Die) -> Thrown[Score]:
        pool = self._damage_of(self.to_hit.throw(die).reading)
        return pool.throw(die) if pool else Thrown(self._miss, "A miss.")

    def chances(self) -> Mapping[Score, Fraction]:
        scores: dict[Score, Fraction] = defaultdict(Fraction)
        for swing, chance in _chances(self.to_hit):
            pool = self._damage_of(swing)
            for score, share in _chances(pool) if pool else [(self._miss, Fraction(1))]:
                scores[score] += chance * share
        return scores

    def _damage_of(self, swing: Score) -> Pool | None:
        return {1: self.damage, 2: self.damage.raised()}.get(swing.band)

    @property
    def _miss(self) -> Score:
        return Score(0, self.damage.marks[0] - 1)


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
        if not self.pools:
            return {(False, 0): Fraction(1)}
        states: dict[tuple[bool, int], Fraction] = defaultdict(Fraction)
        for state, so_far in _chances(replace(self, pools=self.pools[:-1])):
            for score, chance in _chances(self.pools[-1]):
                states[self._after(state, score.band)] += so_far * chance
        return states

    def _after(self, state: tuple[bool, int], band: int) -> tuple[bool, int]:
        told, wounds = state
        if not band:
            return state
        return True, min(self.room, wounds + max(band - 1, told or self.shaken))


@lru_cache(maxsize=1_024)
def _chances(roll: Roll[R]) -> tuple[tuple[R, Fraction], ...]:
    return tuple(roll.chances().items())
