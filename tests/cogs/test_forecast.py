from random import Random

import pytest

from bot.play import scene_forecast
from bot.rules.files.scenario import preset_scene
from bot.rules.model.refusal import Refusal
from cogs import SYSTEMS


async def test_a_forecast_is_for_the_gm_alone_and_changes_and_throws_nothing(club, monkeypatch):
    monkeypatch.setattr(scene_forecast, "GAMES", 2)
    await club.start("deadlands", speed=0)
    assert "two sides" in await club.gm.refused("scene forecast")
    await club.gm.do("character add", name="Boss", sheet="Gunslinger", side="Law", car=4, zone="inside")
    await club.ann.do("character add", name="Ada", sheet="Guard", side="Gang", car=4, zone="inside")
    for someone in (club.ann, club.manager):
        assert "only this train's GM" in await someone.refused("scene forecast")
    told = await club.gm.refused("scene forecast", dice=[])
    assert "2 games" in told
    assert "Law: " in told


def test_a_scene_that_outlasts_the_budget_is_refused_in_mid_game():
    system = SYSTEMS["deadlands"]
    with pytest.raises(Refusal, match="highball simulate"):
        scene_forecast.forecast(system, preset_scene(system, "heist", Random(0)), seconds=0)
