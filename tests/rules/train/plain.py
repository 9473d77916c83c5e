"""A system with nothing of its own, to show the shared rules bare: 2d6 against 7, and 30 hit points."""

from random import Random

from msgspec import Struct

from bot.rules.files.scenario import read_scenario
from bot.rules.model.board import Health, Setting, Shape
from bot.rules.model.places import CarKind
from bot.rules.model.scene import Hazard, HazardTable, Zone
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.system import System
from tests.rules.game import Game

PASS, FAIL = [6, 6], [1, 1]
_OUTSIDE = (Zone.SIDE, Zone.BETWEEN, Zone.UNDER)
_TRAIN = """
system = "plain"
speed = {speed}
cars = ["locomotive", "tender", "coach", "flatcar", "boxcar", "boxcar hatch", "wagon"]
"""


class Sheet(Struct):
    hp: int = 30


class State(Struct):
    pass


class Plain(System):
    key = title = "plain"
    setting = Setting.FRONTIER
    sheet_type, state_type = Sheet, State
    car_kinds = {  # noqa: RUF012
        **{
            kind: CarKind(Shape(kind), (Zone.INSIDE, Zone.ROOF, *_OUTSIDE))
            for kind in ("locomotive", "coach", "boxcar")
        },
        **{kind: CarKind(Shape(kind), (Zone.DECK, *_OUTSIDE)) for kind in ("tender", "flatcar", "wagon")},
    }
    car_features = ("hatch",)
    ready_mades = {"Hand": "30"}  # noqa: RUF012
    default_sheet = "30"
    actions = ()
    conditions = {"attacks": "{:+d} to attacks"}  # noqa: RUF012
    hazards = HazardTable("d2", [Hazard(roll="1-2", name="Open line")])
    presets = {"default": _TRAIN.format(speed=0)}  # noqa: RUF012
    route_rules = RouteRules()
    route_rules.hazards = {"tunnel": Hazard(conditions={"attacks": -4})}  # noqa: RUF012

    def parse_sheet(self, text):
        return Sheet(int(text))

    def edit_sheet(self, sheet, text):
        return self.parse_sheet(text)

    def sheet_text(self, sheet):
        return str(sheet.hp)

    def health(self, scene, who):
        hp = who.sheet.hp
        return Health("dead" if hp < -9 else f"{hp} hp", hurt=hp < 30, down=hp <= 0)

    def hurt(self, scene, table, who, amount):
        who.sheet.hp -= amount

    def heal(self, scene, table, who, amount):
        who.sheet.hp = 30

    def begin_round(self, scene, table):
        for car in scene.cars:
            car.adrift = car.adrift and max(0, car.adrift - 10)


PLAIN = Plain()


def read(toml="", speed=30, difficulty="normal"):
    text = _TRAIN.format(speed=speed) + toml + "\n[options]\nhazards = false"
    return read_scenario({"plain": PLAIN}, text, Random(1), difficulty)


def staged(toml="", *, speed=30, begun=True, **people):
    """A game in round 1. Each person is given as "car zone side"."""
    lines = ""
    for name, place in people.items():
        car, zone, side = [*place.split(), "Gang"][:3]
        lines += f'\n[[characters]]\nname = "{name}"\ncar = {car}\nzone = "{zone}"\nside = "{side}"'
    game = Game(PLAIN)
    game.scene = read(toml + lines, speed)
    if begun:
        game.next_round([])
    return game


def thing(game, name):
    return next(one for one in game.scene.things if one.name == name)


def cut_loose(game, car):
    game.scene.car(car).adrift = game.scene.speed_at(car)
