"""Declaring a move or a stunt."""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import turns, ways
from bot.rules.systems.adnd.plans import Cast, Move, Plan, Spent
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.ways import Leg, Stunt
from bot.rules.text.wording import counted, listed
from bot.rules.train import getaway, things
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import Place, cars_beside, place_of

Footing = Annotated[
    int, Help("Added to Dexterity for footing, so a plus helps", -limits.MODIFIER, limits.MODIFIER)
]


def _move_offers(scene: Scene, who: Hero) -> Iterator[Offer]:
    """Nearest first, and without the single stunts, which have their own entry."""
    if not in_the_fight(who):
        return
    start, feet = place_of(who), who.sheet.feet
    for car in sorted(ways.cars_within(scene, who.car, feet), key=lambda car: abs(car - who.car)):
        afoot = [Zone.GROUND] if who.zone is Zone.GROUND or (car == who.car and not scene.speed) else []
        for zone in (*ways.zones_aboard(scene, car), *afoot):
            legs = ways.route(scene, start, Place(car, zone))
            if legs and not _lone_stunt(legs) and not any(leg.door for leg in legs):
                label = f"Car {car} {zone}{' – full move' if ways.length(legs) > feet // 2 else ''}"
                yield Offer(label, {"car": car, "zone": zone.value})


def _lone_stunt(legs: list[Leg]) -> Stunt | None:
    return legs[0].stunt if len(legs) == 1 else None


def _cost_of_jumping(scene: Scene, who: Hero) -> str:
    if getaway.wants_out(scene, who) or not scene.speed:
        return ""
    return f"{who} has one more round to get back on, and is then out of the scene."


def _stunt_rank(scene: Scene, who: Hero | None) -> Rank:
    return Rank.FIRST if who and who.zone is Zone.GROUND else Rank.USUAL


def _stunt_offers(scene: Scene, who: Hero) -> Iterator[Offer]:
    yield Offer("Board the train", {"kind": Stunt.BOARD.value})
    yield Offer("Climb to the roof", {"kind": Stunt.CLIMB.value})
    for car in _roofs_beside(scene, who):
        yield Offer(f"Leap to car {car}", {"kind": Stunt.LEAP.value, "car": car})
    yield Offer("Jump off", {"kind": Stunt.JUMP_OFF.value}, confirm=_cost_of_jumping(scene, who))


@action(
    "Declare a move. Within half your movement you can still attack. A car is 40 feet (house rule)",
    name="move",
    rule="move-and-strike",
    offers=_move_offers,
    aim="to arrive",
    rank=Rank.LIKELY,
)
def move(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    car: CarNumber = None,
    zone: Annotated[Literal["inside", "deck", "roof", "ground"] | None, Help("Where at that car")] = None,
    modifier: Footing = 0,
) -> None:
    turns.check_ready(scene, table, who)
    if car is None and zone is None:
        choices = listed((offer.label.lower() for offer in _move_offers(scene, who)), "or", most=4)
        raise Refusal(f"Say where with `car`, `zone` or both{choices and f': {choices}'}.")
    car = car or who.car
    zones = (*ways.zones_aboard(scene, car), Zone.GROUND)
    if zone and zone not in zones:
        raise Refusal(f"Car {car} has no {zone}. Choose {listed(zones, 'or')}.")
    wanted = Zone(zone) if zone else who.zone if who.zone in zones else zones[0]
    _declare(scene, table, who, Place(car, wanted), modifier)


@action(
    "Declare that you board, climb to the roof, leap a gap or jump off: d20 under Dex (house rule)",
    name="stunt",
    rule="footing",
    offers=_stunt_offers,
    aim="to land",
    rank=_stunt_rank,
)
def stunt(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    kind: Annotated[Stunt | None, Help("Otherwise board, climb or leap, by where you are")] = None,
    car: CarNumber = None,
    modifier: Footing = 0,
) -> None:
    turns.check_ready(scene, table, who)
    kind = kind or {Zone.GROUND: Stunt.BOARD, Zone.ROOF: Stunt.LEAP}.get(who.zone, Stunt.CLIMB)
    _declare(scene, table, who, _landing(scene, who, kind, car), modifier)


def _landing(scene: Scene, who: Hero, kind: Stunt, car: int | None) -> Place:
    if kind is Stunt.BOARD:
        if who.zone.aboard:
            raise Refusal(f"{who} is already aboard. Climb, leap or jump off instead.")
        return ways.floor(scene, car or who.car)
    if not who.zone.aboard:
        raise Refusal(f"{who} is on the ground, and must board first.")
    if kind is Stunt.JUMP_OFF:
        return Place(car or who.car, Zone.GROUND)
    if kind is Stunt.LEAP:
        if who.zone is not Zone.ROOF:
            raise Refusal(f"A leap goes from roof to roof, so {who} must climb first.")
        car = car or next(iter(_roofs_beside(scene, who)), None)
        if not car:
            raise Refusal(f"There is no roof next to car {who.car}. Climb down with `/adnd move`.")
    elif who.zone is Zone.ROOF:
        raise Refusal(f"{who} is already on the roof. Climbing down needs no roll: use `/adnd move`.")
    if Zone.ROOF not in ways.zones_aboard(scene, car := car or who.car):
        raise Refusal(f"Car {car} has no roof. Name another `car`, or use `/adnd move`.")
    return Place(car, Zone.ROOF)


def _roofs_beside(scene: Scene, who: Hero) -> list[int]:
    return [car for car in cars_beside(scene, who.car) if Zone.ROOF in ways.zones_aboard(scene, car)]


def _declare(scene: Scene, table: Table, who: Hero, end: Place, modifier: int) -> None:
    sheet, legs = who.sheet, ways.route(scene, place_of(who), end)
    if not legs:
        raise Refusal(f"{who} is already there. To take back a move, use `/adnd wait`.")
    if (feet := ways.length(legs)) > sheet.feet:
        raise Refusal(f"That is {feet} feet, and {who} moves {sheet.feet} a round. Choose somewhere nearer.")
    if barred := next((leg for leg in legs if leg.door), None):
        things.need_unbarred(scene, who, barred.to)
    whole_round = feet > sheet.feet // 2
    plan = Plan(
        Move(scene.car(end.car).id, end.zone, modifier),
        None if whole_round or isinstance(sheet.deed, Cast | Spent) else sheet.deed,
    )
    working = _working(scene, who, legs, modifier) if turns.shows_working(table) else ""
    turns.declare(scene, table, who, plan, _intent(legs), working)

    def arrive() -> None:
        sheet.plan = None
        if ways.travel(scene, table, who, legs, modifier) and any(leg.stunt for leg in legs):
            table.aim(True)

    table.foresee(arrive)


def _intent(legs: list[Leg]) -> str:
    verb, end = _lone_stunt(legs) or "move", legs[-1].to
    return f"board car {end.car}" if verb is Stunt.BOARD else f"{verb.replace('-', ' ')} to {ways.named(end)}"


def _working(scene: Scene, who: Hero, legs: list[Leg], modifier: int) -> str:
    told = []
    if feet := ways.length(legs):
        told.append(f"{feet} of {who.sheet.feet} feet, at {ways.CAR_FEET} a car (house rule).")
    if rolls := sum(bool(leg.stunt) for leg in legs):
        terms = ways.footing_terms(scene, who, modifier)
        told.append(f"{counted(rolls, 'footing roll')} (house rule): {terms}.")
    whole_round = feet > who.sheet.feet // 2
    told.append("It takes the whole round." if whole_round else "There is still time to attack.")
    return " ".join(told)
