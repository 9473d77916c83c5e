"""Getting on and off."""

from collections.abc import Iterator

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands.engagement import go
from bot.rules.systems.deadlands.falls import land, need_somewhere_to_land, unhorse
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.mounts import need_pace
from bot.rules.systems.deadlands.offering import offered_in
from bot.rules.systems.deadlands.sheet import AGILITY, RIDING, STRENGTH, Job
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_place, need_time, outside, spend_round
from bot.rules.systems.deadlands.train import hit_the_ground, need_together, pace, relocate, sf_at
from bot.rules.train import getaway
from bot.rules.train.cars import car_name

_CAN_JUMP = (Zone.INSIDE, Zone.DECK, Zone.ROOF, Zone.SIDE, Zone.BETWEEN)


def _every_car(scene: Scene, hero: Hero) -> Iterator[Offer]:
    """The nearest first."""
    for number, car in sorted(enumerate(scene.cars, 1), key=lambda each: abs(each[0] - hero.car)):
        yield Offer(f"Car {number}: {car_name(car)}", {"car": number})


@action(
    "Board a moving train on foot",
    name="flip",
    label="Flip on",
    rule="flip",
    offers=offered_in([Zone.GROUND], _every_car),
    rank=Rank.FIRST,
)
def flip(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    """Ruling: either failure leaves them on the ground, and success on the car's side."""
    need_place(scene, table, hero, (Zone.GROUND,), "A flip starts on foot; riders use `/deadlands board`.")
    need_together(scene, hero, car := car or hero.car)
    speed, sf, rolls = scene.speed_at(car), sf_at(scene, car), outside(scene, table, hero, modifier)
    announce(scene, table, hero, f"{hero} flips onto car {car} ({pace(speed)})", "flip")
    if speed and not rolls.passes(AGILITY, 4 + sf, basis="4+SF"):
        sides, why = 4, f"{hero} misses the grab iron and tumbles"
    elif speed and not rolls.passes(STRENGTH, 4 + sf, basis="4+SF"):
        sides, why = 8, f"The train tears {hero} loose"
    else:
        _get_aboard(scene, table, hero, car)
        return
    table.aim(False)
    hit_the_ground(scene, hero, car)
    damage(scene, table, hero, dice(sf, sides), why)


@action(
    "Board a moving train from a horse",
    name="board",
    label="Board",
    rule="board-mounted",
    aim="to get on",
    offers=offered_in([Zone.RIDING], _every_car),
    rank=Rank.FIRST,
)
def board(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    """Ruling: a Critical Failure of either roll unhorses them, and once lined up they stay so."""
    advice = "Mount up with `/deadlands move`, or board on foot with `/deadlands flip`."
    need_place(scene, table, hero, (Zone.RIDING,), advice)
    need_time(scene, table, hero)
    scene.car(car := car or hero.car)
    need_pace(scene, hero, car)
    announce(scene, table, hero, f"{hero} rides for car {car} ({pace(scene.speed_at(car))})", "board")
    if not scene.speed_at(car):
        _get_aboard(scene, table, hero, car)
        return
    sf, rolls = sf_at(scene, car), outside(scene, table, hero, modifier)
    lined_up = hero.sheet.stance.job is Job.LINED_UP and hero.car == car
    relocate(hero, Zone.RIDING, car)
    if not lined_up:
        lined_up = bool(result := rolls.roll(RIDING, 4 + sf, basis="4+SF"))
    if lined_up and (result := rolls.roll(AGILITY, 2 + sf, "Out of the saddle", basis="2+SF")):
        _get_aboard(scene, table, hero, car)
        return
    table.aim(False)
    spend_round(scene, hero, Job.LINED_UP if lined_up else None)
    if result.critical:
        unhorse(scene, table, hero)
    elif lined_up:
        table.say(f"{hero} stays in the saddle, still lined up: the next try needs only Agility.")
    else:
        table.say(f"The horse will not hold the pace. {hero} can try again next round.")


def _get_aboard(scene: Scene, table: Table, hero: Hero, car: int) -> None:
    table.aim(True)
    go(scene, table, hero, Zone.SIDE, car)
    table.say(f"{hero} is aboard, on the side of car {car}.")


def _cost_of_jumping(scene: Scene, hero: Hero) -> str:
    if not (sf := sf_at(scene, hero.car)) or getaway.wants_out(scene, hero):
        return ""
    return (
        f"The landing deals {sf}d6, and the train leaves {hero} behind unless they are back on by next round."
    )


@action(
    "Jump from the train to the ground",
    name="jump-off",
    rule="jump-off",
    offers=offered_in(_CAN_JUMP),
    confirm=_cost_of_jumping,
    rank=lambda scene, hero: Rank.FIRST if getaway.wants_out(scene, hero) else Rank.RARE,
)
def jump_off(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """The landing hurts either way. A success earns a free Soak roll."""
    need_place(scene, table, hero, _CAN_JUMP, "Jump from anywhere aboard but underneath.")
    need_somewhere_to_land(scene, hero)
    speed = scene.speed_at(hero.car)
    announce(scene, table, hero, f"{hero} jumps from car {hero.car} ({pace(speed)})", "jump")
    if speed:
        _hit_the_dirt(scene, table, hero, modifier)
    else:
        table.aim(True)
        go(scene, table, hero, Zone.GROUND)
        table.say(f"{hero} steps down.")
    getaway.jumped(scene, table, hero)


def _hit_the_dirt(scene: Scene, table: Table, hero: Hero, modifier: int) -> None:
    sf = sf_at(scene, hero.car)
    clean = table.aim(outside(scene, table, hero, modifier).passes(AGILITY, 4 + sf, basis="4+SF"))
    land(scene, table, hero, dice(sf, 6), f"{hero} lands {'rolling' if clean else 'hard'}", free_soak=clean)
