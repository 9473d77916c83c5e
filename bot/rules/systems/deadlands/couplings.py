"""Links and pins: getting at them, pulling them, and putting them back."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands.engagement import go
from bot.rules.systems.deadlands.falls import fall_between, fall_to_the_tracks
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.offering import offered_if, offered_in
from bot.rules.systems.deadlands.sheet import AGILITY, CLIMBING, DRIVING, SMARTS, STRENGTH, Job
from bot.rules.systems.deadlands.state import IN_STEAM, Hero, Scene
from bot.rules.systems.deadlands.stunts import (
    announce,
    need_able,
    need_place,
    need_time,
    outside,
    routine,
    spend_round,
)
from bot.rules.systems.deadlands.train import (
    has_engine,
    need_together,
    open_gaps,
    pace,
    sf_at,
    together,
)
from bot.rules.systems.deadlands.traits import Roller
from bot.rules.text.wording import counted, listed

Gap = Annotated[int | None, Help("The car in front of the gap", 1, limits.CARS)]


class Method(StrEnum):
    SKILL = "skill"
    FORCE = "force"
    NO_TOOL = "no-tool"


@dataclass(frozen=True)
class _Way:
    job: Job
    how: str
    trait: str
    tn: int
    pin_rounds: int
    chain_rounds: int = 0

    @property
    def rounds(self) -> int:
        return self.chain_rounds + self.pin_rounds


_WAYS = {
    Method.SKILL: _Way(Job.PIN_BY_SKILL, "with a tool and skill", DRIVING, 4, pin_rounds=1),
    Method.FORCE: _Way(Job.PIN_BY_FORCE, "with a tool and force", STRENGTH, 6, pin_rounds=2),
    Method.NO_TOOL: _Way(Job.PIN_BY_HAND, "with no tool", STRENGTH, 8, pin_rounds=2, chain_rounds=2),
}


class _Step(NamedTuple):
    trait: str
    tn: int
    doing: str


_FROM_BELOW = (
    _Step(CLIMBING, 4, "Freeing the safety chain"),
    _Step(STRENGTH, 6, "Pushing the pin up"),
    _Step(CLIMBING, 4, "Pulling the pin out"),
    _Step(CLIMBING, 6, "Getting clear"),
)
_PIN_OUT = 3
CAN_GET_BETWEEN_FROM = (Zone.SIDE, Zone.ROOF, Zone.INSIDE, Zone.DECK)
_WAYS_BETWEEN = {"climbing": (CLIMBING, 4), "agility": (AGILITY, 6)}


def _gaps(scene: Scene, hero: Hero) -> list[int]:
    """The gaps at the ends of their car, the one behind it first."""
    ends = (hero.car,) if hero.zone in (Zone.BETWEEN, Zone.UNDER) else (hero.car, hero.car - 1)
    return [gap for gap in ends if 1 <= gap < len(scene.cars)]


def _gap(hero: Hero, car: int | None, gaps: list[int]) -> int:
    if not gaps:
        raise Refusal(f"No car follows car {hero.car}, so there is no coupling behind it.")
    if car is not None and car not in gaps:
        raise Refusal(f"{hero} can reach the gap behind car {listed(gaps, 'or')}, not car {car}.")
    return car or gaps[0]


def _parted(scene: Scene, gap: int) -> bool:
    return scene.car(gap + 1).adrift is not None


def _either_gap(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(f"Cars {gap} and {gap + 1}", {"car": gap}) for gap in _gaps(scene, hero))


@action(
    "Get down between two cars, where the coupling is",
    name="get-between",
    rule="get-between",
    offers=offered_in(CAN_GET_BETWEEN_FROM, _either_gap),
)
def get_between(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    car: Gap = None,
    trait: Annotated[
        Literal["climbing", "agility"] | None,
        Help("Climbing at TN 4 or Agility at TN 6. Default: the likelier"),
    ] = None,
    modifier: Modifier = 0,
) -> None:
    need_place(scene, table, hero, CAN_GET_BETWEEN_FROM, "Start from a car's side, roof, deck or inside.")
    gap = _gap(hero, car, sorted(_gaps(scene, hero), key=lambda gap: not together(scene, hero.car, gap)))
    if not together(scene, hero.car, gap):
        raise Refusal(f"Car {gap} has drawn away: there is no gap to get into.")
    rolls = outside(scene, table, hero, modifier)
    way = _WAYS_BETWEEN[trait] if trait else max(_WAYS_BETWEEN.values(), key=lambda way: rolls.chance(*way))
    announce(scene, table, hero, f"{hero} gets down between cars {gap} and {gap + 1}", "get between")
    result = rolls.roll(*way)
    if table.aim(bool(result)):
        go(scene, table, hero, Zone.BETWEEN, gap)
        table.say(f"{hero} has a foot on the coupling, and the pin in reach.")
    else:
        fall_between(scene, table, hero, gap, critical=result.critical)


def _at_a_coupling(scene: Scene, hero: Hero) -> bool:
    return hero.zone in (Zone.UNDER, Zone.BETWEEN) or not scene.speed_at(hero.car)


def _ways_to_uncouple(scene: Scene, hero: Hero) -> Iterator[Offer]:
    if hero.zone is Zone.UNDER:
        step = hero.sheet.stance.progress_of(Job.PIN_FROM_BELOW)
        yield Offer(f"{_FROM_BELOW[step].doing} (step {step + 1} of 4)")
    elif not scene.speed_at(hero.car):
        yield from _either_gap(scene, hero)
    else:
        for method, way in _WAYS.items():
            to_go = counted(max(1, way.rounds - hero.sheet.stance.progress_of(way.job)), "round")
            yield Offer(f"{way.how.capitalize()} ({to_go})", {"method": method.value})


@action(
    "Work on a coupling, from between the cars or under one. One command is one round's work",
    name="uncouple",
    rule="uncouple-moving",
    offers=offered_if(_at_a_coupling, _ways_to_uncouple),
    rank=lambda scene, hero: Rank.FIRST if hero.zone is Zone.BETWEEN else Rank.USUAL,
)
def uncouple(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    method: Annotated[Method | None, Help("Skill (Driving) and force (Strength) both use a tool")] = None,
    tallow: Annotated[bool, Help("Grease the pin, for +1")] = False,
    car: Gap = None,
    modifier: Modifier = 0,
) -> None:
    below, moving = hero.zone is Zone.UNDER, scene.speed_at(hero.car) > 0
    places = (Zone.BETWEEN, Zone.UNDER) if moving else tuple(Zone)
    need_place(scene, table, hero, places, "On the move, reach the pin first: `/deadlands get-between`.")
    gap = _gap(hero, car, sorted(_gaps(scene, hero), key=lambda gap: _parted(scene, gap)))
    need_together(scene, hero, gap)
    getting_clear = hero.sheet.stance.progress_of(Job.PIN_FROM_BELOW) == _PIN_OUT
    if _parted(scene, gap) and not getting_clear:
        raise Refusal(f"Cars {gap} and {gap + 1} are already uncoupled.")
    if not (moving or getting_clear):
        _need_engine(scene, gap)
    rolls = outside(scene, table, hero, modifier)
    if below:
        _from_below(rolls, unused=bool(method or tallow))
    elif moving:
        hero.sheet.stance.greased |= tallow
        greased = rolls.plus("tallow", 1) if hero.sheet.stance.greased else rolls
        _on_the_move(greased, _WAYS[method or _method_in_use(hero)])
    elif method is Method.NO_TOOL:
        raise Refusal("At a stand, the pins take a tool. Choose the method skill or force.")
    elif _at_a_stand(rolls, f"{hero} uncouples cars {gap} and {gap + 1}", method, unused=tallow):
        part(scene, table, gap)


def _method_in_use(hero: Hero) -> Method:
    """The job under way, or else skill for someone who has it."""
    begun = (method for method, way in _WAYS.items() if way.job is hero.sheet.stance.job)
    return next(begun, Method.SKILL if DRIVING in hero.sheet.traits else Method.FORCE)


def _on_the_move(rolls: Roller, way: _Way) -> None:
    """Ruling: the roll comes in the last round, and failure repeats only the work on the pin.

    The odds are those of that roll, however many rounds off it is.
    """
    scene, table, hero = rolls.scene, rolls.table, rolls.hero
    need_time(scene, table, hero)
    gap, done = hero.car, hero.sheet.stance.progress_of(way.job) + 1
    announce(scene, table, hero, f"{hero} works the coupling behind car {gap} {way.how}", "uncouple")
    if done < way.rounds:
        spend_round(scene, hero, way.job, done)
        stage = "safety chain" if done <= way.chain_rounds else "pin"
        table.say(f"Round {done} of {way.rounds} goes on the {stage}. The roll comes in the last.")
        table.foresee(lambda: _pull_the_pin(rolls, way))
    else:
        _pull_the_pin(rolls, way)


def _pull_the_pin(rolls: Roller, way: _Way) -> None:
    scene, table, hero, gap = rolls.scene, rolls.table, rolls.hero, rolls.hero.car
    result = rolls.roll(way.trait, way.tn)
    if table.aim(bool(result)):
        spend_round(scene, hero)
        part(scene, table, gap)
        return
    spend_round(scene, hero, way.job, way.chain_rounds)
    table.say(f"The pin holds. Another try takes {counted(way.pin_rounds, 'round')}.")
    if result.critical:
        table.outcome(hero, "is caught in the coupling")
        damage(scene, table, hero, dice(sf_at(scene, gap), 12), f"The coupling slams shut on {hero}")


def _from_below(rolls: Roller, *, unused: bool) -> None:
    """Ruling: an ordinary miss only costs the round, and pulling the pin is what parts the cars."""
    scene, table, hero = rolls.scene, rolls.table, rolls.hero
    need_time(scene, table, hero)
    done = hero.sheet.stance.progress_of(Job.PIN_FROM_BELOW)
    title = f"{hero} uncouples from under car {hero.car}, step {done + 1} of 4"
    announce(scene, table, hero, f"{title} ({pace(scene.speed_at(hero.car))})", "uncouple")
    if unused:
        table.note("From below there is one way to do it: neither method nor tallow counts.")
    result = rolls.roll(*_FROM_BELOW[done])
    spend_round(scene, hero, Job.PIN_FROM_BELOW, done)
    if table.aim(bool(result)) and done == _PIN_OUT:
        go(scene, table, hero, Zone.SIDE)
        table.say(f"{hero} is clear, on the side of car {hero.car}.")
    elif result.critical:
        fall_to_the_tracks(scene, table, hero, plus_sf=False)
    elif result:
        hero.sheet.stance.progress = done + 1
        if done + 1 == _PIN_OUT:
            part(scene, table, hero.car)
        table.say(f"Next: {_FROM_BELOW[done + 1].doing.lower()}.")
    else:
        table.say(f"Still to do: {_FROM_BELOW[done].doing.lower()}.")


def _need_engine(scene: Scene, gap: int) -> None:
    if not (IN_STEAM(scene) and (has_engine(scene, gap) or has_engine(scene, gap + 1))):
        raise Refusal("At a stand, it takes an engine in steam, coupled to these cars, to slacken the link.")


def _at_a_stand(rolls: Roller, title: str, method: Method | None, *, unused: bool = False) -> bool:
    """One Driving roll, or Smarts and then Strength. Ruling: the Marshal sets a Critical Failure's harm."""
    scene, table, hero = rolls.scene, rolls.table, rolls.hero
    announce(scene, table, hero, title, "uncouple")
    if unused:
        table.note("Tallow counts only on the move.")
    if routine(scene, table, hero):
        return table.aim(True)
    by_force = rolls.chance(SMARTS, 6) * rolls.chance(STRENGTH, 6)
    if method is Method.SKILL or (not method and rolls.chance(DRIVING, 4) >= by_force):
        result = rolls.roll(DRIVING, 4)
    else:
        result = rolls.roll(SMARTS, 6) and rolls.roll(STRENGTH, 6)
    table.aim(bool(result))
    if result.critical:
        table.outcome(hero, "is seriously injured")
        table.say(f"The cars close on {hero}: a serious injury. It may cost fingers, a hand or a life.")
        table.note("Marshal: say how bad, with /gm hurt.")
    elif not result:
        table.say("The link and pins will not line up.")
    return bool(result)


