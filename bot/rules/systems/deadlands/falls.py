"""The ways to leave a train, or a horse, without meaning to."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.actions import Modifier, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import engagement
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import Pool
from bot.rules.systems.deadlands.sheet import AGILITY, STRENGTH
from bot.rules.systems.deadlands.state import HELPLESS, TERRAIN_DAMAGE, Hero, Scene
from bot.rules.systems.deadlands.stunts import reflex
from bot.rules.systems.deadlands.train import hit_the_ground, pace, relocate, sf_at
from bot.rules.train import route


@action(
    "Throw someone off the train. They get one roll to catch the side",
    name="fling",
    rule="flung",
    gm=True,
    offers=offered_if(lambda scene, hero: hero.zone.aboard),
    aim="that they catch hold",
    rank=Rank.RARE,
)
def fling(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    if not hero.zone.aboard:
        raise Refusal(f"{hero} is {table.system.where(scene, hero)}. Only someone aboard can be flung.")
    table.title(f"{hero} is flung from car {hero.car} ({pace(scene.speed_at(hero.car))})")
    _catch_the_side(scene, table, hero, modifier)


def flung(scene: Scene, table: Table, hero: Hero) -> None:
    table.say(f"{hero} is flung off!")
    table.outcome(hero, "is flung")
    _catch_the_side(scene, table, hero, 0)


def _catch_the_side(scene: Scene, table: Table, hero: Hero, modifier: int) -> None:
    """Ruling: the helpless catch nothing, and anyone in a grapple with them rolls Strength or goes too."""
    rolls, partner = reflex(scene, table, hero, modifier), engagement.grappling_with(scene, hero)
    if partner:
        engagement.release(hero)
        engagement.release(partner)
    awake = not (hero.sheet.incapacitated or has(hero, *HELPLESS))
    caught = awake and rolls.passes(AGILITY, 10, "A grab for the side")
    table.aim(caught)
    if caught:
        relocate(hero, Zone.SIDE)
        table.say(f"{hero} catches the side of car {hero.car}.")
    else:
        table.outcome(hero, "falls off")
        land(scene, table, hero, dice(sf_at(scene, hero.car), 8), f"{hero} hits the ground")
    if partner and not reflex(scene, table, partner).passes(
        STRENGTH, why=f"{partner} is dragged to the edge"
    ):
        flung(scene, table, partner)


def need_somewhere_to_land(scene: Scene, hero: Hero) -> None:
    if scene.speed_at(hero.car) and (feature := route.is_on(scene, hero.car, Terrain.TUNNEL, Terrain.BRIDGE)):
        raise Refusal(f"There is nowhere to land. Wait until the train is past the {feature.kind}.")


def unhorse(scene: Scene, table: Table, hero: Hero) -> None:
    sf = sf_at(scene, hero.car)
    table.outcome(hero, "is unhorsed")
    land(scene, table, hero, dice(sf, 4, sf), f"{hero} is thrown from the saddle")


def land(scene: Scene, table: Table, hero: Hero, pool: Pool, why: str, *, free_soak: bool = False) -> None:
    """A fall from a horse, a flinging or a jump: terrain adds to it, and the wheels are close."""
    if terrain := TERRAIN_DAMAGE(scene):
        pool = Pool((*pool.dice, (terrain.count, terrain.sides)), pool.bonus + terrain.bonus)
        table.note(f"The terrain adds {terrain}.")
    hit_the_ground(scene, hero)
    damage(scene, table, hero, pool, why, free_soak=free_soak)
    if hero.sheet.incapacitated and (sf := sf_at(scene, hero.car)):
        hero.sheet.wheels = sf
        table.suggest(f"Marshal: {hero} goes under the wheels", wheels, hero)


@action(
    "Rule that someone whom a fall has Incapacitated went under the wheels",
    name="wheels",
    label="Under the wheels",
    rule="marshal",
    gm=True,
    odds=False,
    offers=offered_if(lambda scene, hero: hero.sheet.wheels),
)
def wheels(scene: Scene, table: Table, hero: Hero) -> None:
    sf, hero.sheet.wheels = hero.sheet.wheels, 0
    if not sf:
        raise Refusal(
            f"{hero} is clear of the wheels. They take someone once, and only after a jump, "
            "a flinging or a fall from a horse has left them Incapacitated or dead."
        )
    table.title(f"{hero} goes under the wheels (SF {sf})")
    damage(scene, table, hero, dice(sf, 20, sf), "The train rolls on")


def fall_to_the_tracks(scene: Scene, table: Table, hero: Hero, *, plus_sf: bool = True) -> None:
    sf = sf_at(scene, hero.car)
    hit_the_ground(scene, hero)
    table.outcome(hero, "falls under the train")
    damage(scene, table, hero, dice(sf, 20, sf if plus_sf else 0), f"{hero} falls to the tracks")


def fall_between(scene: Scene, table: Table, hero: Hero, gap: int, *, critical: bool) -> None:
    """2d6+10, and after a Critical Failure the tracks as well, as a roll of its own."""
    relocate(hero, Zone.BETWEEN, gap)
    table.outcome(hero, "falls between the cars")
    damage(scene, table, hero, dice(2, 6, 10), f"{hero} crashes down between cars {gap} and {gap + 1}")
    if critical:
        fall_to_the_tracks(scene, table, hero)
