"""The six ways of reading a check. Each is a roll of a stat against a target, graded three ways."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import ClassVar

from bot.rules.runtime.hooks.referee import Grade
from bot.rules.runtime.rolls import Die, Thrown, signed

STEPS = ("Very easy", "Easy", "Medium", "Hard", "Very hard", "Nearly impossible")
MEDIUM = STEPS.index("Medium")
_MOST_DICE = 20
_VERDICTS = {Grade.FAILED: "Failed.", Grade.AT_A_COST: "Success, at a cost.", Grade.PASSED: "Success."}


def _graded(margin: int, *, in_full: bool) -> Grade:
    if margin < 0:
        return Grade.FAILED
    return Grade.PASSED if in_full else Grade.AT_A_COST


@dataclass(frozen=True)
class Reading(ABC):
    """One check. Subclasses say which dice are thrown, and what their faces come to."""

    stat: int
    """With every modifier added."""
    target: int | None = None
    """None is the reading's `usual`."""
    edge: int = 0
    """1 for advantage and -1 for disadvantage."""

    usual: ClassVar[int]
    untrained: ClassVar[int] = 0
    """The stat of someone whose sheet does not have it."""
    ladder: ClassVar[tuple[int, ...]]
    """A number for each of `STEPS`."""
    ladder_modifies: ClassVar[bool] = False
    """Those numbers are modifiers, and not targets."""
    point: ClassVar[int] = 1
    """What one point of cover or darkness is worth."""

    @property
    def needs(self) -> int:
        return self.usual if self.target is None else self.target

    @property
    @abstractmethod
    def dice(self) -> tuple[int, ...]:
        """The sides of each die."""

    @abstractmethod
    def total(self, faces: tuple[int, ...]) -> int: ...

    @abstractmethod
    def __str__(self) -> str: ...

    def margin(self, total: int) -> int:
        return total - self.needs

    def grade(self, total: int) -> Grade:
        return Grade.PASSED if self.margin(total) >= 0 else Grade.FAILED

    def working(self, faces: tuple[int, ...], total: int) -> str:
        return f"{', '.join(map(str, faces))} → {total}" if faces != (total,) else str(total)

    def totals(self) -> Mapping[int, int]:
        """In how many throws each total comes up."""
        return Counter(map(self.total, product(*(range(1, sides + 1) for sides in self.dice))))

    def throw(self, die: Die) -> Thrown[Grade]:
        faces = tuple(map(die, self.dice))
        grade = self.grade(total := self.total(faces))
        return Thrown(grade, f"{self.working(faces, total)}. {_VERDICTS[grade]}", self.margin(total))

    def chances(self) -> Mapping[Grade, Fraction]:
        throws: Counter[Grade] = Counter()
        for total, count in self.totals().items():
            throws[self.grade(total)] += count
        return {grade: Fraction(count, throws.total()) for grade, count in throws.items()}

    def _kept(self, faces: Iterable[int], *, low_is_good: bool = False) -> int:
        return max(faces) if (self.edge > 0) != low_is_good else min(faces)

    @property
    def _edge_text(self) -> str:
        return {1: " with advantage", 0: "", -1: " with disadvantage"}[self.edge]


class D20(Reading):
    usual, ladder = 15, (5, 10, 15, 20, 25, 30)

    @property
    def dice(self) -> tuple[int, ...]:
        return (20,) * (1 + abs(self.edge))

    def total(self, faces: tuple[int, ...]) -> int:
        return self._kept(faces) + self.stat

    def __str__(self) -> str:
        return f"d20{signed(self.stat)}{self._edge_text} vs {self.needs}"


class D100(Reading):
    """A target takes the stat's place. Advantage is a second tens die, and 1 always passes and 100 fails."""

    usual, untrained, point = 50, 25, 10
    ladder, ladder_modifies = (40, 20, 0, -20, -40, -60), True

    @property
    def needs(self) -> int:
        return max(1, min(99, self.stat))

    @property
    def dice(self) -> tuple[int, ...]:
        return (100, 10) if self.edge else (100,)

    def total(self, faces: tuple[int, ...]) -> int:
        others = ((tens % 10 * 10 + faces[0] % 10) or 100 for tens in faces[1:])
        return self._kept((faces[0], *others), low_is_good=True)

    def margin(self, total: int) -> int:
        return self.needs - total

    def working(self, faces: tuple[int, ...], total: int) -> str:
        fumble = total == 100 or (total >= 96 and self.needs < 50)
        degrees = {
            "a critical": total == 1,
            "extreme": total <= self.needs // 5,
            "hard": total <= self.needs // 2,
        }
        degree = "a fumble" if fumble else next((name for name, reached in degrees.items() if reached), "")
        return super().working(faces, total) + (degree and f", {degree}")

    def __str__(self) -> str:
        return f"d100{self._edge_text} at or under {self.needs}"


