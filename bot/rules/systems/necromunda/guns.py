"""One attack with a gun, a grenade or the Defence Cannon."""

from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import areas, perks, train
from bot.rules.systems.necromunda.armour import victim_of
from bot.rules.systems.necromunda.attacks import Wielded, befall, pin_by_fire
from bot.rules.systems.necromunda.checks import Modifiers, cool_check, explained, own_modifiers
from bot.rules.systems.necromunda.gangs import enemies, in_play, is_down, on_board
from bot.rules.systems.necromunda.harm import take_out
from bot.rules.systems.necromunda.rolls import D6Check, Firepower, MarkedCheck, Pool
from bot.rules.systems.necromunda.sheet import Status, Weapon
from bot.rules.systems.necromunda.state import PITCH_BLACK, Fighter, Scene
from bot.rules.systems.necromunda.summed import AtTable, Roller, Summed
from bot.rules.systems.necromunda.train import Cannon, Place, place_of
from bot.rules.systems.necromunda.wounding import Attack, Fate, Victim, land

CANNON = Weapon("Defence Cannon", 12, 24, short_accuracy=1, strength=4, ap=-1, ammo=4, rapid_fire=2)
CANNON_SKILL = 4
FAILURES_TO_JAM = 2
SURVIVES_UNSTABLE = 4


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
    first_of_two: bool = False
    """A second shot follows, if this one leaves its target and its gunner in the battle."""

    @property
    def reach(self) -> int:
        """A grenade's range is a multiple of its thrower's Strength."""
        return self.weapon.long * (self.gunner.sheet.strength if self.gunner and self.weapon.thrown else 1)

    def wielded(self, scene: Scene, at: Place | None = None) -> Wielded:
        short = at and not self.weapon.thrown and self.place.away(at) <= self.weapon.short
        return Wielded.of(scene, self.gunner, self.weapon, "shooting", *(["short"] if short else []))

    def range_to(self, target: Fighter) -> int:
        return self.place.away(place_of(target))

    def obstacle(self, scene: Scene, target: Fighter) -> str:
        """Why it cannot fire at a target, if it cannot."""
        if self.weapon is CANNON and (is_down(target) or not target.zone.aboard):
            return (
                f"A cannon fires only at fighters who are aboard and not Seriously Injured, unlike {target}."
            )
        return self.obstacle_to(scene, place_of(target), target) or lost_in_the_dark(
            scene, self.gunner, target, self.range_to(target)
        )

    def obstacle_to(self, scene: Scene, place: Place, name: object) -> str:
        if (far := self.place.away(place)) > self.reach:
            return f'{name} is {far}" away, and the {self.weapon.name} reaches {self.reach}".'
        if not train.in_sight(scene, self.place, place):
            return f"A High carriage blocks the view of {name} (house rule). Get on a roof, or closer."
        if scene.state.smoke and areas.smoke_between(scene, self.place, place):
            return f"Smoke hides {name} until the round ends."
        if "Template" in self.weapon.traits and not areas.in_template(scene, self.place, place, place):
            return f"A Template keeps to its firer's level and stops at a High carriage, so {name} is safe."
        return ""

    def targets(self, scene: Scene) -> list[Fighter]:
        """Nearest first: a gunner's enemies, or with no gunner anyone."""
        return [other for other in self._by_range(scene) if not self.obstacle(scene, other)]

    def nearest(self, scene: Scene) -> Fighter | None:
        """Ruling: the Seriously Injured are no threat, so they come after everyone else."""
        threats_first = sorted(self._by_range(scene), key=is_down)
        return next((other for other in threats_first if not self.obstacle(scene, other)), None)

    def _by_range(self, scene: Scene) -> list[Fighter]:
        return sorted(enemies(scene, self.gunner) if self.gunner else in_play(scene), key=self.range_to)


