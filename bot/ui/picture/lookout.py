"""The layout of the strip that shows the line ahead."""

from bot.rules.model.board import Outlook
from bot.ui.picture.lettering import writable
from bot.ui.picture.plan import LINE, MARGIN, WIDTH, Backdrop, Band, Label, Tone

_NOSE = WIDTH - MARGIN - 46
_HORIZON = 70
"""Where the furthest landmark starts."""
_LINES = 2
_LONGEST_NAME = 190


def outlook_x(outlook: Outlook, distance: int) -> int:
    furthest = max(1, *(mark.start for mark in outlook.landmarks))
    return max(MARGIN, _NOSE - round(distance / furthest * (_NOSE - _HORIZON)))


def outlook_band(outlook: Outlook) -> Band:
    """Dangers are labelled first. A landmark whose label finds no room is left to the drawing."""
    band = Band(Backdrop.OUTLOOK, top=-34, bottom=20)
    ahead = (mark for mark in outlook.landmarks if mark.start)
    for mark in sorted(ahead, key=lambda mark: not mark.dangerous):
        name = Label(writable(mark.name) or mark.kind.capitalize()).within(_LONGEST_NAME).text
        label = Label(f"{name} {mark.start:,}", tone=Tone.ADRIFT if mark.dangerous else Tone.PLAIN)
        centre = outlook_x(outlook, mark.start) - 12
        for line in range(_LINES):
            if band.try_put(label, centre, top=16 + line * LINE, clearance=6):
                break
    band.try_put(Label(writable(outlook.unit), tone=Tone.QUIET), WIDTH, top=16, clearance=6)
    return band
