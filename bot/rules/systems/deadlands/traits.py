"""The trait roll, with its modifiers and the Fate Chips that a failure may call on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from types import MappingProxyType

from bot.rules.model.events import Choice, Standing
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, bonuses, chips
from bot.rules.systems.deadlands.bonuses import Modifiers
from bot.rules.systems.deadlands.chips import Colour
from bot.rules.systems.deadlands.rolls import RAISE, Pool, Score, TraitRoll, verdict
from bot.rules.systems.deadlands.sheet import UNSKILLED, linked
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.volleys import Volley

STANDARD_TN = 4
REROLL, ACCEPT = "reroll", Choice("accept", "Let it stand")
_WORST_WOUND_PENALTY = 3
_PENALISED = -2
# An opposed roll has no target number, so the odds follow each total. Higher ones count as the last.
_OPEN_TOTALS = range(2, 27)


@dataclass(frozen=True)
class Result:
    """True when the roll succeeded."""

    total: int
    tn: int
    critical: bool = False
    rest: tuple[int, ...] = ()
    """In a volley: the other dice that did not miss."""
    strays: int = 0
    fumbled: bool = False

    def __bool__(self) -> bool:
        return self.total >= self.tn and not self.critical

    @property
    def successes(self) -> int:
        """One for the success, and one for each raise."""
        return (self.total - self.tn) // RAISE + 1 if self else 0

    @property
    def totals(self) -> tuple[int, ...]:
        return () if self.critical else (self.total, *self.rest)


@dataclass(frozen=True)
class Burst:
    """What makes a roll a `Volley`."""

    count: int = 1
    strays_on: int = 0
    fumbles_on: int = 0


@dataclass(frozen=True)
class Roller:
    """One character's rolls within one action, and the modifiers that they share, by reason."""

    scene: Scene
    table: Table
    hero: Hero
    modifiers: Mapping[str, int]
    facts: tuple[str, ...] = ()
    """What is true of these rolls, for Edges and conditions to go by."""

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
        burst: Burst | None = None,
        opposed: bool = False,
    ) -> Result:
        """`why` opens the line and `basis` explains the TN. `also` and `coarse` are `TraitRoll`'s."""
        modifiers = self._modifiers(trait)
        self.hero.sheet.fight.help.pop(trait, None)
        name, rating = bonuses.die_for(self.scene, self.hero, trait, self.facts)
        plain = self._dice(trait, sum(modifiers.values()), tn)
        dice: TraitRoll | Volley = replace(plain, also=also, coarse=coarse and self.table.tally_only)
        die = f"{rating or f'{UNSKILLED} (unskilled)'}"
        if opposed:
            dice = replace(plain, also=tuple(total + plain.modifier for total in _OPEN_TOTALS), open=True)
        elif burst and burst != Burst():
            marks = tuple(sorted({tn, *also}))
            watched = (burst.count, burst.strays_on, burst.fumbles_on, self.table.tally_only)
            dice = Volley(plain.sides, plain.wild, plain.modifier, tn, marks, *watched)
            die = f"{die} x{burst.count}" if burst.count > 1 else die
        target = "" if opposed else f" vs {tn}{basis and f' ({basis})'}"
        label = f"{name} {die}{bonuses.worded(modifiers)}{target}"
        result = _result(self.table.roll(dice, f"{why}. {label}" if why else label, by=self.hero), tn)
        return (
            self._with_chips(dice, name, result, opposed) if offer_chips and not result.critical else result
        )

    def against(self, trait: str, rival: "Roller", theirs: str) -> int:
        """An opposed roll: one for winning it, and one more for a raise. A tie does nothing."""
        mine = self.roll(trait, why=str(self.hero), opposed=True)
        return 0 if mine.critical else rival.resist(theirs, mine)

    def resist(self, trait: str, attempt: Result) -> int:
        """The second half of an opposed roll. It gives what the first roller has won."""
        close = attempt.total - RAISE + 1
        held = self.when("resisting").roll(trait, attempt.total, f"{self.hero} resists", also=(close,))
        return 0 if held else 1 + (held.total < close)

    def chance(self, trait: str, tn: int) -> Fraction:
        chances = self._dice(trait, sum(self._modifiers(trait).values()), tn).chances()
        return sum((chance for score, chance in chances.items() if score.band > 0), Fraction(0))

    def best(self, *traits: str) -> str:
        """Whichever is likeliest to succeed. The first wins a tie."""
        return max(traits, key=lambda trait: self.chance(trait, STANDARD_TN))

    def plus(self, reason: str, amount: int) -> "Roller":
        return self.with_all({reason: amount})

    def with_all(self, modifiers: Mapping[str, int]) -> "Roller":
        return replace(self, modifiers=_merged(self.modifiers, modifiers))

    def less(self, reason: str, amount: int, fact: str) -> "Roller":
        """With a penalty that Edges know by `fact`, and may cancel."""
        return self.with_all(bonuses.penalty(self.scene, self.hero, reason, amount, fact, *self.facts))

    def when(self, *facts: str) -> "Roller":
        return replace(self, facts=(*self.facts, *facts))

    def _modifiers(self, trait: str) -> Modifiers:
        scene, hero, sheet = self.scene, self.hero, self.hero.sheet
        facts = [*self.facts, trait.lower(), trait.lower().partition(" (")[0]]
        facts += ["physical"] * (linked(trait) in ("Agility", "Strength"))
        wounds = -min(sheet.wounds, _WORST_WOUND_PENALTY)
        parts = _merged(
            self.modifiers,
            bonuses.penalty(scene, hero, "wounded", wounds, "wounds", *facts),
            {"Joker": action_cards.joker(scene, hero), "help": sheet.fight.help.get(trait, 0)},
            conditions.modifiers(hero),
        )
        if not (sheet.edges or hero.perks or hero.conditions):
            return parts
        suffered = sum(min(0, amount) for amount in parts.values())
        facts += ["penalised"] * (suffered <= _PENALISED)
        attacking = "melee" in facts or "ranged" in facts
        return _merged(
            parts,
            bonuses.modifiers(scene, hero, "trait", *facts),
            bonuses.modifiers(scene, hero, "attack", *facts) if attacking else {},
            {**bonuses.penalty(scene, hero, "", suffered, "penalties", *facts), "": 0},
        )

    def _dice(self, trait: str, modifier: int, tn: int) -> TraitRoll:
        rating = bonuses.die_for(self.scene, self.hero, trait, self.facts)[1] or UNSKILLED
        return TraitRoll(rating.sides, not self.hero.sheet.extra, rating.bonus + modifier, tn)

    def _with_chips(self, dice: TraitRoll | Volley, trait: str, result: Result, opposed: bool) -> Result:
        """Ruling: a reroll starts afresh, without a d6 already added, and can never make things worse."""
        scene, table, hero, boosted = self.scene, self.table, self.hero, False
        if not result and (
            free := bonuses.bonus(scene, hero, "chips", "free reroll", *self._as_agility(trait))
        ):
            result = self._again(dice, f"{trait} again ({free})", result)
        standing = (Standing.REROLL, *[Standing.STAY_ABOARD] * ("stunt" in self.facts))
        while not result and (purse := chips.purse_of(scene, hero)).chips:
            choices = [Choice(REROLL, f"Reroll ({chips.left(scene, purse)})", standing)]
            choices += [
                Choice(colour, f"Add a d6 ({colour} chip)", standing)
                for colour in chips.colours(purse)
                if colour is not Colour.WHITE and not boosted
            ]
            needs = "" if opposed else f" and needs {result.tn}"
            prompt = f"{hero} has {result.total} on {trait}{needs}. Spend a {chips.word(scene)}?"
            answer = table.ask(hero, prompt, *choices, ACCEPT)
            if answer == ACCEPT.key:
                break
            if answer == REROLL:
                chips.spend(scene, table, hero, "to reroll")
                elan = bonuses.modifiers(scene, hero, "trait", "rerolled")
                elan = {name: elan[name] for name in elan.keys() - bonuses.modifiers(scene, hero, "trait")}
                better = replace(dice, modifier=dice.modifier + sum(elan.values()))
                result = self._again(better, f"{trait} again{bonuses.worded(elan)}", result)
            else:
                result, boosted = replace(result, total=self._boost(Colour(answer), result), strays=0), True
        return result

    def _as_agility(self, trait: str) -> tuple[str, ...]:
        """Athletics stands in for Agility, and keeps its Edges."""
        return (*self.facts, "agility" if trait == bonuses.ATHLETICS else trait.lower())

    def _again(self, dice: TraitRoll | Volley, label: str, result: Result) -> Result:
        target = "" if isinstance(dice, TraitRoll) and dice.open else f" vs {result.tn}"
        again = _result(self.table.roll(dice, f"{label}{target}", by=self.hero), result.tn)
        return result if again.critical or again.total < result.total else again

    def _boost(self, colour: Colour, result: Result) -> int:
        """Ruling: the Marshal gains no draw from a red chip that one of their own characters spends."""
        scene, table, hero = self.scene, self.table, self.hero
        chips.spend(scene, table, hero, "to add a d6", colour)
        marks = (result.tn, result.tn + RAISE)
        total = table.roll(Pool(((1, 6),), result.total, marks), "With the d6", by=hero).total
        table.say(verdict(total, result.tn))
        if colour is Colour.RED and chips.is_player(scene, hero):
            chips.draw(scene, table, scene.state.marshal)
            table.note("The Marshal draws a chip.")
        return total


def _result(score: Score, tn: int) -> Result:
    return Result(score.total, tn, score.critical, score.rest, score.strays, score.fumbled)


def _merged(*several: Mapping[str, int]) -> Modifiers:
    merged: Modifiers = {}
    for modifiers in several:
        for reason, amount in modifiers.items():
            merged[reason] = merged.get(reason, 0) + amount
    return merged


def roller(
    scene: Scene,
    table: Table,
    hero: Hero,
    modifier: int = 0,
    others: Mapping[str, int] = MappingProxyType({}),
) -> Roller:
    return Roller(scene, table, hero, {**others, "modifier": modifier})
