"""Sheets as people type them, with or without commas and in any order."""

import re
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.systems.adnd import weapons
from bot.rules.systems.adnd.sheet import MOST_HP, MOST_WEAPONS, HitDice, Race, Sheet
from bot.rules.systems.adnd.tables import Armour, Class
from bot.rules.systems.adnd.weapons import MOST_PLUS, Use, Weapon
from bot.rules.text.names import straight
from bot.rules.text.wording import quoted

_USUAL_HP = 10
_KEYS = str.maketrans(":=()", "    ", "\"'`")
_PLUS = r"(?: ?(?P<plus>[+-] ?\d+))?"
_DICE = r"\d*d\d+(?: ?[+-] ?\d+)?"
_WORD = r"[^\W\d_]+(?:-[^\W\d_]+)*"
_SPELLINGS = {
    r"magic ?user|mu|m-u|mage|wizard": "magic-user",
    rf"({'|'.join(Class)}) ?(\d+)(?! hp$| attacks?$|/)": r"\1 level \2",
    r"(\d+)(?:st|nd|rd|th)[ -]level": r"level \1",
    r"^(\d+(?: ?[+-] ?\d+)?) ?(?:hd|hit dice)$": r"hd \1",
    r"(hd ?\d+)\+(?! ?\d)": r"\1+1",
    r"thrown (dagger)": r"\1",
    r"half (elf|orc)": r"half-\1",
    r"armor": "armour",
    r"(long|short)-?(sword|bow)": r"\1 \2",
    r"cross[ -]bow": "crossbow",
    r"(arrow|dart|dagger|boulder)s": r"\1",
    r"(chain|plate|scale|ring|splint|banded)mail": r"\1 mail",
    r"^([+-]\d+) (?!to hit|hit|damage)([^\d+]+?)(?= ?$| \d*d\d)": r"\2 \1",
}
_STATS = ("level", "hd", "thac0", "hp", "dex", "ac", "armour", "move", "attacks")
_WORDS = (
    *Class,
    *Armour,
    *Race,
    *weapons.STANDARD,
    *_STATS,
    *("shield", "to hit", "damage", "boulder"),
)
_CALLING = "a class or Hit Dice"

_Reader = Callable[[Sheet, re.Match[str]], None]


@dataclass(frozen=True)
class _Term:
    topic: str
    """A sheet may speak of each only once. Weapons go by their names instead."""
    pattern: re.Pattern[str]
    read: _Reader


_TERMS: list[_Term] = []


def parse(text: str) -> Sheet:
    """With no class, THAC0 or Hit Dice, it is a fighter's."""
    sheet = _apply(Sheet(hp=_USUAL_HP, max_hp=_USUAL_HP), text)
    if not (sheet.profession or sheet.hit_dice or sheet.stated_thac0):
        sheet.profession = Class.FIGHTER
    return sheet


def edit(sheet: Sheet, text: str) -> Sheet:
    if not any(_scan(text)):
        raise Refusal("Say what to change, such as `hp 24, plate, no shield`.")
    return _apply(copy(sheet), text)


def _apply(sheet: Sheet, text: str) -> Sheet:
    said: set[str] = set()
    for term, found in _scan(text):
        topic = term.topic or found.groupdict().get("name") or found[0]
        if topic in said:
            raise Refusal(f"The sheet gives {topic} twice. Keep {quoted(found[0])} or the other.")
        said.add(topic)
        term.read(sheet, found)
    if "level" in said and not sheet.profession and (sheet.hit_dice or sheet.stated_thac0):
        raise Refusal("A monster has no level. Leave it out, or give a class.")
    if sheet.race is Race.GIANT and not any(weapon.is_boulder for weapon in sheet.weapons):
        _arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS["hill"], Use.MISSILE))
    return sheet


def _scan(text: str) -> Iterator[tuple[_Term, re.Match[str]]]:
    plain = straight(text).casefold().translate(_KEYS)
    for clause in re.split(r"[,;|\n]|\.(?!\d)", plain):
        rest = " ".join(clause.split())
        for typed, meant in _SPELLINGS.items():
            rest = re.sub(rf"(?<![\w-])(?:{typed})(?![\w-])", meant, rest)
        while rest:
            term, found = _first_term(rest)
            yield term, found
            rest = rest[found.end() :].lstrip()


def _first_term(text: str) -> tuple[_Term, re.Match[str]]:
    for term in _TERMS:
        if found := term.pattern.match(text):
            return term, found
    word = text.split()[0]
    if re.match(r"(str|strength|int|intelligence|wis|wisdom|con|constitution|cha|charisma)(?![a-z])", word):
        raise Refusal(f"Of the abilities only Dex is used. Leave out {quoted(text)}, or give `to hit +1`.")
    if word in _WORDS:
        raise Refusal(f"I can't read {quoted(text)}. Write it like `hp 30, Dex 16, AC 4, attacks 3/2`.")
    raise Refusal(f"{unknown('sheet entry', word, _WORDS)} Any other weapon needs its dice: `mace d6+1`.")


def _term(topic: str, pattern: str) -> Callable[[_Reader], _Reader]:
    """Terms are tried in the order in which they are declared."""

    def declare(read: _Reader) -> _Reader:
        _TERMS.append(_Term(topic, re.compile(rf"(?:{pattern})(?= |$)"), read))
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
        _arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS[found[1]], Use.MISSILE))


@_term("move", r"(?:movement|move|mv) ?(\d+)")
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
def _disarm(sheet: Sheet, found: re.Match[str]) -> None:
    if (name := found[1]) == weapons.BOULDER and sheet.race is Race.GIANT:
        raise Refusal("A giant always has a boulder to hand. Change their race first.")
    if name not in (carried := [weapon.name for weapon in sheet.weapons]):
        raise unknown("weapon on the sheet called", name, carried)
    sheet.weapons = tuple(weapon for weapon in sheet.weapons if weapon.name != name)


_NAME = rf"(?!(?:{'|'.join(_STATS)}) ){_WORD}(?: {_WORD}){{0,2}}"
_USE = rf"(?: (?P<use>{'|'.join(Use)}))?"


@_term("", rf"(?:(?P<name>{_NAME}){_PLUS} )?(?P<dice>{_DICE}){_USE}")
@_term("", rf"(?P<name>{'|'.join(weapons.STANDARD)}|boulder){_PLUS}(?: (?P<dice>{_DICE}))?{_USE}")
def _weapon(sheet: Sheet, found: re.Match[str]) -> None:
    name = "weapon" if found["name"] in (None, "damage", "dmg") else found["name"]
    if len(name) > weapons.NAME_LENGTH:
        raise Refusal(f"{quoted(name)} is too long for a weapon: the limit is {weapons.NAME_LENGTH} letters.")
    carried = next((weapon.dice for weapon in sheet.weapons if weapon.name == name), None)
    dice = found["dice"] or carried or weapons.STANDARD.get(name) or weapons.GIANTS["hill"]
    use = Use(found["use"] or weapons.usual_use(name))
    _arm(sheet, Weapon(name, weapons.damage_dice(dice), use, _plus(found)))


def _arm(sheet: Sheet, weapon: Weapon) -> None:
    """A weapon takes the place of its namesake."""
    sheet.weapons = tuple({one.name: one for one in (*sheet.weapons, weapon)}.values())
    if len(sheet.weapons) > MOST_WEAPONS:
        raise Refusal(f"A sheet holds at most {MOST_WEAPONS} weapons. Leave some out.")
