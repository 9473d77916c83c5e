"""Guns, and the Defence Cannon."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, action
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import train
from bot.rules.systems.necromunda.checks import Modifiers, cool_check, explained
from bot.rules.systems.necromunda.gangs import check_enemy, enemies, in_play, is_down
from bot.rules.systems.necromunda.harm import pin, take_hits
from bot.rules.systems.necromunda.rolls import D6Check, Firepower, Pool
from bot.rules.systems.necromunda.sheet import Status, Weapon
from bot.rules.systems.necromunda.state import PITCH_BLACK, Fighter, Scene
from bot.rules.systems.necromunda.train import Cannon, Place, place_of
from bot.rules.systems.necromunda.turns import ACTIONS, Cost, Deed, spend
from bot.rules.text.names import choose

SHOOT = Deed("Shoot", Cost.BASIC)
AIM = Deed("Aim", Cost.BASIC)
RELOAD = Deed("Reload", Cost.SIMPLE, (Status.ACTIVE, Status.PINNED))

CANNON = Weapon("Defence Cannon", 12, 24, short_accuracy=1, strength=4, ap=-1, ammo=4, rapid_fire=2)
CANNON_SKILL = 4
FAILURES_TO_JAM = 2
_COVER = {"none": 0, "partial": -1, "full": -2}


def _weapon_names(scene: Scene, who: Fighter | None) -> list[str]:
    return [weapon.name for weapon in who.sheet.weapons] if who else []


Target = Annotated[Fighter | None, Help("The nearest enemy, unless you say")]
WeaponName = Annotated[str, Help("Which weapon", complete=_weapon_names)]


def lost_in_the_dark(scene: Scene, seeker: Fighter | None, target: Fighter, far: int) -> str:
    """Why Pitch Black hides a target from a shot or a charge, if it does."""
    sees = 12 if seeker and seeker.sheet.photo_goggles else 3
    if scene.conditions.get(PITCH_BLACK) and far > sees and not target.sheet.fired:
        return f'It is Pitch Black, and {target} is more than {sees}" away and has not fired this round.'
    return ""


@dataclass(frozen=True)
class Gun:
    """A weapon where it stands, and who is behind it. The train's own defences have no gunner."""

    weapon: Weapon
    place: Place
    gunner: Fighter | None

    def range_to(self, target: Fighter) -> int:
        return self.place.away(place_of(target))

    def obstacle(self, scene: Scene, target: Fighter) -> str:
        """Why it cannot fire at a target, if it cannot."""
        far = self.range_to(target)
        if self.weapon is CANNON and (is_down(target) or not target.zone.aboard):
            return (
                f"A cannon fires only at fighters who are aboard and not Seriously Injured, unlike {target}."
            )
        if far > self.weapon.long:
            return f'{target} is {far}" away, and the {self.weapon.name} reaches {self.weapon.long}".'
        if not train.in_sight(scene, self.place, place_of(target)):
            return f"A High carriage blocks the view of {target} (house rule). Get on a roof, or closer."
        return lost_in_the_dark(scene, self.gunner, target, far)

    def targets(self, scene: Scene) -> list[Fighter]:
        """Nearest first: a gunner's enemies, or with no gunner anyone."""
        return [other for other in self._by_range(scene) if not self.obstacle(scene, other)]

    def nearest(self, scene: Scene) -> Fighter | None:
        """Ruling: the Seriously Injured are no threat, so they come after everyone else."""
        threats_first = sorted(self._by_range(scene), key=is_down)
        return next((other for other in threats_first if not self.obstacle(scene, other)), None)

    def _by_range(self, scene: Scene) -> list[Fighter]:
        return sorted(enemies(scene, self.gunner) if self.gunner else in_play(scene), key=self.range_to)


def fire(scene: Scene, table: Table, gun: Gun, target: Fighter, modifiers: Modifiers) -> int:
    """One attack: target priority, the hit, Firepower, Ammo, then wounds. Gives the failed Ammo checks."""
    weapon, gunner, meant = gun.weapon, gun.gunner, target
    target = _target_priority(scene, table, gun, target)
    hit = _hits(scene, table, gun, target, modifiers)
    table.aim(hit and target is meant)
    burst = table.roll(Firepower(weapon.rapid_fire), "Firepower", gunner)
    failed = burst.ammo_checks
    if failed:
        failed -= table.roll(Pool(failed, weapon.ammo, "pass", "passes"), f"Ammo {weapon.ammo}+", gunner)
    if hit:
        if target.sheet.status is Status.ACTIVE:
            pin(scene, table, target)
        take_hits(
            scene,
            table,
            target,
            weapon.strength,
            hits=burst.hits,
            ap=weapon.ap,
            damage=weapon.damage,
            by=gunner,
        )
    return failed


def _target_priority(scene: Scene, table: Table, gun: Gun, target: Fighter) -> Fighter:
    """Ruling: a fighter who fails the Cool check fires at the nearest enemy instead."""
    nearest = gun.nearest(scene) if gun.gunner else None
    if not (gun.gunner and nearest) or is_down(nearest) or gun.range_to(nearest) >= gun.range_to(target):
        return target
    if cool_check(table, gun.gunner, f"Ignoring {nearest}, who is nearer", {}):
        return target
    table.say(f"The shot goes at {nearest} instead.")
    return nearest


