"""Perks as users read them: in `/rule`, the manual and `/character show`."""

from bot.rules.model.perks import Perk
from bot.rules.model.rulebook import Rule
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.perks.book import PerkBook
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import fold


def rules(book: PerkBook, scene: AnyScene | None = None) -> dict[str, Rule]:
    """Each perk as a rule, under a name such as "edge-quick-draw"."""
    perks = (*book.perks, *(scene.perks if scene else ()))
    return {fold(f"{perk.kind} {perk.name}").replace(" ", "-"): _rule(perk) for perk in perks}


def summary(perk: Perk) -> str:
    """All that it does, on one line."""
    stats = ", ".join(_stat(name.replace("_", " "), value) for name, value in perk.stats.items())
    triggered = (f"on {moment}: {effect}" for moment, effect in perk.on.items())
    played = (one for one in (stats, "; ".join(perk.changes), *triggered, perk.move) if one)
    return " ".join(filter(None, [perk.text, *(f"{one[0].upper()}{one[1:]}." for one in played)]))


def shown(system: AnySystem, scene: AnyScene, who: Anyone) -> list[str]:
    """Which of the names on a sheet are played, and which are only notes."""
    book = system.perks
    held = book.held(scene, who)
    notes = [note for note in system.unplayed(who.sheet) if not book.find(note, scene)]
    lists = {"Played": [perk.name for perk in held], "Notes, not played": notes or held.notes}
    return [f"{heading}: {', '.join(names)}" for heading, names in lists.items() if names]


def _rule(perk: Perk) -> Rule:
    parts = {"ruling": perk.ruling}
    parts[perk.origin] = f"{summary(perk)} {parts.get(perk.origin, '')}".strip()
    return Rule(f"{perk.name} ({perk.kind})", **parts)


def _stat(name: str, value: object) -> str:
    if isinstance(value, bool):
        return name if value else f"not {name}"
    return f"{name} {', '.join(value) if isinstance(value, list) else value}"
