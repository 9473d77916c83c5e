"""The one way to say no."""

import difflib
from collections.abc import Iterable


class Refusal(Exception):
    """Something is not allowed. The text says why and what to do instead, and nothing has changed."""


def listed(items: Iterable[object], last: str = "and", most: int = 100) -> str:
    """Join items as a sentence would: "Ada, Bo and Cy"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, noun: str, plural: str = "") -> str:
    """Count a noun: "1 wound", "2 wounds"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def quoted(text: object) -> str:
    """Echo what a user typed, on one short line."""
    flat = " ".join(str(text).split())
    return f"“{flat if len(flat) <= 60 else flat[:59] + '…'}”"


def unknown(what: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a word that is not among `known`, suggesting the nearest or else listing them."""
    spellings = {word.casefold(): word for word in known}
    problem = f"There is no {what} {quoted(typed)}."
    if near := difflib.get_close_matches(typed.casefold()[:100], spellings, cutoff=0.65):
        return Refusal(f"{problem} Did you mean {listed((spellings[word] for word in near), 'or')}?")
    if spellings:
        return Refusal(f"{problem} Choose from {listed(spellings.values(), 'or', most=20)}.")
    return Refusal(problem)
