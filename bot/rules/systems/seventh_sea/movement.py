"""Getting about: climbing, boarding, and the moves between."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import CarNumber, Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.balance import settle_up
from bot.rules.systems.seventh_sea.falls import Direction, fall
from bot.rules.systems.seventh_sea.sheet import Knack, Trait
from bot.rules.systems.seventh_sea.state import PRONE, Hero, Scene, vehicle, where
from bot.rules.systems.seventh_sea.trials import Term, Trial, hampered, passes, raised, trial
from bot.rules.systems.seventh_sea.turns import act, can_react, half_act
from bot.rules.text.wording import listed
from bot.rules.train import getaway, things
from bot.rules.train.presence import need_in_the_fight
from bot.rules.train.ways import Place, cars_beside, place_of

_BOARDING_TN = {Zone.RIDING: 15, Zone.GROUND: 20}
_ONE_STEP = {
    Zone.INSIDE: Zone.SIDE,
    Zone.SIDE: Zone.INSIDE,
    Zone.GROUND: Zone.RIDING,
    Zone.RIDING: Zone.GROUND,
}
_LABELS = {
    Zone.SIDE: "Out onto the side",
    Zone.INSIDE: "In through the door",
    Zone.RIDING: "Mount a horse",
    Zone.GROUND: "Down to the ground",
}


def need_feet(hero: Hero) -> None:
    need_in_the_fight(hero)
    if conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is prone. Get up first, with `/7thsea stand`.")


@action(
    "Get up from prone", name="stand", label="Stand up", rule="swordsman-knacks", odds=False, rank=Rank.FIRST
)
def stand(scene: Scene, table: Table, hero: Hero) -> None:
    if not conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is already on their feet.")
    act(scene, table, hero, "gets up")
    conditions.lose(scene, table, hero, PRONE)


def _climbs(scene: Scene, hero: Hero) -> Iterator[Offer]:
    yield Offer("Down to the side" if hero.zone is Zone.ROOF else "Up to the roof")
    if hero.zone is not Zone.ROOF and scene.speed_at(hero.car):
        yield Offer("Up as a half-action (2 Raises)", {"half": True})


@action(
    "Climb to the roof (Brawn + Climbing, TN 15), or back down",
    name="climb",
    rule="climb",
    offers=_climbs,
    aim="to make the climb",
)
def climb(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    half: Annotated[bool, Help("As a half-action: two Raises, and no action die")] = False,
    modifier: Modifier = 0,
) -> None:
    """Rulings: it may start inside, the fall is from the side, and going down or at a halt needs no roll."""
    need_feet(hero)
    if not hero.zone.aboard:
        raise Refusal(f"{hero} is {where(scene, hero)}. Get on with `/7thsea board` first.")
    down = hero.zone is Zone.ROOF
    deed = "climbs down" if down else "climbs for the roof"
    unpaid = half or not can_react(scene, hero)
    if half:
        half_act(scene, table, hero, deed)
    else:
        act(scene, table, hero, deed)
    if down and unpaid:
        settle_up(scene, table, hero)
        if hero.zone is not Zone.ROOF:
            return
    if down or not scene.speed_at(hero.car):
        _arrive(scene, table, hero, hero.car, Zone.SIDE if down else Zone.ROOF)
        return
    roll = climbing(scene, hero, half=half, modifier=modifier)
    _risk(scene, table, hero, roll, hero.car, Zone.ROOF, Direction.SIDE)


def _boardings(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for car in (hero.car, *cars_beside(scene, hero.car)):
        yield Offer(vehicle(scene, car).capitalize(), {"car": car})


@action(
    "Swing aboard from a horse (TN 15) or the ground (TN 20) (house rule)",
    name="board",
    rule="moving-about",
    offers=_boardings,
    aim="to get aboard",
    rank=Rank.FIRST,
)
def board(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    need_feet(hero)
    if hero.zone.aboard:
        raise Refusal(f"{hero} is already aboard. Use `/7thsea move` or `/7thsea climb`.")
    scene.car(car := car or hero.car)
    if abs(car - hero.car) > 1:
        near = listed(sorted([hero.car, *cars_beside(scene, hero.car)]), "or")
        raise Refusal(
            f"{hero} is {where(scene, hero)}, and can board coach {near}. `/7thsea move` goes along."
        )
    origin = "the saddle" if hero.zone is Zone.RIDING else "the ground"
    act(scene, table, hero, f"boards {vehicle(scene, car)} from {origin} (house rule)")
    if not scene.speed_at(car):
        _arrive(scene, table, hero, car, Zone.SIDE)
        return
    hero.car = car
    _risk(scene, table, hero, boarding(hero, hero.zone, modifier), car, Zone.SIDE)


def steps_from(scene: Scene, place: Place) -> list[Place]:
    """Where one action leads, short of a climb or a boarding. Going on foot takes a halt."""
    (car, zone), halted = place, not scene.speed_at(place.car)
    steps = [Place(car, _ONE_STEP[zone])] if zone in _ONE_STEP else []
    if zone is Zone.SIDE and halted:
        steps.append(Place(car, Zone.GROUND))
    if zone in (Zone.INSIDE, Zone.ROOF, Zone.RIDING) or (zone is Zone.GROUND and halted):
        steps += [Place(other, zone) for other in cars_beside(scene, car)]
    return steps


def climbing(scene: Scene, hero: Hero, *, half: bool = False, modifier: int = 0) -> Trial:
    tn = Term(15), raised(2 if half else 0, "for a half-action"), hampered(scene, "climbing")
    return trial(hero, Trait.BRAWN, Knack.CLIMBING, *tn, modifier=modifier)


def boarding(hero: Hero, origin: Zone, modifier: int = 0) -> Trial:
    return trial(hero, Trait.BRAWN, Knack.SWINGING, Term(_BOARDING_TN[origin]), modifier=modifier)


def leaping(hero: Hero, modifier: int = 0) -> Trial:
    return trial(hero, Trait.BRAWN, Knack.LEAPING, Term(15), modifier=modifier)


def _moves(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for car, zone in steps_from(scene, place_of(hero)):
        along = f"{'Leap' if zone is Zone.ROOF else 'Along'} to coach {car}"
        yield Offer(
            _LABELS[zone] if car == hero.car else along,
            {"car": car, "zone": zone.value},
            explain=bool(things.door_of(scene, car)),
        )


@action(
    "Go in or out, to the next coach, or on or off a horse (house rule)",
    name="move",
    rule="moving-about",
    offers=_moves,
    aim="to get there",
)
def move(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    zone: Annotated[Literal["inside", "side", "roof", "riding", "ground"] | None, Help("Where to")] = None,
    car: CarNumber = None,
    modifier: Modifier = 0,
) -> None:
    """A move that is really a climb or a boarding is played as one."""
    need_feet(hero)
    scene.car(car := car or hero.car)
    usual = _ONE_STEP.get(hero.zone, Zone.SIDE) if car == hero.car else hero.zone
    to = Zone(zone) if zone else usual
    if car == hero.car and {hero.zone, to} == {Zone.SIDE, Zone.ROOF}:
        climb.play(scene, table, hero, modifier=modifier)
    elif to is Zone.SIDE and not hero.zone.aboard:
        board.play(scene, table, hero, car=car, modifier=modifier)
    elif (car, to) not in (steps := steps_from(scene, place_of(hero))):
        ways = [f"`zone:{there}`" if at == hero.car else f"`car:{at}`" for at, there in steps]
        ways.append("`/7thsea climb`" if hero.zone.aboard else "`/7thsea board`")
        raise Refusal(
            f"{hero} is {where(scene, hero)}, and that is not one move away. Try {listed(ways, 'or')}."
        )
    elif to is Zone.ROOF:
        act(scene, table, hero, f"leaps for the roof of coach {car} (house rule)")
        _risk(scene, table, hero, leaping(hero, modifier), car, to)
    else:
        things.need_unbarred(scene, hero, Place(car, to))
        stepping_down = hero.zone.aboard and not to.aboard
        act(scene, table, hero, "moves (house rule)")
        _arrive(scene, table, hero, car, to)
        if stepping_down:
            getaway.jumped(scene, table, hero)


def _risk(
    scene: Scene, table: Table, hero: Hero, roll: Trial, car: int, zone: Zone, over: Direction | None = None
) -> None:
    if table.aim(passes(scene, table, hero, replace(roll, perilous=True))):
        _arrive(scene, table, hero, car, zone)
    else:
        fall(scene, table, hero, over)


def _arrive(scene: Scene, table: Table, hero: Hero, car: int, zone: Zone) -> None:
    hero.car, hero.zone = car, zone
    table.say(f"{hero} is {where(scene, hero)}.")
