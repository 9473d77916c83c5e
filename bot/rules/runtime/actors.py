"""From what a user typed to calls: who acts, on whom, and whether the caller may."""

from collections.abc import Mapping

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Character, Zone
from bot.rules.runtime.actions import Action, Acts, Call, Right, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import choose, find_character, fold, matches
from bot.rules.text.wording import listed


def controlled(scene: AnyScene, caller: Caller) -> list[Anyone]:
    """Everyone whom the caller may act for."""
    return [who for who in scene.seen(caller.gm) if caller.gm or who.owner == caller.user]


def callable_names(characters: list[Anyone], *, sides: bool = False) -> dict[str, list[Anyone]]:
    """Every name that `who` can take, with whom it means. A character's own name comes before any other."""
    named: dict[str, list[Anyone]] = {}
    own = {who.name.casefold() for who in characters}
    for who in characters:
        for shared in dict.fromkeys([who.group, who.side if sides else ""]):
            if shared and shared.casefold() not in own:
                named.setdefault(shared, []).append(who)
        named[who.name] = [who]
    return named


def find_cast(scene: AnyScene, typed: str, *, gm: bool, sides: bool = False) -> list[Anyone]:
    """The character, group or side that a name means. A group also answers to its plural."""
    named = callable_names(scene.seen(gm), sides=sides)
    groups = [name for name, members in named.items() if members[0].name != name]
    found = matches(typed, named) or [name for name in groups if fold(typed) in _plurals(fold(name))]
    for name in found:
        if name in groups and all(who in named[name] for other in found for who in named[other]):
            return named[name]
    return named[choose(typed, named, "character called")]


def _plurals(name: str) -> tuple[str, ...]:
    return f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies", f"{name.removesuffix('man')}men"


def cast(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    typed: str | None,
    acts: Acts = Acts.EACH,
    last: str = "",
) -> list[Anyone]:
    """Whom the caller acts for: who they named, or else their last-used or only character."""
    mine = controlled(scene, caller)
    if typed:
        members = find_cast(scene, typed, gm=caller.gm, sides=acts is Acts.SIDE)
        if not (own := [who for who in members if who in mine]):
            raise Refusal(f"{members[0]} is not yours. Act for your own character, or ask the GM.")
        return own
    if acts is Acts.OPTIONAL and (caller.gm or not mine):
        return []
    if used := callable_names(mine, sides=acts is Acts.SIDE).get(last):
        return used
    if not mine and any(who.owner == caller.user for who in scene.characters):
        raise Refusal("Your character is hidden, and cannot be played until `/gm reveal` brings them out.")
    if not mine:
        raise Refusal("You have no character on this train. Tap Join on the board, or use `/character add`.")
    for likely in (
        [who for who in mine if who.owner == caller.user],
        [who for who in mine if who.owner is None],
        mine,
        [who for who in system.up(scene) if who in mine],
    ):
        together = {who.side if acts is Acts.SIDE else who.group or who.id for who in likely}
        if len(together) == 1:
            return likely
    raise Refusal(f"Say who: {listed(callable_names(mine), 'or', most=12)}.")


def cast_name(members: list[Anyone]) -> str:
    """What to call a cast, so that `cast` finds it again."""
    first = members[0]
    if len(members) == 1:
        return first.name
    return first.group if first.group and all(who.group == first.group for who in members) else first.side


def calls_for(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    action: Action,
    members: list[Anyone],
    typed: Mapping[str, Value],
) -> list[Call]:
    """One call for each who acts. Characters among the options may be given by name or by id."""
    args = dict(typed)
    for name, value in typed.items():
        if (parameter := action.parameters.get(name)) and parameter.kind is Character:
            args[name] = _target(scene, caller, value).id
    if not (action.has_actor and members):
        return [Call(action.name, None, args)]
    if action.right is Right.PLAY or action in system.actions:
        members = in_play(system, scene, members)
    once = action.acts in (Acts.ONCE, Acts.SIDE)
    return [Call(action.name, who.id, args) for who in (members[:1] if once else members)]


def in_play(system: AnySystem, scene: AnyScene, members: list[Anyone]) -> list[Anyone]:
    """Those of a cast who are still in the fight. If none is, the first, whose rule will say why not."""
    able = [who for who in members if who.zone is not Zone.GONE and not system.health(scene, who).down]
    return able or members[:1]


def _target(scene: AnyScene, caller: Caller, given: Value) -> Anyone:
    if isinstance(given, str):
        return find_character(scene, given, gm=caller.gm)
    if not (who := scene.character(given)) or (who.hidden and not caller.gm):
        raise Refusal("That character has left the scene. Choose another.")
    return who


def check_playable(scene: AnyScene, caller: Caller, action: Action) -> None:
    """Refuse a system's action that is not the caller's to take, or comes after the end."""
    if action.gm and not caller.gm:
        raise Refusal(f"Only the GM can use {action.name}.")
    if scene.result:
        raise Refusal(f"The game is over. {scene.result} Start another with `/train start`.")
