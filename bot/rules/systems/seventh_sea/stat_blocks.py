"""Characters as the books print them: a name, then lines of Traits, Advantages and knacks."""

import html
import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import zip_longest

from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import notation, vocabulary
from bot.rules.systems.seventh_sea.knacks import PERKS, plain_name
from bot.rules.systems.seventh_sea.sheet import MOST_KNACKS, MOST_NOTES, Kind, Sheet, Trait, Weapon
from bot.rules.systems.seventh_sea.vocabulary import Reading
from bot.rules.text.names import fold, straight, tidy
from bot.rules.text.wording import listed, quoted

_MOST_ITEMS = 200
_LONGEST_ITEM = 200
_MOST_IGNORED = 40

_TRAIT = "|".join(Trait)
_SIGN = re.compile(rf"(?i)\btraits ?[-:] ?(?:{_TRAIT})|^(?:{_TRAIT}) ?[-:] ?\d$", re.MULTILINE)
_FIRST_TRAIT = re.compile(rf"(?i)\b(?:traits ?[-:] ?)?(?:{_TRAIT}) ?[-:]? ?\d")
_SQUAD = re.compile(r"(?i)\bthreat rating ?[-:] ?\d")
_RUN_ON_LABEL = re.compile(
    r"(?i)(?<!usual) (?=(?:traits|advantages|knacks|skills|arcana|equipment|weapons|gear) ?[-:] )"
)
_LABEL = re.compile(r"([^\d,:]{1,40}?(?: \([^)]{1,20}\))?)(?: - |- |: ?|:$| -$)")
_KIND = re.compile(r"(?i)[ ,(-]+(hero(?:ine)?|villain|henchman|scoundrel|brutes?(?: squad)?)\)?$")
_RANKED = re.compile(r"[^\d ] \d$")
_LOST_COMMA = re.compile(r"(?<=[^ ,]) (?=(?:Attack|Parry) \()|(?<= \d) (?=[A-Z])")
_MARKUP = re.compile(r"[*_`#>|•]")
_GEAR_LABELS = ("equipment", "gear", "weapons", "weapon", "usual weapons", "possessions")
_NOTE_LABELS = ("advantages", "arcana", "backgrounds", "background", "reputation", "nationality", "tn")
_NUMBERED_LABELS = (*Trait, "threat rating", "drama dice", "brutes")


@dataclass
class _Block:
    name: str
    items: list[tuple[str, str]] = field(default_factory=list)
    """Each item between commas, with the label of its line."""
    traits: set[str] = field(default_factory=set)


def read(text: str) -> Import | None:
    """None unless it looks like a printed block. Nothing in one refuses it: what is odd is kept or listed."""
    lines = [tidy(_MARKUP.sub(" ", line)) for line in straight(html.unescape(text)).split("\n")]
    joined = "\n".join(lines)
    if text.lstrip().startswith("{") or not (_SIGN.search(joined) or _SQUAD.search(joined)):
        return None
    ignored: list[str] = []
    notes: list[str] = []
    recruits: list[Recruit] = []
    for block in _blocks(_RUN_ON_LABEL.sub("\n", joined).split("\n"), ignored):
        if len(recruits) == limits.CHARACTERS:
            raise Refusal(f"That is too many characters: the limit is {limits.CHARACTERS}.")
        recruits.append(_recruit(block, len(recruits) + 1, ignored, notes))
    if len(ignored) > _MOST_IGNORED:
        ignored[_MOST_IGNORED:] = [f"{len(ignored) - _MOST_IGNORED} more"]
    return Import(tuple(recruits), tuple(ignored), tuple(notes))


def _blocks(lines: list[str], ignored: list[str]) -> Iterator[_Block]:
    """A block opens at its Traits. Its name is the first plain line since the last blank one or block."""
    block, label = None, ""
    plain: list[str] = []
    runs_on = False
    for line, following in zip_longest(lines, lines[1:], fillvalue=""):
        heading = _LABEL.match(line)
        stats = _opens_stats(line)
        named = set(re.findall(rf"{_TRAIT}|threat", line.casefold())) if stats else set()
        if stats and (not block or any(plain) or named & block.traits):
            if block:
                yield block
            block, label = _Block(_name_among(plain, ignored)), ""
            plain = []
        if not (block and line and (heading or stats or runs_on or _is_list(line, following))):
            plain.append(line)
            runs_on = False
            continue
        ignored += [quoted(prose) for prose in plain if prose]
        plain = []
        block.traits |= named
        if heading and fold(heading[1]) not in _NUMBERED_LABELS:
            label, line = fold(heading[1]), line[heading.end() :]
        elif not (runs_on or stats) and _was_wrapped(block, label):
            line = f"{block.items.pop()[1]} {line}"
        elif not runs_on:
            label = ""
        block.items += [(label, item) for item in _items(line)]
        runs_on = line.endswith(",") or not line
    if block:
        ignored += [quoted(prose) for prose in plain if prose]
        yield block


def _opens_stats(line: str) -> bool:
    return bool(_FIRST_TRAIT.match(line) or _SQUAD.match(line))


def _is_list(line: str, following: str) -> bool:
    """Whether it is knacks with their ranks. A lone one just above Traits is a name, such as Guard 2."""
    ranked = [item for item in _items(line) if _RANKED.search(item)]
    return len(ranked) > 1 or (bool(ranked) and ("(" in line or not _opens_stats(following)))


