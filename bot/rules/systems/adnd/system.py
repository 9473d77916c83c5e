"""How AD&D answers the core's hooks."""

from types import MappingProxyType

from bot.rules.model.board import Health, Setting, Turn
from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.adnd import chores, combat, harm, hazards, movement, notation, round, sides, view, ways
from bot.rules.systems.adnd.plans import Aimed, Attack
from bot.rules.systems.adnd.ready_mades import DEFAULT_SHEET, READY_MADES
from bot.rules.systems.adnd.sheet import Sheet
from bot.rules.systems.adnd.state import Hero, Scene, State
from bot.rules.systems.adnd.surprise import surprise
from bot.rules.systems.adnd.weapons import damage_dice
from bot.rules.train.presence import in_the_fight


class Adnd(System[Sheet, State]):
    key = "adnd"
    title = "AD&D"
    setting = Setting.HIGHLANDS
    sheet_type = Sheet
    state_type = State
    car_kinds = MappingProxyType(ways.CAR_KINDS)
    off_train = (Zone.GROUND, Zone.GONE)
    ready_mades = MappingProxyType(READY_MADES)
    default_sheet = DEFAULT_SHEET
    actions = (
        combat.attack,
        combat.shoot,
        combat.boulder,
        movement.move,
        movement.stunt,
        chores.aid,
        combat.prepare,
        chores.wait,
        chores.other,
        surprise,
        round.resolve,
    )
    hazard_rules = hazards.RULES
    steps = (*round.STEPS, *hazards.STEPS)
    conditions = MappingProxyType(hazards.CONDITIONS)
    harm_unit = "hit points"

    def parse_sheet(self, text: str) -> Sheet:
        return notation.parse(text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return notation.edit(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return view.sheet_text(sheet)

    def details(self, scene: Scene, who: Hero) -> list[str]:
        return view.details(scene, who)

    def joined(self, scene: Scene, table: Table, who: Hero) -> None:
        sides.enlist(scene, table, who)

    def left(self, scene: Scene, who: Hero) -> None:
        for other in scene.characters:
            if isinstance(deed := other.sheet.deed, Aimed) and deed.target == who.id:
                other.sheet.drop_deed()

    def changed(self, scene: Scene, table: Table, who: Hero) -> None:
        sides.note_third_side(scene, table)

    def place(self, scene: Scene, who: Hero, spot: Spot) -> None:
        """Whoever the GM puts on the ground keeps up with the train until the GM says otherwise."""
        super().place(scene, who, spot)
        who.sheet.fell = None
        if not in_the_fight(who):
            who.sheet.plan = None

    def hurt(self, scene: Scene, table: Table, who: Hero, amount: int) -> None:
        harm.hurt(table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Hero, amount: int | None) -> None:
        harm.heal(table, who, amount)

    def cars_changed(self, scene: Scene) -> None:
        for who in scene.characters:
            if (move := who.sheet.declared_move) and not ways.destination(scene, move):
                who.sheet.drop_move()

    def check(self, scene: Scene) -> None:
        if any(car.adrift is not None for car in scene.cars):
            raise Refusal("An AD&D train is never uncoupled, so no car can be adrift.")
        for who in scene.characters:
            _check_sheet(scene, who)

    def prepare(self, scene: Scene, table: Table) -> None:
        round.play_declarations(scene, table)

    def end_round(self, scene: Scene, table: Table) -> None:
        round.end_round(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        round.begin_round(scene)

    def exposed(self, scene: Scene, who: Hero) -> bool:
        return not who.sheet.dead

    def health(self, scene: Scene, who: Hero) -> Health:
        return view.health(who)

    def up(self, scene: Scene) -> list[Hero]:
        return view.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return view.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)


def _check_sheet(scene: Scene, who: Hero) -> None:
    sheet, move, deed = who.sheet, who.sheet.declared_move, who.sheet.deed
    if sheet.hp > sheet.max_hp:
        raise Refusal(f"{who.name} has more hp than their max_hp.")
    if move and not ways.destination(scene, move):
        raise Refusal(f"{who.name} has declared a move to a place that is not on the train.")
    if isinstance(deed, Aimed) and not scene.character(deed.target):
        raise Refusal(f"{who.name} has declared against someone who is not in the scene.")
    for weapon in (*sheet.weapons, *([deed.weapon] if isinstance(deed, Attack) else [])):
        damage_dice(weapon.dice)
