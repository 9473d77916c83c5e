"""The steps that play a ruling: a check that each one rolls, an effect, and one character's attempt."""

from collections.abc import Sequence
from typing import Annotated, Protocol

import msgspec

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings import conditions, effects, language
from bot.rules.runtime.actions import Action, Call, Help, Value, step
from bot.rules.runtime.hooks.referee import Grade, Task
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.wording import listed

Stored = Annotated[str, Help("The ruling, as JSON", longest=10 * limits.SHEET_LENGTH)]
Heading = Annotated[str, Help("What opens the post")]
Other = Annotated[Anyone | None, Help("The other party")]


def restored(text: str) -> Ruling:
    return msgspec.json.decode(text, type=Ruling)


def stored(ruling: Ruling) -> str:
    return msgspec.json.encode(ruling).decode()


def vetted(system: AnySystem, scene: AnyScene | None, ruling: Ruling) -> Ruling:
    """The ruling with its traits' proper names, or a refusal that names what cannot be played."""
    referee = system.referee
    if max(len(ruling.trait), len(ruling.against)) > limits.NAME_LENGTH:
        raise Refusal(f"A trait's name has at most {limits.NAME_LENGTH} characters.")
    if ruling.tn is not None and not -limits.MODIFIER <= ruling.tn <= limits.TARGET_NUMBER:
        raise Refusal(f"A target number runs up to {limits.TARGET_NUMBER}, not {ruling.tn}.")
    if abs(ruling.modifier) > limits.MODIFIER:
        raise Refusal(f"modifier runs from {-limits.MODIFIER} to {limits.MODIFIER}, not {ruling.modifier}.")
    if ruling.against and ruling.tn is not None:
        raise Refusal("A check is against a target number or an opponent, not both. Leave one out.")
    if not ruling.trait and (ruling.failure or ruling.against or ruling.save or ruling.tn is not None):
        raise Refusal("Say which trait is rolled. With no check, there is only the one effect.")
    for effect in language.parse_pair(system, ruling.success, ruling.failure):
        if scene:
            effects.check_fits(system, scene, effect)
    against = ruling.against
    if against and not referee.is_defence(against):
        against = referee.trait(scene, against)
    trait = ruling.trait and referee.trait(scene, ruling.trait)
    return msgspec.structs.replace(ruling, trait=trait, against=against)


def grade(scene: AnyScene, table: Table, who: Anyone, ruling: Ruling, rival: Anyone | None = None) -> Grade:
    """Roll a ruling's check for `who`, against `rival` if it is opposed."""
    referee, task = table.system.referee, Task(ruling.trait, ruling.tn, ruling.modifier)
    if not ruling.trait:
        return Grade.PASSED
    if not (ruling.against and rival):
        result = referee.check(scene, table, who, task)
    elif referee.is_defence(ruling.against):
        tn = referee.defence(scene, rival, ruling.against)
        with table.about(rival):
            result = referee.check(scene, table, who, Task(ruling.trait, tn, ruling.modifier))
    else:
        with table.about(rival):
            result = referee.contest(scene, table, who, task, rival, Task(ruling.against))
    if result is Grade.AT_A_COST:
        table.outcome(who, "succeeds at a cost")
    return result


@step("Roll a check, and take the effect for the result", name="scene check")
def check(
    scene: AnyScene, table: Table, who: Anyone, *, ruling: Stored, other: Other = None, heading: Heading = ""
) -> None:
    """`other` is their opponent if it is opposed, and otherwise whoever caused it."""
    if heading:
        table.title(heading)
    _face(scene, table, who, restored(ruling), other)


def _face(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    ruling: Ruling,
    other: Anyone | None,
    *,
    aim_to_fail: bool = False,
) -> None:
    passed, failed = language.parse_pair(table.system, ruling.success, ruling.failure)
    result = grade(scene, table, who, ruling, other)
    if ruling.trait:
        table.aim(bool(result) != aim_to_fail)
    effects.play(
        scene, table, who, passed if result else failed, halved=failed, by=None if ruling.against else other
    )


