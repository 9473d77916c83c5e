"""Acing dice. Their totals have no limit, so the odds see only the band that a total falls in."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import comb

from bot.rules.runtime.rolls import Die, Thrown, explode, signed, ways

RAISE = 4
WILD_DIE = 6
CRITICAL = -1


@dataclass(frozen=True, slots=True)
class Score:
    band: int
    """How many of the roll's marks the total reached."""
    total: int = field(compare=False)
    """As thrown. In the odds it is the mark that the band starts at, or just short of the first."""
    rest: tuple[int, ...] = ()
    """In a volley: the mark that each other die reached, if it reached one."""
    strays: int = 0
    fumbled: bool = False

    @property
    def critical(self) -> bool:
        return self.band == CRITICAL

    def reaches(self, tn: int) -> bool:
        return self.total >= tn and not self.critical


@dataclass(frozen=True, slots=True)
class TraitRoll:
    sides: int
    wild: bool
    modifier: int
    tn: int
    also: tuple[int, ...] = ()
    """Other totals at which the rule's result changes."""
    coarse: bool = False
    """Nothing that the odds report turns on the TN or a Critical Failure, so they follow `also` alone."""
    open: bool = False
    """The total itself is what counts, so no verdict is given."""

    @property
    def marks(self) -> list[int]:
        return sorted(set(self.also) if self.coarse else {self.tn, *self.also})

    def throw(self, die: Die) -> Thrown[Score]:
        faces = explode(die, self.sides)
        best, text, perfect = sum(faces), added(faces), False
        if self.wild:
            wild = explode(die, WILD_DIE)
            best, text = max(best, sum(wild)), f"{text}, wild {added(wild)}"
            critical, perfect = best == 1, len(faces) > 1 and len(wild) > 1
        elif best == 1:
            second = die(WILD_DIE)
            critical, text = second == 1, f"1, then {second} on a d6"
        else:
            critical = False
        total = best + self.modifier
        if critical:
            return Thrown(Score(CRITICAL, total), f"{text}. Critical Failure!", min(-1, total - self.tn))
        if self.modifier:
            text += f"; {best}{signed(self.modifier)} = {total}"
        if self.open:
            return Thrown(Score(bisect_right(self.marks, total), total), f"{text}.")
        text += f". {'Critical Success! ' if perfect and total >= self.tn else ''}{verdict(total, self.tn)}"
        return Thrown(Score(bisect_right(self.marks, total), total), text, total - self.tn)

    def chances(self) -> Mapping[Score, Fraction]:
        marks = self.marks
        highest = max(1, marks[-1] - self.modifier)
        own, wild = self.sides ** (highest // self.sides + 1), WILD_DIE ** (highest // WILD_DIE + 1)
        # Two 1s are as likely for an Extra as for a Wild Card, and come out of the band that a 1 falls in.
        critical = own * wild // (self.sides * WILD_DIE)
        short = []
        for mark in marks:
            need = mark - self.modifier
            both = short_of(need, self.sides, own) * (short_of(need, WILD_DIE, wild) if self.wild else wild)
            short.append(max(0, both - critical))
        if self.coarse:
            return _bands(marks, [*(count + critical for count in short), own * wild], own * wild)
        bands = _bands(marks, [*short, own * wild - critical], own * wild)
        return {Score(CRITICAL, 1 + self.modifier): Fraction(critical, own * wild), **bands}


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice that ace and are summed, as damage is."""

    dice: tuple[tuple[int, int], ...]
    """Each a count and its sides."""
    bonus: int = 0
    marks: tuple[int, ...] = ()
    """The totals at which the rule's result changes, from the lowest."""
    aces: bool = True

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{sides}" for count, sides in self.dice if count)
        return f"{dice}{signed(self.bonus)}" if dice else str(self.bonus)

    def __bool__(self) -> bool:
        return self.bonus > 0 or not self.flat

    @property
    def flat(self) -> bool:
        """Whether it is a plain number, with no die to throw."""
        return not any(count for count, _ in self.dice)

    def marked(self, marks: tuple[int, ...]) -> "Pool":
        return Pool(self.dice, self.bonus, marks, self.aces)

    def plus(self, bonus: int) -> "Pool":
        return Pool(self.dice, self.bonus + bonus, self.marks, self.aces)

    def raised(self) -> "Pool":
        """With the d6 that a raise adds."""
        return Pool((*self.dice, (1, 6)), self.bonus, self.marks, self.aces)

    def throw(self, die: Die) -> Thrown[Score]:
        thrown = [
            explode(die, sides) if self.aces else [die(sides)]
            for count, sides in self.dice
            for _ in range(count)
        ]
        total = sum(map(sum, thrown)) + self.bonus
        terms = [f"({'+'.join(map(str, faces))})" if faces[1:] else str(faces[0]) for faces in thrown]
        working = "+".join(terms) + signed(self.bonus)
        text = f"{total}." if self.flat or working == str(total) else f"{working} = {total}."
        return Thrown(Score(bisect_right(self.marks, total), total), text)

    def chances(self) -> Mapping[Score, Fraction]:
        cap = max(1, self.marks[-1] - self.bonus)
        (weights, whole), *others = [
            (_acing if self.aces else _plain)(count, sides, cap) for count, sides in self.dice
        ]
        for more, theirs in others:
            weights = [sum(weights[part] * more[t - part] for part in range(t + 1)) for t in range(cap)]
            whole *= theirs
        below = [0, *accumulate(weights)]
        return _bands(self.marks, [*(below[max(0, mark - self.bonus)] for mark in self.marks), whole], whole)


@lru_cache(maxsize=1_024)
def chance_of_passing(roll: TraitRoll) -> Fraction:
    """For a roll whose only mark is its TN."""
    return sum((chance for score, chance in roll.chances().items() if score.band > 0), Fraction(0))


def verdict(total: int, tn: int) -> str:
    raises = (total - tn) // RAISE
    return "Failed." if raises < 0 else {0: "Success.", 1: "A raise."}.get(raises, f"{raises} raises.")


def added(faces: Sequence[int]) -> str:
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if len(faces) > 1 else str(faces[0])


def short_of(need: int, sides: int, whole: int) -> int:
    """How many times in `whole` one acing die stays under `need`."""
    aces, rest = divmod(max(0, need - 1), sides)
    reaching: int = whole * (sides - rest) // sides ** (aces + 1)
    return whole - reaching


@lru_cache(maxsize=512)
def _acing(count: int, sides: int, cap: int) -> tuple[Sequence[int], int]:
    """The weight of each total under `cap`, and what the weights are out of.

    Each die ends on a face below its top, so a total is a throw of dice one side smaller, plus the aces.
    """
    if not count:
        return [1] + [0] * (cap - 1), 1
    most_aces, weights = cap // sides, [0] * cap
    for aces in range(most_aces + 1):
        weight = comb(count + aces - 1, aces) * sides ** (most_aces - aces)
        for rest, throws in ways(count, sides - 1).items():
            if (total := aces * sides + rest) >= cap:
                break
            weights[total] += weight * throws
    return weights, sides ** (count + most_aces)


def _plain(count: int, sides: int, cap: int) -> tuple[Sequence[int], int]:
    return [ways(count, sides).get(total, 0) for total in range(cap)], sides**count


def _bands(marks: Sequence[int], below: Sequence[int], whole: int) -> dict[Score, Fraction]:
    """Each band's chance, from the weight below each mark and then the weight of them all."""
    starts = (marks[0] - 1, *marks)
    return {
        Score(band, starts[band]): Fraction(high - low, whole)
        for band, (low, high) in enumerate(pairwise([0, *below]))
        if high > low
    }
