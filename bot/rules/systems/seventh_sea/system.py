"""7th Sea as the core sees it."""

from types import MappingProxyType

from bot.rules.model.board import Health, Setting, Shape, Turn
from bot.rules.model.places import CarKind
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.seventh_sea import (
    balance,
    combat,
    driving,
    falls,
    harm,
    movement,
    notation,
    road,
    round,
    stat_blocks,
    state,
    trials,
    turns,
    view,
    vocabulary,
    weapons,
)
from bot.rules.systems.seventh_sea.knacks import PERKS
from bot.rules.systems.seventh_sea.ready_mades import NOTES, READY_MADES
from bot.rules.systems.seventh_sea.rulings import SeventhSeaReferee
from bot.rules.systems.seventh_sea.sheet import Kind, Sheet
from bot.rules.systems.seventh_sea.state import Hero, Scene, State
from bot.rules.systems.seventh_sea.tactician import Swashbuckler
from bot.rules.train.presence import in_the_fight

_ZONES = (Zone.INSIDE, Zone.ROOF, Zone.SIDE)
_NEXT_KIND = {Kind.HERO: Kind.VILLAIN, Kind.VILLAIN: Kind.HENCHMAN, Kind.HENCHMAN: Kind.HERO}


class SeventhSea(System[Sheet, State]):
    key = "7thsea"
    title = "7th Sea"
    setting = Setting.ROAD
    sheet_type = Sheet
    state_type = State
    car_kinds = MappingProxyType(
        {"carriage": CarKind(Shape.CARRIAGE, _ZONES), "coach": CarKind(Shape.COACH, _ZONES)}
    )
    ready_mades = READY_MADES
    default_sheet = READY_MADES["Duellist"]
    ready_made_notes = NOTES
    example_sheet = vocabulary.EXAMPLE
    actions = (
        combat.attack,
        combat.divide,
        combat.use_knack,
        movement.stand,
        weapons.pick_up,
        movement.climb,
        movement.move,
        movement.board,
        road.rein_in,
        driving.drive,
        weapons.reload,
        turns.hold,
        turns.done,
        trials.roll,
        balance.jolt,
        falls.push_off,
        road.runaway,
    )
    hazard_rules = (balance.jolted, road.sudden_stop, road.low_arch, falls.thrown_off, road.bolt, road.wreck)
    steps = (turns.action_dice, balance.keep_balance, round.leave_behind, road.count_down, road.crash)
    conditions = state.CONDITIONS
    own_options = (state.HIGHER_GROUND,)
    setup = MappingProxyType({"runaway": road.set_up_runaway})
    harm_unit = "Flesh Wounds"
    referee = SeventhSeaReferee()
    perks = PERKS
    route_rules = driving.Road()
    thing_rules = driving.Things()
    tactician_type = Swashbuckler
    dazed_word = "Crippled"

    def parse_sheet(self, text: str) -> Sheet:
        return notation.parse(text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return notation.edit(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return notation.write(sheet)

    def read_import(self, text: str) -> Import | None:
        return stat_blocks.read(text)

    def switch_rank(self, sheet: Sheet) -> tuple[str, str] | None:
        after = _NEXT_KIND.get(sheet.kind)
        return (after.title(), after.value) if after else None

    def unplayed(self, sheet: Sheet) -> list[str]:
        return sheet.notes

    def details(self, scene: Scene, who: Hero) -> list[str]:
        return view.details(scene, who)

    def joined(self, scene: Scene, table: Table, who: Hero) -> None:
        if scene.round and in_the_fight(who):
            table.queue(turns.action_dice, who)

    def hurt(self, scene: Scene, table: Table, who: Hero, amount: int) -> None:
        harm.hurt(scene, table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Hero, amount: int | None) -> None:
        harm.heal(table, who, amount)

    def set_speed(self, scene: Scene, speed: int) -> None:
        road.set_speed(scene, speed)

    def check(self, scene: Scene) -> None:
        for who in scene.characters:
            sheet = who.sheet
            if sheet.standing < 0 or (sheet.squad and not sheet.brutes):
                raise Refusal(f"{who.name} needs at least one Brute, and no more down than there are.")
            if sheet.held > len(sheet.action_dice) or sheet.action_dice != sorted(sheet.action_dice):
                raise Refusal(f"{who.name} must list action dice lowest first, and hold no more than those.")

    def prepare(self, scene: Scene, table: Table) -> None:
        """Blows struck before Round 1 cost their balance rolls too."""
        round.end(scene, table)

    def end_round(self, scene: Scene, table: Table) -> None:
        round.end(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        round.begin(scene, table)

    def open_round(self, scene: Scene, table: Table) -> None:
        for who in filter(in_the_fight, scene.characters):
            table.queue(turns.action_dice, who)

    def after_action(self, scene: Scene, table: Table) -> None:
        round.forget_falls(scene)

    def health(self, scene: Scene, who: Hero) -> Health:
        return view.health(who)

    def up(self, scene: Scene) -> list[Hero]:
        return turns.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return turns.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)

    def where(self, scene: Scene, who: Hero) -> str:
        return state.where(scene, who)
