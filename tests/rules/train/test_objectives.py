import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.reports.recap import recap
from bot.rules.train import getaway, objectives
from tests.rules.game import ANN
from tests.rules.train.plain import FAIL, PASS, PLAIN, cut_loose, staged

pytestmark = pytest.mark.rule("train/objectives")

GOLD = 'things = [{name = "Gold", kind = "loot", car = 5, value = 70}]\n'
CARRIED = 'things = [{name = "Gold", kind = "loot", carrier = "Ada", value = 70}]\n'
PLAYERS = 'players = {side = "Gang"}\n'
ESCAPE = 'goal = "escape", target = "Gold"'


def goals(*gang, law=()):
    entries = [*(f'{{side = "Gang", {one}}}' for one in gang), *(f'{{side = "Law", {one}}}' for one in law)]
    return f"objectives = [{', '.join(entries)}]\n"


def told(game):
    return [line.text for line in recap(PLAIN, game.scene)][1:]


@pytest.mark.parametrize(
    ("goal", "almost", "finally_"),
    [
        (
            'goal = "defeat", target = "Law"',
            lambda g: g.do("gm hurt", "Bo", amount=30),
            lambda g: g.effect("Cy", "surrendered"),
        ),
        (
            'goal = "reach", car = 1, zone = "inside"',
            lambda g: g.do("gm place", "Ada", car=1, zone="roof"),
            lambda g: g.do("gm place", "Ada", zone="inside"),
        ),
        (
            'goal = "reach", car = 2',
            lambda g: g.do("gm place", "Ada", car=2, zone="riding"),
            lambda g: g.do("gm place", "Ada", zone="deck"),
        ),
        ('goal = "take", target = "Gold"', lambda g: None, lambda g: g.do("take", "Ada")),
        (ESCAPE, lambda g: g.do("take", "Ada"), lambda g: g.do("escape", "Ada", dice=PASS)),
        (
            'goal = "cut-loose", car = 5',
            lambda g: cut_loose(g, 6),
            lambda g: (cut_loose(g, 4), g.do("gm speed", to=30)),
        ),
        ('goal = "stop"', lambda g: g.do("gm speed", to=1), lambda g: g.do("gm speed", to=0)),
        ('goal = "last", round = 3', lambda g: None, lambda g: g.next_round()),
        ('goal = "arrive", at = 176', lambda g: None, lambda g: g.next_round()),
    ],
)
def test_each_goal_is_met_at_the_moment_that_its_rule_names(goal, almost, finally_):
    game = staged(GOLD + goals(goal), Ada="5 inside", Bo="1 inside Law", Cy="2 deck Law")
    almost(game)
    game.next_round()
    assert not game.scene.winner
    assert objectives.progress(PLAIN, game.scene, game.scene.objectives[0]) < 1
    finally_(game)
    assert game.scene.winner == "Gang"


def test_a_side_needs_all_but_its_optional_objectives_and_a_place_once_reached_stays_so():
    optional = 'goal = "take", target = "Gold", optional = true'
    game = staged(GOLD + goals('goal = "reach", car = 1', 'goal = "stop"', optional), Ada="5 inside")
    game.do("gm place", "Ada", car=1)
    game.do("gm place", "Ada", car=3)
    assert ([goal.met for goal in game.board.goals], game.scene.winner) == ([True, False, False], "")
    game.do("gm speed", to=0)
    assert game.scene.winner == "Gang"


def test_the_score_counts_objectives_loot_survivors_and_rounds_saved():
    game = staged(
        CARRIED + goals(ESCAPE, 'goal = "take", target = "Gold", optional = true'),
        Ada="5 riding",
        Bo="3 roof",
    )
    game.do("escape", "Ada", dice=[])
    assert game.scene.ending.scores == {"Gang": 100 + 50 + 70 + 2 * 20 + 11 * 10}


