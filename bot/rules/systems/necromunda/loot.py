"""What the gangs came for: the caskets, and the two consoles."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, NamedTuple

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import hazards, train
from bot.rules.systems.necromunda.checks import intelligence_check
from bot.rules.systems.necromunda.gangs import check_present, gang_of, score_line
from bot.rules.systems.necromunda.guns import CANNON, Gun, fire_cannon, working_cannons
from bot.rules.systems.necromunda.state import Console, Fighter, Scene
from bot.rules.systems.necromunda.train import SPEEDS, Cannon, Place, place_of, within_reach
from bot.rules.systems.necromunda.turns import Cost, Deed, spend
from bot.rules.systems.necromunda.ways import stock_left
from bot.rules.text.wording import listed

THROW_CARGO = Deed("Throw Cargo", Cost.BASIC)
USE_CONSOLE = Deed("Use Console", Cost.BASIC)

CONSOLE_CARGO = 3


class Effect(StrEnum):
    LOCK_FRONT = "lock-front"
    LOCK_REAR = "lock-rear"
    UNLOCK = "unlock"
    FASTER = "faster"
    SLOWER = "slower"
    STEAM = "steam"
    CANNON = "cannon"
    CARGO = "cargo"


class _Task(NamedTuple):
    difficulty: int
    purpose: str


_EFFECTS = {
    Effect.CARGO: _Task(-1, "dump 3 cargo"),
    Effect.FASTER: _Task(0, "speed the train up"),
    Effect.SLOWER: _Task(0, "slow the train down"),
    Effect.CANNON: _Task(-2, "fire a cannon"),
    Effect.STEAM: _Task(-1, "vent steam"),
    Effect.LOCK_FRONT: _Task(-3, "lock the front console"),
    Effect.LOCK_REAR: _Task(-3, "lock the rear console"),
    Effect.UNLOCK: _Task(-4, "unlock it"),
}
_LOCKS = {Effect.LOCK_FRONT: Console.FRONT, Effect.LOCK_REAR: Console.REAR}
_THROTTLE = {Effect.FASTER: 1, Effect.SLOWER: -1}


def difficulty(effect: Effect) -> int:
    return _EFFECTS[effect].difficulty


def at_casket(scene: Scene, who: Fighter) -> bool:
    return has_casket(scene, place_of(who))


def has_casket(scene: Scene, place: Place) -> bool:
    """Whether a casket is within reach of a place."""
    carries_one = train.CASKET in scene.car(place.car).features
    return carries_one and within_reach(place, train.middle(scene, place.car))


@action(
    "Throw a piece of cargo off the train, for 1 point",
    name="cargo",
    label="Throw cargo",
    rule="cargo",
    rank=Rank.FIRST,
)
def cargo(scene: Scene, table: Table, who: Fighter) -> None:
    spend(scene, table, who, THROW_CARGO)
    if not at_casket(scene, who):
        raise Refusal(
            f'{who} must be within 1" of a casket, which on a High carriage is on the roof. '
            "Use `/necromunda move to:casket`."
        )
    if (left := stock_left(scene, who.car)) == 0:
        raise Refusal(f"The casket on car {who.car} is empty. Try another, or a console.")
    taken, car = scene.state.taken, scene.car(who.car)
    taken[car.id] = taken.get(car.id, 0) + 1
    table.title(f"{who} heaves cargo off car {who.car}")
    _score(scene, table, who, 1)
    if left:
        table.note(f"Left in this casket: {left - 1}.")


def _score(scene: Scene, table: Table, who: Fighter, units: int) -> None:
    gang_of(scene, who).cargo += units
    table.say(f"+{units} for {who.side}. Score: {score_line(scene)}.")


def _console_at(scene: Scene, who: Fighter) -> Console | None:
    if who.zone is Zone.INSIDE:
        return Console.FRONT
    return Console.REAR if within_reach(place_of(who), train.console_place(scene, Console.REAR)) else None


def can_score(scene: Scene, who: Fighter) -> bool:
    return at_casket(scene, who) or bool(_console_at(scene, who))


def _console_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    if not (here := _console_at(scene, who)):
        return
    worthwhile = {
        Effect.STEAM: not all(one.hidden for one in hazards.on_the_engine(scene)),
        Effect.FASTER: scene.speed != SPEEDS[-1],
        Effect.SLOWER: scene.speed != SPEEDS[0],
    }
    for effect, task in _EFFECTS.items():
        label = task.purpose.capitalize()
        if effect is Effect.CANNON:
            guns = [Gun(CANNON, cannon.place, who) for cannon in working_cannons(scene)]
            for target in {one.id: one for gun in guns for one in gun.targets(scene)}.values():
                yield Offer(f"{label} at {target}", {"effect": effect.value, "target": target})
        elif not _pointless(scene, here, effect, None) and worthwhile.get(effect, True):
            yield Offer(label, {"effect": effect.value})


@action(
    "Work a console with an Intelligence check",
    name="console",
    label="Console",
    rule="console",
    offers=_console_offers,
    aim="to pass the check",
    rank=Rank.FIRST,
)
def console(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    effect: Annotated[Effect | None, Help("What to make the train do")] = None,
    target: Annotated[Fighter | None, Help("For the cannon: the nearest enemy, unless you say")] = None,
    modifier: Modifier = 0,
) -> None:
    """Ruling: failure does nothing. Odds are given even for an effect that would change nothing just now."""
    spend(scene, table, who, USE_CONSOLE)
    if not (here := _console_at(scene, who)):
        raise Refusal(
            f'{who} must be in the Cabin, or within 1" of the console at the rear of the Caboose. '
            "Use `/necromunda move to:console`."
        )
    if not effect:
        raise Refusal(f"Choose an effect: {listed(Effect, 'or')}.")
    if here in scene.state.locked and effect is not Effect.UNLOCK:
        raise Refusal(f"The {here} console is locked. All that can be tried at it is unlock, at -4.")
    if target and effect is not Effect.CANNON:
        raise Refusal("Only the cannon takes a target. Leave it out.")
    if effect is Effect.CANNON and who.sheet.cannot_shoot:
        raise Refusal(f"{who} has no Ballistic Skill, and cannot fire a cannon.")
    shot = _lay_cannon(scene, who, target) if effect is Effect.CANNON else None
    if (pointless := _pointless(scene, here, effect, shot)) and not table.out_of_turn:
        raise Refusal(pointless)

    task = _EFFECTS[effect]
    table.title(f"{who}, at the {here} console, tries to {task.purpose}")
    modifiers = {"for the task": task.difficulty, "modifier": modifier}
    if not table.aim(intelligence_check(table, who, modifiers, scene)):
        table.say("The console blinks, and does nothing.")
    elif shot:
        cannon, target = shot
        fire_cannon(scene, table, cannon, who, target)
    elif not pointless:
        _obey(scene, table, who, here, effect)


def _lay_cannon(scene: Scene, who: Fighter, target: Fighter | None) -> tuple[Cannon, Fighter] | None:
    """The working cannon nearest to the target, or with none named the shortest shot at any enemy."""
    guns = {cannon: Gun(CANNON, cannon.place, who) for cannon in working_cannons(scene)}
    if target and guns:
        check_present(target)
        shots = [(cannon, target) for cannon, gun in guns.items() if not gun.obstacle(scene, target)]
        if not shots:
            raise Refusal(min(guns.values(), key=lambda gun: gun.range_to(target)).obstacle(scene, target))
    else:
        shots = [(cannon, nearest) for cannon, gun in guns.items() if (nearest := gun.nearest(scene))]
    return min(shots, key=lambda shot: guns[shot[0]].range_to(shot[1]), default=None)


def _pointless(scene: Scene, here: Console, effect: Effect, shot: tuple[Cannon, Fighter] | None) -> str:
    """Why an effect would change nothing, if it would not."""
    if effect is Effect.CANNON and not shot:
        return (
            "No cannon has an enemy in its sights." if working_cannons(scene) else "Every cannon is jammed."
        )
    if effect is Effect.UNLOCK and here not in scene.state.locked:
        return f"The {here} console is not locked."
    if _LOCKS.get(effect) in scene.state.locked:
        return f"The {_LOCKS[effect]} console is already locked."
    return ""


def _obey(scene: Scene, table: Table, who: Fighter, here: Console, effect: Effect) -> None:
    if effect in _LOCKS:
        scene.state.locked.append(_LOCKS[effect])
        table.say(f"The {_LOCKS[effect]} console is locked, to both gangs.")
    elif effect in _THROTTLE:
        before = train.speed(scene, table)
        scene.speed = max(SPEEDS[0], min(SPEEDS[-1], before + _THROTTLE[effect]))
        table.say(f"The train {'holds' if scene.speed == before else 'is now'} at Speed {scene.speed}.")
    elif effect is Effect.UNLOCK:
        scene.state.locked.remove(here)
        table.say(f"The {here} console is unlocked.")
    elif effect is Effect.STEAM:
        table.say("Steam roars over the Engine.")
        table.queue(hazards.steam)
    else:
        table.say("A hatch swings open, and three crates tumble into the dark.")
        _score(scene, table, who, CONSOLE_CARGO)
