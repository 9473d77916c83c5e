"""A Trait and a knack against a TN, with the working on show and Drama dice after a failure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from bot.rules.model.events import Choice
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, action, typed_only
from bot.rules.runtime.odds import percent
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep
from bot.rules.systems.seventh_sea.sheet import MOST_COUNT, Kind, Knack, Trait
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.text.wording import counted, listed
from bot.rules.train.presence import need_in_the_fight

RAISE = 5

Raises = Annotated[int, Help("Raises to declare: each is +5 to the TN", 0, 10)]


class Term(NamedTuple):
    """One part of a TN or a bonus, and where it came from."""

    amount: int
    why: str = ""


def raised(count: int, why: str = "", *, free: bool = False) -> Term:
    return Term(RAISE * count, f"{counted(count, 'Free Raise' if free else 'Raise')} {why}".strip())


def hampered(scene: Scene, condition: str) -> Term:
    """The Raises that this Round's hazard forces."""
    return raised(scene.conditions.get(condition, 0), "for the hazard")


def explained(terms: Sequence[Term]) -> str:
    """A TN with its parts, or nothing if there is nothing to explain."""
    parts = [f"{amount} ({why})" if why else str(amount) for amount, why in terms if amount]
    if not any(why for amount, why in terms if amount):
        return ""
    return f"TN {sum(term.amount for term in terms)} = {' + '.join(parts)}" if parts[1:] else f"TN {parts[0]}"


@dataclass(frozen=True)
class Trial:
    """A roll that is ready to be thrown."""

    name: str
    pool: Pool
    tn: int
    notes: tuple[str, ...] = ()
    marks: Sequence[int] = ()
    """Every total at which the result changes, where there is more to it than the TN."""

    def __str__(self) -> str:
        return f"{self.name}, {self.pool} vs TN {self.tn}"

    @property
    def chance(self) -> Fraction:
        return self.pool.reaches(self.tn)


def trial(
    who: Hero,
    trait: Trait,
    knack: Knack | None,
    *tn: Term,
    rank: int | None = None,
    bonus: Sequence[Term] = (),
    modifier: int = 0,
    higher: bool = False,
) -> Trial:
    """Roll Trait + knack and keep Trait. Untrained means +5 to the TN and no explosions.

    Ruling: a Brute squad makes every roll as it attacks, with a die per Brute, keeping its Threat.
    """
    sheet, explodes = who.sheet, not who.sheet.crippled
    if sheet.squad:
        name = f"{counted(sheet.standing, 'Brute')} at Threat {sheet.threat}"
        rolled, kept = sheet.standing, sheet.threat
    else:
        name, rolled, kept = trait.title(), sheet.trait(trait), sheet.trait(trait)
        if knack:
            rank = sheet.rank(knack) if rank is None else rank
            name, rolled = f"{name} + {knack.label}", rolled + rank
            if not rank:
                tn, explodes = (*tn, Term(5, f"no {knack.label}, so 10s do not explode")), False
    bonus = [term for term in (*bonus, Term(modifier, "modifier")) if term.amount]
    notes = [
        explained(tn),
        *(f"{amount:+d} to the roll ({why})" for amount, why in bonus),
        "+1 unkept die (higher ground)" if higher else "",
        "Crippled: 10s do not explode" if sheet.crippled else "",
    ]
    pool = Pool.of(rolled + higher, kept, sum(term.amount for term in bonus), explodes=explodes)
    return Trial(name, pool, sum(term.amount for term in tn), tuple(filter(None, notes)))


def attempt(scene: Scene, table: Table, who: Hero, trial: Trial) -> int:
    """The total, after any Drama dice. Ruling: a Drama die explodes only if the roll's own dice do."""
    if trial.notes:
        table.note(" · ".join(trial.notes))
    marks = trial.marks or (trial.tn,)
    if not table.tally_only and table.may_ask(who) and drama_dice(scene, who):
        # A Drama die adds to a failed total, so a forecast has to know which total it was.
        marks = (*range(trial.pool.kept + trial.pool.bonus, trial.tn), *(m for m in marks if m >= trial.tn))
    roll = RollAndKeep(trial.pool, marks, trial.tn)
    total = table.roll(roll, str(trial), by=who).value
    while total < trial.tn:
        die = Pool(1, 1, total, trial.pool.explodes)
        if not _spends_drama(scene, table, who, trial, die):
            break
        total = table.roll(replace(roll, pool=die), f"Drama die vs TN {trial.tn}", by=who).value
    return total


def passes(scene: Scene, table: Table, who: Hero, trial: Trial) -> bool:
    return attempt(scene, table, who, trial) >= trial.tn


def drama_dice(scene: Scene, who: Hero) -> int:
    """Ruling: the GM's villains spend what has passed to the GM, once their own dice are gone."""
    shares_the_gms = who.sheet.kind is Kind.VILLAIN and who.owner is None
    return who.sheet.drama_left + (scene.state.gm_drama if shares_the_gms else 0)


def _spends_drama(scene: Scene, table: Table, who: Hero, trial: Trial, die: Pool) -> bool:
    sheet, state, short, left = who.sheet, scene.state, trial.tn - die.bonus, drama_dice(scene, who)
    if not left or (not die.explodes and short > 10 * left):
        return False
    spend = Choice("drama", f"Drama die ({left} left, {percent(die.reaches(trial.tn))})")
    prompt = f"{trial.name}: {who} is {short} short. Spend a Drama die?"
    if table.ask(who, prompt, spend, Choice("accept", "Let it stand")) != spend.key:
        return False
    if sheet.drama_left:
        sheet.drama_spent += 1
        state.gm_drama = min(MOST_COUNT, state.gm_drama + (sheet.kind is Kind.HERO))
    else:
        state.gm_drama -= 1
    return True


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
    knack: Annotated[Knack | None, Help("The knack that adds unkept dice")] = None,
    tn: Annotated[int, Help("The target number (15 unless you say)", 1, 200)] = 15,
    raises: Raises = 0,
    free_raises: Annotated[int, Help("Free Raises: each is +5 to the roll", 0, 10)] = 0,
    modifier: Modifier = 0,
) -> None:
    need_in_the_fight(hero)
    if not trait:
        raise Refusal(f"Say which Trait to roll: {listed((trait.title() for trait in Trait), 'or')}.")
    table.title(f"{hero} rolls")
    free = [raised(free_raises, free=True)]
    test = trial(hero, trait, knack, Term(tn), raised(raises), bonus=free, modifier=modifier)
    table.aim(passes(scene, table, hero, test))
