"""What every system must do under seeded random play. HIGHBALL_SEEDS sets how many games each test plays."""

import os
from contextlib import suppress
from importlib import import_module
from random import Random

import msgspec
import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.gm.roster import describe, read_sheet
from bot.rules.model import limits
from bot.rules.model.events import Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Hazard, Zone
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.menu import menu
from bot.rules.text import secrecy
from bot.rules.train.hazards import check_table
from tests.dice import ScriptedDice
from tests.rules import guide
from tests.rules.foretelling import assert_foretold, concludes_later
from tests.rules.game import ANN, BEN, Game
from tests.rules.playing import LURKER, PACKAGES, legal_move, play, populated, system_in

SEEDS = range(int(os.environ.get("HIGHBALL_SEEDS", "5")))


_EXAMPLES = {
    "guide": lambda: guide.swashbuckle().system,
    "release-1": lambda: import_module("tests.releases.system_1").SYSTEM,
}


@pytest.fixture(params=[*PACKAGES, *_EXAMPLES])
def system(request):
    return _EXAMPLES[request.param]() if request.param in _EXAMPLES else system_in(request.param)


def stored(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def test_a_twin_that_is_saved_and_restored_at_every_step_plays_the_same_game(system):
    for seed in SEEDS:
        game = populated(system, seed)
        twin, rng = engine.Result(system.copy(game.scene)), ScriptedDice()
        rng.setstate(game.rng.getstate())
        for played, caller, result in play(game, 60, Random(seed)):
            scene = system.thaw(system.freeze(twin.scene))
            if isinstance(result, Refusal):
                assert rng.getstate() == game.rng.getstate(), f"{played} rolled before it was refused"
                continue
            if isinstance(played, Call):
                twin = engine.run(system, scene, [stored(played, Call)], caller, rng)
            else:
                twin = engine.resume(system, scene, stored(twin.pending, engine.Pending), played, rng)
            assert twin == result
            assert not any("cancelled, because the rules changed" in line.text for line in result.lines)


def test_every_round_has_exactly_one_hazard_post(system):
    for seed in SEEDS:
        game = populated(system, seed)
        while game.scene.round < 8 and not game.scene.result:
            before = game.scene.round
            game.next_round()
            styles = [line.style for line in game.result.lines]
            while game.question:
                game.answer(game.question.default)
                styles += [line.style for line in game.result.lines]
            if game.scene.round > before or not game.scene.result:
                assert game.scene.round == before + 1
                assert (styles.count(Style.ROUND), styles.count(Style.HAZARD)) == (1, 1)


def test_odds_and_forecasts_agree_with_live_play_in_mid_turn_too(system, monkeypatch):
    checked = set()
    for seed in SEEDS:
        game, rng, last = populated(system, seed), Random(seed), None
        for played, _, result in play(game, 40, rng):
            if isinstance(played, Call) and not isinstance(result, Refusal):
                last = game.scene.character(played.who)
            if game.question or not (move := legal_move(game, rng, rng.choice([last, None]))):
                continue
            call, caller = move
            kind = (call.name, bool(last and last.id == call.who))
            if kind in checked or not engine.actions_by_name(system)[call.name].odds:
                continue
            if not concludes_later(system, game.scene, call, caller, rng, monkeypatch):
                checked.add(kind)
                assert_foretold(system, game.scene, call, caller, rng)
    assert checked


def test_nothing_that_a_player_can_see_names_a_hidden_character(system):
    lurked = 0
    for seed in SEEDS:
        game = populated(system, seed, lurker=True)
        lurked += any(who.hidden for who in game.scene.characters)
        for number, (_, caller, result) in enumerate(play(game, 45, Random(seed))):
            public = [game.board, game.scene.best, game.scene.worst]
            if isinstance(result, Refusal):
                public += [] if caller.gm else [str(result)]
            else:
                public += [line.text for line in result.lines if not line.secret]
                public += [game.question, result.suggestions, [] if caller.gm else result.whispers]
            for who in game.scene.seen():
                public += map(secrecy.masked, describe(system, game.scene, who))
                if who.owner == ANN.user and number % 10 == 0:
                    public += [move.label for moves in menu(system, game.scene, ANN, who) for move in moves]
            assert LURKER not in repr(public)
    assert lurked


def test_an_export_loads_as_the_same_scene(system):
    for seed in SEEDS:
        game = populated(system, seed, lurker=True)
        for _ in play(game, 40, Random(seed)):
            pass
        export = write_export(system, game.scene)
        assert write_export(system, read_export({system.key: system}, export.decode())) == export


def test_a_full_train_plays_rounds(system):
    game = Game(system, speed=system.speeds[-1])
    for _ in range(limits.CARS):
        with suppress(Refusal):
            game.do("gm car", do="add", car=3, kind=game.scene.cars[-1].kind)
    for number in range(limits.CHARACTERS):
        with suppress(Refusal):
            game.add(f"{'W' * 36} {number}", side=("Red", "Blue")[number % 2])
    for _ in range(3):
        game.next_round()
        while game.question:
            game.answer(game.question.default)
    assert game.scene.round == 3 or game.scene.result
    assert len(game.board.tokens) == len(game.scene.characters) > 0


def test_every_ready_made_reads_back_from_its_own_text(system):
    typed = [system.default_sheet, *system.ready_mades.values()]
    typed += [recruit.sheet for crew in system.crews.values() for recruit in crew]
    for text in typed:
        sheet = read_sheet(system, text)
        assert system.parse_sheet(system.sheet_text(sheet)) == sheet


def test_nonsense_in_a_sheet_is_refused(system):
    with pytest.raises(Refusal, match="flibber"):
        system.parse_sheet(f"{system.default_sheet}, flibber")


def test_the_bundled_files_are_sound(system):
    check_table(system, system.hazards)
    assert not Game(system).scene.characters
    assert any(Game(system, preset).scene.characters for preset in system.presets)
    assert {action.rule for action in system.actions} - {""} <= system.rulebook.rules.keys()
    assert all(rule.parts for rule in system.rulebook.rules.values())


def test_every_hazard_rule_plays_as_a_scenario_event(system):
    assert "wreck" in {rule.name for rule in system.hazard_rules}
    for rule in system.hazard_rules:
        game = populated(system, 0)
        game.scene.events = [Hazard(round=1, name="Trouble", rule=rule.name)]
        assert "Hazard: Trouble" in game.next_round()


def test_a_hazard_that_picks_one_victim_never_passes_over_everyone_in_sight(system):
    for seed in SEEDS:
        game = populated(system, seed, lurker=True)
        game.scene.events = [Hazard(round=1, name="Trouble", effect="dusty", random=True, zones=list(Zone))]
        assert "touches nobody" not in game.next_round()


@pytest.mark.parametrize("system", [one for one in PACKAGES if system_in(one).duels], indirect=True)
def test_a_game_that_needs_no_gm_reaches_its_end_on_menu_moves_alone(system):
    for seed in SEEDS[:3]:
        game, rng = Game(system, seed=seed), Random(seed)
        for player, crew in zip((ANN, BEN), system.crews, strict=False):
            game.add(crew, crew, by=player)
        for _ in range(5_000):
            if game.question:
                game.answer(rng.choice(game.question.choices).key)
            elif game.scene.result:
                break
            elif move := legal_move(game, rng):
                result = engine.run(system, game.scene, [move[0]], move[1], game.rng)
                # Giving up is on the menu too, and chosen at random would end most games at once.
                if not result.scene.result or result.scene.round >= 3:
                    game.keep(result)
        assert game.scene.result
