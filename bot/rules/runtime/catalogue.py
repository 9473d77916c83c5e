"""Every action and step that a system has: its own, and those that all systems share."""

from collections.abc import Mapping
from functools import cache

from bot.rules.autoplay import steps as autoplay
from bot.rules.gm import gm_actions, roster, rounds, scene_edits
from bot.rules.rulings import checks, using
from bot.rules.runtime.actions import Action
from bot.rules.runtime.system import AnySystem
from bot.rules.train import cars, route_events, thing_actions

_SHARED_STEPS = (
    *rounds.STEPS,
    *roster.STEPS,
    *gm_actions.STEPS,
    cars.edit_car,
    *checks.STEPS,
    using.keep,
    *autoplay.STEPS,
    *scene_edits.STEPS,
    *route_events.STEPS,
    *thing_actions.STEPS,
)
_SHARED_ACTIONS = (using.actions_for, thing_actions.actions_for)
"""Each gives actions for a system's menus. They are made for it, since what they offer depends on it."""


@cache
def playable(system: AnySystem) -> tuple[Action, ...]:
    """What menus and `/do` offer. A system's own action takes the place of a shared one of the same name."""
    own = {action.name for action in (*system.actions, *system.hazard_rules, *system.steps)}
    shared = (action for actions_for in _SHARED_ACTIONS for action in actions_for(system))
    return (*system.actions, *(action for action in shared if action.name not in own))


@cache
def actions_by_name(system: AnySystem) -> Mapping[str, Action]:
    """Everything that a call can name."""
    every = (*_SHARED_STEPS, *playable(system), *system.hazard_rules, *system.steps)
    named = {action.name: action for action in every}
    if len(named) < len(every):
        raise TypeError(f"Two of {system.title}'s actions and steps share a name")
    return named
