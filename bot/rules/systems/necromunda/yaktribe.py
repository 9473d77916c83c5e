"""A gang as YakTribe exports it, in JSON."""

import html

from bot.rules.files.documents import parse_json
from bot.rules.model import limits
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import kit_names, notation, ranks
from bot.rules.systems.necromunda.crew_list import CrewList, cleaned
from bot.rules.systems.necromunda.notation import STATS
from bot.rules.text.names import fold
from bot.rules.text.wording import listed, quoted

_PET_NAMES = (
    *("pet", "beast", "familiar", "sumpkroc", "cat", "phelynx", "mastiff", "cyberachnid"),
    *("sheen bird", "spekter", "wyrm", "caryatid", "grapplehawk", "rat"),
)
_PETS = {kit_names.spelling(name): name for name in _PET_NAMES}

_Fields = dict[str, object]


def read_gang(text: str) -> Import:
    gang = _gang(parse_json(text))
    gangers = [one for one in _list(gang.get("gangers")) if isinstance(one, dict)]
    crew = CrewList(_text(gang.get("gang_name") or gang.get("name"))[: limits.NAME_LENGTH].strip())
    if dead := [_text(one.get("name")) for one in gangers if _status(one) == "dead"]:
        crew.warnings.append(f"Dead, and left out: {listed(dead, most=8)}.")
    led = any(ranks.is_leader(_text(one.get("type"))) for one in gangers)
    faults = []
    for number, ganger in enumerate(gangers, 1):
        if _status(ganger) == "dead":
            continue
        missing = [stat.short for stat in STATS if stat.short.lower() not in ganger]
        if len(missing) > len(STATS) // 2:
            faults.append(
                f"Fighter {number}, {quoted(_text(ganger.get('name')))}: The sheet lacks {listed(missing)}."
            )
        else:
            _enlist(crew, ganger, leads=not led and number == 1)
    if not crew.recruits and (faults or dead):
        raise Refusal(faults[0] if faults else "Every fighter in that gang is dead.")
    crew.warnings += [f"{fault} They are left out." for fault in faults]
    return crew.finish()


def _gang(document: object) -> _Fields:
    """The `gang` wrapper may be missing."""
    if isinstance(document, list) and len(document) == 1:
        document = document[0]
    gang = document.get("gang", document) if isinstance(document, dict) else None
    if not (isinstance(gang, dict) and isinstance(gang.get("gangers"), list)):
        raise Refusal("That is not a gang as YakTribe exports it: it has no list of gangers.")
    return gang


def _enlist(crew: CrewList, ganger: _Fields, *, leads: bool) -> None:
    stats = {stat: _value(ganger.get(stat.short.lower())) for stat in STATS}
    stats[notation.CREDITS] = _value(ganger.get("cost"))
    kit = [name for item in _list(ganger.get("equipment")) for name in _equipment(item)]
    kit += [_name(skill) for skill in _list(ganger.get("skills"))]
    kit += [f"injury {name}" for injury in _list(ganger.get("injuries")) if (name := _name(injury))]
    if leads:
        kit.append("leader")
    title = _text(ganger.get("type"))
    name = crew.add(_text(ganger.get("name")), stats, kit, title, strict=False)
    if leads:
        crew.warnings.append(f"{name} comes first, and is taken to be the Leader.")
    if _status(ganger) not in ("", "alive"):
        crew.warnings.append(f"{name} is not fielded: their status is {quoted(_text(ganger.get('status')))}.")
        crew.benched.append(name)
    elif kit_names.longest(title, _PETS):
        crew.benched.append(name)


def _equipment(item: object) -> list[str]:
    """A second weapon of a kind matters, for two pistols or blades. A second grenade does not."""
    name, count = _name(item), _value(item.get("qty")) if isinstance(item, dict) else ""
    weapons = [perk for perk in kit_names.within(name) if perk.kind == "weapon"]
    paired = any(perk.stats["class"] != "grenade" for perk in weapons)
    several = count.isdecimal() and count.lstrip("0") not in ("", "1")
    return [name, name] if paired and several else [name]


def _name(item: object) -> str:
    return _text(item.get("name") if isinstance(item, dict) else item)


def _status(ganger: _Fields) -> str:
    return fold(_text(ganger.get("status")))


def _list(value: object) -> list[object]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else [value] if isinstance(value, str) else []


def _value(value: object) -> str:
    return html.unescape(str(value))[: limits.TEXT_LENGTH] if isinstance(value, str | int | float) else ""


def _text(value: object) -> str:
    return cleaned(_value(value))
