"""One blow from start to finish: the roll to hit, the target's answer, and the damage."""

from dataclasses import dataclass, replace

from bot.rules.model.events import Choice
from bot.rules.model.perks import Perk
from bot.rules.perks import playing
from bot.rules.perks.book import Held, stats_of
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import balance, defense, position
from bot.rules.systems.seventh_sea.harm import drop_brutes, strike, tally_hits, wound
from bot.rules.systems.seventh_sea.knacks import RIPOSTE, Technique, rank_of
from bot.rules.systems.seventh_sea.rolls import Pool, Total
from bot.rules.systems.seventh_sea.sheet import MOST_COUNT, Trait, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.trials import (
    RAISE,
    Term,
    Trial,
    exact,
    hampered,
    may_spend,
    raised,
    throw,
    trial,
)
from bot.rules.systems.seventh_sea.turns import phase_for
from bot.rules.text.wording import counted

_SQUAD_HITS_TOLD_APART = 30
_PLAIN = Technique()


@dataclass(frozen=True)
class Blow:
    by: Hero
    target: Hero
    weapon: Weapon
    raises: int = 0
    modifier: int = 0
    knack: Perk | None = None
    """A swordsman knack, rolled in place of the weapon's."""
    brutes: int | None = None
    """How many of a divided squad strike it."""
    riposte: int | None = None
    """For a Riposte's attack, the dice that the knack adds to it."""

    @property
    def technique(self) -> Technique:
        return stats_of(self.knack, Technique) if self.knack else _PLAIN

    @property
    def all_raises(self) -> int:
        forced = self.technique.raises
        return self.raises + (self.target.sheet.trait(forced) if forced else 0)

    def _dice(self, scene: Scene, point: str) -> list[Term]:
        """The unkept dice that a knack of a scenario's own adds."""
        if not self.knack:
            return []
        height = ["higher"] if position.height_die(scene, self.by, self.target) else []
        return [Term(*part) for part in Held((self.knack,)).bonus(point, self.by.zone, *height).parts]

    def _tn_terms(self, scene: Scene) -> tuple[Term, ...]:
        defended = position.tn_to_hit(scene, self.by, self.target, self.weapon)
        return *defended, raised(self.all_raises), hampered(scene, "attacks")

    def roll(self, scene: Scene) -> Trial:
        by, target, sheet = self.by, self.target, self.by.sheet
        usual, dice = sheet.attack_knack(self.weapon), self._dice(scene, "attack")
        if self.riposte is not None:
            dice += [defense.halved(sheet.rank(usual), usual.label), Term(self.riposte, RIPOSTE)]
        roll = trial(
            by,
            Trait.FINESSE,
            self.knack.name if self.knack else usual,
            *self._tn_terms(scene),
            rank=rank_of(sheet, self.knack) if self.knack else None,
            modifier=self.modifier,
            higher=position.height_die(scene, by, target),
            dice=dice,
            brutes=self.brutes,
        )
        if sheet.squad:
            return replace(roll, marks=range(roll.tn, roll.tn + RAISE * _SQUAD_HITS_TOLD_APART, RAISE))
        return roll

    def damage(self, scene: Scene) -> tuple[Pool, str] | None:
        """The pool and its working: the weapon's dice or the knack's, then Brawn in melee, and Raises."""
        arm, dice = self.weapon.profile, self.technique.damage
        if dice == "none":
            return None
        rolled, kept = (arm.rolled, arm.kept) if dice == "weapon" else map(int, dice.split("k"))
        brawn = 0 if arm.firearm else self.by.sheet.brawn
        added = [
            term
            for term in (
                Term(brawn, f"Brawn {brawn}"),
                Term(self.all_raises, raised(self.all_raises).why),
                *self._dice(scene, "damage"),
            )
            if term.amount
        ]
        pool = Pool.of(rolled + sum(one.amount for one in added), kept, explodes=not self.by.sheet.crippled)
        return pool, f" ({' + '.join([f'{rolled}k{kept}', *(one.why for one in added)])})" if added else ""


