"""Running the train along the line."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model import options
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, placing, units
from bot.rules.systems.hove.measures import STORMING_SPEED, length_text, point_text
from bot.rules.systems.hove.pace import braking_distance, full_move, pace
from bot.rules.systems.hove.sheet import FURTHEST
from bot.rules.systems.hove.state import MOVEMENT, Deed, Scene, Throttle, Unit, moving
from bot.rules.systems.hove.stock_notation import ground_text
from bot.rules.systems.hove.turns import activate_train, train_is_up

_ODDS_BAND = 6


def _offers(scene: Scene, unit: Unit | None) -> Iterator[Offer]:
    if not units.offered_the_train(scene, unit):
        return
    model = MOVEMENT(scene)
    for reverse, way in ((False, "Ahead"), (True, "Reverse")):
        if model == "momentum":
            yield Offer(f"{way}, normal speed", {"throttle": "normal", "reverse": reverse})
            yield Offer(f"{way}, high speed", {"throttle": "high", "reverse": reverse})
        else:
            yield Offer(way, {"throttle": "normal", "reverse": reverse})
    runs_on = min(braking_distance(scene, scene.speed), line.clear_run(scene))
    brake = f"Brake, to stand in {length_text(scene, runs_on)}" if runs_on else "Brake to a stand"
    yield Offer(brake if model == "momentum" else "Stop", {"throttle": "stop"})
    if model == "dice":
        for span, section in line.sections(scene):
            if section.station and abs(span.high - line.train(scene).high) <= full_move(scene):
                yield Offer(f"Pull up at the station, {point_text(scene, span.high)}", {"to": span.high})


@action(
    "Activate the train and run it along the line",
    name="move",
    label="Move the train",
    rule="momentum",
    offers=_offers,
    aim="to make the run",
    rank=Rank.LIKELY,
)
def move(
    scene: Scene,
    table: Table,
    *,
    throttle: Annotated[Throttle | None, Help("As it was last turn, or normal from a stand")] = None,
    reverse: Annotated[bool | None, Help("True runs backwards, False forwards. Change from a stand")] = None,
    to: Annotated[int | None, Help("Dice movement: pull the locomotive up here", 0, FURTHEST)] = None,
    modifier: Modifier = 0,
) -> None:
    state, driver = scene.state, units.driver(scene, table)
    activate_train(scene, table, Deed.MOVE)
    kept = state.throttle if moving(scene) and to is None else Throttle.NORMAL
    state.throttle = throttle or kept
    if state.throttle is Throttle.STOP and not moving(scene):
        raise Refusal("The train is already standing. Choose normal or high to get it under way.")
    if state.throttle is Throttle.STOP and modifier:
        raise Refusal("Stopping takes no roll, so leave out the modifier.")
    wanted = None if to is None else _distance_to(scene, to)
    if wanted and reverse is None:
        reverse = wanted < 0
    _set_heading(scene, reverse)
    if wanted and wanted * line.heading(scene) < 0:
        raise Refusal(f"{to} lies the other way. Leave out reverse.")
    table.title(_announcement(scene))
    if throttle is Throttle.HIGH and MOVEMENT(scene) != "momentum":
        table.note(f"With {MOVEMENT(scene)} movement, high speed is the same as normal.")
    _run(scene, table, driver, modifier, abs(wanted) if wanted else None)


def _if_awaited(scene: Scene, unit: Unit | None) -> list[Offer]:
    """Only a game with strict turns waits for the train."""
    return [Offer("")] if options.TURNS(scene) == "strict" and units.offered_the_train(scene, unit) else []


@action(
    "Do no more with the train this turn. Under way, it rolls on",
    name="done",
    label="Done with the train",
    rule="activation",
    odds=False,
    rank=Rank.CLOSING,
    passes=True,
    offers=_if_awaited,
)
def done(scene: Scene, table: Table) -> None:
    units.driver(scene, table)
    if not (scene.round and train_is_up(scene)):
        raise Refusal("The train has nothing left to do this turn.")
    scene.state.left_alone = True
    table.say("The train does no more this turn.")


def roll_on(scene: Scene, table: Table) -> None:
    """At the turn's end a moving train that has not moved keeps its throttle. Dice give no momentum."""
    if moving(scene) and Deed.MOVE not in scene.state.deeds:
        if MOVEMENT(scene) == "dice":
            table.say("Nobody moved the train, so it stands.")
            halt(scene)
        else:
            table.title("The train rolls on")
            _run(scene, table, None, 0, None)
    if not moving(scene):
        set_speed(scene, 0)


