import json

import pytest
from click.testing import CliRunner

from bot.cli import main

DUEL = """
system = "any"
cars = ["coach"]
characters = [
    { name = "Giant", sheet = "hp 99, Club +20 9d6", side = "Big" },
    { name = "Imp", sheet = "hp 1", side = "Small" },
]
"""


def simulate(*words):
    return CliRunner().invoke(main, ["simulate", *words])


def test_a_file_with_no_objectives_is_won_by_the_last_side_standing(tmp_path):
    (file := tmp_path / "duel.toml").write_text(DUEL)
    figures = json.loads(simulate(str(file), "--games", "5", "--json").stdout)
    assert figures == {
        "games": 5,
        "wins": {"Big": 5, "Small": 0},
        "draws": 0,
        "unfinished": 0,
        "median_rounds": 1,
        "casualties": {"Giant": 5},
    }


def test_a_seed_plays_the_same_games_again():
    told = [
        simulate("any:night-freight", "--games", "1", "--seed", seed, "--transcript").stdout for seed in "112"
    ]
    assert told[0] == told[1] != told[2]


@pytest.mark.parametrize("scene", ["missing.toml", "chess:default", "any:nothing", "any:default"])
def test_what_cannot_be_simulated_gets_a_short_error(scene):
    result = simulate(scene)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit)
    assert result.output.startswith("Error: ")
