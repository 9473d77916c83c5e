"""`/help` and `/rule`, from the systems' rulebooks."""

from collections.abc import Iterable
from functools import cache

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.rulebook import Rule
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import completions, fold, matches
from bot.rules.text.wording import listed, quoted

_ANYWHERE = "`/roll` throws any dice, and `/rule` looks up any rule."


def help_text(system: AnySystem | None, systems: Iterable[AnySystem]) -> str:
    if not system:
        return "\n".join(
            [
                "## Highball",
                "Fights on a moving train. One tap reads the speed, rolls every check and shows why.",
                "1. `/train start` picks a system. You become the GM.",
                "2. Everyone taps **Join**, then **Act**.",
                "3. The GM taps **Next round**, or sets `/gm timer`. Each round brings a hazard.",
                f"It plays {listed(one.title for one in systems)}.",
                f"-# {_ANYWHERE}",
            ]
        )
    return "\n".join(
        [
            f"## {system.title}",
            system.rulebook.primer.strip(),
            f"Tap **Join** and **Act** on the board, or type `/{system.key}`. `/odds` shows your chances.",
            f"-# {_ANYWHERE} Highball is unofficial.",
        ]
    )


def rule_parts(rule: Rule) -> list[str]:
    """Each statement after its origin. A list must start on a line of its own."""
    gaps = {True: "\n", False: " "}
    return [f"**{origin.label}.**{gaps[text.startswith(('- ', '1. '))]}{text}" for origin, text in rule.parts]


@cache
def _words(rule: Rule) -> str:
    return fold(" ".join(text for _, text in rule.parts))


class RuleIndex:
    """Every rule by its key, `system/name`, with the channel's system first."""

    def __init__(self, systems: Iterable[AnySystem], here: AnySystem | None) -> None:
        self._here = here
        self._rules: dict[str, tuple[AnySystem, Rule]] = {
            f"{system.key}/{name}": (system, rule)
            for system in sorted(systems, key=lambda system: system is not here)
            for name, rule in system.rulebook.rules.items()
        }

    def search(self, typed: str) -> list[tuple[str, str]]:
        """Keys and labels: by name, then by title, then by any word of the text."""
        titled = (key for key, (_, rule) in self._rules.items() if fold(typed) in fold(rule.title))
        worded = (key for key, (_, rule) in self._rules.items() if fold(typed) in _words(rule))
        keys = dict.fromkeys([*completions(typed, self._rules), *titled, *worded])
        return [(key, f"{self._rules[key][1].title} ({key})") for key in keys]

    def text(self, typed: str) -> str:
        system, rule = self._rules[key := self._find(typed)]
        parts = rule_parts(rule)
        dagger = " † Recalled from the base game, and unconfirmed." if "†" in "".join(parts) else ""
        return "\n".join([f"## {rule.title}", *parts, f"-# {key} · {system.title}.{dagger}"])

    def _find(self, typed: str) -> str:
        named = [key for key in self._rules if fold(key.partition("/")[2]) == fold(typed)]
        for found in (named, matches(typed, self._rules), [key for key, _ in self.search(typed)]):
            if found := [key for key in found if self._rules[key][0] is self._here] or found:
                break
        else:
            raise unknown("rule", typed, {key.partition("/")[2] for key in self._rules})
        if len(found) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(found, 'or', most=10)}. Say which.")
        return found[0]
