"""Doctoring: stopping the bleeding, and patching up wounds."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import economy, harm
from bot.rules.systems.deadlands.engagement import adjacent, foes_in_order
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.state import Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.traits import STANDARD_TN, Result, Roller

HEALING = "Healing"
_MOST_WOUNDS = 3


def patients(scene: Scene, hero: Hero) -> list[Hero]:
    """Those in reach who live and are wounded, the worst first."""
    near = (who for who in scene.seen() if adjacent(hero, who) and who.sheet.wounds and not who.sheet.dead)
    return sorted(near, key=lambda who: (not who.sheet.bleeding, -who.sheet.wounds))


def need_patient(scene: Scene, hero: Hero, patient: Hero) -> None:
    if not adjacent(hero, patient):
        raise Refusal(f"{patient} is out of reach: that needs the same car and zone.")
    if patient.sheet.dead or not patient.sheet.wounds:
        raise Refusal(f"{patient} {'is past help' if patient.sheet.dead else 'has no wounds'}.")


def mend(rolls: Roller, trait: str, patient: Hero) -> Result:
    """A success removes a wound, and a raise two. For the Incapacitated, the first only brings them round."""
    wounds = min(patient.sheet.wounds, _MOST_WOUNDS)
    result = rolls.plus("patient's wounds", -wounds).roll(trait, also=(STANDARD_TN + RAISE,))
    if rolls.table.aim(bool(result)):
        harm.heal(rolls.table, patient, min(2, result.successes))
    else:
        rolls.table.say(f"{patient} is no better.")
    return result


def _offers(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for who in patients(scene, hero):
        if who.sheet.bleeding or HEALING in hero.sheet.traits:
            yield Offer(f"{who}, to stop the bleeding" if who.sheet.bleeding else str(who), {"target": who})


@action(
    "Stop someone's bleeding, or take ten minutes over their wounds",
    name="treat",
    rule="healing",
    command=False,
    offers=_offers,
    rank=Rank.LIKELY,
)
def treat(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero | None, Help("The patient. Default: the worst hurt")] = None,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    need_patient(scene, hero, patient := target or next(iter(patients(scene, hero)), hero))
    rolls, treated_by = economy.acting(scene, table, hero, modifier), patient.sheet.fight.treated_by
    if patient.sheet.bleeding:
        announce(scene, table, hero, f"{hero} works to stop {patient}'s bleeding", "treat")
        patient.sheet.bleeding = not table.aim(rolls.passes(HEALING))
        table.say(f"{patient} {'bleeds on' if patient.sheet.bleeding else 'stops bleeding'}.")
        return
    if hero.id in treated_by:
        raise Refusal(f"{hero} has done what they can for those wounds. Another healer may try.")
    if table.counts_turns(scene) and foes_in_order(scene, hero):
        raise Refusal("Patching a wound takes ten minutes, which must wait until the fight is over.")
    minutes = 10 * (min(patient.sheet.wounds, _MOST_WOUNDS) if swade(scene) else 1)
    announce(scene, table, hero, f"{hero} spends {minutes} minutes on {patient}'s wounds", "treat")
    treated_by[:] = [*filter(scene.character, treated_by), hero.id]
    result = mend(rolls.less("no supplies", -1 if swade(scene) else -2, "no supplies"), HEALING, patient)
    if result.critical and swade(scene):
        harm.wound(scene, table, patient, 1)
