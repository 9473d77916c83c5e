"""What the target of a blow can do about it: an Active Defense, a Riposte or a Disarm."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from bot.rules.model.events import Choice, Standing
from bot.rules.model.scene import Zone
from bot.rules.runtime.odds import percent
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import position, weapons
from bot.rules.systems.seventh_sea.knacks import DISARM, RIPOSTE, rank_in
from bot.rules.systems.seventh_sea.sheet import Knack, Trait, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.trials import (
    Term,
    Trial,
    contested_tn,
    passes,
    raised,
    trial,
    wins_contest,
)
from bot.rules.systems.seventh_sea.turns import can_react, react

RIPOSTE_KEY, DISARM_KEY = "riposte", "disarm"

_TAKE_IT = Choice("take", "Take the hit")
_LET_IT_GO = Choice("pass", "Let it go")

Counter = Callable[[Weapon, int], None]
"""Plays a Riposte's attack with a blade, and so many of the knack's dice."""


class Guard(NamedTuple):
    """One way to defend."""

    label: str
    roll: Trial
    counter: tuple[Weapon, int] | None = None


def can_defend(scene: Scene, who: Hero, attacker: Hero, weapon: Weapon) -> bool:
    """Ruling: squads only take their hits, and nobody parries what they cannot see."""
    return not (weapon.profile.firearm or attacker.hidden or who.sheet.squad) and can_react(scene, who)


def defends(
    scene: Scene,
    table: Table,
    who: Hero,
    attacker: Hero,
    weapon: Weapon,
    total: int,
    counter: Counter | None = None,
) -> bool:
    """Offer an Active Defense, and give whether it stopped the hit. A Riposte needs `counter`."""
    if not can_defend(scene, who, attacker, weapon):
        return False
    offered = guards(scene, who, attacker, weapon, total, riposte=bool(counter))
    prompt = f"{who} is hit by a roll of {total}. Active Defense?{_cost(who)}"
    if (answer := table.ask(who, prompt, *_choices(offered), _TAKE_IT)) == _TAKE_IT.key:
        return False
    guard = offered[answer]
    react(scene, table, who, "ripostes" if guard.counter else "defends")
    who.sheet.tally.defended = True
    who.sheet.tally.defended_on_roof |= who.zone is Zone.ROOF
    if not passes(scene, table, who, guard.roll):
        return False
    table.say(f"{who} turns the blow aside.")
    if counter and guard.counter:
        counter(*guard.counter)
    return True


def _cost(who: Hero) -> str:
    return f" It costs action die {who.sheet.action_dice[0]}." if who.sheet.action_dice else ""


def _choices(offered: Mapping[str, Guard]) -> list[Choice]:
    """A standing answer takes the likeliest."""
    chances = {key: guard.roll.chance for key, guard in offered.items()}
    best = max(chances, key=chances.__getitem__)
    return [
        Choice(
            key,
            f"{label}: {roll.pool} vs {roll.tn} ({percent(chances[key])})",
            (Standing.DEFEND,) if key == best else (),
            float(chances[key]),
        )
        for key, (label, roll, _) in offered.items()
    ]


def guards(
    scene: Scene, who: Hero, attacker: Hero, weapon: Weapon, total: int, *, riposte: bool = False
) -> dict[str, Guard]:
    """Anyone may try Footwork. The rest are for those who have them, and Parry uses the likeliest blade."""
    sheet = who.sheet

    def roll(knack: Knack, blade: Weapon | None = None, *dice: Term) -> Trial:
        """Ruling: Footwork that the roof caps at 0 is rolled as if it had no rank."""
        rank = sheet.parry(blade) if blade else position.defense_rank(who, knack)
        made = trial(
            who,
            Trait.WITS,
            knack,
            Term(total),
            position.cramped_defense(who, knack, blade),
            rank=rank,
            bonus=[position.shelter(attacker, who, weapon, 2)],
            higher=position.height_die(scene, who, attacker),
            dice=dice,
        )
        if blade and len(sheet.blades) > 1:
            return replace(made, name=f"{made.name} ({blade})")
        if not blade and rank < sheet.rank(knack):
            return replace(made, notes=(position.defense_text(who, knack), *made.notes))
        return made

    offered = {Knack.FOOTWORK.value: Guard("Footwork", roll(Knack.FOOTWORK))}
    parries = {blade: roll(Knack.PARRY, blade) for blade in sheet.blades if sheet.parry(blade)}
    blade = max(parries, key=lambda blade: parries[blade].chance, default=None)
    if blade:
        offered[Knack.PARRY.value] = Guard("Parry", parries[blade])
    if sheet.rank(Knack.ROLLING):
        offered[Knack.ROLLING.value] = Guard("Rolling", roll(Knack.ROLLING))
    if riposte and blade and (ranks := rank_in(sheet, RIPOSTE)):
        half = halved(sheet.parry(blade), "Parry")
        offered[RIPOSTE_KEY] = Guard(
            RIPOSTE, roll(Knack.PARRY, blade, half, Term(ranks, RIPOSTE)), (blade, 0)
        )
        offered["riposte-attack"] = Guard(
            "Riposte, dice to attack", roll(Knack.PARRY, blade, half), (blade, ranks)
        )
    return offered


def halved(rank: int, knack: str) -> Term:
    """The dice lost by using half of a knack, rounded down."""
    return Term(rank // 2 - rank, f"half {knack}")


def disarms(scene: Scene, table: Table, who: Hero, attacker: Hero, weapon: Weapon) -> None:
    """After a blade has missed their Passive Defense, offer a Disarm to someone who has the knack."""
    if attacker.sheet.squad or not weapon.profile.parries:
        return
    if not (rank_in(who.sheet, DISARM) and can_defend(scene, who, attacker, weapon)):
        return
    tn = contested_tn(attacker, Trait.BRAWN)
    rolls = {
        key: (label, trial(who, Trait.BRAWN, DISARM, tn, raised(raises)))
        for key, label, raises in ((DISARM_KEY, DISARM, 0), ("seize", "Seize it, 2 Raises", 2))
    }
    choices = [
        Choice(key, f"{label}: {roll.pool} vs {roll.tn}, contested", chance=float(roll.chance))
        for key, (label, roll) in rolls.items()
    ]
    prompt = f"{attacker} has missed {who}. Try to take the {weapon} from them?{_cost(who)}"
    if (answer := table.ask(who, prompt, *choices, _LET_IT_GO)) == _LET_IT_GO.key:
        return
    react(scene, table, who, f"tries to disarm {attacker}")
    grip = trial(attacker, Trait.BRAWN, attacker.sheet.attack_knack(weapon), contested_tn(who, Trait.BRAWN))
    if wins_contest(scene, table, who, rolls[answer][1], attacker, grip):
        weapons.knock_away(table, attacker, weapon, None if answer == DISARM_KEY else who)
    else:
        table.say(f"{attacker} keeps hold of the {weapon}.")
