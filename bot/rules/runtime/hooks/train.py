"""A system's cars and speeds, and where people can be."""

from collections.abc import Mapping, Sequence
from typing import Generic

from bot.rules.model import limits
from bot.rules.model.places import CarKind, Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Character, Scene, SheetT, StateT, Zone
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import ThingRules
from bot.rules.runtime.table import AnyTable
from bot.rules.text.wording import listed


class TrainHooks(Generic[SheetT, StateT]):
    title: str
    car_kinds: Mapping[str, CarKind]
    car_features: Sequence[str] = ()
    off_train: Sequence[Zone] = (Zone.RIDING, Zone.GROUND, Zone.GONE)
    speeds: range = range(limits.SPEED + 1)
    route_rules: RouteRules[SheetT, StateT] = RouteRules()
    thing_rules: ThingRules[SheetT, StateT] = ThingRules()

    def entrance(self, scene: Scene[SheetT, StateT]) -> tuple[int, Zone]:
        """The car and zone where a newcomer starts, unless they choose."""
        return len(scene.cars), self.car_kinds[scene.cars[-1].kind].zones[0]

    def zones(self, scene: Scene[SheetT, StateT], car: int) -> tuple[Zone, ...]:
        """Every zone that exists at a car."""
        return (*self.car_kinds[scene.car(car).kind].zones, *self.off_train)

    def place(self, scene: Scene[SheetT, StateT], who: Character[SheetT], spot: Spot) -> None:
        """Put someone where the GM says, or where a newcomer chooses."""
        if spot.at is not None:
            raise Refusal(f"{self.title} places people by car and zone. Leave out `at`.")
        car = who.car if spot.car is None else spot.car
        zones = self.zones(scene, car)
        if spot.zone and spot.zone not in zones:
            raise Refusal(f"Car {car} has no {spot.zone}. Choose {listed(zones, 'or')}.")
        stays = who.zone in zones and who.zone is not Zone.GONE
        who.car, who.zone = car, spot.zone or (who.zone if stays else zones[0])

    # The train

    def speed_now(self, scene: Scene[SheetT, StateT], table: AnyTable) -> int:
        """The speed that a hazard is about to change. A system that starts without one settles it here."""
        return scene.speed

    def set_speed(self, scene: Scene[SheetT, StateT], speed: int) -> None:
        scene.speed = speed

    def cars_changed(self, scene: Scene[SheetT, StateT]) -> None:
        """The cars were laid out or edited, and riders renumbered. Refuse an illegal train, or adapt."""
