"""The parts of a dice expression. Each prints as it was read, and throws itself for a total and working."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping

from msgspec import Struct

from bot.rules.runtime.rolls import Die, explode

OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
}


class Number(Struct, frozen=True):
    value: int

    def __str__(self) -> str:
        return str(self.value)

    def throw(self, die: Die) -> tuple[int, str]:
        return self.value, str(self.value)


class Pool(Struct, frozen=True):
    """Like dice, of which the highest or the lowest `keep` count."""

    count: int
    sides: int
    explodes: bool
    keep: int
    highest: bool = True

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.sides}{'!' * self.explodes}{kept}"

    def throw(self, die: Die) -> tuple[int, str]:
        sides = self.sides
        if self.explodes:
            chains = [explode(die, sides) for _ in range(self.count)]
            values, shown = list(map(sum, chains)), ["+".join(map(str, chain)) for chain in chains]
        else:
            values = [die(sides) for _ in range(self.count)]
            shown = list(map(str, values))
        if self.keep == self.count:
            return sum(values), f"[{', '.join(shown)}]"
        ranked = sorted(range(self.count), key=values.__getitem__, reverse=self.highest)
        kept, dropped = ranked[: self.keep], ranked[self.keep :]
        lists = [", ".join([shown[index] for index in part]) for part in (kept, dropped)]
        return sum([values[index] for index in kept]), f"[{lists[0]}; dropped {lists[1]}]"


class Operation(Struct, frozen=True):
    left: Term
    sign: str
    right: Term

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"

    def throw(self, die: Die) -> tuple[int, str]:
        left, left_working = self.left.throw(die)
        right, right_working = self.right.throw(die)
        return OPERATORS[self.sign](left, right), f"{left_working}{self.sign}{right_working}"


class Brackets(Struct, frozen=True):
    inner: Term

    def __str__(self) -> str:
        return f"({self.inner})"

    def throw(self, die: Die) -> tuple[int, str]:
        total, working = self.inner.throw(die)
        return total, f"({working})"


class Negative(Struct, frozen=True):
    inner: Term

    def __str__(self) -> str:
        return f"-{self.inner}"

    def throw(self, die: Die) -> tuple[int, str]:
        total, working = self.inner.throw(die)
        return -total, f"-{working}"


Term = Number | Pool | Operation | Brackets | Negative
