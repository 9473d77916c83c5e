"""Hidden characters' names are veiled wherever they are formatted, so no text leaks one by accident."""

import re

_OPEN, _CLOSE = "\x02", "\x03"
_VEILED = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}")


def veil(name: str) -> str:
    return f"{_OPEN}{name}{_CLOSE}"


def is_secret(text: str) -> bool:
    return _OPEN in text


def unveiled(text: str) -> str:
    """The text as the GM reads it."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def masked(text: str) -> str:
    """The text as a player may read it."""
    return _VEILED.sub("someone", text)
