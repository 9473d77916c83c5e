"""The GM's checks and effects, and the checks for things, with a free-form sheet."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from types import MappingProxyType

from bot.rules.model.refusal import unknown
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard
from bot.rules.runtime.hooks.referee import Grade, Harm, KnownCondition, Referee, Task
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, ThingRules
from bot.rules.runtime.table import AnyTable
from bot.rules.systems.any_game import checks, combat, movement, notation, turns
from bot.rules.systems.any_game.harm import damage, fall
from bot.rules.systems.any_game.rolls import D20, MEDIUM, STEPS, Fate, Total
from bot.rules.systems.any_game.state import ATTACKS, DEFENCE, STATS, Hero, Scene, Sheet, State
from bot.rules.text.names import clean_name

_HELPLESS = ("asleep", "incapacitated", "paralyzed", "paralysed", "petrified", "stunned", "unconscious")
_DEFENCES = ("ac", "defence")
_LOCK_WORK = {Chore.PICK: ("lock", MEDIUM), Chore.BLOW: ("lock", MEDIUM - 1), Chore.FORCE: ("force", MEDIUM)}
"""The task and the step of difficulty for each way to open a lock."""


class AnyReferee(Referee[Sheet, State]):
    common_effects = (
        "1d6 damage",
        "2d6 damage",
        "prone",
        "thrown off",
        "disadvantage for 1 round",
        "heal 1d8",
    )
    conditions = MappingProxyType(
        {
            **dict.fromkeys((movement.PRONE, *movement.HELD), KnownCondition()),
            **dict.fromkeys((checks.ADVANTAGE, checks.DISADVANTAGE), KnownCondition(noun=True)),
            **dict.fromkeys(_HELPLESS, KnownCondition(helpless=True)),
        }
    )

    def ladder(self, scene: Scene) -> Mapping[str, Task]:
        return {name: checks.at_step(scene, "", step) for step, name in enumerate(STEPS)}

    def traits(self, scene: Scene, who: Hero | None) -> Sequence[str]:
        sheets = [who.sheet] if who else [hero.sheet for hero in scene.seen()]
        stats = (stat for sheet in sheets for stat in sheet.stats if not self.is_defence(stat))
        return list(dict.fromkeys(stats)) or ["Luck"]

    def trait(self, scene: Scene | None, typed: str) -> str:
        """Any word can be rolled, untrained if need be. Only a likely slip for a sheet's stat is queried."""
        name = clean_name(typed, "trait")
        stats = {
            notation.key(stat): stat for hero in (scene.seen() if scene else ()) for stat in hero.sheet.stats
        }
        if notation.key(name) not in stats and get_close_matches(notation.key(name), stats, cutoff=0.85):
            raise unknown("stat", name, stats.values())
        return stats.get(notation.key(name), name)

    def is_defence(self, name: str) -> bool:
        return notation.key(name) in _DEFENCES

    def defence(self, scene: Scene, who: Hero, name: str) -> int | None:
        return combat.defence(scene, who, name if notation.find(who.sheet, name) else DEFENCE(scene))

    def check(self, scene: Scene, table: AnyTable, who: Hero, task: Task) -> Grade:
        """A trait that names one of the train's own tasks, such as Fall, rolls the best stat for it."""
        if (name := task.trait.casefold()) in STATS and not notation.find(who.sheet, task.trait):
            usual = checks.at_step(
                scene, checks.best(scene, who, name), checks.step_at(scene.speed_at(who.car))
            )
            task = Task(usual.trait, usual.tn if task.tn is None else task.tn, usual.modifier + task.modifier)
        return checks.check(scene, table, who, task)

    def contest(
        self, scene: Scene, table: AnyTable, who: Hero, task: Task, rival: Hero, resisting: Task
    ) -> Grade:
        """Where the dice make a total to reach, the rival's is the target, and a tie goes to them."""
        if checks.reading(scene) not in (D20, Fate):
            return super().contest(scene, table, who, task, rival, resisting)
        roll = Total(checks.roll_of(scene, rival, resisting))
        tn = table.roll(roll, f"{rival}, {resisting.trait}", rival) + 1
        return checks.check(scene, table, who, Task(task.trait, tn, task.modifier))

    def damage(self, scene: Scene, table: AnyTable, who: Hero, harm: Harm) -> None:
        damage(table, who, harm)

    def throw_off(self, scene: Scene, table: AnyTable, who: Hero) -> None:
        fall(scene, table, who)

    def has_acted(self, scene: Scene, table: AnyTable, who: Hero) -> bool:
        return who.sheet.done

    def spend_action(self, scene: Scene, table: AnyTable, who: Hero) -> None:
        turns.spend(scene, table, who, act=True)


class AnyThings(ThingRules[Sheet, State]):
    safe_modifier = 0
    own_jump = "/any jump-off"

    def chore(self, scene: Scene, who: Hero, chore: Chore) -> Ruling:
        """Keeping one's place is a step easier than a stunt at that speed."""
        if chore is Chore.FIRE:
            return Ruling(checks.best(scene, who, "shoot"), against="AC")
        name, step = _LOCK_WORK.get(chore) or ("fall", checks.step_at(scene.speed_at(who.car)) - 1)
        task = checks.at_step(scene, checks.best(scene, who, name), step)
        return Ruling(task.trait, task.tn, modifier=task.modifier)


class AnyRoute(RouteRules[Sheet, State]):
    hazards = MappingProxyType({Terrain.TUNNEL: Hazard(conditions={ATTACKS: -2})})
