"""A round: Priority, alternating activations, and the End phase."""

from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Action, Acts, Help, Offer, Rank, action, step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import ending, harm, setup, train
from bot.rules.systems.necromunda.blaze import burn
from bot.rules.systems.necromunda.gangs import (
    crew,
    gang_of,
    gangs,
    in_play,
    is_down,
    on_board,
    roll_off,
    score_line,
    speaker,
    yet_to_deploy,
)
from bot.rules.systems.necromunda.loot import THROW_CARGO, at_casket, cargo
from bot.rules.systems.necromunda.movement import report, travel
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import Activation, Fighter, Scene, loose
from bot.rules.systems.necromunda.turns import (
    ACTIONS,
    activate,
    check_on_board,
    check_started,
    group_left,
    ready,
)
from bot.rules.systems.necromunda.ways import away_from_enemies, way_for
from bot.rules.text.wording import listed

_ALL_PASS = "Every fighter of yours who is still Ready does nothing this round."


def begin_round(scene: Scene, table: Table) -> None:
    train.speed(scene, table)
    for gang in scene.state.gangs:
        gang.activated = False
    for who in scene.characters:
        sheet = who.sheet
        sheet.ready = not sheet.misses_a_round
        sheet.aiming = sheet.fired = sheet.misses_a_round = False


def open_round(scene: Scene, table: Table) -> None:
    """A tie for Priority goes to the gang that lacked it, and in round 1 is rolled again."""
    state, both = scene.state, gangs(scene)
    if not ready(scene):
        if ending.is_over(scene):
            table.next_round()
        else:
            _stall(scene, table)
        return
    if len(both) == 2 and not loose(scene):
        lacked = next(gang for gang in both if gang.name != state.priority) if state.priority else None
        state.priority = roll_off(scene, table, "Priority", lacked).name
    _hand_to(scene, table, state.priority)


def _stall(scene: Scene, table: Table) -> None:
    scene.state.turn, scene.state.group = "", []
    if in_play(scene):
        table.say("Nobody is Ready. Either gang can end the round with Done.")


def _hand_to(scene: Scene, table: Table, gang: str) -> None:
    """Give the turn to a gang, or to the other if it has nobody Ready."""
    scene.state.turn, scene.state.group = (ready(scene, gang) or ready(scene))[0].side, []
    if not loose(scene):
        table.say(f"{scene.state.turn} to activate: {listed(ready(scene, scene.state.turn), 'or', most=8)}.")


def after_action(scene: Scene, table: Table) -> None:
    """End a finished activation, pass the turn, and when nobody is left Ready end the round."""
    state = scene.state
    if not scene.round:
        setup.prompt(scene, table)
    for who in scene.characters:
        if who.sheet.engaged_with and (who.hidden or not on_board(who)):
            harm.disengage(scene, who)
    activation = state.activation
    by_play = activation and (activation.spent == ACTIONS or not activation.prompted)
    finished = activation and _wind_up(scene, table, activation)
    if not scene.round or state.activation:
        return
    if not ready(scene):
        # Only a fighter's own action ends a round. A hazard or an edit that leaves nobody Ready must not.
        if by_play:
            table.next_round()
        elif state.turn:
            _stall(scene, table)
    elif waiting := group_left(scene):
        if finished:
            table.say(f"The group activation goes on: {listed(waiting, 'or')}.")
    elif finished or state.group:
        _hand_to(scene, table, next((gang.name for gang in gangs(scene) if gang.name != state.turn), ""))
    elif not ready(scene, state.turn):
        _hand_to(scene, table, "")


def _wind_up(scene: Scene, table: Table, activation: Activation) -> bool:
    """Close an activation that can go no further. Otherwise say, once, that an action is left."""
    who = next(who for who in scene.characters if who.id == activation.who)
    if activation.spent == ACTIONS or is_down(who) or who not in ready(scene, scene.state.turn):
        who.sheet.ready = who.sheet.aiming = False
        scene.state.activation = None
        return True
    if not activation.prompted:
        activation.prompted = True
        table.note(f"{who} has {'one action' if activation.spent else 'both actions'} left.")
        may_throw = who.sheet.status is Status.ACTIVE and THROW_CARGO.name not in activation.used
        if may_throw and at_casket(scene, who):
            table.suggest(cargo.label, cargo, who)
        table.suggest(done.label, done, who)
    return False


def up(scene: Scene) -> list[Fighter]:
    """Against the bot, one fighter deploys for a gang, which saves its player a tap.

    In a round in which nobody is Ready, anyone on the board may end it.
    """
    state = scene.state
    if not scene.round:
        if any(who.auto for who in scene.seen()):
            return [speaker(scene, gang) for gang in yet_to_deploy(scene)]
        return [who for gang in yet_to_deploy(scene) for who in crew(scene, gang)]
    if state.activation:
        return [who for who in scene.seen() if who.id == state.activation.who]
    return group_left(scene) or ready(scene, None if loose(scene) else state.turn) or in_play(scene)


def must_run(who: Fighter) -> bool:
    return who.sheet.ablaze or (who.sheet.broken and not is_down(who))


