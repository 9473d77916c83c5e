"""What a self-playing character knows: the scene as a player of their side would see it."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.hooks.tactician import Exit, Tactician
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.train import route, sides
from bot.rules.train.ways import Place, place_of


def caller_for(who: Anyone) -> Caller:
    return Caller(who.owner, gm=False, bot=True)


@dataclass(frozen=True)
class Outlook:
    system: AnySystem
    scene: AnyScene
    who: Anyone
    _forecasts: dict[Hashable, Forecast] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, system: AnySystem, scene: AnyScene, who: Anyone) -> "Outlook":
        """Without the hidden, the hazards to come, secret features, and whatever the system blanks."""
        known = system.in_the_open(scene)
        known.next_hazard, known.events = None, []
        route.without_secrets(known)
        themself = next(one for one in known.characters if one.id == who.id)
        system.tactician.blindfold(known, themself)
        return cls(system, known, themself)

    @property
    def tactician(self) -> Tactician[Any, Any]:
        return self.system.tactician

    @property
    def place(self) -> Place:
        return place_of(self.who)

    @cached_property
    def foes(self) -> list[Anyone]:
        """Those still in the fight, nearest first, and then in the order that they joined."""
        able = (
            foe for foe in sides.foes(self.who, self.scene.characters) if self.system.able(self.scene, foe)
        )
        return sorted(able, key=lambda foe: (abs(foe.car - self.who.car), foe.zone is not self.who.zone))

    @cached_property
    def team(self) -> list[Anyone]:
        """Their whole side that is still in the fight, themselves included."""
        ours = (one for one in self.scene.characters if not sides.are_foes(self.who, one))
        return [one for one in ours if self.system.able(self.scene, one)]

    @cached_property
    def _frozen(self) -> bytes:
        return self.system.freeze(self.scene)

    def forecast(self, call: Call) -> Forecast:
        """Kept, so that a call is tried for legality only once."""
        if (key := call.key) not in self._forecasts:
            self._forecasts[key] = Forecast(self.system, self._frozen, call, caller_for(self.who))
        return self._forecasts[key]

    def is_legal(self, call: Call) -> bool:
        return not self.forecast(call).out_of_turn

    def way(self, places: Collection[Place]) -> Exit | None:
        """None if they are there already, or cannot get there."""
        return self.tactician.way(self.scene, self.who, places) if places else None
