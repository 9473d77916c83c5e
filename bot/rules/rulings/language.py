"""The effect language: "2d6 damage, prone, blinded -4 for 1 round"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import SURRENDERED
from bot.rules.model.scene import Zone
from bot.rules.runtime.hooks.referee import OwnEffect
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import straight, tidy
from bot.rules.text.wording import listed, quoted

COMMON_CONDITIONS = (
    *("afraid", "asleep", "bleeding", "blinded", "burning", "charmed", "confused", "dazed", "deafened"),
    *("disarmed", "distracted", "entangled", "exhausted", "frightened", "grappled", "hasted", "held"),
    *("incapacitated", "inspired", "invisible", "paralysed", "paralyzed", "petrified", "pinned", "poisoned"),
    *("prone", "restrained", "shaken", "slowed", "stunned", "unconscious", "vulnerable", "blessed"),
    SURRENDERED,
)
"""Spellings to hold a typed condition against, besides those that the system plays."""


@dataclass(frozen=True)
class Damage:
    amount: Dice | int


@dataclass(frozen=True)
class Heal:
    amount: Dice | int | None
    """None heals everything."""


@dataclass(frozen=True)
class Half:
    pass


@dataclass(frozen=True)
class ThrownOff:
    pass


@dataclass(frozen=True)
class Relocate:
    car: int | None
    zone: Zone | None


@dataclass(frozen=True)
class Gain:
    name: str
    modifier: int | None = None
    rounds: int | None = None


@dataclass(frozen=True)
class Lose:
    name: str


@dataclass(frozen=True)
class Own:
    effect: OwnEffect
    match: re.Match[str]


Part = Damage | Heal | Half | ThrownOff | Relocate | Gain | Lose | Own
Effect = tuple[Part, ...]

_AMOUNT = r"(\d{0,9} ?d\d{1,9}(?: ?[+-] ?\d{1,9})?|\d{1,9})"
_NAME = r"""("[^"]+"|[^\W\d_](?:[^\W\d_]|['-](?=[^\W\d_])| (?!for\b)(?=[^\W\d_]))*)"""
_ZONES = "|".join(zone.value for zone in Zone if zone is not Zone.GONE)
_EFFECT_WORDS = {
    "damage": "2d6 damage",
    "heal": "heal 1d8",
    "half": "half",
    "thrown off": "thrown off",
    "to car": "to car 3 roof",
    "rounds": "asleep for 3 rounds",
}
_MISUSED = re.compile(r"\b(?:damage|dmg|heals?|half|thrown?|wounds?|hp|rounds?|car|and|or|then|not|hit)\b")
_MOST_WORDS = 3
_SPELT_OUT = {"a": "1", "one": "1", "two": "2", "three": "3"}


class _Unreadable(Exception):
    """Says what is wrong with a part."""


@lru_cache(maxsize=1_024)
def parse(system: AnySystem, text: str) -> Effect:
    """Read an effect, or refuse it with the part at fault. Empty text, or "nothing", is no effect."""
    if len(text) > limits.EFFECT_LENGTH:
        raise Refusal(f"That effect is too long: the limit is {limits.EFFECT_LENGTH} characters.")
    typed = [part.strip(" .") for part in re.split(r"[,;]", tidy(straight(text)).casefold())]
    typed = [part.removeprefix("and ") for part in typed if part not in ("", "nothing", "none", "no effect")]
    if len(typed) > limits.EFFECT_PARTS:
        raise Refusal(f"An effect has at most {limits.EFFECT_PARTS} parts, and that has {len(typed)}.")
    return tuple(_part(system, part) for part in typed)


def parse_pair(system: AnySystem, success: str, failure: str) -> tuple[Effect, Effect]:
    """The effects of a check's two results. `half` belongs to a success whose failure does damage."""
    passed, failed = parse(system, success), parse(system, failure)
    if Half() in failed or (Half() in passed and not any(harmful(failed))):
        raise Refusal(
            "“half” is half of the failure's damage, so it goes under success: "
            "success “half”, failure “4d6 damage”."
        )
    return passed, failed


def harmful(effect: Effect) -> Iterator[Part]:
    """The parts that `half` repeats."""
    return (
        part for part in effect if isinstance(part, Damage) or (isinstance(part, Own) and part.effect.harms)
    )


def is_kind(effect: Effect) -> bool:
    """Whether it is something that one would do to a friend."""
    return all(
        isinstance(part, Heal | Lose | Relocate) or (isinstance(part, Gain) and (part.modifier or 0) > 0)
        for part in effect
    )


def _part(system: AnySystem, text: str) -> Part:
    for effect in system.referee.own_effects:
        if match := effect.pattern.fullmatch(text):
            return Own(effect, match)
    try:
        for pattern, build in _GRAMMAR:
            if match := pattern.fullmatch(text):
                return build(system, *match.groups())
        raise _Unreadable(_nearest_example(system, text))
    except _Unreadable as problem:
        raise Refusal(f"I can't read {quoted(text)} as an effect. {problem}") from None


