"""Getting about: moving, leaping, lying low, standing up and climbing back aboard."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks, train
from bot.rules.systems.necromunda.checks import initiative_check, initiative_modifiers
from bot.rules.systems.necromunda.harm import get_up, pin, take_hits
from bot.rules.systems.necromunda.rolls import Grade
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import SIX_CLIMBS_BACK, Fighter, Scene, loose
from bot.rules.systems.necromunda.train import Place, place_of, put
from bot.rules.systems.necromunda.turns import ACTIONS, Cost, Deed, offered_for, so_far, spend
from bot.rules.systems.necromunda.ways import (
    Goal,
    Leg,
    Way,
    destinations,
    find_goal,
    inches,
    is_prize,
    landmarks,
    way_for,
    within,
)
from bot.rules.train import things
from bot.rules.train.ways import Place as CorePlace

MOVE = Deed("Move", Cost.SIMPLE)
CRAWL = Deed("Crawl", Cost.DOUBLE, (Status.PINNED, Status.SERIOUSLY_INJURED))
STAND_UP = Deed("Stand Up", Cost.BASIC, (Status.PINNED,))
TAKE_COVER = Deed("Take Cover", Cost.BASIC)
CLIMB_BACK = Deed("Climb Back", Cost.BASIC)

FALL_STRENGTH = 3

_RISKY = (Way.LEAP, Way.JUMP_DOWN)

To = Annotated[str, Help("casket, cabin, console, car 3 roof, or a fighter", complete=destinations)]


def movement_of(scene: Scene, who: Fighter, *, second: bool = False) -> int:
    """The inches of a Move, or of an activation's `second` Move."""
    movement = max(1, who.sheet.movement + perks.has(scene, who, "movement").total)
    return 2 * movement if second and perks.has(scene, who, "sprint") else movement


def travel(
    scene: Scene,
    table: Table,
    who: Fighter,
    legs: list[Leg],
    budget: int,
    modifier: int,
    *,
    decisive: bool = False,
) -> int | None:
    """Follow a route as far as `budget` inches allow. Gives the inches left, or None after a failed check.

    With `decisive`, a failed check settles the action's aim, so that its odds need not follow the harm.
    """
    for leg in within(legs, budget):
        budget -= leg.cost
        drops = leg.drops_from(who.zone)
        if leg.way is Way.LEAP and not _leap(scene, table, who, leg.to.car, modifier, decisive):
            return None
        put(who, leg.to)
        if drops and not _jump_down(scene, table, who, modifier, decisive):
            return None
    return budget


def _leap(scene: Scene, table: Table, who: Fighter, car: int, modifier: int, decisive: bool) -> bool:
    """Ruling: a fighter who fails stays at the edge, and does not fall."""
    if skill := perks.has(scene, who, "sure leap"):
        table.note(f"{skill}: no check to reach car {car}.")
        return True
    grade = initiative_check(scene, table, who, f"Leaping to car {car}", {"modifier": modifier}, fumbles=True)
    if grade:
        return True
    if decisive:
        table.aim(False)
    table.outcome(who, "stops at the gap")
    if grade is Grade.FUMBLED:
        table.say(f"{who} slips, and slams into the coupling.")
        take_hits(scene, table, who, train.speed(scene, table))
    return False


def _jump_down(scene: Scene, table: Table, who: Fighter, modifier: int, decisive: bool) -> bool:
    if skill := perks.has(scene, who, "soft landing"):
        table.note(f"{skill}: no check to jump down.")
        return True
    if initiative_check(scene, table, who, "Jumping down", {"for the height": -1, "modifier": modifier}):
        return True
    if decisive:
        table.aim(False)
    pin(scene, table, who)
    take_hits(scene, table, who, FALL_STRENGTH)
    so_far(scene, who).spent = ACTIONS
    return False


def report(scene: Scene, table: Table, who: Fighter, rest: list[Leg]) -> None:
    if who.sheet.status is not Status.OUT_OF_ACTION:
        short = f', with {inches(rest)}" to go' if rest and not loose(scene) else ""
        table.say(f"{who} is {place_of(who)}{short}.")


def set_out(scene: Scene, who: Fighter, goal: Goal, via: Zone | None = None, jump: bool = False) -> list[Leg]:
    if not (legs := way_for(scene, who, goal, via, jump)):
        beside = "" if who.zone.aboard else " To get aboard, use `/necromunda climb-back`."
        raise Refusal(f"{who} is already at {goal.name}.{beside}")
    things.need_unbarred(scene, who, CorePlace(goal.place.car, legs[-1].to.zone))
    return legs


