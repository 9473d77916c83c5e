"""The actions that play a move from the sheet, and keep a ruling there as one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as copy_with
from functools import partial
from typing import Annotated

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling, SheetMove
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.perks.playing import moves_of
from bot.rules.rulings import checks, language, moves
from bot.rules.rulings.crowds import choices, crowd
from bot.rules.runtime.actions import Action, Help, Modifier, Offer, Rank, action, step
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import choose, clean_name
from bot.rules.text.wording import listed
from bot.rules.train import sides, walls

_MoveName = Annotated[
    str,
    Help("A move on their sheet", complete=lambda _, who: [move.name for move in who.moves] if who else []),
]
_Area = Annotated[
    str, Help("A group, side, zone or car to aim it at", complete=lambda scene, _: choices(scene, gm=False))
]


@action("Use a move from the sheet", name="use", label="Moves", rank=Rank.LIKELY)
def use(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    move: _MoveName,
    target: Annotated[Anyone | None, Help("Whom to aim it at")] = None,
    area: _Area = "",
    modifier: Modifier = 0,
) -> None:
    if not (named := {kept.name: kept for kept in moves_of(table.system, scene, who)}):
        raise Refusal(f"{who} has no moves. Add one with `/character edit`, like {moves.EXAMPLE}.")
    targets = [target] if target else []
    if area:
        targets = crowd(scene, area, gm=table.caller.gm)
    play(scene, table, who, named[choose(move, named, "move called")], targets, modifier)


def play(
    scene: AnyScene, table: Table, who: Anyone, move: SheetMove, targets: Sequence[Anyone], modifier: int = 0
) -> None:
    """Spend the action, and play the move now or when the system says that its time has come."""
    system = table.system
    checks.need_able(scene, table, who)
    if not targets and is_hostile(system, move.ruling):
        raise Refusal(f"Say whom {move.name} is aimed at.")
    ruling = checks.vetted(system, scene, replace(move.ruling, modifier=move.ruling.modifier + modifier))
    system.referee.spend_action(scene, table, who)
    seen = [one for one in targets if not one.hidden] or targets
    what = f"{move.name}{f' on {listed(seen, most=4)}' if seen else ''}"
    heading = f"{who} uses {what}"
    later = checks.attempt_call(who, heading, ruling, targets, paid=True)
    if system.referee.begin(scene, table, who, what, later):
        table.title(heading)
        checks.attempt(scene, table, who, ruling, targets)


@step("Keep a ruling on a sheet as a move", name="scene keep")
def keep(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    name: Annotated[str, Help("Its name")],
    ruling: checks.Stored,
) -> None:
    move = SheetMove(
        clean_name(name, "move's name"), checks.vetted(table.system, None, checks.restored(ruling))
    )
    if moves.split(table.system, moves.text(move))[1] != [move]:
        raise Refusal("A move's name has no brackets, commas or colons. Try a word or two, like Bolt.")
    who.moves = moves.merged(who.moves, [move])
    table.say(f"{who} has a new move: {moves.text(move)}")


def is_hostile(system: AnySystem, ruling: Ruling) -> bool:
    """Whether it is something to do to a foe."""
    effect = language.parse(system, ruling.failure if ruling.save else ruling.success)
    return bool(ruling.against) or not language.is_kind(effect)


def _offers(system: AnySystem, scene: AnyScene, who: Anyone) -> Iterator[Offer]:
    """Each move at each foe, or for one that helps at themselves and each friend. Nearest first.

    Only those in sight are offered. A move that works through walls can still be typed.
    """
    if not (kept := moves_of(system, scene, who)):
        return
    in_sight = (other for other in scene.characters if walls.can_see(system, scene, who, other))
    near = sorted(in_sight, key=lambda other: abs(other.car - who.car))
    for move in kept:
        if is_hostile(system, move.ruling):
            targets = [foe for foe in sides.foes(who, near) if system.able(scene, foe)]
        else:
            yield Offer("", {"move": move.name}, move.name)
            targets = sides.friends(who, near) if move.ruling.success else []
        for target in targets:
            yield Offer(str(target), {"move": move.name, "target": target}, move.name)


def actions_for(system: AnySystem) -> tuple[Action, ...]:
    return (copy_with(use, offers=partial(_offers, system)),)
