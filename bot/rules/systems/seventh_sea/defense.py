"""The Active Defense that a hit offers."""

from dataclasses import replace

from bot.rules.model.events import Choice
from bot.rules.model.scene import Zone
from bot.rules.runtime.odds import percent
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import position
from bot.rules.systems.seventh_sea.sheet import Knack, Trait, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.trials import Term, Trial, passes, trial
from bot.rules.systems.seventh_sea.turns import act, can_react

_TAKE_IT = Choice("take", "Take the hit")


def can_defend(scene: Scene, who: Hero, attacker: Hero, weapon: Weapon) -> bool:
    """Ruling: squads only take their hits, and nobody parries what they cannot see."""
    return not (weapon.profile.firearm or attacker.hidden or who.sheet.squad) and can_react(scene, who)


def defends(scene: Scene, table: Table, who: Hero, attacker: Hero, weapon: Weapon, total: int) -> bool:
    """Offer an Active Defense, and give whether it stopped the hit."""
    if not can_defend(scene, who, attacker, weapon):
        return False
    rolls = _rolls(scene, who, attacker, weapon, total)
    choices = [
        Choice(knack.value, f"{knack.label}: {roll.pool} vs {roll.tn} ({percent(roll.chance)})")
        for knack, roll in rolls.items()
    ]
    cost = f" It costs action die {who.sheet.action_dice[0]}." if who.sheet.action_dice else ""
    answer = table.ask(who, f"{who} is hit by a roll of {total}. Active Defense?{cost}", *choices, _TAKE_IT)
    if answer == _TAKE_IT.key:
        return False
    act(scene, table, who, "defends")
    who.sheet.tally.defended = True
    who.sheet.tally.defended_on_roof |= who.zone is Zone.ROOF
    return passes(scene, table, who, rolls[Knack(answer)])


def _rolls(scene: Scene, who: Hero, attacker: Hero, weapon: Weapon, total: int) -> dict[Knack, Trial]:
    """Anyone may try Footwork. Parry, with the likeliest blade, and Rolling are for those who have them."""

    def roll(knack: Knack, blade: Weapon | None = None) -> Trial:
        """Ruling: Footwork that the roof caps at 0 is rolled as if it had no rank."""
        rank = who.sheet.parry(blade) if blade else position.defense_rank(who, knack)
        made = trial(
            who,
            Trait.WITS,
            knack,
            Term(total),
            position.cramped_defense(who, knack, blade),
            rank=rank,
            bonus=[position.shelter(attacker, who, weapon, 2)],
            higher=position.height_die(scene, who, attacker),
        )
        if blade and len(who.sheet.blades) > 1:
            return replace(made, name=f"{made.name} ({blade})")
        if not blade and rank < who.sheet.rank(knack):
            return replace(made, notes=(position.defense_text(who, knack), *made.notes))
        return made

    rolls = {Knack.FOOTWORK: roll(Knack.FOOTWORK)}
    if parries := [roll(Knack.PARRY, blade) for blade in who.sheet.blades if who.sheet.parry(blade)]:
        rolls[Knack.PARRY] = max(parries, key=lambda parry: parry.chance)
    if who.sheet.rank(Knack.ROLLING):
        rolls[Knack.ROLLING] = roll(Knack.ROLLING)
    return rolls
