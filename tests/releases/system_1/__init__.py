"""A system as release 1's guide had it written. Like the pinned files, it is never edited."""

from bot.rules.actions import Modifier, action, step
from bot.rules.board import Health, Setting, Shape
from bot.rules.refusal import Refusal, quoted
from bot.rules.rolls import Check, Dice
from bot.rules.scene import Character, Scene, Zone
from bot.rules.system import CarKind, System
from bot.rules.table import Table
from msgspec import Struct


class Sheet(Struct):
    bruises: int = 0


class State(Struct):
    pass


@action("Swing up to the roof", rule="swing")
def swing(scene: Scene, table: Table, hero: Character, *, modifier: Modifier = 0) -> None:
    if not scene.round and not table.supposing:
        raise Refusal("Wait for round 1.")
    if hero.zone is not Zone.SIDE:
        raise Refusal(f"{hero} is not on a car's side. Climb out first.")
    target = 6 + scene.speed // 20
    table.title(f"{hero} swings for the roof")
    if table.aim(table.roll(Check(Dice(2, 6, modifier), target), f"2d6 vs {target}", by=hero)):
        hero.zone = Zone.ROOF
    else:
        hero.zone = Zone.GROUND
        table.outcome(hero, "falls")


@action("Take a hold of the side, under a name that a shared action has since been given")
def take(scene: Scene, table: Table, hero: Character) -> None:
    hero.zone = Zone.SIDE
    table.say(f"{hero} hangs on.")


@step("The train is wrecked")
def wreck(scene: Scene, table: Table, hero: Character) -> None:
    hero.sheet.bruises += 1


class Tumblers(System[Sheet, State]):
    key = "tumblers"
    title = "Tumblers"
    setting = Setting.ROAD
    sheet_type = Sheet
    state_type = State
    car_kinds = {"coach": CarKind(Shape.COACH, (Zone.SIDE, Zone.ROOF))}  # noqa: RUF012
    ready_mades = {"Tumbler": "plain"}  # noqa: RUF012
    default_sheet = "plain"
    actions = (swing, take)
    hazard_rules = (wreck,)

    def parse_sheet(self, text):
        return self.edit_sheet(Sheet(), text)

    def edit_sheet(self, sheet, text):
        if text != "plain":
            raise Refusal(f"I can't read {quoted(text)}.")
        return sheet

    def sheet_text(self, sheet):
        return "plain"

    def health(self, scene, who):
        return Health(down=who.sheet.bruises > 2)

    def hurt(self, scene, table, who, amount):
        who.sheet.bruises += amount

    def heal(self, scene, table, who, amount):
        who.sheet.bruises = 0


SYSTEM = Tumblers()
