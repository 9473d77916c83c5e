"""Being moved against one's will: to the edge of a carriage, or off the train."""

from dataclasses import replace

from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks, train
from bot.rules.systems.necromunda.checks import initiative_check
from bot.rules.systems.necromunda.gangs import on_board
from bot.rules.systems.necromunda.harm import disengage, pin, take_hits
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.train import LENGTH, Place, adjacent, place_of


def throw_off(scene: Scene, table: Table, who: Fighter) -> None:
    disengage(scene, who)
    train.put(who, Place(who.car, Zone.GROUND, who.sheet.inch))
    table.outcome(who, "is Thrown Off")
    table.say(f"{who} is Thrown Off, and lands beside car {who.car}.")
    take_hits(scene, table, who, train.speed(scene, table) + 2)
    catfall = who.sheet.standing and perks.has(scene, who, "soft landing")
    if not (catfall and initiative_check(scene, table, who, f"{catfall}", {})):
        pin(scene, table, who)


def away_from(origin: Place, who: Fighter) -> int:
    """The direction that leads away from a place: 1 for rearwards, which also settles a tie, or -1."""
    return -1 if place_of(who).position < origin.position else 1


def along(who: Fighter, inches: int) -> Place:
    """So many inches rearwards, as far as their carriage goes. The Cabin leaves no room to move."""
    here = place_of(who)
    return here if who.zone is Zone.INSIDE else replace(here, inch=max(0, min(LENGTH, here.inch + inches)))


def shove(scene: Scene, table: Table, who: Fighter, inches: int) -> None:
    """Ruling: a fighter on a side, or moved past a carriage's end, passes a check or is Thrown Off."""
    if not on_board(who) or who.zone is Zone.INSIDE:
        return
    at_an_edge = who.zone is Zone.SIDE or not 0 <= who.sheet.inch + inches <= LENGTH
    train.put(who, along(who, inches))
    opponents = (other for other in scene.characters if other.id in who.sheet.engaged_with)
    if not all(adjacent(who, other) for other in opponents):
        disengage(scene, who)
    table.say(f"{who} is now {place_of(who)}.")
    if at_an_edge and who.zone.aboard and not initiative_check(scene, table, who, f"{who} at the edge", {}):
        throw_off(scene, table, who)
