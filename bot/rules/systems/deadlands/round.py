"""What happens as one round gives way to the next."""

from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, engagement, mounts, powers, turns
from bot.rules.systems.deadlands.harm import bleed
from bot.rules.systems.deadlands.sheet import Turn
from bot.rules.systems.deadlands.state import AIMING, DEFENDING, OFF_GUARD, TRICKED, Scene, swade
from bot.rules.systems.deadlands.train import open_gaps, relocate
from bot.rules.train import getaway
from bot.rules.train.presence import loses_the_train

_COASTING_LOSS = 10


def end(scene: Scene, table: Table) -> None:
    for hero in scene.characters:
        sheet = hero.sheet
        turns.drop_stances(scene, hero, AIMING, DEFENDING, OFF_GUARD, TRICKED)
        lost = loses_the_train(scene, hero, sheet.stance.fell) or mounts.drop_back(scene, table, hero)
        if lost and not getaway.gets_away(scene, table, hero):
            relocate(hero, Zone.GONE)
            table.say(f"The train leaves {hero} behind.")
        # In SWADE, someone whose card came up has rolled already.
        if sheet.bleeding and not (swade(scene) and sheet.turn.over):
            table.queue(bleed, hero)
        if sheet.fight.spells:
            table.queue(powers.keep_up, hero)


def begin(scene: Scene, table: Table) -> None:
    action_cards.gather(scene.state, table)
    for hero in scene.characters:
        hero.sheet.turn = Turn()
    for number, car in enumerate(scene.cars, 1):
        if car.adrift:
            car.adrift = max(0, car.adrift - _COASTING_LOSS)
            now = f"slows to {car.adrift} mph" if car.adrift else "rolls to a stop"
            table.say(f"The loose part of the train, from car {number}, {now}.")
    open_gaps(scene)


def take_turns(scene: Scene, table: Table, *, late: bool) -> None:
    """Deal in whoever has no card, and start the turn of whoever is up."""
    engagement.settle_holds(scene)
    for hero in scene.characters:
        hero.sheet.turn.attempting = False
    if scene.round:
        action_cards.deal(scene, table, late=late)
        turns.close_spent_hands(scene)
        turns.start_turn(scene, table)