class Feed(NamedTuple):
    """How a weapon uses its ammunition."""

    rapid_fire: int
    ammo: int
    grenade: bool
    unstable: bool

    @classmethod
    def of(cls, wielded: Wielded) -> "Feed":
        weapon = wielded.weapon
        return cls(weapon.rapid_fire, weapon.ammo, weapon.thrown, wielded.has("unstable"))


class Discharge(NamedTuple):
    shots: int
    failed_checks: int
    explodes: bool


def discharge(dice: Roller, feed: Feed) -> Discharge:
    """The Firepower dice, and the Ammo checks that they call for. A grenade has just the one check."""
    shots, checks = (1, 1) if feed.grenade else dice.roll(Firepower(feed.rapid_fire), "Firepower")
    if not checks:
        return Discharge(shots, 0, False)
    failed = checks - dice.roll(Pool(checks, feed.ammo, "pass", "passes"), f"Ammo {feed.ammo}+")
    label = f"Unstable: the firer survives on {SURVIVES_UNSTABLE}+"
    explodes = feed.unstable and not dice.roll(D6Check(SURVIVES_UNSTABLE), label)
    return Discharge(shots, min(failed, FAILURES_TO_JAM), explodes)


def _ammo_alone(dice: Roller, feed: Feed) -> Discharge:
    return dice.run(discharge, feed)._replace(shots=0)


def _shots_alone(dice: Roller, feed: Feed) -> int:
    return dice.run(discharge, feed).shots


def _discharge_at_area(table: Table, gun: Gun, feed: Feed) -> tuple[Discharge, int | Summed[int]]:
    """With it, the number of shots.

    A tally reads each outcome by itself, so it lets each victim roll that number, and does not branch on it.
    That will not do where one outcome hangs on several rolls: an Unstable gun's firer, or a second shot.
    """
    dice = AtTable(table, gun.gunner, None)
    if table.tally_only and feed.rapid_fire and not (feed.unstable or gun.first_of_two):
        return dice.run(_ammo_alone, feed), Summed(_shots_alone, (feed,))
    fired = dice.run(discharge, feed)
    return fired, fired.shots


def volley(dice: Roller, feed: Feed, victim: Victim, attack: Attack, face: int) -> tuple[Discharge, Fate]:
    """All that follows a hit die showing `face`, or 0 for a miss. Only a burst's first hit has its 6."""
    fired = dice.run(discharge, feed)
    faces = [face, *repeat(min(face, 5), fired.shots - 1)] if face else []
    hits = tuple((attack, one) for one in faces)
    return fired._replace(shots=0), dice.run(land, victim, hits)


def _settle_aim(table: Table, gun: Gun, *, hit: bool) -> None:
    """Two Sidearms hit if either does, so a miss with the first settles nothing."""
    if hit or not gun.first_of_two:
        table.aim(hit)


def fire(scene: Scene, table: Table, gun: Gun, target: Fighter, modifiers: Modifiers) -> int:
    """One attack: target priority, the hit, Firepower, Ammo, then wounds. Gives the failed Ammo checks."""
    if (wielded := gun.wielded(scene)).covers_an_area or wielded.has("smoke"):
        return fire_at_point(scene, table, gun, place_of(target), modifiers, target)
    meant, target = target, _target_priority(scene, table, gun, target)
    if target is not meant:
        _settle_aim(table, gun, hit=False)
    wielded = gun.wielded(scene, place_of(target))
    attack = wielded.against(scene, target)
    modifiers = hit_modifiers(scene, gun, place_of(target), target, modifiers)
    face = _roll_to_hit(table, gun, modifiers, attack.marks)
    _settle_aim(table, gun, hit=bool(face) and target is meant)
    if face:
        pin_by_fire(scene, table, wielded, target)
    dice = AtTable(table, gun.gunner, target)
    fired, fate = dice.run(volley, Feed.of(wielded), victim_of(scene, target), attack, face)
    befall(scene, table, target, fate, gun.place, wielded)
    return _recoil(scene, table, gun, fired)


