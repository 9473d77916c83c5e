"""Who is still in the fight, and who has lost the train."""

from typing import Protocol, TypeVar

from bot.rules.model.objectives import Exit
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import surrendered
from bot.rules.model.scene import Anyone, AnyScene, Character, Zone


class Mortal(Protocol):
    @property
    def out(self) -> bool:
        """Whether harm has put this sheet's owner out of the fight."""


MortalT = TypeVar("MortalT", bound=Mortal)


def in_the_fight(who: Character[MortalT]) -> bool:
    return who.zone is not Zone.GONE and not who.sheet.out and not surrendered(who)


def need_in_the_fight(who: Character[MortalT], *, state: str = "out of the fight", gm: str = "GM") -> None:
    """Refuse someone who cannot act. `state` and `gm` are the system's words for being out, and its GM."""
    if who.sheet.out:
        raise Refusal(f"{who} is {state}. The {gm} can bring them back with `/gm heal`.")
    if surrendered(who):
        raise Refusal(f"{who} has surrendered. The {gm} can end that with `/scene effect` not surrendered.")
    if who.zone is Zone.GONE:
        how = "got away" if who.exit is Exit.ESCAPED else "been left behind"
        raise Refusal(f"{who} has {how}. The {gm} can bring them back with `/gm place`.")


def loses_the_train(scene: AnyScene, who: Anyone, fell: int | None) -> bool:
    """As a round ends: whether someone who fell in round `fell` is left behind.

    They have the whole of the next round to get back on, and a standing train leaves nobody.
    """
    late = fell is not None and fell < scene.round
    return late and who.zone is Zone.GROUND and scene.speed_at(who.car) > 0
