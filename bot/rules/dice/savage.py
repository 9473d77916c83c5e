"""A Savage Worlds trait roll with no sheet behind it."""

from fractions import Fraction
from math import comb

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
    count: int = 1
    """Trait dice that share the one Wild Die, as for a Rate of Fire."""

    def __str__(self) -> str:
        who = "Extra" if self.wild is None else "Wild Card"
        wild = "" if self.wild in (None, 6) else f" (wild d{self.wild})"
        return f"{who} {self.count if self.count > 1 else ''}d{self.sides}{signed(self.modifier)}{wild}"

    def throw(self, die: Die, target: int) -> str:
        """Two 1s are a Critical Failure whatever the modifier. An Extra's 1 is confirmed on a d6."""
        if self.count > 1:
            return self._throw_several(die, target)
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
        return f"{working}. Total {sum_}. {grade(total - target)}."

    def _throw_several(self, die: Die, target: int) -> str:
        """The Wild Die may replace the lowest. 1s on it and on over half of all the dice fail critically."""
        assert self.wild
        traits, wild = [explode(die, self.sides) for _ in range(self.count)], explode(die, self.wild)
        working = f"{', '.join(map(_chain, traits))}, wild {_chain(wild)}"
        if wild == [1] and self._too_many(traits.count([1])):
            return f"{working}. Critical Failure."
        values = [*map(sum, traits)]
        lowest = values.index(min(values))
        values[lowest] = max(values[lowest], sum(wild))
        totals = (value + self.modifier for value in values)
        return f"{working}. Totals {', '.join(f'{total} ({grade(total - target)})' for total in totals)}."

    def _too_many(self, ones: int) -> bool:
        """Whether so many 1s on the trait dice, with one on the Wild Die, are over half of all the dice."""
        return 2 * (ones + 1) > self.count + 1

    def successes(self, target: int) -> list[Fraction]:
        """A Wild Card's chance of each number of successes from none up. A Critical Failure is none."""
        assert self.wild
        needed, count = target - self.modifier, self.count
        one, wild_one = Fraction(1, self.sides), Fraction(1, self.wild)
        # Of a die that does not show a 1.
        hits, wild_hits = (1 - _short(sides, max(needed, 2)) for sides in (self.sides, self.wild))
        chances = [Fraction(0)] * (count + 1)
        for ones in range(count + 1):
            for good in range(count - ones + 1):
                ways = comb(count, ones) * comb(count - ones, good)
                chance = ways * one**ones * hits**good * (1 - one - hits) ** (count - ones - good)
                made = good + ones if needed <= 1 else good
                chances[0 if self._too_many(ones) else made] += chance * wild_one
                chances[min(made + 1, count)] += chance * wild_hits
                chances[made] += chance * (1 - wild_one - wild_hits)
        return chances

    @property
    def critical(self) -> Fraction:
        if self.count > 1:
            return self.successes(self.modifier)[0]  # Nothing else fails against so low a target.
        return Fraction(1, self.sides * (self.wild or _CONFIRMING_DIE))

    def reaches(self, target: int) -> Fraction:
        """The chance of that total or more, with no Critical Failure."""
        if self.count > 1:
            return 1 - self.successes(target)[0]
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


def grade(margin: int) -> str:
    if margin < 0:
        return "Failed"
    return f"Success with {counted(margin // RAISE, 'raise')}" if margin >= RAISE else "Success"
