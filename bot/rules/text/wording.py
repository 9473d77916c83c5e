"""Lists, counts and quotations, as a sentence has them."""

from collections.abc import Iterable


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
