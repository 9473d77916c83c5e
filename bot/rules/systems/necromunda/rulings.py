"""How Necromunda plays a GM's check or effect: by a card's characteristics, and its own hits."""

import re
from collections.abc import Sequence
from types import MappingProxyType

from bot.rules.model.refusal import unknown
from bot.rules.runtime.hooks.referee import Grade, Harm, KnownCondition, OwnEffect, Referee, Task
from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import falls, harm, hazards
from bot.rules.systems.necromunda.armour import save_against
from bot.rules.systems.necromunda.checks import (
    explained,
    initiative_check,
    mental_check,
    own_modifiers,
)
from bot.rules.systems.necromunda.gangs import HELPLESS, is_down, on_board
from bot.rules.systems.necromunda.notation import stat_named
from bot.rules.systems.necromunda.rolls import D6Check
from bot.rules.systems.necromunda.sheet import Sheet, Status
from bot.rules.systems.necromunda.state import Fighter, Scene, State
from bot.rules.systems.necromunda.turns import Cost, Deed, spend
from bot.rules.systems.necromunda.wounding import Blow, Test

IMPROVISE = Deed("That", Cost.SIMPLE, (Status.ACTIVE, Status.ENGAGED))

# Each characteristic that can be checked, by its field on the card.
_CHECKS = {
    "initiative": "Initiative",
    "cool": "Cool",
    "intelligence": "Intelligence",
    "strength": "Strength",
    "toughness": "Toughness",
    "willpower": "Willpower",
    "leadership": "Leadership",
    "weapon_skill": "Weapon Skill",
    "ballistic_skill": "Ballistic Skill",
}
_FIELDS = {name: field for field, name in _CHECKS.items()}
_HIT = re.compile(
    r"(?:an? |([1-9]) ?x? )?(?:s|str|strength) ?(1\d|20|[1-9])"
    r"(?: ap ?-?([0-6]))?(?: (?:d|damage) ?([1-6]))? hits?"
)


def _hit(scene: Scene, table: Table, who: Fighter, found: re.Match[str], dealt: Harm) -> None:
    """Ruling: half of a hit is a hit of half the Strength, rounded down."""
    hits, strength, ap, damage = (int(number or 0) for number in found.groups())
    if dealt.half:
        strength //= 2
    if strength:
        harm.take_hits(scene, table, who, strength, hits=hits or 1, ap=-ap, damage=damage or 1, by=dealt.by)
    else:
        table.say(f"{who} is unhurt.")


def _gas(scene: Scene, table: Table, who: Fighter, found: re.Match[str], dealt: Harm) -> None:
    hazards.gas.play(scene, table, who)


def _injury(scene: Scene, table: Table, who: Fighter, found: re.Match[str], dealt: Harm) -> None:
    if on_board(who):
        harm.roll_injury(scene, table, who, 1, dealt.by)


def _mark_pinned(scene: Scene, table: Table, who: Fighter, on: bool) -> None:
    if not on:
        harm.get_up(who)
        table.say(f"{who} is back on their feet.")
    elif who.sheet.standing:
        harm.pin(scene, table, who)
    else:
        table.say(f"{who} is already down.")


def _mark_injured(scene: Scene, table: Table, who: Fighter, on: bool) -> None:
    if on and on_board(who):
        harm.injure_seriously(scene, table, who)
    elif not on:
        who.sheet.status = Status.PINNED
    table.say(f"{who} is {who.sheet.status.term}.")


def _mark_broken(scene: Scene, table: Table, who: Fighter, on: bool) -> None:
    who.sheet.broken = on
    if on:
        who.sheet.ready = False
        table.outcome(who, "is Broken")
    table.say(f"{who} {'is Broken' if on else 'rallies'}.")


def _mark_ablaze(scene: Scene, table: Table, who: Fighter, on: bool) -> None:
    who.sheet.ablaze = on
    if on:
        table.outcome(who, "is set ablaze")
    table.say(f"{who} is {'' if on else 'no longer '}ablaze.")


