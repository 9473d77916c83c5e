"""Necromunda, as the core sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.rules.files.characters import read_characters
from bot.rules.model.board import Fitting, Health, Setting, Token, Turn
from bot.rules.model.options import Option
from bot.rules.model.places import Spot
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.scene import Car, Zone
from bot.rules.runtime.system import System, Table
from bot.rules.systems.necromunda import (
    ending,
    gangs,
    harm,
    hazards,
    imports,
    loot,
    melee,
    movement,
    muster,
    notation,
    round,
    setup,
    shooting,
    skills,
    tactics,
    train,
    validation,
    view,
)
from bot.rules.systems.necromunda.perks import BOOK
from bot.rules.systems.necromunda.profiles import apply_profiles, read_profiles
from bot.rules.systems.necromunda.ready_mades import CREWS, NOTES, READY_MADES
from bot.rules.systems.necromunda.rulings import NecromundaReferee
from bot.rules.systems.necromunda.scenery import NecromundaRoute, NecromundaThings
from bot.rules.systems.necromunda.sheet import Sheet
from bot.rules.systems.necromunda.state import CONDITIONS, CREW_SIZE, OPTIONS, TURNS, Fighter, Scene, State
from bot.rules.systems.necromunda.tactician import NecromundaTactician


class Necromunda(System[Sheet, State]):
    key = "necromunda"
    title = "Necromunda"
    setting = Setting.HIVE
    sheet_type = Sheet
    state_type = State
    car_kinds = train.KINDS
    car_features = train.FEATURES
    off_train = (Zone.GROUND, Zone.GONE)
    speeds = train.SPEEDS
    ready_mades = READY_MADES
    crews = CREWS
    default_sheet = ready_mades["Ganger"]
    actions = (
        loot.cargo,
        loot.console,
        movement.move,
        shooting.shoot,
        melee.charge,
        melee.fight,
        melee.coup_de_grace,
        movement.stand,
        movement.climb_back,
        shooting.aim,
        shooting.reload,
        melee.retreat,
        skills.hurl,
        skills.hip_shot,
        skills.group,
        movement.take_cover,
        movement.crawl,
        round.run,
        round.done,
        setup.deploy,
        tactics.tactics,
        setup.swap,
        setup.layout,
        ending.bottle,
        ending.flee,
    )
    lookups = (ending.score,)
    hazard_rules = hazards.RULES
    steps = (*round.STEPS, melee.strike_back)
    conditions = CONDITIONS
    own_options = OPTIONS
    house_hazards = False
    duels = True
    referee = NecromundaReferee()
    route_rules = NecromundaRoute()
    thing_rules = NecromundaThings()
    perks = BOOK
    tactician_type = NecromundaTactician
    dazed_word = "Pinned"
    ready_made_notes = NOTES
    example_sheet = notation.EXAMPLE

    def parse_sheet(self, text: str) -> Sheet:
        return notation.parse_sheet(text)

    def edit_sheet(self, sheet: Sheet, text: str) -> Sheet:
        return notation.edit_sheet(sheet, text)

    def sheet_text(self, sheet: Sheet) -> str:
        return notation.sheet_text(sheet)

    def read_import(self, text: str) -> Import | None:
        gang, rest = imports.gang_heading(text)
        if not gang:
            return imports.read_import(text)
        crew = read_characters(self, rest)
        recruits = tuple(Recruit(one.name, one.sheet, one.side or gang) for one in crew.recruits)
        return replace(crew, recruits=recruits, side=gang)

    def read_profiles(self, text: str) -> tuple[str, ...]:
        return read_profiles(text)

    def apply_profiles(self, sheet: str, profiles: Sequence[str]) -> str:
        return apply_profiles(sheet, profiles)

    def most_fielded(self, scene: Scene) -> int:
        return muster.crew_limit(scene, len(scene.cars))

    def unplayed(self, sheet: Sheet) -> list[str]:
        return sheet.notes

    def details(self, scene: Scene, who: Fighter) -> list[str]:
        return view.details(scene, who)

    def entrance(self, scene: Scene) -> tuple[int, Zone]:
        car = train.cars_with(scene.cars, train.DEPLOYMENT)[0]
        return car, train.top(scene, car)

    def joined(self, scene: Scene, table: Table, who: Fighter) -> None:
        muster.joined(scene, table, who)

    def leaving(self, scene: Scene, table: Table, who: Fighter) -> None:
        muster.check_open(scene, table)

    def left(self, scene: Scene, who: Fighter) -> None:
        muster.left(scene, who)

    def changed(self, scene: Scene, table: Table, who: Fighter) -> None:
        muster.changed(scene, table, who)

    def place(self, scene: Scene, who: Fighter, spot: Spot) -> None:
        """`at` is inches from the front of the carriage. There is one Cabin, so `inside` needs no car."""
        super().place(scene, who, Spot(spot.car or (1 if spot.zone is Zone.INSIDE else None), spot.zone))
        muster.settle(scene, who, spot.at)

    def hurt(self, scene: Scene, table: Table, who: Fighter, amount: int) -> None:
        harm.hurt(scene, table, who, amount)

    def heal(self, scene: Scene, table: Table, who: Fighter, amount: int | None) -> None:
        harm.heal(scene, table, who, amount)

    def speed_now(self, scene: Scene, table: Table) -> int:
        return train.speed(scene, table)

    def cars_changed(self, scene: Scene) -> None:
        muster.refit(scene)

    def option_changed(self, scene: Scene, option: Option[Any]) -> None:
        if option is TURNS:
            scene.state.activation, scene.state.group = None, []
        elif option is CREW_SIZE:
            muster.check_crews(scene, scene.characters, len(scene.cars))

    def check(self, scene: Scene) -> None:
        validation.check(scene)

    def prepare(self, scene: Scene, table: Table) -> None:
        setup.prepare(scene, table)

    def end_round(self, scene: Scene, table: Table) -> None:
        round.end_round(scene, table)

    def begin_round(self, scene: Scene, table: Table) -> None:
        round.begin_round(scene, table)

    def open_round(self, scene: Scene, table: Table) -> None:
        round.open_round(scene, table)

    def after_action(self, scene: Scene, table: Table) -> None:
        round.after_action(scene, table)

    def moving(self, scene: Scene) -> bool:
        return True

    def exposed(self, scene: Scene, who: Fighter) -> bool:
        return who.zone.aboard and gangs.on_board(who)

    def forfeit(self, scene: Scene, table: Table, user: int) -> None:
        ending.forfeit(scene, table, user)

    def health(self, scene: Scene, who: Fighter) -> Health:
        return view.health(who)

    def up(self, scene: Scene) -> list[Fighter]:
        return round.up(scene)

    def order(self, scene: Scene) -> list[Turn]:
        return view.order(scene)

    def notes(self, scene: Scene) -> list[str]:
        return view.notes(scene)

    def speed_text(self, scene: Scene, speed: int) -> str:
        return f"Speed {speed}" if speed else "Speed not set"

    def fittings(self, scene: Scene, car: Car) -> tuple[Fitting, ...]:
        return view.fittings(scene, car)

    def where(self, scene: Scene, who: Fighter) -> str:
        return view.where(who)

    def token(self, scene: Scene, who: Fighter) -> Token:
        return replace(super().token(scene, who), along=who.sheet.inch / train.LENGTH)

    def export_extras(self, scene: Scene) -> dict[str, object]:
        return {"scores": {gang.name: gangs.points(scene, gang) for gang in scene.state.gangs}}

    def redact(self, scene: Scene) -> None:
        tactics.redact(scene)