def fire_at_point(
    scene: Scene, table: Table, gun: Gun, aim: Place, modifiers: Modifiers, target: Fighter | None = None
) -> int:
    """A Blast, a Template or smoke. Cover improves the victims' saves, and does not spoil the aim."""
    wielded = gun.wielded(scene, aim)
    cover = -modifiers["cover"] if "cover" in modifiers else None
    modifiers = hit_modifiers(scene, gun, aim, None, {**modifiers, "cover": 0})
    hit = wielded.has("template") or bool(_roll_to_hit(table, gun, modifiers))
    _settle_aim(table, gun, hit=hit)
    fired, shots = _discharge_at_area(table, gun, Feed.of(wielded))
    if not (centre := aim if hit else areas.scatter(scene, table, gun.gunner, gun.place, aim)):
        table.say("It flies clear of the train.")
    elif wielded.has("smoke"):
        areas.lay_smoke(scene, table, centre)
    else:
        areas.strike_area(
            scene,
            table,
            wielded,
            gun.place,
            centre,
            target,
            shots=shots,
            cover=cover,
            jointly=gun.first_of_two,
        )
    return _recoil(scene, table, gun, fired)


def _recoil(scene: Scene, table: Table, gun: Gun, fired: Discharge) -> int:
    if fired.explodes and gun.gunner and on_board(gun.gunner):
        table.say(f"The {gun.weapon.name} explodes.")
        take_out(scene, table, gun.gunner)
    return fired.failed_checks


def distraction(scene: Scene, gun: Gun, target: Fighter) -> Fighter | None:
    """The nearer enemy whom a gunner must pass a Cool check to ignore."""
    if not gun.gunner or perks.has(scene, gun.gunner, "free target"):
        return None
    nearest = gun.nearest(scene)
    distracts = nearest and not is_down(nearest) and gun.range_to(nearest) < gun.range_to(target)
    return nearest if distracts else None


def _target_priority(scene: Scene, table: Table, gun: Gun, target: Fighter) -> Fighter:
    """Ruling: a fighter who fails the Cool check fires at the nearest enemy instead."""
    if not (gun.gunner and (nearest := distraction(scene, gun, target))):
        return target
    if cool_check(table, gun.gunner, f"Ignoring {nearest}, who is nearer", {}, scene):
        return target
    table.say(f"The shot goes at {nearest} instead.")
    return nearest


def hit_modifiers(scene: Scene, gun: Gun, at: Place, target: Fighter | None, given: Modifiers) -> Modifiers:
    weapon, wielded = gun.weapon, gun.wielded(scene, at)
    short = "short" in wielded.facts
    return {
        "short range" if short else "long range": weapon.short_accuracy if short else weapon.long_accuracy,
        "cover": -areas.cover_of(target) if target else 0,
        "Engaged target": -1 if target and target.sheet.status is Status.ENGAGED else 0,
        "this round": scene.conditions.get("shooting", 0),
        **wielded.modifiers("hit"),
        **(own_modifiers(gun.gunner) if gun.gunner else {}),
        **given,
    }


def skill_of(gun: Gun) -> int:
    return gun.gunner.sheet.ballistic_skill if gun.gunner else CANNON_SKILL


def to_hit(dice: Roller, skill: int, modifier: int, marks: tuple[int, ...], why: str = "") -> int:
    """The hit die as `MarkedCheck` reads it. Needing 7 or more takes a 6, and then a plain check."""
    label = f"BS {skill}+{why}"
    if skill - modifier <= 6:
        return dice.roll(MarkedCheck(D6Check(skill, modifier), marks), label)
    if not dice.roll(D6Check(6), f"{label} is a long shot, so first a 6"):
        return 0
    return dice.roll(MarkedCheck(D6Check(skill), marks), f"Then plain BS {skill}+")


def _roll_to_hit(table: Table, gun: Gun, modifiers: Modifiers, marks: tuple[int, ...] = ()) -> int:
    dice = AtTable(table, gun.gunner, None)
    return dice.run(to_hit, skill_of(gun), sum(modifiers.values()), marks, explained(modifiers))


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
