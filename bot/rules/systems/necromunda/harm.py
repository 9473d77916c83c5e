"""From a hit to an injury, and what seeing one does to a fighter's friends."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.armour import save_against, victim_of
from bot.rules.systems.necromunda.checks import cool_check
from bot.rules.systems.necromunda.gangs import (
    check_room_in_cabin,
    friends,
    gangs,
    is_down,
    on_board,
    score_line,
)
from bot.rules.systems.necromunda.rolls import Injury, InjuryDice, Recovery
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.summed import AtTable
from bot.rules.systems.necromunda.train import REACH
from bot.rules.systems.necromunda.wounding import Blow, Harm, wound
from bot.rules.text.wording import counted

NERVE_RANGE = 3
MOST_INJURY_DICE = 10


def take_hits(
    scene: Scene,
    table: Table,
    who: Fighter,
    strength: int,
    *,
    hits: int = 1,
    ap: int = 0,
    damage: int = 1,
    by: Fighter | None = None,
) -> None:
    """Hits that have no weapon behind them, such as a hazard's."""
    save, why = save_against(scene, who, ap)
    take_blows(scene, table, who, Blow(strength, damage, save, save_why=why), hits, by)


def take_blows(
    scene: Scene, table: Table, who: Fighter, blow: Blow, count: int = 1, by: Fighter | None = None
) -> None:
    if on_board(who):
        suffer(scene, table, who, AtTable(table, by, who).run(wound, victim_of(scene, who), ((blow, count),)))


def suffer(scene: Scene, table: Table, who: Fighter, harm: Harm) -> None:
    sheet = who.sheet
    if harm.damage:
        sheet.wounds = max(0, sheet.wounds - harm.damage)
        table.outcome(who, "is wounded")
    if harm.injury:
        _apply_injury(scene, table, who, harm.injury)
    elif harm.damage:
        table.say(f"{who} has {counted(sheet.wounds, 'Wound')} left.")
    if harm.webbed and on_board(who):
        table.say(f"{who} is webbed, which counts as Seriously Injured.")
        injure_seriously(scene, table, who)


def take_damage(scene: Scene, table: Table, who: Fighter, damage: int, by: Fighter | None = None) -> None:
    """The point that takes the last Wound rolls an Injury die, and so does each after it."""
    dice = damage - max(0, who.sheet.wounds - 1)
    injury = table.roll(InjuryDice(dice), f"Injury to {who}", by) if dice > 0 else None
    suffer(scene, table, who, Harm(damage, injury))


def roll_injury(scene: Scene, table: Table, who: Fighter, dice: int, by: Fighter | None = None) -> None:
    _apply_injury(scene, table, who, table.roll(InjuryDice(dice), f"Injury to {who}", by))


def _apply_injury(scene: Scene, table: Table, who: Fighter, injury: Injury) -> None:
    sheet = who.sheet
    sheet.flesh_wounds = min(sheet.toughness, sheet.flesh_wounds + injury.flesh_wounds)
    if injury.out or not sheet.toughness_now:
        take_out(scene, table, who)
        return
    if injury.flesh_wounds:
        table.outcome(who, "takes a Flesh Wound")
        table.say(f"{who} is down to Toughness {sheet.toughness_now}.")
    if injury.serious:
        injure_seriously(scene, table, who)


def injure_seriously(scene: Scene, table: Table, who: Fighter) -> None:
    if not is_down(who):
        table.outcome(who, "is Seriously Injured")
        lay_low(scene, who, Status.SERIOUSLY_INJURED)
        _shake_friends(scene, table, who)


def take_out(scene: Scene, table: Table, who: Fighter) -> None:
    table.outcome(who, "goes Out of Action")
    lay_low(scene, who, Status.OUT_OF_ACTION)
    score = f" Score: {score_line(scene)}." if len(gangs(scene)) > 1 else ""
    table.say(f"{who} is out of the battle.{score}")
    _shake_friends(scene, table, who)


def pin(scene: Scene, table: Table, who: Fighter) -> None:
    if who.sheet.standing:
        table.outcome(who, "is Pinned")
        lay_low(scene, who, Status.PINNED)
        table.say(f"{who} is Pinned.")


def get_up(who: Fighter) -> None:
    """Whoever stands leaves their cover."""
    who.sheet.status, who.sheet.in_cover = Status.ACTIVE, False


def lay_low(scene: Scene, who: Fighter, status: Status) -> None:
    disengage(scene, who)
    who.sheet.status, who.sheet.aiming = status, False


