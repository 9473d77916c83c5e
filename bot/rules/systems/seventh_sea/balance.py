"""Staying on the roof: the one roll at the Round's end, and jolts."""

from dataclasses import replace
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.falls import fall
from bot.rules.systems.seventh_sea.rolls import Failures
from bot.rules.systems.seventh_sea.sheet import Knack, Tally, Trait
from bot.rules.systems.seventh_sea.state import Hero, Scene, can_act, where
from bot.rules.systems.seventh_sea.trials import Term, Trial, drama_dice, hampered, passes, trial
from bot.rules.text.wording import counted
from bot.rules.train.presence import need_in_the_fight


def on_the_roof(who: Hero) -> bool:
    """Ruling: someone Knocked Out or helpless lies flat where they dropped, and rolls nothing."""
    return who.zone is Zone.ROOF and can_act(who)


def owed(scene: Scene, who: Hero) -> Trial | None:
    """The roll that this Round has cost someone on the roof so far, wherever they stood at the time.

    A failed Active Defense counts as both.
    """
    sheet, tally = who.sheet, who.sheet.tally
    defended = tally.defended or tally.defended_on_roof
    if not (on_the_roof(who) and (tally.hits or defended)):
        return None
    if not tally.hits:
        trait, knack = Trait.FINESSE, sheet.roof_knack
    elif not defended:
        trait, knack = Trait.RESOLVE, Knack.BALANCE
    else:
        trait, knack = min(Trait.FINESSE, Trait.RESOLVE, key=sheet.trait), Knack.BALANCE
    hits = Term(5 * tally.hits, counted(tally.hits, "hit"))
    dramatic = Term(10 * tally.dramatic_wounds, counted(tally.dramatic_wounds, "Dramatic Wound"))
    return trial(who, trait, knack, Term(15), hits, dramatic, hampered(scene, "balance"))


@step("The balance roll at the Round's end", name="keep-balance")
def keep_balance(scene: Scene, table: Table, hero: Hero) -> None:
    if roll := owed(scene, hero):
        table.title(f"{hero} fights for balance")
        _stay_on(scene, table, hero, roll)


def settle_up(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: whoever leaves the roof without paying an action die first makes the roll that they owe."""
    tally = hero.sheet.tally
    if tally.hit_on_roof or tally.defended_on_roof:
        keep_balance.play(scene, table, hero)
        hero.sheet.tally = Tally()


def _jolt_roll(scene: Scene, who: Hero, modifier: int) -> Trial:
    roll = trial(who, Trait.RESOLVE, Knack.BALANCE, Term(20), hampered(scene, "balance"), modifier=modifier)
    return replace(roll, perilous=True)


def jolt_one(scene: Scene, table: Table, who: Hero, modifier: int = 0) -> None:
    """As if hit once. Ruling: rolled on the spot, and left out of the Round's tally."""
    table.title(f"{who} is jolted")
    _stay_on(scene, table, who, _jolt_roll(scene, who, modifier))


def _stay_on(scene: Scene, table: Table, who: Hero, roll: Trial) -> None:
    if not table.aim(passes(scene, table, who, replace(roll, perilous=True))):
        fall(scene, table, who)


@step("A jolt: Resolve + Balance at TN 20, or fall", name="jolted")
def jolted(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.zone.aboard and can_act(hero):
        jolt_one(scene, table, hero)


def jolt_the_roof(scene: Scene, table: Table, but: Hero | None = None) -> None:
    for who in scene.characters:
        if on_the_roof(who) and who is not but:
            table.queue(jolted, who)


@action(
    "Brake hard or swerve, so that those on top must roll to stay there",
    name="jolt",
    rule="jolt",
    gm=True,
    aim="to stay on",
    rank=Rank.RARE,
)
def jolt(
    scene: Scene,
    table: Table,
    *,
    who: Annotated[Hero | None, Help("Jolt this one character, and not the whole roof")] = None,
    modifier: Modifier = 0,
) -> None:
    if who:
        need_in_the_fight(who)
        if who.zone is not Zone.ROOF:
            raise Refusal(f"{who} is {where(scene, who)}. A jolt only troubles those on the roof.")
    reached = [who] if who else list(filter(on_the_roof, scene.characters))
    if not reached:
        raise Refusal("Nobody is standing on the roof, so a jolt would trouble nobody.")
    if len(reached) == 1:
        with table.about(reached[0]):
            jolt_one(scene, table, reached[0], modifier)
    elif table.tally_only and not any(who.auto and drama_dice(scene, who) for who in reached):
        _tally_a_crowd(scene, table, reached, modifier)
    else:
        _jolt_a_crowd(scene, table, reached, modifier)


def _jolt_a_crowd(scene: Scene, table: Table, crowd: list[Hero], modifier: int) -> None:
    """The aim is that all stay on, and the only outcomes marked are who falls."""
    for who in crowd:
        with table.about(who):
            table.title(f"{who} is jolted")
            if not passes(scene, table, who, _jolt_roll(scene, who, modifier)):
                table.aim(False)
                table.outcome(who, "falls")
                marked = len(table.outcomes)
                fall(scene, table, who)
                del table.outcomes[marked:]
    table.aim(True)


def _tally_a_crowd(scene: Scene, table: Table, crowd: list[Hero], modifier: int) -> None:
    rolls = [_jolt_roll(scene, who, modifier) for who in crowd]
    fallers = table.roll(Failures(tuple((roll.pool, roll.tn) for roll in rolls)), "The jolt")
    table.aim(not fallers)
    for index in fallers:
        table.outcome(crowd[index], "falls")
