"""From the core's plain lines to Discord's markdown."""

import re
from collections.abc import Iterable

from bot.rules.model.events import Line, Style

_CODE = re.compile(r"(`/?\w[\w :,+/'\"()=.-]{0,79}`)")
_MARKUP = re.compile(r"[\\*_~|`\[\]]|<(?=[^\s\d])|^[>#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.(?=gg|com)|(?<=www)\.", re.IGNORECASE)

_STYLES = {
    Style.PLAIN: "{}",
    Style.ROLL: "{}",
    Style.TITLE: "**{}**",
    Style.NOTE: "-# {}",
    Style.HAZARD: "**{}**",
    Style.ROUND: "## {}",
}
_UNDONE = "-# ~~{}~~"


def escape(text: str) -> str:
    """Show text as it is, with no markdown, link or mention. Only short `code` keeps its backticks."""
    parts = _CODE.split(text)
    parts[::2] = (_LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", part)) for part in parts[::2])
    return "".join(parts)


def markdown(lines: Iterable[Line]) -> str:
    return "\n".join(
        (_UNDONE if line.undone else _STYLES[line.style]).format(escape(line.text)) for line in lines
    )


def plain(lines: Iterable[Line]) -> str:
    """Lines for a text file, with a gap before each action and round."""
    gaps = {Style.ROUND: "\n\n== {} ==", Style.TITLE: "\n{}"}
    return "\n".join(gaps.get(line.style, "{}").format(_tagged(line)) for line in lines).strip() + "\n"


def _tagged(line: Line) -> str:
    text = f"[GM] {line.text}" if line.secret else line.text
    return f"[undone] {text}" if line.undone else text


def length(text: str) -> int:
    """In UTF-16 units, which is never fewer than Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    text = text[: most - 1]
    while length(text) >= most:
        text = text[:-1]
    return f"{text}…"
