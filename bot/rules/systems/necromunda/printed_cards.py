"""Fighter cards copied from a web page or a PDF: a heading, a row of values under its labels, then gear."""

import html
import re
import unicodedata
from typing import NamedTuple

from bot.rules.model import limits
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import notation, profiles
from bot.rules.systems.necromunda.crew_list import CrewList, at, cleaned
from bot.rules.systems.necromunda.notation import ORDER, STATS, plain
from bot.rules.systems.necromunda.weapons import weapon_text
from bot.rules.text.names import fold
from bot.rules.text.wording import quoted

_GAP = r"[\s|]{1,200}+"
_VALUE = r'(?:(?:\d?d)?\d{1,2}(?:\+\d(?="))?(?: ?["+])?|[-?*]["+]?)\*?'
_CARD = re.compile(
    rf"\b{_GAP.join(ORDER.split())}\b(?:{_GAP}:?-{{2,}}+:?){{0,14}}+"
    + rf"{_GAP}({_VALUE})(?![^\s|,])" * len(STATS),
    re.IGNORECASE,
)
_CREDITS = re.compile(r"(?i)[\s.…:(-]{0,200}+(\d{1,4}) ?credits?\)?[\s|.]*+$")
_RANK = re.compile(r"\(([^()\n]{1,60})\)[\s.…]*+$")
_CAPITALS = re.compile(r"""(?<!\S)(?:[^\sa-z,.:;]{1,30}+ ){0,5}[^\sa-z,.:;]{1,30}+$""")
_LABEL = re.compile(
    r"(?i)\b(?:weapons?|wargear|equipment|gear|armou?r|(?:starting )?skills?|special rules?|injuries) ?:"
    r"|\b(?:is |are )?(?:armed|equipped) with\b"
)
_TABLE_WORDS = {
    *("weapon", "weapons", "rng", "range", "acc", "accuracy"),
    *("s", "l", "str", "ap", "d", "am", "traits"),
}
_HEADING_LENGTH = 400
_MOST_WORDS = 8


class _Heading(NamedTuple):
    """What stands above a card's table."""

    before: str
    """The text ahead of the name, which is the gear of any earlier card."""
    name: str
    rank: str
    credits: str


def read_cards(text: str) -> Import | None:
    text = _without_markup(text)
    if not (cards := list(_CARD.finditer(text))):
        return None
    starts = [0, *(card.end() for card in cards[:-1])]
    headings = [
        _split_heading(text[start : card.start()], first=not start)
        for start, card in zip(starts, cards, strict=True)
    ]
    crew = CrewList()
    crew.ignored += [quoted(line) for line in headings[0].before.split("\n") if fold(line)][
        : limits.CHARACTERS
    ]
    gear = [*(heading.before for heading in headings[1:]), text[cards[-1].end() :]]
    for number, (card, heading, listing) in enumerate(zip(cards, headings, gear, strict=True), 1):
        stats = dict(zip(STATS, card.groups(), strict=True)) | {notation.CREDITS: heading.credits}
        with at(f"Card {number}"):
            crew.add(_cased(heading.name), stats, _kit(crew, listing), _cased(heading.rank), strict=False)
    return crew.finish()


def _without_markup(text: str) -> str:
    text = html.unescape(re.sub(r"(?i)<br ?/?>", "\n", text))
    text = re.sub(r"\*\*+|__+|`|\\|</?[a-z]{1,6}>", "", text)
    return plain("".join(c for c in text if unicodedata.category(c) != "Cf"))


def _split_heading(text: str, *, first: bool) -> _Heading:
    cut = max(0, len(text) - _HEADING_LENGTH)
    tail, credits, rank = text[cut:].rstrip(" \t\n|"), "", ""
    if found := _CREDITS.search(tail):
        tail, credits = tail[: found.start()], found[1]
    if found := _RANK.search(tail := tail.rstrip(" \t\n|#")):
        tail, rank = tail[: found.start()], found[1]
    before, newline, name = tail.rstrip().rpartition("\n")
    runs_on = not newline and not first
    if runs_on or len(name) > limits.NAME_LENGTH or "," in name or _LABEL.search(name):
        start = found.start() if (found := _CAPITALS.search(name)) else max(map(name.rfind, " ,.")) + 1
        before, name = f"{before}\n{name[:start]}", name[start:]
    return _Heading(text[:cut] + before, name.strip(" |"), rank, credits)


def _cased(text: str) -> str:
    """Cards print names in capitals."""
    text = cleaned(text)
    if not text.isupper():
        return text
    return re.sub(r"[^\W\d_]+(?:'[^\W\d_]+)?", lambda word: word[0].capitalize(), text)


def _kit(crew: CrewList, listing: str) -> list[str]:
    """A card's gear as typed items. A weapon's printed row gives its real profile."""
    printed, lines = profiles.Table(), []
    for line in listing.split("\n"):
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if set(fold(line).split()) <= _TABLE_WORDS:
            continue
        try:
            taken = printed.add(cells)
        except Refusal:
            taken, line = False, cells[0]
        if not taken:
            lines.append(line)
    kit = [weapon_text(weapon) for weapon in printed.weapons]
    with_commas = re.sub(r"\.(?!\d)|•|(?m:^ *[-*] )", ",", _LABEL.sub(",", "\n".join(lines)))
    for item in notation.split_extras(with_commas):
        item = re.sub(r"(?i)^(?:and |an? )+", "", cleaned(item))
        if len(item.split()) > _MOST_WORDS:
            crew.ignored.append(quoted(item))
        elif fold(item) and not printed.has(item):
            kit.append(item)
    return kit
