"""Destinations as players name them, and the way to each, an inch or an obstacle at a time."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.systems.necromunda import perks, train
from bot.rules.systems.necromunda.gangs import check_present, check_room_in_cabin, enemies, in_play, is_down
from bot.rules.systems.necromunda.state import CASKET_STOCK, Console, Fighter, Scene
from bot.rules.systems.necromunda.train import CABIN, GAP, HEIGHT, LENGTH, MIDDLE, REACH, Place, place_of
from bot.rules.text.names import find_character, fold
from bot.rules.text.wording import listed
from bot.rules.train import sides
from bot.rules.train.ways import cars_beside, cost_of

_HOW_TO_NAME = "Name a place such as casket, casket 3, cabin, console, car 4, car 3 roof or a fighter."
_LEVELS = {"roof": Zone.ROOF, "top": Zone.ROOF, "side": Zone.SIDE, "deck": Zone.DECK, "ground": Zone.GROUND}
_ENDS = {"front": 0, "middle": MIDDLE, "centre": MIDDLE, "center": MIDDLE, "rear": LENGTH, "back": LENGTH}
_FILLER = {"the", "to", "of", "on", "at", "car", "carriage", "loot", "end", "nearest"}
_LANDMARKS = {"casket", "cabin", "inside", "console", "engine", "caboose"}
_PLACE_WORDS = {*_LEVELS, *_ENDS, *_LANDMARKS}

Cars = frozenset[int]


class Way(Enum):
    WALK = auto()
    CLIMB = auto()
    JUMP_DOWN = auto()
    LEAP = auto()


@dataclass(frozen=True, slots=True)
class Leg:
    way: Way
    to: Place
    cost: int

    def drops_from(self, level: Zone) -> bool:
        """Whether it takes a jump down, for someone who starts it on that level."""
        return self.way is Way.JUMP_DOWN or (level, self.to.zone) == (Zone.ROOF, Zone.DECK)


@dataclass(frozen=True)
class Goal:
    name: str
    place: Place
    reach: int = 0
    """How near is near enough."""


def way_for(scene: Scene, who: Fighter, goal: Goal, via: Zone | None = None, jump: bool = False) -> list[Leg]:
    """A fighter's route from where they stand, at what it costs them."""
    legs = route(scene, place_of(who), goal, via, jump)
    if perks.has(scene, who, "quick climb"):
        return [replace(leg, cost=HEIGHT) if leg.way is Way.CLIMB else leg for leg in legs]
    return legs


def route(scene: Scene, here: Place, goal: Goal, via: Zone | None = None, jump: bool = False) -> list[Leg]:
    """A fighter keeps to their level until the last carriage, unless `via` says how to pass High ones."""
    return list(_route(train.high_cars(scene), here, goal, via, jump))


@lru_cache(maxsize=2_048)
def _route(high: Cars, here: Place, goal: Goal, via: Zone | None, jump: bool) -> tuple[Leg, ...]:
    """Cached, because a forecast asks for the same route on every branch."""
    legs = []
    while leg := _next_leg(high, here, goal, via, jump):
        legs.append(leg)
        here = leg.to
    return tuple(legs)


def inches(legs: list[Leg]) -> int:
    return int(cost_of(legs))


def within(legs: list[Leg], budget: int) -> list[Leg]:
    """As much of a route as so many inches cover."""
    for index, leg in enumerate(legs):
        budget -= leg.cost
        if budget < 0:
            return legs[:index]
    return legs


def _next_leg(high: Cars, here: Place, goal: Goal, via: Zone | None, jump: bool) -> Leg | None:
    there = goal.place
    near = here.away(there) <= goal.reach
    if not here.zone.aboard:
        return None if near and here.car == there.car else _walk(here, there)
    if here.zone is Zone.INSIDE:
        level = there.zone if there.car == 1 else via or Zone.SIDE
        return None if level is Zone.INSIDE else Leg(Way.WALK, replace(here, zone=level), 1)
    if here.car != there.car:
        return _towards_next_car(high, here, there, via, jump)
    if (here.zone, there.zone) == (Zone.SIDE, Zone.ROOF):
        return _change_level(here, jump)
    if not near:
        return _walk(here, there)
    if there.zone is Zone.INSIDE:
        return None if goal.reach else Leg(Way.WALK, CABIN, 1)
    return _change_level(here, jump) if (here.zone, there.zone) == (Zone.ROOF, Zone.SIDE) else None