def test_under_a_gm_play_goes_on_after_a_win_and_without_one_it_stops():
    game = staged(goals('goal = "last", round = 2'), Ada="5 inside")
    game.next_round()
    assert "Victory" not in game.next_round()
    assert (game.scene.round, game.scene.winner, game.board.outcome) == (3, "Gang", game.scene.ending.text)
    game = staged(goals('goal = "last", round = 2'), Ada="5 inside")
    game.scene.ends_on_win = True
    game.next_round()
    with pytest.raises(Refusal, match="game is over"):
        game.next_round()


def test_the_last_robber_who_escapes_with_the_loot_is_not_thereby_defeated():
    game = staged(
        CARRIED + goals(ESCAPE, law=['goal = "defeat", target = "Gang", points = 999']),
        Ada="5 riding",
        Bo="1 inside Law",
    )
    game.do("escape", "Ada")
    assert (game.scene.winner, game.scene.ending.scores["Law"]) == ("Gang", 20)


@pytest.mark.parametrize("goal", [ESCAPE, 'goal = "stop"', 'goal = "cut-loose", car = 5'])
def test_the_players_lose_at_a_broken_bridge(goal):
    route = 'route = [{kind = "gap", at = 50}]\n'
    game = staged(CARRIED + PLAYERS + route + goals(goal), Ada="5 inside", Bo="1 inside Law")
    game.next_round()
    assert game.scene.winner == "Law"
    assert told(game)[0].startswith("Victory to Law. Gang failed")
    assert "The train was wrecked at Broken bridge." in told(game)


def test_the_opposition_being_beaten_does_not_win_the_players_their_loot():
    game = staged(
        GOLD + PLAYERS + goals(ESCAPE, law=['goal = "last", round = 9']), Ada="5 inside", Bo="1 inside Law"
    )
    game.do("gm hurt", "Bo", amount=30)
    assert not game.scene.ending
    game.do("gm hurt", "Ada", amount=30)
    assert (game.scene.winner, game.scene.ending.text[:11]) == ("", "Nobody wins")


def test_a_side_that_nobody_has_joined_yet_has_neither_lost_nor_been_defeated():
    game = staged(
        PLAYERS + goals('goal = "stop"', law=['goal = "defeat", target = "Gang"']), Bo="1 inside Law"
    )
    assert not game.scene.ending


def test_an_objective_leads_to_the_door_the_safe_the_loot_and_then_off_the_train():
    things = (
        '{name = "Door", kind = "door", car = 5}, {name = "Safe", kind = "safe", car = 5, holds = "Gold"}'
    )
    game, stages = staged(f"things = [{things}]\n" + goals(ESCAPE), Ada="4 deck"), []
    for step in (
        lambda: game.do("open", "Ada", dice=PASS),
        lambda: game.do("gm place", "Ada", car=5, zone="inside") + game.do("open", "Ada", dice=PASS),
        lambda: game.do("take", "Ada"),
        lambda: None,
    ):
        (goal,) = game.scene.objectives
        wanted = objectives.wanted_at(PLAIN, game.scene, goal, game["Ada"])
        stages.append(
            (objectives.progress(PLAIN, game.scene, goal), (5, "inside") in wanted, (4, "deck") in wanted)
        )
        step()
    assert stages == [(0, False, True), (0.2, True, False), (0.4, True, False), (0.7, False, False)]


