import json

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM
from tests.rules.game import ANN, BEN, GM, Game
from tests.rules.necromunda.battle import CALM, PLAIN, battle, spot, up


def mustered(red=100, blue=100, **options):
    game = Game(SYSTEM, **options)
    game.add("Ada", f"{PLAIN}, credits {red}", by=ANN, side="Red")
    game.add("Bo", f"{PLAIN}, credits {blue}", by=BEN, side="Blue")
    return game


@pytest.mark.rule("necromunda/battlefield")
@pytest.mark.parametrize(
    ("cars", "why"),
    [
        ("engine, low deployment, low deployment, caboose casket", "at least five"),
        ("low casket, low deployment, high casket, low deployment, caboose casket", "one Engine"),
        ("engine, low deployment, caboose casket, low deployment, caboose casket", "one Caboose"),
        ("engine, low deployment, high casket, low casket, caboose casket", "Exactly two"),
        ("engine, low deployment, high casket, low casket, caboose deployment", "Neither the Engine nor"),
        ("engine, low deployment, low deployment, high casket, caboose casket", "between them"),
        ("engine, low deployment, high, low deployment, caboose casket", "casket to car 3"),
        ("engine casket, low deployment, high casket, low deployment, caboose casket", "off car 1"),
        ("engine, low deployment, high casket, low deployment, caboose casket", "Defence Cannon"),
    ],
)
def test_an_illegal_layout_is_refused_with_the_rule_that_it_breaks(cars, why):
    with pytest.raises(Refusal, match=why):
        Game(SYSTEM).do("layout", cars=cars)


def test_a_typed_layout_moves_the_crews_to_its_deployment_carriages():
    game = mustered()
    game.do(
        "layout",
        cars="Engine; low casket; high deployment; low casket cannon rear; low deployment; caboose casket",
    )
    assert (spot(game, "Ada"), spot(game, "Bo")) == ((3, "roof", 4), (5, "deck", 4))


@pytest.mark.parametrize("length", [5, 6, 9, 30])
def test_random_layouts_are_legal_and_differ(length):
    game, seen = Game(SYSTEM), set()
    for _ in range(10):
        seen.add(game.do("layout", length=length))
        assert len(game.scene.cars) == length
    assert len(seen) > 5


@pytest.mark.rule("necromunda/crews")
def test_a_crew_is_at_most_the_carriages_plus_two():
    game = Game(SYSTEM)
    game.add("Juve", PLAIN, by=ANN, count=7)
    with pytest.raises(Refusal, match="at most 7 fighters"):
        game.add("Ada", PLAIN, by=ANN)
    game.do("layout", length=6)
    game.add("Ada", PLAIN, by=ANN)
    with pytest.raises(Refusal, match="at most 7 fighters"):
        game.do("layout", length=5)
    game.option("crew-size", 9)
    game.add("Bo", PLAIN, by=ANN)
    assert {who.side for who in game.scene.characters} == {"Ann's gang"}


@pytest.mark.parametrize(
    ("by", "side", "why"),
    [(GM, "Green", "two gangs"), (ANN, "Green", "already play Red"), (BEN, "Red", "another player's gang")],
)
def test_there_are_two_gangs_and_each_player_fields_one(by, side, why):
    with pytest.raises(Refusal, match=why):
        mustered().add("Cy", by=by, side=side)


def test_once_the_battle_starts_only_the_gm_changes_a_crew():
    game = mustered()
    game.next_round()
    with pytest.raises(Refusal, match="crews are fixed"):
        game.add("Cy", by=ANN)
    with pytest.raises(Refusal, match="crews are fixed"):
        game.do("character edit", "Ada", by=ANN, sheet="BS 2+")
    with pytest.raises(Refusal, match="crews are fixed"):
        game.do("character remove", "Ada", by=ANN)
    game.do("character edit", "Ada", by=ANN, ask=False)
    game.do("character edit", "Ada", sheet="BS 2+")
    game.add("Cy", side="Red")
    assert game["Cy"].sheet.ready


@pytest.mark.rule("necromunda/tactics-cards")
def test_the_cheaper_crew_gets_a_card_for_each_full_100_credits():
    game = mustered(red=700, blue=999)
    told = game.do("tactics", "Red", by=ANN, cards="A1, B2, C3, D4, E5")
    assert "Red (700 credits) get 3 chosen and 2 at random; Blue (999 credits) get 3 chosen." in told
    with pytest.raises(Refusal, match="you may hold 3"):
        game.do("tactics", "Blue", by=BEN, cards="A1, B2, C3, D4")


def test_a_card_is_secret_until_it_is_played():
    game = mustered()
    told = game.do("tactics", "Red", by=ANN, cards="Trapdoor, Smoke")
    assert game.result.whispers == ["Your cards: 1. Trapdoor; 2. Smoke"]
    game.do("tactics", "Red")
    seen = [told, game.result.whispers, game.menu("Ada"), game.board, write_export(SYSTEM, game.scene)]
    assert "Trapdoor" not in repr(seen)
    game.next_round()
    with pytest.raises(Refusal, match="before the battle"):
        game.do("tactics", "Red", by=ANN, cards="Something better")
    assert game.do("tactics", "Red", by=ANN, play="trap").startswith("Red play a tactics card: Trapdoor")
    assert "Smoke" in game.do("tactics", "Red", by=ANN, play="1")


