import pytest

from bot.rules.model.board import Board, Setting, Token
from bot.rules.model.scene import Zone
from bot.ui.picture.layout import sides_of


@pytest.mark.parametrize(
    ("joined", "emblems"),
    [
        (["Red Hand", "Blues"], ["Blues", "Red Hand"]),
        (["Reds", "Law"], ["Law", "Reds"]),
        (["Fred", "Law"], ["Fred", "Law"]),
    ],
)
def test_a_side_named_red_or_blue_is_drawn_so(joined, emblems):
    tokens = tuple(Token(side, side, 1, Zone.ROOF, "") for side in joined)
    assert sides_of([Board("", Setting.HIVE, 1, "", True, (), tokens)]) == emblems
