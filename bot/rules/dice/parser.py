"""Reads what is typed after `/roll`, in one pass and with no backtracking.

request  = roll {separator roll} [label]
roll     = (trait | sum) [target]
sum      = product {("+" | "-") product}
product  = factor {("*" | "x") factor | "/" number}
factor   = ["+" | "-"] (dice | roll-and-keep | number | "(" sum ")")
"""

import re
from functools import lru_cache, partial

from msgspec import Struct

from bot.rules.dice.savage import TRAIT_DICE, Trait
from bot.rules.dice.terms import Brackets, Negative, Number, Operation, Pool, Term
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

# One character for one, so that a position in the plain text is the same position in what was typed.
_PLAIN = {code + wide: chr(code).lower() for code in range(0x21, 0x7F) for wide in (0, 0xFEE0)}
_PLAIN |= str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("×✕·", "*") | {"÷": "/"})

_pattern = partial(re.compile, flags=re.ASCII)
_ROLL_START = r"[-+( ]*(?:\d|d ?[\d%])"
_TRAIT = _pattern(r"(?:(sw?)|e) ?d?(\d+)(?:w(\d+))?")
_ATOM = _pattern(
    r"""(?:(?P<count>\d+)(?P<gap>\ )?)? d\ ?(?P<sides>\d+|%) (?P<explodes>\ ?!!?)?
            (?:\ ?(?P<choose>k[hl]?|d[hl])(?![a-wyz])(?P<many>\d*))? (?P<explodes_last>!!?)?
      | (?P<rolled>\d+)\ ?k\ ?(?P<kept>\d+)
      | (?P<number>\d+)""",
    flags=re.ASCII | re.VERBOSE,
)
_SIGN = _pattern(r" ?([-+]) ?")
_TIMES = _pattern(rf" ?[*x] ?(?={_ROLL_START})")
_DIVISOR = _pattern(r" ?/ ?(\d+)(?! ?[dk] ?\d|\d)")
_OPEN, _CLOSE = _pattern(r"\( ?"), _pattern(r" ?\)")
_MODIFIER = _pattern(r" ?([-+]) ?(\d+)(?! ?[dk] ?\d|\d)")
_TARGET = _pattern(r" ?(?:tn?|vs\.?|dc) ?(-?\d+)")
_NEXT_ROLL = _pattern(rf"(?: ?[,;] ?| and | )(?=[( ]*(?:\d|d ?[\d%])|{_TRAIT.pattern})")
_MARKED_LABEL = _pattern(r" ?#")
_BARE_LABEL = _pattern(r"[,;:]? (?![-+/=>!^.%)]|\*(?!\*)|<(?![@#:]))")
# What a label would swallow in silence: more dice, a modifier, or a way of rolling.
_UNROLLED = _pattern(
    r"\b\d*d(?:\d|%)|\b\d+k\d|\b(?:sw?|e)d?(?:4|6|8|10|12)\b|(?:\+|(?<![a-z\d])[-*]) ?\d"
    r"|\b(?:adv|dis|(?:dis)?advantage|exploding)\b"
    r"|\b(?:plus|minus|times|keep|drop|reroll|r[ro]?|k[hl]?|d[hl]|tn?|vs|dc|x) ?(?:\d|highest|lowest)"
)


