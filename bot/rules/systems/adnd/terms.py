"""The terms of a typed sheet: a pattern for each, and what it sets."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.systems.adnd import weapons
from bot.rules.systems.adnd.perks import PERKS
from bot.rules.systems.adnd.sheet import MARKS, MOST_HP, MOST_SPELLS, MOST_WEAPONS, HitDice, Race, Sheet
from bot.rules.systems.adnd.tables import Armour, Class
from bot.rules.systems.adnd.weapons import MOST_ATTACKS, MOST_PLUS, NAME_LENGTH, Use, Weapon
from bot.rules.text.wording import quoted

_PLUS = r"(?: ?(?P<plus>[+-] ?\d+))?"
_DICE = r"\d*d\d+(?: ?[+-] ?\d+)?"
_ROUTINE = rf"{_DICE}(?:/{_DICE})*"
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*"
_ABILITIES = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "con": "constitution",
    "cha": "charisma",
}
_STATS = ("level", "hd", "thac0", "hp", "dex", "ac", "armour", "move", "attacks")
WORDS = (
    *Class,
    *Armour,
    *Race,
    *weapons.STANDARD,
    *(perk.name.casefold() for perk in PERKS.perks if perk.kind in ("weapon", "spell")),
    *_STATS,
    *_ABILITIES,
    *MARKS,
    *("shield", "to hit", "damage", "boulder"),
)
_CALLING = "a class or Hit Dice"

_Reader = Callable[[Sheet, re.Match[str]], None]


@dataclass(frozen=True)
class Term:
    topic: str
    """A sheet may speak of each only once. It is empty where each name is a topic: a weapon's, a spell's."""
    pattern: re.Pattern[str]
    read: _Reader

    def topic_of(self, found: re.Match[str]) -> str:
        if self.read is spell_term:
            return _spell_name(found)
        return self.topic or found.groupdict().get("name") or found[0]


TERMS: list[Term] = []


def _term(topic: str, pattern: str) -> Callable[[_Reader], _Reader]:
    """Terms are tried in the order in which they are declared."""

    def declare(read: _Reader) -> _Reader:
        TERMS.append(Term(topic, re.compile(rf"(?:{pattern})(?= |$)"), read))
        return read

    return declare


def _number(what: str, typed: str | None, low: int, high: int) -> int:
    number = int((typed or "0").replace(" ", ""))
    if not low <= number <= high:
        raise Refusal(f"{what} runs from {low} to {high}, not {quoted(number)}.")
    return number


def _plus(found: re.Match[str]) -> int:
    return _number("A plus", found["plus"], -MOST_PLUS, MOST_PLUS)


@_term(_CALLING, "|".join(Class))
def _class(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.profession, sheet.hit_dice = Class(found[0]), None


@_term("level", r"(?:level|lvl) ?(\d+)")
def _level(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.level = _number("Level", found[1], 0, 99)


@_term(_CALLING, r"(?:hd|hit dice) ?(?:1/[248]|(\d+)(?: ?([+-] ?\d+))?)")
def _hit_dice(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.profession = None
    sheet.hit_dice = HitDice(_number("HD", found[1], 0, 99), _number("A Hit Die's plus", found[2], -99, 99))


@_term("THAC0", r"thac[0o] ?(\d+)|no thac[0o]")
def _thac0(sheet: Sheet, found: re.Match[str]) -> None:
    if not (found[1] or sheet.profession or sheet.hit_dice):
        raise Refusal("Give a class or HD before taking the THAC0 away.")
    sheet.stated_thac0 = _number("THAC0", found[1], 1, 30) if found[1] else None


@_term("hp", r"(?:hp|hit points) ?(?:(-?\d+) ?/ ?)?(\d+)|(\d+) ?hp")
def _hp(sheet: Sheet, found: re.Match[str]) -> None:
    """A new maximum keeps the damage taken, but fells nobody."""
    most = _number("hp", found[2] or found[3], 1, MOST_HP)
    kept = sheet.hp if sheet.down else max(1, sheet.hp + most - sheet.max_hp)
    sheet.hp, sheet.max_hp = _number("Current hp", found[1], -MOST_HP, most) if found[1] else kept, most


@_term("Dexterity", r"(?:dexterity|dex|dx) ?(\d+)")
def _dexterity(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.dexterity = _number("Dexterity", found[1], 3, 18)


@_term("Strength", r"(?:strength|str) ?(\d+)(?: ?/ ?(\d\d))?%?")
def _strength(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.strength = _number("Strength", found[1], 3, 18)
    if found[2] and sheet.strength < 18:
        raise Refusal(f"Only a Strength of 18 has a percentile, so {quoted(found[0])} cannot be.")
    sheet.percentile = (int(found[2]) or 100) if found[2] else 0


@_term("", r"(?P<name>int|wis|con|cha)(?:elligence|dom|stitution|risma)? ?(?P<score>\d+)")
def _ability(sheet: Sheet, found: re.Match[str]) -> None:
    ability = _ABILITIES[found["name"]]
    setattr(sheet, ability, _number(ability.capitalize(), found["score"], 3, 18))


@_term("AC", r"(?:ac|armour class) ?(-?\d+)|no ac")
def _ac(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.stated_ac = _number("AC", found[1], -10, 14) if found[1] else None


@_term("a ring", r"(?:ring of protection|protection|ring) ?(?P<plus>[+-] ?\d+)|no ring")
def _ring(sheet: Sheet, found: re.Match[str]) -> None:
    """A bare "ring" is ring mail, but "ring +1" is worn on the finger."""
    sheet.ring = _plus(found)


@_term("armour", rf"(studded(?= leather)|ring|{'|'.join(Armour)})(?: leather| mail)?(?: armour)?{_PLUS}")
def _armour(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.armour, sheet.armour_plus = Armour.RING if found[1] == "ring" else Armour(found[1]), _plus(found)


@_term("a shield", rf"(no) shield|shield{_PLUS}")
def _shield(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.shield = None if found[1] else _plus(found)


@_term("race", rf"({'|'.join(weapons.GIANTS)}) giant|({'|'.join(Race)})")
def _race(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.race = Race(found[2] or Race.GIANT)
    if found[1]:
        arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS[found[1]], Use.MISSILE))


@_term("move", r"(?:movement|move|mv) ?(\d+?)(?:0 ft)?")
def _move(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.move = _number("Move", found[1], 0, 48)


@_term("attacks", r"(?:attacks?|att|#at) ?(\d+)(?:/([12]))?|(\d+)(?:/([12]))? attacks?")
def _attacks(sheet: Sheet, found: re.Match[str]) -> None:
    rate = int(found[1] or found[3]) * 2 // int(found[2] or found[4] or 1)
    if not 2 <= rate <= 16:
        raise Refusal(f"Attacks run from 1 to 8 a round, with halves written 3/2, not {quoted(found[0])}.")
    sheet.attacks_in_two_rounds = rate


@_term("a bonus to hit", r"(?:to[ -])?hit ?([+-] ?\d+)|([+-]\d+) (?:to )?hit")
def _to_hit(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.to_hit = _number("A bonus to hit", found[1] or found[2], -MOST_PLUS, MOST_PLUS)


@_term("a damage bonus", r"(?:damage|dmg) ?([+-] ?\d+)|([+-]\d+) damage")
def _damage(sheet: Sheet, found: re.Match[str]) -> None:
    sheet.damage = _number("A damage bonus", found[1] or found[2], -20, 20)


@_term("", r"no (.+)")
def _take_away(sheet: Sheet, found: re.Match[str]) -> None:
    if (name := found[1]) == weapons.BOULDER and sheet.race is Race.GIANT:
        raise Refusal("A giant always has a boulder to hand. Change their race first.")
    held = [*(weapon.name for weapon in sheet.weapons), *(spell.casefold() for spell in sheet.spells)]
    if name in MARKS:
        setattr(sheet, name, False)
    elif name == "notes":
        sheet.notes = ()
    elif name in held:
        sheet.weapons = tuple(weapon for weapon in sheet.weapons if weapon.name != name)
        sheet.spells = tuple(spell for spell in sheet.spells if spell.casefold() != name)
    else:
        raise unknown("weapon or spell on the sheet called", name, held)


_NAME = rf"(?!(?:{'|'.join(_STATS)}) ){_WORD}(?: {_WORD}){{0,2}}"
_USE = rf"(?: (?P<use>{'|'.join(Use)}))?"


def _names_of(kind: str) -> str:
    """A pattern for every name of a kind in `perks.toml`, with or without its spaces."""
    names = (name for perk in PERKS.perks if perk.kind == kind for name in (perk.name, *perk.aliases))
    spelled = (re.sub("[ -]", "[ -]?", name.casefold()) for name in names if "(" not in name)
    return "|".join(sorted(spelled, key=len, reverse=True))


# The lowest decorator is tried first, and all three before the marks: `large club 2d6` is one weapon.
@_term("", rf"(?P<name>{_names_of('weapon')})s?{_PLUS}(?P<dice>){_USE}")
@_term("", rf"(?:(?P<name>{_NAME}){_PLUS} )?(?P<dice>{_ROUTINE}){_USE}")
@_term("", rf"(?P<name>{'|'.join(weapons.STANDARD)}|boulder){_PLUS}(?: (?P<dice>{_ROUTINE}))?{_USE}")
def _weapon(sheet: Sheet, found: re.Match[str]) -> None:
    name = "weapon" if found["name"] in (None, "damage", "dmg") else found["name"]
    if not (found["dice"] or name in weapons.STANDARD) and (perk := PERKS.find(name, kind="weapon")):
        name = perk.name
    if len(name) > NAME_LENGTH:
        raise Refusal(f"{quoted(name)} is too long for a weapon: the limit is {NAME_LENGTH} letters.")
    carried = next(("/".join((one.dice, *one.then)) for one in sheet.weapons if one.name == name), None)
    listed = weapons.listed_as(name)
    typed = found["dice"] or carried or (listed.damage if listed else weapons.GIANTS["hill"])
    first, *then = map(weapons.damage_dice, typed.split("/"))
    if len(then) >= MOST_ATTACKS:
        raise Refusal(f"A routine has at most {MOST_ATTACKS} attacks, and {quoted(typed)} has more.")
    use = Use(found["use"] or weapons.usual_use(name))
    arm(sheet, Weapon(name, first, use, _plus(found), tuple(then)))


@_term("", "|".join(MARKS))
def _mark(sheet: Sheet, found: re.Match[str]) -> None:
    setattr(sheet, found[0], True)


@_term("", rf"(?:spells? )?(?P<name>{_names_of('spell')})(?: ?[x×]? ?(?P<times>\d{{1,2}}))?")
def spell_term(sheet: Sheet, found: re.Match[str]) -> None:
    """Naming a spell memorises it afresh. Naming it again in the same text adds to that."""
    memorise(sheet, found, [spell for spell in sheet.spells if spell != _spell_name(found)])


def _spell_name(found: re.Match[str]) -> str:
    return next(iter(PERKS.named([found["name"]], kind="spell"))).name


def memorise(sheet: Sheet, found: re.Match[str], others: Iterable[str]) -> None:
    name = _spell_name(found)
    sheet.spells = tuple(sorted([*others, *[name] * int(found["times"] or 1)]))
    sheet.spent = tuple(spell for spell in sheet.spent if spell != name)
    if len(sheet.spells) > MOST_SPELLS:
        raise Refusal(f"A sheet holds at most {MOST_SPELLS} spells. Leave some out.")


def arm(sheet: Sheet, weapon: Weapon) -> None:
    """A weapon takes the place of its namesake."""
    sheet.weapons = tuple({one.name: one for one in (*sheet.weapons, weapon)}.values())
    if len(sheet.weapons) > MOST_WEAPONS:
        raise Refusal(f"A sheet holds at most {MOST_WEAPONS} weapons. Leave some out.")
