"""What happens as one round gives way to the next."""

from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, turns
from bot.rules.systems.deadlands.harm import bleed
from bot.rules.systems.deadlands.state import Scene
from bot.rules.systems.deadlands.train import open_gaps, relocate
from bot.rules.train.presence import loses_the_train

_COASTING_LOSS = 10


def end(scene: Scene, table: Table) -> None:
    for hero in scene.characters:
        if loses_the_train(scene, hero, hero.sheet.stance.fell):
            relocate(hero, Zone.GONE)
            table.say(f"The train leaves {hero} behind.")
        if hero.sheet.bleeding:
            table.queue(bleed, hero)


def begin(scene: Scene, table: Table) -> None:
    action_cards.gather(scene.state, table)
    for number, car in enumerate(scene.cars, 1):
        if car.adrift:
            car.adrift = max(0, car.adrift - _COASTING_LOSS)
            now = f"slows to {car.adrift} mph" if car.adrift else "rolls to a stop"
            table.say(f"The loose part of the train, from car {number}, {now}.")
    open_gaps(scene)


def take_turns(scene: Scene, table: Table, *, late: bool) -> None:
    """Deal in whoever has no card, and start the turn of whoever is up."""
    if scene.round:
        action_cards.deal(scene, table, late=late)
        turns.start_turn(scene, table)
