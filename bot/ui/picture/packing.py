"""Fitting a group of characters into the room that there is for them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bot.rules.model.board import Token
from bot.ui.picture.nicknames import is_legible, nicknames
from bot.ui.picture.plan import GAP, PITCH, Box, Icon, Label, Tag

PieceT = TypeVar("PieceT", Tag, Label)

_NAME_ROOMS = (220, 130, 100, 72, 56)
"""The widths that names are tried at, in pixels. At a width of 0, everyone is a number."""


def side_of(token: Token) -> str:
    """Players with no side are still told from the GM's characters."""
    return token.side or ("Players" if token.friend else "")


class Slot(NamedTuple):
    """A tag's place in its group."""

    tag: Tag
    left: int
    line: int

    def box(self, top: int, step: int = PITCH) -> Box:
        return Box(self.left, top + self.line * step, self.tag.width)


class Cast:
    """A board's tokens, each known by a number from 1 that lasts as long as the roster does."""

    def __init__(self, tokens: Sequence[Token], sides: Sequence[str]) -> None:
        self.tokens = dict(enumerate(tokens, 1))
        self._sides = {side: index for index, side in enumerate(sides)}
        self._names = {0: [""] * len(tokens)}
        self._tags: dict[tuple[int, str], Tag] = {}

    def seat(self, wishes: Mapping[int, float], left: int, right: int, lines: int) -> list[Slot]:
        """Put each number near the x it wishes for, with the longest legible names that fit in `lines`.

        If names do not fit, the tags are numbers, on as many lines as they need.
        """
        order = sorted(wishes, key=wishes.__getitem__)
        measured = all(self.tokens[n].along is not None or self.tokens[n].at is not None for n in order)
        for room in (*_NAME_ROOMS, 0):
            tags = [self._tag(number, room) for number in order]
            rows = flow(tags, right - left)
            if len(rows) <= lines and all(tag.width <= right - left for tag in tags) and self._legible(tags):
                break
        if measured and depth(seats := list(_stacked(tags, wishes, left, right))) <= lines:
            return seats
        seats = []
        for line, row in enumerate(rows):
            lefts = spread([(wishes[tag.number], tag.width) for tag in row], left, right)
            seats += (Slot(tag, x, line) for tag, x in zip(row, lefts, strict=True))
        return seats

    def are_named(self, seats: Sequence[Slot]) -> bool:
        """Whether no tag is a number for lack of room."""
        return all(seat.tag.name or not self._tag(seat.tag.number, _NAME_ROOMS[0]).name for seat in seats)

    def _legible(self, tags: Sequence[Tag]) -> bool:
        return all(not tag.name or is_legible(tag.name, self.tokens[tag.number].name) for tag in tags)

    def _tag(self, number: int, room: int) -> Tag:
        if room not in self._names:
            self._names[room] = nicknames([token.name for token in self.tokens.values()], room)
        key = number, self._names[room][number - 1]
        if key not in self._tags:
            self._tags[key] = self._new_tag(*key)
        return self._tags[key]

    def _new_tag(self, number: int, name: str) -> Tag:
        token = self.tokens[number]
        loot = (Icon.LOOT,) if token.carrying else ()
        marks = (*loot, Icon.CONDITION) if token.conditions else loot
        side = self._sides[side_of(token)]
        return Tag(
            name, number, side, token.zone, token.health, up=token.up, friend=token.friend, marks=marks
        )


def depth(seats: Sequence[Slot]) -> int:
    return max((seat.line + 1 for seat in seats), default=0)


def flow(pieces: Sequence[PieceT], room: int, gap: int = GAP) -> list[list[PieceT]]:
    """Break pieces into lines, as words are."""
    lines: list[list[PieceT]] = []
    used = room
    for piece in pieces:
        used += gap + piece.width
        if used > room:
            lines.append([])
            used = piece.width
        lines[-1].append(piece)
    return lines


class _Run(NamedTuple):
    start: float
    length: int
    offsets: list[int]
    """Of each thing in it, from its start."""


def spread(wishes: Sequence[tuple[float, int]], left: int, right: int) -> list[int]:
    """Left edges for things in a row, given each one's wished-for centre and width.

    Neighbours that would overlap join into a run, which settles at the average of their wishes.
    """
    runs: list[_Run] = []
    for centre, width in wishes:
        start, length, offsets = centre - width / 2, width, [0]
        while True:
            start = max(left, min(start, right - length))
            if not runs or runs[-1].start + runs[-1].length + GAP <= start:
                break
            last = runs.pop()
            shift = last.length + GAP
            total = last.start * len(last.offsets) + (start - shift) * len(offsets)
            offsets = last.offsets + [shift + offset for offset in offsets]
            start, length = total / len(offsets), shift + length
        runs.append(_Run(start, length, offsets))
    return [int(run.start) + offset for run in runs for offset in run.offsets]


def _stacked(tags: Sequence[Tag], wishes: Mapping[int, float], left: int, right: int) -> Iterator[Slot]:
    """Each tag right at its wish, on the first line that is free there."""
    ends: dict[int, int] = {}
    for tag in tags:
        (x,) = spread([(wishes[tag.number], tag.width)], left, right)
        line = next((line for line, end in ends.items() if end <= x), len(ends))
        ends[line] = x + tag.width + GAP
        yield Slot(tag, x, line)
