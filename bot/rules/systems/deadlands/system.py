"""Deadlands, as the core sees it."""

from collections.abc import Sequence
from typing import Any

from bot.rules.model.board import Health, Setting, Turn
from bot.rules.model.options import Option
from bot.rules.model.places import Spot
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.deadlands import (
    action_cards,
    arms,
    bennies,
    blasts,
    boarding,
    breaking,
    chips,
    combat,
    couplings,
    driving,
    falls,
    grappling,
    harm,
    hazards,
    healing,
    imports,
    manoeuvres,
    melee,
    mounts,
    movement,
    notation,
    powers,
    roofs,
    round,
    rulings,
    scenery,
    tactician,
    train,
    tricks,
    turns,
    underneath,
    view,
)
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.ready_mades import NOTES, READY_MADES
from bot.rules.systems.deadlands.sheet import ATTRIBUTES, Sheet
from bot.rules.systems.deadlands.state import CONDITIONS, OPTIONS, Hero, Scene, State, swade


class Deadlands(System[Sheet, State]):
    key = "deadlands"
    title = "Deadlands"
    setting = Setting.FRONTIER
    sheet_type = Sheet
    state_type = State
    car_kinds = train.CAR_KINDS
    car_features = (train.HATCH,)
    ready_mades = READY_MADES
    default_sheet = READY_MADES["Drifter"]
    actions = (
        turns.recover,
        turns.chip,
        combat.attack,
        powers.cast,
        blasts.dynamite,
        grappling.crush,
        grappling.break_free,
        arms.reload,
        arms.unjam,
        arms.pick_up,
        boarding.board,
        boarding.flip,
        movement.move,
        roofs.climb,
        roofs.leap,
        roofs.cross,
        roofs.walk,
        couplings.uncouple,
        underneath.crawl,
        underneath.climb_out,
        driving.drive,
        couplings.get_between,
        underneath.climb_under,
        boarding.jump_off,
        couplings.couple,
        mounts.saddle,
        grappling.push,
        manoeuvres.aim,
        manoeuvres.stand,
        healing.treat,
        combat.special_attack,
        blasts.suppress,
        grappling.grapple,
        grappling.let_go,
        tricks.trick,
        tricks.taunt,
        tricks.intimidate,
        manoeuvres.defend,
        manoeuvres.full_defence,
        manoeuvres.go_prone,
        manoeuvres.cooperate,
        manoeuvres.declare,
        breaking.break_object,
        bennies.recharge,
        bennies.redraw,
        combat.trait,
        driving.learn,
        turns.hold,
        turns.done,
        falls.fling,
        falls.wheels,
    )
    hazard_rules = hazards.RULES
    steps = (
        turns.rally,
        harm.bleed,
        melee.free_attack,
        mounts.keep_seat,
        blasts.blasted,
        blasts.suppressed,
        powers.keep_up,
        *hazards.STEPS,
    )
    conditions = CONDITIONS
    own_options = OPTIONS
    dazed_word = "Shaken"
    example_sheet = notation.EXAMPLE
    ready_made_notes = NOTES
    perks = PERKS
    referee = rulings.Marshal()
    tactician_type = tactician.Gunhand
    route_rules = scenery.Railroad()
    thing_rules = scenery.Fittings()

    def parse_sheet(self, text: str) -> Sheet:
        return imports.read_sheet(Sheet(), text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return imports.read_sheet(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return notation.sheet_text(sheet)

    def switch_rank(self, sheet: Sheet) -> tuple[str, str]:
        return ("Wild Card", "Wild Card") if sheet.extra else ("Extra", "extra")

    def unplayed(self, sheet: Sheet) -> Sequence[str]:
        return PERKS.named(sheet.edges).notes

    def option_changed(self, scene: Scene, option: Option[Any]) -> None:
        """Bennies are all of one kind."""
        if swade(scene):
            for purse in chips.purses(scene):
                purse.red = purse.blue = 0

    def read_import(self, text: str) -> Import | None:
        return imports.read_import(text)

    def details(self, scene: Scene, who: Hero) -> list[str]:
        return view.details(scene, who)

    def entrance(self, scene: Scene) -> tuple[int, Zone]:
        return len(scene.cars), Zone.GROUND

    def joined(self, scene: Scene, table: Table, who: Hero) -> None:
        """Anyone who starts beside the line has a horse, so both ways aboard are open to them."""
        who.sheet.stance.horse = who.zone is Zone.GROUND
        if who.group and len(scene.characters) > 1 and scene.characters[-2].group == who.group:
            # The first of the group has already said what was ignored.
            who.sheet.unread = ""
        self.changed(scene, table, who)
        chips.first_draw(scene, table, who)

    def changed(self, scene: Scene, table: Table, who: Hero) -> None:
        if who.sheet.extra and who.sheet.wounds and not who.sheet.incapacitated:
            raise Refusal(f"{who} is wounded, and one wound removes an Extra. `/gm heal` them first.")
        if who.sheet.unread:
            table.note(f"Ignored: {who.sheet.unread}.")
            who.sheet.unread = ""
        action_cards.forget(scene)

    def left(self, scene: Scene, who: Hero) -> None:
        action_cards.forget(scene)

    def zones(self, scene: Scene, car: int) -> tuple[Zone, ...]:
        return (*train.zones_of(scene, car), *self.off_train)

    def place(self, scene: Scene, who: Hero, spot: Spot) -> None:
        """Whoever is placed starts afresh there, and on the ground they wait."""
        was = who.zone
        super().place(scene, who, spot)
        zone, who.zone, who.sheet.worked = who.zone, was, 0
        who.sheet.fight.horse_follows &= zone.aboard
        train.relocate(who, zone)
        who.sheet.stance.footing = False
        who.sheet.failed_tries.clear()

    def hurt(self, scene: Scene, table: Table, who: Hero, amount: int) -> None:
        harm.wound(scene, table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Hero, amount: int | None) -> None:
        harm.heal(table, who, amount)

    def set_speed(self, scene: Scene, speed: int) -> None:
        train.open_gaps(scene)
        scene.speed = speed
        train.open_gaps(scene)
        scene.state.backing &= speed > 0

    def check(self, scene: Scene) -> None:
        state = scene.state
        holders = [hand.holder for hand in state.hands]
        if len(set(holders)) < len(holders) or set(holders) - set(map(action_cards.holder, scene.characters)):
            raise Refusal("Each action card needs a holder of its own who is in the scene.")
        if len({*state.deck, *state.dealt}) < len(state.deck) + len(state.dealt):
            raise Refusal("An action card is in the deck twice.")
        if any(purse.white < 0 for purse in chips.purses(scene)):
            raise Refusal("chips counts every Fate Chip, so it cannot be less than red plus blue.")
        for who in scene.characters:
            sheet = who.sheet
            if not sheet.traits.keys() >= set(ATTRIBUTES):
                raise Refusal(f"{who.name} needs all five attributes.")
            if (sheet.gun and not sheet.gun.count) or (sheet.hand_weapon and sheet.hand_weapon.count):
                raise Refusal(f"{who.name}'s gun needs a count of dice, and a hand weapon a count of 0.")
            if any(weapon.count and not weapon.sides for weapon in sheet.weapons):
                raise Refusal(f"{who.name}'s gun needs dice with sides.")
            if (sheet.dead or sheet.bleeding) and not sheet.incapacitated:
                raise Refusal(f"{who.name} cannot be dead or bleeding out without being incapacitated.")

    def end_round(self, scene: Scene, table: Table) -> None:
        round.end(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        round.begin(scene, table)

    def open_round(self, scene: Scene, table: Table) -> None:
        round.take_turns(scene, table, late=False)

    def after_action(self, scene: Scene, table: Table) -> None:
        round.take_turns(scene, table, late=True)

    def health(self, scene: Scene, who: Hero) -> Health:
        return view.health(who.sheet)

    def up(self, scene: Scene) -> list[Hero]:
        return action_cards.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return view.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)

    def speed_text(self, scene: Scene, speed: int) -> str:
        return train.pace(speed)
