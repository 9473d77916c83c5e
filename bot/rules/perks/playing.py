"""Where perks meet the rest of the core: their moves and effects, and a scenario's own."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import SheetMove
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.perks.book import Held, key, keys_of
from bot.rules.rulings import effects, language, moves
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import clean_name
from bot.rules.text.wording import quoted


def move_of(system: AnySystem, perk: Perk) -> SheetMove:
    rest, found = moves.split(system, f"Move ({perk.move})")
    if rest or not found:
        raise Refusal(f"I can't read {quoted(perk.move)} as a move. Write it like “save Vigor: 2d6 damage”.")
    return SheetMove(perk.name, found[0].ruling)


def moves_of(system: AnySystem, scene: AnyScene, who: Anyone) -> list[SheetMove]:
    """Their own moves, then their perks'. A kind with stats, such as a spell, has the system's own action."""
    book = system.perks
    granted = [perk for perk in book.held(scene, who) if perk.move and not book.kinds[perk.kind]]
    return [*who.moves, *(move_of(system, perk) for perk in granted)]


def trigger(
    scene: AnyScene, table: Table, held: Held, moment: str, who: Anyone, by: Anyone | None = None
) -> None:
    """Play on `who` each effect that these perks have at a trigger."""
    for perk in held:
        if effect := perk.on.get(moment):
            table.note(f"{perk.name}: {effect}")
            effects.inflict(scene, table, who, effect, by)


def vetted(system: AnySystem, perk: Perk, others: Sequence[Perk] = ()) -> Perk:
    """A scenario's perk with its kind filled in, or a refusal that names what cannot be played."""
    if clean_name(perk.name) != perk.name or re.search(r"[,;:()]", perk.name):
        raise Refusal(f"The name {quoted(perk.name)} must have no stray spaces, commas, colons or brackets.")
    if any(set(keys_of(perk)) & set(keys_of(other)) for other in others):
        raise Refusal(f"Two perks are called {quoted(perk.name)}.")
    perk = replace(perk, kind=perk.kind.casefold() or next(iter(system.perks.kinds)))
    system.perks.check(perk)
    for effect in perk.on.values():
        language.parse(system, effect)
    if perk.move:
        move_of(system, perk)
    return perk


def split(scene: AnyScene, text: str, held: Sequence[str] = ()) -> tuple[str, list[str]]:
    """Take the scenario's own perks out of a typed sheet, which the system could not read.

    Gives the rest of the text, and `held` with those named added and those after "no" dropped.
    """
    own = {alias: perk.name for perk in scene.perks for alias in keys_of(perk)}
    if not own:
        return text, list(held)
    names, rest = dict.fromkeys(held), []
    for clause in text.split(","):
        first, _, others = clause.strip().partition(" ")
        if name := own.get(key(clause)):
            names[name] = None
        elif first.casefold() == "no" and own.get(key(others), "") in names:
            del names[own[key(others)]]
        else:
            rest.append(clause)
    return ",".join(rest).strip(), list(names)
