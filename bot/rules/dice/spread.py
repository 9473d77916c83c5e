"""How an expression's totals are spread: counted if that is quick, and otherwise sampled."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import comb, inf, isinf
from random import Random

from bot.rules.dice.faces import NO_FACES, DieRules
from bot.rules.dice.terms import (
    OPERATORS,
    Brackets,
    Digits,
    Fate,
    Named,
    Negative,
    Number,
    Operation,
    Pool,
    Term,
    pools,
)
from bot.rules.runtime.rolls import ways

STEPS = 200_000
"""The budget of one request, in steps of roughly one multiplication or one sampled die."""
_MOST_TRIALS = 10_000
_ODD_DIE_STEPS, _EXPLOSION_STEPS, _RULED_STEPS = 3, 4, 24
"""What it costs to sample a Fate or a d66 die, one that explodes, and one with rules. A plain die is 1."""
_RARE = 100_000
"""A pool stops exploding at a depth that it reaches less than once in so many throws."""

Weights = Mapping[int, int]
"""Each total, and a whole number in proportion to its chance."""


@dataclass(frozen=True)
class Spread:
    weights: Weights
    trials: int = 0
    """How many throws were sampled. A counted spread has none."""

    def reaches(self, target: int) -> Fraction:
        enough = sum(weight for total, weight in self.weights.items() if total >= target)
        return Fraction(enough, sum(self.weights.values()))

    @property
    def mean(self) -> Fraction:
        moment = sum(total * weight for total, weight in self.weights.items())
        return Fraction(moment, sum(self.weights.values()))


def spread(term: Term, steps: int, dice: int) -> Spread:
    """`dice` is at least the number that `term` throws."""
    try:
        return Spread(_Counter(steps).weights(term))
    except _OverBudget:
        random = Random(0).random
        cost = dice * max(map(_steps_a_die, pools(term)), default=_ODD_DIE_STEPS) + 2 * len(str(term))
        trials = min(_MOST_TRIALS, steps // cost)
        totals = (term.throw(lambda sides: int(random() * sides) + 1)[0] for _ in range(trials))
        return Spread(Counter(totals), trials)


def _steps_a_die(pool: Pool) -> int:
    return _RULED_STEPS if pool.rules else _EXPLOSION_STEPS if pool.explodes else 1


def bounds(term: Term) -> tuple[float, float]:
    """The lowest and the highest total. Exploding dice make one or both infinite."""
    match term:
        case Number(value):
            return value, value
        case Pool(rules=DieRules() as rules):
            low, high = rules.bounds(term.sides)
            return term.keep * low, term.keep * high
        case Fate(count):
            return -count, count
        case Digits(count, digits):
            return count * int("1" * digits), count * int("6" * digits)
        case Pool():
            return term.keep, inf if term.explodes else term.keep * term.sides
        case Brackets(inner) | Named(inner):
            return bounds(inner)
        case Negative(inner):
            low, high = bounds(inner)
            return -high, -low
        case Operation(left, sign, right):
            return _combined(bounds(left), sign, bounds(right))


def _combined(left: tuple[float, float], sign: str, right: tuple[float, float]) -> tuple[float, float]:
    (low, high), (least, most) = left, right
    if sign == "+":
        return low + least, high + most
    if sign == "-":
        return low - most, high - least
    if sign == "/":
        return low if isinf(low) else low // least, high if isinf(high) else high // least
    corners = [one * other if one and other else 0 for one in left for other in right]
    return min(corners), max(corners)


class _OverBudget(Exception):
    pass


class _Counter:
    def __init__(self, steps: int) -> None:
        self._steps = steps

    def _spend(self, steps: int, bits: int = 0) -> None:
        """Steps on long integers cost more."""
        self._steps -= steps + steps * bits // 500
        if self._steps < 0:
            raise _OverBudget

    def weights(self, term: Term) -> Weights:
        match term:
            case Number(value):
                return {value: 1}
            case Pool():
                return self._pool(term)
            case Fate(count):
                return self._sum(dict.fromkeys((-1, 0, 1), 1), count)
            case Digits(count, digits):
                return self._sum({int("".join(one)): 1 for one in product("123456", repeat=digits)}, count)
            case Brackets(inner) | Named(inner):
                return self.weights(inner)
            case Negative(inner):
                return self._join({0: 1}, "-", self.weights(inner))
            case Operation(left, sign, right):
                return self._join(self.weights(left), sign, self.weights(right))

    def _join(self, left: Weights, sign: str, right: Weights) -> Weights:
        bits = max(left.values()).bit_length() + max(right.values()).bit_length()
        self._spend(len(left) * (len(right) + 1) * (2 if sign == "×" else 1), bits)
        operate = OPERATORS[sign]
        joined: defaultdict[int, int] = defaultdict(int)
        for one, weight in left.items():
            for other, other_weight in right.items():
                joined[operate(one, other)] += weight * other_weight
        return joined

    def _pool(self, pool: Pool) -> Weights:
        if pool.keep == pool.count and not (pool.explodes or pool.rules):
            self._spend(pool.count * (pool.count + 1) * pool.sides // 2)
            return ways(pool.count, pool.sides)
        die = self._ruled_die(pool, pool.rules) if pool.rules else _die(pool)
        self._spend(len(die))
        return self._kept(pool, die) if pool.keep < pool.count else self._sum(die, pool.count)

    def _sum(self, die: Weights, count: int) -> Weights:
        total = die
        for _ in range(count - 1):
            total = self._join(total, "+", die)
        return total

    def _ruled_die(self, pool: Pool, rules: DieRules) -> Weights:
        """Follow one die face by face, until what is still exploding is too rare to matter."""
        done: defaultdict[int, int] = defaultdict(int)
        exploding = defaultdict(int, {0: 1})
        faces, explode = rules.first_faces(pool.sides), rules.explode
        while exploding and (
            rules.explode_once or sum(exploding.values()) * _RARE * pool.count > sum(done.values())
        ):
            self._spend(2 * len(exploding) * len(faces) + len(done))
            scale, before = sum(faces.values()), list(exploding.items())
            done = defaultdict(int, {worth: weight * scale for worth, weight in done.items()})
            exploding = defaultdict(int)
            for face, weight in faces.items():
                _add(exploding if face in explode else done, before, rules.worth(face), weight)
            faces = dict.fromkeys(range(1, pool.sides + 1), 1)
            explode = NO_FACES if rules.explode_once else explode
        _add(done, list(exploding.items()), 0, 1)
        return done

    def _kept(self, pool: Pool, die: Weights) -> Weights:
        """Deal out values from best to worst. Once enough dice are kept, the rest need only be no better."""
        worse = sum(die.values())
        bits = worse.bit_length() * pool.count
        self._spend(len(die) * pool.keep * (pool.keep + 1), bits * 4)
        done: defaultdict[int, int] = defaultdict(int)
        # By how many dice have been dealt a value: the weight of each sum so far.
        hands: list[defaultdict[int, int]] = [defaultdict(int) for _ in range(pool.keep)]
        hands[0][0] = 1
        for value in sorted(die, reverse=pool.highest):
            weight, worse = die[value], worse - die[value]
            for dealt in reversed(range(pool.keep)):
                hand, left, wanted = list(hands[dealt].items()), pool.count - dealt, pool.keep - dealt
                self._spend(len(hand) * wanted, bits // 2)
                filling = (weight + worse) ** left - worse**left
                for showing in range(1, wanted):
                    throws = comb(left, showing) * weight**showing
                    filling -= throws * worse ** (left - showing)
                    _add(hands[dealt + showing], hand, value * showing, throws)
                _add(done, hand, value * wanted, filling)
        return done


def _add(into: defaultdict[int, int], hand: list[tuple[int, int]], gain: int, throws: int) -> None:
    for total, weight in hand:
        into[total + gain] += weight * throws


def _die(pool: Pool) -> Weights:
    """One die of a pool. The rare run of top faces that is cut short counts as the least it could become."""
    sides = pool.sides
    if not pool.explodes:
        return dict.fromkeys(range(1, sides + 1), 1)
    depth = 1
    while sides**depth < _RARE * pool.count:
        depth += 1
    weights = {
        tops * sides + face: sides ** (depth - tops - 1) for tops in range(depth) for face in range(1, sides)
    }
    return {**weights, depth * sides + 1: 1}
