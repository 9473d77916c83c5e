"""`/help` and `/rule`, from the systems' rulebooks."""

import re
from collections.abc import Iterable
from functools import cache

from bot.rules.model.refusal import Refusal, unknown_word
from bot.rules.model.rulebook import Rule
from bot.rules.model.scene import AnyScene
from bot.rules.perks import reference
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import completions, fold, matches
from bot.rules.text.wording import listed, quoted
from bot.rules.train import rulebook
from bot.ui.render.text import clip

_AFTER_A_LIST = re.compile(r"^((?:- |\d+\. ).*)\n(?!- |\d+\. |\s)", re.MULTILINE)
_KEY_IN_A_LABEL = re.compile(r"\(([^()\s]+/[^()\s]+)\)\s*$")
_ANYWHERE = "`/roll` throws any dice, and `/rule` looks up any rule."


def help_text(system: AnySystem | None, systems: Iterable[AnySystem]) -> str:
    if not system:
        return "\n".join(
            [
                "## Highball",
                "Fights on a moving train. One tap reads the speed, rolls every check and shows why.",
                "**No GM?** `/play` starts a scene against the bot, alone or with friends.",
                "**With a GM:**",
                "1. `/train start` picks a system. You become the GM.",
                "2. Everyone taps **Join** or types a sheet into `/character add`, and then taps **Act**.",
                "3. The GM taps **Next round**, or sets `/gm timer`. Each round brings a hazard.",
                "",
                f"It plays {listed(one.title for one in systems)}.",
                f"-# {_ANYWHERE}",
            ]
        )
    return "\n".join(
        [
            f"## {system.title}",
            _apart(system.rulebook.primer.strip()),
            "",
            "**Get aboard.** Tap **Join** on the board, or give `/character add` a name and a sheet like:",
            f"```\n{example_sheet(system)}\n```",
            f"**Play.** Tap **Act**, or type `/do` or `/{system.key}`. `/odds` shows your chances, and "
            "`/try` puts anything else to the GM.",
            f"-# {_ANYWHERE} Try `route`, `things` and `objectives`. Highball is unofficial.",
        ]
    )


def example_sheet(system: AnySystem) -> str:
    return system.example_sheet or next(iter(system.ready_mades.values()), system.default_sheet)


def rule_parts(rule: Rule) -> list[str]:
    """Each statement after its origin. A list must start on a line of its own."""
    return [
        ("\n" if text.startswith(("- ", "1. ")) else " ").join([f"**{origin.label}.**", text])
        for origin, text in rule.parts
    ]


def _apart(markdown: str) -> str:
    """Discord runs whatever follows a list into its last item, unless a blank line comes between."""
    return _AFTER_A_LIST.sub("\\1\n\n", markdown)


@cache
def _entries(system: AnySystem) -> dict[str, Rule]:
    return {**system.rulebook.rules, **reference.rules(system.perks)}


@cache
def _words(rule: Rule) -> str:
    return fold(" ".join(text for _, text in rule.parts))


class RuleIndex:
    """Every rule, Edge, trait and spell by its key, `system/name`, with the channel's system first."""

    def __init__(
        self, systems: Iterable[AnySystem], here: AnySystem | None, scene: AnyScene | None = None
    ) -> None:
        self._here = here
        self._rules: dict[str, tuple[AnySystem | None, Rule]] = {
            f"{system.key}/{name}": (system, rule)
            for system in sorted(systems, key=lambda system: system is not here)
            for name, rule in _entries(system).items()
        }
        shared = rulebook.shared_rulebook().rules
        self._rules |= {f"{rulebook.KEY}/{name}": (None, rule) for name, rule in shared.items()}
        if here and scene and scene.perks:
            own = reference.rules(here.perks, scene)
            self._rules |= {f"{here.key}/{name}": (here, rule) for name, rule in own.items()}

    def search(self, typed: str) -> list[tuple[str, str]]:
        """Keys and labels: by name, then by title, then by any word of the text."""
        titled = (key for key, (_, rule) in self._rules.items() if fold(typed) in fold(rule.title))
        worded = (key for key, (_, rule) in self._rules.items() if fold(typed) in _words(rule))
        keys = dict.fromkeys([*completions(typed, self._rules), *titled, *worded])
        return [(key, f"{clip(self._rules[key][1].title, 97 - len(key))} ({key})") for key in keys]

    def text(self, typed: str) -> str:
        system, rule = self._rules[key := self._find(typed)]
        parts = rule_parts(rule)
        game = system.title if system else "Every system"
        dagger = " † Recalled from the base game, and unconfirmed." if "†" in "".join(parts) else ""
        return _apart("\n".join([f"## {rule.title}", *parts, f"-# {key} · {game}.{dagger}"]))

    def _find(self, typed: str) -> str:
        # A client may send the label of the choice that was picked, instead of its value.
        if (label := _KEY_IN_A_LABEL.search(typed)) and label[1] in self._rules:
            return label[1]
        wanted, rules = fold(typed), self._rules
        own = [key for key, (system, _) in rules.items() if system and system is self._here]
        named = [key for key in rules if fold(key.partition("/")[2]) == wanted]
        titled = [key for key, (_, rule) in rules.items() if fold(rule.title.partition(" (")[0]) == wanted]
        shared = [key for key in named if rules[key][0] is None]
        ours = [key for key in named if key in own] or [key for key in titled if key in own]
        exact = ours or shared or named or titled
        for found in (exact, matches(typed, self._rules), [key for key, _ in self.search(typed)]):
            if found := [key for key in found if key in own] or found:
                break
        else:
            names = sorted({key.partition("/")[2] for key in self._rules})
            raise unknown_word("rule", typed, names, "Type a few letters, and pick from the list.")
        if len(found) > 1:
            raise Refusal(f"{quoted(typed)} could be {listed(found, 'or', most=10)}. Say which.")
        return found[0]
