"""In the cab."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import economy
from bot.rules.systems.deadlands.engagement import adjacent
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.sheet import DRIVING, Rating
from bot.rules.systems.deadlands.state import IN_STEAM, Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_able, routine
from bot.rules.systems.deadlands.train import in_the_cab, pace
from bot.rules.systems.deadlands.traits import STANDARD_TN

_MPH_PER_SUCCESS = 10
_RAISES = tuple(range(STANDARD_TN + RAISE, 30, RAISE))


class Manoeuvre(StrEnum):
    START = "start"
    DRIVE = "drive"
    STOP = "stop"
    REVERSE = "reverse"


_DOING = {
    Manoeuvre.START: "starts the train",
    Manoeuvre.DRIVE: "takes the throttle",
    Manoeuvre.STOP: "throws on the brakes",
    Manoeuvre.REVERSE: "backs the train",
}


def _need_cab(scene: Scene, table: Table, hero: Hero) -> None:
    need_able(scene, table, hero)
    if not in_the_cab(scene, hero):
        raise Refusal(f"{hero} is {table.system.where(scene, hero)}. Get inside the locomotive first.")


def _manoeuvres(scene: Scene, hero: Hero) -> Iterator[Offer]:
    if not scene.speed:
        yield Offer("Start", {"manoeuvre": "start"})
        yield Offer("Reverse", {"manoeuvre": "reverse"})
        return
    yield Offer("Faster", {"manoeuvre": "drive"})
    if (slower := scene.speed - _MPH_PER_SUCCESS) > 0:
        yield Offer(f"Ease to {slower} mph", {"to": slower})
    yield Offer("Brake for a stop", {"manoeuvre": "stop"})


@action(
    "Start, drive, stop or reverse the train, from the locomotive",
    name="drive",
    rule="drive",
    offers=offered_if(in_the_cab, _manoeuvres),
    rank=Rank.FIRST,
)
def drive(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    manoeuvre: Annotated[Manoeuvre | None, Help("Default: start, or drive faster")] = None,
    to: Annotated[int | None, Help("The speed to aim for, in mph", 0, limits.SPEED)] = None,
    modifier: Modifier = 0,
) -> None:
    """House: a success changes the speed by up to 10 mph, and each raise by 10 more."""
    _need_cab(scene, table, hero)
    manoeuvre = manoeuvre or (Manoeuvre.DRIVE if scene.speed else Manoeuvre.START)
    wanted = _speed_wanted(scene, hero, manoeuvre, to)
    announce(scene, table, hero, f"{hero} {_DOING[manoeuvre]} ({scene.speed} mph)", "drive")
    rolls = economy.acting(scene, table, hero, modifier)
    successes = 1 if routine(scene, table, hero) else rolls.roll(DRIVING, also=_RAISES).successes
    if not table.aim(successes > 0):
        table.say("The engine does not answer. Nothing changes.")
        return
    most = _MPH_PER_SUCCESS * successes
    table.system.set_speed(scene, max(scene.speed - most, min(scene.speed + most, wanted)))
    scene.state.backing |= manoeuvre is Manoeuvre.REVERSE
    table.say(f"The train is now at {pace(scene.speed)}{', in reverse' if scene.state.backing else ''}.")
    table.note("Up to 10 mph for a success, and 10 more a raise (house rule).")


def _speed_wanted(scene: Scene, hero: Hero, manoeuvre: Manoeuvre, to: int | None) -> int:
    if scene.wrecked and IN_STEAM(scene):
        raise Refusal("The train is wrecked. The Marshal can set it going again with `/gm speed`.")
    if not IN_STEAM(scene):
        raise Refusal("The fire is out. The Marshal can light it with `/gm option` in-steam.")
    if scene.section(hero.car) != 1:
        raise Refusal("This engine has been cut loose. Only one in the front part of the train can drive it.")
    if scene.speed and manoeuvre in (Manoeuvre.START, Manoeuvre.REVERSE):
        raise Refusal(f"To {manoeuvre}, the train must be standing. It is doing {scene.speed} mph.")
    if to and manoeuvre is Manoeuvre.STOP:
        raise Refusal(f"A stop aims for 0 mph. To aim for {to}, choose the manoeuvre drive.")
    usual = 0 if manoeuvre is Manoeuvre.STOP else limits.SPEED
    wanted = usual if to is None else to
    if wanted == scene.speed:
        raise Refusal(f"The train is already at {wanted} mph.")
    return wanted


@action(
    "Learn to drive from an engineer in the cab. It costs an Advance",
    name="learn",
    label="Learn to drive",
    rule="learn-driving",
    offers=offered_if(in_the_cab),
    rank=Rank.RARE,
)
def learn(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: an engineer is anyone with the skill, or any of the crew."""
    _need_cab(scene, table, hero)
    if DRIVING in hero.sheet.traits:
        raise Refusal(f"{hero} already has {DRIVING} {hero.sheet.traits[DRIVING]}.")
    company = (who for who in scene.seen() if who is not hero and adjacent(hero, who))
    engineers = (who for who in company if who.sheet.crew or DRIVING in who.sheet.traits)
    if not (teacher := next((who for who in engineers if not who.sheet.incapacitated), None)):
        raise Refusal(f"It takes an engineer in the cab to teach {hero}: crew, or anyone with {DRIVING}.")
    if table.counts_turns(scene):
        raise Refusal("Learning the engine takes hours, and here every turn counts.")
    table.title(f"{hero} learns the engine from {teacher}")
    hours = table.roll(Dice(2, 6), "Hours in the cab, 2d6", by=hero)
    hero.sheet.traits[DRIVING] = Rating(4)
    table.aim(True)
    table.say(f"After {hours} hours and an Advance, {hero} has {DRIVING} d4.")