@step("Make a Broken fighter run", name="bolt")
def bolt(scene: Scene, table: Table, who: Fighter) -> None:
    """Ruling: they scramble up or break off first, then run along the train from the nearest enemy."""
    harm.lay_low(scene, who, Status.ACTIVE)
    goal = away_from_enemies(scene, who)
    table.title(f"{who} is Broken, and runs for {goal.name}")
    far = table.roll(Dice(2, 6), "Inches, on 2d6", who)
    who.sheet.in_cover = False
    travel(scene, table, who, way_for(scene, who, goal), far, 0)
    report(scene, table, who, [])


def _forced(who: Fighter) -> Action:
    return burn if who.sheet.ablaze else bolt


@action(
    'Run 2d6", as a fighter who is Broken or ablaze must',
    name="run",
    label="Run for cover",
    rule="nerve",
    aim="to put the fire out",
    rank=Rank.FIRST,
)
def run(scene: Scene, table: Table, who: Fighter) -> None:
    check_on_board(who)
    conditions.need_free(table.system, who)
    if not must_run(who):
        raise Refusal(f"Only a Broken fighter who can stand runs for cover. {who} can move or crawl instead.")
    activate(scene, table, who).spent = ACTIONS
    _forced(who).play(scene, table, who)


def _done_offers(scene: Scene, who: Fighter) -> list[Offer]:
    if loose(scene) or not ready(scene):
        return [Offer("The whole gang")]
    one = [] if must_run(who) else [Offer(f"{who}")]
    everyone = Offer("The rest of the gang too", {"everyone": True}, confirm=_ALL_PASS)
    return [*one, everyone] if len(ready(scene, who.side)) > 1 else one


@action(
    "End a fighter's activation early, or pass",
    name="done",
    label="Done",
    rule="activations",
    odds=False,
    acts=Acts.ONCE,
    offers=_done_offers,
    rank=Rank.CLOSING,
    passes=True,
)
def done(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    everyone: Annotated[bool, Help("Pass with the rest of the gang too")] = False,
) -> None:
    """With loose turns it speaks for the whole gang. Passing does not spare the Broken their run."""
    check_started(scene)
    if who.hidden:
        raise Refusal(f"{who} is hidden, and so has no turn to end.")
    if not ready(scene):
        table.title("Nobody is Ready, so the round ends")
        table.next_round()
        return
    if table.caller.bot or not loose(scene):
        check_on_board(who)
        activate(scene, table, who).spent = ACTIONS
    whole_gang = everyone or loose(scene)
    theirs = [one for one in ready(scene, who.side) if table.caller.gm or one.owner == who.owner]
    if not (passing := theirs if whole_gang else [who]):
        raise Refusal(f"{who.side} are already done for this round.")
    table.say(f"{who.side} are done for this round." if whole_gang else f"{who} is done.")
    for fighter in passing:
        fighter.sheet.ready = False
        if must_run(fighter) and not loose(scene):
            table.queue(_forced(fighter), fighter)
    if loose(scene) and not ready(scene):
        table.next_round()


def end_round(scene: Scene, table: Table) -> None:
    """Bottle tests, fleeing, Recovery, Rally, and last the train's advance.

    Fighters test to stay only if their gang had bottled before this End phase.
    """
    state = scene.state
    state.activation, state.turn, state.group, state.smoke = None, "", [], []
    fighters = [who for who in scene.characters if on_board(who)]
    table.title(f"End of round {scene.round}")
    if gangs(scene):
        table.note(f"Score: {score_line(scene)}.")
    table.queue(ending.bottle_tests)
    for rule, concerned in (
        (ending.stay_or_go, [who for who in fighters if gang_of(scene, who).bottled]),
        (harm.recover, [who for who in fighters if is_down(who)]),
        (harm.rally, [who for who in fighters if who.sheet.broken]),
        (train_advances, [who for who in scene.characters if who.zone is Zone.GROUND]),
    ):
        for who in concerned:
            table.queue(rule, who)
    table.queue(ending.battle_ends)


@step("Carry the train on past someone on the ground", name="train-advances")
def train_advances(scene: Scene, table: Table, who: Fighter) -> None:
    """Passing the Caboose puts a fighter out. Ruling: drawing level with it does not."""
    if who.zone is not Zone.GROUND or scene.wrecked:
        return
    alive, car = on_board(who), who.car + scene.speed
    who.car = min(car, len(scene.cars))
    if car > who.car:
        harm.lay_low(scene, who, Status.OUT_OF_ACTION)
        who.zone = Zone.GONE
    if alive and who.zone is Zone.GONE:
        table.say(f"The train leaves {who} behind, which counts as Out of Action.")
    elif alive:
        table.say(f"The train pulls ahead at Speed {scene.speed}: {who} is now beside car {who.car}.")


STEPS = (
    bolt,
    burn,
    train_advances,
    ending.bottle_tests,
    ending.stay_or_go,
    ending.battle_ends,
    harm.nerve_test,
    harm.rally,
    harm.recover,
)