def _amount(text: str) -> Dice | int:
    if "d" not in text:
        return _within(text, 1, limits.EFFECT_AMOUNT, "An amount")
    count, sides, bonus = re.findall(r"(\d*)d(\d+)(.*)", text.replace(" ", ""))[0]
    return Dice(
        _within(count or "1", 1, limits.EFFECT_DICE, "The number of dice"),
        _within(sides, 2, limits.EFFECT_SIDES, "A die's size"),
        _within(bonus or "0", -limits.MODIFIER, limits.MODIFIER, "A bonus"),
    )


def _within(text: str, low: int, high: int, what: str) -> int:
    if not low <= (number := int(text.replace(" ", ""))) <= high:
        raise _Unreadable(f"{what} runs from {low} to {high}.")
    return number


def _relocate(system: AnySystem, before: str | None, car: str | None, after: str | None) -> Relocate:
    if not (before or car or after) or (before and after):
        raise _Unreadable("Name one place, like “to car 3 roof”.")
    zone = before or after
    return Relocate(
        _within(car, 1, limits.CARS, "A car's number") if car else None, Zone(zone) if zone else None
    )


def _gain(system: AnySystem, name: str, before: str | None, rounds: str | None, after: str | None) -> Gain:
    if before and after:
        raise _Unreadable("Give it one number, like “blinded -4 for 1 round”.")
    modifier, lasts = before or after, rounds and _SPELT_OUT.get(rounds, rounds)
    return Gain(
        _condition(system, name),
        _within(modifier, -limits.MODIFIER, limits.MODIFIER, "Its number") if modifier else None,
        _within(lasts, 1, limits.CONDITION_ROUNDS, "Its length in rounds") if lasts else None,
    )


def _condition(system: AnySystem, typed: str) -> str:
    """A name in quotes is taken as it is. Any other must not look like a slip for something known."""
    name = typed.strip('" ')
    known = {
        alias: own
        for own, condition in system.referee.conditions.items()
        for alias in (own, *condition.aliases)
    }
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise _Unreadable(f"A condition's name has 1 to {limits.NAME_LENGTH} characters.")
    if name in known or name in COMMON_CONDITIONS or typed.startswith('"'):
        return known.get(name, name)
    insist = f'For a new condition of that name, put it in quotes: "{name}".'
    if near := get_close_matches(name, [*known, *COMMON_CONDITIONS, *_EFFECT_WORDS], n=1, cutoff=0.8):
        raise _Unreadable(f"Did you mean “{_EFFECT_WORDS.get(near[0], near[0])}”? {insist}")
    if _MISUSED.search(name) or len(name.split()) > _MOST_WORDS:
        raise _Unreadable(f"{_nearest_example(system, name)} {insist}")
    return name


def _nearest_example(system: AnySystem, text: str) -> str:
    for word in text.split()[: _MOST_WORDS * 2]:
        if near := get_close_matches(word[: limits.NAME_LENGTH], _EFFECT_WORDS, n=1, cutoff=0.7):
            return f"Write it like “{_EFFECT_WORDS[near[0]]}”."
    own = [effect.example for effect in system.referee.own_effects[:1]]
    examples = (f"“{one}”" for one in (*own, "2d6 damage", "thrown off", "blinded -4 for 1 round"))
    return f"Write parts like {listed(examples, 'or')}, with commas between."


_MODIFIER = r"(?: ?\(?([+-] ?\d{1,9})\)?)?"
_RULES: tuple[tuple[str, Callable[..., Part]], ...] = (
    (rf"(?:takes? )?{_AMOUNT} (?:[a-z]+ )?(?:damage|dmg)", lambda _, amount: Damage(_amount(amount))),
    (rf"heals? {_AMOUNT}(?: (?:hp|hit points?|wounds?))?", lambda _, amount: Heal(_amount(amount))),
    (r"heals? (?:all|fully)", lambda _: Heal(None)),
    (r"half(?: damage)?", lambda _: Half()),
    (r"(?:thrown|falls?|knocked) off(?: the train)?", lambda _: ThrownOff()),
    (rf"(?:moves? )?to(?: the)?(?: ({_ZONES})(?: of)?)?(?: car ?(\d{{1,9}}))?(?: ({_ZONES}))?", _relocate),
    (rf"(?:not|no longer) {_NAME}", lambda system, name: Lose(_condition(system, name))),
    (rf"{_NAME}{_MODIFIER}(?: for (\d{{1,9}}|a|one|two|three) (?:rounds?|turns?))?{_MODIFIER}", _gain),
)
_GRAMMAR = tuple((re.compile(pattern), build) for pattern, build in _RULES)
