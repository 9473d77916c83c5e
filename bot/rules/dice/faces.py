"""What can happen to one die of a pool: it is rerolled, raised to a minimum, explodes, or is counted."""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

from bot.rules.runtime.rolls import Die


class Span(Struct, frozen=True):
    """The faces from `low` to `high`."""

    low: int
    high: int

    def __contains__(self, face: int) -> bool:
        return self.low <= face <= self.high

    def __len__(self) -> int:
        return max(0, self.high - self.low + 1)

    def __str__(self) -> str:
        if self.low == self.high:
            return f"={self.low}"
        return f"<={self.high}" if self.low == 1 else f">={self.low}"


NO_FACES = Span(1, 0)


class DieRules(Struct, frozen=True):
    """They apply in the order of these fields. Only a die's first face is rerolled or raised."""

    reroll: Span = NO_FACES
    reroll_once: bool = True
    least: int = 1
    explode: Span = NO_FACES
    explode_once: bool = False
    hit: Span = NO_FACES
    """With any, a die is worth its successes and not its faces. Each face of an explosion counts."""
    miss: Span = NO_FACES

    def __str__(self) -> str:
        parts = [
            self.reroll and f"r{'o' if self.reroll_once else 'r'}{str(self.reroll).removeprefix('=')}",
            self.least > 1 and f"mi{self.least}",
            self.explode and f"{'eo' if self.explode_once else 'ie'}{self.explode.low}",
            self.hit and str(self.hit),
            self.miss and f"f{self.miss.high}",
        ]
        return "".join(map(str, filter(None, parts)))

    def worth(self, face: int) -> int:
        return (face in self.hit) - (face in self.miss) if self.hit else face

    def throw(self, die: Die, sides: int) -> tuple[int, str]:
        """One die's worth, and its faces as they are shown."""
        tries = [die(sides)]
        while tries[-1] in self.reroll and not (self.reroll_once and len(tries) > 1):
            tries.append(die(sides))
        if tries[-1] < self.least:
            tries.append(self.least)
        faces = [tries.pop()]
        while faces[-1] in self.explode and not (self.explode_once and len(faces) > 1):
            faces.append(die(sides))
        shown = "".join(f"{face}→" for face in tries) + "+".join(map(self._marked, faces))
        return sum(map(self.worth, faces)), shown

    def _marked(self, face: int) -> str:
        return f"{face}{'✓' if face in self.hit else ''}{'✗' if face in self.miss else ''}"

    def first_faces(self, sides: int) -> dict[int, int]:
        """The weight of each face that a die can show before it explodes."""
        weights: dict[int, int] = {}
        for face in range(1, sides + 1):
            weight = 0 if face in self.reroll else 1
            if self.reroll_once:
                # Of every pair of throws, those that stand on it at once and those rerolled onto it.
                weight = weight * sides + len(self.reroll)
            if weight:
                shown = max(face, self.least)
                weights[shown] = weights.get(shown, 0) + weight
        return weights

    def bounds(self, sides: int) -> tuple[float, float]:
        """The least and the most that one die is worth."""
        first, every = self.first_faces(sides), range(1, sides + 1)
        ends = self._extremes(face for face in first if face not in self.explode)
        if not (starts := self._extremes(face for face in first if face in self.explode)):
            return min(ends), max(ends)
        lasts = self._extremes(face for face in every if self.explode_once or face not in self.explode)
        totals: list[float] = [*ends, *(start + last for start in starts for last in lasts)]
        if not self.explode_once:
            totals += [worth * inf for worth in self._extremes(every[self.explode.low - 1 :]) if worth]
        return min(totals), max(totals)

    def _extremes(self, faces: Iterable[int]) -> list[int]:
        worths = sorted(map(self.worth, faces))
        return worths[:1] + worths[-1:]