def engage(one: Fighter, other: Fighter) -> None:
    """A Pinned fighter who is attacked gets up to fight."""
    for who, foe in ((one, other), (other, one)):
        who.sheet.status, who.sheet.in_cover = Status.ENGAGED, False
        who.sheet.engaged_with = [*(known for known in who.sheet.engaged_with if known != foe.id), foe.id]


def disengage(scene: Scene, who: Fighter) -> None:
    if not who.sheet.engaged_with:
        return
    who.sheet.engaged_with = []
    for other in scene.characters:
        sheet = other.sheet
        sheet.engaged_with = [foe for foe in sheet.engaged_with if foe != who.id]
        if sheet.status is Status.ENGAGED and not sheet.engaged_with:
            sheet.status = Status.ACTIVE


def _shake_friends(scene: Scene, table: Table, casualty: Fighter) -> None:
    """Nerve tests mark no outcome, so a tally has no need of them."""
    if not (casualty.hidden or table.tally_only):
        for friend in friends(scene, casualty, NERVE_RANGE):
            table.queue(nerve_test, friend)


def _steady(who: Fighter) -> bool:
    return on_board(who) and not (who.sheet.broken or is_down(who))


def _keeps_nerve(scene: Scene, table: Table, who: Fighter, what: str) -> bool:
    support = sum(map(_steady, friends(scene, who, NERVE_RANGE)))
    return cool_check(table, who, what, {"for friends nearby": support}, scene)


@step("Test the nerve of a fighter who has seen a friend fall", name="nerve-test")
def nerve_test(scene: Scene, table: Table, who: Fighter) -> None:
    if _steady(who) and not _keeps_nerve(scene, table, who, f"{who}'s nerve"):
        who.sheet.broken, who.sheet.ready = True, False
        table.say(f"{who} is Broken.")


@step("Try to rally a Broken fighter", name="rally")
def rally(scene: Scene, table: Table, who: Fighter) -> None:
    if on_board(who) and _keeps_nerve(scene, table, who, f"Rallying {who}"):
        who.sheet.broken = False


@step("Make a Seriously Injured fighter's Recovery roll", name="recover")
def recover(scene: Scene, table: Table, who: Fighter) -> None:
    if not on_board(who):
        return
    near = friends(scene, who, REACH)
    helper = next((friend for friend in near if friend.sheet.status is Status.ACTIVE), None)
    label = f"{who}'s Recovery{f', helped by {helper}' if helper else ''}"
    injury = table.roll(Recovery(2 if helper else 1, frail=who.sheet.toughness_now == 1), label, who)
    _apply_injury(scene, table, who, injury)
    if injury.flesh_wounds and on_board(who):
        who.sheet.status = Status.PINNED
        table.say(f"{who} comes round, Pinned.")


def hurt(scene: Scene, table: Table, who: Fighter, damage: int) -> None:
    if not on_board(who):
        raise Refusal(f"{who} is already out of the battle.")
    # Past the last Wound and ten Injury dice nobody is left standing, and the line stays readable.
    take_damage(scene, table, who, min(damage, who.sheet.wounds + MOST_INJURY_DICE))


def heal(scene: Scene, table: Table, who: Fighter, amount: int | None) -> None:
    """Each point mends a Flesh Wound, or failing that a Wound. Any healing brings a fighter round."""
    sheet = who.sheet
    if who.zone is Zone.INSIDE and not (on_board(who) or who.hidden):
        check_room_in_cabin(scene, who)
    points = amount or sheet.flesh_wounds + sheet.full_wounds
    mended = min(points, sheet.flesh_wounds)
    sheet.flesh_wounds -= mended
    sheet.wounds = min(sheet.full_wounds, sheet.wounds + points - mended)
    sheet.flesh_wounds = min(sheet.flesh_wounds, sheet.toughness - 1)
    if sheet.status in (Status.SERIOUSLY_INJURED, Status.OUT_OF_ACTION):
        sheet.status = Status.PINNED
    if amount is None:
        sheet.broken = sheet.ablaze = sheet.dazzled = sheet.misses_a_round = False
        if sheet.status is Status.PINNED:
            get_up(who)
    left = f"{counted(sheet.wounds, 'Wound')} and Toughness {sheet.toughness_now}"
    table.say(f"{who} is {sheet.status.term}, with {left}.")
    if who.zone is Zone.GONE:
        table.note("They are still off the board. /gm place brings them back.")
