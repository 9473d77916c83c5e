"""What may follow a pool of dice, in other bots' short forms or in words: `kh3`, `drop the lowest`."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from bot.rules.dice.faces import DieRules, Span
from bot.rules.dice.terms import Pool
from bot.rules.model.refusal import Refusal

_Match = re.Match[str]
_Change = Callable[[Pool, _Match], Pool | None]
"""Gives None if the text is not meant for this pool after all."""

_FORMS: list[tuple[re.Pattern[str], _Change]] = []
_COMPARED = r"(?P<how>[<>]=?|=) ?(?P<face>\d+)"
_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_HOW_MANY = rf"\d+|(?:{'|'.join(_NUMBERS)})\b"
_MIGHT_FOLLOW = re.compile(r",? ?[!<>=defikmrtw]")


def read(pool: Pool, text: str, at: int) -> tuple[Pool, int]:
    """Apply each modifier that stands at a position, and give the position after them."""
    while _MIGHT_FOLLOW.match(text, at):
        for pattern, change in _FORMS:
            if (found := pattern.match(text, at)) and (changed := change(pool, found)):
                pool, at = changed, found.end()
                break
        else:
            break
    if pool.rules and pool.rules.hit and pool.keep < pool.count:
        raise Refusal("Dice are either kept or counted as successes. Take out one of the two.")
    return pool, at


def _form(pattern: str) -> Callable[[_Change], _Change]:
    def register(change: _Change) -> _Change:
        _FORMS.append((re.compile(pattern, re.ASCII), change))
        return change

    return register


def _span(pool: Pool, how: str, face: int) -> Span:
    low = {">": face + 1, ">=": face, "=": face}.get(how, 1)
    high = {"<": face - 1, "<=": face, "=": face}.get(how, pool.sides)
    return Span(max(low, 1), min(high, pool.sides))


def _rules(pool: Pool) -> DieRules:
    """A pool's rules, with a plain `!` spelled out among them."""
    return pool.rules or (DieRules(explode=Span(pool.sides, pool.sides)) if pool.explodes else DieRules())


def _ruled(pool: Pool, **changes: object) -> Pool:
    return replace(pool, rules=replace(_rules(pool), **changes))


# Keeping and dropping


def _choose(pool: Pool, *, drop: bool, highest: bool, many: int) -> Pool:
    keep = pool.count - many if drop else many
    if pool.keep < pool.count:
        raise Refusal(f"{pool} has been told already which dice to keep. Say it once.")
    if not 1 <= keep <= pool.count:
        raise Refusal(f"{pool} must keep at least one die, and no more than it rolls.")
    return replace(pool, keep=keep, highest=highest != drop)


@_form(r" ?(?P<choose>k[hl]?|d[hl])(?![a-wyz])(?P<many>\d*)")
def _keep(pool: Pool, found: _Match) -> Pool:
    choose = found["choose"]
    return _choose(pool, drop=choose[0] == "d", highest=choose[-1] != "l", many=int(found["many"] or 1))


@_form(r"(?P<gap> )?d(?P<many>\d+)")
def _drop(pool: Pool, found: _Match) -> Pool | None:
    """After a space, a d3 or more is a second roll, and so is whatever would drop every die."""
    many = int(found["many"])
    if found["gap"] and not 0 < many < min(3, pool.count):
        return None
    return _choose(pool, drop=True, highest=False, many=many)


@_form(
    rf",? (?P<choose>keep|drop)(?:p?ing)?(?: the)?(?: (?P<before>{_HOW_MANY}))?"
    rf"(?: (?:(?P<high>high(?:est)?|best|top)|(?P<low>low(?:est)?|worst))\b)?(?: (?P<after>{_HOW_MANY}))?"
    r"(?: (?:die|dice)\b)?"
)
def _keep_in_words(pool: Pool, found: _Match) -> Pool | None:
    many, drop = found["before"] or found["after"], found["choose"] == "drop"
    if not (many or found["high"] or found["low"]) or (found["before"] and found["after"]):
        return None
    highest = bool(found["high"]) or not (found["low"] or drop)
    return _choose(pool, drop=drop, highest=highest, many=_NUMBERS.get(many) or int(many or 1))


# Exploding


