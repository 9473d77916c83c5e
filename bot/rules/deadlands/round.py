"""What happens as one round gives way to the next."""

from bot.rules.deadlands import cards, turns
from bot.rules.deadlands.harm import bleed
from bot.rules.deadlands.state import Scene
from bot.rules.deadlands.train import relocate
from bot.rules.scene import Zone
from bot.rules.table import Table

_COASTING_LOSS = 10


def end(scene: Scene, table: Table) -> None:
    for hero in scene.characters:
        fell = hero.sheet.stance.fell
        if fell is not None and fell < scene.round and scene.speed_at(hero.car):
            relocate(hero, Zone.GONE)
            table.say(f"The train leaves {hero} behind.")
        if hero.sheet.bleeding:
            table.queue(bleed, hero)


def begin(scene: Scene, table: Table) -> None:
    cards.gather(scene.state, table)
    for number, car in enumerate(scene.cars, 1):
        if car.adrift:
            car.adrift = max(0, car.adrift - _COASTING_LOSS)
            now = f"slows to {car.adrift} mph" if car.adrift else "rolls to a stop"
            table.say(f"The loose part of the train, from car {number}, {now}.")


def take_turns(scene: Scene, table: Table, *, late: bool) -> None:
    """Deal in whoever has no card, and start the turn of whoever is up."""
    if scene.round:
        cards.deal(scene, table, late=late)
        turns.start_turn(scene, table)