def _move_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    """Of the places that one move would fall short of at the same spot, only the first is offered.

    The consoles always are, so that a newcomer learns of them.
    """
    if who.sheet.status is not Status.ACTIVE:
        return
    under_way = so_far(scene, who)
    one_move = under_way.spare + movement_of(scene, who, second=under_way.used == [MOVE.name])
    two_moves = one_move + movement_of(scene, who, second=True)
    single_ends, double_ends = set[Place](), set[Place]()
    for typed, goal in landmarks(scene, who):
        name = goal.name.removeprefix("the ")
        name = name[0].upper() + name[1:]
        if loose(scene):
            yield Offer(name, {"to": typed})
            continue
        if not (legs := way_for(scene, who, goal)):
            continue
        prize, far = is_prize(typed), inches(legs)
        end, arrives = _stride(who, legs, one_move)
        if arrives or (prize and not typed.startswith("casket")) or end not in single_ends:
            single_ends.add(end)
            label = f'{name} ({far}"){"" if arrives else _stop(end)}'
            yield Offer(label, {"to": typed}, explain=prize and goal.place.car == who.car)
        if prize and not arrives and not under_way.spent:
            end, arrives = _stride(who, legs, two_moves)
            if arrives or end not in double_ends:
                double_ends.add(end)
                label = f'{name} ({far}"), both actions{"" if arrives else _stop(end)}'
                yield Offer(label, {"to": typed, "twice": True})
    if who.zone is Zone.ROOF:
        yield Offer("Jump down to the side", {"to": "side", "jump": True}, aim="to land well")


def _stride(who: Fighter, legs: list[Leg], budget: int) -> tuple[Place, bool]:
    """Where so many inches along a route end, and whether that is all the way."""
    done = within(legs, budget)
    return done[-1].to if done else place_of(who), len(done) == len(legs)


def _stop(end: Place) -> str:
    level = f" {end.zone}" if end.zone in (Zone.ROOF, Zone.SIDE) else ""
    return f": stops on car {end.car}{level}"


@action(
    "Move towards a place, leaping gaps on the way (house rule)",
    name="move",
    rule="leap",
    offers=_move_offers,
    aim="to get that far",
    rank=Rank.LIKELY,
)
def move(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    to: To = "",
    car: CarNumber = None,
    twice: Annotated[bool, Help("Spend both actions if need be")] = False,
    via: Annotated[Literal["roof", "side"] | None, Help("How to pass High carriages")] = None,
    jump: Annotated[bool, Help("Jump down from a roof rather than climb")] = False,
    checks: Annotated[bool, Help("With loose turns, False only records the move")] = True,
    modifier: Modifier = 0,
) -> None:
    """Ruling: inches that one Move cannot use carry into the next, or no Movement of 5" could climb 3"."""
    activation = spend(scene, table, who, MOVE)
    goal, level = find_goal(scene, who, to, car), Zone(via) if via else None
    legs = set_out(scene, who, goal, level, jump)
    if not (checks or loose(scene)):
        raise Refusal("Leaps are always rolled while turns are strict. Leave out checks.")
    if twice and activation.spent == ACTIONS:
        raise Refusal(f"{who} has only one action left. Leave out twice.")
    if loose(scene):
        movement = again = inches(legs)
    else:
        movement = movement_of(scene, who, second=activation.used[:-1] == [MOVE.name])
        again = movement_of(scene, who, second=True)
    if legs[0].cost > activation.spare + movement + again * (ACTIONS - activation.spent):
        raise Refusal(
            f'The next stretch towards {goal.name} costs {legs[0].cost}", more than {who} has left to move.'
        )

    table.title(f"{who} moves towards {goal.name}" + ("" if loose(scene) else f' (Movement {movement}")'))
    if not checks:
        put(who, legs[-1].to)
        report(scene, table, who, [])
        return
    risky = any(leg.way in _RISKY for leg in legs)
    furthest, _ = _stride(who, legs, activation.spare + movement + (again if twice else 0))
    left = travel(scene, table, who, legs, movement + activation.spare, modifier, decisive=not twice)
    legs = _still_ahead(who, legs)
    if twice and legs and who.sheet.status is Status.ACTIVE:
        activation.spent = ACTIONS
        left = travel(scene, table, who, legs, again + (left or 0), modifier, decisive=True)
        legs = _still_ahead(who, legs)
    if risky:
        # A leap that takes both Moves to pass may leave them short of where they meant to be.
        table.aim(left is not None and place_of(who) == furthest)
    activation.spare = min(left or 0, 2 * train.HEIGHT) if legs else 0
    report(scene, table, who, legs)
    if activation.spare and activation.spent < ACTIONS:
        table.note(f'A second Move can use the {activation.spare}" left over.')


