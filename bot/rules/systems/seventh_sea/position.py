"""What follows from where two fighters stand: reach, height, Free Raises and the Footwork cap."""

from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.systems.seventh_sea.sheet import Knack, Weapon
from bot.rules.systems.seventh_sea.state import HIGHER_GROUND, PRONE, Hero, Scene, helpless
from bot.rules.systems.seventh_sea.trials import Term, raised
from bot.rules.systems.seventh_sea.turns import phase_for

_LEVELS = {Zone.GROUND: 0, Zone.INSIDE: 1, Zone.SIDE: 1, Zone.RIDING: 1, Zone.ROOF: 2}


def _height_over(who: Hero, other: Hero) -> int:
    return _LEVELS[who.zone] - _LEVELS[other.zone]


def reaches(attacker: Hero, target: Hero, weapon: Weapon) -> bool:
    """House: melee reaches one level up or down, at the same coach."""
    if Zone.GONE in (attacker.zone, target.zone):
        return False
    return weapon.profile.firearm or (attacker.car == target.car and abs(_height_over(attacker, target)) <= 1)


def height_die(scene: Scene, who: Hero, other: Hero) -> bool:
    """Whether `who` has one more unkept die. It does not stack by level."""
    return _height_over(who, other) > 0 and HIGHER_GROUND(scene) == "die"


def shelter(attacker: Hero, target: Hero, weapon: Weapon, free_raises: int) -> Term:
    """The target's Free Raises for cover or for a Large weapon swung inside. Ruling: never both."""
    inside = attacker.zone is Zone.INSIDE
    if target.zone is Zone.INSIDE and not (inside and attacker.car == target.car):
        return raised(free_raises, "for cover", free=True)
    if inside and weapon.profile.large:
        return raised(free_raises, f"against a cramped {weapon}", free=True)
    return Term(0)


def defense_rank(who: Hero, knack: Knack) -> int:
    """Balance or Drive Carriage, whichever is better, caps Footwork for someone on top."""
    sheet = who.sheet
    if knack is Knack.PARRY and (blade := sheet.blade):
        return sheet.parry(blade)
    capped = knack is Knack.FOOTWORK and who.zone is Zone.ROOF
    return min(sheet.rank(knack), sheet.rank(sheet.roof_knack)) if capped else sheet.rank(knack)


def defense_text(who: Hero, knack: Knack) -> str:
    full, counts = who.sheet.rank(knack), defense_rank(who, knack)
    if knack is Knack.FOOTWORK and counts < full:
        return f"{knack.label} {full} capped at {counts} on the roof"
    return f"{knack.label} {counts}"


def passive_defense(who: Hero, *, gunfire: bool = False) -> Term:
    """Ruling: the better of Footwork and Parry, which needs a blade and does not stop a bullet."""
    sheet = who.sheet
    if down := helpless(who) or (PRONE if conditions.has(who, PRONE) else ""):
        return Term(5, down)
    if sheet.squad:
        return Term(5 * (sheet.threat + 1), f"Threat {sheet.threat}")
    footwork = defense_rank(who, Knack.FOOTWORK)
    parry = 0 if gunfire else max(map(sheet.parry, sheet.blades), default=0)
    if parry > footwork:
        return Term(5 + 5 * parry, f"{Knack.PARRY.label} {parry}")
    return Term(5 + 5 * footwork, defense_text(who, Knack.FOOTWORK))


def tn_to_hit(scene: Scene, attacker: Hero, target: Hero, weapon: Weapon) -> tuple[Term, ...]:
    higher = _height_over(target, attacker) > 0 and HIGHER_GROUND(scene) == "tn"
    reeling = target.sheet.open_until and phase_for(scene, attacker) <= target.sheet.open_until
    return (
        Term(5, "guard open") if reeling else passive_defense(target, gunfire=weapon.profile.firearm),
        shelter(attacker, target, weapon, 1),
        Term(5 if higher else 0, "higher ground"),
    )


def cramped_defense(who: Hero, knack: Knack, blade: Weapon | None = None) -> Term:
    """Inside, it takes a Raise to dodge, or to parry with a Large weapon."""
    if who.zone is not Zone.INSIDE:
        return Term(0)
    if knack is not Knack.PARRY:
        return raised(1, "to dodge inside")
    blade = blade or who.sheet.blade
    return raised(1, f"to parry with a {blade} inside") if blade and blade.profile.large else Term(0)
