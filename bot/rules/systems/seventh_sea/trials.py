"""A Trait and a knack against a TN, with the working on show and Drama dice after a failure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from bot.rules.model.events import Choice, Standing
from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.rulings.checks import need_able
from bot.rules.runtime.actions import Help, Modifier, action, typed_only
from bot.rules.runtime.odds import percent
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.knacks import knack_called, knack_names, rank_in
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep, Total
from bot.rules.systems.seventh_sea.sheet import MOST_COUNT, Kind, Knack, Trait
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.text.wording import counted, listed

RAISE = 5
DRAMA = "drama"

Raises = Annotated[int, Help("Raises to declare: each is +5 to the TN", 0, 10)]


class Term(NamedTuple):
    """One part of a TN or a bonus, and where it came from."""

    amount: int
    why: str = ""


def raised(count: int, why: str = "", *, free: bool = False) -> Term:
    if not count:
        return Term(0)
    return Term(RAISE * count, f"{counted(count, 'Free Raise' if free else 'Raise')} {why}".strip())


def hampered(scene: Scene, condition: str) -> Term:
    """The Raises that this Round's hazard forces."""
    return raised(scene.conditions.get(condition, 0), "for the hazard")


def explained(terms: Sequence[Term]) -> str:
    """A TN with its parts, or nothing if there is nothing to explain."""
    if not any(why for amount, why in terms if amount):
        return ""
    parts = [f"{amount} ({why})" if why else str(amount) for amount, why in terms if amount]
    return f"TN {_sum(terms)} = {' + '.join(parts)}" if len(parts) > 1 else f"TN {parts[0]}"


@dataclass(frozen=True)
class Trial:
    """A roll that is ready to be thrown."""

    name: str
    pool: Pool
    tn: int
    notes: tuple[str, ...] = ()
    marks: Sequence[int] = ()
    """Every total at which the result changes, where there is more to it than the TN."""
    perilous: bool = False
    """Failing it is a fall."""

    def __str__(self) -> str:
        return f"{self.name}, {self.pool} vs TN {self.tn}"

    @property
    def chance(self) -> Fraction:
        return self.pool.reaches(self.tn)


def trial(
    who: Hero,
    trait: Trait,
    knack: str | None,
    *tn: Term,
    rank: int | None = None,
    bonus: Sequence[Term] = (),
    modifier: int = 0,
    higher: bool = False,
    dice: Sequence[Term] = (),
    brutes: int | None = None,
) -> Trial:
    """Roll Trait + knack and keep Trait. Untrained means +5 to the TN and no explosions.

    Ruling: a Brute squad makes every roll as it attacks, with a die per Brute, keeping its Threat.
    `dice` are unkept dice won or lost, and `brutes` is how many of a squad take part.
    """
    sheet, explodes = who.sheet, not who.sheet.crippled
    if sheet.squad:
        rolled, kept = brutes or sheet.standing, sheet.threat
        name = f"{counted(rolled, 'Brute')} at Threat {sheet.threat}"
    else:
        name, rolled, kept = trait.title(), sheet.trait(trait), sheet.trait(trait)
        if knack:
            label = knack.label if isinstance(knack, Knack) else knack
            rank = rank_in(sheet, knack) if rank is None else rank
            name, rolled = f"{name} + {label}", rolled + rank
            if not rank:
                tn, explodes = (*tn, Term(5, f"no {label}, so 10s do not explode")), False
    afflictions = (Term(amount, why) for why, amount in conditions.modifiers(who).items())
    bonus = [term for term in (*bonus, *afflictions, Term(modifier, "modifier")) if term.amount]
    dice = [term for term in (*dice, Term(int(higher), "higher ground")) if term.amount]
    notes = [
        explained(tn),
        *(f"{amount:+d} to the roll ({why})" for amount, why in bonus),
        *(f"{amount:+d} unkept {'die' if abs(amount) == 1 else 'dice'} ({why})" for amount, why in dice),
        "Crippled: 10s do not explode" if sheet.crippled else "",
    ]
    pool = Pool.of(rolled + _sum(dice), kept, _sum(bonus), explodes=explodes)
    return Trial(name, pool, _sum(tn), tuple(filter(None, notes)))


def _sum(terms: Sequence[Term]) -> int:
    return sum(term.amount for term in terms)


def may_spend(table: Table, who: Hero) -> bool:
    """Whether a question put to them could get any answer but the default. Odds ask no player."""
    return who.auto or (table.may_ask(who) and not table.tally_only)