def _towards_next_car(high: Cars, here: Place, there: Place, via: Zone | None, jump: bool) -> Leg:
    rearwards = there.car > here.car
    if here.inch != (LENGTH if rearwards else 0):
        return _change_level(here, jump) if (here.zone, via) == (Zone.SIDE, Zone.ROOF) else _walk(here, there)
    if (here.zone, via) == (Zone.ROOF, Zone.SIDE):
        return _change_level(here, jump)
    car = here.car + (1 if rearwards else -1)
    level = Zone.ROOF if here.zone is Zone.ROOF else Zone.SIDE
    landing = Place(car, level if car in high else Zone.DECK, 0 if rearwards else LENGTH)
    return Leg(Way.LEAP, landing, GAP)


def _walk(here: Place, there: Place) -> Leg:
    """The side of a High carriage is Difficult Terrain, which costs double."""
    car, inch = divmod(here.position + (1 if there.position > here.position else -1), LENGTH + GAP)
    return Leg(Way.WALK, Place(car + 1, here.zone, inch), 2 if here.zone is Zone.SIDE else 1)


def _change_level(here: Place, jump: bool) -> Leg:
    """Climbing costs double. Jumping down costs nothing but the risk."""
    if here.zone is Zone.SIDE:
        return Leg(Way.CLIMB, replace(here, zone=Zone.ROOF), 2 * HEIGHT)
    below = replace(here, zone=Zone.SIDE)
    return Leg(Way.JUMP_DOWN, below, 0) if jump else Leg(Way.CLIMB, below, 2 * HEIGHT)


def fighter_goal(who: Fighter) -> Goal:
    return Goal(f"{who}", place_of(who), REACH)


def away_from_enemies(scene: Scene, who: Fighter) -> Goal:
    """The end of the train that is farther from the nearest enemy, and the rear if that is no guide."""
    here, threats = place_of(who), enemies(scene, who)
    if threats and place_of(threats[0]).position > here.position:
        return Goal("the front of the train", Place(1, Zone.ROOF if here.zone is Zone.ROOF else Zone.SIDE, 0))
    return Goal("the rear of the train", Place(len(scene.cars), Zone.DECK, LENGTH))


def stock_left(scene: Scene, car: int) -> int | None:
    """What a casket still holds, or None if it never empties."""
    stock = CASKET_STOCK(scene)
    return stock and max(0, stock - scene.state.taken.get(scene.car(car).id, 0))


def stocked_caskets(scene: Scene) -> list[int]:
    """The cars whose caskets hold something."""
    return [car for car in train.cars_with(scene.cars, train.CASKET) if stock_left(scene, car) != 0]


def caskets_by_distance(scene: Scene, who: Fighter) -> list[int]:
    """The `stocked_caskets`, nearest first."""
    return sorted(stocked_caskets(scene), key=lambda car: (abs(car - who.car), train.is_high(scene, car)))


@lru_cache(maxsize=1_024)
def _words(typed: str) -> tuple[str, ...]:
    return tuple(word for word in fold(typed).split() if word not in _FILLER)


def find_goal(scene: Scene, who: Fighter, typed: str, car: int | None = None, *, going: bool = True) -> Goal:
    """The place or fighter that `typed` names. A fighter's exact name wins over a place's.

    If `who` is `going` there, it must be a place that they could enter.
    """
    words = _words(typed)
    a_place = all(word in _PLACE_WORDS or word.isdecimal() for word in words)
    if car:
        if not a_place:
            raise Refusal(f"Give a fighter or a car, but not both. {_HOW_TO_NAME}")
        words = (*words, str(car))
    elif not typed.strip():
        raise Refusal(f"Say where to. {_HOW_TO_NAME}")
    wanted = typed.casefold()
    namesake = next((other for other in scene.seen() if other.name.casefold() == wanted), None)
    if words and a_place and not namesake:
        goal = _place_goal(scene, who, words)
    else:
        try:
            other = namesake or find_character(scene, typed, gm=False)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {_HOW_TO_NAME}") from None
        check_present(other)
        goal = fighter_goal(other)
    if going and goal.place.zone is Zone.GROUND and who.zone.aboard:
        raise Refusal(f"Nobody leaves a moving train by choice. {_HOW_TO_NAME}")
    if going and goal.place == CABIN and not goal.reach and who.zone.aboard:
        check_room_in_cabin(scene, who)
    return goal