class Wanted(Struct, frozen=True):
    dice: Term | Trait
    target: int | None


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
        self._typed, self._text = typed, typed.translate(_PLAIN)
        self._at = self._dice = self._depth = 0
        self._spaces_counts = False
        self._notes: dict[str, None] = {}

    def request(self) -> Request:
        if not self._text:
            raise Refusal(f"Say what to roll. {_EXAMPLES}")
        rolls = [self._roll()]
        while self._take(_NEXT_ROLL):
            if len(rolls) == ROLLS:
                raise Refusal(f"That is too many rolls at once: the limit is {ROLLS}.")
            rolls.append(self._roll())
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
        if self._at == len(self._text) or self._take(_MARKED_LABEL):
            return self._typed[self._at :].strip()
        if not self._take(_BARE_LABEL):
            raise self._lost()
        label = self._typed[self._at :]
        if _UNROLLED.search(self._text[self._at :].partition(" #")[0]):
            raise Refusal(
                f"Is {quoted(label)} a label or part of the roll? Put the whole roll first, as in "
                "2d6+1d4+1 or 2d20kh1 for advantage, then # and the label."
            )
        return label

    def _roll(self) -> Wanted:
        if found := self._take(_TRAIT):
            return self._trait(found)
        start, before = self._at, self._dice
        term = self._sum()
        if self._dice == before:
            raise Refusal(f"{quoted(self._typed[start:])} does not start with dice. {_EXAMPLES}")
        return Wanted(term, self._target())

    def _target(self) -> int | None:
        found = self._take(_TARGET)
        return check_target(int(found[1])) if found else None

    def _trait(self, found: re.Match[str]) -> Wanted:
        sides, wild = int(found[2]), int(found[3] or 6)
        if sides not in TRAIT_DICE or wild not in TRAIT_DICE:
            raise Refusal("A Savage Worlds die is a d4, d6, d8, d10 or d12. For d12+1, write s12+1.")
        if found[3] and not found[1]:
            raise Refusal(f"An Extra has no Wild Die. For a Wild Card, write s{sides}w{wild}.")
        self._count(2 if found[1] else 1)
        modifier, target = self._modifier(), self._target()
        modifier += self._modifier()
        if abs(modifier) > limits.MODIFIER:
            raise Refusal(f"That modifier is too large: the limit is {limits.MODIFIER} either way.")
        return Wanted(Trait(sides, wild if found[1] else None, modifier), target)

    def _modifier(self) -> int:
        total = 0
        while found := self._take(_MODIFIER):
            total += int(found[1] + found[2])
        return total

    def _sum(self) -> Term:
        term = self._product()
        while sign := self._take(_SIGN):
            term = Operation(term, sign[1], self._product(joined=True))
        return term

    def _product(self, *, joined: bool = False) -> Term:
        term = self._factor(joined)
        while True:
            if self._take(_TIMES):
                term = Operation(term, "×", self._factor(joined=True))
            elif found := self._take(_DIVISOR):
                if not int(found[1]):
                    raise Refusal("Nothing can be divided by 0.")
                self._notes["Division rounds down."] = None
                term = Operation(term, "/", _number(found[1]))
            else:
                return term

    def _factor(self, joined: bool) -> Term:
        sign = self._take(_SIGN)
        term = self._brackets() if self._take(_OPEN) else self._atom(joined)
        return Negative(term) if sign and sign[1] == "-" else term

    def _brackets(self) -> Term:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise Refusal(f"Those brackets nest too deep: the limit is {limits.NESTING}.")
        inner = self._sum()
        if not self._take(_CLOSE):
            raise self._lost() if ")" in self._text[self._at :] else Refusal("A bracket is never closed.")
        self._depth -= 1
        return Brackets(inner)

    def _atom(self, joined: bool) -> Term:
        if not (found := self._take(_ATOM)):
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

    def _pool(self, found: re.Match[str]) -> Pool:
        count = self._count(int(found["count"] or 1))
        sides = 100 if found["sides"] == "%" else int(found["sides"])
        explodes = bool(found["explodes"] or found["explodes_last"])
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides, so I can't roll {quoted(found[0])}.")
        if explodes and sides == 1:
            raise Refusal("A d1 would explode for ever. Take off the ! or use a larger die.")
        choose, many = found["choose"] or "", int(found["many"] or 1)
        keep = count - many if choose.startswith("d") else many if choose else count
        if not 1 <= keep <= count:
            raise Refusal(f"{quoted(found[0])} must keep at least one die, and no more than it rolls.")
        return Pool(count, sides, explodes, keep, highest=choose not in ("kl", "dh"))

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
