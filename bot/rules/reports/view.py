"""From a scene to the board that everyone may see."""

from dataclasses import replace

from bot.rules.model.board import Board, CarView
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.train.cars import car_name
from bot.rules.train.hazards import is_calm


def board_of(system: AnySystem, scene: AnyScene) -> Board:
    up = set() if scene.result else {who.id for who in system.up(scene)}
    conditions = [system.conditions[name].format(value) for name, value in scene.conditions.items()]
    notes = [f"This round: {', '.join(conditions)}"] if conditions else []
    return Board(
        title=scene.title or system.title,
        setting=system.setting,
        round=scene.round,
        speed=system.speed_text(scene, scene.speed),
        moving=system.moving(scene),
        cars=tuple(
            CarView(
                number,
                car_name(car),
                system.car_kinds[car.kind].shape,
                system.fittings(scene, car),
                "" if car.adrift is None else system.speed_text(scene, car.adrift),
            )
            for number, car in enumerate(scene.cars, 1)
        ),
        tokens=tuple(replace(system.token(scene, who), up=who.id in up) for who in scene.seen()),
        hazard=scene.hazard,
        order=tuple(
            turn for turn in system.order(scene) if not (scene.result or secrecy.is_secret(turn.name))
        ),
        notes=tuple(note for note in (*notes, *system.notes(scene)) if not secrecy.is_secret(note)),
        track=system.track(scene),
        result=scene.result,
        calm=is_calm(system, scene),
    )
