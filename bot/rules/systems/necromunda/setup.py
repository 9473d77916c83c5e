"""Before the battle: the train's layout, and deployment."""

import re
from itertools import combinations
from typing import Annotated

from bot.rules.gm import roster
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Car
from bot.rules.runtime.actions import Acts, Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import tactics, train
from bot.rules.systems.necromunda.gangs import (
    commanded,
    crew,
    gang_of,
    gangs,
    rival,
    roll_off,
    speaker,
    yet_to_deploy,
)
from bot.rules.systems.necromunda.harm import disengage
from bot.rules.systems.necromunda.muster import check_crews, home, line_up, rename
from bot.rules.systems.necromunda.ready_mades import CREWS
from bot.rules.systems.necromunda.state import Fighter, Gang, Scene
from bot.rules.text.names import choose
from bot.rules.text.wording import listed
from bot.rules.train import loose_ends
from bot.rules.train.cars import parse_car, set_cars
from bot.rules.train.offering import offered_if


def _check_not_started(scene: Scene, what: str) -> None:
    if scene.round:
        raise Refusal(f"The battle has begun, so it is too late to {what}.")


def _not_started(scene: Scene, who: Fighter | None) -> bool:
    return not scene.round


def _layout_offers(scene: Scene, who: Fighter | None) -> list[Offer]:
    return [Offer(f"A random train of {length}", {"length": length}) for length in (5, 6, 7, 9)]


@action(
    "Lay out the train: typed, or a random legal one",
    name="layout",
    label="New layout",
    rule="battlefield",
    gm=True,
    odds=False,
    offers=offered_if(_not_started, _layout_offers),
    rank=Rank.RARE,
)
def layout(
    scene: Scene,
    table: Table,
    *,
    cars: Annotated[
        str, Help("engine, low deployment, high casket cannon-front, low deployment, caboose casket")
    ] = "",
    length: Annotated[int | None, Help("Carriages in a random train", 1, limits.CARS)] = None,
) -> None:
    _check_not_started(scene, "lay out the train. `/gm car` changes one carriage")
    if cars and length:
        raise Refusal("Give the carriages or a length for a random train, but not both.")
    if cars:
        typed = re.sub(r"(?i)cannon\s+(?=front|rear)", "cannon-", cars)
        line = [parse_car(table.system, scene, car) for car in re.split(r"[,;|\n]", typed) if car.strip()]
    else:
        line = _random_train(scene, table, length or len(scene.cars))
    train.check_layout(line)
    with loose_ends.watched(scene, table):
        set_cars(table.system, scene, line)
        table.title(f"A train of {len(line)} carriages")
        table.say("; ".join(f"{n} {' '.join([car.kind, *car.features])}" for n, car in enumerate(line, 1)))


