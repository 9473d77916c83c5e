"""Morale: who checks it, and the retreat, flight or surrender of those who fail."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from bot.rules.autoplay.steps import surrender
from bot.rules.model import limits, options
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Offer, Rank, action, step
from bot.rules.runtime.rolls import Dice, Die, Thrown, read_as
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import perks, turns, ways
from bot.rules.systems.adnd.conditions import FLEEING, RETREATING, can_act, shed
from bot.rules.systems.adnd.rolls import Bonuses, nonzero, total_of, worked
from bot.rules.systems.adnd.sheet import MOST_MORALE_CHECKS
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train import sides, things
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import Place, cars_beside, place_of

OPTION = options.choice(
    "morale",
    "Who checks morale as a round ends: NPCs that play themselves, all, or none",
    "auto",
    "on",
    "off",
)


class Nerve(StrEnum):
    HOLDS = "holds"
    RETREAT = "retreats"
    FLIGHT = "flees"
    SURRENDER = "surrenders"


@dataclass(frozen=True, slots=True)
class MoraleRoll:
    target: int
    bonuses: Bonuses = ()

    def _read(self, raw: int) -> Nerve:
        over = total_of(raw, self.bonuses) - self.target
        bands = ((0, Nerve.HOLDS), (25, Nerve.RETREAT), (50, Nerve.FLIGHT))
        return next((nerve for most, nerve in bands if over <= most), Nerve.SURRENDER)

    def throw(self, die: Die) -> Thrown[Nerve]:
        raw = die(100)
        nerve = self._read(raw)
        return Thrown(nerve, f"{worked(raw, self.bonuses)}. {nerve.capitalize()}.")

    def chances(self) -> Mapping[Nerve, Fraction]:
        return read_as(Dice(1, 100).chances(), self._read)


def _bands(scene: Scene, who: Hero) -> tuple[list[Hero], list[Hero]]:
    """Their side and the other, as far as anyone can see."""
    seen = scene.seen()
    return [who, *sides.friends(who, seen)], sides.foes(who, seen)


def _lost(band: list[Hero]) -> int:
    return sum(not in_the_fight(one) for one in band)


def _quarters_lost(band: list[Hero]) -> int:
    """0, 1 for a quarter, or 2 for half or more."""
    return min(2, 4 * _lost(band) // max(1, len(band)))


def _dismay(band: list[Hero]) -> int:
    """5 for each who is lost, and another 5 at a quarter or 15 at half."""
    return 5 * _lost(band) + (0, 5, 15)[_quarters_lost(band)]


def roll_for(scene: Scene, who: Hero, modifier: int = 0) -> MoraleRoll:
    own, other = _bands(scene, who)
    ours, theirs = len(own) - _lost(own), len(other) - _lost(other)
    odds = 20 if theirs >= 2 * ours else 10 if theirs > ours else -10 if ours > theirs else 0
    leaderless = any(one.sheet.leader and not in_the_fight(one) for one in own)
    bonuses = nonzero(
        (_dismay(own), "losses"),
        (-_dismay(other), "foes down"),
        (odds, "numbers"),
        (25 if leaderless else 0, "leader down"),
        *((-bonus, name) for bonus, name in perks.active(scene, who).bonus("morale").parts),
        (modifier, "modifier"),
    )
    return MoraleRoll(50 + 5 * who.sheet.size.dice, bonuses)


def _has_morale(who: Hero) -> bool:
    fearless = who.sheet.mindless or who.sheet.undead
    return who.owner is None and not fearless and who.sheet.morale_checks < MOST_MORALE_CHECKS


def is_due(scene: Scene, who: Hero) -> bool:
    """Ruling: the players' side is theirs to lead, so its NPCs check only when the GM says."""
    if who.hidden or not (_has_morale(who) and can_act(who)):
        return False
    own, other = _bands(scene, who)
    return (
        who.sheet.morale_checks < _quarters_lost(own)
        and any(map(in_the_fight, other))
        and not turns.with_the_players(scene, who)
    )


def at_rounds_end(scene: Scene, table: Table) -> None:
    setting = OPTION(scene)
    for who in scene.characters:
        if conditions.has(who, FLEEING) and in_the_fight(who):
            table.queue(flee, who)
        elif (setting == "on" or (setting == "auto" and who.auto)) and is_due(scene, who):
            table.queue(waver, who)


def _when_due(scene: Scene, who: Hero) -> list[Offer]:
    return [Offer("")] if is_due(scene, who) else []


@action(
    "Check an NPC's morale: d100 at or under 50, and 5 for each Hit Die",
    name="morale",
    rule="morale",
    gm=True,
    offers=_when_due,
    aim="to hold",
    rank=Rank.LIKELY,
)
def morale(
    scene: Scene,
    table: Table,
    who: Hero,
    *,
    modifier: Annotated[
        int, Help("Added to the d100, so a plus hurts", -limits.MODIFIER, limits.MODIFIER)
    ] = 0,
) -> None:
    turns.check_able(who)
    if not _has_morale(who):
        raise Refusal(f"{who} checks no morale. Only living, thinking NPCs do, and twice a fight at most.")
    _check(scene, table, who, modifier)


@step("Check morale for a side's losses", name="waver")
def waver(scene: Scene, table: Table, who: Hero) -> None:
    _check(scene, table, who)


@step("Run a car further from the foe", name="flee")
def flee(scene: Scene, table: Table, who: Hero) -> None:
    """Ruling: with nowhere left to run, they give up."""
    if not _fall_back(scene, table, who):
        shed(who, FLEEING)
        table.say(f"{who} has nowhere left to run.")
        table.queue(surrender, who)


def _check(scene: Scene, table: Table, who: Hero, modifier: int = 0) -> None:
    roll, sheet = roll_for(scene, who, modifier), who.sheet
    nerve = table.roll(roll, f"{who}'s morale (d100 at or under {roll.target})")
    sheet.morale_checks = max(sheet.morale_checks + 1, _quarters_lost(_bands(scene, who)[0]))
    if table.aim(nerve is Nerve.HOLDS):
        return
    sheet.abandon()
    if nerve is Nerve.SURRENDER:
        table.queue(surrender, who)
    elif nerve is Nerve.FLIGHT:
        conditions.gain(scene, table, who, FLEEING)
        _fall_back(scene, table, who)
    else:
        conditions.gain(scene, table, who, RETREATING, rounds=1)
        _fall_back(scene, table, who)


def _fall_back(scene: Scene, table: Table, who: Hero) -> bool:
    """A car further from the nearest foe, if there is such a car."""
    foes = turns.foes(who, scene.seen())

    def safety(car: int) -> int:
        return min((abs(foe.car - car) for foe in foes), default=0)

    car = max(cars_beside(scene, who.car), key=safety, default=who.car)
    end = Place(car, Zone.GROUND) if who.zone is Zone.GROUND else ways.floor(scene, car)
    if safety(car) <= safety(who.car) or things.barred(scene, place_of(who), end):
        return False
    who.car, who.zone = end
    table.say(f"{who} falls back to {ways.named(end)}.")
    return True


STEPS = (waver, flee)