@pytest.mark.rule("train/getaway")
class TestTheGetaway:
    def test_a_failed_jump_is_a_fall_from_which_they_can_still_slip_away(self):
        game = staged(goals('goal = "escape"'), Ada="4 deck")
        game.do("escape", "Ada", dice=FAIL)
        assert (game["Ada"].zone, game.scene.winner) == ("ground", "")
        game.do("escape", "Ada", dice=[])
        assert game.scene.winner == "Gang"

    def test_being_left_behind_or_never_boarding_is_no_escape(self):
        game = staged(goals('goal = "escape"'), Ada="4 deck", Bo="4 riding", Cy="3 roof")
        game.do("gm place", "Ada", zone="gone")
        with pytest.raises(Refusal, match="no getaway"):
            game.do("escape", "Bo")
        assert not game.scene.winner

    def test_nobody_jumps_in_a_tunnel(self):
        game = staged('route = [{kind = "tunnel", at = 0, length = 99}]', Ada="4 deck")
        with pytest.raises(Refusal, match="nowhere to land"):
            game.do("escape", "Ada")

    def test_a_loose_car_carries_them_away_once_it_stops_with_no_foe_on_it(self):
        game = staged(CARRIED + goals(ESCAPE), Ada="5 inside", Bo="7 deck Law")
        cut_loose(game, 5)
        for _ in range(4):
            game.next_round([])
        assert not game.scene.winner
        game.do("gm hurt", "Bo", amount=30)
        assert getaway.has_escaped(game["Ada"])
        assert game.scene.winner == "Gang"

    def test_the_gm_can_bring_someone_back(self):
        game = staged(CARRIED, Ada="5 riding")
        game.do("escape", "Ada")
        game.do("gm place", "Ada", zone="riding")
        game.do("gm place", "Ada", zone="gone")
        assert not getaway.has_escaped(game["Ada"])


def test_the_recap_tells_the_trains_fate_first_and_the_dead_apart():
    game = staged(CARRIED, Ada="5 riding", Bo="1 inside", Cy="1 inside")
    cut_loose(game, 5)
    game.do("escape", "Ada")
    game.do("gm hurt", "Bo", amount=30)
    game.do("gm hurt", "Cy", amount=50)
    game.do("gm speed", to=0)
    assert told(game) == [
        "The train had come to a stand. It parted ahead of car 5, and those cars were still rolling.",
        "Gold is with Ada.",
        "Got away: Ada.",
        "Fell in the fight: Bo.",
        "Dead: Cy.",
    ]


def test_a_hidden_survivor_does_not_hold_up_the_ending_and_so_is_not_given_away():
    game = staged(
        goals('goal = "defeat", target = "Law"'), Ada="5 inside", Bo="1 inside Law", Cy="2 deck Law"
    )
    game.do("gm hide", "Cy")
    game.do("gm hurt", "Bo", amount=30)
    assert game.scene.winner == "Gang"


class TestEditsToWhatAnObjectiveNames:
    DEFEAT_BO = 'goal = "defeat", target = "Bo"'

    @staticmethod
    def warnings(game):
        return [
            (line.text.partition(",")[0], line.secret)
            for line in game.result.lines
            if "loose end" in line.text
        ]

    @pytest.mark.parametrize(
        ("goal", "edit", "lack"),
        [
            (DEFEAT_BO, lambda g: g.do("character remove", "Bo"), "Nobody goes by Bo now"),
            (
                'goal = "defeat", target = "Law"',
                lambda g: g.do("character edit", "Bo", side="Gang"),
                "Nobody goes by Law now",
            ),
            (DEFEAT_BO, lambda g: g.do("character remove", "Ada"), "Nobody is on the side Gang now"),
            (
                'goal = "reach", car = 3, zone = "roof"',
                lambda g: g.do("gm car", do="change", car=3, kind="flatcar"),
                "Car 3 has no roof now",
            ),
        ],
    )
    def test_taking_it_away_brings_one_warning(self, goal, edit, lack):
        game = staged(goals(goal), Ada="5 inside", Bo="1 inside Law", Cy="1 inside Crew")
        edit(game)
        assert self.warnings(game) == [(lack, False)]
        game.do("character remove", "Cy")
        assert not self.warnings(game)

    def test_an_import_that_replaces_the_target_warns_unless_it_brings_them_back(self):
        game = staged(goals(self.DEFEAT_BO), Ada="5 inside", Bo="1 inside Law")
        game.do("character edit", "Bo", owner=2)
        for name, warnings in (("Bo", []), ("Cy", [("Nobody goes by Bo now", False)])):
            recruits = f'[{{"name": "{name}", "sheet": "30"}}]'
            game.do("character import", recruits=recruits, owner=2, replacing=True)
            assert self.warnings(game) == warnings

    def test_the_players_side_may_stand_empty(self):
        game = staged(
            PLAYERS + goals(law=['goal = "defeat", target = "Gang"']), Ada="5 inside", Bo="1 inside Law"
        )
        game.do("character remove", "Ada")
        assert not self.warnings(game)

    def test_only_the_gm_is_warned_about_an_ambush(self):
        game = staged(goals(law=['goal = "defeat", target = "Ada"']), Ada="5 inside", Bo="1 inside Law")
        game.do("gm hide", "Bo")
        game.do("character remove", "Ada")
        assert self.warnings(game) == [("Nobody goes by Ada now", True)]

    def test_clearing_the_fallen_away_leaves_them_defeated(self):
        game = staged(goals(self.DEFEAT_BO, 'goal = "stop"'), Ada="5 inside", Bo="1 inside Law")
        game.do("gm hurt", "Bo", amount=30)
        game.do("character remove", "Bo")
        assert not self.warnings(game)
        game.do("gm speed", to=0)
        assert game.scene.winner == "Gang"

    def test_a_defeat_follows_someone_whose_number_is_swapped(self):
        game = staged(Ada="5 inside")
        game.add("Guard", count=2, side="Law", hidden=True)
        game.do("scene goal", side="Gang", goal="defeat", target="Guard 2")
        hunted = game["Guard 2"].id
        game.do("gm reveal", "Guard 2")
        assert [who.id for who in objectives.targets(game.scene, game.scene.objectives[0])] == [hunted]

    def test_a_defeat_follows_a_hidden_group_whose_name_a_player_takes(self):
        game = staged(Ada="5 inside")
        game.add("Guard", count=2, side="Law", hidden=True)
        game.do("scene goal", side="Gang", goal="defeat", target="Guard")
        game.add("Guard", count=2, by=ANN)
        assert game.scene.objectives[0].target == "Hidden Guard"


