"""The trait roll, with its modifiers and the Fate Chips that a failure may call on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from types import MappingProxyType

from bot.rules.model.events import Choice, Standing
from bot.rules.perks.changes import Bonus
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, bonuses, chips
from bot.rules.systems.deadlands.bonuses import Modifiers
from bot.rules.systems.deadlands.chips import Colour
from bot.rules.systems.deadlands.compounds import Contest, Knowing, Success
from bot.rules.systems.deadlands.rolls import RAISE, Pool, Score, TraitRoll, chance_of_passing, verdict
from bot.rules.systems.deadlands.sheet import AGILITY, STRENGTH, UNSKILLED, Rating, linked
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


_ONE_DIE = Burst()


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
        criticals: bool = True,
        is_aim: bool = False,
    ) -> Result:
        """`why` opens the line and `basis` explains the TN. `also` and `coarse` are `TraitRoll`'s.

        Without `criticals`, the rule makes no more of a Critical Failure than of any other.
        With `is_aim` as well, success is the action's aim, and the odds settle that before the rest.
        """
        if final := not criticals and self.is_final(trait):
            also, coarse = (tn, *also), True
        name, rating = bonuses.die_for(self.scene, self.hero, trait, self.facts)
        modifiers = self._use_modifiers(trait)
        plain = self._dice(rating, modifiers, tn, also, coarse=coarse and self.table.tally_only)
        dice: TraitRoll | Volley = plain
        die = str(rating) if rating else f"{UNSKILLED} (unskilled)"
        if opposed:
            dice = _left_open(plain)
        elif burst and burst != _ONE_DIE:
            dice = self._volley(plain, burst)
            die = f"{die} x{burst.count}" if burst.count > 1 else die
        if final and is_aim:
            passed = self.table.aim(self.table.roll(Success(dice, tn), name))
            return _result(self.table.roll(Knowing(dice, tn, passed), name), tn)
        target = "" if opposed else f" vs {tn}{basis and f' ({basis})'}"
        label = f"{name} {die}{bonuses.worded(modifiers)}{target}"
        result = _result(self.table.roll(dice, f"{why}. {label}" if why else label, by=self.hero), tn)
        if result or result.critical or not offer_chips:
            return result
        return self._with_chips(dice, name, result, opposed)

    def passes(self, trait: str, tn: int = STANDARD_TN, why: str = "", *, basis: str = "") -> bool:
        """A roll where all that counts is whether it succeeds."""
        return bool(self.roll(trait, tn, why, basis=basis, criticals=False))

    def is_final(self, trait: str) -> bool:
        """Whether only odds are wanted, and a failure would stand. Odds spend no chips but the bot's."""
        if not self.table.tally_only or (self.hero.auto and chips.purse_of(self.scene, self.hero).chips):
            return False
        return not self._free_reroll(bonuses.die_for(self.scene, self.hero, trait, self.facts)[0])

    def unthrown(self, trait: str, tn: int = STANDARD_TN, also: tuple[int, ...] = ()) -> TraitRoll:
        """The dice of a roll that `is_final`, to be thrown as part of a compound."""
        rating = bonuses.die_for(self.scene, self.hero, trait, self.facts)[1]
        return self._dice(rating, self._use_modifiers(trait), tn, also)

    def against(self, trait: str, rival: "Roller", theirs: str) -> int:
        """An opposed roll: one for winning it, and one more for a raise. A tie does nothing."""
        resisting = rival.when("resisting")
        if self.is_final(trait) and resisting.is_final(theirs):
            both = Contest(_left_open(self.unthrown(trait)), resisting.unthrown(theirs))
            return self.table.roll(both, "The contest")
        mine = self.roll(trait, why=str(self.hero), opposed=True)
        return 0 if mine.critical else rival.resist(theirs, mine)

    def resist(self, trait: str, attempt: Result) -> int:
        """The second half of an opposed roll. It gives what the first roller has won."""
        close = attempt.total - RAISE + 1
        held = self.when("resisting").roll(trait, attempt.total, f"{self.hero} resists", also=(close,))
        return 0 if held else 1 + (held.total < close)

    def chance(self, trait: str, tn: int) -> Fraction:
        rating = bonuses.die_for(self.scene, self.hero, trait, self.facts)[1]
        return chance_of_passing(self._dice(rating, self._modifiers(trait), tn))

    def best(self, *traits: str) -> str:
        """Whichever is likeliest to succeed. The first wins a tie."""
        return max(traits, key=lambda trait: self.chance(trait, STANDARD_TN))

    def plus(self, reason: str, amount: int) -> "Roller":
        return self.with_all({reason: amount}) if amount else self

    def with_all(self, modifiers: Mapping[str, int]) -> "Roller":
        if not modifiers:
            return self
        return Roller(self.scene, self.table, self.hero, _merged(self.modifiers, modifiers), self.facts)

    def less(self, reason: str, amount: int, fact: str) -> "Roller":
        """With a penalty that Edges know by `fact`, and may cancel."""
        if not amount:
            return self
        return self.with_all(bonuses.penalty(self.scene, self.hero, reason, amount, fact, *self.facts))

    def when(self, *facts: str) -> "Roller":
        return Roller(self.scene, self.table, self.hero, self.modifiers, self.facts + facts)

    def _use_modifiers(self, trait: str) -> Modifiers:
        """Their friends' help serves for one roll."""
        modifiers = self._modifiers(trait)
        self.hero.sheet.fight.help.pop(trait, None)
        return modifiers

    def _modifiers(self, trait: str) -> Modifiers:
        scene, hero, sheet = self.scene, self.hero, self.hero.sheet
        wounds = -min(sheet.wounds, _WORST_WOUND_PENALTY)
        boons = {"Joker": action_cards.joker(scene, hero), "help": sheet.fight.help.get(trait, 0)}
        if not bonuses.has_any(hero):
            return _merged(self.modifiers, {"wounded": wounds, **boons})
        facts = (*self.facts, *_facts_of(trait))
        wounded = bonuses.penalty(scene, hero, "wounded", wounds, "wounds", *facts)
        parts = _merged(self.modifiers, wounded, boons, conditions.modifiers(hero))
        suffered = sum(amount for amount in parts.values() if amount < 0)
        if suffered <= _PENALISED:
            facts += ("penalised",)
        attacking = "melee" in facts or "ranged" in facts
        return _merged(
            parts,
            bonuses.modifiers(scene, hero, "trait", *facts),
            bonuses.modifiers(scene, hero, "attack", *facts) if attacking else {},
            bonuses.relief(scene, hero, suffered, "penalties", *facts),
        )

    def _dice(
        self,
        rating: Rating | None,
        modifiers: Modifiers,
        tn: int,
        also: tuple[int, ...] = (),
        *,
        coarse: bool = False,
    ) -> TraitRoll:
        rating, wild = rating or UNSKILLED, not self.hero.sheet.extra
        return TraitRoll(rating.sides, wild, rating.bonus + sum(modifiers.values()), tn, also, coarse)

    def _volley(self, plain: TraitRoll, burst: Burst) -> Volley:
        return Volley(
            plain.sides,
            plain.wild,
            plain.modifier,
            plain.tn,
            marks=tuple(sorted({plain.tn, *plain.also})),
            count=burst.count,
            strays_on=burst.strays_on,
            fumbles_on=burst.fumbles_on,
            coarse=self.table.tally_only,
        )

    def _with_chips(self, dice: TraitRoll | Volley, trait: str, result: Result, opposed: bool) -> Result:
        """Ruling: a reroll starts afresh, without a d6 already added, and can never make things worse."""
        scene, table, hero, boosted = self.scene, self.table, self.hero, False
        if free := self._free_reroll(trait):
            result = self._again(dice, f"{trait} again ({free})", result)
        standing = (Standing.REROLL, Standing.STAY_ABOARD) if "stunt" in self.facts else (Standing.REROLL,)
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
                usual = bonuses.modifiers(scene, hero, "trait")
                rerolled = bonuses.modifiers(scene, hero, "trait", "rerolled")
                elan = {name: amount for name, amount in rerolled.items() if name not in usual}
                better = replace(dice, modifier=dice.modifier + sum(elan.values()))
                result = self._again(better, f"{trait} again{bonuses.worded(elan)}", result)
            else:
                result, boosted = replace(result, total=self._boost(Colour(answer), result), strays=0), True
        return result

    def _free_reroll(self, trait: str) -> Bonus:
        """Athletics stands in for Agility, and keeps its Edges."""
        fact = "agility" if trait == bonuses.ATHLETICS else trait.lower()
        return bonuses.bonus(self.scene, self.hero, "chips", "free reroll", *self.facts, fact)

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


def _facts_of(trait: str) -> tuple[str, ...]:
    """Edges know "Driving (Locomotive)" by that name, and also as "driving"."""
    names = (trait.lower(), trait.lower().partition(" (")[0])
    return (*names, "physical") if linked(trait) in (AGILITY, STRENGTH) else names


def _left_open(roll: TraitRoll) -> TraitRoll:
    """As the first half of an opposed roll."""
    totals = tuple(total + roll.modifier for total in _OPEN_TOTALS)
    return TraitRoll(roll.sides, roll.wild, roll.modifier, roll.tn, totals, open=True)


def _result(score: Score, tn: int) -> Result:
    return Result(score.total, tn, score.critical, score.rest, score.strays, score.fumbled)


def _merged(first: Mapping[str, int], *more: Mapping[str, int]) -> Modifiers:
    merged = dict(first)
    for modifiers in more:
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
