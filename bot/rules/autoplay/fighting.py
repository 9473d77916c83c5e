"""Whom to attack, how, and when to close in first."""

from collections.abc import Iterator, Sequence

from bot.rules.autoplay import lookahead
from bot.rules.autoplay.outlook import Outlook, caller_for
from bot.rules.model.scene import Anyone, Character
from bot.rules.model.things import Kind
from bot.rules.runtime import menu
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name, playable
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.train import things, walls
from bot.rules.train.ways import place_of

_SHARED_ATTACKS = ("fire-gun", "use")
_WORTH_STANDING_FOR = 0.15
"""An attack that promises less than this is made after closing in, and not before."""
_FAR_FOR_A_GUN = 3
"""The longest way, in turns, that is worth going to a mounted gun."""


class Fight:
    """One decision's view of the fight. The attacks are weighed once, and only if they are wanted."""

    def __init__(self, outlook: Outlook, focus: Sequence[Anyone] = (), *, only: bool = False) -> None:
        """The foes in `focus` come first, and are the ones to close in on. `only` ignores the rest."""
        self._outlook, self._focus = outlook, focus
        self._foes = [*focus, *(foe for foe in outlook.foes if foe not in focus and not only)]
        self._best: list[tuple[float, Plan]] | None = None

    def attack(self, at_least: float = 0) -> Iterator[Plan]:
        """The best attack from where they stand, unless it would do their side more harm than good."""
        if self._best is None:
            ranked = lookahead.best(self._outlook, self._candidates())
            self._best = [(gain, Plan(call, self._reason(call))) for gain, call in ranked]
        for gain, plan in self._best:
            if gain > at_least or (gain == at_least == 0 and self._target(plan.call) in self._foes):
                yield plan

    def attack_if_pressed(self) -> Iterator[Plan]:
        """On the way elsewhere, only a foe at the same car or the next is worth stopping for."""
        outlook = self._outlook
        near = (foe for foe in outlook.foes if abs(foe.car - outlook.who.car) <= 1)
        if any(walls.can_see(outlook.system, outlook.scene, outlook.who, foe) for foe in near):
            yield from self.attack(_WORTH_STANDING_FOR)

    def hunt(self) -> Iterator[Plan]:
        """Attack if that is promising. Otherwise move first, and attack with what is left of the turn."""
        yield from self.attack(_WORTH_STANDING_FOR)
        yield from self._close_in()
        yield from self.attack()

    def _close_in(self) -> Iterator[Plan]:
        """The nearest foe aboard is the one that takes least movement to reach. A gunner stays at the gun."""
        outlook = self._outlook
        guns = [thing for thing in outlook.scene.things if thing.kind is Kind.GUN]
        if any(things.in_reach(outlook.scene, outlook.place, gun) for gun in guns) and not self._focus:
            return
        quarry = {place_of(foe): foe for foe in reversed(self._focus or self._foes) if self._can_follow(foe)}
        way = None if outlook.place in quarry else outlook.way(quarry)
        manned = set(map(place_of, outlook.scene.characters))
        free = {place: gun for gun in guns if (place := things.where(outlook.scene, gun)) not in manned}
        to_a_gun = (
            outlook.way(free) if self._foes and outlook.place not in quarry and not self._focus else None
        )
        if to_a_gun and to_a_gun.cost <= min(_FAR_FOR_A_GUN, way.cost if way else _FAR_FOR_A_GUN):
            yield Plan(to_a_gun.call, f"makes for {free.get(to_a_gun.to, 'the gun')}")
        elif way:
            yield Plan(way.call, f"closes in on {quarry.get(way.to, 'the foe')}")

    def _can_follow(self, foe: Anyone) -> bool:
        return foe.zone.aboard or not self._outlook.who.zone.aboard

    def _candidates(self) -> list[Call]:
        """What helps a friend comes first, then each attack on the likeliest foe, and so on."""
        outlook, rank = self._outlook, {foe.id: number for number, foe in enumerate(self._foes)}
        wanted = (*outlook.tactician.attack_actions, *_SHARED_ATTACKS)
        calls = [
            move.call
            for action in playable(outlook.system)
            if action.name in wanted
            for move in menu.candidates(outlook.scene, caller_for(outlook.who), outlook.who, action)
        ]
        aimed = [(self._target(call), call) for call in calls]
        aid = [call for target, call in aimed if self._needs_help(target or outlook.who, call)]
        attacks = [(rank[target.id], call) for target, call in aimed if target and target.id in rank]
        untargeted = [call for target, call in aimed if not target and call.name not in _SHARED_ATTACKS]
        return [*aid[:1], *untargeted, *(call for _, call in sorted(attacks, key=lambda pair: pair[0]))]

    def _needs_help(self, who: Anyone, call: Call) -> bool:
        outlook = self._outlook
        return call.name == "use" and who in outlook.team and outlook.system.health(outlook.scene, who).hurt

    def _target(self, call: Call) -> Anyone | None:
        parameters = actions_by_name(self._outlook.system)[call.name].parameters
        ids = (value for name, value in call.args.items() if parameters[name].kind is Character)
        return next((self._outlook.scene.character(int(id)) for id in ids), None)

    def _reason(self, call: Call) -> str:
        target = self._target(call)
        if target and target in self._foes and (loot := things.carried(self._outlook.scene, target)):
            return f"goes for {target}, who has {loot[0]}"
        return f"goes for {target}" if target in self._foes else ""
