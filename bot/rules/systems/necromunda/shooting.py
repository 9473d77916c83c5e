"""The actions of a fighter with a gun: shooting, aiming and reloading."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import areas, perks
from bot.rules.systems.necromunda.checks import Modifiers
from bot.rules.systems.necromunda.gangs import check_enemy, enemies, on_board
from bot.rules.systems.necromunda.guns import FAILURES_TO_JAM, Gun, fire, fire_at_point
from bot.rules.systems.necromunda.rolls import D6Check
from bot.rules.systems.necromunda.sheet import Status, Weapon
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.train import place_of
from bot.rules.systems.necromunda.turns import ACTIONS, Cost, Deed, check_able, offered_for, spend
from bot.rules.systems.necromunda.ways import destinations, find_goal
from bot.rules.text.names import choose
from bot.rules.text.wording import counted

SHOOT = Deed("Shoot", Cost.BASIC)
FAST_SHOT = Deed("Shoot", Cost.SIMPLE)
UNWIELDY_SHOT = Deed("Shooting an Unwieldy weapon", Cost.DOUBLE)
AIM = Deed("Aim", Cost.BASIC)
RELOAD = Deed("Reload", Cost.SIMPLE, (Status.ACTIVE, Status.PINNED))

_COVER = {"none": 0, "partial": -1, "full": -2}
_TARGETS_OFFERED = 6


def _weapon_names(scene: Scene, who: Fighter | None) -> list[str]:
    return [weapon.name for weapon in who.sheet.weapons] if who else []


Target = Annotated[Fighter | None, Help("The nearest enemy, unless you say")]
WeaponName = Annotated[str, Help("Which weapon", complete=_weapon_names)]


def named(weapons: list[Weapon], typed: str) -> list[Weapon]:
    """The weapons that a name means, or with no name all of them."""
    name = choose(typed, (weapon.name for weapon in weapons), "such weapon as") if typed else None
    return [weapon for weapon in weapons if name in (None, weapon.name)]


def loaded(who: Fighter, typed: str = "") -> list[Gun]:
    """The guns that can fire, with grenades last."""
    if who.sheet.cannot_shoot:
        raise Refusal(f"{who} has no Ballistic Skill, and cannot shoot.")
    if not who.sheet.guns:
        raise Refusal(f"{who} has no gun.")
    meant = named(who.sheet.guns, typed)
    if not (guns := [gun for gun in meant if not gun.jammed]):
        raise Refusal(f"{who}'s {meant[0].name} is {trouble(meant[0])} for the rest of the battle.")
    if all(gun.empty for gun in guns):
        raise Refusal(f"{who}'s {guns[0].name} is empty. Use `/necromunda reload`.")
    ready = sorted((gun for gun in guns if not gun.empty), key=lambda gun: gun.thrown)
    return [Gun(weapon, place_of(who), who) for weapon in ready]


def trouble(weapon: Weapon) -> str:
    if weapon.jammed:
        return "used up" if weapon.thrown or "Limited" in weapon.traits else "jammed"
    return "empty" if weapon.empty else ""


def deed_of(scene: Scene, gun: Gun) -> Deed:
    wielded = gun.wielded(scene)
    if wielded.has("unwieldy"):
        return UNWIELDY_SHOT
    return FAST_SHOT if wielded.has("fast shot") else SHOOT


def take_aim(scene: Scene, who: Fighter, guns: list[Gun], target: Fighter | None) -> tuple[Gun, Fighter]:
    """The first gun that bears on the target, or with none named on the nearest enemy."""
    guns = [gun for gun in guns if not gun.wielded(scene).has("smoke")] or guns
    target = target or next(filter(None, (gun.nearest(scene) for gun in guns)), None)
    if not (target := target or next(iter(enemies(scene, who)), None)):
        raise Refusal(f"{who} has no enemy to shoot at.")
    check_enemy(who, target)
    gun = next((gun for gun in guns if not gun.obstacle(scene, target)), guns[0])
    if obstacle := gun.obstacle(scene, target):
        raise Refusal(obstacle)
    return gun, target


def loose_off(scene: Scene, table: Table, who: Fighter, gun: Gun, target: Fighter, given: Modifiers) -> None:
    verb = "throws" if gun.weapon.thrown else "shoots"
    table.title(f'{who} {verb} at {target} ({gun.weapon.name}, {gun.range_to(target)}")')
    who.sheet.aiming, who.sheet.fired = False, True
    _run_dry(scene, table, who, gun, fire(scene, table, gun, target, given))


def _run_dry(scene: Scene, table: Table, who: Fighter, gun: Gun, failed: int) -> None:
    """A failed Ammo check empties every profile of a gun, and two jam it."""
    if not failed:
        return
    weapon, jams = gun.weapon, failed >= FAILURES_TO_JAM
    for profile in who.sheet.profiles_of(weapon):
        profile.empty, profile.jammed = True, profile.jammed or jams
    if weapon.thrown or gun.wielded(scene).has("limited"):
        weapon.jammed, fate = True, "is used up"
    else:
        fate = "jams for the rest of the battle" if jams else "runs out of ammo"
    table.outcome(None, f"The {weapon.name} {fate}")
    table.say(f"The {weapon.name} {fate}.")


def sidearms(guns: list[Gun], who: Fighter) -> list[Gun]:
    """One profile of each Sidearm."""
    by_gun = {id(who.sheet.profiles_of(gun.weapon)[0]): gun for gun in guns[::-1] if gun.weapon.sidearm}
    return list(by_gun.values())[::-1]


def _shot_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    try:
        guns = loaded(who)
    except Refusal:
        return
    for name, gun in {gun.weapon.name: gun for gun in guns}.items():
        wielded = gun.wielded(scene)
        if wielded.has("smoke"):
            yield Offer(f"{name.capitalize()}, here", {"weapon": name, "at": who.name})
            continue
        for target in gun.targets(scene)[: None if len(guns) == 1 else _TARGETS_OFFERED]:
            label = f'{target} ({gun.range_to(target)}"), {name}'
            if wielded.covers_an_area:
                label += _catches(scene, who, gun, target)
            yield Offer(label, {"target": target, "weapon": name})
    if len(pair := sidearms(guns, who)) > 1:
        for target in pair[0].targets(scene)[:_TARGETS_OFFERED]:
            yield Offer(
                f'{target} ({pair[0].range_to(target)}"), both pistols', {"target": target, "both": True}
            )


def _catches(scene: Scene, who: Fighter, gun: Gun, target: Fighter) -> str:
    under = areas.caught(scene, gun.wielded(scene), gun.place, place_of(target), target)
    friendly = [other.side == who.side for other in under if not other.hidden]
    own = f", {sum(friendly)} of yours" if any(friendly) else ""
    return f": {counted(friendly.count(False), 'foe')}{own}"


@action(
    "Shoot at an enemy in range and in sight",
    name="shoot",
    rule="shooting",
    offers=offered_for(SHOOT, _shot_offers),
    aim="to hit",
    rank=Rank.LIKELY,
)
def shoot(
    scene: Scene,
    table: Table,
    who: Fighter,
    *,
    target: Target = None,
    weapon: WeaponName = "",
    cover: Annotated[Literal["none", "partial", "full"] | None, Help("If your table shows otherwise")] = None,
    modifier: Modifier = 0,
    at: Annotated[str, Help("For a Blast or smoke: a place to aim at", complete=destinations)] = "",
    both: Annotated[bool, Help("Fire two Sidearms, each at -1")] = False,
    second: Annotated[Fighter | None, Help("A Gunfighter's target for the second Sidearm")] = None,
) -> None:
    check_able(table, who, SHOOT)
    guns, modifiers = loaded(who, weapon), {"aimed": int(who.sheet.aiming), "modifier": modifier}
    if cover:
        modifiers["cover"] = _COVER[cover]
    if at and (target or both or second):
        raise Refusal("Aim at a place or at a fighter, but not both.")
    if at:
        _shoot_at_place(scene, table, who, guns, at, modifiers)
    elif both or second:
        _shoot_twice(scene, table, who, target, second, modifiers)
    else:
        gun, target = take_aim(scene, who, guns, target)
        spend(scene, table, who, deed_of(scene, gun))
        loose_off(scene, table, who, gun, target, modifiers)


def _shoot_at_place(
    scene: Scene, table: Table, who: Fighter, guns: list[Gun], at: str, modifiers: Modifiers
) -> None:
    gun = next((gun for gun in guns if any(map(gun.wielded(scene).has, ("blast", "smoke")))), None)
    if not gun:
        raise Refusal("Only a Blast or smoke is aimed at a place. Give a target instead.")
    spend(scene, table, who, deed_of(scene, gun))
    goal = find_goal(scene, who, at, going=False)
    if obstacle := gun.obstacle_to(scene, goal.place, goal.name):
        raise Refusal(obstacle[0].upper() + obstacle[1:])
    table.title(f"{who} aims the {gun.weapon.name} at a point {goal.place}")
    who.sheet.aiming, who.sheet.fired = False, True
    _run_dry(scene, table, who, gun, fire_at_point(scene, table, gun, goal.place, modifiers))


def _shoot_twice(
    scene: Scene, table: Table, who: Fighter, target: Fighter | None, second: Fighter | None, given: Modifiers
) -> None:
    pair, gunfighter = sidearms(loaded(who), who), perks.has(scene, who, "gunfighter")
    if len(pair) < 2:
        raise Refusal(f"{who} needs two loaded Sidearms to fire both.")
    if second and not gunfighter:
        raise Refusal("Only a Gunfighter can give two Sidearms separate targets. Use `both`.")
    first_gun, target = take_aim(scene, who, [replace(pair[0], first_of_two=True)], target)
    second_gun, second = take_aim(scene, who, [pair[1]], second or target)
    spend(scene, table, who, deed_of(scene, first_gun))
    for gun, mark in ((first_gun, target), (second_gun, second)):
        if on_board(who) and on_board(mark):
            loose_off(scene, table, who, gun, mark, {**given, "two Sidearms": 0 if gunfighter else -1})


def _aim_offers(scene: Scene, who: Fighter) -> list[Offer]:
    return [Offer("")] if any(_shot_offers(scene, who)) else []


@action(
    "Take aim, for +1 on the shot that follows",
    name="aim",
    rule="shooting",
    offers=offered_for(AIM, _aim_offers),
)
def aim(scene: Scene, table: Table, who: Fighter) -> None:
    activation = spend(scene, table, who, AIM)
    guns = loaded(who)
    if who.sheet.aiming:
        raise Refusal(f"{who} is already aiming. Now use `/necromunda shoot`.")
    if activation.spent == ACTIONS or all(deed_of(scene, gun) is UNWIELDY_SHOT for gun in guns):
        raise Refusal(f"Aiming would leave {who} too few actions to shoot with. Shoot now instead.")
    who.sheet.aiming = True
    table.title(f"{who} takes aim (+1 to hit)")


def _reload_offers(scene: Scene, who: Fighter) -> list[Offer]:
    empty = {gun.stem: gun.name for gun in who.sheet.guns[::-1] if gun.empty and not gun.jammed}
    return [Offer(stem.capitalize(), {"weapon": name}, explain=True) for stem, name in empty.items()][::-1]


@action(
    "Reload an empty gun by passing its Ammo check",
    name="reload",
    rule="shooting",
    offers=_reload_offers,
    aim="to reload",
    rank=Rank.LIKELY,
)
def reload(
    scene: Scene, table: Table, who: Fighter, *, weapon: WeaponName = "", modifier: Modifier = 0
) -> None:
    spend(scene, table, who, RELOAD)
    empty = [gun for gun in named(who.sheet.guns, weapon) if gun.empty and not gun.jammed]
    if not empty:
        raise Refusal(f"{who} has nothing to reload: a gun must be empty, and not jammed.")
    if not (gun := next((gun for gun in empty if not perks.held(scene, who, gun).bonus("scarce")), None)):
        raise Refusal(f"The {empty[0].stem} is Scarce, and cannot be reloaded.")
    table.title(f"{who} reloads the {gun.name}")
    if plentiful := perks.held(scene, who, gun).bonus("plentiful"):
        table.note(f"{plentiful}: it takes no check.")
    elif not table.aim(bool(table.roll(D6Check(gun.ammo, modifier), f"Ammo {gun.ammo}+", who))):
        return
    for profile in who.sheet.profiles_of(gun):
        profile.empty = profile.jammed
