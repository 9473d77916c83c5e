"""Where a value stands in a TOML or JSON text. Neither parser says, so an error looks it up afterwards."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from bot.rules.model.refusal import Refusal
from bot.rules.text.names import tidy

Path = tuple[str | int, ...]
"""Keys, and positions in lists from 0."""

# A closing quote is optional, so that a text with none is still scanned just once.
STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    ]
)
_TOKEN = re.compile(rf"""{STRING_OR_COMMENT}|[\n=:\[\]{{}}]|[^\s,=\[\]{{}}"'#]+(?: \d\d:[\w:.+-]+)?""")


@contextmanager
def at(text: str, *path: str | int) -> Iterator[None]:
    """Say where in a well-formed text any refusal within arises."""
    try:
        yield
    except Refusal as refusal:
        raise placed(text, path, refusal) from None


def placed(text: str, path: Path, problem: object) -> Refusal:
    """As in "Line 12 (characters #2, zone): ...". What the text lacks is placed at what should hold it."""
    if not path:
        return Refusal(str(problem))
    lines: dict[Path, int] = {}
    for place, line in places(text):
        lines.setdefault(place, line)
        if place == path:
            break
    words = (f" #{part + 1}" if isinstance(part, int) else f", {tidy(part[:40])}" for part in path)
    entry = "".join(words).removeprefix(",").strip()
    nearest = next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), None)
    return Refusal(f"Line {nearest} ({entry}): {problem}" if nearest else f"In {entry}: {problem}")


def places(text: str) -> Iterator[tuple[Path, int]]:
    """The path and line of every table and value, in order."""
    return _Scanner(text).document()


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens: deque[tuple[str, int]] = deque()
        line = 1
        for token in _TOKEN.findall(text):
            if token[0] not in "\n#":
                self._tokens.append((token, line))
            line += token.count("\n")

    def _skip(self, token: str) -> bool:
        if found := bool(self._tokens) and self._tokens[0][0] == token:
            self._tokens.popleft()
        return found

    def document(self) -> Iterator[tuple[Path, int]]:
        # JSON is an object or a list of them, and TOML can begin with neither.
        if "".join(token for token, _ in islice(self._tokens, 2)).startswith(("{", "[{")):
            yield from self._value(())
        table: Path = ()
        lengths: Counter[Path] = Counter()
        while self._tokens:
            line = self._tokens[0][1]
            if not self._skip("["):
                yield from self._pair(table)
                continue
            appends, keys, table = self._skip("["), self._keys(), ()
            self._skip("]")
            for depth, key in enumerate(keys, 1):
                table += (key,)
                yield table, line
                if appends and depth == len(keys):
                    lengths[table] += 1
                if lengths[table]:
                    table += (lengths[table] - 1,)
                    yield table, line

    def _keys(self) -> Path:
        keys: list[str] = []
        while self._tokens and (token := self._tokens.popleft()[0]) not in ("=", ":", "]"):
            keys += [token[1:-1]] if token[0] in "\"'" else filter(None, token.split("."))
        return tuple(keys)

    def _pair(self, table: Path) -> Iterator[tuple[Path, int]]:
        return self._value(table + self._keys())

    def _value(self, path: Path) -> Iterator[tuple[Path, int]]:
        if not self._tokens:
            return
        token, line = self._tokens.popleft()
        yield path, line
        index = 0
        while token == "[" and self._tokens and not self._skip("]"):
            yield from self._value((*path, index))
            index += 1
        while token == "{" and self._tokens and not self._skip("}"):
            yield from self._pair(path)
