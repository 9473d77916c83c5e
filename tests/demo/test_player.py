"""The scene player stops at any step that does not go as it was written."""

import pytest

from bot.demo.player import Player
from bot.demo.script import Role, ScriptError, Step, read_script
from bot.demo.stage import open_stage
from bot.play.orders import dispatch

START = Step(Role.GM, "train start", {"system": "deadlands", "speed": 30})


async def play(*steps):
    async with open_stage(seed=1) as stage:
        player = Player(stage)
        return [await player.play(step) for step in steps]


def roll(expression, **more):
    return Step(Role.PLAYER_1, "roll", {"dice": expression}, **more)


async def test_scripted_faces_are_thrown_first_and_markdown_is_dropped():
    (told,) = await play(roll("2d100 for a_b*", dice=[97, 3]))
    assert told.startswith("Player 1 types /roll dice:2d100 for a_b*\n  Highball\n  | ")
    assert all(told.count(text) == times for text, times in (("97", 1), ("a_b*", 2), ("**", 0), ("\\", 0)))


async def test_a_user_can_be_an_option_and_a_button_is_found_by_its_start():
    staff = Step(Role.GM, "gm staff", {"user": "@player2"})
    *_, told = await play(START, staff, Step(Role.PLAYER_2, tap="Next"))
    assert told.startswith("Player 2 taps [Next round]\n  Highball\n  | Round 1\n")


async def test_a_refusal_passes_only_where_it_is_expected():
    *_, told = await play(START, Step(Role.PLAYER_1, tap="Next round", expect="GM"))
    assert "Highball (private)" in told
    with pytest.raises(ScriptError, match="looks like a refusal"):
        await play(START, Step(Role.PLAYER_1, tap="Next round"))


async def test_one_seat_cannot_tap_the_private_menu_of_another():
    with pytest.raises(ScriptError, match=r"Player 2 sees \[Join\], \[Act\], \[Next round\] and \[Undo\]"):
        await play(START, Step(Role.PLAYER_1, tap="Join"), Step(Role.PLAYER_2, tap="Drifter"))


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        (roll("d6", dice=[2, 3]), r"faces \[3\] were not used. Thrown: d6=2"),
        (roll("d6", dice=[7]), r"faces \[7\] were not used"),
        (roll("d6", expect="a raise"), "lacks “a raise”"),
        (Step(Role.GM, "rol"), "No application command"),
    ],
)
async def test_a_step_that_goes_another_way_stops_the_scene(step, problem):
    with pytest.raises(ScriptError, match=problem):
        await play(step)


async def test_a_fault_in_the_bot_stops_the_scene_whatever_was_expected(monkeypatch, caplog):
    monkeypatch.setattr(dispatch, "submit", lambda *_, **__: 1 / 0)
    with pytest.raises(ScriptError, match="ZeroDivisionError"):
        await play(START, Step(Role.GM, "gm next", expect="wrong"))
    caplog.clear()


@pytest.mark.parametrize(
    "step",
    [
        'by = "gm"',
        'by = "gm", tap = "Act", command = "help"',
        'by = "gm", tap = "Act", dise = [1]',
        'by = "ada"',
    ],
)
def test_a_malformed_step_is_refused_with_its_place(step):
    with pytest.raises(ScriptError, match=r"play\[0\]"):
        read_script(f"seed = 1\ntips = []\nsetup = []\nplay = [{{ {step} }}]")
