"""A system's perks, and those that one character holds."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import resources
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.perks import changes
from bot.rules.perks.changes import Bonus, Change
from bot.rules.runtime.rolls import Dice
from bot.rules.text.names import fold
from bot.rules.text.wording import quoted

StatsT = TypeVar("StatsT")

_NO_BONUS = Bonus()


@lru_cache(maxsize=4_096)
def key(name: str) -> str:
    """Names match whatever their case, accents, spaces and punctuation."""
    return fold(name).replace(" ", "") or name


def stats_of(perk: Perk, kind: type[StatsT]) -> StatsT:
    try:
        return msgspec.convert(perk.stats, kind)
    except msgspec.ValidationError:
        keys = [one.name for one in msgspec.structs.fields(kind)]  # type: ignore[arg-type]
        if stray := perk.stats.keys() - keys:
            raise unknown("stat", min(stray), keys) from None
        raise Refusal(
            f"The stats of {quoted(perk.name)} are incomplete or out of range. It takes {', '.join(keys)}."
        ) from None


@dataclass(frozen=True)
class Held:
    """Some perks together: a character's, or a weapon's."""

    perks: tuple[Perk, ...] = ()
    notes: tuple[str, ...] = ()
    """The names that no rule plays."""

    def __iter__(self) -> Iterator[Perk]:
        return iter(self.perks)

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def __add__(self, other: "Held") -> "Held":
        if not (other.perks or other.notes):
            return self
        return Held(self.perks + other.perks, self.notes + other.notes)

    def of_kind(self, kind: str) -> list[Perk]:
        return [perk for perk in self.perks if perk.kind == kind]

    def bonus(self, point: str, *facts: str) -> Bonus:
        """What applies at a point, given what is true just now. Facts are in lower case."""
        if not (at_point := self._changes.get(point)):
            return _NO_BONUS
        return Bonus(tuple((change.amount, name) for change, name in at_point if change.applies(facts)))

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(name for perk in self.perks for name in (perk.name, *perk.replaces))

    @cached_property
    def _changes(self) -> Mapping[str, list[tuple[Change, str]]]:
        """By point, each with its perk's name."""
        by_point: dict[str, list[tuple[Change, str]]] = {}
        for perk in self.perks:
            for change in map(changes.parse, perk.changes):
                by_point.setdefault(change.point, []).append((change, perk.name))
        return by_point


@dataclass(frozen=True, eq=False)
class PerkBook:
    """The perks in a package's `perks.toml`, and the words that they and a scenario's own may use."""

    package: str | None = None
    kinds: Mapping[str, type | None] = field(default_factory=lambda: {"perk": None})
    """Each kind, with the struct that its `stats` must fit, if it has any. The first is the default."""
    points: Mapping[str, str] = field(default_factory=dict)
    """Each place where a rule asks for a bonus, with what it changes: "the roll to hit"."""
    facts: Collection[str] = ()
    """Every word that a rule may give as a fact."""
    triggers: Collection[str] = ()
    """Each moment at which a rule plays the perks' effects."""
    dice_at: Collection[str] | None = None
    """The points that can take a die, such as +d4, where not all can."""
    on_sheet: Callable[[Any], Iterable[str]] = lambda sheet: ()
    """The names on a sheet, played or not."""

    @cached_property
    def perks(self) -> tuple[Perk, ...]:
        if not self.package:
            return ()
        text = (resources.files(self.package) / "perks.toml").read_bytes()
        by_kind = msgspec.toml.decode(text, type=dict[str, list[Perk]])
        return tuple(replace(perk, kind=kind) for kind, perks in by_kind.items() for perk in perks)

    @cached_property
    def _index(self) -> Mapping[str, list[Perk]]:
        index: dict[str, list[Perk]] = {}
        for perk in self.perks:
            for name in (perk.name, *perk.aliases):
                index.setdefault(key(name), []).append(perk)
        return index

    @property
    def _dice_points(self) -> Collection[str]:
        return self.points if self.dice_at is None else self.dice_at

    def find(self, name: str, scene: AnyScene | None = None, kind: str = "") -> Perk | None:
        """A scenario's own comes before the system's of the same name."""
        wanted = key(name)
        own = [perk for perk in scene.perks if wanted in keys_of(perk)] if scene and scene.perks else []
        for perk in (*own, *self._index.get(wanted, ())):
            if kind in ("", perk.kind):
                return perk
        return None

    def named(self, names: Iterable[str], scene: AnyScene | None = None, kind: str = "") -> Held:
        if scene and scene.perks:
            return _together({name: self.find(name, scene, kind) for name in names})
        return _from_the_book(self, tuple(names), kind)

    def held(self, scene: AnyScene, who: Anyone) -> Held:
        """Those on their sheet, and those of the scenario's that they were given."""
        return self.named([*self.on_sheet(who.sheet), *who.perks], scene)

    def check(self, perk: Perk) -> None:
        """Refuse a perk that uses a word which no rule here would ever ask for."""
        if perk.kind not in self.kinds:
            raise unknown("kind of perk", perk.kind, self.kinds)
        if stats := self.kinds[perk.kind]:
            stats_of(perk, stats)
        elif perk.stats:
            raise Refusal(f"{quoted(perk.name)} is of a kind that takes no stats. Leave them out.")
        if stray := perk.on.keys() - self.triggers:
            raise unknown("trigger", min(stray), self.triggers)
        for change in map(changes.parse, perk.changes):
            if change.point not in self.points:
                raise unknown("modifier point", change.point, self.points)
            if isinstance(change.amount, Dice) and change.point not in self._dice_points:
                raise Refusal(f"“{change.point}” takes a plain number here, such as +2, and not dice.")
            if stray := {fact for test in change.tests for fact in test.facts}.difference(self.facts):
                raise unknown("condition", min(stray), self.facts)


@lru_cache(maxsize=1_024)
def _from_the_book(book: PerkBook, names: tuple[str, ...], kind: str) -> Held:
    return _together({name: book.find(name, kind=kind) for name in names})


def _together(found: Mapping[str, Perk | None]) -> Held:
    """From each name and the perk that it means, if any."""
    perks = {perk.name: perk for perk in found.values() if perk}
    lesser = {name for perk in perks.values() for name in perk.replaces}
    return Held(
        tuple(perk for name, perk in perks.items() if name not in lesser),
        tuple(name for name, perk in found.items() if not perk),
    )


def keys_of(perk: Perk) -> list[str]:
    return [key(name) for name in (perk.name, *perk.aliases)]
