"""The rules as users read them, written once for `/rule` and the docs."""

from enum import StrEnum

from msgspec import Struct


class Origin(StrEnum):
    SOURCE = "source"
    BASE = "base"
    RULING = "ruling"
    HOUSE = "house"

    @property
    def label(self) -> str:
        return {"source": "Source", "base": "Base game", "ruling": "Ruling", "house": "House rule"}[self]


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """A rule's statements, kept apart by origin. A † marks what is recalled and unconfirmed."""

    title: str
    source: str = ""
    base: str = ""
    ruling: str = ""
    house: str = ""

    @property
    def parts(self) -> list[tuple[Origin, str]]:
        return [(origin, text.strip()) for origin in Origin if (text := getattr(self, origin))]


class Rulebook(Struct, frozen=True, forbid_unknown_fields=True):
    credit: str
    """Whose house rules these are."""
    primer: str
    """The system on one phone screen, for `/help`. It is markdown."""
    rules: dict[str, Rule]
