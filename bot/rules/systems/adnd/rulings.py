"""How AD&D rolls what the GM calls for: saves, abilities, footing and attacks."""

from types import MappingProxyType

from bot.rules.model.refusal import unknown
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.referee import Grade, Referee, Task
from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import perks, saves, tables, timeline, turns, ways
from bot.rules.systems.adnd.blows import armour_class
from bot.rules.systems.adnd.conditions import KNOWN
from bot.rules.systems.adnd.rolls import ToHit, itemised, nonzero, total_of
from bot.rules.systems.adnd.sheet import ABILITIES, USUAL_SCORE, Sheet
from bot.rules.systems.adnd.state import Hero, Scene, State
from bot.rules.systems.adnd.tables import Save
from bot.rules.text.names import fold, matches

_ATTACK = "attack"
_FOOTING = "footing"
_TRAITS = (*Save, *(ability.capitalize() for ability in ABILITIES), _ATTACK, _FOOTING)
_SPELLINGS = {
    **{"spells": Save.SPELL, "magic": Save.SPELL, "death magic": Save.DEATH, "breath weapon": Save.BREATH},
    **dict.fromkeys(("wands", "rod", "staff", "rod staff or wand"), Save.WAND),
    **dict.fromkeys(("petrify", "stone", "turn to stone"), Save.PETRIFICATION),
    **dict.fromkeys(("paralyzation", "paralyse", "paralyze"), Save.PARALYSIS),
    **dict.fromkeys(("to hit", "hit", "thac 0"), _ATTACK),
    "mind": Save.MIND,
}


class AdndReferee(Referee[Sheet, State]):
    difficulties = MappingProxyType({"Easy": 4, "Fair": 0, "Hard": -2, "Very hard": -4})
    difficulty_is_modifier = True
    common_effects = (
        *("1d6 damage", "asleep for 5 rounds", "held for 3 rounds", "blinded -4 for 1 round"),
        *("prone", "thrown off", "heal 1d8"),
    )
    conditions = MappingProxyType(KNOWN)
    resume = timeline.go_on

    def traits(self, scene: Scene, who: Hero | None) -> tuple[str, ...]:
        likeliest = ("Dexterity", "Strength", _ATTACK, Save.SPELL, Save.BREATH, Save.POISON)
        return tuple(map(str, dict.fromkeys((*likeliest, *_TRAITS))))

    def trait(self, scene: Scene | None, typed: str) -> str:
        words = fold(typed).removeprefix("save ").removeprefix("vs ").removeprefix("against ")
        found = [_SPELLINGS[words]] if words in _SPELLINGS else matches(words, _TRAITS)
        if len(found) != 1:
            raise unknown("save or ability called", typed, _TRAITS)
        return str(found[0])

    def is_save(self, trait: str) -> bool:
        return trait in tuple(Save)

    def is_defence(self, name: str) -> bool:
        return fold(name) in ("ac", "armour class", "armor class")

    def defence(self, scene: Scene, who: Hero, name: str) -> int | None:
        return armour_class(who)

    def check(self, scene: Scene, table: Table, who: Hero, task: Task) -> Grade:
        if task.trait == _ATTACK:
            passed = _attack(scene, table, who, task)
        elif task.trait == _FOOTING:
            passed = ways.keeps_footing(scene, table, who, "checks footing", task.modifier)
        elif task.trait.casefold() in ABILITIES:
            passed = _ability(table, who, task)
        else:
            passed = saves.throw(scene, table, who, Save(task.trait), task.modifier, task.tn)
        return Grade.PASSED if passed else Grade.FAILED

    def contest(
        self, scene: Scene, table: Table, who: Hero, task: Task, rival: Hero, resisting: Task
    ) -> Grade:
        """An attack that the GM sets against someone is rolled against their AC."""
        if task.trait == resisting.trait == _ATTACK:
            return self.check(scene, table, who, Task(_ATTACK, armour_class(rival), task.modifier))
        return super().contest(scene, table, who, task, rival, resisting)

    def throw_off(self, scene: Scene, table: Table, who: Hero) -> None:
        ways.fall(scene, table, who)

    def has_acted(self, scene: Scene, table: Table, who: Hero) -> bool:
        if scene.state.progress:
            return not (who.sheet.deed or who.sheet.declared_move)
        return scene.state.resolved

    def spend_action(self, scene: Scene, table: Table, who: Hero) -> None:
        """A deed is spent by declaring it, as what the timeline has stopped for already was."""
        if not self._waits_for(scene, who):
            turns.check_ready(scene, table, who)

    def awaited(self, scene: Scene) -> tuple[Hero, str] | None:
        question = scene.state.awaited
        who = scene.character(question.who) if question else None
        return (who, question.what) if who and question else None

    def begin(self, scene: Scene, table: Table, who: Hero, what: str, call: Call) -> bool:
        if self._waits_for(scene, who):
            table.queue(timeline.go_on)
            return True
        turns.put_off(scene, table, who, what, call)
        return False

    def _waits_for(self, scene: Scene, who: Hero) -> bool:
        awaited = self.awaited(scene)
        return bool(scene.state.progress and awaited and awaited[0] is who)


def _attack(scene: Scene, table: Table, who: Hero, task: Task) -> bool:
    """The target number of an attack is an armour class."""
    against = tables.ARMOUR_CLASS[tables.Armour.NONE] if task.tn is None else task.tn
    needed = tables.needed(who.sheet.thac0, against)
    hazard = (scene.conditions.get("attacks", 0), "hazard")
    bonuses = nonzero(hazard, *perks.bonuses(scene, who, "attack"), (task.modifier, "modifier"))
    label = f"{who}'s attack (THAC0 {who.sheet.thac0} vs AC {against}, needs {needed})"
    return table.roll(ToHit(needed, bonuses), label, who).hit


def _ability(table: Table, who: Hero, task: Task) -> bool:
    """House: a d20 at or under the score, or under the GM's number in its place."""
    score = task.tn if task.tn is not None else getattr(who.sheet, task.trait.casefold()) or USUAL_SCORE
    bonuses = nonzero(*perks.condition_modifiers(who), (task.modifier, "modifier"))
    terms = " ".join([str(score), *itemised(bonuses)])
    check = Check(Dice(1, 20), total_of(score, bonuses), under=True)
    return table.roll(check, f"{who}'s {task.trait} (d20 at or under {terms})", who)
