"""Sheets as people type them, with or without commas and in any order."""

import re
from collections.abc import Iterator
from copy import copy
from difflib import get_close_matches

from bot.rules.model.refusal import Problems, Refusal
from bot.rules.systems.adnd import weapons
from bot.rules.systems.adnd.sheet import MOST_NOTES, NOTE_LENGTH, Race, Sheet
from bot.rules.systems.adnd.tables import Class
from bot.rules.systems.adnd.terms import TERMS, WORDS, Term, arm, memorise, spell_term
from bot.rules.systems.adnd.weapons import NAME_LENGTH, Use, Weapon
from bot.rules.text.names import straight, tidy
from bot.rules.text.wording import quoted

EXAMPLE = "cleric 3, hp 20, Str 16, Wis 17, chain, shield, mace, cure light wounds x2"

_USUAL_HP = 10
_NOTE = re.compile(r"\[([^\[\]]*)\]")
_SPELL_LIST = re.compile(r"\bspells? ?:([^;\n]*)", re.IGNORECASE)
_FEET = re.compile(r"(?<=\d)(0) ?(?:'(?!')|ft\b\.?|feet\b)")
_KEYS = str.maketrans(":=()", "    ", "\"'`")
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
        topic = term.topic_of(found)
        with problems.gather():
            if term.read is spell_term and topic in said:
                memorise(sheet, found, sheet.spells)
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
        arm(sheet, Weapon(weapons.BOULDER, weapons.GIANTS["hill"], Use.MISSILE))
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


def _scan(text: str, problems: Problems) -> Iterator[tuple[Term, re.Match[str]]]:
    plain = _FEET.sub(r"\1 ft", straight(text).casefold()).translate(_KEYS)
    for clause in re.split(r"[,;|\n]|\.(?!\d)", plain):
        rest = " ".join(clause.split())
        for typed, meant in _RESPELLINGS:
            rest = typed.sub(meant, rest)
        while rest:
            matched = ((term, found) for term in TERMS if (found := term.pattern.match(rest)))
            if not (first := next(matched, None)):
                _note_problem(rest, problems)
                break
            term, found = first
            yield term, found
            rest = rest[found.end() :].lstrip()


def _note_problem(text: str, problems: Problems) -> None:
    word = text.split()[0]
    if word in WORDS:
        problems.add(f"I can't read {quoted(text)}. Write it like `hp 30, Dex 16, AC 4, attacks 3/2`.")
    elif get_close_matches(word[:NAME_LENGTH], WORDS, cutoff=0.75):
        problems.unknown(word, WORDS)
    else:
        problems.add(
            f"I can't read {quoted(text)}. A weapon that is not on the list needs its dice, as in `pike d6`, "
            "and a note goes in [square brackets]."
        )
