"""Names cut to fit a tag, and still told apart."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.ui.picture.lettering import clipped, head, width, writable

SIZE = 20

_TELLING = 8
"""How many letters of a word that is cut short are enough."""

_NUMBERED = re.compile(r"(.*\S) (\d{1,3})")


def nicknames(names: Sequence[str], room: int) -> list[str]:
    """For each name, a form at most `room` wide that could mean nobody else. Empty where there is none."""
    return list(_nicknames(tuple(names), room))


@lru_cache(maxsize=64)
def _nicknames(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    whole = [writable(name) for name in names]
    chosen = [""] * len(names)
    taken: set[str] = set()
    for forms in zip(*(_forms(name, room) for name in whole), strict=True):
        uses = Counter(forms)
        for index, form in enumerate(forms):
            if not chosen[index] and uses[form] == 1 and form not in taken and width(form, SIZE) <= room:
                chosen[index] = form
        taken.update(forms)
    return tuple(chosen)


@lru_cache(maxsize=1024)
def is_legible(nickname: str, name: str) -> bool:
    """Whether a stranger could tell who it is: "Guard 1" or "Featherst…", but not "Gua 1"."""
    words = writable(name).split()
    return all(word in words or len(word) >= _TELLING for word in nickname.split()) and bool(nickname)


def _forms(name: str, room: int) -> tuple[str, ...]:
    """Ways to write a name, best first. All of them keep the number of a group's member."""
    if not name or width(name, SIZE) <= room:
        # Its first word stays spoken for: beside a Jo Lee, "Jo" must not stand for Jo Featherstonehaugh.
        return (name, *[name.partition(" ")[0]] * 6)
    match = _NUMBERED.fullmatch(name)
    stem, number = (match[1], f" {match[2]}") if match else (name, "")
    words = stem.removeprefix("The ").split()
    room -= width(number, SIZE)
    ending = head(stem[::-1], SIZE, room // 2)[::-1]
    stems = (
        stem,
        words[0],
        words[-1],
        _cut(" ".join(words), room),
        _cut(words[-1], room),
        "".join(word[0] for word in words),
        head(stem, SIZE, room - width(f"…{ending}", SIZE)) + f"…{ending}",
    )
    return tuple(form + number if form else "" for form in stems)


def _cut(text: str, room: int) -> str:
    """In little room, an ellipsis would cost a letter in three."""
    return clipped(text, SIZE, room) if room > 4 * SIZE else head(text, SIZE, room)
