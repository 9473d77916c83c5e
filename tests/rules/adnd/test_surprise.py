import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import MONSTERS_WIN, PARTY_WINS, attacks, brawl, fight
from tests.rules.game import ANN, Game

pytestmark = pytest.mark.rule("adnd/surprise")


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [
        ([1, 5], "Party: surprised for 3 segments."),
        ([2, 3], "Party: surprised for 1 segment."),
        ([2, 1], "Monsters: surprised for 1 segment."),
        ([3, 6], "No surprise."),
        ([2, 2], "Mutual surprise, which costs nobody anything."),
    ],
)
def test_a_low_side_loses_the_difference_between_the_dice(dice, verdict):
    assert verdict in fight().do("surprise", dice=dice).splitlines()


def test_the_36_throws_give_16_none_2_mutual_4_one_4_two_and_10_three():
    game = Game(SYSTEM)
    told = [game.do("surprise", dice=dice) for dice in product(range(1, 7), repeat=2)]
    verdicts = Counter(re.search(r"No surprise|Mutual|\d segments?", text)[0] for text in told)
    assert verdicts == {"No surprise": 16, "Mutual": 2, "1 segment": 4, "2 segments": 4, "3 segments": 10}


def test_the_odds_of_surprise_count_the_same_throws():
    odds = fight().odds("surprise")
    assert odds.aim == Fraction(18, 36)
    assert odds.outcomes["Party: surprised for 3 segments"] == Fraction(5, 36)


def test_a_side_may_have_its_own_threshold_and_dexterity_plays_no_part():
    game = fight("Dex 18")
    assert "No surprise" in game.do("surprise", first=1, dice=[2, 6])
    assert "Monsters: surprised for 2 segments" in game.do("surprise", second=4, dice=[6, 4])
    assert "No surprise" in game.do("surprise", second=4, dice=[3, 4])
    assert "Party: surprised for 3 segments" in game.do("surprise", dice=[1, 4])


def test_each_segment_of_surprise_allows_a_rounds_melee_before_initiative():
    game = brawl(orc="attacks 2")
    game.do("surprise", dice=[1, 3])
    told = game.do("resolve", dice=[1, 1, 1, 1, *PARTY_WINS, 1, 1, 1])
    free = [("surprise 1", "Orc")] * 2 + [("surprise 2", "Orc")] * 2
    assert attacks(told) == [*free, (2, "Ada"), (5, "Orc"), (5, "Orc")]


def test_surprise_is_on_the_board_until_it_is_played():
    game = fight()
    game.do("surprise", dice=[1, 5])
    game.next_round()
    assert game.board.notes == ("Party: surprised for 3 segments",)
    game.do("wait", "Orc")
    game.do("resolve", dice=PARTY_WINS)
    assert game.scene.state.surprise is None


def test_missiles_keep_their_timing_during_surprise():
    game = fight(car=1)
    game.do("surprise", dice=[6, 1])
    game.do("shoot", "Ada")
    told = game.do("resolve", dice=[1, *MONSTERS_WIN, 1, 1, 1])
    assert [segment for segment, _ in attacks(told)] == ["surprise 3", 3, 6, 9]


def test_a_player_may_roll_surprise_but_only_the_gm_may_roll_it_again():
    game = fight()
    game.do("surprise", by=ANN, dice=[1, 5])
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("surprise", by=ANN)


def test_a_hidden_side_is_not_named():
    game = fight(hidden=True, side="Ambush")
    told = game.do("surprise", dice=[5, 1])
    assert "The other side: surprised for 3 segments" in told
    assert "Ambush" not in told + repr(game.board)
