"""Reads what is typed after `/roll`, in one pass and with no backtracking.

request  = [times] roll {separator roll} [label]
roll     = (trait | sum {modifier}) [advantage] [target] [advantage]
sum      = product {("+" | "-") product}
product  = factor {("*" | "x") factor | "/" number}
factor   = ["+" | "-"] (dice {modifier} | roll-and-keep | number | "(" sum ")") ["[" name "]"]
"""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.dice import modifiers, tokens
from bot.rules.dice.savage import TRAIT_DICE, Trait
from bot.rules.dice.terms import (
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
    with_pool,
)
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.text.names import tidy
from bot.rules.text.wording import quoted

ROLLS = 10
NUMBER = 1_000_000
TARGET = 100_000
_HAND = 10
"""Roll-and-keep never throws more dice than this."""

_EXAMPLES = "Write dice like 2d6+1, 4d6kh3, 5k3 or s8, and put # before a label."


class Wanted(Struct, frozen=True):
    dice: Term | Trait
    target: int | None
    under: bool = False
    """The total must not pass the target, rather than reach it."""
    raises: bool = False
    """It is Savage Worlds damage."""
    counts: bool = False
    """Its total is a number of successes."""


class Request(Struct, frozen=True):
    rolls: tuple[Wanted, ...]
    label: str
    notes: tuple[str, ...]
    """How anything that is not obvious was read."""
    dice: int


@lru_cache(maxsize=256)
def parse(text: str) -> Request:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"That roll is too long: the limit is {limits.EXPRESSION_LENGTH} characters.")
    return _Parser(tidy(text)).request()


def check_target(target: int) -> int:
    if abs(target) > TARGET:
        raise Refusal(f"That target is too far off: the limit is {TARGET:,}.")
    return target


