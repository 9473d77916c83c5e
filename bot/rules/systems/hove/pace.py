"""The three movement models. Each finds how far the train would run on a clear line."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules.model import limits
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, stock
from bot.rules.systems.hove.measures import BAD_TRACK, GOOD_STEAM
from bot.rules.systems.hove.rolls import MOST_CHANGE, Momentum, approach
from bot.rules.systems.hove.state import MOVEMENT, Scene, Throttle, Unit, moving
from bot.rules.systems.hove.whyte import arrangement
from bot.rules.text.wording import counted

CONDITIONS = {
    "low-steam": "low steam",
    "bad-track": "bad track",
    "good-steam": "good steam",
    "move": "{:+d} to the train's move",
}

_Terms = list[tuple[int, str]]


@dataclass(frozen=True)
class Rates:
    normal: int
    high: int
    dice: int
    areas: int


_UNARMOURED = Rates(normal=14, high=20, dice=4, areas=3)
_ARMOURED = Rates(normal=10, high=15, dice=3, areas=2)
_STARTING_AND_STOPPING = 1


def pace(scene: Scene, table: Table, driver: Unit | None, modifier: int) -> int:
    return min(limits.SPEED, _MODELS[MOVEMENT(scene)](scene, table, driver, modifier))


def full_move(scene: Scene) -> int:
    """The best that the train's type allows: its high speed, every die a 6, or its full rate in areas."""
    rates = _rates(scene)
    return {"momentum": rates.high, "dice": 6 * rates.dice, "grid": rates.areas}[MOVEMENT(scene)]


def braking_distance(scene: Scene, speed: int) -> int:
    """How far the train runs on from that speed, with the throttle at stop in every turn to come."""
    by_momentum = sum(range(speed - MOST_CHANGE, 0, -MOST_CHANGE))
    return {"momentum": by_momentum, "dice": 0, "grid": _STARTING_AND_STOPPING}[MOVEMENT(scene)]


def _by_momentum(scene: Scene, table: Table, driver: Unit | None, modifier: int) -> int:
    """Hazards change the figure, not the speed. Bad track is poor track, so the two do not add up."""
    speed, throttle = scene.speed if moving(scene) else 0, scene.state.throttle
    if throttle is Throttle.STOP:
        table.note(f"The brakes take up to {MOST_CHANGE} cm a turn off its {speed} (house figures).")
        return approach(speed, 0)
    if throttle is Throttle.HIGH and scene.conditions.get("low-steam"):
        table.say("Steam is low: no high speed this turn.")
        throttle = Throttle.NORMAL
    rates, section = _rates(scene), line.under_locomotive(scene)
    drivers, pieces = arrangement(scene.state.wheels).drivers, len(stock.pieces(scene))
    base = rates.high if throttle is Throttle.HIGH else rates.normal
    terms = [
        (max(0, drivers - 4) // 2, f"for {drivers} drivers"),
        (-max(0, pieces - 1), f"for {pieces} pieces of stock"),
        (-4 if section.climb else 0, "climbing"),
        (-3 if section.bend else 0, "on a bend"),
        (-2 if section.poor or scene.conditions.get("bad-track") else 0, "on poor track"),
        *_helps(scene, modifier),
    ]
    table.note(f"House figures: {_working(f'{throttle} speed {base}', terms)}")
    roll = Momentum(speed, base + _total(terms))
    reached = table.roll(roll, "Speed + d6 - d6", driver)
    if roll.can_stall:
        table.aim(reached > 0)
    return reached


def _by_dice(scene: Scene, table: Table, driver: Unit | None, modifier: int) -> int:
    """The dice give no momentum, so the train can stop at once."""
    if scene.state.throttle is Throttle.STOP:
        return 0
    dice = Dice(_rates(scene).dice, 6)
    rolled = table.roll(dice, f"{stock.armour_text(stock.armoured(scene)).capitalize()}, {dice} cm", driver)
    return max(0, _hindered(scene, table, rolled, modifier))


def _by_grid(scene: Scene, table: Table, driver: Unit | None, modifier: int) -> int:
    """Nothing lengthens the stopping move."""
    if scene.state.throttle is Throttle.STOP:
        table.note(f"Stopping speed is {_STARTING_AND_STOPPING} area (house figure).")
        return _STARTING_AND_STOPPING
    rate = _rates(scene).areas if moving(scene) else _STARTING_AND_STOPPING
    table.note(f"{'Full' if moving(scene) else 'Starting'} speed is {counted(rate, 'area')} (house figure).")
    return max(1, _hindered(scene, table, rate, modifier))


def _hindered(scene: Scene, table: Table, length: int, modifier: int) -> int:
    """A move by dice or grid, after this turn's hazards. Halving comes first."""
    terms = [
        (-(length // 2) if scene.conditions.get("low-steam") else 0, "as low steam halves it"),
        (-BAD_TRACK(scene) if scene.conditions.get("bad-track") else 0, "on bad track"),
        *_helps(scene, modifier),
    ]
    if any(amount for amount, _ in terms):
        table.note(_working(str(length), terms))
    return length + _total(terms)


def _helps(scene: Scene, modifier: int) -> _Terms:
    return [
        (GOOD_STEAM(scene) if scene.conditions.get("good-steam") else 0, "for good steam"),
        (scene.conditions.get("move", 0), "for the hazard"),
        (modifier, "modifier"),
    ]


def _total(terms: _Terms) -> int:
    return sum(amount for amount, _ in terms)


def _working(start: str, terms: _Terms) -> str:
    return ", ".join([start, *(f"{amount:+d} {why}" for amount, why in terms if amount)])


def _rates(scene: Scene) -> Rates:
    return _ARMOURED if stock.armoured(scene) else _UNARMOURED


_MODELS: dict[str, Callable[[Scene, Table, Unit | None, int], int]] = {
    "momentum": _by_momentum,
    "dice": _by_dice,
    "grid": _by_grid,
}
