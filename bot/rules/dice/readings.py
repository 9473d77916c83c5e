"""Text that another dice bot would read differently, and how to write what that bot would roll."""

import re
from dataclasses import dataclass

from bot.rules.dice.parser import parse
from bot.rules.dice.tokens import plain
from bot.rules.model.refusal import Refusal
from bot.rules.text.names import tidy


@dataclass(frozen=True)
class Reading:
    taken: str
    """How the text was read here."""
    name: str
    """What the other reading does, short enough for a button."""
    text: str
    """The other reading, written so that it can mean nothing else."""


_POOL = r"(?P<pool>\d*d\d+)"
# The pattern, how it is read here, the other reading's name, and what replaces the pattern to give that.
_HABITS = [
    (r"^(\d+) ?x ?(?=d)", r"one roll, times \1", r"\1 rolls", r"\1 1"),
    (r"^(\d+) ?x ?(?=[\d(])", r"one roll, times \1", r"\1 rolls", r"\1 "),
    (r"^(\d+) (?=d)", r"\1 dice, added up", r"\1 rolls", r"\1 1"),
    (r"^\+ ?1?d20\b", "one d20", "Advantage", "2d20kh1"),
    (r"^- ?1?d20\b", "minus a d20", "Disadvantage", "2d20kl1"),
    (rf"^{_POOL} e(\d+)\b", r"\1, and then an Extra's d\2", "Explode once", r"\1eo\2"),
    (rf"^{_POOL}e(\d+)", "exploding again and again", "Explode once", r"\1eo\2"),
    (rf"^{_POOL} !(?= ?\w)", "a label after the !", "Explode", r"\1! #"),
    (rf"^{_POOL} d(2)\b", "dropping two dice", "A d2 as well", r"\1, 1d2"),
    (rf"^{_POOL} d([3-9])\b", r"\1, and then a d\2", r"Drop \2 dice", r"\1dl\2"),
    (r"^(?P<pool>\d+d\d+(?:!| ?ie\d*)?) ?t(\d+)\b", r"the total against \2", "Count successes", r"\1>=\2"),
    (r"^(?P<pool>\d+d\d+) ?>= ?(\d+)\b", "counted successes", r"The total against \2", r"\1 vs \2"),
]
_PATTERNS = [(re.compile(pattern, re.ASCII), taken, name, to) for pattern, taken, name, to in _HABITS]


def other_reading(text: str) -> Reading | None:
    """The likeliest other reading, if there is one that can be rolled and that differs."""
    typed, ours = tidy(text), parse(text)
    for pattern, taken, name, replacement in _PATTERNS:
        if found := pattern.match(plain(typed)):
            other = found.expand(replacement) + typed[found.end() :]
            try:
                theirs = parse(other)
            except Refusal:
                continue
            if theirs.rolls != ours.rolls:
                return Reading(found.expand(taken), found.expand(name), other)
    return None
