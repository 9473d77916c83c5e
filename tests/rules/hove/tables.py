"""Tables set for a test. The default train stands from 0 to 20 cm, and an armoured one from 0 to 15."""

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.hove import SYSTEM
from tests.rules.game import Game


def table(*, line=None, at=None, armoured=False, speed=None, **options):
    """Turn 1 of the default preset, with no hazards rolled."""
    game = Game(SYSTEM, hazards="off", **options)
    if armoured:
        game.do("build", armoured=True, stock="gun wagon, wagon")
    if line:
        game.do("line", sections=line)
    if at:
        game.do("line", at=at)
    game.next_round(dice=[])
    if speed:
        game.do("gm speed", to=speed)
    return game


def front(game):
    return game.board.track.front


def figures(game, name):
    return game[name].sheet.figures


def refused(why):
    return pytest.raises(Refusal, match=why)
