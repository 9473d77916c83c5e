"""How a system rolls a check and deals an effect that the GM, a move or a hazard calls for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from types import MappingProxyType
from typing import Any, Generic

from bot.rules.model.places import Spot
from bot.rules.model.scene import Anyone, Character, Scene, SheetT, StateT, Zone
from bot.rules.runtime.actions import Action, Call
from bot.rules.runtime.rolls import Check, Dice, signed
from bot.rules.runtime.table import AnyTable


class Grade(IntEnum):
    """How a check came out. Anything but `FAILED` is true."""

    FAILED = 0
    AT_A_COST = 1
    PASSED = 2


@dataclass(frozen=True)
class Task:
    """A check to roll."""

    trait: str
    """As `Referee.trait` gave it."""
    tn: int | None = None
    """None leaves it to the system: its usual number, or the one on the sheet."""
    modifier: int = 0
    """The GM's own. The system adds wounds, conditions and the like, as on any roll."""


@dataclass(frozen=True)
class Harm:
    amount: Dice | int
    half: bool = False
    """Halve the total, rounding down."""
    by: Anyone | None = None

    def roll(self, table: AnyTable, label: str) -> int:
        """The total, for a system whose damage is plain dice."""
        amount = self.amount
        total = amount if isinstance(amount, int) else table.roll(amount, f"{label}, {amount}", self.by)
        return max(0, total // 2 if self.half else total)


@dataclass(frozen=True)
class OwnEffect:
    """A part of the effect language that only one system has, such as "S4 hit"."""

    pattern: re.Pattern[str]
    """Must match the whole part, in lower case with single spaces. Bound its numbers."""
    example: str
    play: Callable[[Any, Any, Any, re.Match[str], Harm], None]
    """Given `(scene, table, who, match, harm)`. The harm's amount is 0: it tells only `half` and `by`."""
    harms: bool = True
    """Whether `half` repeats it."""


@dataclass(frozen=True)
class KnownCondition:
    """A condition that the system plays.

    With `on_sheet` and `mark` it lives on the system's own sheet, as Shaken does. Without, it is kept in
    `who.conditions`, where rules find it with `conditions.has`.
    """

    modifier: int = 0
    """What it adds to rolls unless the GM gives a number."""
    helpless: bool = False
    """They can do nothing while it lasts."""
    on_sheet: Callable[[Any], bool] | None = None
    """Given `who`: whether they have it."""
    mark: Callable[[Any, Any, Any, bool], None] | None = None
    """Given `(scene, table, who, on)`: set or clear it, and say so."""
    aliases: Sequence[str] = ()
    noun: bool = False
    """Someone has it, as with advantage, and cannot be said to be it."""


class Referee(Generic[SheetT, StateT]):
    """A system's `referee`. These defaults roll 2d6 against 7, and deal harm as `/gm hurt` does."""

    difficulties: Mapping[str, int] = MappingProxyType({"Easy": 5, "Fair": 7, "Hard": 9, "Very hard": 11})
    """Offered to the GM, easiest first."""
    difficulty_is_modifier = False
    """For a system whose target number is on the sheet: its difficulties are then modifiers."""
    common_effects: Sequence[str] = ("1d6 damage", "prone", "thrown off", "blinded -2 for 1 round")
    conditions: Mapping[str, KnownCondition] = MappingProxyType({})
    """By name, in lower case."""
    own_effects: Sequence[OwnEffect] = ()
    resume: Action | None = None
    """The step that goes on with the round, once the GM has ruled on what is `awaited`."""

    def ladder(self, scene: Scene[SheetT, StateT]) -> Mapping[str, Task]:
        """The difficulties to offer on this train, as tasks with no trait."""
        if self.difficulty_is_modifier:
            return {name: Task("", modifier=number) for name, number in self.difficulties.items()}
        return {name: Task("", number) for name, number in self.difficulties.items()}

    def traits(self, scene: Scene[SheetT, StateT], who: Character[SheetT] | None) -> Sequence[str]:
        """What to offer the GM for a check, likeliest first."""
        return ("Luck",)

    def trait(self, scene: Scene[SheetT, StateT] | None, typed: str) -> str:
        """A trait's proper name. Refuse a word that nobody could roll. A file's check has no scene yet."""
        return typed

    def defence(self, scene: Scene[SheetT, StateT], who: Character[SheetT], name: str) -> int | None:
        """The target number, if `name` is a defence that is not rolled, such as Parry."""
        return None

    def is_save(self, trait: str) -> bool:
        """Whether it is the target of an attempt who would roll this, and not the one who makes it."""
        return False

    def is_defence(self, name: str) -> bool:
        return False

    def check(
        self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT], task: Task
    ) -> Grade:
        """Roll it, with the usual questions. The line names `who`, since many may roll in one post."""
        bonus, tn = task.modifier + who.condition_modifier, 7 if task.tn is None else task.tn
        label = f"{who}, {task.trait}: 2d6{signed(bonus)} vs {tn}"
        return Grade.PASSED if table.roll(Check(Dice(2, 6, bonus), tn), label, who) else Grade.FAILED

    def contest(
        self,
        scene: Scene[SheetT, StateT],
        table: AnyTable,
        who: Character[SheetT],
        task: Task,
        rival: Character[SheetT],
        resisting: Task,
    ) -> Grade:
        """An opposed check. By default `who` must pass, and then the rival must fail."""
        grade = self.check(scene, table, who, task)
        return grade if grade and not self.check(scene, table, rival, resisting) else Grade.FAILED

    def damage(
        self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT], harm: Harm
    ) -> None:
        """Deal it as an attack would, with any Soak, Wound Check or save."""
        if total := harm.roll(table, f"Damage to {who}"):
            table.system.hurt(scene, table, who, total)
        else:
            table.say(f"{who} is unhurt.")

    def throw_off(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """The system's own fall, for someone who is aboard."""
        table.system.place(scene, who, Spot(zone=Zone.GROUND))
        table.outcome(who, "falls")
        table.say(f"{who} is thrown off the train.")

    def has_acted(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> bool:
        """Whether their turn this round is over, so that a condition's rounds count from the next."""
        return any(turn.done and turn.name in (who.name, who.group) for turn in table.system.order(scene))

    def spend_action(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """Refuse someone who cannot act now, or else count one action against their turn.

        Moves, proposals and the shared actions on things all call this before they roll.
        """

    def awaited(self, scene: Scene[SheetT, StateT]) -> tuple[Character[SheetT], str] | None:
        """If the round has stopped for the GM's ruling: whose deed it is, and what they declared."""
        return None

    def begin(
        self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT], what: str, call: Call
    ) -> bool:
        """Whether a move is played now. A system that declares first keeps the `Call`, and gives False."""
        return True