def test_a_hand_noted_for_a_cheaper_crew_does_not_survive_its_growing():
    game = mustered(blue=300)
    game.do("tactics", "Red", by=ANN, cards="A1, B2, C3, D4, E5")
    game.add("Cy", f"{PLAIN}, credits 200", by=ANN)
    with pytest.raises(Refusal, match="you may hold 3"):
        game.do("deploy", "Red", by=ANN)
    assert "keep the first 3" in game.next_round()
    assert game.scene.state.gangs[0].hand == ["A1", "B2", "C3"]


def test_a_first_hand_can_be_noted_until_the_gang_first_acts():
    game = battle(red={"Ada": (2, "deck", 4)}, blue={"Bo": (4, "deck", 4)})
    game.do("done", by=ANN)
    assert "1 tactics card" in game.do("tactics", "Blue", by=BEN, cards="Smoke")
    with pytest.raises(Refusal, match="before the battle"):
        game.do("tactics", "Red", by=ANN, cards="Smoke")


def test_a_player_neither_joins_nor_speaks_for_the_gms_gang():
    game = Game(SYSTEM, "rival-crew")
    with pytest.raises(Refusal, match="the GM's gang"):
        game.add("Spy", by=ANN, side="Slag Hounds")
    game.do("character edit", "Ash", owner=ANN.user)
    game.next_round()
    for action in ("tactics", "bottle", "flee"):
        with pytest.raises(Refusal, match="for the player of Slag Hounds"):
            game.do(action, "Ash", by=ANN)


def test_a_change_of_speed_before_round_1_rolls_the_starting_speed_first():
    game = Game(SYSTEM)
    game.do("gm hazard", roll=7, dice=[3])
    assert game.scene.speed == 4


@pytest.mark.rule("necromunda/deployment")
def test_the_roll_offs_winner_chooses_and_round_1_starts_when_both_have_deployed():
    game = mustered()
    assert "Blue have first choice" in game.do("deploy", "Red", by=ANN, car=2, dice=[3, 3, 2, 5])
    assert (game.scene.round, up(game)) == (0, ["Bo"])
    game.do("deploy", "Blue", by=BEN, car=2, dice=[4, *CALM, 2, 1])
    assert (game.scene.round, game["Ada"].car, game["Bo"].car) == (1, 4, 2)


def test_a_taken_or_wrong_carriage_is_refused():
    game = mustered()
    game.do("deploy", "Red", by=ANN, car=4, dice=[6, 1])
    for car, why in ((4, "have taken car 4"), (3, "not a deployment carriage")):
        with pytest.raises(Refusal, match=why):
            game.do("deploy", "Blue", by=BEN, car=car)


def test_gm_next_finishes_the_set_up_and_leaves_the_placed_where_they_are():
    game = mustered(speed=2)
    game.add("Cy", PLAIN, side="Red", car=3, zone="side")
    game.next_round(dice=[1, 6, *CALM, 2, 1])
    assert [spot(game, name) for name in ("Ada", "Bo", "Cy")] == [
        (4, "deck", 4),
        (2, "deck", 4),
        (3, "side", 4),
    ]


@pytest.mark.rule("necromunda/speed")
def test_a_d6_sets_the_starting_speed_unless_the_gm_has():
    rolled, chosen = Game(SYSTEM), Game(SYSTEM, speed=2)
    rolled.next_round(dice=[5, *CALM])
    chosen.next_round(dice=CALM)
    assert (rolled.scene.speed, chosen.scene.speed) == (5, 2)


def test_dice_that_only_ever_tie_still_settle_a_roll_off():
    game = mustered()
    game.do("deploy", "Red", by=ANN, dice=[4] * 20)
    assert game.scene.state.first_choice in ("Red", "Blue")


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        (("speed",), 7, "(?i)speed runs"),
        (("state", "turn"), "Green", "not in the scene"),
        (("state", "gangs"), [], "each side one entry"),
        (("state", "activation"), {"who": 99}, "belongs to nobody"),
        (("state", "jammed"), [[1, "cannon-rear"]], "jammed cannon"),
        (("cars", 2, "features"), ["casket"], "Defence Cannon"),
        (("characters", 0, "sheet", "engaged_with"), [99], "Engaged exactly when"),
        (("characters", 0, "sheet", "flesh_wounds"), 3, "no Toughness left"),
    ],
)
def test_an_export_that_play_could_not_reach_is_refused(path, value, why):
    document = part = json.loads(write_export(SYSTEM, battle(red={"Ada": (2, "deck", 4)}).scene))
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with pytest.raises(Refusal, match=why):
        read_export({SYSTEM.key: SYSTEM}, json.dumps(document))


@pytest.mark.rule("necromunda/crews")
@pytest.mark.parametrize(("target", "warned"), [("Ada", True), ("Red", False)])
def test_swapping_a_crew_warns_of_an_objective_that_names_one_who_left(target, warned):
    game = mustered()
    game.do("scene goal", side="Blue", goal="defeat", target=target)
    told = game.do("swap", "Ada", by=ANN, to="Sump Rats")
    assert ("Nobody goes by Ada now" in told, "loose end" in told) == (warned, warned)


@pytest.mark.rule("necromunda/battlefield")
def test_a_new_layout_warns_of_an_objective_whose_place_is_gone():
    game = mustered()
    game.do("scene goal", side="Blue", goal="reach", car=3, zone="roof")
    told = game.do(
        "layout", cars="engine, high deployment, low casket cannon-rear, low deployment, caboose casket"
    )
    assert "Car 3 has no roof now" in told
