"""The turn of a round, as steps that each system fills in, and the GM's hand on its hazard."""

from typing import Annotated, Literal

from bot.rules.model import options
from bot.rules.model.events import Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.text.wording import listed
from bot.rules.train import endings, getaway, route, route_events, things
from bot.rules.train.hazards import event_for, play_hazard, roll_hazard, row_for, table_of

_SKIP = 0

HazardRoll = Annotated[int | None, Help("The hazard's number in the table", 1, 1_000)]


@step("End the round and start the next, with its hazard", name="gm next")
def next_round(scene: AnyScene, table: Table) -> None:
    if scene.result:
        raise Refusal(f"The game is over. {scene.result} Start another with `/train start`.")
    if table.system.holds_round(scene, table):
        return
    if scene.round:
        table.system.end_round(scene, table)
        conditions.lapse(scene, table)
    else:
        table.system.prepare(scene, table)
    table.queue(travel)
    table.queue(begin)


@step("Move the train along its line, between two rounds", name="round travel")
def travel(scene: AnyScene, table: Table) -> None:
    settle(scene, table)
    if scene.round and not scene.result:
        things.leave_behind(scene, table)
        route_events.advance(scene, table)


@step("Count the round", name="round begin")
def begin(scene: AnyScene, table: Table) -> None:
    if scene.result:
        return
    scene.round += 1
    scene.hazard = ""
    scene.conditions.clear()
    table.say(f"Round {scene.round}", Style.ROUND)
    table.system.begin_round(scene, table)
    table.queue(rounds_hazard)
    table.queue(open_round)


@step("Play the round's one hazard", name="round hazard")
def rounds_hazard(scene: AnyScene, table: Table) -> None:
    """What the train reaches is played in any case, and takes the place of a roll.

    The GM's choice comes before the scenario's event. Both hold where nothing would be rolled.
    """
    chosen, scene.next_hazard = scene.next_hazard, None
    event = None if chosen == _SKIP else event_for(table.system, scene, scene.round)
    fixed = row_for(table_of(table.system, scene), chosen) if chosen else event
    on_the_route = route_events.meet(scene, table)
    if fixed:
        play_hazard(scene, table, fixed)
    elif on_the_route:
        return
    elif chosen == _SKIP:
        table.say("No hazard this round.", Style.HAZARD)
    elif calm := _calm(scene, table):
        table.say(f"No hazard: {calm}.", Style.HAZARD)
    else:
        play_hazard(scene, table, roll_hazard(scene, table))


@step("Set the turn order", name="round open")
def open_round(scene: AnyScene, table: Table) -> None:
    settle(scene, table)
    if not scene.result:
        table.system.open_round(scene, table)


@step("Let the system catch up with a command", name="round upkeep")
def upkeep(scene: AnyScene, table: Table) -> None:
    settle(scene, table)
    if not scene.result:
        table.system.after_action(scene, table)
    conditions.forget_ended(table.system, scene)


def settle(scene: AnyScene, table: Table) -> None:
    """Draw the consequences of where everyone now is: for the line, getaways, loot and the objectives."""
    route_events.settle(scene, table)
    getaway.settle(scene, table)
    things.settle(scene, table)
    endings.judge(scene, table)


@step("Play a hazard now, without ending the round", name="gm hazard")
def hazard_now(scene: AnyScene, table: Table, *, roll: HazardRoll = None) -> None:
    chosen = row_for(table_of(table.system, scene), roll) if roll else roll_hazard(scene, table)
    play_hazard(scene, table, chosen)


@step("Look at the next round's hazard in private, choose it or skip it", name="gm next-hazard", peeks=True)
def next_hazard(
    scene: AnyScene,
    table: Table,
    *,
    do: Annotated[Literal["look", "skip", "reset"], Help("Look, skip it, or leave it to the dice")] = "look",
    roll: HazardRoll = None,
) -> None:
    hazards = table_of(table.system, scene)
    event = event_for(table.system, scene, scene.round + 1)
    reached = [one.feature for one in route.ahead(table.system, scene, gm=True) if one.rounds == 1]
    if roll and do != "look":
        raise Refusal(f"Give a roll to choose the hazard, or {do} it, but not both.")
    if roll or do != "look":
        scene.next_hazard = roll or (_SKIP if do == "skip" else None)
    elif scene.next_hazard is None and not (event or reached) and not _calm(scene, table):
        with table.in_secret():
            scene.next_hazard = table.roll(Dice.parse(hazards.dice), "The next hazard")

    if reached:
        names = listed(route.name_of(table.system, feature) for feature in reached)
        table.whisper(f"At this speed, round {scene.round + 1} brings {names}, whatever else happens.")
        if not (scene.next_hazard or event):
            return
    if scene.next_hazard == _SKIP:
        table.whisper(f"Round {scene.round + 1} will have no hazard.")
    elif coming := (row_for(hazards, scene.next_hazard) if scene.next_hazard else event):
        table.whisper(f"Round {scene.round + 1} brings {coming.name}. {coming.text}".strip())
    elif calm := _calm(scene, table):
        table.whisper(f"No hazard is coming while {calm}.")
    else:
        table.whisper(f"Round {scene.round + 1}'s hazard is left to the dice.")


def _calm(scene: AnyScene, table: Table) -> str:
    """Why no hazard would be rolled."""
    if not options.HAZARDS(scene):
        return "hazards are off"
    return "" if table.system.moving(scene) else "the train stands still"


STEPS = (next_round, travel, begin, rounds_hazard, open_round, upkeep, hazard_now, next_hazard)
