"""Characters as JSON: the generic export of savaged.us, and Foundry's SWADE actors."""

import html
import re

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands.notation import MOST_ITEMS, normal
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.reading import Reading
from bot.rules.systems.deadlands.sheet import ATTRIBUTES, Sheet

_USUAL_BENNIES = 3
_LONGEST_VALUE = 200


def read(document: object) -> tuple[str, Reading]:
    """Only what the rules use is looked at, so nothing personal or of bookkeeping is kept or listed."""
    if _at(document, "attribute_assignments") is not None:
        raise Refusal("That is savaged.us's own save format. Use its generic JSON export instead.")
    if _at(_system(document), "attributes"):
        reading = _foundry(document)
    elif _list(document, "attributes"):
        reading = _savaged(document)
    else:
        raise Refusal(
            "That JSON has no attributes. I read the generic JSON export of savaged.us and Foundry's "
            "SWADE actors; for a Highball export, use `/gm load`."
        )
    reading.finish()
    return _text(document, "name"), reading


def _at(value: object, path: str) -> object:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: object, path: str) -> str:
    """Text, or a number that came as 8, 8.0 or "8". Zero says nothing, like a missing one."""
    found = _at(value, path)
    if isinstance(found, bool) or not isinstance(found, str | int | float):
        return ""
    text = f"{found:g}" if isinstance(found, float) else str(found)[:_LONGEST_VALUE]
    text = normal(re.sub(r"<[^<>]*>", " ", html.unescape(text)))
    return "" if text == "0" else text


def _list(value: object, path: str, most: int = MOST_ITEMS) -> list[object]:
    found = _at(value, path)
    if isinstance(found, list) and len(found) > most:
        raise Refusal(f"That character has too many {path}: the limit is {most}.")
    return found if isinstance(found, list) else []


def _system(thing: object) -> object:
    """Older versions of Foundry say `data`."""
    return _at(thing, "system") or _at(thing, "data")


def _trait(reading: Reading, name: str, sides: str, modifier: str) -> None:
    if sides and "unskilled" not in name.lower():
        sign = "+" if modifier[:1].isdigit() else ""
        reading.skill(f"{name} d{sides.lstrip('dD')}{sign}{modifier}")


def _number(reading: Reading, stat: str, value: str) -> None:
    if value:
        reading.stat(f"{stat} {value}")


def _weapon(reading: Reading, name: str, stats: object, count: str) -> None:
    if "dynamite" in name.lower():
        reading.gear(f"dynamite x{count or 1}")
    elif not name.lower().startswith("unarmed"):
        details = [f"{key} {value}" for key in ("ap", "rof", "shots") if (value := _text(stats, key))]
        damage = _text(stats, "damage").replace("@", "")
        figures = ", ".join([_text(stats, "range"), damage, *details, _text(stats, "notes")])
        if not reading.weapon(name, figures, pair=count == "2"):
            reading.gear(name)


def _gear(reading: Reading, name: str, count: str) -> None:
    reading.gear(f"dynamite x{count}" if count and "dynamite" in name.lower() else name)


def _savaged(character: object) -> Reading:
    reading = Reading(Sheet())
    reading.stat("extra" if _at(character, "wildcard") is False else "Wild Card")
    for attribute in _list(character, "attributes"):
        _trait(reading, _text(attribute, "name"), _text(attribute, "dieValue"), _text(attribute, "mod"))
    for skill in _list(character, "skills"):
        whole = _text(skill, "value")
        sides, modifier = (whole, "") if whole else (_text(skill, "dieValue"), _text(skill, "mod"))
        _trait(reading, _text(skill, "name"), sides, modifier)
    for stat, key in (("Toughness", "toughnessTotal"), ("Parry", "parryTotal"), ("armour", "armorValue")):
        _number(reading, stat, _text(character, key))
    for weapon in _list(character, "weapons"):
        _weapon(reading, _text(weapon, "name"), weapon, _text(weapon, "quantity"))
    backgrounds = [character, *_list(character, "abs", 5)]
    powers = [power for background in backgrounds for power in _list(background, "powers")]
    for named in (*_list(character, "edges"), *_list(character, "hindrances"), *powers):
        reading.edge(_text(named, "originalName") or _text(named, "name"))
    _number(reading, "PP", next(filter(None, (_text(one, "powerPointsMax") for one in backgrounds)), ""))
    for item in _list(character, "gear"):
        _gear(reading, _text(item, "name"), _text(item, "quantity"))
    usual = _USUAL_BENNIES + PERKS.named(reading.sheet.edges).bonus("chips", "draw").total
    if not reading.sheet.extra and (bennies := _text(character, "benniesMax")) != str(usual):
        _number(reading, "chips", bennies)
    return reading


def _foundry(actor: object) -> Reading:
    system, reading = _system(actor), Reading(Sheet())
    reading.stat("extra" if _at(system, "wildcard") is False else "Wild Card")
    for name in ATTRIBUTES:
        die = _at(system, f"attributes.{name.lower()}.die")
        _trait(reading, name, _text(die, "sides"), _text(die, "modifier"))
    for stat in ("Toughness", "Parry"):
        if not _at(system, f"details.autoCalc{stat}"):
            _number(reading, stat, _text(system, f"stats.{stat.lower()}.value"))
    _number(reading, "armour", _text(system, "stats.toughness.armor"))
    _number(reading, "PP", _text(system, "powerPoints.general.max") or _text(system, "powerPoints.max"))
    for edge in ("Quick", "Level Headed", "Imp Level Headed"):
        if _at(system, f"initiative.has{edge.replace(' ', '')}"):
            reading.edge(edge)
    for item in _list(actor, "items", 3 * MOST_ITEMS):
        _item(reading, _text(item, "type"), _text(item, "name"), _system(item))
    return reading


def _item(reading: Reading, kind: str, name: str, stats: object) -> None:
    match kind:
        case "skill":
            _trait(reading, name, _text(stats, "die.sides"), _text(stats, "die.modifier"))
        case "edge" | "hindrance" | "power" | "ability":
            reading.edge(name)
        case "weapon":
            _weapon(reading, name, stats, _text(stats, "quantity"))
        case "armor":
            stored = _at(stats, "equipped") is False or _at(stats, "equipStatus") in (0, 1)
            worn = _text(stats, "armor").lstrip("+")
            if worn.isdecimal() and not stored and _at(stats, "locations.torso") is not False:
                _number(reading, "armour", str(max(int(worn), reading.sheet.armour)))
            reading.note(name)
        case "gear" | "consumable":
            _gear(reading, name, _text(stats, "quantity"))
