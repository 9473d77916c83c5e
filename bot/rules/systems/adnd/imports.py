"""Stat lines as modules print them, and blocks as OSRIC does, turned into typed sheets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import notation
from bot.rules.systems.adnd.module_fields import LABEL, Entry, entry_of
from bot.rules.systems.adnd.ready_mades import READY_MADES
from bot.rules.systems.adnd.sheet import Sheet
from bot.rules.systems.adnd.view import sheet_text
from bot.rules.text.names import straight, tidy
from bot.rules.text.wording import listed

_LONGEST_BLOCK = 2_000
_LONGEST_NAME = limits.NAME_LENGTH - 7
"""It leaves room for a number after it."""
_MOST_BLOCKS = limits.CHARACTERS + 1
_ARMOUR_CLASS = re.compile(r"\b(?:AC|armou?r class)\b[ :]*-?\d", re.IGNORECASE)
_HIT_DICE = re.compile(r"\b(?:HD|hit dice|hp|hit points)\b", re.IGNORECASE)
_PRINTED = re.compile(
    r";|#\s?AT|\b(?:MV|AL|XP|THACO)\b|\b(?:D|Dmg|Damage):? ?\d+-\d|^(?:hit dice|armou?r class):",
    re.IGNORECASE | re.MULTILINE,
)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = re.compile(
    rf"^(\d{{1,3}}|{'|'.join(_NUMBERS)}) (?=\D)|\((\d{{1,3}})\)|\bx ?(\d{{1,3}})$", re.IGNORECASE
)
_IN_BRACKETS = re.compile(r"\((?:AC|HD)\b(?:[^()]|\([^()]{0,80}\)){0,600}\)")
_NOT_TERMS = re.compile(
    rf"^ *(?:{'|'.join(READY_MADES)})\b|\[[^\]]*\]|[^,;()]{{1,80}}\([^():]{{1,100}}:[^()]*\)", re.IGNORECASE
)
"""What a typed sheet may hold besides its terms: a ready-made's name, notes and moves."""
_FILLERS = ("a", "an", "the", "their", "his", "her", "its", "is", "are", "and", "by", "with")
_PLURALS = {
    "men": "man",
    **{"lves": "lf", "arves": "arf", "ieves": "ief"},
    **{"mbies": "mbie", "ixies": "ixie", "ownies": "ownie", "kyries": "kyrie", "ies": "y"},
    **{"ches": "ch", "xes": "x", "sses": "ss"},
    **{"ss": "ss", "us": "us", "s": ""},
}
"""Endings and their singulars. The first that fits is taken."""
_FIRST_STAT = r"\b(?=(?:AC|HD|MV)[ :]*-?\d)"
_BEFORE_STATS = re.compile(rf"[:(.—-] ?(?=[^:()]{{0,60}}?\b(?:AC|HD|MV|hp)\b[ :]*-?\d)|{_FIRST_STAT}")
_SURELY_BEFORE_STATS = re.compile(rf"[:(] ?(?=[^:()]{{0,60}}?\b(?:AC|HD|MV|hp)\b)|{_FIRST_STAT}")


@dataclass
class _Block:
    heading: str
    lines: list[str] = field(default_factory=list)

    @property
    def stats(self) -> str:
        return "; ".join(self.lines)[:_LONGEST_BLOCK]

    def absorbs(self, line: str) -> bool:
        """Take a line with no stats in it if it was only wrapped, has a label, or describes the heading."""
        if not self.lines:
            return bool(self.heading) and len(line) > limits.NAME_LENGTH
        if self.lines[-1].endswith((";", ",")) or not line[0].isupper():
            self.lines[-1] = f"{self.lines[-1]} {line}"[:_LONGEST_BLOCK]
        elif re.match(r"[\w ./]{1,30}: ?\S", line):
            self.lines.append(line)
        else:
            return False
        return True


def typed_sheet(text: str) -> Sheet:
    """A sheet in Highball's notation, or failing that one creature's stat line."""
    try:
        return notation.parse(text)
    except Refusal:
        if not (_is_printed(text) and LABEL.match(text.lstrip(" ("))):
            raise
    entry = entry_of(_cleaned(text).replace("\n", "; "))
    return entry.sheet(entry.hit_points[0])


def read(text: str) -> Import | None:
    """None for a text that is no module's, such as a list of typed sheets."""
    if not _is_printed(text) or text.lstrip().startswith(("{", "[")) or _is_typed_list(text):
        return None
    recruits: list[Recruit] = []
    notes: list[str] = []
    skipped: list[str] = []
    for block in _blocks(_cleaned(text)):
        if _ARMOUR_CLASS.search(block.stats) or _HIT_DICE.search(block.stats):
            name, count = _name_and_count(block.heading)
            entry = entry_of(block.stats, name)
            recruits += _recruits(name, count, entry, {one.name.casefold() for one in recruits})
            notes += [f"{name}: {guess}" for guess in entry.guesses]
        elif block.heading:
            skipped.append(block.heading[: limits.NAME_LENGTH])
        if len(recruits) > limits.CHARACTERS:
            raise Refusal(f"That is too many characters: the limit is {limits.CHARACTERS}.")
    if skipped:
        notes.append(f"I found no AC or Hit Dice for {listed(skipped, 'or', most=4)}.")
    return Import(tuple(recruits), notes=tuple(notes)) if recruits else None