class TwoD6(Reading):
    usual, ladder, ladder_modifies = 7, (2, 1, 0, -1, -2, -3), True

    @property
    def dice(self) -> tuple[int, ...]:
        return (6,) * (2 + abs(self.edge))

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(sorted(faces, reverse=self.edge > 0)[:2]) + self.stat

    def grade(self, total: int) -> Grade:
        return _graded(self.margin(total), in_full=self.margin(total) >= 3)

    def __str__(self) -> str:
        return f"2d6{signed(self.stat)}{self._edge_text} vs {self.needs}"


class Highest(Reading):
    """With no dice, it is the lower of two."""

    usual, untrained = 4, 1
    ladder, ladder_modifies = (2, 1, 0, -1, -2, -3), True

    @property
    def _count(self) -> int:
        return min(_MOST_DICE, self.stat + self.edge)

    @property
    def dice(self) -> tuple[int, ...]:
        return (6,) * (self._count if self._count > 0 else 2)

    def total(self, faces: tuple[int, ...]) -> int:
        return max(faces) if self._count > 0 else min(faces)

    def grade(self, total: int) -> Grade:
        return _graded(self.margin(total), in_full=total == 6)

    def totals(self) -> Mapping[int, int]:
        if (count := self._count) <= 0:
            return super().totals()
        return {face: face**count - (face - 1) ** count for face in range(1, 7)}

    def __str__(self) -> str:
        return f"the {f'best of {self._count}d6' if self._count > 0 else 'lower of 2d6'} vs {self.needs}"


class Pool(Reading):
    """The target is what a die must show, and each 1 cancels a success. One success left is enough."""

    usual, untrained, ladder = 6, 2, (3, 4, 6, 8, 9, 10)

    @property
    def dice(self) -> tuple[int, ...]:
        return (10,) * max(1, min(_MOST_DICE, self.stat + self.edge))

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(-1 if face == 1 else face >= min(10, self.needs) for face in faces)

    def margin(self, total: int) -> int:
        return total - 1

    def totals(self) -> Mapping[int, int]:
        one_die, totals = Counter(self.total((face,)) for face in range(1, 11)), Counter({0: 1})
        for _ in self.dice:
            before, totals = totals, Counter()
            for (total, count), (more, faces) in product(before.items(), one_die.items()):
                totals[total + more] += count * faces
        return totals

    def working(self, faces: tuple[int, ...], total: int) -> str:
        botch = 1 in faces and total == -faces.count(1)
        return f"{', '.join(map(str, faces))} → {'a botch' if botch else f'{max(0, total)} net'}"

    def __str__(self) -> str:
        return f"{len(self.dice)}d10, each vs {self.needs}"


class Fate(Reading):
    """A tie is a success at a cost. Advantage is +2. Each die is thrown as a d3."""

    usual, ladder = 2, (0, 1, 2, 4, 6, 8)

    @property
    def dice(self) -> tuple[int, ...]:
        return (3,) * 4

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(face - 2 for face in faces) + self.stat + 2 * self.edge

    def grade(self, total: int) -> Grade:
        return _graded(self.margin(total), in_full=self.margin(total) > 0)

    def working(self, faces: tuple[int, ...], total: int) -> str:
        return f"{' '.join('-0+'[face - 1] for face in faces)} → {total}"

    def __str__(self) -> str:
        return f"4dF{signed(self.stat + 2 * self.edge)} vs {self.needs}"


@dataclass(frozen=True)
class Total:
    """A check that is read as its bare total, for someone else to beat."""

    roll: Reading

    def throw(self, die: Die) -> Thrown[int]:
        total = self.roll.total(faces := tuple(map(die, self.roll.dice)))
        return Thrown(total, self.roll.working(faces, total))

    def chances(self) -> Mapping[int, Fraction]:
        totals = self.roll.totals()
        return {total: Fraction(count, sum(totals.values())) for total, count in totals.items()}


READINGS: Mapping[str, type[Reading]] = {
    "d20": D20,
    "d100": D100,
    "2d6": TwoD6,
    "highest": Highest,
    "pool": Pool,
    "fate": Fate,
}
