"""Sheets as they are typed: "hp 30, AC 16, Athletics +5, Jump 60, Longbow +4 1d8 ranged"."""

import re
from collections.abc import Iterable
from copy import deepcopy
from functools import lru_cache

from bot.rules.model import limits
from bot.rules.model.refusal import Problems, Refusal
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.any_game.state import LARGEST, MOST_STATS, MOST_WEAPONS, STEPS_OF_HARM, Sheet, Weapon
from bot.rules.text.names import fold, straight, tidy
from bot.rules.text.wording import quoted

EXAMPLE = "hp 30, AC 16, Athletics +5, Longsword +5 1d8+3, Shortbow +4 1d6 ranged"
READY_MADES = {
    "Fighter": "hp 30, AC 16, Athletics +5, Dexterity +1, Constitution +3, "
    "Longsword +5 1d8+3, Javelin +5 1d6+3",
    "Rogue": "hp 22, AC 15, Acrobatics +6, Dexterity +4, Thieves' Tools +8, "
    "Rapier +6 1d8+4, Shortbow +6 1d6+4",
    "Mage": "hp 18, AC 13, Arcana +5, Dexterity +2, Intelligence +3, Spark +5 1d10 ranged",
    "Goblin": "hp 7, AC 13, Dexterity +2, Acrobatics +3, Cleaver +4 1d6+1, Sling +3 1d4+1",
    "Sleuth": "hp 12, Dexterity 60, Climb 55, Jump 50, Dodge 45, Locksmith 60, Drive 50, Revolver 55 1d10",
    "Veteran": "hp 14, Dexterity 55, Strength 70, Climb 60, Jump 60, Drive 55, Knife 65 1d4+2, Pistol 50 1d8",
    "Cultist": "hp 9, Dexterity 50, Climb 40, Jump 40, Dodge 25, Dagger 45 1d4+1",
    "Cracksman": "Prowl 2, Tinker 3, Wreck 2, Skirmish 1, Cosh 1d6",
    "Cutthroat": "Prowl 3, Skirmish 3, Hunt 2, Knife 1d6, Pistol 1d6",
    "Watchman": "Skirmish 1, Hunt 1, Prowl 1, Truncheon 1d6",
}

_PART = re.compile(
    r"""(?P<name>[^\W\d_][^\d:=+]{0,60}?) \ ?[:=]?\ ?
    (?: (?P<value>[+-]?\ ?\d{1,9}) %? (?:\ ?/\ ?(?P<most>\d{1,9}))? (?!\d|d\d)   # +5, 60% or 12/30
        (?:\ ?\((?P<bonus>[+-]\d{1,3})\))? (?:\ to\ hit)? )?                    # Dex 14 (+2)
    \ ?\(? (?P<damage>\d{0,4}d\d{1,5} (?:\ ?[+-]\ ?\d{1,3})?)? \)?
    (?:\ (?P<reach>ranged|melee))?""",
    re.IGNORECASE | re.VERBOSE,
)
_RANGED = re.compile(r"bow\b|gun\b|pistol|revolver|rifle|musket|carbine|sling|javelin|dart|blaster")
_HIT_POINTS = ("hp", "hit points", "health")
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
_SHORT_FOR = {name[:3].casefold(): name.casefold() for name in _ABILITIES} | {
    "armor class": "ac",
    "armour class": "ac",
    "defense": "defence",
    "init": "initiative",
}


@lru_cache(maxsize=4_096)
def key(name: str) -> str:
    """What two spellings of one stat have in common."""
    return _SHORT_FOR.get(folded := fold(name), folded)


def find(sheet: Sheet, name: str) -> str | None:
    """The sheet's own spelling of a stat."""
    wanted = key(name)
    return next((stat for stat in sheet.stats if key(stat) == wanted), None)


def among(sheet: Sheet, names: Iterable[str]) -> list[str]:
    """As `find`, for those of several names that are on the sheet."""
    spellings = {key(stat): stat for stat in reversed(sheet.stats)}
    return [spellings[wanted] for wanted in map(key, names) if wanted in spellings]


def is_score(sheet: Sheet, stat: str) -> bool:
    """Whether it is an ability score, which a d20 reads as its modifier: "Str 16", but not "Str +3"."""
    return stat in sheet.unsigned and key(stat).capitalize() in _ABILITIES