def set_speed(scene: Scene, speed: int) -> None:
    """A wreck stays where it is."""
    state = scene.state
    scene.speed, state.halted = 0 if state.wrecked else speed, False
    if not scene.speed:
        state.throttle = Throttle.STOP
    elif state.throttle is Throttle.STOP:
        state.throttle = Throttle.NORMAL


def halt(scene: Scene) -> None:
    scene.state.halted, scene.state.throttle = True, Throttle.STOP


def _distance_to(scene: Scene, to: int) -> int:
    if MOVEMENT(scene) != "dice" or scene.state.throttle is Throttle.STOP:
        raise Refusal("Only a move by dice can pull up where it likes. Leave out `to`, and use the throttle.")
    line.check_on_line(scene, to)
    if not (distance := to - line.train(scene).high):
        raise Refusal(f"The locomotive is already at {point_text(scene, to)}.")
    return distance


def _set_heading(scene: Scene, reverse: bool | None) -> None:
    state = scene.state
    if reverse is not None and reverse != state.reversing:
        if moving(scene):
            raise Refusal("The train can only change direction from a stand. Stop it first.")
        state.reversing = reverse
    if not (moving(scene) or line.clear_run(scene)):
        blocked = line.block_ahead(scene)
        why = "The line is blocked. Use `/hove clear`, or go" if blocked else "The line ends here. Go"
        raise Refusal(f"{why} the other way with `/hove move reverse: {not state.reversing}`.")


def _announcement(scene: Scene) -> str:
    state = scene.state
    if state.throttle is Throttle.STOP:
        return "The train brakes"
    verb = "backs up" if state.reversing else "steams on" if moving(scene) else "gets under way"
    return f"The train {verb}" + (f" ({state.throttle} speed)" if MOVEMENT(scene) == "momentum" else "")


def _run(scene: Scene, table: Table, driver: Unit | None, modifier: int, wanted: int | None) -> None:
    """A move by dice aims to reach the point wanted, or else to make headway."""
    state, room, block = scene.state, line.clear_run(scene), line.block_ahead(scene)
    stopping = state.throttle is Throttle.STOP
    length = min(pace(scene, table, driver, modifier), room, wanted or room)
    scene.speed, state.halted = length, False
    state.rear += length * line.heading(scene)
    placing.settle(scene)
    if length in (0, room, wanted) or (stopping and MOVEMENT(scene) == "grid"):
        halt(scene)
    if MOVEMENT(scene) == "dice" and not stopping:
        table.aim(length == wanted if wanted else length > 0)
    _report(scene, table, length)
    if length < room:
        return
    if block:
        table.outcome(None, "It stops short of the obstruction")
        table.say(f"The obstruction at {point_text(scene, block.at)} bars the way.")
    else:
        table.outcome(None, "It reaches the end of the line")
        if state.reversing:
            table.say("It is back at the start of the line.")
        else:
            held = f", held by {state.holder}" if state.holder else ""
            units.end_run(scene, table, f"The train has reached the end of the line{held}.")


def _report(scene: Scene, table: Table, length: int) -> None:
    ground = ground_text(line.under_locomotive(scene))
    where = point_text(scene, line.train(scene).high) + (ground and f" ({ground})")
    if not length:
        table.outcome(None, "The train stands")
        table.say(f"It stands at {where}.")
        return
    table.say(f"It runs {length_text(scene, length)}{' to' if moving(scene) else ' and stops at'} {where}.")
    if MOVEMENT(scene) == "dice":
        # The odds list bands, since twenty-one totals would not fit a phone.
        low = length - (length - 1) % _ODDS_BAND
        table.outcome(None, f"The train runs {low} to {length_text(scene, low + _ODDS_BAND - 1)}")
    else:
        table.outcome(None, f"The train runs {length_text(scene, length)}")
    if length <= STORMING_SPEED(scene):
        table.outcome(None, "It is slow enough to storm")
