"""A free-form sheet, and the table's settings."""

from functools import lru_cache
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from bot.rules.model import options
from bot.rules.model import scene as core
from bot.rules.model.terms import Name, Round
from bot.rules.systems.any_game.rolls import READINGS

MOST_STATS, MOST_WEAPONS, LARGEST, STEPS_OF_HARM = 60, 8, 999, 3

Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Meta(ge=0, le=LARGEST)]


class Weapon(Struct):
    name: Name
    """If the sheet has a stat of this name, that is what it rolls."""
    damage: Name
    ranged: bool = False


class Sheet(Struct):
    stats: Annotated[dict[Name, Number], Meta(max_length=MOST_STATS)] = field(default_factory=dict)
    unsigned: Annotated[list[Name], Meta(max_length=MOST_STATS)] = field(default_factory=list)
    """The stats that were typed with no + or -."""
    weapons: Annotated[list[Weapon], Meta(max_length=MOST_WEAPONS)] = field(default_factory=list)
    hp: Count | None = None
    max_hp: Count | None = None
    harm: Annotated[int, Meta(ge=0, le=STEPS_OF_HARM)] = 0
    """The steps of harm taken by someone with no hit points."""
    initiative: Annotated[int, Meta(ge=-2 * LARGEST, le=2 * LARGEST)] | None = None
    moved: bool = False
    acted: bool = False
    done: bool = False
    fell: Round | None = None

    @property
    def out(self) -> bool:
        return self.harm >= STEPS_OF_HARM if self.hp is None else not self.hp


class State(Struct):
    pass


Scene = core.Scene[Sheet, State]
Hero = core.Character[Sheet]

_USUAL_STATS = {
    "board": "Athletics, Jump, Ride, Prowl, Dexterity, Strength, Agility",
    "climb": "Athletics, Climb, Prowl, Strength, Dexterity, Agility",
    "walk": "Acrobatics, Balance, Athletics, Jump, Prowl, Dexterity, Agility",
    "leap": "Athletics, Acrobatics, Jump, Prowl, Dexterity, Strength, Agility",
    "under": "Athletics, Acrobatics, Climb, Prowl, Strength, Agility",
    "jump-off": "Acrobatics, Athletics, Jump, Prowl, Dexterity, Agility",
    "uncouple": "Athletics, Mechanics, Mechanical Repair, Tinker, Wreck, Strength",
    "drive": "Drive, Vehicles, Operate Heavy Machinery, Mechanics, Tinker, Intelligence",
    "fall": "Acrobatics, Athletics, Dodge, Climb, Prowl, Dexterity, Agility",
    "attack": "Attack, Fighting, Fight, Brawl, Skirmish, Melee, Strength",
    "shoot": "Attack, Firearms, Shooting, Shoot, Hunt, Dexterity",
    "lock": "Thieves' Tools, Locksmith, Tinker, Burglary, Sleight of Hand, Dexterity",
    "force": "Athletics, Wreck, Physique, Strength",
    "order": "Initiative, Dexterity, Notice, Agility",
}


def _stat_list(task: str, usual: str) -> options.Option[list[str]]:
    @lru_cache(maxsize=64)
    def parse(text: str) -> list[str]:
        return [
            stat.strip().title() for stat in (usual if text == "usual" else text).split(",") if stat.strip()
        ]

    return options.Option(f"{task}-stats", f"The stats that {task} takes the best of", ("usual",), parse)


CHECK = options.choice("check", "How a check is read", *READINGS)
ORDER = options.choice("order", "Who acts when", "rolled", "stat", "sides", "none")
DEFENCE = options.Option("defence", "The stat that an attack must reach", ("ac", "defence", "dodge"), str)
STATS = {task: _stat_list(task, usual) for task, usual in _USUAL_STATS.items()}
OPTIONS: tuple[options.Option[Any], ...] = (CHECK, ORDER, DEFENCE, *STATS.values())

STUNTS, ATTACKS = "stunts", "attacks"
CONDITIONS = {STUNTS: "{:+d} to stunts", ATTACKS: "{:+d} to attacks"}
