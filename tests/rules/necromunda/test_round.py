import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.ending import score
from tests.bench.necromunda_games import play, report
from tests.rules.game import ANN, BEN
from tests.rules.necromunda.battle import battle, scores, status, up


def skirmish(**options):
    """Ada and Bo are at caskets, and Cy is out of the way."""
    red = {"Ada": (3, "roof", 4, "leader"), "Cy": (1, "roof", 0)}
    return battle(red=red, blue={"Bo": (5, "deck", 4)}, **options)


@pytest.mark.rule("necromunda/activations")
def test_gangs_alternate_and_the_next_round_follows_by_itself():
    game = skirmish()
    assert up(game) == ["Ada", "Cy"]
    game.do("cargo", "Ada", by=ANN)
    game.do("move", "Ada", by=ANN, to="rear")
    assert up(game) == ["Bo"]
    game.do("done", by=BEN)
    assert up(game) == ["Cy"]
    game.do("done", "Cy", by=ANN, dice=[2, 5])
    assert (game.scene.round, up(game)) == (2, ["Bo"])


def test_a_tie_for_priority_is_rolled_again_in_round_1_and_later_goes_to_the_gang_that_lacked_it():
    game = skirmish(start=False)
    game.next_round(dice=[3, 3, 4, 2])
    assert game.scene.state.priority == "Red"
    game.next_round(dice=[3, 3])
    assert game.scene.state.priority == "Blue"


def test_acting_out_of_turn_is_refused_but_odds_are_not():
    game = skirmish(start=False)
    with pytest.raises(Refusal, match="has not begun"):
        game.do("cargo", "Ada")
    game.next_round(dice=[6, 1])
    with pytest.raises(Refusal, match="not your turn"):
        game.do("cargo", "Bo")
    assert game.odds("move", "Bo", car=4).aim * 2 == 1
    game.do("cargo", "Ada")
    for action, name, why in (("move", "Cy", "Ada is still acting"), ("charge", "Ada", "takes both actions")):
        with pytest.raises(Refusal, match=why):
            game.do(action, name)
    game.do("done", "Ada")
    game.do("done", "Bo")
    with pytest.raises(Refusal, match="Still Ready: Cy"):
        game.do("cargo", "Ada")


def test_a_gang_can_pass_with_everyone():
    game = skirmish()
    game.do("done", "Ada", everyone=True)
    game.do("done", "Bo")
    assert game.scene.round == 2


def test_loose_turns_count_nothing_and_end_when_both_gangs_are_done():
    game = skirmish(turns="loose")
    for name in ("Bo", "Bo", "Bo", "Ada"):
        game.do("cargo", name)
    game.do("done", "Ada")
    assert (scores(game), up(game)) == ({"Red": 1, "Blue": 3}, ["Bo"])
    game.do("done", "Bo", dice=[])
    assert game.scene.round == 2


def test_the_turn_passes_when_the_acting_fighter_is_removed():
    game = skirmish()
    game.do("done", "Cy")
    game.do("cargo", "Bo")
    game.do("character remove", "Bo")
    assert up(game) == ["Ada"]


def test_a_hazard_that_fells_the_last_ready_fighter_does_not_end_the_round():
    game = skirmish()
    game.do("done", "Ada", everyone=True)
    game.do("cargo", "Bo")
    assert "Nobody is Ready" in game.do("gm hazard", roll=12, dice=[1, 1, 6, 3])
    assert (game.scene.round, up(game)) == (1, ["Ada", "Cy", "Bo"])
    game.do("done", "Cy", by=ANN, dice=[1, 3, 6, 1])
    assert game.scene.round == 2


def test_a_hidden_fighter_holds_up_no_turn_and_draws_no_fire():
    game = skirmish()
    game.add("Lurker", side="Blue", car=3, at=0, hidden=True)
    assert "Lurker" not in game.do("gm hazard", roll=4, dice=[1, 2, 2] * 2)
    game.do("done", "Ada", everyone=True)
    game.do("done", "Bo")
    assert game.scene.round == 2


@pytest.mark.rule("necromunda/scoring")
def test_an_enemy_out_of_action_scores_once_whatever_follows():
    game = skirmish()
    game.do("cargo", "Ada")
    game.do("gm place", "Cy", car=5, zone="ground")
    game.do("gm hurt", "Cy", dice=[6])
    game.next_round(dice=[1, 6, 1])
    assert (game["Cy"].zone, scores(game)) == ("gone", {"Red": 1, "Blue": 1})
    game.do("character remove", "Cy")
    assert "Blue: 1 point (0 for cargo, 1 for enemies Out of Action)" in score.play(game.scene)


