"""How a character with a free-form sheet plays themselves."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Exit, Job, Plan, Tactician
from bot.rules.runtime.rolls import ways
from bot.rules.systems.any_game import combat
from bot.rules.systems.any_game.movement import PRONE
from bot.rules.systems.any_game.state import STEPS_OF_HARM, Hero, Scene, Sheet, State
from bot.rules.systems.any_game.ways import ways_from
from bot.rules.train import objectives, route, things
from bot.rules.train.ways import Place

_SWEEP_ROOFS = frozenset((Terrain.TUNNEL, Terrain.OVERHEAD))
_TURNS = {"move": 0.5, "board": 1, "climb": 0.8, "walk": 1.4, "leap": 2.5, "under": 6}
"""What each way costs. One that risks a fall is taken only if there is no other."""


def _worth(sheet: Sheet, damage: int = 0) -> float:
    """After so much more damage. Hit points count too, so that a giant outweighs a goblin."""
    hp, damage = sheet.hp or 0, max(0, damage)
    left = (hp - damage) / sheet.max_hp if sheet.max_hp else 1 - (sheet.harm + bool(damage)) / STEPS_OF_HARM
    return 0.3 + 0.7 * left + 0.02 * max(0, hp - damage) if left > 0 else 0


class AnyTactician(Tactician[Sheet, State]):
    attack_actions = ("attack",)

    def worth(self, scene: Scene, who: Hero) -> float:
        return _worth(who.sheet) - 0.05 * conditions.has(who, PRONE)

    def estimate(self, scene: Scene, who: Hero, call: Call) -> float | None:
        if call.name != "attack" or not (target := scene.character(int(call.args["target"]))):
            return None
        hit, damage = combat.prospect(self.system, scene, who, target)
        throws: int = damage.sides**damage.count
        left = sum(
            count * _worth(target.sheet, total + damage.bonus)
            for total, count in ways(damage.count, damage.sides).items()
        )
        return hit * (_worth(target.sheet) - left / throws) * (2 if things.carried(scene, target) else 1)

    def exits(self, scene: Scene, who: Hero, place: Place) -> Iterable[Exit]:
        for by, end in ways_from(scene, place):
            yield Exit(end, _TURNS[by], Call(by, who.id, {"car": end.car, "zone": end.zone.value}))

    def way(self, scene: Scene, who: Hero, places: Collection[Place]) -> Exit | None:
        """They wait below for a tunnel's mouth or an overhead that is about to pass."""
        step = super().way(scene, who, places)
        if not step or who.zone is Zone.ROOF or step.call.args["zone"] != Zone.ROOF:
            return step
        coming = (one.feature.kind for one in route.ahead(self.system, scene, who.car) if one.rounds == 1)
        return step if _SWEEP_ROOFS.isdisjoint(coming) else replace(step, call=Call("done", who.id))

    def urgent(self, scene: Scene, who: Hero) -> Iterable[Plan]:
        if conditions.has(who, PRONE):
            yield Plan(Call("stand", who.id))

    def uncoupling(self, scene: Scene, who: Hero, car: int) -> Job:
        return Job([Place(car - 1, Zone.BETWEEN)], [Call("uncouple", who.id)], "goes for the coupling")

    def braking(self, scene: Scene, who: Hero) -> Job:
        brake = Call("drive", who.id, {"go": "slower"})
        return Job(objectives.controls(self.system, scene), [brake], "goes for the brake")

    def getaway(self, scene: Scene, who: Hero) -> Job:
        return Job((), [Call("jump-off", who.id)], "jumps for it")
