"""How the wargame rolls the umpire's checks and deals the umpire's effects. All of it is a house rule."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.hooks.referee import Grade, Harm, KnownCondition, OwnEffect, Referee, Task
from bot.rules.runtime.rolls import Check, Dice, signed
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import hazards, turns, units
from bot.rules.systems.hove.rolls import Volley
from bot.rules.systems.hove.sheet import Sheet
from bot.rules.systems.hove.state import Scene, State, Unit
from bot.rules.text.names import clean_name, fold
from bot.rules.text.wording import counted

_FIGURES = "Figures"
_USUAL_TN, _USUAL_TN_WITH_FIGURES = 4, 8


def _dice(table: Table, unit: Unit, task: Task) -> tuple[Dice, str]:
    """A d6, plus the unit's figures where its strength is what counts, as in storming."""
    figures = unit.sheet.figures if task.trait == _FIGURES else 0
    dice = Dice(1, 6, figures + task.modifier + units.handicap(table, unit))
    return dice, f"{unit}, {task.trait}: d6{signed(dice.bonus)}"


def _figures_lost(scene: Scene, table: Table, unit: Unit, found: re.Match[str], harm: Harm) -> None:
    units.lose(table, unit, int(found[1] or 1) // (2 if harm.half else 1))


def _fired_on(scene: Scene, table: Table, unit: Unit, found: re.Match[str], harm: Harm) -> None:
    dice = int(found[1])
    volley = Volley(dice, need=int(found[2] or 6), most=dice)
    hits = table.roll(volley, f"{counted(dice, 'die', 'dice')} of fire on {unit}, {volley.hitting}", harm.by)
    units.lose(table, unit, hits // 2 if harm.half else hits)


class Umpire(Referee[Sheet, State]):
    difficulties = MappingProxyType({"Easy": 3, "Fair": 4, "Hard": 5, "Very hard": 6})
    common_effects = ("lose 1 figure", "4 dice of fire", "pinned for 1 round", "disordered", "thrown off")
    conditions = MappingProxyType(
        {
            **{name: KnownCondition(helpless=True) for name in units.HELPLESS},
            "disordered": KnownCondition(modifier=-1),
        }
    )
    own_effects = (
        OwnEffect(re.compile(r"(?:loses? )?(?:([1-9]\d?)|a) figures?"), "lose 2 figures", _figures_lost),
        OwnEffect(
            re.compile(r"([1-9]|[12]\d) (?:die|dice) of fire(?: (?:on|at) ([2-6])\+?)?"),
            "4 dice of fire on 5+",
            _fired_on,
        ),
    )

    def traits(self, scene: Scene, who: Unit | None) -> Sequence[str]:
        return ("Morale", "Skill", "Luck", _FIGURES)

    def trait(self, scene: Scene | None, typed: str) -> str:
        """Units have no traits, so the umpire may call a test anything."""
        if not re.search(r"[^\W\d_]", typed):
            raise Refusal("Name the test in a word, such as Morale, or Figures to add the unit's strength.")
        return _FIGURES if fold(typed) in ("figures", "strength") else clean_name(typed, "test").capitalize()

    def check(self, scene: Scene, table: Table, who: Unit, task: Task) -> Grade:
        dice, label = _dice(table, who, task)
        usual = _USUAL_TN_WITH_FIGURES if task.trait == _FIGURES else _USUAL_TN
        tn = usual if task.tn is None else task.tn
        return Grade.PASSED if table.roll(Check(dice, tn), f"{label} vs {tn}", who) else Grade.FAILED

    def contest(
        self, scene: Scene, table: Table, who: Unit, task: Task, rival: Unit, resisting: Task
    ) -> Grade:
        """The higher total wins, and a tie goes to the rival."""
        ours = table.roll(*_dice(table, who, task), who)
        return Grade.PASSED if ours > table.roll(*_dice(table, rival, resisting), rival) else Grade.FAILED

    def throw_off(self, scene: Scene, table: Table, who: Unit) -> None:
        table.outcome(who, "is thrown off")
        table.say(f"{who} is thrown off the train.")
        hazards.crash.play(scene, table, who)

    def has_acted(self, scene: Scene, table: Table, who: Unit) -> bool:
        return who.sheet.activated or (who.zone.aboard and not turns.train_is_up(scene))

    def spend_action(self, scene: Scene, table: Table, who: Unit) -> None:
        """A passenger has no activation, but may do one such thing a turn."""
        turns.spend_activation(scene, table, who)
