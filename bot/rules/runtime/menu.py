"""What a character can do right now: the system's actions, each tried against the scene."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from bot.rules.model.scene import Anyone, AnyScene, Character
from bot.rules.runtime.actions import Action, Call, Offer, Parameter, Value
from bot.rules.runtime.odds import is_legal
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy


@dataclass(frozen=True)
class Move:
    """One legal way to take an action. Its label is empty where there is nothing to choose."""

    action: Action
    label: str
    call: Call


def moves(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    who: Anyone | None,
    action: Action,
    *,
    supposing: bool = False,
) -> Iterator[Move]:
    if scene.result or (action.gm and not caller.gm) or (action.needs_actor and not who):
        return
    frozen = system.freeze(scene)
    for offer in action.offers(scene, who) if action.offers else _every_offer(scene, who, action):
        targets = [value for value in offer.args.values() if isinstance(value, Character)]
        if not caller.gm and (secrecy.is_secret(offer.label) or any(one.hidden for one in targets)):
            continue
        args = {
            name: value.id if isinstance(value, Character) else value for name, value in offer.args.items()
        }
        call = Call(action.name, who.id if who and action.has_actor else None, args)
        if is_legal(system, frozen, call, caller, supposing=supposing):
            yield Move(action, secrecy.unveiled(offer.label), call)


def menu(
    system: AnySystem, scene: AnyScene, caller: Caller, who: Anyone | None, *, supposing: bool = False
) -> list[list[Move]]:
    """The legal moves, by action. Actions that need no character are in everyone's menu.

    With `supposing`, it need not be their turn.
    """
    every = (
        list(moves(system, scene, caller, who, action, supposing=supposing)) for action in system.actions
    )
    return [legal for legal in every if legal]


def _every_offer(scene: AnyScene, who: Anyone | None, action: Action) -> Iterable[Offer]:
    required = [parameter for parameter in action.parameters.values() if parameter.required]
    for values in product(*(_values(scene, who, parameter) for parameter in required)):
        label = ", ".join(value.capitalize() if isinstance(value, str) else str(value) for value in values)
        yield Offer(label, {parameter.name: value for parameter, value in zip(required, values, strict=True)})


def _values(scene: AnyScene, who: Anyone | None, parameter: Parameter) -> list[Value | Anyone]:
    if parameter.kind is not Character:
        return list(parameter.choices)
    others = [other for other in scene.characters if other is not who]
    if who:
        others.sort(key=lambda other: (other.side == who.side, abs(other.car - who.car)))
    return list(others)
