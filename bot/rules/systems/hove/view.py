"""The state of play, for the board and for look-ups."""

from itertools import groupby

from bot.rules.model.board import Health, Stretch, Track, Turn
from bot.rules.model.scene import Car, Zone
from bot.rules.systems.hove import line, stock, units
from bot.rules.systems.hove.ground import march_rate
from bot.rules.systems.hove.measures import STORMING_SPEED, length_text, point_text
from bot.rules.systems.hove.shooting import weapon_range
from bot.rules.systems.hove.state import CREW_TURNS, MOVEMENT, Block, Scene, Unit, moving
from bot.rules.systems.hove.stock_notation import ground_text
from bot.rules.systems.hove.turns import train_is_up
from bot.rules.text.wording import counted, listed
from bot.rules.train import getaway, route
from bot.rules.train.cars import car_name

_LANDMARKS_SHOWN = 3


def health(unit: Unit) -> Health:
    sheet = unit.sheet
    hurt = sheet.figures < sheet.strength
    text = f"{sheet.arm} {sheet.figures}{f' of {sheet.strength}' if hurt else ''}"
    return Health(text if sheet.figures else "wiped out", str(sheet.figures), hurt, down=not sheet.figures)


def where(scene: Scene, unit: Unit) -> str:
    if unit.zone is Zone.GONE:
        return "clean away" if getaway.has_escaped(unit) else "off the table"
    if unit.sheet.at is None:
        return f"aboard car {unit.car}"
    beside = line.next_to(scene, line.point(unit.sheet.at), line.train(scene))
    return f"{'beside the train' if beside else 'on the ground'} at {point_text(scene, unit.sheet.at)}"


def details(scene: Scene, unit: Unit) -> list[str]:
    marches = length_text(scene, march_rate(scene, unit))
    fires = length_text(scene, weapon_range(scene, unit))
    spent = ["It has had its activation this turn."] if unit.sheet.activated else []
    return [f"Marches {marches} and fires {fires} (house rules).", *spent]


def sides(scene: Scene) -> list[str]:
    return list(dict.fromkeys(unit.side for unit in scene.seen() if unit.side))


def speed_text(scene: Scene, speed: int) -> str:
    return f"{length_text(scene, 0 if scene.state.halted else speed)} a turn"


def up(scene: Scene) -> list[Unit]:
    """Activations come in any order. Passengers are up while the train is."""
    if not scene.round:
        return []
    riders = units.passengers(scene) if train_is_up(scene) else []
    waiting = (unit for unit in units.on_ground(scene) if not unit.sheet.activated)
    return list(filter(units.can_act, [*riders, *waiting]))


def order(scene: Scene) -> list[Turn]:
    if not scene.round:
        return []
    waiting = train_is_up(scene)
    return [
        Turn("The train", ", ".join(scene.state.deeds), up=waiting, done=not waiting),
        *(
            Turn(unit.name, up=units.can_act(unit) and not unit.sheet.activated, done=unit.sheet.activated)
            for unit in units.on_ground(scene)
        ),
    ]


def notes(scene: Scene) -> list[str]:
    state, gunners = scene.state, sum(stock.gunners(scene).values())
    train = [
        f"{stock.armour_text(stock.armoured(scene)).capitalize()} {state.wheels}",
        counted(gunners, "gunner") if gunners else "",
        state.holder and f"held by {state.holder}",
        f"{MOVEMENT(scene)} movement",
    ]
    return [" · ".join(filter(None, train)), _situation(scene), *_ahead(scene)]


def _situation(scene: Scene) -> str:
    state, ground = scene.state, ground_text(line.under_locomotive(scene))
    place = f"{point_text(scene, line.train(scene).high)} of {line.end(scene)}{ground and f' ({ground})'}"
    if not moving(scene):
        return f"{'Wrecked' if state.wrecked else 'Standing'} at {place}."
    throttle = f", throttle at {state.throttle}" if MOVEMENT(scene) == "momentum" else ""
    slow = " Slow enough to storm." if scene.speed <= STORMING_SPEED(scene) else ""
    return f"{'Reversing' if state.reversing else 'Under way'} at {place}{throttle}.{slow}"


def _ahead(scene: Scene) -> list[str]:
    """The next few landmarks, and always the next obstruction. Sections are measured from the locomotive."""
    front, reversing = line.train(scene).high, scene.state.reversing
    landmarks = [
        (front - span.high if reversing else span.low - front, ground)
        for span, section in line.sections(scene)
        if (ground := ground_text(section).replace(", ", " and "))
        and (span.high < front if reversing else span.low >= front)
    ]
    if to_end := line.ahead(scene, line.terminus(scene)):
        landmarks.append((to_end, "end of the line"))
    shown = sorted(landmarks)[:_LANDMARKS_SHOWN]
    if block := line.block_ahead(scene):
        shown = sorted([*shown[: _LANDMARKS_SHOWN - 1], (line.ahead(scene, block.at), _obstruction(block))])
    coming = [f"{what} in {length_text(scene, far)}" if far else f"{what} next" for far, what in shown]
    return [f"Ahead: {', '.join(coming)}.", *_next_halt(scene)] if coming else []


def _next_halt(scene: Scene) -> list[str]:
    """How soon an obstruction will stop the train."""
    if not (line.block_ahead(scene) and moving(scene)):
        return []
    room = line.clear_run(scene)
    turns = route.rounds_to(room, scene.speed)
    return [f"{route.countdown('A dead stop', length_text(scene, room), turns, 'turn')}."]


def _obstruction(block: Block) -> str:
    return f"obstruction{f' ({block.work}/{CREW_TURNS} cleared)' if block.work else ''}"


def survey(scene: Scene) -> list[str]:
    blocks = sorted(scene.state.blocks, key=lambda block: block.at)
    return [
        *(
            f"{span.low} to {length_text(scene, span.high)}: {ground_text(section) or 'straight and level'}"
            for span, section in line.sections(scene)
        ),
        *(f"At {point_text(scene, block.at)}: {_obstruction(block)}" for block in blocks),
        f"The locomotive is at {point_text(scene, line.train(scene).high)}.",
    ]


def consist(scene: Scene) -> list[str]:
    runs = [(text, len(list(cars))) for text, cars in groupby(scene.cars[1:], _piece_text)]
    towed = listed(text if count == 1 else f"{count} × {text}" for text, count in runs) or "no stock"
    gunners = sum(stock.gunners(scene).values())
    return [
        f"An {stock.locomotive_text(scene)} with {towed}.",
        f"It tows {stock.capacity(scene)}, and this takes {stock.places_taken(scene)}."
        + (f" It carries {counted(gunners, 'gunner')}." if gunners else ""),
    ]


def _piece_text(car: Car) -> str:
    features = [feature for feature in car.features if feature != stock.ARMOURED]
    return " ".join([*features, car.name or car_name(car).lower()])


def track(scene: Scene) -> Track:
    state, train = scene.state, line.train(scene)
    return Track(
        tuple(Stretch(one.length, one.climb, one.bend, one.poor, one.station) for one in state.line),
        front=train.high,
        rear=train.low,
        forwards=not state.reversing,
        blocks=tuple(block.at for block in state.blocks),
        unit="areas" if state.in_areas else "cm",
    )
