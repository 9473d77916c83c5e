from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.adnd.fights import MONSTERS_WIN, ORC, PARTY_WINS, TIE, attacks, brawl, fight, hp, place
from tests.rules.game import ANN, BEN


@pytest.mark.rule("adnd/initiative")
def test_the_higher_die_goes_first_on_the_segment_of_the_other_whatever_the_dexterity():
    assert attacks(brawl().do("resolve", dice=[6, 4, 1, 1])) == [(4, "Ada"), (6, "Orc")]
    assert attacks(brawl("Dex 18").do("resolve", dice=[1, 2, 1, 1])) == [(1, "Orc"), (2, "Ada")]


@pytest.mark.rule("adnd/initiative")
def test_a_loser_who_is_slain_never_strikes():
    game = brawl()
    assert attacks(game.do("resolve", dice=[*PARTY_WINS, 10, 8])) == [(2, "Ada")]
    assert hp(game, "Ada", "Orc") == [8, 0]


@pytest.mark.rule("adnd/initiative")
@pytest.mark.parametrize("rounds", [0, 1])
def test_the_end_of_a_round_plays_the_declarations_once(rounds):
    game = fight()
    for _ in range(rounds):
        game.next_round(dice=[])
    game.do("attack", "Ada")
    told = game.next_round(dice=[*PARTY_WINS, 10, 3])
    assert told.index("leaving 5 hp") < told.index(f"Round {rounds + 1}")
    game.next_round(dice=[])


def test_only_the_gm_resolves_and_only_when_something_is_declared():
    with pytest.raises(Refusal, match="Only the GM"):
        brawl().do("resolve", by=ANN)
    with pytest.raises(Refusal, match="Nobody has declared"):
        fight().do("resolve")


@pytest.mark.rule("adnd/tied-initiative")
def test_on_a_tie_the_higher_raw_roll_lands_first_whatever_the_bonuses():
    game = brawl("to hit +5")
    told = game.do("resolve", dice=[*TIE, 12, 13, 8])
    assert "Ada's 12 comes too late." in told
    assert hp(game, "Ada", "Orc") == [0, 8]


@pytest.mark.rule("adnd/tied-initiative")
def test_on_a_tie_both_blows_land_unless_one_kills():
    game = brawl()
    game.do("resolve", dice=[*TIE, 12, 13, 7, 2])
    assert hp(game, "Ada", "Orc") == [1, 6]


@pytest.mark.rule("adnd/tied-initiative")
def test_equal_raw_rolls_can_fell_both():
    game = brawl()
    game.do("resolve", dice=[*TIE, 14, 14, 8, 8])
    assert hp(game, "Ada", "Orc") == [0, 0]


@pytest.mark.rule("adnd/multiple-attacks")
def test_all_attacks_come_together_before_or_after_the_opponents():
    won, lost = (
        brawl("attacks 2").do("resolve", dice=[*dice, 1, 1, 1]) for dice in (PARTY_WINS, MONSTERS_WIN)
    )
    assert attacks(won) == [(2, "Ada"), (2, "Ada"), (5, "Orc")]
    assert attacks(lost) == [(2, "Orc"), (5, "Ada"), (5, "Ada")]


@pytest.mark.rule("adnd/multiple-attacks")
def test_a_tie_is_settled_attack_by_attack():
    game = brawl("attacks 2")
    game.do("resolve", dice=[*TIE, 11, 18, 15, 3, 8])
    assert hp(game, "Ada", "Orc") == [0, 5]


@pytest.mark.rule("adnd/multiple-attacks")
@pytest.mark.parametrize(("rate", "by_round"), [("3/2", [1, 2, 1, 2]), ("5/2", [2, 3, 2]), ("2", [2, 2])])
def test_a_rate_with_a_half_alternates(rate, by_round):
    game = fight(f"attacks {rate}")
    for count in by_round:
        game.do("attack", "Ada")
        assert len(attacks(game.next_round(dice=PARTY_WINS + [1] * count))) == count


