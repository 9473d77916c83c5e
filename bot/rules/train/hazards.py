"""Hazard tables are data. This reads their rows and plays their effects."""

import re
from collections.abc import Collection

from bot.rules.model.events import Style
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Anyone, AnyScene, Hazard, HazardTable, Zone
from bot.rules.rulings import checks
from bot.rules.runtime.actions import Action
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.wording import listed, quoted


def table_of(system: AnySystem, scene: AnyScene) -> HazardTable:
    return scene.hazards or system.hazards


def span(row: Hazard) -> range:
    """The totals that bring a row."""
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[-–—]\s*(\d{1,4})\s*)?", str(row.roll))
    if not found or not (totals := range(int(found[1]), int(found[2] or found[1]) + 1)):
        raise Refusal(f'The roll {quoted(row.roll)} is neither a number nor a span such as "6-8".')
    return totals


def row_for(hazards: HazardTable, total: int) -> Hazard:
    for row in hazards.rows:
        if total in span(row):
            return row
    totals = Dice.parse(hazards.dice).totals
    raise Refusal(f"The hazard table has no {total}: it runs from {totals[0]} to {totals[-1]}.")


def event_for(system: AnySystem, scene: AnyScene, round: int) -> Hazard | None:
    """What the scenario has fixed to a round: a row of the table, or a hazard of its own."""
    for event in scene.events:
        if event.round == round:
            return row_for(table_of(system, scene), span(event)[0]) if event.roll else event
    return None


def rows_in_play(system: AnySystem, scene: AnyScene) -> list[Hazard]:
    """The events and rows that have the name of this round's hazard."""
    return [row for row in (*scene.events, *table_of(system, scene).rows) if row.name == scene.hazard]


def is_calm(system: AnySystem, scene: AnyScene) -> bool:
    """Whether this round's hazard is one that does nothing."""
    rows = rows_in_play(system, scene)
    return not any(row.speed or row.conditions or row.rule or checks.ruling_of(row) for row in rows)


def roll_hazard(scene: AnyScene, table: Table) -> Hazard:
    hazards = table_of(table.system, scene)
    return row_for(hazards, table.roll(Dice.parse(hazards.dice), f"Rolling {hazards.dice}"))


def play_hazard(scene: AnyScene, table: Table, hazard: Hazard) -> None:
    system = table.system
    scene.hazard = hazard.name
    house = system.house_hazards and not scene.hazards and hazard in system.hazards.rows
    table.say(f"Hazard: {hazard.name}{' (house rule)' if house else ''}", Style.HAZARD)
    if hazard.text:
        table.say(hazard.text)
    if hazard.speed:
        _change_speed(scene, table, hazard)
    scene.conditions.update(hazard.conditions)
    rule, ruling = rule_of(system, hazard), checks.ruling_of(hazard)
    if rule and not rule.has_actor:
        table.queue(rule)
    if not _picks_people(system, hazard):
        return
    for who in _reached(scene, table, hazard):
        if rule and rule.has_actor:
            table.queue(rule, who)
        if ruling:
            checks.queue_check(scene, table, who, ruling)


def rule_of(system: AnySystem, hazard: Hazard) -> Action | None:
    return next((rule for rule in system.hazard_rules if rule.name == hazard.rule), None)


def _picks_people(system: AnySystem, hazard: Hazard) -> bool:
    rule = rule_of(system, hazard)
    return bool((rule and rule.has_actor) or checks.ruling_of(hazard))


def exposed(
    system: AnySystem, scene: AnyScene, zones: Collection[Zone] = (), head: int | None = None
) -> list[Anyone]:
    """Whom a hazard can touch in these zones, or else aboard. `head` keeps it to one part of the train."""
    there = (who for who in scene.characters if (who.zone in zones if zones else who.zone.aboard))
    return [who for who in there if head in (None, scene.section(who.car)) and system.exposed(scene, who)]


def _reached(scene: AnyScene, table: Table, hazard: Hazard) -> list[Anyone]:
    reached = exposed(table.system, scene, hazard.zones)
    if reached and hazard.random:
        # Were it to pass over those in sight, they would know that someone else was there.
        reached = [table.pick([who for who in reached if not who.hidden] or reached, hazard.name)]
    if all(who.hidden for who in reached):
        table.say("It touches nobody.")
    return reached


def _change_speed(scene: AnyScene, table: Table, hazard: Hazard) -> None:
    """A floor or ceiling stops the change; it never drags a train that is already past it."""
    system, before = table.system, table.system.speed_now(scene, table)
    lowest = min(before, max(hazard.floor, system.speeds[0]))
    highest = max(before, min(hazard.ceiling, system.speeds[-1]))
    system.set_speed(scene, max(lowest, min(highest, before + hazard.speed)))
    now = system.speed_text(scene, scene.speed)
    table.say(f"The train holds at {now}." if scene.speed == before else f"The train is now at {now}.")


def check_table(system: AnySystem, hazards: HazardTable) -> None:
    """Refuse a table unless every total of its dice brings exactly one playable row."""
    dice = Dice.parse(hazards.dice)
    if dice.totals[0] < 1 or dice.totals[-1] > 1_000:
        raise Refusal(f"A hazard table's dice must total from 1 to 1,000, which {dice} does not.")
    taken: dict[int, str] = {}
    for row in hazards.rows:
        check_effects(system, row)
        if row.round:
            raise Refusal(f"{quoted(row.name)} is a table row, so it takes no round. Make it an event.")
        for total in span(row):
            if total not in dice.totals:
                raise Refusal(f"{quoted(row.name)} needs a roll that {dice} can make, not {total}.")
            if total in taken:
                raise Refusal(f"A roll of {total} brings both {quoted(taken[total])} and {quoted(row.name)}.")
            taken[total] = row.name
    if missing := [total for total in dice.totals if total not in taken]:
        raise Refusal(f"The hazard table has no row for {listed(missing, 'or', most=12)}.")


def check_events(system: AnySystem, scene: AnyScene) -> None:
    rounds = [event.round for event in scene.events]
    for event in scene.events:
        if not event.round:
            raise Refusal("Every event needs a round, from 1.")
        if rounds.count(event.round) > 1:
            raise Refusal(f"Round {event.round} has two events. A round has one hazard.")
        if not event.roll:
            check_effects(system, event)
        elif event != Hazard(roll=event.roll, round=event.round) or len(span(event)) > 1:
            raise Refusal(
                f"Give round {event.round}'s event either one roll of the table or its own effects."
            )
        event_for(system, scene, event.round)


def check_effects(system: AnySystem, hazard: Hazard) -> None:
    if not hazard.name.strip():
        raise Refusal("Every hazard and event needs a name.")
    for condition in hazard.conditions:
        if condition not in system.conditions:
            raise unknown("condition", condition, system.conditions)
    rules = {rule.name: rule for rule in system.hazard_rules}
    if hazard.rule and hazard.rule not in rules:
        raise unknown("hazard rule", hazard.rule, rules)
    if ruling := checks.ruling_of(hazard):
        checks.vetted(system, None, ruling)
    if (hazard.zones or hazard.random) and not _picks_people(system, hazard):
        raise Refusal(
            f"{quoted(hazard.name)} says whom it reaches, but has no rule, check or effect to play on them."
        )
    if hazard.floor > hazard.ceiling:
        raise Refusal(f"{quoted(hazard.name)} has a floor above its ceiling.")