def test_the_first_to_join_a_side_takes_the_scenarios_spelling_and_so_cannot_win_by_its_failure():
    game = staged(GOLD + PLAYERS + 'route = [{kind = "gap", at = 50}]\n' + goals(ESCAPE))
    game.add("Ada", side="gang", zone="riding")
    game.next_round()
    assert (game["Ada"].side, game.scene.winner, game.scene.ending.text[:11]) == ("Gang", "", "Nobody wins")


def test_the_rounds_to_go_stop_at_nought():
    game = staged(goals('goal = "stop"', law=['goal = "last", round = 2']), Ada="5 inside", Bo="1 inside Law")
    game.do("gm hurt", "Bo", amount=30)
    game.next_round()
    game.next_round()
    assert game.board.goals[1].progress == "0 to go"


class TestGivingAnObjectiveAgain:
    def test_it_is_not_added_twice(self):
        game = staged(GOLD + goals(f'{ESCAPE}, points = 5, text = "Run for it"'), Ada="5 inside")
        before = game.scene.objectives
        game.do("scene goal", side="gang", goal="escape", target="gold", briefing="Rob it.")
        assert (game.scene.objectives, game.scene.briefing) == (before, "Rob it.")

    def test_it_takes_the_new_words_and_whether_it_is_optional(self):
        game = staged(GOLD + goals(ESCAPE, 'goal = "stop"'), Ada="5 inside")
        game.do("scene goal", side="Gang", goal="escape", target="Gold", optional=True, text="Run for it")
        assert [(one.optional, one.text) for one in game.scene.objectives] == [
            (True, "Run for it"),
            (False, ""),
        ]

    def test_another_side_or_another_car_is_another_objective(self):
        game = staged(goals('goal = "reach", car = 2'), Ada="5 inside", Bo="1 inside Law")
        game.do("scene goal", side="Law", goal="reach", car=2)
        game.do("scene goal", side="Gang", goal="reach", car=3)
        assert len(game.scene.objectives) == 3

    def test_one_that_was_met_can_be_set_afresh(self):
        game = staged(goals('goal = "reach", car = 2', 'goal = "stop"'), Ada="5 inside")
        game.do("gm place", "Ada", car=2)
        game.do("gm place", "Ada", car=5)
        game.do("scene goal", side="Gang", goal="reach", car=2)
        assert [one.done for one in game.scene.objectives] == [True, False, False]
