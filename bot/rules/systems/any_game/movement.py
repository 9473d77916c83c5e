"""Getting about a moving train, uncoupling it and driving it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Action, CarNumber, Help, Modifier, Offer, Rank, action
from bot.rules.runtime.hooks.referee import Grade, Task
from bot.rules.runtime.system import Table
from bot.rules.systems.any_game import checks, harm, turns
from bot.rules.systems.any_game.checks import Edge
from bot.rules.systems.any_game.rolls import STEPS
from bot.rules.systems.any_game.state import STUNTS, Hero, Scene
from bot.rules.systems.any_game.ways import ways_from
from bot.rules.text.wording import listed
from bot.rules.train import getaway, route, things
from bot.rules.train.ways import Place, place_of

PRONE = "prone"
HELD = ("grappled", "restrained")
_SPEED_CHANGE, _TOP_SPEED = 10, 80

Where = Annotated[Zone | None, Help("Where at that car")]


@dataclass(frozen=True)
class Stunt:
    help: str
    label: str
    verb: str
    harder: int | None = 0
    """Steps up the ladder of difficulties. None needs no check."""
    safe: bool = True
    """A failure leaves them where they were. Otherwise it is a fall."""
    slow: bool = False
    """It takes the action as well as the move."""
    rank: Rank = Rank.LIKELY


STUNTS_BY_NAME = {
    "move": Stunt("Go to the next car, the side or the gap, with no check", "Move", "moves to", harder=None),
    "board": Stunt("Board the train from the ground or the saddle", "Board", "boards"),
    "climb": Stunt("Climb a ladder, up or down", "Climb", "climbs to", harder=-1),
    "leap": Stunt("Leap the gap to the next roof. A failure is a fall", "Leap", "leaps to", safe=False),
    "walk": Stunt(
        "Spend the whole turn walking to the next roof",
        "Walk the roof",
        "edges along to",
        harder=-1,
        slow=True,
        rank=Rank.USUAL,
    ),
    "under": Stunt(
        "Go underneath, or crawl on. A failure is a fall",
        "Go under",
        "crawls to",
        harder=1,
        safe=False,
        rank=Rank.RARE,
    ),
}


def task_for(scene: Scene, hero: Hero, name: str, harder: int, car: int) -> tuple[Task, str]:
    """A stunt's check at that car's speed, and the words for its difficulty."""
    step = max(0, checks.step_at(speed := scene.speed_at(car)) + harder)
    return checks.at_step(scene, checks.best(scene, hero, name), step), f"{speed} mph, {STEPS[step].lower()}"


def _attempt(
    scene: Scene,
    table: Table,
    hero: Hero,
    name: str,
    title: str,
    harder: int | None,
    modifier: int,
    edge: str | None,
) -> Grade:
    """Nothing is rolled on a train that stands still."""
    if harder is None or not scene.speed_at(hero.car):
        table.title(f"{hero} {title}")
        return Grade.PASSED
    task, difficulty = task_for(scene, hero, name, harder, hero.car)
    table.title(f"{hero} {title} ({difficulty})")
    task = Task(task.trait, task.tn, task.modifier + modifier)
    grade = checks.check(scene, table, hero, task, {"hazard": scene.conditions.get(STUNTS, 0)}, edge)
    table.aim(bool(grade))
    return grade


def _need_feet(hero: Hero) -> None:
    if conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is prone. Get up first, with `/any stand`.")
    if conditions.has(hero, *HELD):
        raise Refusal(f"{hero} is held, and cannot move. The GM can end that with `/scene effect`.")


def _destination(
    scene: Scene, table: Table, hero: Hero, name: str, car: int | None, zone: Zone | None
) -> Place:
    """What is left unsaid is filled in if only one way fits, or if one stays at this car."""
    ends = [way.to for way in ways_from(scene, place_of(hero), name)]
    fitting = [end for end in ends if car in (None, end.car) and zone in (None, end.zone)]
    likeliest = [end for end in fitting if end.zone is not Zone.BETWEEN] or fitting
    if len(likeliest) == 1 or (likeliest and (car or likeliest[0].car == hero.car)):
        return likeliest[0]
    if car:
        scene.car(car)
        things.need_unbarred(scene, hero, Place(car, zone or Zone.INSIDE))
    where = table.system.where(scene, hero)
    if not ends:
        raise Refusal(f"{hero} is {where}, and cannot {name} from there. Tap Act to see what they can do.")
    raise Refusal(f"{hero} is {where}. Give a car and a zone: {listed(map(_label, ends), 'or', most=8)}.")


def _label(place: Place) -> str:
    return f"Gap behind car {place.car}" if place.zone is Zone.BETWEEN else f"Car {place.car} {place.zone}"


def _offers(name: str) -> Callable[[Scene, Hero], Iterator[Offer]]:
    return lambda scene, hero: (
        Offer(_label(end), {"car": end.car, "zone": end.zone.value})
        for _, end in ways_from(scene, place_of(hero), name)
    )


def _stunt_action(name: str, stunt: Stunt) -> Action:
    def play(
        scene: Scene,
        table: Table,
        hero: Hero,
        *,
        car: CarNumber = None,
        zone: Where = None,
        modifier: Modifier = 0,
        edge: Edge = None,
    ) -> None:
        turns.spend(scene, table, hero, move=True, act=stunt.slow)
        _need_feet(hero)
        end = _destination(scene, table, hero, name, car, zone)
        if not hero.zone.aboard:
            hero.car = end.car
        title = f"{stunt.verb} {_label(end).lower()}"
        grade = _attempt(scene, table, hero, name, title, stunt.harder, modifier, edge)
        if not grade and stunt.safe:
            table.say(f"{hero} is still {table.system.where(scene, hero)}.")
        elif not grade:
            harm.fall(scene, table, hero)
        else:
            _arrive(scene, table, hero, end, stunt, grade)

    declare = action(
        stunt.help,
        name=name,
        label=stunt.label,
        rule="stunts",
        odds=stunt.harder is not None,
        offers=_offers(name),
        rank=stunt.rank,
    )
    return declare(play)


def _arrive(scene: Scene, table: Table, hero: Hero, end: Place, stunt: Stunt, grade: Grade) -> None:
    """The cost of a risky stunt is to hang from the side, and of any other to end up prone."""
    hero.car, hero.zone = end
    hero.sheet.fell = None
    if grade is Grade.AT_A_COST and not stunt.safe:
        hero.zone = Zone.SIDE
        table.outcome(hero, "hangs from the side")
    if stunt.harder is not None:
        table.say(f"{hero} is {table.system.where(scene, hero)}.")
    if stunt.safe:
        _pay(scene, table, hero, grade)


@action("Get up from prone", name="stand", label="Stand up", rule="stunts", odds=False, rank=Rank.FIRST)
def stand(scene: Scene, table: Table, hero: Hero) -> None:
    if not conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is not prone.")
    turns.spend(scene, table, hero, move=True)
    conditions.lose(scene, table, hero, PRONE)


def _jump_cost(scene: Scene, hero: Hero) -> str:
    leaving = scene.speed_at(hero.car) and not getaway.wants_out(scene, hero)
    return (
        "The train goes on without you, unless you board again by the end of next round." if leaving else ""
    )


def _jump_rank(scene: Scene, hero: Hero) -> Rank:
    return Rank.FIRST if getaway.wants_out(scene, hero) else Rank.RARE


@action(
    "Jump from the train. A failure hurts",
    name="jump-off",
    rule="stunts",
    rank=_jump_rank,
    confirm=_jump_cost,
    aim="to land well",
)
def jump_off(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0, edge: Edge = None) -> None:
    turns.spend(scene, table, hero, move=True)
    _need_feet(hero)
    if not hero.zone.aboard:
        raise Refusal(f"{hero} is not on the train.")
    if feature := route.is_on(scene, hero.car, Terrain.TUNNEL, Terrain.BRIDGE):
        raise Refusal(f"There is nowhere to land. Wait until the train is past the {feature.kind}.")
    grade = _attempt(scene, table, hero, "jump-off", f"jumps from car {hero.car}", 0, modifier, edge)
    if grade:
        hero.zone, hero.sheet.fell = Zone.GROUND, scene.round
        table.say(f"{hero} lands well.")
    else:
        harm.land(scene, table, hero)
    _pay(scene, table, hero, grade)
    getaway.jumped(scene, table, hero)


@action("Pull the pin, from the gap between two cars", name="uncouple", rule="stunts", rank=Rank.FIRST)
def uncouple(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0, edge: Edge = None) -> None:
    turns.spend(scene, table, hero, act=True)
    if hero.zone is not Zone.BETWEEN:
        raise Refusal(f"{hero} must be in the gap between two cars. Get there with `/any move`.")
    if (behind := scene.car(hero.car + 1)).adrift is not None:
        raise Refusal(f"Car {hero.car + 1} is loose already.")
    grade = _attempt(
        scene, table, hero, "uncouple", f"hauls on the pin behind car {hero.car}", 0, modifier, edge
    )
    if grade:
        behind.adrift = scene.speed_at(hero.car)
    table.say(f"The pin is out, and car {hero.car + 1} is loose." if grade else "The pin will not shift.")
    _pay(scene, table, hero, grade)


@action("From the cab, change the speed by 10 mph", name="drive", rule="stunts", rank=Rank.LIKELY)
def drive(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    go: Annotated[Literal["slower", "faster"], Help("Brake, or open the throttle")],
    modifier: Modifier = 0,
    edge: Edge = None,
) -> None:
    turns.spend(scene, table, hero, act=True)
    if place_of(hero) != (1, Zone.INSIDE) or scene.car(1).kind != "locomotive":
        raise Refusal(f"{hero} must be in the cab of a locomotive at the front.")
    if scene.wrecked:
        raise Refusal("The train is wrecked.")
    wanted = max(0, scene.speed - _SPEED_CHANGE) if go == "slower" else scene.speed + _SPEED_CHANGE
    if wanted == scene.speed or (wanted > _TOP_SPEED and go == "faster"):
        raise Refusal(f"The train can go no {go}.")
    title = "hauls on the brake" if go == "slower" else "opens the throttle"
    if grade := _attempt(scene, table, hero, "drive", title, 0, modifier, edge):
        scene.speed = wanted
    table.say(f"The train {'is now' if grade else 'holds'} at {scene.speed} mph.")
    _pay(scene, table, hero, grade)


def _pay(scene: Scene, table: Table, hero: Hero, grade: Grade) -> None:
    """The usual price of a success at a cost."""
    if grade is Grade.AT_A_COST:
        conditions.gain(scene, table, hero, PRONE)


ACTIONS = (stand, *(_stunt_action(*one) for one in STUNTS_BY_NAME.items()), uncouple, drive, jump_off)
