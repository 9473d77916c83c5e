"""`highball check` prints the scene as it was read."""

from click.testing import CliRunner
from PIL import Image

from bot.subcommands.check import check

SCENARIO = """
system = "deadlands"
speed = 30
cars = ["locomotive", "boxcar"]
characters = [{name = "Spy", side = "Law", hidden = true, hard = {count = 2}}]
route = [{kind = "gap", at = 350, secret = true}]
things = [{name = "Safe", kind = "safe", car = 2, holds = "Gold"}]
objectives = [{side = "Law", goal = "take", target = "Gold"}]
"""


def run(tmp_path, *args):
    (file := tmp_path / "scene.toml").write_text(SCENARIO)
    return CliRunner().invoke(check, [str(file), *map(str, args)])


def test_it_prints_the_whole_scene_and_writes_its_board(tmp_path):
    result = run(tmp_path, "--png", tmp_path / "board.png", "--difficulty", "hard")
    assert result.exit_code == 0
    for fact in ("Spy 2 (Law", "at 350 yards, reached in round 5", "holds Gold", "Law: Take Gold"):
        assert fact in result.output
    with Image.open(tmp_path / "board.png") as board:
        assert board.width == 720


def test_a_board_that_cannot_be_written_is_explained(tmp_path):
    result = run(tmp_path, "--png", tmp_path / "missing" / "board.png")
    assert (result.exit_code, "board.png" in result.stderr) == (1, True)
