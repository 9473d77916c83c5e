"""Any game, as the core sees it."""

from types import MappingProxyType
from typing import Any

from bot.rules.model.board import Health, Setting, Turn
from bot.rules.model.options import Option
from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.any_game import combat, harm, movement, notation, turns, ways
from bot.rules.systems.any_game.rulings import AnyReferee, AnyRoute, AnyThings
from bot.rules.systems.any_game.state import CONDITIONS, OPTIONS, ORDER, Hero, Scene, Sheet, State
from bot.rules.systems.any_game.tactician import AnyTactician

_NOTES = {
    "d20": ("Fighter", "Rogue", "Mage", "Goblin"),
    "d100": ("Sleuth", "Veteran", "Cultist"),
    "highest": ("Cracksman", "Cutthroat", "Watchman"),
}


class AnyGame(System[Sheet, State]):
    key = "any"
    title = "Any game"
    setting = Setting.HIGHLANDS
    sheet_type = Sheet
    state_type = State
    car_kinds = ways.CAR_KINDS
    car_features = ("hatch",)
    ready_mades = notation.READY_MADES
    ready_made_notes = MappingProxyType(
        {name: f"For {dice} checks" for dice in _NOTES for name in _NOTES[dice]}
    )
    default_sheet = "harm 0"
    example_sheet = notation.EXAMPLE
    harm_unit = "hit points or steps of harm"
    actions = (combat.attack, *movement.ACTIONS, combat.check, turns.done)
    hazard_rules = (harm.falls, harm.wreck)
    conditions = CONDITIONS
    own_options = OPTIONS
    referee = AnyReferee()
    thing_rules = AnyThings()
    route_rules = AnyRoute()
    tactician_type = AnyTactician

    def parse_sheet(self, text: str) -> Sheet:
        return notation.edit_sheet(Sheet(), text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return notation.edit_sheet(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return notation.sheet_text(sheet)

    def check(self, scene: Scene) -> None:
        for hero in scene.characters:
            sheet = hero.sheet
            if (sheet.hp is None) != (sheet.max_hp is None) or (sheet.hp or 0) > (sheet.max_hp or 0):
                raise Refusal(f"{hero.name} needs both hp and a max_hp that is no smaller, or neither.")
            for weapon in sheet.weapons:
                notation.damage_dice(weapon.damage)

    def option_changed(self, scene: Scene, option: Option[Any]) -> None:
        for hero in scene.characters if option is ORDER else ():
            hero.sheet.initiative = None

    def zones(self, scene: Scene, car: int) -> tuple[Zone, ...]:
        return (*ways.zones_of(scene, car), *self.off_train)

    def place(self, scene: Scene, who: Hero, spot: Spot) -> None:
        """Whoever is put on the ground waits there, and is not left behind."""
        super().place(scene, who, spot)
        who.sheet.fell = None

    def health(self, scene: Scene, who: Hero) -> Health:
        return harm.health(who.sheet)

    def hurt(self, scene: Scene, table: Table, who: Hero, amount: int) -> None:
        harm.hurt(table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Hero, amount: int | None) -> None:
        harm.heal(table, who, amount)

    def end_round(self, scene: Scene, table: Table) -> None:
        turns.end_round(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        turns.begin_round(scene, table)

    def open_round(self, scene: Scene, table: Table) -> None:
        turns.roll_initiative(scene, table)

    def after_action(self, scene: Scene, table: Table) -> None:
        turns.roll_initiative(scene, table)

    def up(self, scene: Scene) -> list[Hero]:
        return turns.up(self, scene)

    def order(self, scene: Scene) -> list[Turn]:
        return turns.order(self, scene)