def exact(table: Table, total: Total) -> int:
    """The very total. A forecast knows only its band, and forks here on the totals within it."""
    return table.roll(total.band, "The total") if total.band else total.value


def throw(scene: Scene, table: Table, who: Hero, trial: Trial) -> Total:
    """The total, after any Drama dice. Ruling: a Drama die explodes only if the roll's own dice do."""
    if trial.notes:
        table.note(" · ".join(trial.notes))
    roll = RollAndKeep(trial.pool, trial.marks or (trial.tn,), trial.tn)
    total = table.roll(roll, str(trial), by=who)
    while total.value < trial.tn and drama_dice(scene, who) and may_spend(table, who):
        total = Total(total.marks_reached, exact(table, total))
        die = Pool(1, 1, total.value, trial.pool.explodes)
        if not _spends_drama(scene, table, who, trial, die):
            break
        total = table.roll(replace(roll, pool=die), f"Drama die vs TN {trial.tn}", by=who)
    return total


def attempt(scene: Scene, table: Table, who: Hero, trial: Trial) -> int:
    return throw(scene, table, who, trial).value


def wins_contest(scene: Scene, table: Table, who: Hero, trial: Trial, rival: Hero, resisting: Trial) -> bool:
    """Each has a TN of their own, and if both pass the higher total wins. Ruling: a tie goes to the rival."""
    total = throw(scene, table, who, trial)
    if total.value < trial.tn:
        return False
    if (to_match := exact(table, total)) > resisting.tn:
        notes = (*resisting.notes, f"Both passing, it takes {to_match} to match {who}")
        resisting = replace(resisting, tn=to_match, notes=notes)
    return not passes(scene, table, rival, resisting)


def contested_tn(rival: Hero, trait: Trait) -> Term:
    rank = rival.sheet.threat if rival.sheet.squad else rival.sheet.trait(trait)
    return Term(5 + 5 * rank, f"{rival}'s {'Threat' if rival.sheet.squad else trait.title()} {rank}")


def passes(scene: Scene, table: Table, who: Hero, trial: Trial) -> bool:
    return attempt(scene, table, who, trial) >= trial.tn


def drama_dice(scene: Scene, who: Hero) -> int:
    """Ruling: the GM's villains spend what has passed to the GM, once their own dice are gone."""
    shares_the_gms = who.sheet.kind is Kind.VILLAIN and who.owner is None
    return who.sheet.drama_left + (scene.state.gm_drama if shares_the_gms else 0)


def _spends_drama(scene: Scene, table: Table, who: Hero, trial: Trial, die: Pool) -> bool:
    sheet, state, short, left = who.sheet, scene.state, trial.tn - die.bonus, drama_dice(scene, who)
    if not die.explodes and short > 10 * left:
        return False
    chance = die.reaches(trial.tn)
    standing = (Standing.REROLL, Standing.STAY_ABOARD) if trial.perilous else (Standing.REROLL,)
    spend = Choice(DRAMA, f"Drama die ({left} left, {percent(chance)})", standing, float(chance))
    prompt = f"{trial.name}: {who} is {short} short. Spend a Drama die?"
    if table.ask(who, prompt, spend, Choice("accept", "Let it stand")) != spend.key:
        return False
    if sheet.drama_left:
        sheet.drama_spent += 1
        if sheet.kind is Kind.HERO:
            state.gm_drama = min(MOST_COUNT, state.gm_drama + 1)
    else:
        state.gm_drama -= 1
    return True


def _knacks(scene: Scene, hero: Hero | None) -> list[str]:
    return knack_names(hero.sheet if hero else None)


@action(
    "Roll any Trait and knack against a TN. It spends no action die",
    name="roll",
    rule="roll-and-keep",
    offers=typed_only,
)
def roll(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    trait: Annotated[Trait | None, Help("The Trait to roll and keep")] = None,
    knack: Annotated[str | None, Help("The knack that adds unkept dice", complete=_knacks)] = None,
    tn: Annotated[int, Help("The target number (15 unless you say)", 1, 200)] = 15,
    raises: Raises = 0,
    free_raises: Annotated[int, Help("Free Raises: each is +5 to the roll", 0, 10)] = 0,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    if not trait:
        raise Refusal(f"Say which Trait to roll: {listed((trait.title() for trait in Trait), 'or')}.")
    table.title(f"{hero} rolls")
    free = [raised(free_raises, free=True)]
    test = trial(
        hero,
        trait,
        knack and knack_called(knack, [hero.sheet]),
        Term(tn),
        raised(raises),
        bonus=free,
        modifier=modifier,
    )
    table.aim(passes(scene, table, hero, test))