class _PlaceName(NamedTuple):
    """What the words for a place say. Any part may be missing."""

    car: int | None
    level: Zone | None
    end: int | None
    things: frozenset[str]


@lru_cache(maxsize=1_024)
def _read_place(words: tuple[str, ...], last_car: int) -> _PlaceName:
    named = {"engine": 1, "caboose": last_car}
    cars = {named.get(word) or int(word[:9]) for word in words if word in named or word.isdecimal()}
    levels = {_LEVELS[word] for word in words if word in _LEVELS}
    ends = {_ENDS[word] for word in words if word in _ENDS}
    things = frozenset(words) & (_LANDMARKS - named.keys())
    if max(len(cars), len(levels), len(ends)) > 1 or ("casket" in things and len(things) > 1):
        raise Refusal(f"That names more than one place. {_HOW_TO_NAME}")
    return _PlaceName(min(cars, default=None), min(levels, default=None), min(ends, default=None), things)


def _place_goal(scene: Scene, who: Fighter, words: tuple[str, ...]) -> Goal:
    car, level, end, things = _read_place(words, len(scene.cars))
    if car is not None:
        scene.car(car)
    if "casket" in things:
        return casket_goal(scene, car or _nearest_casket(scene, who))
    if things:
        return _named_console(scene, who, car, 0 if things != {"console"} else end)
    return _carriage_goal(scene, who, car or who.car, level, end)


def _nearest_casket(scene: Scene, who: Fighter) -> int:
    return (caskets_by_distance(scene, who) or train.cars_with(scene.cars, train.CASKET))[0]


def casket_goal(scene: Scene, car: int) -> Goal:
    if train.CASKET not in scene.car(car).features:
        caskets = train.cars_with(scene.cars, train.CASKET)
        raise Refusal(f"Car {car} has no casket. Try car {listed(caskets, 'or', most=8)}.")
    return Goal(f"the casket on car {car}", train.middle(scene, car), REACH)


def console_goal(scene: Scene, console: Console) -> Goal:
    if console is Console.FRONT:
        return Goal("the Cabin", CABIN)
    return Goal("the rear console", train.console_place(scene, console), REACH)


def _named_console(scene: Scene, who: Fighter, car: int | None, end: int | None) -> Goal:
    last = len(scene.cars)
    if car not in (None, 1, last) or (car, end) == (last, 0):
        raise Refusal(f"The Cabin and its console are on car 1, and the other console is on car {last}.")
    nearer_front = 2 * who.car <= last
    front = car == 1 or end == 0 or (car is None and end is None and nearer_front)
    return console_goal(scene, Console.FRONT if front else Console.REAR)


def _carriage_goal(scene: Scene, who: Fighter, car: int, level: Zone | None, end: int | None) -> Goal:
    """A carriage means its middle, except that a change of level alone goes straight up or down."""
    levels = [zone for zone in train.KINDS[scene.car(car).kind].zones if zone is not Zone.INSIDE]
    if level not in (None, Zone.GROUND, *levels):
        raise Refusal(f"Car {car} has no {level}. Choose its {listed(levels, 'or')}.")
    if end is None:
        end = who.sheet.inch if car == who.car and level not in (None, who.zone) else MIDDLE
    name = f"the {level} of car {car}" if level in (Zone.ROOF, Zone.SIDE) else f"car {car}"
    return Goal(name, Place(car, level or levels[0], end))


def destinations(scene: Scene, who: Fighter | None) -> Iterator[str]:
    """What is worth naming from here, prizes first. Farther carriages lie the same way as the next ones."""
    if not who:
        return
    yield from (f"casket {car}" for car in caskets_by_distance(scene, who)[:3])
    yield from ("cabin", "rear console")
    for car in sorted([who.car, *cars_beside(scene, who.car)]):
        two_levels = train.is_high(scene, car) and who.zone.aboard
        yield from (f"car {car} roof", f"car {car} side") if two_levels else (f"car {car}",)
    fallen = [other for other in sides.friends(who, in_play(scene)) if is_down(other)]
    yield from (other.name for other in (*enemies(scene, who)[:3], *fallen[:2]))


def landmarks(scene: Scene, who: Fighter) -> Iterator[tuple[str, Goal]]:
    """The `destinations` that could be set out for, each with its goal."""
    for typed in destinations(scene, who):
        with suppress(Refusal):
            yield typed, find_goal(scene, who, typed)


def is_prize(typed: str) -> bool:
    return bool(re.fullmatch(r"casket \d+|cabin|rear console", typed))
