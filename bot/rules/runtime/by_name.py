"""`/do`: from an action's name and a target, as someone typed them, to the action and its arguments."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.rules.model.refusal import Refusal, unknown_word
from bot.rules.model.scene import Anyone, AnyScene, Character
from bot.rules.runtime.actions import Action, Parameter, Value
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.menu import Move, candidates
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import choose, find_character, fold, matches
from bot.rules.text.wording import listed, quoted
from bot.rules.train.offering import Shortlist

_YES = {"yes": True, "true": True, "no": False, "false": False}


def resolve(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    who: Anyone | None,
    typed: str,
    target: str = "",
    modifier: int | None = None,
) -> tuple[Action, dict[str, Value]]:
    """`typed` is an action's name or a button's, and may hold the target too: "Attack: Bandit 2"."""
    offered = [move for action in playable(system) for move in _choices(scene, caller, who, action)]
    name, _, rest = typed.partition(":")
    action, heading = _find(playable(system), offered, name)
    ways = [move for move in offered if move.action is action and move.offer.heading == heading]
    args = _shared(ways) if heading else {}
    for choice in filter(None, (rest.strip(), target.strip())):
        args |= _read(scene, caller, who, action, ways, choice, args)
    if modifier is not None:
        if "modifier" not in action.parameters:
            raise Refusal(f"{action.label} rolls nothing that takes a modifier. Leave it out.")
        args["modifier"] = modifier
    if any(one.required and one.name not in args for one in action.parameters.values()):
        if len(ways) != 1:
            choices = listed(dict.fromkeys(move.label for move in ways), "or", most=8)
            raise Refusal(f"{heading or action.label} needs a target{choices and f': {choices}'}.")
        args = ways[0].call.args | args
    return action, args


def _choices(scene: AnyScene, caller: Caller, who: Anyone | None, action: Action) -> Iterable[Move]:
    """The action's offers, with those that a menu would not bother to try."""
    if not isinstance(action.offers, Shortlist):
        return candidates(scene, caller, who, action)
    every = candidates(scene, caller, who, replace(action, offers=action.offers.every))
    return (replace(move, action=action) for move in every)


def _find(actions: Sequence[Action], offered: list[Move], typed: str) -> tuple[Action, str]:
    """An action's own name comes first, then a heading, then the label of an action's button."""
    named = {action.label: (action, "") for action in actions}
    named |= {move.heading: (move.action, move.heading) for move in offered if move.offer.heading}
    named |= {action.name: (action, "") for action in actions}
    found = matches(typed, reversed(named))
    if not found:
        raise unknown_word("action called", typed, named, "Tap Act, or pick from the list that `/do` offers.")
    if len({named[name] for name in found}) > 1 and fold(found[0]) != fold(typed):
        could = dict.fromkeys(named[name][1] or named[name][0].name for name in reversed(found))
        raise Refusal(f"{quoted(typed)} could be {listed(could, 'or', most=8)}. Say which.")
    return named[found[0]]


def _shared(ways: list[Move]) -> dict[str, Value]:
    """The arguments that make a heading what it is: those on which all its offers agree."""
    first = ways[0]
    return {
        name: value
        for name, value in first.call.args.items()
        if first.action.parameters[name].kind is not Character
        and all(move.call.args.get(name) == value for move in ways)
    }


def _read(
    scene: AnyScene,
    caller: Caller,
    who: Anyone | None,
    action: Action,
    ways: list[Move],
    typed: str,
    given: dict[str, Value],
) -> dict[str, Value]:
    """A target is one of the menu's choices, or else a value for the first option that can take it."""
    labelled = {move.label: move for move in reversed(ways) if move.label}
    if exact := [move for label, move in labelled.items() if fold(label) == fold(typed)]:
        return dict(exact[0].call.args)
    free = [one for one in action.parameters.values() if one.name not in (*given, "modifier")]
    free.sort(key=lambda one: (one.name != "target", not one.required, _is_free_text(one)))
    refusals: list[Refusal] = []
    for parameter in free:
        # A mistyped name must not pass for some other option that takes any text.
        if refusals and _is_free_text(parameter) and not _completes(scene, who, parameter, typed):
            continue
        try:
            return {parameter.name: _value(scene, caller, parameter, typed)}
        except Refusal as refusal:
            refusals.append(refusal)
    with suppress(Refusal):
        return dict(labelled[choose(typed, labelled, "target")].call.args)
    raise refusals[0] if refusals else Refusal(f"{action.label} takes no target. Leave it out.")


def _is_free_text(parameter: Parameter) -> bool:
    return parameter.kind is str and not parameter.choices


def _completes(scene: AnyScene, who: Anyone | None, parameter: Parameter, typed: str) -> bool:
    return bool(parameter.help.complete and matches(typed, parameter.help.complete(scene, who)))


def _value(scene: AnyScene, caller: Caller, parameter: Parameter, typed: str) -> Value:
    if parameter.kind is Character:
        return find_character(scene, typed, gm=caller.gm).id
    if parameter.choices:
        return choose(typed, parameter.choices, parameter.name)
    words = fold(typed).removeprefix(fold(parameter.name)).strip()
    if parameter.kind is bool and (not words or words in _YES):
        return _YES.get(words, True)
    if parameter.kind is int and words.isdecimal() and len(words) < 10:
        return -int(words) if "-" in typed else int(words)
    if parameter.kind is str:
        return typed
    raise Refusal(f"{quoted(typed)} is no {parameter.name}. {parameter.help.text}.")
