"""Where everything on a board goes. This is geometry alone: nothing here paints."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from bot.rules.model.board import Board, Stretch, Token, Track
from bot.rules.model.scene import Zone
from bot.ui.picture.lettering import wrapped, writable
from bot.ui.picture.lookout import outlook_band
from bot.ui.picture.packing import Cast, flow, side_of
from bot.ui.picture.plan import (
    ICON,
    LINE,
    MARGIN,
    PITCH,
    WIDTH,
    ZONE_ICONS,
    Backdrop,
    Band,
    Figure,
    Icon,
    Label,
    Plan,
    Tone,
)
from bot.ui.picture.rows import train_rows

_ROOM = WIDTH - 2 * MARGIN
_TRACK_MARGIN = 34
_SHELF_HEADING = 140
_SHELF_LINES = 12
_SIDES_IN_KEY = 8
_ZONE_WORDS = {
    Zone.SIDE: "on the side",
    Zone.BETWEEN: "between cars",
    Zone.UNDER: "underneath",
    Zone.RIDING: "riding",
}


def sides_of(boards: Iterable[Board]) -> list[str]:
    """The players' side, then the rest as they appear. That gives each its emblem: blue first, then red."""
    tokens = sorted((token for board in boards for token in board.tokens), key=lambda token: not token.friend)
    sides = list(dict.fromkeys(map(side_of, tokens)))
    for index, colour in enumerate(("blue", "red")[: len(sides)]):
        word = re.compile(rf"\b{colour}s?\b", re.IGNORECASE)
        if named := next(filter(word.search, sides), None):
            other = sides.index(named)
            sides[index], sides[other] = named, sides[index]
    return sides


def lay_out(board: Board, sides: Sequence[str]) -> Plan:
    cast = Cast(board.tokens, sides)
    present = {number: token for number, token in cast.tokens.items() if token.zone is not Zone.GONE}
    lineside = {n: token.at for n, token in present.items() if board.track and token.at is not None}
    bands = [_heading(board)]
    if outcome := board.result or board.outcome:
        bands.append(_notice(Backdrop.RESULT, Icon.FLAG, writable(outcome) or "The scene is over"))
    if board.hazard and not board.result:
        backdrop, icon = (Backdrop.CALM, Icon.SPEED) if board.calm else (Backdrop.HAZARD, Icon.WARNING)
        bands.append(_notice(backdrop, icon, writable(board.hazard) or "Hazard"))
    if board.outlook and not board.result:
        bands.append(outlook_band(board.outlook))
    bands += train_rows(board, cast, [number for number in present if number not in lineside])
    if board.track:
        bands.append(_track(board.track, cast, lineside))
    placed = {tag.number for tag in Plan(bands).tags}
    bands += _shelves(cast, [number for number in cast.tokens if number not in placed])
    return Plan([*bands, _key(board, sides)])