def _explode(pool: Pool, face: int, *, once: bool) -> Pool:
    if pool.sides == 1:
        raise Refusal("A d1 would explode for ever. Take off the ! or use a larger die.")
    if not (1 if once else pool.sides // 2 + 1) <= face <= pool.sides:
        raise Refusal(f"A d{pool.sides} can explode from a face in its upper half, and not from {face}.")
    if face == pool.sides and not (once or pool.rules):
        return replace(pool, explodes=True)
    return replace(_ruled(pool, explode=Span(face, pool.sides), explode_once=once), explodes=True)


# A ! between a space and a word starts a label, unless that word is more of the roll.
@_form(
    r"(?:!| !(?! ?(?!(?:k[hl]?|d[hl]|tn?|vs|dc|x)\d*\b)[^\d\s!()*+,/;#<=>-]))!?|,? (?:exploding|explodes?)\b"
)
def _explode_on_top(pool: Pool, found: _Match) -> Pool:
    return _explode(pool, pool.sides, once=False)


@_form(r" ?(?:(?:ie|(?P<once>eo))(?:(?P<face>\d+)|\b))|e(?P<joined>\d+)")
def _explode_from(pool: Pool, found: _Match) -> Pool:
    return _explode(pool, int(found["face"] or found["joined"] or pool.sides), once=bool(found["once"]))


@_form(r" e(?!(?:4|6|8|10|12)(?!\d))(?P<face>\d+)")
def _explode_once(pool: Pool, found: _Match) -> Pool:
    """After a space, `e6` is a Savage Worlds Extra. So this takes only what is no trait die."""
    return _explode(pool, int(found["face"]), once=True)


# Rerolling


def _reroll(pool: Pool, faces: Span, *, once: bool) -> Pool:
    earlier = _rules(pool)
    if earlier.reroll:
        if once != earlier.reroll_once or earlier.reroll.low != 1 or faces.low != earlier.reroll.high + 1:
            raise Refusal("Give the faces to reroll as one range, as in ro<3.")
        faces = Span(1, faces.high)
    if not 0 < len(faces) <= (pool.sides - 1 if once else pool.sides // 2):
        most = "not all" if once else "no more than half"
        raise Refusal(f"A reroll must name some of a d{pool.sides}'s faces, and {most}.")
    return _ruled(pool, reroll=faces, reroll_once=once)


@_form(r" ?(?P<word>r[ro]?|ir)(?P<how>[<>]=?|=)?(?P<face>\d+)")
def _reroll_short(pool: Pool, found: _Match) -> Pool:
    """Dice Maiden's `r2` and `ir2` take in the faces below. Avrae's `ro2` and `rr2` do not."""
    how = found["how"] or ("<=" if found["word"] in ("r", "ir") else "=")
    return _reroll(pool, _span(pool, how, int(found["face"])), once=found["word"] in ("r", "ro"))


@_form(r",? re-?roll(?:ing)? (?:1'?s?|ones)(?P<twos> and (?:2'?s?|twos))?\b(?: once\b)?")
def _reroll_in_words(pool: Pool, found: _Match) -> Pool:
    return _reroll(pool, Span(1, 2 if found["twos"] else 1), once=True)


@_form(r" ?min?(?P<face>\d+)")
def _minimum(pool: Pool, found: _Match) -> Pool:
    if not 1 <= (face := int(found["face"])) <= pool.sides:
        raise Refusal(f"A d{pool.sides} has no face {face} to be its minimum.")
    return _ruled(pool, least=face)


# Counting successes


@_form(rf" ?{_COMPARED}")
def _count(pool: Pool, found: _Match) -> Pool | None:
    """One die, kept dice, or a number that is no face: those compare the total instead."""
    faces = _span(pool, found["how"], face := int(found["face"]))
    if not (1 < pool.count == pool.keep and faces and face <= pool.sides) or _rules(pool).hit:
        return None
    return _ruled(pool, hit=faces)


@_form(r" ?t(?P<face>\d+)(?= ?(?:f\d|ie))")
def _count_from(pool: Pool, found: _Match) -> Pool | None:
    """By itself `t7` is a target for the total. Only Dice Maiden puts these after it, and there it counts."""
    faces = _span(pool, ">=", int(found["face"]))
    return _ruled(pool, hit=faces) if faces else None


@_form(r" ?f(?P<face>\d+)")
def _count_failures(pool: Pool, found: _Match) -> Pool | None:
    return _ruled(pool, miss=_span(pool, "<=", int(found["face"]))) if _rules(pool).hit else None
