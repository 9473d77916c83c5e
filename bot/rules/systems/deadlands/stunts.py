"""What every stunt has in common: who may try it, its modifiers, and serial rolls."""

from enum import Enum, auto

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import chips, economy, engagement, turns
from bot.rules.systems.deadlands.sheet import CLIMBING, Job
from bot.rules.systems.deadlands.state import (
    BOUND,
    CREW_MUST_ROLL,
    CREW_ROLLS,
    LAST_CHANCE,
    STUNTS,
    Hero,
    Scene,
)
from bot.rules.systems.deadlands.traits import Roller, roller


class Climb(Enum):
    MADE = auto()
    STUCK = auto()
    LOST = auto()
    """A Critical Failure, or a failed Last Chance."""


def need_able(scene: Scene, table: Table, hero: Hero) -> None:
    """The Shaken can only move. Before round 1 there are no turns to lose, so it holds nobody up."""
    turns.need_free(table, hero)
    if hero.sheet.shaken and scene.round and not table.out_of_turn:
        way_out = "Wait for next round" if hero.sheet.rallied == scene.round else "Use `/deadlands recover`"
        chip = ", or spend a `/deadlands chip`" if chips.purse_of(scene, hero).chips else ""
        raise Refusal(f"{hero} is Shaken and can only move. {way_out}{chip}.")


def need_limbs(hero: Hero) -> None:
    if has(hero, BOUND):
        raise Refusal(f"{hero} is bound, and can only struggle. Try `/do break-free`.")


def need_place(scene: Scene, table: Table, hero: Hero, zones: tuple[Zone, ...], advice: str) -> None:
    """Refuse unless they can act, and from one of these zones."""
    need_able(scene, table, hero)
    engagement.need_mobile(scene, hero)
    if hero.zone not in zones:
        raise Refusal(f"{hero} is {table.system.where(scene, hero)}. {advice}")


def need_time(scene: Scene, table: Table, hero: Hero) -> None:
    """A serial roll or a round's work comes once a round."""
    if scene.round and hero.sheet.worked == scene.round and not table.out_of_turn:
        raise Refusal(f"{hero} has used this round's try. Go again next round.")


def spend_round(scene: Scene, hero: Hero, job: Job | None = None, progress: int = 0) -> None:
    sheet = hero.sheet
    sheet.worked, sheet.stance.job, sheet.stance.progress = scene.round, job, progress


def announce(scene: Scene, table: Table, hero: Hero, text: str, action: str = "") -> None:
    """Count one action of their turn, and open its post."""
    economy.spend_action(scene, table, hero, action)
    table.title(text)
    turns.suggest_done(scene, table, hero)


def outside(scene: Scene, table: Table, hero: Hero, modifier: int = 0) -> Roller:
    """The rolls of a stunt that is out in the weather."""
    return economy.acting(scene, table, hero, modifier, _weather(scene)).when("stunt")


def reflex(scene: Scene, table: Table, hero: Hero, modifier: int = 0) -> Roller:
    """As `outside`, for a roll that is forced on them and so is no action."""
    return roller(scene, table, hero, modifier, _weather(scene)).when("stunt")


def _weather(scene: Scene) -> dict[str, int]:
    return {"hazard": scene.conditions.get(STUNTS, 0)}


def routine(scene: Scene, table: Table, hero: Hero) -> bool:
    """Whether this is train crew who need not roll for their everyday work."""
    if not hero.sheet.crew or CREW_ROLLS(scene) or scene.conditions.get(CREW_MUST_ROLL):
        return False
    table.note(f"Routine for crew: {hero} needs no roll.")
    return True


def compound_climb(scene: Scene, table: Table, hero: Hero, job: Job, tn: int, modifier: int) -> Climb:
    """One try at a compound serial Climbing roll: -1 for each failure so far, up to the Last Chance."""
    sheet, tries = hero.sheet, int(LAST_CHANCE(scene))
    failures = max(sheet.failed_tries.pop(job, 0), sheet.stance.progress_of(job))
    last = failures + 1 >= tries
    rolls = outside(scene, table, hero, modifier).plus("for failed tries", -failures)
    result = rolls.roll(CLIMBING, tn, "Last Chance" if last else "")
    if table.aim(bool(result)):
        return Climb.MADE
    if result.critical or last:
        spend_round(scene, hero)
        return Climb.LOST
    spend_round(scene, hero, job, failures + 1)
    sheet.failed_tries[job] = failures + 1
    coming = "the Last Chance" if failures + 2 == tries else f"try {failures + 2} of {tries}"
    table.say(f"{hero} hangs on and gets nowhere. Next comes {coming}, at -{failures + 1}.")
    return Climb.STUCK