class _Parser:
    def __init__(self, typed: str) -> None:
        self._typed, self._text = typed, tokens.plain(typed)
        self._at = self._dice = self._depth = 0
        self._counted = 0
        """How many pools so far count successes."""
        self._spaces_counts = False
        """Whether a count has been typed with a space after it, as in "2 d6"."""
        self._notes: dict[str, None] = {}

    def request(self) -> Request:
        if not self._text:
            raise Refusal(f"Say what to roll. {_EXAMPLES}")
        times = self._take(tokens.TIMES_OVER)
        rolls = self._rolls(int(times[1]) if times else 1)
        while self._at < len(self._text) and len(rolls) <= ROLLS and self._take(tokens.NEXT_ROLL):
            rolls += self._rolls(1)
        _check_rolls(len(rolls))
        return Request(tuple(rolls), self._label(), tuple(self._notes), self._dice)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _lost(self) -> Refusal:
        read, rest = self._typed[: self._at], self._typed[self._at :]
        if not rest.strip():
            return Refusal(f"{quoted(read)} stops short: a number or dice should come next.")
        return Refusal(f"I can't read {quoted(rest)}{read and f' after {quoted(read)}'}. {_EXAMPLES}")

    def _label(self) -> str:
        if self._at == len(self._text) or self._take(tokens.MARKED_LABEL):
            return self._typed[self._at :].strip()
        if not self._take(tokens.BARE_LABEL):
            raise self._lost()
        label = self._typed[self._at :]
        if tokens.UNROLLED.search(self._text[self._at :].partition(" #")[0]):
            raise Refusal(
                f"Is {quoted(label)} a label or part of the roll? Put the whole roll first, as in "
                "2d6+1d4+1 or 2d20kh1 for advantage, then # and the label."
            )
        return label

    def _rolls(self, times: int) -> list[Wanted]:
        before = self._dice
        if found := self._take(tokens.TRAIT):
            wanted = self._trait(found)
            times *= 1 if found["wild_card"] else int(found["many"] or 1)
        else:
            wanted = self._roll()
        if times != 1:
            self._count((self._dice - before) * (_check_rolls(times) - 1))
        return [wanted] * times

    def _roll(self) -> Wanted:
        start, before, counted = self._at, self._dice, self._counted
        term = self._sum()
        if self._dice == before:
            raise Refusal(f"{quoted(self._typed[start:])} does not start with dice. {_EXAMPLES}")
        found = None
        if self._at < len(self._text):
            term = self._advantage(self._late_modifiers(term))
            found = self._take(tokens.TARGET)
        counts = self._counted > counted
        if not found:
            return Wanted(term, None, counts=counts)
        target, under = _target(found)
        raises = found["how"] == "t" and _all_ace(term) and "k" not in self._text[start : self._at]
        return Wanted(self._advantage(term), target, under=under, raises=raises, counts=counts)

    def _late_modifiers(self, term: Term) -> Term:
        """In `4d6+2 drop the lowest` they can only be for the one pool. A comparison is the total's."""
        found, labelled = list(pools(term)), self._text.startswith(("!", " !"), self._at)
        if len(found) != 1 or labelled or tokens.TARGET.match(self._text, self._at):
            return term
        return with_pool(term, found[0], self._modified(found[0]))

    def _advantage(self, term: Term) -> Term:
        if not (found := self._take(tokens.ADVANTAGE)):
            return term
        single = [pool for pool in pools(term) if pool.count == 1]
        if not (pool := next((pool for pool in single if pool.sides == 20), single[0] if single else None)):
            raise Refusal("Advantage rolls one die twice, as in d20+5 adv. For more dice, write 3d6kh2.")
        self._count(1)
        return with_pool(term, pool, replace(pool, count=2, highest=not found["worse"]))

    def _trait(self, found: re.Match[str]) -> Wanted:
        sides, wild, wild_card = int(found["sides"]), int(found["wild"] or 6), bool(found["wild_card"])
        if sides not in TRAIT_DICE or wild not in TRAIT_DICE:
            raise Refusal("A Savage Worlds die is a d4, d6, d8, d10 or d12. For d12+1, write s12+1.")
        if found["wild"] and not wild_card:
            raise Refusal(f"An Extra has no Wild Die. For a Wild Card, write s{sides}w{wild}.")
        many = _check_rolls(int(found["many"] or 1)) if wild_card else 1
        self._count(many + 1 if wild_card else 1)
        modifier, aim = self._modifier(), self._take(tokens.TARGET)
        modifier += self._modifier()
        target, under = _target(aim) if aim else (None, False)
        if under:
            raise Refusal("A Savage Worlds roll must reach its target, as in s8t6.")
        if abs(modifier) > limits.MODIFIER:
            raise Refusal(f"That modifier is too large: the limit is {limits.MODIFIER} either way.")
        return Wanted(Trait(sides, wild if wild_card else None, modifier, many), target)

    def _modifier(self) -> int:
        total = 0
        while found := self._take(tokens.MODIFIER):
            total += int(found[1] + found[2])
        return total

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take(tokens.SIGN):
            term = Operation(term, sign[1], self._product(joined=True))
        return term

    def _product(self, *, joined: bool = False) -> Term:
        term = self._factor(joined)
        while True:
            if self._take(tokens.TIMES):
                term = Operation(term, "×", self._factor(joined=True))
            elif found := self._take(tokens.DIVISOR):
                if not int(found[1]):
                    raise Refusal("Nothing can be divided by 0.")
                self._notes["Division rounds down."] = None
                term = Operation(term, "/", _number(found[1]))
            else:
                return term

    def _factor(self, joined: bool) -> Term:
        sign = self._take(tokens.SIGN)
        term = self._brackets() if self._take(tokens.OPEN) else self._atom(joined)
        if self._text.startswith(("[", " ["), self._at) and (name := self._take(tokens.NAME)):
            term = Named(term, self._typed[name.start(1) : name.end(1)])
        return Negative(term) if sign and sign[1] == "-" else term

    def _brackets(self) -> Term:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal(f"Those brackets nest too deep: the limit is {limits.NESTING}.")
        inner = self._sum()
        if not self._take(tokens.CLOSE):
            raise self._lost() if ")" in self._text[self._at :] else Refusal("A bracket is never closed.")
        self._depth -= 1
        return Brackets(inner)

    def _atom(self, joined: bool) -> Term:
        if not (found := self._take(tokens.ATOM)):
            raise self._lost()
        if found["number"]:
            return _number(found["number"])
        if found["rolled"]:
            return self._roll_and_keep(int(found["rolled"]), int(found["kept"]))
        if found["gap"]:
            # In "d6+2 d8" the 2 may be a bonus, unless every count is typed with such a space.
            if joined and not self._depth and not self._spaces_counts:
                raise Refusal(
                    f"Is {quoted(found[0])} one set of dice, or a number and then a second roll? "
                    "Take the space out, or put a comma there."
                )
            self._spaces_counts = True
        return self._pool(found)

    def _pool(self, found: re.Match[str]) -> Term:
        count, typed = self._count(int(found["count"] or 1)), found["sides"]
        if not typed:
            return Fate(count)
        if typed in ("66", "666"):
            self._count(count * (len(typed) - 1))
            self._notes[f"A d{typed} is one d6 for each digit."] = None
            return Digits(count, len(typed))
        sides = 100 if typed == "%" else int(typed)
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides, so I can't roll {quoted(found[0])}.")
        return self._modified(Pool(count, sides, False, count))

    def _modified(self, pool: Pool) -> Pool:
        pool, self._at = modifiers.read(pool, self._text, self._at)
        if pool.rules and pool.rules.hit:
            self._counted += 1
        return pool

    def _roll_and_keep(self, rolled: int, kept: int) -> Term:
        """As in 7th Sea: rolled dice past ten become kept dice, and kept dice past ten are +10 each."""
        self._count(rolled)
        if not 1 <= kept <= rolled:
            raise Refusal(f"{rolled}k… keeps from 1 to {rolled} dice: the number rolled comes first.")
        if rolled <= _HAND:
            return Pool(rolled, 10, True, kept)
        kept += rolled - _HAND
        self._notes["Dice past ten become kept dice, and past 10k10 each is +10."] = None
        pool = Pool(_HAND, 10, True, min(kept, _HAND))
        return Brackets(Operation(pool, "+", Number(10 * (kept - _HAND)))) if kept > _HAND else pool

    def _count(self, dice: int) -> int:
        """Add dice to the request's tally, and give their number back."""
        if not dice:
            raise Refusal("Roll at least one die.")
        self._dice += dice
        if self._dice > limits.DICE:
            raise Refusal(f"That is too many dice: the limit is {limits.DICE}.")
        return dice


def _number(digits: str) -> Number:
    if int(digits) > NUMBER:
        raise Refusal(f"{quoted(digits)} is too large: the limit is {NUMBER:,}.")
    return Number(int(digits))


def _check_rolls(count: int) -> int:
    if not 1 <= count <= ROLLS:
        raise Refusal(
            f"That is too many rolls at once: the limit is {ROLLS}." if count else "Roll at least once."
        )
    return count


def _target(found: re.Match[str]) -> tuple[int, bool]:
    """The total that just succeeds, and whether lower is better."""
    how = found["how"]
    target = int(found["number"]) + {">": 1, "<": -1}.get(how, 0)
    return check_target(target), how.startswith("<") or how.endswith("under")


def _all_ace(term: Term) -> bool:
    """Whether it has pools, and each explodes as Savage Worlds damage does."""
    every = list(pools(term))
    return bool(every) and all(pool.explodes and not pool.rules for pool in every)