class NecromundaReferee(Referee[Sheet, State]):
    difficulties = MappingProxyType({"Easy": 1, "Fair": 0, "Hard": -1, "Very hard": -2})
    difficulty_is_modifier = True
    common_effects = ("S3 hit", "pinned", "S5 hit, pinned", "thrown off", "blinded -2 for 1 round", "ablaze")
    conditions = MappingProxyType(
        {
            "pinned": KnownCondition(
                on_sheet=lambda who: who.sheet.status is Status.PINNED, mark=_mark_pinned, aliases=("prone",)
            ),
            "seriously injured": KnownCondition(on_sheet=is_down, mark=_mark_injured, aliases=("webbed",)),
            "broken": KnownCondition(on_sheet=lambda who: who.sheet.broken, mark=_mark_broken),
            "ablaze": KnownCondition(
                on_sheet=lambda who: who.sheet.ablaze, mark=_mark_ablaze, aliases=("burning", "on fire")
            ),
            **dict.fromkeys(("concussed", "disarmed", "entangled"), KnownCondition()),
            **dict.fromkeys(HELPLESS, KnownCondition(helpless=True)),
        }
    )
    own_effects = (
        OwnEffect(_HIT, "S4 hit", _hit),
        OwnEffect(re.compile("(?:choke )?gas(?:sed)?"), "gas", _gas, harms=False),
        OwnEffect(re.compile("(?:an )?injury(?: die| roll)?"), "injury", _injury, harms=False),
    )

    def traits(self, scene: Scene, who: Fighter | None) -> Sequence[str]:
        return list(_CHECKS.values())

    def trait(self, scene: Scene | None, typed: str) -> str:
        if not ((stat := stat_named(typed)) and stat.field in _CHECKS):
            raise unknown("characteristic", typed, _CHECKS.values())
        return _CHECKS[stat.field]

    def check(self, scene: Scene, table: Table, who: Fighter, task: Task) -> Grade:
        """A target number takes the place of the one on the card."""
        field, given = _FIELDS[task.trait], {"modifier": task.modifier}
        if field == "initiative":
            passed = bool(initiative_check(scene, table, who, f"{who}", given, target=task.tn))
        elif field in ("cool", "intelligence", "willpower", "leadership"):
            passed = mental_check(scene, table, who, field, f"{who}, {task.trait}", given, task.tn)
        else:
            passed = _physical_check(table, who, field, task)
        return Grade.PASSED if passed else Grade.FAILED

    def damage(self, scene: Scene, table: Table, who: Fighter, harm: Harm) -> None:
        """Ruling: plain damage needs no wound roll. One save stops all of it."""
        if total := harm.roll(table, f"Damage to {who}"):
            _deal(scene, table, who, total, harm.by)
        else:
            table.say(f"{who} is unhurt.")

    def throw_off(self, scene: Scene, table: Table, who: Fighter) -> None:
        falls.throw_off(scene, table, who)

    def spend_action(self, scene: Scene, table: Table, who: Fighter) -> None:
        spend(scene, table, who, IMPROVISE)

    def has_acted(self, scene: Scene, table: Table, who: Fighter) -> bool:
        return not who.sheet.ready


def _deal(scene: Scene, table: Table, who: Fighter, damage: int, by: Fighter | None) -> None:
    save, why = save_against(scene, who, 0)
    blow = Blow(0, min(damage, who.sheet.wounds + harm.MOST_INJURY_DICE), save, Test.SURE, save_why=why)
    harm.take_blows(scene, table, who, blow, by=by)


def _physical_check(table: Table, who: Fighter, field: str, task: Task) -> bool:
    """Strength and Toughness pass on a d6 at or under them, and a 6 fails. The skills pass at or over."""
    modifiers = {"modifier": task.modifier, **own_modifiers(who)}
    total, sheet = sum(modifiers.values()), who.sheet
    if field in ("strength", "toughness") and task.tn is None:
        rating = sheet.toughness_now if field == "toughness" else sheet.strength
        needs = max(1, min(5, rating + total))
        label = f"{who}, {task.trait} {rating}{explained(modifiers)}, {needs} or less"
        return table.roll(Check(Dice(1, 6), needs, under=True), label, who)
    needs = getattr(sheet, field) if task.tn is None else task.tn
    return bool(table.roll(D6Check(needs, total), f"{who}, {task.trait} {needs}+{explained(modifiers)}", who))
