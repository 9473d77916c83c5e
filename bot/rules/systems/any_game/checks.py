"""Rolling a stat, in the way that the table has chosen."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help
from bot.rules.runtime.hooks.referee import Grade, Task
from bot.rules.runtime.table import AnyTable
from bot.rules.systems.any_game import notation
from bot.rules.systems.any_game.rolls import D20, D100, MEDIUM, READINGS, STEPS, Reading
from bot.rules.systems.any_game.state import CHECK, STATS, Hero, Scene

ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"

Edge = Annotated[Literal["advantage", "disadvantage"] | None, Help("Keep the better or the worse roll")]


def reading(scene: Scene) -> type[Reading]:
    return READINGS[CHECK(scene)]


def value(scene: Scene, hero: Hero, trait: str) -> int | None:
    stat = notation.find(hero.sheet, trait)
    return _value_of(scene, hero, stat) if stat else None


def _value_of(scene: Scene, hero: Hero, stat: str) -> int:
    number = hero.sheet.stats[stat]
    return (number - 10) // 2 if notation.is_score(hero.sheet, stat) and reading(scene) is D20 else number


def best(scene: Scene, hero: Hero, task: str, first: Iterable[str] = ()) -> str:
    """The first of `first` that they have, or else their best of the task's stats, or else its first."""
    if preferred := notation.among(hero.sheet, first):
        return preferred[0]
    listed = STATS[task](scene) or [task.capitalize()]
    own = notation.among(hero.sheet, listed)
    return max(own, key=lambda stat: _value_of(scene, hero, stat), default=listed[0])


def at_step(scene: Scene, trait: str, step: int) -> Task:
    """The check for a step of the ladder of difficulties."""
    kind = reading(scene)
    number = kind.ladder[max(0, min(len(STEPS) - 1, step))]
    return Task(trait, modifier=number) if kind.ladder_modifies else Task(trait, number)


def step_at(speed: int) -> int:
    """Easy below 20 mph, and a step harder for each 20 up to very hard."""
    return MEDIUM - 1 + min(3, speed // 20)


def roll_of(scene: Scene, hero: Hero, task: Task, more: int = 0, edge: str | None = None) -> Reading:
    """Any advantage and any disadvantage cancel."""
    kind, stat = reading(scene), value(scene, hero, task.trait)
    if kind is D100 and task.tn is not None:
        stat = task.tn
    better, worse = (edge == name or conditions.has(hero, name) for name in (ADVANTAGE, DISADVANTAGE))
    total = (kind.untrained if stat is None else stat) + task.modifier + more + hero.condition_modifier
    return kind(total, task.tn, better - worse)


def check(
    scene: Scene,
    table: AnyTable,
    hero: Hero,
    task: Task,
    points: Mapping[str, int] | None = None,
    edge: str | None = None,
) -> Grade:
    """`points` are the circumstances, by name. Each is scaled to the dice."""
    scaled = {name: number * reading(scene).point for name, number in (points or {}).items() if number}
    roll = roll_of(scene, hero, task, sum(scaled.values()), edge)
    why = [f"{name} {number:+d}" for name, number in {**scaled, **conditions.modifiers(hero)}.items()]
    if value(scene, hero, task.trait) is None:
        why.insert(0, "not on the sheet")
    reasons = f" ({', '.join(why)})" if why else ""
    return table.roll(roll, f"{hero}, {task.trait} {roll}{reasons}", hero)
