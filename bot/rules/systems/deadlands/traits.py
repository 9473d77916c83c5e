"""The trait roll, with its modifiers and the Fate Chips that a failure may call on."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from types import MappingProxyType

from bot.rules.model.events import Choice
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, chips
from bot.rules.systems.deadlands.chips import Colour
from bot.rules.systems.deadlands.rolls import RAISE, Pool, TraitRoll, verdict
from bot.rules.systems.deadlands.state import Hero, Scene

STANDARD_TN = 4
_WORST_WOUND_PENALTY = 3
_REROLL, _ACCEPT = "reroll", Choice("accept", "Let it stand")


@dataclass(frozen=True)
class Result:
    """True when the roll succeeded."""

    total: int
    tn: int
    critical: bool = False

    def __bool__(self) -> bool:
        return self.total >= self.tn and not self.critical

    @property
    def successes(self) -> int:
        """One for the success, and one for each raise."""
        return (self.total - self.tn) // RAISE + 1 if self else 0


@dataclass(frozen=True)
class Roller:
    """One character's rolls within one action, and the modifiers that they share, by reason."""

    scene: Scene
    table: Table
    hero: Hero
    modifiers: Mapping[str, int]

    def roll(
        self,
        trait: str,
        tn: int = STANDARD_TN,
        why: str = "",
        *,
        basis: str = "",
        also: tuple[int, ...] = (),
        coarse: bool = False,
        offer_chips: bool = True,
    ) -> Result:
        """`why` opens the line and `basis` explains the TN. `also` and `coarse` are `TraitRoll`'s."""
        sheet, modifiers = self.hero.sheet, self._modifiers()
        dice = self._dice(trait, sum(modifiers.values()), tn, also, coarse and self.table.tally_only)
        die = sheet.traits.get(trait) or f"{sheet.rating(trait)} (unskilled)"
        reasons = "".join([f", {amount:+d} {reason}" for reason, amount in modifiers.items() if amount])
        label = f"{trait} {die}{reasons} vs {tn}{basis and f' ({basis})'}"
        score = self.table.roll(dice, f"{why}. {label}" if why else label, by=self.hero)
        result = Result(score.total, tn, score.critical)
        return self._with_chips(dice, trait, result) if offer_chips and not result.critical else result

    def chance(self, trait: str, tn: int) -> Fraction:
        chances = self._dice(trait, sum(self._modifiers().values()), tn).chances()
        return sum((chance for score, chance in chances.items() if score.band > 0), Fraction(0))

    def plus(self, reason: str, amount: int) -> "Roller":
        return Roller(self.scene, self.table, self.hero, {**self.modifiers, reason: amount})

    def _modifiers(self) -> dict[str, int]:
        wounds = min(self.hero.sheet.wounds, _WORST_WOUND_PENALTY)
        return {**self.modifiers, "wounded": -wounds, "Joker": action_cards.joker(self.scene, self.hero)}

    def _dice(
        self, trait: str, modifier: int, tn: int, also: tuple[int, ...] = (), coarse: bool = False
    ) -> TraitRoll:
        sheet = self.hero.sheet
        rating = sheet.rating(trait)
        return TraitRoll(rating.sides, not sheet.extra, rating.bonus + modifier, tn, also, coarse)

    def _with_chips(self, dice: TraitRoll, trait: str, result: Result) -> Result:
        """Ruling: a reroll starts afresh, without a d6 already added, and can never make things worse."""
        scene, table, hero, boosted = self.scene, self.table, self.hero, False
        while not result and (purse := chips.purse_of(scene, hero)).chips:
            choices = [Choice(_REROLL, f"Reroll ({chips.left(scene, purse)})")]
            choices += [
                Choice(colour, f"Add a d6 ({colour} chip)")
                for colour in chips.colours(purse)
                if colour is not Colour.WHITE and not boosted
            ]
            prompt = f"{hero} has {result.total} on {trait} and needs {result.tn}. Spend a Fate Chip?"
            answer = table.ask(hero, prompt, *choices, _ACCEPT)
            if answer == _ACCEPT.key:
                break
            if answer == _REROLL:
                chips.spend(scene, table, hero, "to reroll")
                again = table.roll(dice, f"{trait} again vs {result.tn}", by=hero)
                total = result.total if again.critical else max(result.total, again.total)
            else:
                total, boosted = self._boost(Colour(answer), result), True
            result = Result(total, result.tn)
        return result

    def _boost(self, colour: Colour, result: Result) -> int:
        """Ruling: the Marshal gains no draw from a red chip that one of their own characters spends."""
        scene, table, hero = self.scene, self.table, self.hero
        chips.spend(scene, table, hero, "to add a d6", colour)
        total = table.roll(Pool(((1, 6),), result.total, (result.tn,)), "With the d6", by=hero).total
        table.say(verdict(total, result.tn))
        if colour is Colour.RED and hero.owner is not None:
            chips.draw(scene, table, scene.state.marshal)
            table.note("The Marshal draws a chip.")
        return total


def roller(
    scene: Scene,
    table: Table,
    hero: Hero,
    modifier: int = 0,
    others: Mapping[str, int] = MappingProxyType({}),
) -> Roller:
    return Roller(scene, table, hero, {**others, "modifier": modifier})
