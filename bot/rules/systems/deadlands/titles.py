"""Finding a stat block's name among the prose above it, and whether it is marked as a Wild Card."""

import re
from string import capwords

from bot.rules.model import limits
from bot.rules.systems.deadlands.reading import BLANK

_RANK = re.compile(
    r"[(\[]\s{0,3}(extra|wild\s?card|wc)\s{0,3}[)\]]|^(wild\s?card|(?-i:WC?)(?= [^\W\d]))\b:?|"
    r"(?:,| [-–—]|[–—])\s{0,3}(extra|wild\s?card)$",
    re.IGNORECASE,
)
_SYMBOL = re.compile(r"^[^\w\s\"'“‘(\[*#>•.$\x84-]{1,3} ?")
_MARKED = r"(?:(?:[^\w\s,.;:)*•-]|WC?|\[WC\]) ?)?"
_TRAILING = r"(?: ?[(\[](?i:extra|wild ?card|wc)[)\]])?"
_CAPITALS = r"[A-ZÀ-Þ][A-ZÀ-Þ'’-]{2,20}(?: [A-ZÀ-Þ][A-ZÀ-Þ'’-]{1,20}){0,4}(?![\w:])"
_STANDS_OUT = re.compile(rf"(?<!\S){_MARKED}(?:\*\*[^*:\n]{{2,50}}\*\*(?!:)|{_CAPITALS}){_TRAILING}")
_BEFORE_A_STOP = re.compile(r"[^:.\n]{2,50}?(?=(?:: |\. | [-–—] )[A-Z][a-z]* [a-z])")
_BEFORE_A_SENTENCE = re.compile(
    rf"{_MARKED}[A-Z][\w'’-]*(?: [\w'’-]+){{0,3}}?{_TRAILING}(?= [A-Z][a-z]* [a-z])"
)
_LAST_WORDS = re.compile(rf"(?<!\S){_MARKED}[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){{0,3}}{_TRAILING}\s*$")
_LOOKS_BACK = 1_500


def named(title: str) -> tuple[str, bool | None]:
    """The name in a title, and whether it is marked as an Extra, as a Wild Card or as neither."""
    title = title.replace("*", "").strip(BLANK + ":")
    ranks = [next(filter(None, found.groups())).lower() for found in _RANK.finditer(title)]
    name = _SYMBOL.sub("", bare := _RANK.sub("", title).strip(BLANK))
    extra = ranks[0] == "extra" if ranks else False if name != bare else None
    return capwords(name) if name.isupper() and len(name) > 3 else name, extra


def find(text: str, floor: int, attributes: int, heading: re.Pattern[str]) -> tuple[int, int] | None:
    """Where the name is, between the last block's Attributes and these.

    Prose may follow it, so a line In Capitals is preferred to a nearer one.
    """
    every = re.compile(r".+").finditer(text, max(floor, attributes - _LOOKS_BACK), attributes)
    lines = [line for line in every if line[0].strip(BLANK)]
    short: list[re.Match[str]] = []
    leading: list[tuple[int, int]] = []
    for above, line in zip([None, *lines], lines, strict=False):
        words = line[0].rstrip(" \t*_")
        if heading.search(words) or (floor and not above) or re.match(r"\s*[•\x84*-] ", words):
            short, leading = [], []
        elif not (above and above[0].rstrip().endswith(",")):
            if _could_be_name(words):
                short.append(line)
            elif span := _leading(line):
                leading.append(span)
    capitalised = [line for line in short if not re.search(r"(?<![\w'’-])[a-z]{4}", _RANK.sub("", line[0]))]
    beside = [line for line in short[-1:] if line.end() == attributes]
    if found := beside or capitalised[-1:] or short[:1]:
        return found[0].span()
    if leading:
        return leading[0]
    return _run_on(text, lines[-1], heading) if lines and lines[-1].end() == attributes else None


def _could_be_name(line: str) -> bool:
    sentence = line.endswith((",", ";", "!", "?")) or re.search(r"(?<!\b[JS]r)\.$|\bd\d|:.|^\W*\d*$", line)
    return not sentence and len(_RANK.sub("", line).strip(BLANK)) <= limits.NAME_LENGTH


def _leading(line: re.Match[str]) -> tuple[int, int] | None:
    """A name with prose after it on its line."""
    start = len(line[0]) - len(line[0].lstrip(" \t#>"))
    for form in (_STANDS_OUT, _BEFORE_A_STOP, _BEFORE_A_SENTENCE):
        if (found := form.match(line[0][start:])) and _could_be_name(found[0].strip("*")):
            return line.start() + start, line.start() + start + found.end()
    return None


def _run_on(text: str, line: re.Match[str], heading: re.Pattern[str]) -> tuple[int, int] | None:
    """A paste that has lost its line breaks has the name somewhere after the last block's last label."""
    start = max((found.end() for found in heading.finditer(text, *line.span())), default=line.start())
    words = text[start : line.end()].rstrip("*_")
    striking = [found for found in _STANDS_OUT.finditer(words) if found[0].upper() != "ROF"]
    sentences = (found.end() for found in re.finditer(r"[.)] ", words))
    opening = next(filter(None, (_BEFORE_A_SENTENCE.match(words, at) for at in sentences)), None)
    found = striking[-1] if striking else _LAST_WORDS.search(words) or opening
    return (start + found.start(), start + found.end()) if found else None
