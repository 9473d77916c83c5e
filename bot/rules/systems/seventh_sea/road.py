"""What the road does: hazards, runaways and crashes. All of it is a house rule."""

from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.balance import jolt_one, jolt_the_roof
from bot.rules.systems.seventh_sea.falls import FALL_WOUNDS
from bot.rules.systems.seventh_sea.harm import drop_brutes, tally_hits, wound
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep
from bot.rules.systems.seventh_sea.sheet import Knack, Trait
from bot.rules.systems.seventh_sea.state import LONGEST_RUNAWAY, Hero, Scene, can_act, where
from bot.rules.systems.seventh_sea.trials import Term, Trial, passes, trial
from bot.rules.systems.seventh_sea.turns import act
from bot.rules.text.wording import counted, quoted
from bot.rules.train import wrecks
from bot.rules.train.presence import need_in_the_fight

_TROT = 10
_USUAL_RUNAWAY = 3


def set_speed(scene: Scene, speed: int) -> None:
    """A new speed overrules a sudden stop, and a halt ends a runaway."""
    scene.speed, scene.state.resumes_at = speed, 0
    if not speed:
        scene.state.runaway = 0


@step("A jolt for everyone on the roof, and a halt until next Round", name="sudden-stop")
def sudden_stop(scene: Scene, table: Table) -> None:
    """Ruling: it does not end a runaway, or slow its countdown."""
    if scene.speed:
        scene.speed, scene.state.resumes_at = 0, scene.speed
    jolt_the_roof(scene, table)


def move_off(scene: Scene, table: Table) -> None:
    if scene.state.resumes_at:
        set_speed(scene, scene.state.resumes_at)
        table.say(f"The horses lean into the traces: {scene.speed} mph again.")


@step("Wits + Balance at TN 15, or 2k1 Flesh Wounds that count as a hit", name="low-arch")
def low_arch(scene: Scene, table: Table, hero: Hero) -> None:
    if not can_act(hero):
        return
    table.title(f"{hero} ducks")
    if passes(scene, table, hero, trial(hero, Trait.WITS, Knack.BALANCE, Term(15))):
        return
    tally_hits(hero, 1)
    if hero.sheet.squad:
        drop_brutes(table, hero, 1)
    else:
        wound(scene, table, hero, table.roll(RollAndKeep.damage(Pool(2, 1)), "Too slow. Damage, 2k1").value)


def _run_away(scene: Scene, rounds: int) -> None:
    set_speed(scene, scene.speed or scene.state.resumes_at or _TROT)
    scene.state.runaway = rounds


def set_up_runaway(scene: Scene, text: str) -> None:
    if text.strip() not in map(str, range(1, LONGEST_RUNAWAY + 1)):
        raise Refusal(f"A runaway lasts from 1 to {LONGEST_RUNAWAY} Rounds, not {quoted(text)}.")
    _run_away(scene, int(text))


def _runaways(scene: Scene, hero: None) -> list[Offer]:
    if scene.state.runaway:
        return [Offer("Call it off", {"rounds": 0})]
    return [Offer(f"{rounds} Rounds to the crash", {"rounds": rounds}) for rounds in (_USUAL_RUNAWAY, 5)]


@action(
    "The horses bolt: count down the Rounds to a crash (house rule)",
    name="runaway",
    rule="runaway",
    gm=True,
    odds=False,
    rank=Rank.RARE,
    offers=_runaways,
)
def runaway(
    scene: Scene,
    table: Table,
    *,
    rounds: Annotated[
        int, Help("Rounds to the crash (3 unless you say); 0 calls it off", 0, LONGEST_RUNAWAY)
    ] = _USUAL_RUNAWAY,
) -> None:
    if rounds:
        _run_away(scene, rounds)
        table.title(f"Runaway! {counted(rounds, 'Round')} to the crash (house rule)")
        table.say("Someone on the roof must rein the horses in: Wits + Drive Carriage at TN 20.")
    elif scene.state.runaway:
        scene.state.runaway = 0
        table.title("The horses settle. There will be no crash")
    else:
        raise Refusal("There is no runaway to call off. Give a number of Rounds to start one.")


@step("A runaway of 3 Rounds, unless one is under way", name="bolt")
def bolt(scene: Scene, table: Table) -> None:
    if not scene.state.runaway:
        runaway.play(scene, table)


def reining(hero: Hero, modifier: int = 0) -> Trial:
    return trial(hero, Trait.WITS, Knack.DRIVE_CARRIAGE, Term(20), modifier=modifier)


def _reins_out_of_reach(scene: Scene, hero: Hero | None) -> str:
    below = hero and can_act(hero) and hero.zone is not Zone.ROOF
    return "The reins are on the roof." if below and scene.state.runaway else ""


@action(
    "Stop a runaway from the roof: Wits + Drive Carriage, TN 20 (house rule)",
    name="rein-in",
    rule="runaway",
    aim="to stop the horses",
    rank=Rank.FIRST,
    why_not=_reins_out_of_reach,
)
def rein_in(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """The driver is jolted first, and then everyone else on the roof."""
    need_in_the_fight(hero)
    if not scene.state.runaway:
        raise Refusal("The horses are in hand. The GM starts a runaway with `/7thsea runaway`.")
    if hero.zone is not Zone.ROOF:
        raise Refusal(
            f"{hero} is {where(scene, hero)}, and the reins are on the roof. `/7thsea climb` first."
        )
    act(scene, table, hero, "hauls on the reins (house rule)")
    if not table.aim(passes(scene, table, hero, reining(hero, modifier))):
        table.say(f"The horses tear on: {counted(scene.state.runaway, 'Round')} to the crash.")
        return
    set_speed(scene, 0)
    table.say("The horses rear and skid to a halt.")
    jolt_one(scene, table, hero)
    jolt_the_roof(scene, table, but=hero)


@step("Bring the crash one Round nearer", name="count-down")
def count_down(scene: Scene, table: Table) -> None:
    scene.state.runaway -= 1
    if not scene.state.runaway:
        wreck.play(scene, table)


@step("A crash: a dead stop, and 10 Flesh Wounds for everyone aboard", name="wreck")
def wreck(scene: Scene, table: Table) -> None:
    set_speed(scene, 0)
    table.title("Crash! (house rule)")
    table.say("Wood splinters, a wheel bowls away down the road, and everything stops.")
    wrecks.wreck(scene, table, crash)


@step("The 10 Flesh Wounds of a fall, without leaving their place", name="crash")
def crash(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: it puts a squad out, as a fall does."""
    if not hero.sheet.squad:
        wound(scene, table, hero, FALL_WOUNDS)
    elif not hero.sheet.out:
        drop_brutes(table, hero, hero.sheet.standing)