@pytest.mark.rule("necromunda/nerve")
def test_a_gang_bottles_above_its_crew_size_and_its_fighters_test_from_the_next_end_phase():
    game = skirmish()
    game.do("gm hurt", "Cy", dice=[6])
    assert "bottled out" not in game.next_round(dice=[1, 6, 1])
    assert "Red have bottled out" in game.next_round(dice=[2, 6, 1])
    game.next_round(dice=[3, 4, 6, 1])
    game.next_round(dice=[3, 3, 1, 1])
    assert (status(game, "Ada"), scores(game)) == ("fled", {"Red": 0, "Blue": 2})


@pytest.mark.rule("necromunda/ending")
@pytest.mark.parametrize(("d3", "result"), [(1, "Victory to Blue"), (2, "A draw"), (3, "Victory to Red")])
def test_the_last_gang_aboard_adds_a_d3_before_points_are_compared(d3, result):
    game = skirmish(turns="loose", campaign="off")
    for _ in range(3):
        game.do("cargo", "Bo")
    game.do("gm hurt", "Bo", dice=[6])
    assert not game.scene.result
    assert "Rewards" not in game.next_round(dice=[d3])
    assert (game.scene.result, game.scene.round) == (f"{result}. Score: Red {1 + d3}, Blue 3.", 1)


def test_nobody_gets_the_d3_if_both_gangs_are_gone():
    game = skirmish(turns="loose")
    game.do("gm place", "Cy", zone="gone")
    for name in ("Ada", "Bo"):
        game.do("gm place", name, car=5, zone="ground")
    game.next_round(dice=[1, 4])
    assert game.scene.result == "Victory to Blue. Score: Red 1, Blue 2."


def test_a_gang_that_bottles_by_choice_and_flees_loses_whatever_the_score():
    game = skirmish(turns="loose")
    for _ in range(5):
        game.do("cargo", "Ada")
    with pytest.raises(Refusal, match="has bottled out can flee"):
        game.do("flee", "Red")
    game.do("bottle", "Red")
    told = game.do("flee", "Red", dice=[1, 2])
    assert game.scene.result == "Victory to Blue, since Red fled by choice. Score: Red 5, Blue 1."
    assert "Red: 20 credits" in told
    assert "1 XP each for Ada and Cy, and 1 more for the Leader, Ada. Reputation -1." in told


def test_a_gang_that_flees_after_a_failed_test_can_win_on_points():
    game = skirmish()
    game.scene.state.gangs[0].cargo = 5
    game.do("gm hurt", "Cy", dice=[6])
    game.next_round(dice=[6, 6, 1])
    game.do("flee", "Red", by=ANN)
    game.do("done", "Bo", dice=[3, 1])
    assert game.scene.result == "Victory to Red. Score: Red 5, Blue 4."


def test_a_gang_cannot_flee_once_it_has_acted_in_the_round():
    game = skirmish()
    game.do("bottle", "Red")
    game.do("cargo", "Ada")
    with pytest.raises(Refusal, match="before its first activation"):
        game.do("flee", "Red")


def test_one_gang_alone_never_ends_the_game():
    game = battle(red={"Ada": (2, "deck", 4)}, round_limit=1)
    game.do("gm hurt", "Ada", dice=[6])
    game.next_round(dice=[])
    assert (game.scene.round, game.scene.result) == (2, "")


@pytest.mark.rule("necromunda/rewards")
def test_rewards_pay_for_cargo_and_for_winning():
    game = skirmish(turns="loose", round_limit=1)
    for name in ("Bo", "Bo", "Ada"):
        game.do("cargo", name)
    assert game.next_round(dice=[5]).splitlines()[-2:] == [
        "Red: 4 credits (1 cargo x 4). 1 XP each for Ada and Cy. Reputation unchanged.",
        "Blue: 28 credits (2 cargo x 4, and 20 for winning). 1 XP for Bo, and 1 more for the Leader. "
        "Reputation +2.",
    ]


def test_a_draw_has_no_purse_and_no_leaders_xp():
    told = skirmish(round_limit=1).next_round(dice=[])
    assert "A draw" in told
    assert "Leader" not in told


def test_conceding_pays_the_other_gang_as_the_winner():
    told = skirmish().do("duel forfeit", user=ANN.user, result="Ann concedes.", dice=[3])
    assert "Blue: 12 credits" in told
    assert "1 XP each for Ada and Cy. Reputation -1." in told


def test_whole_games_play_to_their_end():
    records = [play(seed, preset) for seed, preset in enumerate(SYSTEM.presets)]
    assert next(report(records)) == f"Games: {len(records)}, of which 0 did not end"
    for record in records:
        SYSTEM.check(record.scene)


def test_the_longest_train_holds_100_fighters_through_every_hazard():
    game = battle(start=False, crew_size=50)
    game.do("layout", length=30)
    for side, car in (("R" * 40, 1), ("B" * 40, 30)):
        game.add(side[:36], count=50, side=side, car=car)
    game.next_round()
    for roll in range(2, 13):
        game.do("gm hazard", roll=roll)
    game.next_round()
    assert (game.scene.round, len(game.board.tokens)) == (2, 100)
    assert len("".join(game.board.notes)) < 600
