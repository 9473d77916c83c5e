"""What play always keeps true, and an edited export must prove."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.systems.necromunda import train
from bot.rules.systems.necromunda.gangs import gangs, in_play
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import MOST_CARDS, Fighter, Scene


def check(scene: Scene) -> None:
    train.check_layout(scene.cars)
    state = scene.state
    if scene.speed not in train.SPEEDS and (scene.speed or scene.round):
        raise Refusal(f"Speed runs from 1 to 6, not {scene.speed}.")
    if any(car.adrift is not None for car in scene.cars):
        raise Refusal("Carriages cannot be uncoupled in this scenario.")
    if not {*state.jammed} <= {cannon.key for cannon in train.cannons(scene)}:
        raise Refusal("A jammed cannon is not on the train.")
    if not state.taken.keys() <= {car.id for car in scene.cars}:
        raise Refusal("Cargo was taken from a car that is not on the train.")
    if len({*state.locked}) < len(state.locked):
        raise Refusal("A console is locked twice.")
    if sum(who.zone is Zone.INSIDE for who in in_play(scene)) > train.CABIN_HOLDS:
        raise Refusal("The Cabin holds two fighters, and there are more in it.")
    _check_gangs(scene)
    for who in scene.characters:
        _check_fighter(scene, who)


def _check_gangs(scene: Scene) -> None:
    state, sides = scene.state, {who.side for who in scene.characters}
    if "" in sides or sorted(gang.name for gang in state.gangs) != sorted(sides):
        raise Refusal("Every fighter needs a side, and each side one entry among the gangs.")
    if len(gangs(scene)) > 2:
        raise Refusal("This is a fight between two gangs, and there are more.")
    if not {state.first_choice, state.forward, state.priority, state.turn} <= {"", *sides}:
        raise Refusal("The turn, Priority or deployment belongs to a gang that is not in the scene.")
    if any(len(gang.hand) + len(gang.played) > MOST_CARDS for gang in state.gangs):
        raise Refusal(f"A gang has at most {MOST_CARDS} tactics cards.")
    if (activation := state.activation) and not (scene.round and scene.character(activation.who)):
        raise Refusal("The activation belongs to nobody in the battle.")
    if activation and len(activation.used) > activation.spent:
        raise Refusal("The activation lists more actions than it has spent.")


def _check_fighter(scene: Scene, who: Fighter) -> None:
    sheet = who.sheet
    if sheet.wounds > sheet.full_wounds:
        raise Refusal(f"{who.name} has more Wounds left than their card gives.")
    if sheet.toughness_now < 1 and sheet.status is not Status.OUT_OF_ACTION:
        raise Refusal(f"{who.name} has no Toughness left, so must be Out of Action.")
    if who.zone is Zone.INSIDE and train.place_of(who) != train.CABIN:
        raise Refusal(f"{who.name} is in the Cabin, which is {train.LENGTH} inches along the Engine.")
    foes = [scene.character(foe) for foe in sheet.engaged_with]
    mutual = all(foe and foe is not who and who.id in foe.sheet.engaged_with for foe in foes)
    if not mutual or bool(foes) != (sheet.status is Status.ENGAGED):
        raise Refusal(f"{who.name} must be Engaged exactly when an enemy is Engaged with them.")
