"""Exactly what an edit changed on a sheet."""

import re
from dataclasses import dataclass
from typing import Self

import msgspec

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings.moves import sheet_text
from bot.rules.runtime.system import AnySystem


@dataclass(frozen=True)
class SheetReading:
    """A sheet at one moment."""

    stats: list[str]
    counts: dict[str, object]
    """Its plain fields, which include what a typed sheet leaves out: wounds, hit points left, chips."""

    @classmethod
    def of(cls, system: AnySystem, scene: AnyScene, who: Anyone) -> Self:
        fields = msgspec.structs.asdict(who.sheet) if isinstance(who.sheet, msgspec.Struct) else {}
        counts = {name.replace("_", " "): value for name, value in fields.items() if isinstance(value, int)}
        return cls(sheet_text(system, who).split(", "), dict(counts))

    def lacking_from(self, other: "SheetReading") -> list[str]:
        return [stat for stat in self.stats if stat not in other.stats]


def differences(before: SheetReading, after: SheetReading) -> tuple[list[str], list[str]]:
    """What the sheet said and no longer does, and what it says now."""
    was, now = before.lacking_from(after), after.lacking_from(before)
    for name, value in after.counts.items():
        old = before.counts.get(name, value)
        if old != value and not (isinstance(value, bool) and (was or now)):
            for count, stats in ((old, was), (value, now)):
                if not any(str(count) in re.findall(r"\d+", stat) for stat in stats):
                    stats.append(_count(name, count))
    return was, now


def _count(name: str, value: object) -> str:
    if isinstance(value, bool):
        return name if value else f"not {name}"
    return f"{name} {value}"
