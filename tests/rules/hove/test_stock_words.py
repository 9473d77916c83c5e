import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.hove import SYSTEM
from bot.rules.systems.hove.stock_notation import parse_stock
from tests.rules.game import Game


def test_plurals_and_a_guards_van_are_read():
    cars = parse_stock(Game(SYSTEM).scene, "2 coaches, guard's van, 2 flat wagons", armoured=False)
    assert [car.kind for car in cars] == ["coach", "coach", "van", "flat", "flat"]


def test_unknown_stock_is_quoted_as_it_was_typed():
    with pytest.raises(Refusal, match="“circus's cages”"):
        parse_stock(Game(SYSTEM).scene, "circus's cages", armoured=False)
