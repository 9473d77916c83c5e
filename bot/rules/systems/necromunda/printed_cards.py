"""Fighter cards copied from a web page or a PDF: a heading, a row of values under its labels, then gear."""

import html
import re
import unicodedata
from itertools import pairwise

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
    "weapon",
    "weapons",
    "rng",
    "range",
    "acc",
    "accuracy",
    "s",
    "l",
    "str",
    "ap",
    "d",
    "am",
    "traits",
}
_HEADING_LENGTH = 400
_MOST_WORDS = 8


def read_cards(text: str) -> Import | None:
    text = _without_markup(text)
    if not (cards := list(_CARD.finditer(text))):
        return None
    edges = [0, *(edge for card in cards for edge in card.span()), len(text)]
    between = [text[start:end] for start, end in list(pairwise(edges))[::2]]
    parts = [_split_heading(one, first=not index) for index, one in enumerate(between[:-1])]
    crew = CrewList()
    crew.ignored += [quoted(line) for line in parts[0][0].split("\n") if fold(line)][: limits.CHARACTERS]
    gear = [*(part[0] for part in parts[1:]), between[-1]]
    for number, (card, (_, name, rank, credits), listing) in enumerate(
        zip(cards, parts, gear, strict=True), 1
    ):
        stats = dict(zip(STATS, card.groups(), strict=True)) | {notation.CREDITS: credits}
        with at(f"Card {number}"):
            crew.add(_cased(name), stats, _kit(crew, listing), _cased(rank), strict=False)
    return crew.finish()


def _without_markup(text: str) -> str:
    text = html.unescape(re.sub(r"(?i)<br ?/?>", "\n", text))
    text = re.sub(r"\*\*+|__+|`|\\|</?[a-z]{1,6}>", "", text)
    return plain("".join(c for c in text if unicodedata.category(c) != "Cf"))


def _split_heading(text: str, *, first: bool) -> tuple[str, str, str, str]:
    """What lies between two tables: the earlier card's gear, then the later one's name, rank and credits."""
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
    return text[:cut] + before, name.strip(" |"), rank, credits


def _cased(text: str) -> str:
    """Cards print names in capitals."""
    text = cleaned(text)
    return (
        re.sub(r"[^\W\d_]+(?:'[^\W\d_]+)?", lambda word: word[0].capitalize(), text)
        if text.isupper()
        else text
    )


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
    for item in notation.split_extras(
        re.sub(r"\.(?!\d)|•|(?m:^ *[-*] )", ",", _LABEL.sub(",", "\n".join(lines)))
    ):
        item = re.sub(r"(?i)^(?:and |an? )+", "", cleaned(item))
        if len(item.split()) > _MOST_WORDS:
            crew.ignored.append(quoted(item))
        elif fold(item) and not printed.has(item):
            kit.append(item)
    return kit
