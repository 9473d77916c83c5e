"""What a 7th Sea scene tracks besides its sheets."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model import scene as core
from bot.rules.model.options import choice
from bot.rules.systems.seventh_sea.sheet import Count, Sheet
from bot.rules.train import getaway
from bot.rules.train.presence import in_the_fight

LONGEST_RUNAWAY = 20


class State(Struct):
    gm_drama: Count = 0
    """The Drama dice that heroes have spent, and so passed to the GM."""
    runaway: Annotated[int, Meta(ge=0, le=LONGEST_RUNAWAY)] = 0
    """Rounds to the crash, this one included. Zero while the horses are in hand."""
    resumes_at: core.Speed = 0
    """After a sudden stop, the speed that comes back next Round."""


Scene = core.Scene[Sheet, State]
Hero = core.Character[Sheet]

HIGHER_GROUND = choice(
    "higher-ground", "What height gives: an unkept die, or +5 to the TN to hit", "die", "tn"
)

CONDITIONS = {
    "climbing": "climbing takes {:+d} Raise",
    "attacks": "attacks take {:+d} Raise",
    "balance": "staying on takes {:+d} Raise",
}


PRONE = "prone"
HELPLESS = ("asleep", "stunned", "paralysed", "bound", "unconscious")


def helpless(who: Hero) -> str:
    """The condition that keeps them from acting or defending, if any."""
    for condition in who.conditions:
        if condition.name in HELPLESS:
            return condition.name
    return ""


def can_act(who: Hero) -> bool:
    return in_the_fight(who) and not helpless(who)


def vehicle(scene: Scene, car: int) -> str:
    return "the carriage" if len(scene.cars) == 1 else f"coach {car}"


def where(scene: Scene, who: Hero) -> str:
    if getaway.has_escaped(who):
        return "clean away"
    return _PLACES[who.zone].format(vehicle(scene, who.car))


_PLACES = {
    core.Zone.INSIDE: "inside {}",
    core.Zone.ROOF: "on the roof of {}",
    core.Zone.SIDE: "on the side of {}",
    core.Zone.RIDING: "riding beside {}",
    core.Zone.GROUND: "on the ground by {}",
    core.Zone.GONE: "left behind",
}