def _hits(scene: Scene, table: Table, gun: Gun, target: Fighter, given: Modifiers) -> bool:
    weapon, skill = gun.weapon, gun.gunner.sheet.ballistic_skill if gun.gunner else CANNON_SKILL
    short = gun.range_to(target) <= weapon.short
    modifiers = {
        "short range" if short else "long range": weapon.short_accuracy if short else weapon.long_accuracy,
        "cover": -((target.zone is Zone.INSIDE) + target.sheet.in_cover),
        "Engaged target": -(target.sheet.status is Status.ENGAGED),
        "this round": scene.conditions.get("shooting", 0),
        **given,
    }
    total, label = sum(modifiers.values()), f"BS {skill}+{explained(modifiers)}"
    if skill - total <= 6:
        return bool(table.roll(D6Check(skill, total), label, gun.gunner))
    return bool(
        table.roll(D6Check(6), f"{label} is a long shot, so first a 6", gun.gunner)
        and table.roll(D6Check(skill), f"Then plain BS {skill}+", gun.gunner)
    )


def working_cannons(scene: Scene) -> list[Cannon]:
    return [cannon for cannon in train.cannons(scene) if cannon.key not in scene.state.jammed]


def fire_cannon(scene: Scene, table: Table, cannon: Cannon, gunner: Fighter | None, target: Fighter) -> None:
    """Ruling: it never runs dry, so only a double Ammo failure matters, and that jams it for good."""
    gun = Gun(CANNON, cannon.place, gunner)
    table.say(f'{str(cannon).capitalize()} fires at {target}, {gun.range_to(target)}" away.')
    if fire(scene, table, gun, target, {}) >= FAILURES_TO_JAM:
        scene.state.jammed.append(cannon.key)
        table.outcome(None, "The cannon jams")
        table.say("The cannon jams for the rest of the battle.")


def named(weapons: list[Weapon], typed: str) -> list[Weapon]:
    """The weapons that a name means, or with no name all of them."""
    name = choose(typed, (weapon.name for weapon in weapons), "such weapon as") if typed else None
    return [weapon for weapon in weapons if name in (None, weapon.name)]


def _loaded(who: Fighter, typed: str = "") -> list[Weapon]:
    if not who.sheet.guns:
        raise Refusal(f"{who} has no gun.")
    guns = [gun for gun in named(who.sheet.guns, typed) if not gun.jammed]
    if not guns:
        raise Refusal(f"{who}'s gun is jammed for the rest of the battle.")
    if all(gun.empty for gun in guns):
        raise Refusal(f"{who}'s {guns[0].name} is empty. Use `/necromunda reload`.")
    return [gun for gun in guns if not gun.empty]


def _shot_offers(scene: Scene, who: Fighter) -> Iterator[Offer]:
    for name, weapon in {gun.name: gun for gun in who.sheet.guns}.items():
        gun = Gun(weapon, place_of(who), who)
        for target in gun.targets(scene):
            yield Offer(f'{target} ({gun.range_to(target)}"), {name}', {"target": target, "weapon": name})


@action(
    "Shoot at an enemy in range and in sight",
    name="shoot",
    rule="shooting",
    offers=_shot_offers,
    aim="to hit",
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
) -> None:
    spend(scene, table, who, SHOOT)
    guns = [Gun(loaded, place_of(who), who) for loaded in _loaded(who, weapon)]
    target = target or next(filter(None, (gun.nearest(scene) for gun in guns)), None)
    if not (target := target or next(iter(enemies(scene, who)), None)):
        raise Refusal(f"{who} has no enemy to shoot at.")
    check_enemy(who, target)
    gun = next((gun for gun in guns if not gun.obstacle(scene, target)), guns[0])
    if obstacle := gun.obstacle(scene, target):
        raise Refusal(obstacle)

    table.title(f'{who} shoots at {target} ({gun.weapon.name}, {gun.range_to(target)}")')
    modifiers = {"aimed": int(who.sheet.aiming), "modifier": modifier}
    if cover:
        modifiers["cover"] = _COVER[cover]
    who.sheet.aiming, who.sheet.fired = False, True
    if failed := fire(scene, table, gun, target, modifiers):
        gun.weapon.empty, gun.weapon.jammed = True, failed >= FAILURES_TO_JAM
        fate = "jams for the rest of the battle" if gun.weapon.jammed else "runs out of ammo"
        table.outcome(None, f"The {gun.weapon.name} {fate}")
        table.say(f"The {gun.weapon.name} {fate}.")


def _aim_offers(scene: Scene, who: Fighter) -> list[Offer]:
    return [Offer("")] if any(_shot_offers(scene, who)) else []


@action("Take aim, for +1 on the shot that follows", name="aim", rule="shooting", offers=_aim_offers)
def aim(scene: Scene, table: Table, who: Fighter) -> None:
    activation = spend(scene, table, who, AIM)
    _loaded(who)
    if who.sheet.aiming:
        raise Refusal(f"{who} is already aiming. Now use `/necromunda shoot`.")
    if activation.spent == ACTIONS:
        raise Refusal(f"Aiming would leave {who} no action to shoot with. Shoot now instead.")
    who.sheet.aiming = True
    table.title(f"{who} takes aim (+1 to hit)")


def _reload_offers(scene: Scene, who: Fighter) -> list[Offer]:
    empty = dict.fromkeys(gun.name for gun in who.sheet.guns if gun.empty)
    return [Offer(name.capitalize(), {"weapon": name}) for name in empty]


@action(
    "Reload an empty gun by passing its Ammo check", name="reload", rule="shooting", offers=_reload_offers
)
def reload(
    scene: Scene, table: Table, who: Fighter, *, weapon: WeaponName = "", modifier: Modifier = 0
) -> None:
    spend(scene, table, who, RELOAD)
    gun = next((gun for gun in named(who.sheet.guns, weapon) if gun.empty and not gun.jammed), None)
    if not gun:
        raise Refusal(f"{who} has nothing to reload: a gun must be empty, and not jammed.")
    table.title(f"{who} reloads the {gun.name}")
    gun.empty = not table.aim(bool(table.roll(D6Check(gun.ammo, modifier), f"Ammo {gun.ammo}+", who)))
