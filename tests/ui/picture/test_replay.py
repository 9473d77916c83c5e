from io import BytesIO

import pytest
from PIL import Image

from bot.ui.picture import animate, replay
from tests.ui.picture.boards import board, token, usual


def opened(gif):
    return Image.open(BytesIO(gif))


def rounds(count):
    return [board(token("Ada"), round=number) for number in range(1, count + 1)], [""] * count


def test_each_board_is_a_frame_whatever_its_size():
    gif = opened(animate([board(), usual(), board(coaches=1)], ["Start", "Ada 列 climbs " * 99, ""]))
    assert (gif.format, gif.n_frames) == ("GIF", 3)
    assert gif.height > gif.width


def test_a_frame_looks_the_same_whatever_came_before_it():
    def last_frame(*boards):
        gif = opened(animate(boards, [""] * len(boards)))
        gif.seek(len(boards) - 1)
        return gif.convert("RGB").tobytes(), gif.info["duration"]

    first, moved = board(token("Ada", 1)), board(token("Ada", 3))
    assert last_frame(first, moved) == last_frame(moved, moved) == last_frame(moved)


def test_a_caption_shows():
    assert animate([board()], ["Ada climbs."]) != animate([board()], ["Ada falls."])


def test_thinning_is_even_and_keeps_the_first_and_last():
    assert replay.thinned(range(101), 5) == [0, 25, 50, 75, 100]
    assert replay.thinned("abc", 5) == ["a", "b", "c"]


def test_a_long_scene_skips_frames():
    assert opened(animate(*rounds(5_000))).n_frames == replay.MOST_FRAMES


def test_frames_are_dropped_until_the_file_is_small_enough(monkeypatch):
    limit = len(animate(*rounds(8)))
    monkeypatch.setattr(replay, "MOST_BYTES", limit)
    gif = animate(*rounds(8))
    assert len(gif) < limit
    assert opened(gif).n_frames == 4


def test_a_very_tall_board_is_shrunk():
    crowd = [token(f"Bandit {number}", 1 + number % 30) for number in range(60)]
    assert opened(animate([board(*crowd, coaches=30, result="W" * 300)], [""])).height == replay.TALLEST


@pytest.mark.parametrize(("boards", "captions"), [([], []), ([board()], [])])
def test_a_replay_needs_a_caption_for_each_of_its_boards(boards, captions):
    with pytest.raises(ValueError, match="caption for each"):
        animate(boards, captions)