def test_an_attack_is_lost_with_a_target_whom_a_friend_has_felled():
    game = fight()
    game.add("Bo", by=BEN, car=4)
    game.do("attack", "Ada")
    game.do("attack", "Bo")
    told = game.do("resolve", dice=[*PARTY_WINS, 10, 8])
    assert "Bo holds off: Orc is already down." in told
    assert told.endswith("Monsters: nobody is left standing.")


@pytest.mark.rule("adnd/multiple-attacks")
@pytest.mark.parametrize("dice", [[*MONSTERS_WIN, 10, 1, 10, 2, 10, 3], [*TIE, 12, 11, 10, 1, 2, 3]])
def test_every_attack_of_a_routine_lands_even_after_the_first_fells_its_target(dice):
    game = fight("hp 1", "attacks 3")
    game.do("attack", "Orc")
    game.do("resolve", dice=dice)
    assert hp(game, "Ada") == [-5]


@pytest.mark.rule("adnd/surprise")
@pytest.mark.parametrize(("options", "left"), [({}, 5), ({"target": "Orc"}, 8)])
def test_an_attacker_who_named_no_target_takes_the_next_foe_in_reach(options, left):
    game = fight()
    game.add("Goblin", ORC, car=5)
    game.do("surprise", dice=[3, 1])
    game.do("attack", "Ada", **options)
    told = game.do("resolve", dice=[10, 8, *PARTY_WINS] if options else [10, 8, 10, 3, *PARTY_WINS, 1])
    assert hp(game, "Orc", "Goblin") == [0, left]
    assert ("Ada holds off" in told) == bool(options)


@pytest.mark.rule("adnd/missile-timing")
def test_a_shooter_who_named_no_target_gives_the_later_shots_to_the_next_foe():
    game = fight(orc="hp 1")
    game.add("Goblin", ORC, car=5)
    game.do("shoot", "Ada")
    game.do("resolve", dice=[*PARTY_WINS, 10, 1, 10, 2, 10, 3])
    assert hp(game, "Orc", "Goblin") == [0, 3]


@pytest.mark.rule("adnd/move-and-strike")
@pytest.mark.parametrize(("move", "car"), [(12, 5), (8, 5), (16, 6)])
def test_an_attacker_closes_by_up_to_half_their_move(move, car):
    game = fight(f"move {move}", car=car)
    game.do("attack", "Ada")
    assert attacks(game.do("resolve", dice=[*PARTY_WINS, 1])) == [(2, "Ada")]
    assert place(game) == (car, "inside")


@pytest.mark.rule("adnd/move-and-strike")
def test_a_foe_beyond_half_a_move_cannot_be_attacked():
    with pytest.raises(Refusal, match="80 feet away, and half of Ada's move is 60 feet"):
        fight(car=6).do("attack", "Ada")


@pytest.mark.rule("adnd/move-and-strike")
def test_more_than_half_a_move_takes_the_whole_round():
    game = brawl()
    assert "instead" in game.do("move", "Ada", car=1)
    with pytest.raises(Refusal, match="more than half their move"):
        game.do("shoot", "Ada")
    assert "Orc cannot reach Ada." in game.do("resolve", dice=PARTY_WINS)
    assert place(game) == (1, "inside")


@pytest.mark.rule("adnd/move-and-strike")
def test_nobody_goes_further_than_their_move():
    with pytest.raises(Refusal, match="120 feet, and Ada moves 90"):
        fight("move 9").do("move", "Ada", car=1)


@pytest.mark.rule("adnd/move-and-strike")
def test_a_winner_who_cannot_close_still_strikes_first_when_the_foe_comes():
    game = fight("move 6", car=5)
    game.do("attack", "Orc")
    game.do("attack", "Ada")
    assert attacks(game.do("resolve", dice=[*PARTY_WINS, 1, 1])) == [(5, "Ada"), (5, "Orc")]


