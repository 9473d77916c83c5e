"""The one way to say no."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.rules.text.wording import listed, quoted


class Refusal(Exception):
    """Something is not allowed. The text says why and what to do instead, and nothing has changed."""


def unknown(what: str, typed: str, known: Iterable[str]) -> Refusal:
    """Refuse a word that is not among `known`, suggesting the nearest or else listing them."""
    spellings = {word.casefold(): word for word in known}
    problem = f"There is no {what} {quoted(typed)}."
    if near := _near(typed, spellings.values()):
        return Refusal(f"{problem} Did you mean {listed(near, 'or')}?")
    if spellings:
        return Refusal(f"{problem} Choose from {listed(spellings.values(), 'or', most=20)}.")
    return Refusal(problem)


def unknown_word(what: str, typed: str, known: Iterable[str], advice: str) -> Refusal:
    """As `unknown`, where there are too many to list. `advice` is given if none is near."""
    near = _near(typed, known)
    hint = f"Did you mean {listed(near, 'or')}?" if near else advice
    return Refusal(f"There is no {what} {quoted(typed)}. {hint}")


class Problems:
    """Gathers all that is wrong with a sheet, so that one refusal names it all.

    problems = Problems(example="Agility d8, Shooting d10")
    for part in parts:
        with problems.gather():
            read(part)
    problems.refuse()
    """

    _MOST = 8

    def __init__(self, example: str = "") -> None:
        self._example = example
        self._found: list[str] = []

    def add(self, problem: str) -> None:
        if problem not in self._found:
            self._found.append(problem)

    def unknown(self, typed: str, known: Iterable[str] = ()) -> None:
        """A word that means nothing here. Only near misses are suggested, and never the whole list."""
        near = _near(typed, known) if len(self._found) < self._MOST else []
        guess = f" Did you mean {listed(near, 'or')}?" if near else ""
        self.add(f"I cannot read {quoted(typed)}.{guess}")

    @contextmanager
    def gather(self) -> Iterator[None]:
        """Keep a refusal that is raised within, and carry on."""
        try:
            yield
        except Refusal as refusal:
            self.add(str(refusal))

    def refuse(self) -> None:
        """Raise them all as one refusal, if there are any."""
        if not self._found:
            return
        lines = self._found[: self._MOST]
        if len(lines) > 1:
            lines = [f"• {line}" for line in lines]
        if more := len(self._found) - len(lines):
            lines.append(f"And {more} more.")
        if self._example:
            lines.append(f"A sheet reads like this: {self._example}")
        raise Refusal("\n".join(lines))


def _near(typed: str, known: Iterable[str]) -> list[str]:
    spellings = {word.casefold(): word for word in known}
    close = difflib.get_close_matches(typed.casefold()[:100], spellings, cutoff=0.65)
    return [spellings[word] for word in close]