def part(scene: Scene, table: Table, gap: int) -> None:
    speed = scene.car(gap + 1).adrift = scene.speed_at(gap)
    table.say(f"The pin is out! The train parts behind car {gap}.")
    if speed:
        table.note("The loose cars fall back by 10 mph each round, riders and all (house rule).")


def _open_couplings(scene: Scene, hero: Hero) -> list[int]:
    return [gap for gap in _gaps(scene, hero) if _parted(scene, gap)]


@action(
    "Couple two standing cars, with a link and two pins",
    name="couple",
    rule="couple-standing",
    offers=offered_if(_open_couplings),
)
def couple(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    method: Annotated[
        Literal["skill", "force"] | None, Help("Driving, or Smarts then Strength. Default: the likelier")
    ] = None,
    car: Gap = None,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    if not (gaps := _open_couplings(scene, hero)):
        raise Refusal(f"There is no open coupling in {hero}'s reach. Go to a car where the train has parted.")
    gap = _gap(hero, car, gaps)
    if scene.speed_at(gap) or scene.speed_at(gap + 1):
        raise Refusal("Cars can be coupled only when both parts of the train stand still.")
    _need_engine(scene, gap)
    title = f"{hero} couples cars {gap} and {gap + 1}"
    if _at_a_stand(outside(scene, table, hero, modifier), title, Method(method) if method else None):
        scene.car(gap + 1).adrift = None
        open_gaps(scene)
        table.say("The link slides home and the pins drop in.")
