"""A Savage Worlds trait roll with no sheet behind it."""

from fractions import Fraction

from msgspec import Struct

from bot.rules.runtime.rolls import Die, explode, signed
from bot.rules.text.wording import counted

TRAIT_DICE = (4, 6, 8, 10, 12)
TARGET = 4
RAISE = 4
_CONFIRMING_DIE = 6


class Trait(Struct, frozen=True):
    sides: int
    wild: int | None
    """The Wild Die's sides. An Extra has none."""
    modifier: int = 0

    def __str__(self) -> str:
        who = "Extra" if self.wild is None else "Wild Card"
        wild = "" if self.wild in (None, 6) else f" (wild d{self.wild})"
        return f"{who} d{self.sides}{signed(self.modifier)}{wild}"

    def throw(self, die: Die, target: int) -> str:
        """Two 1s are a Critical Failure whatever the modifier. An Extra's 1 is confirmed on a d6."""
        trait = explode(die, self.sides)
        best, working, second = sum(trait), _chain(trait), 0
        if self.wild:
            wild = explode(die, self.wild)
            best, second = max(best, sum(wild)), wild[0]
            working += f", wild {_chain(wild)}"
        elif best == 1:
            second = die(_CONFIRMING_DIE)
            working += f", then {second} on the d6 that checks a 1"
        if trait[0] == second == 1:
            return f"{working}. Critical Failure."
        total = best + self.modifier
        sum_ = f"{best}{signed(self.modifier)} = {total}" if self.modifier else total
        return f"{working}. Total {sum_}. {_grade(total - target)}."

    @property
    def critical(self) -> Fraction:
        return Fraction(1, self.sides * (self.wild or _CONFIRMING_DIE))

    def reaches(self, target: int) -> Fraction:
        """The chance of that total or more, with no Critical Failure."""
        needed = target - self.modifier
        if needed <= 1:
            return 1 - self.critical
        return 1 - _short(self.sides, needed) * (_short(self.wild, needed) if self.wild else 1)


def _short(sides: int, needed: int) -> Fraction:
    """The chance that one acing die stops short of a total."""
    aces, low_faces = divmod(needed - 1, sides)
    return 1 - Fraction(sides - low_faces, sides ** (aces + 1))


def _chain(faces: list[int]) -> str:
    return f"{'+'.join(map(str, faces))} = {sum(faces)}" if len(faces) > 1 else str(faces[0])


def _grade(margin: int) -> str:
    if margin < 0:
        return "Failed"
    return f"Success with {counted(margin // RAISE, 'raise')}" if margin >= RAISE else "Success"