def _random_train(scene: Scene, table: Table, length: int) -> list[Car]:
    if length < train.FEWEST_CARS:
        raise Refusal(f"The train needs at least five carriages, not {length}.")
    check_crews(scene, scene.characters, length)
    kinds = ["engine", *(table.pick(("high", "low"), "Carriage") for _ in range(length - 2)), "caboose"]
    apart = [pair for pair in combinations(range(1, length - 1), 2) if pair[1] - pair[0] > 1]
    deployment = table.pick(apart, "Deployment carriages")
    cars = [Car(scene.new_id(), kind) for kind in kinds]
    for index, car in enumerate(cars[1:], 1):
        car.features.append(train.DEPLOYMENT if index in deployment else train.CASKET)
    for car in table.shuffle(cars, "Cannons")[: length // train.FEWEST_CARS]:
        car.features.append(table.pick(list(train.CANNON_MOUNTS), "Cannon"))
    return cars


def _deploy_offers(scene: Scene, who: Fighter) -> list[Offer]:
    state = scene.state
    if state.first_choice not in ("", who.side):
        return [Offer(f"On car {home(scene, gang_of(scene, who))}" if state.forward else "On the car left")]
    hedge = "" if state.first_choice else ", given the choice"
    return [Offer(f"Car {car}{hedge}", {"car": car}) for car in train.cars_with(scene.cars, train.DEPLOYMENT)]


@action(
    "Deploy your crew. Round 1 starts when both gangs have",
    name="deploy",
    rule="deployment",
    odds=False,
    acts=Acts.SIDE,
    offers=offered_if(_not_started, _deploy_offers),
    rank=Rank.FIRST,
)
def deploy(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    car: Annotated[int | None, Help("Your choice, if you win the roll-off", 1, limits.CARS)] = None,
) -> None:
    """The first gang to deploy sets off the roll. The loser takes what is left, so each deploys only once."""
    _check_not_started(scene, "deploy")
    state, gang = scene.state, commanded(scene, table, who)
    choices = train.cars_with(scene.cars, train.DEPLOYMENT)
    if who.hidden or len(gangs(scene)) < 2 or not (other := rival(scene, gang)):
        raise Refusal(
            "Deployment needs two gangs in the open. The other joins with Join or `/character add`."
        )
    if gang.deployed:
        raise Refusal(f"{gang.name} have deployed, and are waiting for {other.name}.")
    if car and car not in choices:
        raise Refusal(f"Car {car} is not a deployment carriage. Choose car {listed(choices, 'or')}.")
    if car and state.forward and car != home(scene, gang):
        raise Refusal(f"{other.name} have taken car {car}. Yours is car {home(scene, gang)}.")
    tactics.check_hand(scene, gang, len(gang.hand))

    table.title(f"{gang.name} deploy")
    gang.deployed = True
    if _first_choice(scene, table) is gang:
        _take(scene, table, gang if car in (None, choices[0]) else other)
    elif not state.forward:
        table.say(f"{gang.name} will take the carriage that {other.name} leave.")
    if other.deployed:
        table.next_round()
    else:
        table.say(f"Over to {other.name}, to deploy.")


def _first_choice(scene: Scene, table: Table) -> Gang:
    state = scene.state
    if not (winner := next((gang for gang in gangs(scene) if gang.name == state.first_choice), None)):
        winner = roll_off(scene, table, "Roll-off")
        state.first_choice = winner.name
        table.say(f"{winner.name} have first choice of carriage.")
    return winner


def _take(scene: Scene, table: Table, forward: Gang) -> None:
    scene.state.forward = forward.name
    line_up(scene)
    table.say(f"{listed(f'{gang.name} take car {home(scene, gang)}' for gang in gangs(scene))}.")


def prompt(scene: Scene, table: Table) -> None:
    """Offer the next steps when the second crew comes in, and again when the first has deployed."""
    waiting = yet_to_deploy(scene)
    if len(waiting) == scene.state.prompted:
        return
    scene.state.prompted = len(waiting)
    for gang in waiting:
        if not (who := speaker(scene, gang)).auto:
            table.suggest(f"Deploy {gang.name}", deploy, who)
            table.suggest(f"{gang.name}: tactics cards", tactics.tactics, who)


def _swap_offers(scene: Scene, who: Fighter) -> list[Offer]:
    fielded = {other.name for other in scene.seen()}
    free = (name for name, recruits in CREWS.items() if fielded.isdisjoint(one.name for one in recruits))
    return [Offer(f"For the {name}", {"to": name}) for name in free]


@action(
    "Swap your whole crew for a ready-made one, before the battle",
    name="swap",
    label="Swap crew",
    rule="crews",
    odds=False,
    acts=Acts.SIDE,
    offers=_swap_offers,
    command=False,
    rank=Rank.RARE,
    confirm="Your present fighters leave the scene.",
)
def swap(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    to: Annotated[str, Help("A ready-made crew", complete=lambda *_: CREWS)],
) -> None:
    """A gang with a name of its own keeps it."""
    _check_not_started(scene, "swap crews")
    gang, name = commanded(scene, table, who), choose(to, CREWS, "ready-made crew")
    side = name if gang.name in CREWS and all(other.name != name for other in gangs(scene)) else gang.name
    rename(scene, gang.name, side)
    with loose_ends.watched(scene, table):
        for fighter in crew(scene, gang):
            disengage(scene, fighter)
            scene.characters.remove(fighter)
        gang.hand, gang.deployed, scene.state.prompted = [], False, 0
        table.say(f"{side} change their crew.")
        roster.add.play(scene, table, name=side, sheet=name, owner=who.owner)


def prepare(scene: Scene, table: Table) -> None:
    """Finish whatever set-up is left. No dice are thrown for carriages that nobody needs."""
    waiting = any(not who.sheet.placed for who in scene.seen())
    if len(gangs(scene)) == 2:
        if waiting and not scene.state.forward:
            _take(scene, table, _first_choice(scene, table))
        tactics.deal(scene, table)
    for who in scene.characters:
        who.sheet.placed = True
