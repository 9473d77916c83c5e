"""A carriage on a quiet road, with people who have no Drama dice to be asked about."""

from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.game import ANN, Game

ADA = "Brawn 3, Finesse 3, Wits 2, Resolve 2, Panache 2, Climbing 2, Balance 1, Footwork 3, drama 0"
BO = "Brawn 2, Finesse 2, Attack 1, Footwork 1, fencing sword, drama 0"
SURE = {"modifier": 60}
"""Hits whatever the dice."""


def carriage(ada="inside", bo=None, *, sheet="", foe="", preset="default", **options):
    """Ann's Ada and the GM's Bo in the zones given, with `sheet` and `foe` as changes to their sheets."""
    game = Game(SYSTEM, preset, hazards="off", **options)
    for name, base, changes, zone, by in (("Ada", ADA, sheet, ada, {"by": ANN}), ("Bo", BO, foe, bo, {})):
        if zone:
            game.add(name, base, zone=zone, car=1, **by)
            if changes:
                game.do("character edit", name, sheet=changes)
    return game


def labels(game):
    return [choice.label for choice in game.question.choices]


def wounds(who):
    return who.sheet.flesh_wounds, who.sheet.dramatic_wounds


def strike(game, *, check=(9, 9, 9)):
    """Bo's sword hits Ada for 2 Flesh Wounds, and she does not defend."""
    game.do("attack", "Bo", target="Ada", dice=[2] * 3, **SURE)
    return game.answer("take", dice=[1] * 4 + list(check))
