"""What a character can do right now: the system's actions, each tried against the scene."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, product, tee

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Character
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Action, Call, Offer, Parameter, Rank, Text, Value
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy


@dataclass(frozen=True)
class Move:
    """One way to take an action. Its label is empty where there is nothing to choose."""

    action: Action
    label: str
    call: Call
    offer: Offer = field(default=Offer(""), compare=False)

    @property
    def heading(self) -> str:
        """The button that it is found under."""
        return self.offer.heading or self.action.label

    @property
    def name(self) -> str:
        """In full: "Attack: Bandit 2"."""
        return f"{self.heading}: {self.label}" if self.label else self.heading

    @property
    def aim(self) -> str:
        return self.offer.aim or self.action.aim

    def cost(self, scene: AnyScene) -> str:
        """What a player is warned of before it is played. Empty for most."""
        return self.offer.confirm or _words(self.action.confirm, scene, scene.character(self.call.who))


def candidates(scene: AnyScene, caller: Caller, who: Anyone | None, action: Action) -> Iterator[Move]:
    """The action's offers that the caller may know of, legal or not."""
    if scene.result or (action.gm and not caller.gm) or (action.needs_actor and not who):
        return
    for offer in action.offers(scene, who) if action.offers else _every_offer(scene, who, action):
        targets = [value for value in offer.args.values() if isinstance(value, Character)]
        if not caller.gm and (secrecy.is_secret(offer.label) or any(one.hidden for one in targets)):
            continue
        args = {
            name: value.id if isinstance(value, Character) else value for name, value in offer.args.items()
        }
        call = Call(action.name, who.id if who and action.has_actor else None, args)
        yield Move(action, secrecy.unveiled(offer.label), call, offer)


class MoveFinder:
    """Finds the legal moves in one scene. Each action's offers are listed once, and each move is tried once.

    With `supposing`, it need not be their turn.
    """

    def __init__(
        self, system: AnySystem, scene: AnyScene, caller: Caller, *, supposing: bool = False
    ) -> None:
        self._system, self._scene, self._caller, self._supposing = system, scene, caller, supposing
        self._frozen = system.freeze(scene)
        self._offered: dict[tuple[str, int | None], Iterator[Move]] = {}
        self._refusals: dict[Hashable, Refusal | None] = {}
        self.whole = True
        """False once the request's budget has cut a search short."""

    def offered(self, who: Anyone | None, action: Action) -> Iterator[Move]:
        key = action.name, who.id if who else None
        listed = self._offered.get(key) or candidates(self._scene, self._caller, who, action)
        self._offered[key], again = tee(listed)
        return again

    def refusal(self, move: Move) -> Refusal | None:
        if (key := move.call.key) not in self._refusals:
            forecast = Forecast(self._system, self._frozen, move.call, self._caller, tally_only=True)
            self._refusals[key] = forecast.refusal(out_of_turn=self._supposing)
        return self._refusals[key]

    def legal(self, who: Anyone | None, action: Action) -> Iterator[Move]:
        """Every legal way to take one action, whatever the budget."""
        return (move for move in self.offered(who, action) if not self.refusal(move))

    def search(
        self, actors: Sequence[Anyone | None], actions: Sequence[Action], *, most: int | None = None
    ) -> list[list[Move]]:
        """The legal moves of any of the actors, by heading, as far as the request's budget goes.

        With `most`, only the first so many under each heading.
        """
        legal: dict[str, list[Move]] = {action.name: [] for action in actions}
        offered = (self._of_any(actors, action) for action in actions)
        for tried, move in enumerate(budget.in_rotation(offered)):
            if tried >= len(actions) and budget.spent():
                self.whole = False
                break
            found = legal[move.action.name]
            if most and sum(other.heading == move.heading for other in found) >= most:
                continue
            if len(actors) > 1 and any(other.call.args == move.call.args for other in found):
                continue
            if not self.refusal(move):
                found.append(move)
        return by_heading(chain.from_iterable(legal.values()))

    def _of_any(self, actors: Sequence[Anyone | None], action: Action) -> Iterator[Move]:
        return (move for who in actors for move in self.offered(who, action))


def moves(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    who: Anyone | None,
    action: Action,
    *,
    supposing: bool = False,
) -> Iterator[Move]:
    return MoveFinder(system, scene, caller, supposing=supposing).legal(who, action)


def menu(
    system: AnySystem, scene: AnyScene, caller: Caller, who: Anyone | None, *, supposing: bool = False
) -> list[list[Move]]:
    """The legal moves, by heading. Actions that need no character are in everyone's menu.

    With `supposing`, it need not be their turn.
    """
    finder = MoveFinder(system, scene, caller, supposing=supposing)
    return by_heading(move for action in playable(system) for move in finder.legal(who, action))


def affordable(
    system: AnySystem,
    scene: AnyScene,
    caller: Caller,
    actors: Sequence[Anyone | None],
    actions: Sequence[Action] | None = None,
    *,
    supposing: bool = False,
) -> tuple[list[list[Move]], bool]:
    """The menu of any of the actors, as far as the request's budget goes, and whether that was all of it."""
    finder = MoveFinder(system, scene, caller, supposing=supposing)
    return finder.search(actors, playable(system) if actions is None else actions), finder.whole


def by_heading(every: Iterable[Move]) -> list[list[Move]]:
    grouped: dict[tuple[str, str], list[Move]] = {}
    for move in every:
        grouped.setdefault((move.action.name, move.heading), []).append(move)
    return list(grouped.values())


def rank(action: Action, scene: AnyScene, who: Anyone | None) -> Rank:
    return action.rank if isinstance(action.rank, Rank) else action.rank(scene, who)


def why_missing(
    system: AnySystem, scene: AnyScene, caller: Caller, who: Anyone | None, finder: MoveFinder | None = None
) -> list[str]:
    """Why buttons that a player would look for are not in the menu. Give the `finder` that made it."""
    finder, reasons = finder or MoveFinder(system, scene, caller), []
    for action in playable(system):
        if (action.gm and not caller.gm) or (action.needs_actor and not who):
            continue
        if budget.spent():
            break
        why = _words(action.why_not, scene, who)
        if why and not any(finder.legal(who, action)):
            reasons.append(why)
        if action.offers:
            wanted = (move for move in finder.offered(who, action) if move.offer.explain)
            refusals = (finder.refusal(move) for move in wanted if not budget.spent())
            reasons += map(str, filter(None, refusals))
    told = (reason for reason in reasons if caller.gm or not secrecy.is_secret(reason))
    return list(dict.fromkeys(map(secrecy.unveiled, told)))


def _words(text: Text, scene: AnyScene, who: Anyone | None) -> str:
    return text if isinstance(text, str) else text(scene, who)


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