def _still_ahead(who: Fighter, legs: list[Leg]) -> list[Leg]:
    """What is left of a route that `who` has set out on."""
    here = place_of(who)
    done = next((count for count, leg in enumerate(legs, 1) if leg.to == here), 0)
    return legs[done:]


def _creep(scene: Scene, table: Table, who: Fighter, goal: Goal) -> None:
    """Half Movement, rounded up. Ruling: with no leaping or climbing."""
    legs = list(takewhile(lambda leg: leg.way is Way.WALK, set_out(scene, who, goal)))
    budget = inches(legs) if loose(scene) else (who.sheet.movement + 1) // 2
    if not legs or legs[0].cost > budget:
        raise Refusal(f"{who} cannot get any nearer to {goal.name} while keeping low.")
    travel(scene, table, who, legs, budget, 0)
    report(scene, table, who, [])


def _crawl_offers(scene: Scene, who: Fighter) -> list[Offer]:
    level = who.zone if who.zone in (Zone.ROOF, Zone.SIDE) else ""
    ends = ("front", "middle", "rear")
    return [Offer(f"Towards the {end} of car {who.car}", {"to": f"{end} {level}"}) for end in ends]


@action(
    "Crawl half Movement while Pinned or injured (both actions)",
    name="crawl",
    rule="activations",
    offers=offered_for(CRAWL, _crawl_offers),
)
def crawl(scene: Scene, table: Table, who: Fighter, *, to: To = "") -> None:
    spend(scene, table, who, CRAWL)
    goal = find_goal(scene, who, to)
    table.title(f"{who} crawls towards {goal.name}")
    _creep(scene, table, who, goal)


@action(
    "Move up to half Movement, then lie Pinned and in cover",
    name="take-cover",
    rule="activations",
    rank=Rank.RARE,
)
def take_cover(scene: Scene, table: Table, who: Fighter, *, to: To = "") -> None:
    """Ruling: it gives partial cover, or full cover in the Cabin, until the fighter stands or moves."""
    spend(scene, table, who, TAKE_COVER)
    table.title(f"{who} takes cover")
    if to:
        _creep(scene, table, who, find_goal(scene, who, to))
    pin(scene, table, who)
    who.sheet.in_cover = True
    table.note("Shots at them take a further -1 until they stand or move.")


@action("Stand up after being Pinned", name="stand", label="Stand up", rule="activations", rank=Rank.FIRST)
def stand(scene: Scene, table: Table, who: Fighter) -> None:
    activation = spend(scene, table, who, STAND_UP)
    get_up(who)
    table.title(f"{who} stands up")
    skill = activation.spent == 1 and perks.has(scene, who, "spring up")
    if skill and initiative_check(scene, table, who, f"{skill}", {}):
        activation.spent, activation.used = 0, []


def _climb_back_offers(scene: Scene, who: Fighter) -> list[Offer]:
    return [Offer("", explain=True)] if who.zone is Zone.GROUND else []


@action(
    "Get back on the train: an Initiative check, less the Speed",
    name="climb-back",
    rule="get-back-on",
    offers=_climb_back_offers,
    aim="to get aboard",
    rank=Rank.FIRST,
)
def climb_back(scene: Scene, table: Table, who: Fighter, *, modifier: Modifier = 0) -> None:
    """Odds are given to the Pinned as well, who want to know whether standing up is worth it."""
    if who.zone.aboard:
        raise Refusal(f"{who} is already on the train.")
    if not (table.out_of_turn and who.sheet.status is Status.PINNED):
        spend(scene, table, who, CLIMB_BACK)
    modifiers = {"for Speed": -train.speed(scene, table), "modifier": modifier}
    needs = who.sheet.initiative - sum(initiative_modifiers(scene, modifiers, who).values())
    six_passes = SIX_CLIMBS_BACK(scene)
    if needs > 6 and not (six_passes or table.out_of_turn):
        raise Refusal(
            f"Climbing back is impossible: with Initiative {who.sheet.initiative}+ at Speed {scene.speed}, "
            f"{who} needs {needs} on a d6. No action is spent. A console can slow the train."
        )
    table.title(f"{who} grabs at car {who.car}")
    grade = initiative_check(scene, table, who, "Getting back on", modifiers, six_passes=six_passes)
    if table.aim(bool(grade)):
        put(who, Place(who.car, Zone.SIDE if train.is_high(scene, who.car) else Zone.DECK, who.sheet.inch))
        report(scene, table, who, [])
    else:
        table.say("The train rolls on without them.")