def _is_printed(text: str) -> bool:
    return bool(_ARMOUR_CLASS.search(text) and _HIT_DICE.search(text) and _PRINTED.search(text))


def _is_typed_list(text: str) -> bool:
    """Whether it is "Name: sheet" lines that need no translation, or rows under a spreadsheet's headings."""
    rows = [line.partition(":") for line in text.splitlines() if line.strip()][:_MOST_BLOCKS]
    if re.search(r"(?:^|[,;\t|])\W{0,3}name\W{0,3}(?:[,;\t|]|$)", rows[0][0], re.IGNORECASE):
        return True
    return all(_is_typed(name.strip(), sheet) for name, _, sheet in rows)


def _is_typed(name: str, sheet: str) -> bool:
    if not 0 < len(sheet) <= limits.SHEET_LENGTH or _COUNT.search(name) or LABEL.fullmatch(name):
        return False
    return notation.is_readable(_NOT_TERMS.sub("", sheet))


def _cleaned(text: str) -> str:
    return re.sub(r"[*_`]|</?[a-z]{1,6}>|^[#>\s•-]+(?!AT)", "", straight(text), flags=re.MULTILINE)


def _blocks(text: str) -> Iterator[_Block]:
    """One for each creature. A line that starts with a stat goes on with the block above it."""
    block = _Block("")
    for line in filter(None, map(tidy, _one_creature_a_line(text))):
        start = _start_of_stats(line)
        if start == 0:
            block.lines.append(line)
        elif start or not block.absorbs(line):
            if block.lines:
                yield block
            block = _Block(line[:start], [line[start:]]) if start else _Block(line)
    if block.lines:
        yield block


def _one_creature_a_line(text: str) -> Iterator[str]:
    """A paste may have lost its line breaks, so a name and a second AC start a new line."""
    name = r"(?:\d{1,3} )?[A-Z][a-z][\w'-]{0,20}(?: [A-Z][a-z][\w'-]{0,20}){0,3}(?: \(\d{1,3}\))?"
    for line in text.splitlines():
        starts = [found.start() for found in re.finditer(rf"(?<= ){name}(?:: ?| \()AC\b", line)]
        seen = _ARMOUR_CLASS.search(line)
        cuts = [0, *(start for start in starts if seen and start > seen.end()), len(line)]
        for start, end in pairwise(cuts):
            yield from _out_of_prose(line[start:end]) or [line[start:end]]


def _out_of_prose(line: str) -> list[str]:
    """Stats in brackets in a room's description, each after the few words that name its creatures."""
    found, done = [], 0
    for stats in _IN_BRACKETS.finditer(line):
        before = line[max(done, stats.start() - 2 * limits.NAME_LENGTH) : stats.start()]
        words = re.split(r"[.,;:!?] ", before.rstrip(" :"))[-1].split()
        counts = [at for at, word in enumerate(words) if word.isdecimal() or word.casefold() in _NUMBERS]
        fillers = [at + 1 for at, word in enumerate(words[:-1]) if word.casefold() in _FILLERS]
        found.append(f"{' '.join(words[max([0, *counts[-1:], *fillers]) :])} {stats[0]}")
        done = stats.end()
    return found


def _start_of_stats(line: str) -> int | None:
    if LABEL.match(line) and not re.match(r"[^:(\d]{1,40}(?:\(\d+\))? ?[:(] ?(?:AC|HD|MV)\b", line):
        return 0
    after_name = _BEFORE_STATS.search(line)
    if after_name and line[after_name.start()] in ".-":
        # That may be part of the name, as in "Sgt. Voll" or "Half-orc".
        after_name = _SURELY_BEFORE_STATS.search(line)
    return after_name.end() if after_name else None


def _name_and_count(heading: str) -> tuple[str, int]:
    heading = heading.strip(" :(.-")[-2 * limits.NAME_LENGTH :]
    found = _COUNT.search(heading)
    typed = next(filter(None, found.groups())).casefold() if found else "1"
    name = tidy(_COUNT.sub("", heading)).strip(" :,.-") or "Monster"
    name = name.title() if name.isupper() or name.islower() else name
    count = int(typed) if typed.isdecimal() else _NUMBERS.index(typed) + 1
    return name[:_LONGEST_NAME].strip(), max(1, count)


def _singular(name: str) -> str:
    ending = next((ending for ending in _PLURALS if name.endswith(ending)), "")
    return (name.removesuffix(ending) + _PLURALS.get(ending, "")) or name


def _recruits(name: str, count: int, entry: Entry, taken: set[str]) -> list[Recruit]:
    """A list of hit points is one for each. Where it is too short, it starts again."""
    points = entry.hit_points
    count = max(count, len(points))
    if count == 1 and name.casefold() not in taken:
        return [Recruit(name, sheet_text(entry.sheet(points[0])))]
    group = _singular(name) if count > 1 else name
    numbered = (f"{group} {number}" for number in range(1, 2 * _MOST_BLOCKS))
    free = [one for one in numbered if one.casefold() not in taken][:count]
    sheets = {hp: sheet_text(entry.sheet(hp)) for hp in set(points)}
    return [
        Recruit(one, sheets[points[index % len(points)]], group=group if count > 1 else "")
        for index, one in enumerate(free)
    ]
