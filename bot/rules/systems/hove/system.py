"""Wargame railways as the core sees them."""

from dataclasses import replace
from typing import Any

from bot.rules.model.board import Fitting, Health, Setting, Token, Track, Turn
from bot.rules.model.options import Option
from bot.rules.model.places import Spot
from bot.rules.model.scene import Car, Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.hove import (
    ground,
    hazards,
    loading,
    movement,
    pace,
    placing,
    route,
    shooting,
    state,
    stock,
    storming,
    turns,
    umpire,
    units,
    view,
)
from bot.rules.systems.hove.notation import edit_sheet, parse_sheet, sheet_text
from bot.rules.systems.hove.ready_mades import NOTES, READY_MADES
from bot.rules.systems.hove.rulings import Umpire
from bot.rules.systems.hove.sheet import Sheet
from bot.rules.systems.hove.state import Scene, State, Unit
from bot.rules.systems.hove.tactician import Commander


class WargameRailways(System[Sheet, State]):
    key = "hove"
    title = "Wargame railways"
    setting = Setting.CAMPAIGN
    sheet_type = Sheet
    state_type = State
    car_kinds = stock.KINDS
    car_features = stock.FEATURES
    off_train = (Zone.GROUND, Zone.GONE)
    ready_mades = READY_MADES
    default_sheet = "infantry 6"
    ready_made_notes = NOTES
    example_sheet = "cavalry 4"
    actions = (
        movement.move,
        shooting.fire,
        ground.march,
        storming.storm,
        loading.load,
        loading.unload,
        ground.clear,
        ground.hold,
        movement.done,
        umpire.build,
        umpire.lay_line,
        umpire.obstruct,
        umpire.hand_over,
    )
    lookups = (umpire.capacity, umpire.survey)
    hazard_rules = hazards.RULES
    steps = (hazards.crash,)
    conditions = pace.CONDITIONS | shooting.CONDITIONS
    own_options = (state.MOVEMENT, state.FIRE, state.VICTORY)
    harm_unit = "figures"
    referee = Umpire()
    route_rules = route.MeasuredLine()
    thing_rules = route.Things()
    tactician_type = Commander

    def __init__(self) -> None:
        self.setup = {
            "line": umpire.lay,
            "build": lambda scene, text: umpire.build_from(self, scene, text),
            "start": umpire.setup_start,
            "blocks": umpire.setup_blocks,
            "holder": umpire.set_holder,
        }

    def parse_sheet(self, text: str) -> Sheet:
        return parse_sheet(text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return edit_sheet(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return sheet_text(sheet)

    def details(self, scene: Scene, who: Unit) -> list[str]:
        return view.details(scene, who)

    def entrance(self, scene: Scene) -> tuple[int, Zone]:
        return min(2, len(scene.cars)), Zone.GROUND

    def joined(self, scene: Scene, table: Table, who: Unit) -> None:
        placing.deploy(scene, table, who)

    def changed(self, scene: Scene, table: Table, who: Unit) -> None:
        units.enlist(scene, who)

    def place(self, scene: Scene, who: Unit, spot: Spot) -> None:
        placing.place(scene, who, spot)

    def hurt(self, scene: Scene, table: Table, who: Unit, amount: int) -> None:
        units.lose(table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Unit, amount: int | None) -> None:
        units.rally(table, who, amount)

    def set_speed(self, scene: Scene, speed: int) -> None:
        movement.set_speed(scene, speed)

    def cars_changed(self, scene: Scene) -> None:
        placing.refit(scene)

    def option_changed(self, scene: Scene, option: Option[Any]) -> None:
        placing.remeasure(scene)

    def check(self, scene: Scene) -> None:
        placing.check(scene)

    def end_round(self, scene: Scene, table: Table) -> None:
        movement.roll_on(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        turns.refresh(scene)

    def after_action(self, scene: Scene, table: Table) -> None:
        placing.report_swept(scene, table)

    def moving(self, scene: Scene) -> bool:
        return state.moving(scene)

    def exposed(self, scene: Scene, who: Unit) -> bool:
        return units.in_play(who)

    def health(self, scene: Scene, who: Unit) -> Health:
        return view.health(who)

    def up(self, scene: Scene) -> list[Unit]:
        return view.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return view.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)

    def speed_text(self, scene: Scene, speed: int) -> str:
        return view.speed_text(scene, speed)

    def fittings(self, scene: Scene, car: Car) -> tuple[Fitting, ...]:
        return (Fitting.ARMOUR,) if stock.ARMOURED in car.features else ()

    def where(self, scene: Scene, who: Unit) -> str:
        return view.where(scene, who)

    def token(self, scene: Scene, who: Unit) -> Token:
        return replace(super().token(scene, who), at=who.sheet.at)

    def track(self, scene: Scene) -> Track:
        return view.track(scene)
