"""How AD&D answers the core's hooks."""

from types import MappingProxyType

from msgspec import DecodeError

from bot.rules.model.board import Health, Setting, Turn
from bot.rules.model.places import Spot
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings.checks import restored
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.system import System, Table
from bot.rules.systems.adnd import (
    casting,
    chores,
    combat,
    cover,
    harm,
    hazards,
    imports,
    morale,
    movement,
    notation,
    round,
    sides,
    spells,
    train,
    view,
    ways,
)
from bot.rules.systems.adnd.perks import PERKS
from bot.rules.systems.adnd.plans import Aimed, Attack, Attempt, Cast
from bot.rules.systems.adnd.ready_mades import DEFAULT_SHEET, NOTES, READY_MADES
from bot.rules.systems.adnd.rulings import AdndReferee
from bot.rules.systems.adnd.sheet import Sheet
from bot.rules.systems.adnd.state import Hero, Scene, State
from bot.rules.systems.adnd.surprise import surprise
from bot.rules.systems.adnd.tactician import AdndTactician
from bot.rules.systems.adnd.weapons import damage_dice, weapon_of
from bot.rules.text.wording import quoted
from bot.rules.train import getaway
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
    ready_made_notes = MappingProxyType(NOTES)
    default_sheet = DEFAULT_SHEET
    example_sheet = notation.EXAMPLE
    actions = (
        combat.attack,
        combat.shoot,
        combat.boulder,
        casting.cast,
        movement.move,
        movement.stunt,
        chores.aid,
        combat.prepare,
        train.drive,
        chores.done,
        chores.wait,
        chores.other,
        morale.morale,
        surprise,
        round.resolve,
    )
    hazard_rules = hazards.RULES
    steps = (*round.STEPS, *hazards.STEPS, *morale.STEPS, train.work_controls)
    conditions = MappingProxyType(hazards.CONDITIONS)
    harm_unit = "hit points"
    own_options = (morale.OPTION, cover.OPTION)
    perks = PERKS
    referee = AdndReferee()
    route_rules = train.AdndRoute()
    thing_rules = train.AdndThings()
    tactician_type = AdndTactician

    def parse_sheet(self, text: str) -> Sheet:
        return imports.typed_sheet(text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return notation.edit(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return view.sheet_text(sheet)

    def read_import(self, text: str) -> Import | None:
        return imports.read(text)

    def unplayed(self, sheet: Sheet) -> tuple[str, ...]:
        return sheet.notes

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
            _check_sheet(self, scene, who)
        for perk in scene.perks:
            if perk.kind == "spell":
                spells.spell_of(perk).effect(self, spells.HIGHEST_LEVEL)
            elif perk.kind == "weapon":
                damage_dice(weapon_of(perk).entry.large or "d6")

    def holds_round(self, scene: Scene, table: Table) -> bool:
        return round.play_declarations(scene, table)

    def after_action(self, scene: Scene, table: Table) -> None:
        round.resolve_when_declared(scene, table)

    def end_round(self, scene: Scene, table: Table) -> None:
        round.end_round(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        round.begin_round(scene)

    def exposed(self, scene: Scene, who: Hero) -> bool:
        return not who.sheet.dead

    def where(self, scene: Scene, who: Hero) -> str:
        return "clean away" if getaway.has_escaped(who) else super().where(scene, who)

    def health(self, scene: Scene, who: Hero) -> Health:
        return view.health(who)

    def up(self, scene: Scene) -> list[Hero]:
        return view.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return view.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)


def _check_sheet(system: Adnd, scene: Scene, who: Hero) -> None:
    sheet, move, deed = who.sheet, who.sheet.declared_move, who.sheet.deed
    if sheet.hp > sheet.max_hp:
        raise Refusal(f"{who.name} has more hp than their max_hp.")
    if move and not ways.destination(scene, move):
        raise Refusal(f"{who.name} has declared a move to a place that is not on the train.")
    if isinstance(deed, Aimed) and not scene.character(deed.target):
        raise Refusal(f"{who.name} has declared against someone who is not in the scene.")
    for weapon in (*sheet.weapons, *([deed.weapon] if isinstance(deed, Attack) else [])):
        for dice in (weapon.dice, *weapon.then, weapon.entry.large or weapon.dice):
            damage_dice(dice)
    for name in (*sheet.spells, *([deed.spell] if isinstance(deed, Cast) else [])):
        if not spells.known(scene, who, name):
            raise Refusal(f"{who.name} has a spell that I do not know: {quoted(name)}.")
    if isinstance(deed, Attempt):
        _check_attempt(system, who, deed.call)


def _check_attempt(system: Adnd, who: Hero, call: Call) -> None:
    try:
        if call.who != who.id or call.name not in actions_by_name(system):
            raise ValueError(call.name)
        restored(str(call.args.get("ruling", "{}")))
    except (ValueError, DecodeError):
        raise Refusal(f"{who.name} has declared something that cannot be played.") from None