def attempt(scene: AnyScene, table: Table, who: Anyone, ruling: Ruling, targets: Sequence[Anyone]) -> None:
    """Play what `who` does to the targets. The aim of a save is that the first of them fails it."""
    first, *others = targets or [who]
    if not ruling.save:
        passed = grade(scene, table, who, ruling, first if targets else None)
        if ruling.trait and not table.aim(bool(passed)):
            effects.inflict(scene, table, who, ruling.failure)
            return
        ruling = Ruling(success=ruling.success)
    with table.about(first):
        _face(scene, table, first, ruling, who, aim_to_fail=bool(targets))
    for target in others:
        table.queue(check, target, {"ruling": stored(ruling), "other": who.id})


@step("Try something that the GM has ruled on", name="scene attempt")
def ruled_attempt(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    ruling: Stored,
    heading: Heading,
    targets: Annotated[str, Help("Their ids, with spaces between")] = "",
    paid: Annotated[bool, Help("The action has been counted already")] = False,
) -> None:
    reached = [target for id in targets.split() if (target := scene.character(int(id)))]
    if targets and not reached:
        raise Refusal("Whoever that was aimed at has left the scene.")
    if not paid:
        need_able(scene, table, who)
        table.system.referee.spend_action(scene, table, who)
        later = attempt_call(who, heading, restored(ruling), reached, paid=True)
        if not table.system.referee.begin(scene, table, who, heading.partition(": ")[2] or heading, later):
            return
    table.title(heading)
    attempt(scene, table, who, restored(ruling), reached)


def attempt_call(who: Anyone, heading: str, ruling: Ruling, targets: Sequence[Anyone], paid: bool) -> Call:
    ids = " ".join(str(target.id) for target in targets)
    args: dict[str, Value] = {"ruling": stored(ruling), "heading": heading, "targets": ids, "paid": paid}
    return Call(ruled_attempt.name, who.id, args)


def need_able(scene: AnyScene, table: Table, who: Anyone) -> None:
    if not table.system.able(scene, who):
        raise Refusal(
            f"{who} is out of the fight. The GM can bring them back with `/gm heal` or `/gm place`."
        )
    conditions.need_free(table.system, who)


class Stakes(Protocol):
    """The keys that a hazard row, an event or a route entry has for a ruling."""

    check: str
    tn: int | None
    success: str
    failure: str
    effect: str


def ruling_of(row: Stakes) -> Ruling | None:
    if row.effect and (row.check or row.success or row.failure):
        raise Refusal("Give either an `effect`, or a `check` with its `success` and `failure`.")
    if not row.check and (row.success or row.failure or row.tn is not None):
        raise Refusal("`tn`, `success` and `failure` belong to a `check`. With no check, write `effect`.")
    if row.check or row.effect:
        return Ruling(row.check, row.tn, success=row.success or row.effect, failure=row.failure)
    return None


def queue_check(scene: AnyScene, table: Table, who: Anyone, ruling: Ruling) -> None:
    """Those who are down roll nothing, and are past caring about conditions."""
    matters = any(
        not isinstance(part, language.Gain) for part in language.parse(table.system, ruling.success)
    )
    if table.system.able(scene, who) or (matters and not ruling.trait):
        table.queue(check, who, {"ruling": stored(vetted(table.system, None, ruling))})


def stakes_text(ruling: Ruling, *, targets: Sequence[object] = ()) -> str:
    """What hangs on a ruling, in a line: "Shooting vs 4. Success: blinded for 1 round. Failure: prone"."""
    whom = f" ({listed(targets, most=4)})" if targets else ""
    if not ruling.trait:
        return f"{ruling.success or 'No effect'}{whom}"
    rollers, struck = (whom, "") if ruling.save else ("", whom)
    told = [
        f"{check_text(ruling)}{rollers}",
        ruling.success and f"Success: {ruling.success}{struck}",
        ruling.failure and f"Failure: {ruling.failure}",
    ]
    return ". ".join(filter(None, told))


def check_text(ruling: Ruling) -> str:
    versus = ruling.against or ruling.tn
    modifier = f" {ruling.modifier:+d}" if ruling.modifier else ""
    return f"{ruling.trait}{modifier}{'' if versus is None else f' vs {versus}'}"


STEPS: tuple[Action, ...] = (check, ruled_attempt)