def caption_band(caption: str) -> Band:
    """Always two lines high, so that a replay's frames line up."""
    band = Band(Backdrop.PANEL, bottom=2 * LINE + 12)
    lines = wrapped(" ".join(writable(word) or "…" for word in caption.split()[:60]), 22, _ROOM, 2)
    for index, line in enumerate(lines):
        band.put(Label(line, 22), MARGIN, 6 + (2 - len(lines)) * LINE // 2 + index * LINE)
    return band


def track_x(track: Track, distance: float) -> int:
    total = max(1, sum(stretch.length for stretch in track.stretches))
    return _TRACK_MARGIN + round(min(max(distance / total, 0), 1) * (WIDTH - 2 * _TRACK_MARGIN))


def track_spans(track: Track) -> Iterator[tuple[Stretch, int, int]]:
    """Each stretch, with the distances at which it starts and ends."""
    for stretch, end in zip(track.stretches, accumulate(s.length for s in track.stretches), strict=True):
        yield stretch, end - stretch.length, end


def _heading(board: Board) -> Band:
    band = Band(Backdrop.PANEL, bottom=LINE + 24)
    speed = Label(writable(board.speed), 22, Tone.CHIP, Icon.SPEED if board.moving else Icon.HALT)
    right = WIDTH - MARGIN
    for chip in (
        speed.within(300),
        Label(f"Round {board.round}" if board.round else "Setting up", 22, Tone.CHIP),
    ):
        right = band.put(chip, right - chip.width, 12).left - 8
    band.put(Label(writable(board.title), 24).within(right - MARGIN), MARGIN, 12)
    return band


def _notice(backdrop: Backdrop, icon: Icon, text: str) -> Band:
    band = Band(backdrop)
    first, *rest = wrapped(text, 22, _ROOM - ICON - 6, 5)
    band.put(Label(first, 22, Tone.NOTICE, icon), MARGIN, 6)
    for index, line in enumerate(rest, 1):
        band.put(Label(line, 22, Tone.NOTICE), MARGIN + ICON + 6, 6 + index * LINE)
    return band


def _track(track: Track, cast: Cast, lineside: dict[int, int]) -> Band:
    band = Band(Backdrop.TRACK, top=-50)
    wishes = {number: track_x(track, at) for number, at in lineside.items()}
    spans = list(track_spans(track))

    def mark(label: Label, x: int) -> None:
        band.try_put(label, x, top=14, clearance=5)

    # The most useful marks go first, and any that find no room are left to the drawing.
    mark(Label(f"{track.front} {track.unit}", tone=Tone.UP), track_x(track, track.front))
    for stretch, start, end in spans:
        features = {
            "station": stretch.station,
            "climb": stretch.climb,
            "bend": stretch.bend,
            "poor": stretch.poor,
        }
        if words := ", ".join(word for word, present in features.items() if present):
            mark(Label(words), track_x(track, (start + end) / 2))
    for distance in (0, *(end for _, _, end in reversed(spans))):
        mark(Label(str(distance), tone=Tone.QUIET), track_x(track, distance))
    for seat in cast.seat(wishes, MARGIN, WIDTH - MARGIN, 4):
        band.put(seat.tag, seat.left, seat.box(-44 - LINE, -PITCH).top)
        band.figures.append(Figure(seat.tag, wishes[seat.tag.number], -12, 28))
    return band


def _shelves(cast: Cast, numbers: Sequence[int]) -> Iterator[Band]:
    """Those who are not on the train's picture: the gone, and any for whom their place has no room."""
    groups: dict[str, list[int]] = defaultdict(list)
    for number in sorted(numbers, key=lambda n: (cast.tokens[n].zone is Zone.GONE, cast.tokens[n].car)):
        groups[_shelf_of(cast.tokens[number])].append(number)
    for heading, group in groups.items():
        band = Band(Backdrop.PANEL)
        band.put(Label(heading, 20, Tone.QUIET).within(_SHELF_HEADING), MARGIN, 6)
        lines = min(max(1, len(group) // 2) + 1, _SHELF_LINES)
        for seat in cast.seat(dict.fromkeys(group, 0), MARGIN + _SHELF_HEADING, WIDTH - MARGIN, lines):
            band.put(seat.tag, seat.left, seat.box(6).top)
        yield band


def _shelf_of(token: Token) -> str:
    if token.zone is Zone.GONE:
        return "Got away" if token.escaped else "Left behind"
    return "Down" if token.health.down else f"Car {token.car} {token.zone}"


def _side_name(side: str, index: int, friends: bool) -> str:
    if not side:
        return "No side"
    name = writable(side) or f"Side {index + 1}"
    return f"{name} (players)" if friends else name


def _key(board: Board, sides: Sequence[str]) -> Band:
    """What the emblems and icons on this board mean."""
    tokens, here = board.tokens, sides_of([board])
    friends = {token.side for token in tokens if token.friend}
    labels = [
        Label(_side_name(side, sides.index(side), side in friends), side=sides.index(side))
        for side in (here[:_SIDES_IN_KEY] if any(here) else ())
    ]
    if len(here) > _SIDES_IN_KEY:
        labels.append(Label(f"and {len(here) - _SIDES_IN_KEY} more"))
    if any(token.up for token in tokens):
        labels.append(Label("to act", tone=Tone.UP))
    zones = {token.zone for token in tokens}
    meanings = (
        *((zone in zones, icon, _ZONE_WORDS[zone]) for zone, icon in ZONE_ICONS.items()),
        (any(token.health.dazed and not token.health.down for token in tokens), Icon.DAZED, board.dazed_word),
        (any(token.conditions for token in tokens), Icon.CONDITION, "condition"),
        (any(token.carrying for token in tokens), Icon.LOOT, "has loot"),
        (any(token.health.down for token in tokens), Icon.DOWN, "down"),
        (any(car.adrift for car in board.cars), Icon.ADRIFT, "uncoupled"),
    )
    labels += [Label(words, tone=Tone.QUIET, icon=icon) for shown, icon, words in meanings if shown]
    band = Band(Backdrop.PANEL)
    for index, line in enumerate(flow([label.within(200) for label in labels], _ROOM, 16)):
        left = MARGIN
        for label in line:
            left = band.put(label, left, 6 + index * LINE).right + 16
    return band
