"""Lengths of time as people type them."""

import re
from functools import lru_cache

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import quoted

_UNITS = {"d": 86_400, "h": 3_600, "m": 60, "s": 1}
_PART = r"(\d{1,9}(?:\.\d{1,3})?)\s*(days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s|weeks?|w)"
_WHOLE = re.compile(rf"(?:{_PART}(?![a-z])[\s,]*(?:and\s+)?)+")


@lru_cache(maxsize=64)
def parse_duration(text: str) -> int:
    """Seconds, from "90s", "5m", "1h30m" or "2 days"."""
    typed = text.strip().casefold()
    if len(typed) > limits.NAME_LENGTH or not _WHOLE.fullmatch(typed):
        raise Refusal(f"I can't read {quoted(text)} as a time. Give a unit: 90s, 5m, 1h30m or 2 days.")
    units = _UNITS | {"w": 7 * _UNITS["d"]}
    seconds = round(sum(float(number) * units[unit[0]] for number, unit in re.findall(_PART, typed)))
    if not limits.SHORTEST_TIMER <= seconds <= limits.LONGEST_TIMER:
        raise Refusal(f"{quoted(text)} is out of range: timers run from 10 seconds to 7 days.")
    return seconds


def duration_text(seconds: int) -> str:
    parts = []
    for unit, size in _UNITS.items():
        whole, seconds = divmod(seconds, size)
        if whole:
            parts.append(f"{whole}{unit}")
    return " ".join(parts) or "0s"