def play(
    scene: Scene, table: Table, blow: Blow, roll: Trial, phase: int, *, more_to_come: bool = False
) -> None:
    """`roll` and `phase` are from before the action die was spent."""
    by, target, weapon = blow.by, blow.target, blow.weapon
    total = throw(scene, table, by, roll)
    hit = total.value >= roll.tn
    if hit or not more_to_come:
        table.aim(hit)
    if not hit:
        table.say("A miss.")
        defense.disarms(scene, table, target, by, weapon)
        return
    if not _is_stopped(scene, table, blow, total):
        _land(scene, table, blow, 1 + (total.value - roll.tn) // RAISE, phase)
    if owed := balance.owed(scene, target):
        table.note(f"To stay on at the Round's end, {target} will roll {owed}")


def _is_stopped(scene: Scene, table: Table, blow: Blow, total: Total) -> bool:
    """Offer an Active Defense against a hit. Ruling: a Riposte cannot itself be riposted."""
    by, target, weapon = blow.by, blow.target, blow.weapon
    if blow.technique.unanswerable:
        return False
    if not (may_spend(table, target) and defense.can_defend(scene, target, by, weapon)):
        return False

    def riposte(blade: Weapon, dice: int) -> None:
        back = Blow(target, by, blade, riposte=dice)
        play(scene, table, back, back.roll(scene), phase_for(scene, target))

    counter = riposte if blow.riposte is None else None
    return defense.defends(scene, table, target, by, weapon, exact(table, total), counter)


def _land(scene: Scene, table: Table, blow: Blow, squad_hits: int, phase: int) -> None:
    target, arm = blow.target, blow.weapon.profile
    if blow.by.sheet.squad:
        _squad_hits(scene, table, target, blow.weapon, squad_hits)
    elif damage := blow.damage(scene):
        tally_hits(target, 1)
        if target.sheet.squad:
            drop_brutes(table, target, 1 + blow.all_raises)
        else:
            pool, working = damage
            strike(scene, table, blow.by, target, pool, f"Damage, {pool}{working}", firearm=arm.firearm)
    if not blow.knack or target.sheet.out:
        return
    if blow.technique.opens_guard:
        target.sheet.open_until = phase + 1
        table.outcome(target, "is left open")
        table.say(f"{target} reels: TN 5 to be hit until the next Phase ends.")
    if blow.technique.takes_drama:
        _tag(table, blow.by, target)
    playing.trigger(scene, table, Held((blow.knack,)), "hit", target, blow.by)


def _squad_hits(scene: Scene, table: Table, target: Hero, weapon: Weapon, hits: int) -> None:
    """Rulings: each hit counts against balance, one Wound Check covers them all, and each drops a Brute."""
    tally_hits(target, hits)
    if target.sheet.squad:
        drop_brutes(table, target, hits)
        return
    arm = weapon.profile
    table.say(f"The Brutes land {counted(hits, 'hit')} of {arm.brute_wounds}.")
    wound(scene, table, target, hits * arm.brute_wounds, firearm=arm.firearm)


def _tag(table: Table, by: Hero, target: Hero) -> None:
    choices = [Choice("lose", "They lose a Drama die")] if target.sheet.drama_left else []
    if table.ask(by, f"{by} has tagged {target}.", *choices, Choice("gain", "Gain a Drama die")) == "lose":
        change_drama(table, target, -1)
    else:
        change_drama(table, by, 1)


def change_drama(table: Table, who: Hero, dice: int) -> None:
    sheet = who.sheet
    sheet.tagged = max(-MOST_COUNT, min(MOST_COUNT, sheet.tagged + max(dice, -sheet.drama_left)))
    table.outcome(who, f"{'gains' if dice > 0 else 'loses'} a Drama die")
    table.say(f"{who} now has {counted(sheet.drama_left, 'Drama die', 'Drama dice')}.")
