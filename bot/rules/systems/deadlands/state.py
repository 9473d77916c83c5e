"""What a Deadlands scene tracks besides its characters, and the Marshal's settings."""

from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits, options
from bot.rules.model import scene as core
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.deadlands.sheet import Purse, Sheet
from bot.rules.text.wording import quoted

PACK = range(54)

Card = Annotated[int, Meta(ge=0, le=PACK[-1])]
"""From the two of clubs up to the Jokers, so that the higher card acts first."""


class Hand(Struct, omit_defaults=True):
    """One place in this round's order."""

    holder: int | core.Name
    """A character's id, or the name of a group of Extras."""
    card: Card
    held: bool = False
    done: bool = False


class State(Struct):
    deck: Annotated[list[Card], Meta(max_length=len(PACK))] = field(default_factory=lambda: list(PACK))
    """The cards left. Each is drawn at random, so there is no order to keep secret."""
    dealt: Annotated[list[Card], Meta(max_length=len(PACK))] = field(default_factory=list)
    """The cards drawn this round from the pack now in use."""
    hands: Annotated[list[Hand], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    """Highest card first."""
    marshal: Purse = field(default_factory=Purse)
    backing: bool = False
    """The train is running in reverse."""
    drawn_apart: Annotated[list[int], Meta(max_length=limits.CARS)] = field(default_factory=list)
    """The ids of loose cars in front of which the gap has opened."""
    jammed: Annotated[list[core.Name], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    """The names of mounted guns that are."""


Scene = core.Scene[Sheet, State]
Hero = core.Character[Sheet]


def _terrain(text: str) -> Dice | None:
    if text == "none":
        return None
    dice = Dice.parse(text)
    if dice.count > 20 or dice.sides > 20 or not 0 <= dice.bonus <= 50:
        raise Refusal(f"terrain-damage is none, or up to 20d20+50, not {quoted(text)}.")
    return dice


def _mph(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= limits.SPEED):
        raise Refusal(f"horse-speed is a number of mph from 1 to {limits.SPEED}, not {quoted(text)}.")
    return int(text)


CREW_ROLLS = options.switch("crew-rolls", "Make train crew roll even for routine work", default=False)
IN_STEAM = options.switch("in-steam", "Whether the engine's fire is lit", default=True)
LAST_CHANCE = options.choice("last-chance", "Which try at a compound serial roll is the last", "3", "2", "4")
TERRAIN_DAMAGE = options.Option(
    "terrain-damage",
    "Dice added to a fall from a horse, a flinging or a jump",
    ("none", "1d6", "2d6"),
    _terrain,
)
EDITION = options.choice("edition", "Which Savage Worlds lies under the train's rules", "deluxe", "swade")
HORSE_SPEED = options.Option("horse-speed", "A horse's top speed, in mph", ("30", "20", "40"), _mph)
OPTIONS = (CREW_ROLLS, IN_STEAM, LAST_CHANCE, TERRAIN_DAMAGE, EDITION, HORSE_SPEED)


def swade(scene: Scene) -> bool:
    return EDITION.text(scene) == "swade"


def strict(scene: Scene) -> bool:
    return options.TURNS.text(scene) == "strict"


STUNTS, ATTACKS, CREW_MUST_ROLL = "stunts", "attacks", "crew-rolls"
CONDITIONS = {
    STUNTS: "{:+d} to stunts outside",
    ATTACKS: "{:+d} to attacks",
    CREW_MUST_ROLL: "crew must roll",
}

# The conditions on a character that rules set or ask about. What they change is in perks.toml.
PRONE, AIMING, DEFENDING, OFF_GUARD, TRICKED = "prone", "aiming", "defending", "off guard", "tricked"
GRAPPLED, ENTANGLED, BOUND = HOLDS = ("grappled", "entangled", "bound")
DISTRACTED, VULNERABLE = "distracted", "vulnerable"
HELPLESS = ("asleep", "unconscious", "paralysed", "stunned")