def edit_sheet(sheet: Sheet, text: str) -> Sheet:
    """Set what is named. "no Jump" takes a stat or a weapon off."""
    sheet, problems = deepcopy(sheet), Problems(EXAMPLE)
    for part in filter(None, (tidy(part).strip(" .") for part in re.split(r"[,;\n|]", straight(text)))):
        with problems.gather():
            if part.casefold().startswith("no ") and _drop(sheet, part[3:]):
                continue
            found = _PART.fullmatch(part)
            if not (found and (found["value"] or found["damage"])):
                raise Refusal(f"I cannot read {quoted(part)}: give a name, then its number or its damage.")
            _set(sheet, found)
    if len(sheet.stats) > MOST_STATS or len(sheet.weapons) > MOST_WEAPONS:
        problems.add(f"A sheet holds at most {MOST_STATS} stats and {MOST_WEAPONS} weapons.")
    problems.refuse()
    return sheet


def _drop(sheet: Sheet, name: str) -> bool:
    stat, armed = find(sheet, name), len(sheet.weapons)
    sheet.stats.pop(stat or "", None)
    sheet.unsigned = [one for one in sheet.unsigned if one != stat]
    sheet.weapons = [weapon for weapon in sheet.weapons if key(weapon.name) != key(name)]
    return bool(stat) or len(sheet.weapons) < armed


def _set(sheet: Sheet, found: re.Match[str]) -> None:
    name, typed = found["name"].strip(" -("), (found["bonus"] or found["value"] or "").replace(" ", "")
    value, most = int(typed or 0), int(found["most"]) if found["most"] else None
    if len(name) > limits.NAME_LENGTH or max(abs(value), most or 0) > LARGEST:
        raise Refusal(
            f"{quoted(found[0])} is past the limit: {limits.NAME_LENGTH} letters, and up to {LARGEST}."
        )
    if key(name) in _HIT_POINTS:
        _set_hit_points(sheet, value if typed and not found["damage"] else -1, most)
    elif key(name) == "harm" and typed and 0 <= value <= STEPS_OF_HARM:
        sheet.harm = value
    elif most is not None or (found["reach"] and not found["damage"]):
        raise Refusal(
            f"I cannot read {quoted(found[0])}: only hp has two numbers, and a weapon needs its dice."
        )
    else:
        name = find(sheet, name) or name
        if typed:
            sheet.stats[name] = value
            unsigned = set(sheet.unsigned)
            sheet.unsigned = sorted(unsigned | {name} if typed[0].isdigit() else unsigned - {name})
        if found["damage"]:
            ranged = found["reach"].casefold() == "ranged" if found["reach"] else _sounds_ranged(name)
            others = [weapon for weapon in sheet.weapons if key(weapon.name) != key(name)]
            sheet.weapons = [*others, Weapon(name, str(damage_dice(found["damage"])), ranged)]


def _sounds_ranged(weapon: str) -> bool:
    return bool(_RANGED.search(weapon.casefold()))


@lru_cache(maxsize=256)
def damage_dice(text: str) -> Dice:
    dice = Dice.parse(text)
    if dice.count > limits.EFFECT_DICE or dice.sides > limits.EFFECT_SIDES:
        raise Refusal(f"A weapon does at most {limits.EFFECT_DICE}d{limits.EFFECT_SIDES}, not {dice}.")
    return dice


def _set_hit_points(sheet: Sheet, now: int, most: int | None) -> None:
    """One number is what they have now, and raises their maximum if it must."""
    most = max(now, sheet.max_hp or 0) if most is None else most
    if not (0 <= now <= most and most):
        raise Refusal("Write hit points like “hp 30”, or “hp 12/30” for someone who is hurt.")
    sheet.hp, sheet.max_hp = now, most


def sheet_text(sheet: Sheet) -> str:
    def stat(name: str) -> str:
        if (value := sheet.stats.get(name)) is None:
            return name
        return f"{name} {value}" if name in sheet.unsigned else f"{name} {value:+d}"

    def reach(weapon: Weapon) -> str:
        if weapon.ranged == _sounds_ranged(weapon.name):
            return ""
        return " ranged" if weapon.ranged else " melee"

    armed = [weapon.name for weapon in sheet.weapons]
    parts = [
        *([f"hp {sheet.max_hp}"] if sheet.max_hp else []),
        *(stat(name) for name in sheet.stats if name not in armed),
        *(f"{stat(weapon.name)} {weapon.damage}{reach(weapon)}" for weapon in sheet.weapons),
    ]
    return ", ".join(parts) or "harm 0"
