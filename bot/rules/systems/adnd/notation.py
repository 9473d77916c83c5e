"""Sheets as people type them, with or without commas and in any order."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from difflib import get_close_matches

from bot.rules.model.refusal import Problems, Refusal, unknown
from bot.rules.systems.adnd import weapons
from bot.rules.systems.adnd.perks import PERKS
from bot.rules.systems.adnd.sheet import (
    MARKS,
    MOST_HP,
    MOST_NOTES,
    MOST_SPELLS,
    MOST_WEAPONS,
    NOTE_LENGTH,
    HitDice,
    Race,
    Sheet,
)
from bot.rules.systems.adnd.tables import Armour, Class
from bot.rules.systems.adnd.weapons import MOST_ATTACKS, MOST_PLUS, NAME_LENGTH, Use, Weapon
from bot.rules.text.names import straight, tidy
from bot.rules.text.wording import quoted

EXAMPLE = "cleric 3, hp 20, Str 16, Wis 17, chain, shield, mace, cure light wounds x2"

_USUAL_HP = 10
_NOTE = re.compile(r"\[([^\[\]]*)\]")
_SPELL_LIST = re.compile(r"\bspells? ?:([^;\n]*)", re.IGNORECASE)
_FEET = re.compile(r"(?<=[\d])(0) ?(?:'(?!')|ft\b\.?|feet\b)")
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
_RESPELLINGS = [
    (re.compile(rf"(?<![\w-])(?:{typed})(?![\w-])"), meant) for typed, meant in _SPELLINGS.items()
]
_ABILITIES = {
    "str": "strength",
    "int": "intelligence",
    "wis": "wisdom",
    "con": "constitution",
    "cha": "charisma",
}
_STATS = ("level", "hd", "thac0", "hp", "dex", "ac", "armour", "move", "attacks")
_WORDS = (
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
    if not text.strip(" ,;|.\n\t"):
        raise Refusal("Say what to change, such as `hp 24, plate, no shield`.")
    return _apply(copy(sheet), text)


def _apply(sheet: Sheet, text: str) -> Sheet:
    said: set[str] = set()
    problems = Problems(EXAMPLE)
    text, notes = _without_notes(text)
    for term, found in _scan(text, problems):
        topic = term.topic or found.groupdict().get("name") or found[0]
        with problems.gather():
            if term.read is _spell and topic in said:
                _memorise(sheet, found, sheet.spells)
            elif topic in said:
                raise Refusal(f"The sheet gives {topic} twice. Keep {quoted(found[0])} or the other.")
            else:
                term.read(sheet, found)
        said.add(topic)
    sheet.notes = tuple(dict.fromkeys((*sheet.notes, *notes)))
    if len(sheet.notes) > MOST_NOTES or any(len(note) > NOTE_LENGTH for note in notes):
        problems.add(f"A sheet keeps {MOST_NOTES} notes of up to {NOTE_LENGTH} characters. Leave some out.")
    if "level" in said and not sheet.profession and (sheet.hit_dice or sheet.stated_thac0):
        problems.add("A monster has no level. Leave it out, or give a class.")
    problems.refuse()
    if sheet.race is Race.GIANT and not any(weapon.is_boulder for weapon in sheet.weapons):
        _arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS["hill"], Use.MISSILE))
    return sheet


def _without_notes(text: str) -> tuple[str, list[str]]:
    """A note is in square brackets. So is, in effect, any spell after "spells:" that is not played."""
    notes = [note for typed in _NOTE.findall(text) if (note := tidy(typed))]

    def sort_out(spells: re.Match[str]) -> str:
        named = [name for typed in spells[1].split(",") if (name := tidy(typed).rstrip("."))]
        notes.extend(name for name in named if not is_readable(name))
        return ", ".join(filter(is_readable, named))

    return _SPELL_LIST.sub(sort_out, _NOTE.sub(",", text)), notes


def is_readable(text: str) -> bool:
    """Whether every word of it is a term of a sheet."""
    problems = Problems()
    try:
        list(_scan(text, problems))
        problems.refuse()
    except Refusal:
        return False
    return True


def _scan(text: str, problems: Problems) -> Iterator[tuple[_Term, re.Match[str]]]:
    plain = _FEET.sub(r"\1 ft", straight(text).casefold()).translate(_KEYS)
    for clause in re.split(r"[,;|\n]|\.(?!\d)", plain):
        rest = " ".join(clause.split())
        for typed, meant in _RESPELLINGS:
            rest = typed.sub(meant, rest)
        while rest:
            matched = ((term, found) for term in _TERMS if (found := term.pattern.match(rest)))
            if not (first := next(matched, None)):
                _note_problem(rest, problems)
                break
            yield first
            rest = rest[first[1].end() :].lstrip()


def _note_problem(text: str, problems: Problems) -> None:
    word = text.split()[0]
    if word in _WORDS:
        problems.add(f"I can't read {quoted(text)}. Write it like `hp 30, Dex 16, AC 4, attacks 3/2`.")
    elif get_close_matches(word[:NAME_LENGTH], _WORDS, cutoff=0.75):
        problems.unknown(word, _WORDS)
    else:
        problems.add(
            f"I can't read {quoted(text)}. A weapon that is not on the list needs its dice, as in `pike d6`, "
            "and a note goes in [square brackets]."
        )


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
        _arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS[found[1]], Use.MISSILE))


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
def _disarm(sheet: Sheet, found: re.Match[str]) -> None:
    if (name := found[1]) == weapons.BOULDER and sheet.race is Race.GIANT:
        raise Refusal("A giant always has a boulder to hand. Change their race first.")
    if name in MARKS or name == "notes":
        setattr(sheet, name, () if name == "notes" else False)
        return
    held = [*(weapon.name for weapon in sheet.weapons), *(spell.casefold() for spell in sheet.spells)]
    if name not in held:
        raise unknown("weapon or spell on the sheet called", name, held)
    sheet.weapons = tuple(weapon for weapon in sheet.weapons if weapon.name != name)
    sheet.spells = tuple(spell for spell in sheet.spells if spell.casefold() != name)


_NAME = rf"(?!(?:{'|'.join(_STATS)}) ){_WORD}(?: {_WORD}){{0,2}}"
_USE = rf"(?: (?P<use>{'|'.join(Use)}))?"


def _names_of(kind: str) -> str:
    """A pattern for every name of a kind in `perks.toml`, with or without its spaces."""
    names = (name for perk in PERKS.perks if perk.kind == kind for name in (perk.name, *perk.aliases))
    spelled = (re.sub("[ -]", "[ -]?", name.casefold()) for name in names if "(" not in name)
    return "|".join(sorted(spelled, key=len, reverse=True))


# A name with dice is tried before the bare names below it, so that `large club 2d6` is one weapon.
@_term("", rf"(?P<name>{_names_of('weapon')})s?{_PLUS}(?P<dice>){_USE}")
@_term("", rf"(?:(?P<name>{_NAME}){_PLUS} )?(?P<dice>{_DICE}(?:/{_DICE})*){_USE}")
@_term(
    "", rf"(?P<name>{'|'.join(weapons.STANDARD)}|boulder){_PLUS}(?: (?P<dice>{_DICE}(?:/{_DICE})*))?{_USE}"
)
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
    _arm(sheet, Weapon(name, first, use, _plus(found), tuple(then)))


@_term("", "|".join(MARKS))
def _mark(sheet: Sheet, found: re.Match[str]) -> None:
    setattr(sheet, found[0], True)


@_term("", rf"(?:spells? )?(?P<name>{_names_of('spell')})(?: ?[x×]? ?(?P<times>\d{{1,2}}))?")
def _spell(sheet: Sheet, found: re.Match[str]) -> None:
    """Naming a spell memorises it afresh. Naming it again in the same text adds to that."""
    _memorise(sheet, found, [spell for spell in sheet.spells if spell != _spell_name(found)])


def _spell_name(found: re.Match[str]) -> str:
    return next(iter(PERKS.named([found["name"]], kind="spell"))).name


def _memorise(sheet: Sheet, found: re.Match[str], others: Iterable[str]) -> None:
    name = _spell_name(found)
    sheet.spells = tuple(sorted([*others, *[name] * int(found["times"] or 1)]))
    sheet.spent = tuple(spell for spell in sheet.spent if spell != name)
    if len(sheet.spells) > MOST_SPELLS:
        raise Refusal(f"A sheet holds at most {MOST_SPELLS} spells. Leave some out.")


def _arm(sheet: Sheet, weapon: Weapon) -> None:
    """A weapon takes the place of its namesake."""
    sheet.weapons = tuple({one.name: one for one in (*sheet.weapons, weapon)}.values())
    if len(sheet.weapons) > MOST_WEAPONS:
        raise Refusal(f"A sheet holds at most {MOST_WEAPONS} weapons. Leave some out.")
