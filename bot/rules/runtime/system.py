"""What a rules system gives the core. Shared code calls these hooks and never asks which system it has."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib import resources
from importlib.resources.abc import Traversable
from types import MappingProxyType
from typing import Any

import msgspec

from bot.rules.model import options
from bot.rules.model.options import Option
from bot.rules.model.rulebook import Rulebook
from bot.rules.model.rulings import surrendered
from bot.rules.model.scene import Character, HazardTable, Scene, SheetT, StateT, Zone
from bot.rules.perks.book import PerkBook
from bot.rules.runtime.actions import Action
from bot.rules.runtime.hooks.board import BoardHooks
from bot.rules.runtime.hooks.harm import HarmHooks
from bot.rules.runtime.hooks.referee import Referee
from bot.rules.runtime.hooks.roster import RosterHooks
from bot.rules.runtime.hooks.rounds import RoundHooks
from bot.rules.runtime.hooks.sheets import SheetHooks
from bot.rules.runtime.hooks.tactician import Tactician
from bot.rules.runtime.hooks.train import TrainHooks
from bot.rules.runtime.table import BaseTable


class System(
    SheetHooks[SheetT, StateT],
    HarmHooks[SheetT, StateT],
    BoardHooks[SheetT, StateT],
    TrainHooks[SheetT, StateT],
    RosterHooks[SheetT, StateT],
    RoundHooks[SheetT, StateT],
):
    """Each base class holds one concern's hooks. Beside a subclass's module lie
    `rulebook.toml`, `hazards.toml` and `presets/*.toml`."""

    key: str
    """Its name in commands and files."""
    title: str
    state_type: type[StateT]
    """A struct whose fields all have defaults."""
    actions: Sequence[Action]
    lookups: Sequence[Action] = ()
    steps: Sequence[Action] = ()
    """Any other steps that its rules queue."""
    own_options: Sequence[Option[Any]] = ()
    setup: Mapping[str, Callable[[Scene[SheetT, StateT], str], None]] = MappingProxyType({})
    """The keys of a scenario's `[setup]`, each with what applies its text."""
    perks: PerkBook = PerkBook()
    """Its Edges, traits, weapons or spells, which lie in `perks.toml`."""
    duels = False
    """Whether two players can play it with no GM."""
    referee: Referee[SheetT, StateT] = Referee()
    """How it rolls the checks and deals the effects that a GM, a move or a hazard calls for."""
    tactician_type: type[Tactician[SheetT, StateT]] = Tactician
    """How its characters play themselves."""

    def option_changed(self, scene: Scene[SheetT, StateT], option: Option[Any]) -> None:
        """Adapt the state to a new setting, or refuse it."""

    def check(self, scene: Scene[SheetT, StateT]) -> None:
        """Refuse a scene that breaks the system's invariants, as an edited export might."""

    def export_extras(self, scene: Scene[SheetT, StateT]) -> dict[str, object]:
        """Top-level fields that an export derives from the scene."""
        return {}

    def redact(self, scene: Scene[SheetT, StateT]) -> None:
        """Blank, in a copy that is about to be exported, what even the GM may not see."""

    # What follows from the declarations above

    def able(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> bool:
        """Whether someone is still in the fight."""
        return who.zone is not Zone.GONE and not self.health(scene, who).down and not surrendered(who)

    @cached_property
    def tactician(self) -> Tactician[SheetT, StateT]:
        return self.tactician_type(self)

    @cached_property
    def options(self) -> Mapping[str, Option[Any]]:
        """A system's own option takes the place of a shared one of the same name."""
        own = {option.name: option for option in self.own_options}
        return own | {option.name: option for option in options.SHARED if option.name not in own}

    @cached_property
    def rulebook(self) -> Rulebook:
        return msgspec.toml.decode((self._files / "rulebook.toml").read_bytes(), type=Rulebook)

    @cached_property
    def hazards(self) -> HazardTable:
        return msgspec.toml.decode((self._files / "hazards.toml").read_bytes(), type=HazardTable)

    @cached_property
    def presets(self) -> Mapping[str, str]:
        """Each built-in scenario's text by its name, "default" first. Stray files are ignored."""
        found = (
            (re.fullmatch(r"(\w[\w-]*)\.toml", file.name), file)
            for file in (self._files / "presets").iterdir()
        )
        files = {name[1]: file for name, file in found if name}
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
Table = BaseTable[AnySystem]
"""The table as rules use it."""
