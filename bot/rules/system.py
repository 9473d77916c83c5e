"""What a rules system gives the core. Shared code calls these hooks and never asks which system it has."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import resources
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any, Generic

import msgspec

from bot.rules import limits, options
from bot.rules.actions import Action
from bot.rules.board import Fitting, Health, Setting, Shape, Token, Track, Turn
from bot.rules.options import Option
from bot.rules.refusal import Refusal, listed
from bot.rules.rulebook import Rulebook
from bot.rules.scene import Car, Character, HazardTable, Scene, SheetT, StateT, Zone
from bot.rules.table import Table


@dataclass(frozen=True)
class CarKind:
    shape: Shape
    zones: tuple[Zone, ...]
    """Where someone aboard it can be. The first is where a newcomer stands."""


@dataclass(frozen=True)
class Spot:
    """Where someone is wanted. What is not given stays as it is, or follows from the rest."""

    car: int | None = None
    zone: Zone | None = None
    at: int | None = None


class Recruit(msgspec.Struct, frozen=True):
    """A character who is not yet in a scene, with a sheet as it would be typed."""

    name: str
    sheet: str
    side: str = ""


@dataclass(frozen=True)
class Import:
    recruits: tuple[Recruit, ...]
    ignored: tuple[str, ...] = ()
    """What the input held that the system has no use for."""


class System(ABC, Generic[SheetT, StateT]):
    """Beside a subclass's module lie `rulebook.toml`, `hazards.toml` and `presets/*.toml`."""

    key: str
    """Its name in commands and files."""
    title: str
    setting: Setting
    sheet_type: type[SheetT]
    state_type: type[StateT]
    """A struct whose fields all have defaults."""
    car_kinds: Mapping[str, CarKind]
    car_features: Sequence[str] = ()
    off_train: Sequence[Zone] = (Zone.RIDING, Zone.GROUND, Zone.GONE)
    speeds: range = range(limits.SPEED + 1)
    ready_mades: Mapping[str, str]
    """Names to typed sheets."""
    crews: Mapping[str, Sequence[Recruit]] = MappingProxyType({})
    """Ready-made sides that join all at once."""
    default_sheet: str
    actions: Sequence[Action]
    lookups: Sequence[Action] = ()
    hazard_rules: Sequence[Action] = ()
    """Steps that a hazard table may name."""
    steps: Sequence[Action] = ()
    """Any other steps that its rules queue."""
    conditions: Mapping[str, str] = MappingProxyType({})
    """What a hazard may set for a round, and how the board words it: "{:+d} to attacks"."""
    own_options: Sequence[Option[Any]] = ()
    setup: Mapping[str, Callable[[Scene[SheetT, StateT], str], None]] = MappingProxyType({})
    """The keys of a scenario's `[setup]`, each with what applies its text."""
    house_hazards = True
    """Whether the hazard table is Highball's addition."""
    duels = False
    """Whether two players can play it with no GM."""
    harm_unit = "wounds"
    """What `/gm hurt` and `/gm heal` count."""

    # Sheets

    @abstractmethod
    def parse_sheet(self, text: str) -> SheetT:
        """Read a typed sheet. Anything that is not understood is refused, never dropped."""

    @abstractmethod
    def edit_sheet(self, sheet: SheetT, text: str) -> SheetT:
        """Change what `text` names and keep the rest, wounds included."""

    @abstractmethod
    def sheet_text(self, sheet: SheetT) -> str:
        """The sheet as it would be typed for a fresh scene. `parse_sheet` reads it back."""

    def read_import(self, text: str) -> Import | None:
        """Read a format of the system's own, or give None for the usual "Name: sheet" lines."""
        return None

    def details(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> list[str]:
        """More lines for `/character show`: what follows from the sheet, and work under way."""
        return []

    # Characters

    def entrance(self, scene: Scene[SheetT, StateT]) -> tuple[int, Zone]:
        """The car and zone where a newcomer starts, unless they choose."""
        return len(scene.cars), self.car_kinds[scene.cars[-1].kind].zones[0]

    def joined(self, scene: Scene[SheetT, StateT], table: Table, who: Character[SheetT]) -> None:
        """`who` has just been added, and placed if they chose a spot. This may refuse them."""

    def leaving(self, scene: Scene[SheetT, StateT], table: Table, who: Character[SheetT]) -> None:
        """Someone wants `who` removed. This may refuse."""

    def left(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> None:
        """`who` has just been removed: forget every reference to them."""

    def changed(self, scene: Scene[SheetT, StateT], table: Table, who: Character[SheetT]) -> None:
        """The name, side, sheet, owner or secrecy of `who` has been edited. This may refuse the edit."""

    def zones(self, scene: Scene[SheetT, StateT], car: int) -> tuple[Zone, ...]:
        """Every zone that exists at a car."""
        return (*self.car_kinds[scene.car(car).kind].zones, *self.off_train)

    def place(self, scene: Scene[SheetT, StateT], who: Character[SheetT], spot: Spot) -> None:
        """Put someone where the GM says, or where a newcomer chooses."""
        if spot.at is not None:
            raise Refusal(f"{self.title} places people by car and zone. Leave out `at`.")
        car = who.car if spot.car is None else spot.car
        zones = self.zones(scene, car)
        if spot.zone and spot.zone not in zones:
            raise Refusal(f"Car {car} has no {spot.zone}. Choose {listed(zones, 'or')}.")
        stays = who.zone in zones and who.zone is not Zone.GONE
        who.car, who.zone = car, spot.zone or (who.zone if stays else zones[0])

    @abstractmethod
    def hurt(self, scene: Scene[SheetT, StateT], table: Table, who: Character[SheetT], amount: int) -> None:
        """The GM deals `amount` of `harm_unit`."""

    @abstractmethod
    def heal(
        self, scene: Scene[SheetT, StateT], table: Table, who: Character[SheetT], amount: int | None
    ) -> None:
        """The GM heals `amount` of `harm_unit`, or everything."""

    # The train

    def speed_now(self, scene: Scene[SheetT, StateT], table: Table) -> int:
        """The speed that a hazard is about to change. A system that starts without one settles it here."""
        return scene.speed

    def set_speed(self, scene: Scene[SheetT, StateT], speed: int) -> None:
        scene.speed = speed

    def cars_changed(self, scene: Scene[SheetT, StateT]) -> None:
        """The cars were laid out or edited, and riders renumbered. Refuse an illegal train, or adapt."""

    def option_changed(self, scene: Scene[SheetT, StateT], option: Option[Any]) -> None:
        """Adapt the state to a new setting, or refuse it."""

    def check(self, scene: Scene[SheetT, StateT]) -> None:
        """Refuse a scene that breaks the system's invariants, as an edited export might."""

    # A round: `end_round`, the count goes up, `begin_round`, the hazard, `open_round`

    def prepare(self, scene: Scene[SheetT, StateT], table: Table) -> None:
        """Finish setting up before round 1, asking nothing. This may refuse to start."""

    def end_round(self, scene: Scene[SheetT, StateT], table: Table) -> None:
        """Not called at round 0. If it sets `scene.result`, no round follows."""

    def begin_round(self, scene: Scene[SheetT, StateT], table: Table) -> None:
        """What comes before the hazard."""

    def open_round(self, scene: Scene[SheetT, StateT], table: Table) -> None:
        """What comes after the hazard, such as the turn order."""

    def after_action(self, scene: Scene[SheetT, StateT], table: Table) -> None:
        """Runs once after any command and all that it queued, the GM's too: pass the turn on, say."""

    def moving(self, scene: Scene[SheetT, StateT]) -> bool:
        """Whether this round rolls a hazard."""
        return scene.speed > 0

    def exposed(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> bool:
        """Whether a hazard's rule reaches someone in its zones. Cars cut loose and standing are safe."""
        return scene.section(who.car) == 1 or scene.speed_at(who.car) > 0

    def forfeit(self, scene: Scene[SheetT, StateT], table: Table, user: int) -> None:
        """A duellist has conceded or fallen silent. The core has set `scene.result`; add what follows."""

    # The board

    @abstractmethod
    def health(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Health: ...

    def up(self, scene: Scene[SheetT, StateT]) -> list[Character[SheetT]]:
        """Whose turn it is: everyone who could take it."""
        return []

    def order(self, scene: Scene[SheetT, StateT]) -> list[Turn]:
        """The turn order, without the hidden."""
        return []

    def notes(self, scene: Scene[SheetT, StateT]) -> list[str]:
        """A few short lines on the state of play, without the hidden."""
        return []

    def speed_text(self, scene: Scene[SheetT, StateT], speed: int) -> str:
        return f"{speed} mph"

    def fittings(self, scene: Scene[SheetT, StateT], car: Car) -> tuple[Fitting, ...]:
        return tuple(fitting for fitting in Fitting if fitting in car.features)

    def where(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> str:
        return _PLACES[who.zone].format(who.car)

    def token(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Token:
        return Token(who.name, who.side, who.car, who.zone, self.where(scene, who), self.health(scene, who))

    def track(self, scene: Scene[SheetT, StateT]) -> Track | None:
        return None

    # Exports

    def export_extras(self, scene: Scene[SheetT, StateT]) -> dict[str, object]:
        """Top-level fields that an export derives from the scene."""
        return {}

    def redact(self, scene: Scene[SheetT, StateT]) -> None:
        """Blank, in a copy that is about to be exported, what even the GM may not see."""

    # What follows from the declarations above

    @cached_property
    def options(self) -> Mapping[str, Option[Any]]:
        return {option.name: option for option in (*self.own_options, *options.SHARED)}

    @cached_property
    def rulebook(self) -> Rulebook:
        return msgspec.toml.decode((self._files / "rulebook.toml").read_bytes(), type=Rulebook)

    @cached_property
    def hazards(self) -> HazardTable:
        return msgspec.toml.decode((self._files / "hazards.toml").read_bytes(), type=HazardTable)

    @cached_property
    def presets(self) -> Mapping[str, str]:
        """Each built-in scenario's text by its name, "default" first."""
        files = {file.name.removesuffix(".toml"): file for file in (self._files / "presets").iterdir()}
        names = sorted(files, key=lambda name: (name != "default", name))
        return {name: files[name].read_text("utf-8") for name in names}

    @property
    def _files(self) -> Traversable:
        return resources.files(sys.modules[type(self).__module__].__package__ or "")

    @cached_property
    def scene_type(self) -> type[Scene[SheetT, StateT]]:
        generic: Any = Scene
        typed: type[Scene[SheetT, StateT]] = generic[self.sheet_type, self.state_type]
        return typed

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Scene[SheetT, StateT]]:
        return msgspec.json.Decoder(self.scene_type)

    def freeze(self, scene: Scene[SheetT, StateT]) -> bytes:
        return msgspec.json.encode(scene)

    def thaw(self, frozen: bytes) -> Scene[SheetT, StateT]:
        return self._decoder.decode(frozen)

    def copy(self, scene: Scene[SheetT, StateT]) -> Scene[SheetT, StateT]:
        return self.thaw(self.freeze(scene))

    def in_the_open(self, scene: Scene[SheetT, StateT]) -> Scene[SheetT, StateT]:
        """A copy from which the hidden have left."""
        scene = self.copy(scene)
        for who in [who for who in scene.characters if who.hidden]:
            scene.characters.remove(who)
            self.left(scene, who)
        return scene


AnySystem = System[Any, Any]
AnyScene = Scene[Any, Any]
Anyone = Character[Any]

_PLACES = {
    Zone.INSIDE: "inside car {}",
    Zone.DECK: "on the deck of car {}",
    Zone.ROOF: "on the roof of car {}",
    Zone.SIDE: "on the side of car {}",
    Zone.BETWEEN: "in the gap behind car {}",
    Zone.UNDER: "under car {}",
    Zone.RIDING: "riding beside car {}",
    Zone.GROUND: "on the ground by car {}",
    Zone.GONE: "left behind",
}
