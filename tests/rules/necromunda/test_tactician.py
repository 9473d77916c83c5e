import pytest

from bot.rules.autoplay import chooser, driver
from bot.rules.model.route import Feature, Terrain
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.state import Bottled
from tests.bench.necromunda_bot import contest
from tests.rules.game import ANN, BEN, Game
from tests.rules.necromunda.battle import PLAIN, RIFLE, battle, scores, up

FAR = {"Bo": (1, "side", 0)}


def choice(game, name="Ada"):
    game[name].auto = True
    call = chooser.choose(SYSTEM, game.scene, game[name]).call
    target = game.scene.character(call.args.get("target"))
    return call.name, target.name if target else call.args.get("to") or call.args.get("effect")


@pytest.mark.parametrize(
    ("ada", "blue", "chosen"),
    [
        ((4, "deck", 4, "Int 9+"), FAR, ("move", "casket 5")),
        ((2, "deck", 4, "Int 5+"), FAR, ("move", "cabin")),
        ((5, "deck", 4, "Int 9+"), FAR, ("cargo", None)),
        ((5, "deck", 7, "Int 6+"), FAR, ("console", "cargo")),
        ((5, "deck", 3, "Int 9+, WS 2+, A 4, power axe"), {"Bo": (5, "deck", 8)}, ("charge", "Bo")),
        ((4, "ground", 4, "I 2+"), FAR, ("climb-back", None)),
    ],
)
def test_a_fighter_does_what_pays_best(ada, blue, chosen):
    assert choice(battle(red={"Ada": ada}, blue=blue)) == chosen


def test_the_spare_action_shoots_and_a_blast_is_not_thrown_among_friends():
    def after_a_throw(kit, **friends):
        game = battle(red={"Ada": (5, "deck", 5, kit), **friends}, blue={"Bo": (5, "deck", 0)})
        game.do("cargo", "Ada")
        return choice(game)

    assert after_a_throw(RIFLE) == after_a_throw("frag grenade") == ("shoot", "Bo")
    assert after_a_throw("frag grenade", Cy=(5, "deck", 1)) == ("done", None)


def test_a_fighter_breaks_off_a_fight_that_they_would_lose():
    game = battle(red={"Ada": (4, "deck", 3)}, blue={"Bo": (4, "deck", 4, "WS 2+, A 4, power axe, T 6")})
    game.do("fight", "Ada", dice=[1, 1, 1, 1, 1])
    assert choice(game)[0] == "retreat"


@pytest.mark.parametrize(("cargo", "effect"), [(0, "slower"), (2, "cargo")])
def test_a_gang_brakes_for_a_wreck_unless_it_is_ahead(cargo, effect):
    game = battle(red={"Ada": (1, "inside", 8, "Int 5+")}, blue={"Bo": (5, "deck", 0)})
    game.scene.route, game.scene.state.gangs[0].cargo = [Feature(at=6, kind=Terrain.GAP)], cargo
    assert choice(game) == ("console", effect)


@pytest.mark.parametrize(
    ("how", "cargo", "flees"),
    [(Bottled.BY_TEST, 9, True), (Bottled.BY_TEST, 3, False), (Bottled.BY_CHOICE, 9, False)],
)
def test_a_bottled_gang_flees_only_to_a_sure_win(how, cargo, flees):
    game = battle(red={"Ada": (5, "deck", 4)}, blue=FAR)
    game.scene.state.gangs[0].bottled, game.scene.state.gangs[0].cargo = how, cargo
    assert (choice(game)[0] == "flee") is flees


def test_the_bot_deploys_by_the_caskets_and_leaves_the_player_to_deploy():
    game = Game(SYSTEM)
    game.add("Ada", "Bruiser", side="Red")
    game.add("Bo", PLAIN, by=BEN, side="Blue")
    game.do("gm auto", "Ada")
    game.rng.script(6, 1)
    game.keep(driver.play_run(SYSTEM, game.scene, game.rng))
    assert (game["Ada"].car, game.scene.round, up(game)) == (4, 0, ["Bo"])


@pytest.mark.parametrize("turns", ["strict", "loose"])
def test_a_standing_order_goes_to_the_casket_and_throws_once_a_round(turns):
    game = battle(red={"Ada": (4, "deck", 4, "Mighty Leap")}, blue=FAR, turns=turns)
    game.do("character orders", "Ada", by=ANN, order="go to the casket and keep throwing")
    while game.scene.round < 4:
        if driver.waiting(SYSTEM, game.scene):
            game.keep(driver.play_run(SYSTEM, game.scene, game.rng))
        else:
            game.do("done", "Bo")
    assert (scores(game)["Red"], game["Ada"].car) == (2, 5)


def test_being_charged_ends_a_standing_order():
    game = battle(red={"Ada": (5, "deck", 4), "Cy": (2, "deck", 4)}, blue={"Bo": (5, "deck", 5)})
    game.do("done", "Cy")
    game.do("character orders", "Ada", by=ANN, order="keep throwing")
    game.do("charge", "Bo", dice=[1, 1, 1, 1])
    assert driver.play_run(SYSTEM, game.scene, game.rng).released == [game["Ada"].id]


def test_the_benchmark_plays_whole_games():
    results, _, timings = contest(2, "even-odds")
    assert (results["unfinished"], results["failures"], bool(timings)) == (0, 0, True)
