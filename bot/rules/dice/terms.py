"""The parts of a dice expression. Each prints as it was read, and throws itself for a total and working."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice.faces import DieRules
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
    rules: DieRules | None = None
    """For dice that do more than explode on their top face."""

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        rules = self.rules or ("!" if self.explodes else "")
        return f"{self.count}d{self.sides}{rules}{kept}"

    def throw(self, die: Die) -> tuple[int, str]:
        sides = self.sides
        if self.rules:
            thrown = [self.rules.throw(die, sides) for _ in range(self.count)]
            values, shown = [value for value, _ in thrown], [faces for _, faces in thrown]
        elif self.explodes:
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


class Fate(Struct, frozen=True):
    """Each is thrown as a d3, for a minus, a blank or a plus."""

    count: int

    def __str__(self) -> str:
        return f"{self.count}dF"

    def throw(self, die: Die) -> tuple[int, str]:
        values = [die(3) - 2 for _ in range(self.count)]
        return sum(values), f"[{', '.join(['−0+'[value + 1] for value in values])}]"


class Digits(Struct, frozen=True):
    """A d66 or a d666: one d6 for each digit."""

    count: int
    digits: int

    def __str__(self) -> str:
        return f"{self.count}d{'6' * self.digits}"

    def throw(self, die: Die) -> tuple[int, str]:
        shown = ["".join([str(die(6)) for _ in range(self.digits)]) for _ in range(self.count)]
        return sum(map(int, shown)), f"[{', '.join(shown)}]"


class Named(Struct, frozen=True):
    inner: Term
    name: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.name}]"

    def throw(self, die: Die) -> tuple[int, str]:
        total, working = self.inner.throw(die)
        subtotal = "" if working.strip("[]") == str(total) else f"{total} "
        return total, f"{working} ({subtotal}{self.name})"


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


Term = Number | Pool | Fate | Digits | Named | Operation | Brackets | Negative


def pools(term: Term) -> Iterator[Pool]:
    match term:
        case Pool():
            yield term
        case Operation(left, _, right):
            yield from pools(left)
            yield from pools(right)
        case Named(inner) | Brackets(inner) | Negative(inner):
            yield from pools(inner)


def with_pool(term: Term, old: Pool, new: Pool) -> Term:
    """The same expression with one of its pools changed."""
    match term:
        case Operation(left, sign, right):
            return Operation(with_pool(left, old, new), sign, with_pool(right, old, new))
        case Named() | Brackets() | Negative():
            return replace(term, inner=with_pool(term.inner, old, new))
    return new if term is old else term
