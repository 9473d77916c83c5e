"""The one way to say no."""

import difflib
from collections.abc import Iterable

from bot.rules.text.wording import listed, quoted


class Refusal(Exception):
    """Something is not allowed. The text says why and what to do instead, and nothing has changed."""


def unknown(what: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a word that is not among `known`, suggesting the nearest or else listing them."""
    spellings = {word.casefold(): word for word in known}
    problem = f"There is no {what} {quoted(typed)}."
    if near := difflib.get_close_matches(typed.casefold()[:100], spellings, cutoff=0.65):
        return Refusal(f"{problem} Did you mean {listed((spellings[word] for word in near), 'or')}?")
    if spellings:
        return Refusal(f"{problem} Choose from {listed(spellings.values(), 'or', most=20)}.")
    return Refusal(problem)
