"""The game's dice."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import NamedTuple, TypeVar

from bot.rules.runtime.rolls import Die, Thrown, signed
from bot.rules.text.wording import counted, listed

R = TypeVar("R", bound=Hashable)

FACES = range(1, 7)
FIREPOWER_HITS = (1, 1, 1, 2, 2, 3)


def _enumerated(count: int, read: Callable[[Sequence[int]], R]) -> dict[R, Fraction]:
    """The chances of a few d6, by reading every way that they can fall."""
    ways = Counter(read(faces) for faces in product(FACES, repeat=count))
    return {reading: Fraction(number, 6**count) for reading, number in ways.items()}


def _throw(die: Die, count: int) -> tuple[list[int], str]:
    faces = [die(6) for _ in range(count)]
    return faces, ", ".join(map(str, faces))


class Grade(Enum):
    PASSED = auto()
    FAILED = auto()
    FUMBLED = auto()
    """A natural 1, where that is worse than failing."""

    def __bool__(self) -> bool:
        return self is Grade.PASSED


@dataclass(frozen=True, slots=True)
class D6Check:
    """A d6 that passes on the target or higher. A natural 1 always fails."""

    target: int
    modifier: int = 0
    fumbles: bool = False
    six_passes: bool = False

    def _read(self, faces: Sequence[int]) -> Grade:
        (face,) = faces
        if face == 1:
            return Grade.FUMBLED if self.fumbles else Grade.FAILED
        passed = face + self.modifier >= self.target or (face == 6 and self.six_passes)
        return Grade.PASSED if passed else Grade.FAILED

    def throw(self, die: Die) -> Thrown[Grade]:
        face = die(6)
        grade, margin = self._read([face]), face + self.modifier - self.target
        working = f"{face}{signed(self.modifier)} = {face + self.modifier}" if self.modifier else str(face)
        if face == 1 and (self.fumbles or margin >= 0):
            working = "a natural 1"
        verdict = "Passed" if grade else "Failed"
        return Thrown(grade, f"{working}. {verdict}.", max(margin, 0) if grade else min(margin, -1))

    def chances(self) -> Mapping[Grade, Fraction]:
        return _enumerated(1, self._read)


@dataclass(frozen=True, slots=True)
class Pool:
    """Several d6 at one target, read as how many pass. Natural 1s fail."""

    count: int
    target: int
    noun: str
    plural: str = ""

    def throw(self, die: Die) -> Thrown[int]:
        faces, shown = _throw(die, self.count)
        passed = sum(face >= max(2, self.target) for face in faces)
        told = counted(passed, self.noun, self.plural) if passed else f"No {self.noun}"
        return Thrown(passed, f"{shown}. {told}.")

    def chances(self) -> Mapping[int, Fraction]:
        good, count = max(0, 7 - max(2, self.target)), self.count
        ways = {k: comb(count, k) * good**k * (6 - good) ** (count - k) for k in range(count + 1)}
        return {passed: Fraction(number, 6**count) for passed, number in ways.items() if number}


@dataclass(frozen=True, slots=True)
class Whether:
    """A d6 that brings something about on the target or higher, with the words for each result."""

    target: int
    so: str
    not_so: str

    def throw(self, die: Die) -> Thrown[bool]:
        face = die(6)
        return Thrown(face >= self.target, f"{face}. {self.so if face >= self.target else self.not_so}.")

    def chances(self) -> Mapping[bool, Fraction]:
        return _enumerated(1, lambda faces: faces[0] >= self.target)


def _mark(face: int, marks: tuple[int, ...]) -> int:
    return max((mark for mark in marks if mark <= face), default=1)


@dataclass(frozen=True, slots=True)
class MarkedCheck:
    """A check read as 0 if it fails, and otherwise as the highest of `marks` that its die reaches, or 1."""

    check: D6Check
    marks: tuple[int, ...]

    def throw(self, die: Die) -> Thrown[int]:
        face = die(6)
        thrown = self.check.throw(lambda _: face)
        return Thrown(_mark(face, self.marks) if thrown.reading else 0, thrown.text, thrown.margin)

    def chances(self) -> Mapping[int, Fraction]:
        return _enumerated(1, lambda faces: self.throw(lambda _: faces[0]).reading)


@dataclass(frozen=True, slots=True)
class MarkedPool:
    """A pool read as the dice that pass, best first, each as a `MarkedCheck` is."""

    pool: Pool
    marks: tuple[int, ...]

    def _read(self, face: int) -> int:
        return _mark(face, self.marks) if face >= max(2, self.pool.target) else 0

    def throw(self, die: Die) -> Thrown[tuple[int, ...]]:
        faces = [die(6) for _ in range(self.pool.count)]
        again = iter(faces)
        passed = sorted(filter(None, map(self._read, faces)), reverse=True)
        return Thrown(tuple(passed), self.pool.throw(lambda _: next(again)).text)

    def chances(self) -> Mapping[tuple[int, ...], Fraction]:
        count, faces = self.pool.count, Counter(map(self._read, FACES))
        chances = {}
        for fall in combinations_with_replacement(sorted(faces, reverse=True), count):
            orders = factorial(count) // prod(map(factorial, Counter(fall).values()))
            chances[tuple(filter(None, fall))] = Fraction(orders * prod(faces[one] for one in fall), 6**count)
        return chances


class Drift(NamedTuple):
    inches: int
    """Rearwards, or 0 for off the train."""
    misfire: bool = False


@dataclass(frozen=True, slots=True)
class Scatter:
    """A d6 of inches, then a d6 for direction: 1-2 forward, 3-4 back, 5-6 off the train."""

    @staticmethod
    def _read(faces: Sequence[int]) -> Drift:
        inches, direction = faces
        return Drift(0, inches == 1) if direction >= 5 else Drift(inches if direction >= 3 else -inches)

    def throw(self, die: Die) -> Thrown[Drift]:
        faces, shown = _throw(die, 2)
        drift = self._read(faces)
        way = f'{abs(drift.inches)}" {"back" if drift.inches > 0 else "forward"}'
        return Thrown(drift, f"{shown}. {way if drift.inches else 'Off the train'}.")

    def chances(self) -> Mapping[Drift, Fraction]:
        return _enumerated(2, self._read)


class Burst(NamedTuple):
    hits: int
    ammo_checks: int


@dataclass(frozen=True, slots=True)
class Firepower:
    """One Firepower die, or one for each point of Rapid Fire. Only Rapid Fire makes more than one hit."""

    rapid_fire: int

    def _read(self, faces: Sequence[int]) -> Burst:
        hits = sum(FIREPOWER_HITS[face - 1] for face in faces) if self.rapid_fire else 1
        return Burst(hits, faces.count(1))

    def throw(self, die: Die) -> Thrown[Burst]:
        faces, shown = _throw(die, self.rapid_fire or 1)
        burst = self._read(faces)
        told = [counted(burst.hits, "shot")]
        if burst.ammo_checks:
            told.append(counted(burst.ammo_checks, "Ammo check"))
        return Thrown(burst, f"{shown}. {listed(told)}.")

    def chances(self) -> Mapping[Burst, Fraction]:
        return _enumerated(self.rapid_fire or 1, self._read)


class Injury(NamedTuple):
    flesh_wounds: int = 0
    serious: bool = False
    out: bool = False

    def __str__(self) -> str:
        if self.out:
            return "Out of Action"
        flesh = [counted(self.flesh_wounds, "Flesh Wound")] if self.flesh_wounds else []
        return listed([*flesh, *(["Seriously Injured"] if self.serious else [])])


def _injury(faces: Sequence[int]) -> Injury:
    if 6 in faces:
        return Injury(out=True)
    return Injury(sum(face <= 2 for face in faces), any(face >= 3 for face in faces))


@dataclass(frozen=True, slots=True)
class InjuryDice:
    """1-2 a Flesh Wound, 3-5 Seriously Injured, 6 Out of Action. Every die counts."""

    count: int

    def throw(self, die: Die) -> Thrown[Injury]:
        faces, shown = _throw(die, self.count)
        return Thrown(_injury(faces), f"{shown}. {_injury(faces)}.")

    def chances(self) -> Mapping[Injury, Fraction]:
        count = self.count
        ways = {Injury(k, k < count): comb(count, k) * 2**k * 3 ** (count - k) for k in range(count + 1)}
        ways[Injury(out=True)] = 6**count - 5**count
        return {injury: Fraction(number, 6**count) for injury, number in ways.items()}


@dataclass(frozen=True, slots=True)
class Recovery:
    """One Injury die, or the better of two. To the `frail`, one more Flesh Wound is worse than none."""

    count: int
    frail: bool = False
    injured: bool = True
    """Whether they are Seriously Injured already."""

    def _read(self, faces: Sequence[int]) -> Injury:
        injuries = (_injury([face]) for face in faces)
        return min(injuries, key=lambda injury: (injury.out, injury.serious != self.frail))

    def throw(self, die: Die) -> Thrown[Injury]:
        faces, shown = _throw(die, self.count)
        injury = self._read(faces)
        return Thrown(injury, f"{shown}. {'Still down' if injury.serious and self.injured else injury}.")

    def chances(self) -> Mapping[Injury, Fraction]:
        return _enumerated(self.count, self._read)