def _was_wrapped(block: _Block, label: str) -> bool:
    """Whether a list of knacks broke off in the middle of a name."""
    listing = label not in (*_NOTE_LABELS, *_GEAR_LABELS) and len(block.items) > 1
    return listing and bool(_RANKED.search(block.items[-2][1])) and not re.search(r"\d", block.items[-1][1])


def _items(line: str) -> list[str]:
    """Split at commas, but not within brackets."""
    found = re.findall(r"(?:\([^()]{0,80}\)|[^,;])+", _LOST_COMMA.sub(", ", line))
    return [item for item in (part.strip(" .") for part in found) if item]


def _name_among(lines: list[str], ignored: list[str]) -> str:
    paragraphs = [part.split("\n") for part in re.split(r"\n{2,}", "\n".join(lines).strip())]
    likely = [line for part in reversed(paragraphs) for line in part if _could_be_name(line)]
    name = next(iter(likely), "")
    ignored += [quoted(line) for line in lines if line and line != name]
    return name


def _could_be_name(line: str) -> bool:
    return 0 < len(_KIND.sub("", line[:_LONGEST_ITEM])) <= limits.NAME_LENGTH and not line.endswith(".")


def _recruit(block: _Block, number: int, ignored: list[str], notes: list[str]) -> Recruit:
    said = _KIND.search(block.name)
    name = (block.name[: said.start()] if said else block.name).strip(" :-") or f"Unnamed {number}"
    name = name.title()[: limits.NAME_LENGTH] if name.isupper() else name
    reading = Reading()
    if len(block.items) > _MOST_ITEMS:
        ignored.append(f"{name}'s items past the first {_MOST_ITEMS}")
    for label, item in block.items[:_MOST_ITEMS]:
        if not _take(reading, label, item[:_LONGEST_ITEM]):
            ignored.append(f"{name}'s {quoted(item)}")
    _settle_kind(reading, said[1].casefold() if said else "", name, notes)
    sheet = notation.apply(reading)
    if not any(isinstance(word, Weapon) for word in reading.words):
        notes.append(f"{name} lists no weapon, and is given {listed(sheet.weapons)}.")
    if not sheet.squad and (missing := [trait.title() for trait in Trait if trait not in reading.numbers]):
        notes.append(f"{name} has no readable {listed(missing, 'or')}, and is given 2.")
    return Recruit(name, _fitted(sheet, name, ignored))


def _take(reading: Reading, label: str, item: str) -> bool:
    """Put an item on the sheet as a stat or a weapon, or else as a note. False if there is no room for it."""
    if label in _GEAR_LABELS and (weapon := _weapon_in(item)):
        item = weapon
    if label not in _NOTE_LABELS or (label == "advantages" and _RANKED.search(item)):
        for clause in (item, f"knack {item}") if label != "traits" else (item,):
            if _reads(reading, re.sub(r" ?[:-] (?=\d+$)", " ", clause)):
                return True
    note = f"{label.title()} {item}" if item.lstrip("-").isdecimal() else item
    note = re.sub(r"[,;:]", " ", note).replace("(", "[").replace(")", "]")
    return len(reading.notes) < MOST_NOTES and _reads(reading, f"note {tidy(note)}")


def _reads(reading: Reading, clause: str) -> bool:
    """Read a clause whole or not at all."""
    attempt = deepcopy(reading)
    try:
        vocabulary.read_clause(attempt, clause)
    except Refusal:
        return False
    slip = clause.startswith("knack ") and not set(Trait).isdisjoint(fold(clause).split())
    if slip or len(attempt.other_knacks) > MOST_KNACKS:
        return False
    vars(reading).update(vars(attempt))
    return True


def _weapon_in(item: str) -> str:
    """The weapon that a piece of gear is, as a sheet would name it: "a fine rapier (2k2)" is "rapier"."""
    words = fold(item.partition("(")[0])
    if guns := re.search(r"\b(\d+|two|three|four|brace of|pair of) (?:\w+ )?(pistol|musket)s\b", words):
        return f"{guns[1]} {guns[2]}s"
    return next((name for name in vocabulary.WEAPONS if re.search(rf"\b(?:{name}s?)$", words)), "")


def _settle_kind(reading: Reading, said: str, name: str, notes: list[str]) -> None:
    """The name line decides, and a Threat makes a squad."""
    squad = said.startswith("brute") or bool(reading.numbers.keys() & {"threat", "brutes"})
    kinds = [word for word in reading.words if isinstance(word, Kind)]
    reading.words = [word for word in reading.words if not isinstance(word, Kind) and "catch" not in word]
    if squad:
        for wounds in ("flesh_wounds", "dramatic_wounds"):
            reading.numbers.pop(wounds, None)
        if "brutes" not in reading.numbers:
            reading.numbers["brutes"] = 6
            notes.append(f"{name} gives no size, and is taken as 6 Brutes.")
    elif said in (Kind.VILLAIN, Kind.HENCHMAN):
        reading.words.append(Kind(said))
    else:
        reading.words += kinds[:1]


def _fitted(sheet: Sheet, name: str, ignored: list[str]) -> str:
    """Notes give way first, then the lowest knacks that no rule plays."""
    while len(text := notation.write(sheet)) > limits.SHEET_LENGTH:
        if sheet.notes:
            lost = sheet.notes.pop()
        else:
            knacks = sheet.other_knacks
            lost = min(knacks, key=lambda knack: (bool(PERKS.find(plain_name(knack))), knacks[knack]))
            del knacks[lost]
        ignored.append(f"{name}'s {quoted(lost)}, for lack of room")
    return text
