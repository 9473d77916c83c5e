"""How long the picture takes to draw, in CPU time."""

import random
import statistics
import time
from dataclasses import replace

from bot.ui.picture import animate, draw
from bot.ui.picture.cache import cached
from tests.bench.findings import Finding
from tests.ui.picture.boards import random_board, usual

GOAL_MS = 15
GOAL_BYTES = 60_000


def timed(work, *args):
    start = time.process_time()
    result = work(*args)
    return (time.process_time() - start) * 1000, result


def warm(boards):
    draw(boards[0])
    runs = [timed(draw, board) for board in boards]
    return statistics.median(ms for ms, _ in runs), max(len(picture.png) for _, picture in runs)


def measure():
    board = usual()
    # As in play, no two boards are the same: the round and the turn move on.
    rounds = [
        replace(board, round=n, tokens=tuple(replace(t, up=i == n % 20) for i, t in enumerate(board.tokens)))
        for n in range(1, 101)
    ]
    cold_ms, _ = timed(draw, board)
    ms, size = warm(rounds)
    yield Finding(
        "8 cars and 20 characters, warm",
        f"{ms:.1f} ms, {size / 1000:.1f} KB",
        f"{cold_ms:.0f} ms with nothing cached",
        f"at most {GOAL_MS} ms and {GOAL_BYTES // 1000} KB",
        ms <= GOAL_MS and size <= GOAL_BYTES,
    )
    largest = random_board(random.Random(1), cars=30, characters=100)
    ms, size = warm([largest] * 10)
    yield Finding("30 cars and 100 characters, warm", f"{ms:.0f} ms, {size / 1000:.0f} KB")
    for name, boards in (("usual", rounds), ("largest", [replace(largest, round=n) for n in range(1000)])):
        ms, gif = timed(animate, boards, [f"Round {board.round}" for board in boards])
        yield Finding(f"A replay of {len(boards):,} {name} boards", f"{ms:.0f} ms, {len(gif) / 1e6:.1f} MB")
    yield Finding("The main sprite cache by then", f"{cached.used / 1e6:.1f} of {cached.budget / 1e6:.0f} MB")
