"""Weapons that are not ready: empty guns, and blades knocked from the hand."""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.sheet import MOST_RANK, Knack, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.turns import act, spend_die
from bot.rules.text.wording import counted
from bot.rules.train.ways import place_of


def discharge(table: Table, who: Hero, gun: Weapon) -> None:
    """House: the next gun is drawn free."""
    who.sheet.fired[gun] = who.sheet.fired.get(gun, 0) + 1
    left = who.sheet.shots(gun)
    table.note(f"{counted(left, f'loaded {gun}')} left" if left else f"The {gun} is now empty")


def empty_guns(who: Hero) -> list[Weapon]:
    return [gun for gun in who.sheet.arms if who.sheet.fired.get(gun)]


def actions_to_load(who: Hero, gun: Weapon) -> int:
    """Each rank of Reload saves one."""
    return max(1, gun.profile.reload - who.sheet.rank(Knack.RELOAD) - who.sheet.reloading.get(gun, 0))


def _reloads(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for gun in empty_guns(hero):
        left, dice = actions_to_load(hero, gun), len(hero.sheet.action_dice)
        yield Offer(f"{gun.capitalize()}, {counted(left, 'action')} to go", {"gun": gun.value})
        if min(left, dice) > 1:
            yield Offer(
                f"{gun.capitalize()}, for {min(left, dice)} actions", {"gun": gun.value, "actions": dice}
            )


@action(
    "Spend actions reloading: a pistol takes 20 and a musket 30, less your Reload",
    name="reload",
    rule="reload",
    odds=False,
    offers=_reloads,
    rank=Rank.RARE,
)
def reload(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    gun: Annotated[Literal["pistol", "musket"] | None, Help("The first empty one unless you say")] = None,
    actions: Annotated[int, Help("How many of this Round's actions to spend", 1, MOST_RANK)] = 1,
) -> None:
    sheet = hero.sheet
    if not (weapon := next((one for one in empty_guns(hero) if gun in (None, one)), None)):
        raise Refusal(f"{hero} has no empty {gun or 'gun'}.")
    if scene.round and actions > max(1, len(sheet.action_dice)):
        raise Refusal(
            f"{hero} has {counted(len(sheet.action_dice), 'action')} left this Round, not {actions}."
        )
    needed = actions_to_load(hero, weapon)
    act(scene, table, hero, f"reloads the {weapon}")
    for _ in range(min(actions, needed) - 1):
        spend_die(hero)
    if actions < needed:
        sheet.reloading[weapon] = sheet.reloading.get(weapon, 0) + actions
        table.say(f"{counted(needed - actions, 'action')} to go.")
    else:
        sheet.reloading.pop(weapon, None)
        sheet.fired[weapon] -= 1
        table.say("It is loaded.")


def knock_away(table: Table, who: Hero, weapon: Weapon, taker: Hero | None = None) -> None:
    """Ruling: a weapon that drops anywhere but inside or on the ground is lost."""
    lands = not taker and who.zone in (Zone.INSIDE, Zone.GROUND)
    who.sheet.dropped[weapon] = place_of(who) if lands else None
    who.sheet.seized = [other for other in who.sheet.seized if other is not weapon]
    table.outcome(who, "is disarmed")
    if taker:
        _take(taker, weapon)
        table.say(f"{taker} now holds {who}'s {weapon}.")
    else:
        table.say(
            f"{who}'s {weapon} {'clatters down at their feet' if lands else 'spins away, and is lost'}."
        )


def _take(who: Hero, weapon: Weapon) -> None:
    who.sheet.dropped.pop(weapon, None)
    if weapon not in who.sheet.arms:
        who.sheet.seized.append(weapon)


def underfoot(who: Hero) -> list[Weapon]:
    return [weapon for weapon, place in who.sheet.dropped.items() if place == place_of(who)]


@action(
    "Pick up the weapon that was knocked from your hand",
    name="pick-up",
    label="Pick up your weapon",
    rule="swordsman-knacks",
    odds=False,
    command=False,
    rank=Rank.FIRST,
)
def pick_up(scene: Scene, table: Table, hero: Hero) -> None:
    if not (lying := underfoot(hero)):
        raise Refusal(f"No weapon of {hero}'s lies here.")
    act(scene, table, hero, f"snatches up their {lying[0]}")
    _take(hero, lying[0])
