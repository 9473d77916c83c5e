"""Conditions: gaining them, losing them, and their lapsing on time."""

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import SURRENDERED, Condition
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.hooks.referee import KnownCondition
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.wording import counted

_FREE_FORM = KnownCondition()
_GIVEN_UP = KnownCondition(helpless=True)


def has(who: Anyone, *names: str) -> bool:
    return bool(who.conditions) and any(condition.name in names for condition in who.conditions)


def modifiers(who: Anyone) -> dict[str, int]:
    """What each condition adds to their rolls, to be named in the roll."""
    return {condition.name: condition.modifier for condition in who.conditions if condition.modifier}


def helpless(system: AnySystem, who: Anyone) -> str:
    """The condition that keeps them from acting, if any."""
    for condition in who.conditions:
        if _known(system, condition.name).helpless:
            return condition.name
    return ""


def need_free(system: AnySystem, who: Anyone) -> None:
    if condition := helpless(system, who):
        raise Refusal(f"{who} is {condition}, and cannot act. The GM can end that with `/scene effect`.")


def shown(system: AnySystem, scene: AnyScene, who: Anyone) -> list[str]:
    """For the board: "blinded -4 (1 round)". Those on the system's own sheet are in its `health`."""
    return [
        _named(one) + ("" if one.until is None else f" ({counted(_rounds_left(scene, one.until), 'round')})")
        for one in who.conditions
        if not _known(system, one.name).on_sheet or one.modifier
    ]


def gain(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    name: str,
    modifier: int | None = None,
    rounds: int | None = None,
) -> None:
    """Gaining it again replaces it. This round counts as its first unless they have had their turn."""
    known = _known(table.system, name)
    others = [one for one in who.conditions if one.name != name]
    if len(others) >= limits.CONDITIONS:
        raise Refusal(f"{who} has {limits.CONDITIONS} conditions, the limit. End one first, with “not …”.")
    starts_now = scene.round and not table.system.referee.has_acted(scene, table, who)
    first = scene.round if starts_now else scene.round + 1
    condition = Condition(
        name, known.modifier if modifier is None else modifier, rounds and first + rounds - 1
    )
    if known.mark:
        known.mark(scene, table, who, True)
    else:
        verb = "has" if known.noun else "is"
        table.outcome(who, f"{verb} {name}")
        lasting = f" for {counted(rounds, 'round')}" if rounds else ""
        table.say(f"{who} {verb} {_named(condition)}{lasting}.")
    if not known.mark or condition != Condition(name):
        who.conditions = [*others, condition]


def lose(scene: AnyScene, table: Table, who: Anyone, name: str) -> None:
    known, had = _known(table.system, name), has(who, name)
    who.conditions = [one for one in who.conditions if one.name != name]
    if known.mark and known.on_sheet and known.on_sheet(who):
        known.mark(scene, table, who, False)
    elif known.noun:
        table.say(f"{who} {'no longer has' if had else 'has no'} {name}.")
    else:
        table.say(f"{who} is {'no longer' if had else 'not'} {name}.")


def lapse(scene: AnyScene, table: Table) -> None:
    """As a round ends, so do the conditions whose last round it was."""
    for who in scene.characters:
        over = [one.name for one in who.conditions if one.until is not None and one.until <= scene.round]
        for name in over:
            lose(scene, table, who, name)


def forget_ended(system: AnySystem, scene: AnyScene) -> None:
    """Drop the number and the length of a condition that the system's own rules have cleared."""
    for who in scene.characters:
        if who.conditions:
            who.conditions = [
                one
                for one in who.conditions
                if not (on_sheet := _known(system, one.name).on_sheet) or on_sheet(who)
            ]


def _known(system: AnySystem, name: str) -> KnownCondition:
    return _GIVEN_UP if name == SURRENDERED else system.referee.conditions.get(name, _FREE_FORM)


def _named(condition: Condition) -> str:
    return f"{condition.name} {condition.modifier:+d}" if condition.modifier else condition.name


def _rounds_left(scene: AnyScene, until: int) -> int:
    return max(1, until - max(scene.round, 1) + 1)
