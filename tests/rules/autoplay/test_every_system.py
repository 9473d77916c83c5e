"""What self-play must do in every system, on every scene that `/play` offers."""

from random import Random

import pytest

from bot.rules.autoplay import chooser, simulation
from bot.rules.files.scenario import parse_scenario, preset_scene
from bot.rules.files.validation import check_scene
from bot.rules.model.route import Feature, Terrain
from bot.rules.model.scene import Hazard
from cogs import SYSTEMS

SCENES = [
    (key, preset)
    for key, system in SYSTEMS.items()
    for preset, text in system.presets.items()
    if parse_scenario(text).players
]


@pytest.mark.parametrize("key", SYSTEMS)
def test_each_system_has_two_scenes_to_play(key):
    assert len([scene for scene in SCENES if scene[0] == key]) >= 2


def with_other_secrets(system, scene, who):
    """The same scene as a player sees it, with all that they cannot see changed."""
    other = system.copy(scene)
    other.next_hazard = 2 if scene.next_hazard is None else None
    other.events = [Hazard(round=scene.round + 1, name="Doom", rule="wreck")]
    if not system.route_rules.own_line:
        other.route.append(Feature(at=scene.distance + 1, kind=Terrain.GAP, secret=True))
        other.route.sort(key=lambda feature: feature.at)
    for hidden in (one for one in other.characters if one.hidden):
        hidden.car, hidden.zone = who.car, who.zone
    if deck := getattr(other.state, "deck", None):
        deck.reverse()
        del deck[len(deck) // 2 :]
    return other


@pytest.mark.parametrize(("key", "preset"), SCENES)
def test_a_game_ends_with_no_failure_and_no_choice_rests_on_a_secret_or_on_the_games_dice(key, preset):
    system, rng, compared = SYSTEMS[key], Random(1), Random(0)

    def choose(system, scene, who):
        dice_to_come = rng.getstate()
        plan = chooser.choose(system, scene, who)
        assert rng.getstate() == dice_to_come
        if compared.random() < 0.25:
            assert chooser.choose(system, with_other_secrets(system, scene, who), who) == plan
        return plan

    game = simulation.play_out(system, preset_scene(system, preset, rng), rng, choose)
    assert not game.failures
    assert game.winner is not None
    check_scene(system, game.scene)