@pytest.mark.rule("adnd/move-and-strike")
def test_a_climb_and_an_attack_fit_in_one_round_unless_the_climb_fails():
    for climb, blows in (([8, 1], [(2, "Ada")]), ([9, 1, 1], [])):
        game = fight()
        game.do("gm place", "Orc", zone="roof")
        game.do("stunt", "Ada")
        game.do("attack", "Ada")
        assert attacks(game.do("resolve", dice=PARTY_WINS + climb)) == blows


def test_a_group_declares_at_once_and_spreads_over_the_nearest_foes():
    game = fight()
    game.add("Bo", by=BEN, car=4)
    game.add("Goblin", ORC, count=4, car=5)
    told = game.do("attack", "Goblins")
    assert [line.split()[5] for line in told.splitlines()] == ["Ada", "Bo", "Ada", "Bo"]


def test_up_is_everyone_who_has_yet_to_declare():
    game = fight()
    game.next_round()
    game.do("attack", "Ada")
    assert [(turn.name, turn.mark, turn.up) for turn in game.board.order] == [
        ("Ada", "attacks", False),
        ("Orc", "", True),
    ]
    game.do("resolve", dice=[*PARTY_WINS, 1])
    assert not any(token.up for token in game.board.tokens)
    game.next_round()
    assert all(token.up for token in game.board.tokens)


def test_waiting_takes_a_declaration_back():
    game = brawl()
    game.do("wait", "Ada")
    assert attacks(game.do("resolve", dice=[*PARTY_WINS, 1])) == [(5, "Orc")]


def test_a_declaration_goes_with_its_target_or_its_car():
    game = brawl()
    game.do("move", "Ada", car=5)
    game.do("character remove", "Orc")
    game.do("gm car", do="remove", car=5)
    assert game["Ada"].sheet.plan is None


def test_anything_else_is_shown_on_its_segment_unless_its_doer_has_fallen():
    for orcs_dice, cast in (([1], True), ([20, 8], False)):
        game = brawl()
        game.do("other", "Ada", what="cast sleep", segment=7)
        told = game.do("resolve", dice=PARTY_WINS + orcs_dice)
        assert ("Segment 7\nAda, for the GM to judge: cast sleep" in told) == cast


def test_the_odds_of_an_attack_are_those_of_its_first_blow():
    game = fight(orc="hp 7")
    odds = game.odds("attack", "Ada")
    assert (odds.aim, odds.outcomes["Orc is killed"]) == (Fraction(11, 20), Fraction(11, 20) * Fraction(2, 8))
    assert game["Ada"].sheet.plan is None


def test_a_player_with_real_dice_throws_their_own_blows():
    game = brawl()
    game.option("dice", "table")
    game.do("resolve", dice=PARTY_WINS)
    game.answer("10", dice=[])
    game.answer("3", dice=[1])
    assert hp(game, "Orc") == [5]


def public(game):
    return [line.text for line in game.result.lines if not line.secret]


def test_a_hidden_attacker_leaves_no_trace_in_the_timeline():
    game = fight(hidden=True)
    game.do("attack", "Orc")
    game.do("resolve", dice=[*PARTY_WINS, 1])
    assert public(game) == []
    game.do("attack", "Orc")
    game.do("prepare", "Ada")
    game.do("resolve", dice=[*PARTY_WINS, 1])
    assert public(game)[-2:] == ["Segment 2", "Ada readies a shot for next round."]


def test_the_menu_offers_each_foe_and_weapon():
    menu = fight().menu("Ada", by=ANN)
    assert menu["attack"] == ["Orc"]
    assert menu["shoot"] == ["Orc: dart", "Orc: bow", "Orc: sling"]
    assert menu["stunt"] == ["Climb to the roof", "Jump off"]
    assert not {"boulder", "aid", "resolve"} & menu.keys()
