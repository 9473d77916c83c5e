"""How long the picture takes to draw, in CPU time. Fails if it misses its goal."""

import random
import statistics
import sys
import time
from dataclasses import replace

from bot.ui.picture import animate, draw
from bot.ui.picture.cache import cached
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


def main():
    board = usual()
    # As in play, no two boards are the same: the round and the turn move on.
    rounds = [
        replace(board, round=n, tokens=tuple(replace(t, up=i == n % 20) for i, t in enumerate(board.tokens)))
        for n in range(1, 101)
    ]
    print(f"8 cars, 20 characters, cold: {timed(draw, board)[0]:.0f} ms")
    ms, size = warm(rounds)
    goal = f"goal {GOAL_MS} ms, {GOAL_BYTES // 1000} KB"
    print(f"8 cars, 20 characters, warm: {ms:.1f} ms, {size / 1000:.1f} KB ({goal})")
    largest = random_board(random.Random(1), cars=30, characters=100)
    large_ms, large_size = warm([largest] * 10)
    print(f"30 cars, 100 characters, warm: {large_ms:.0f} ms, {large_size / 1000:.0f} KB")
    for name, boards in (("usual", rounds), ("largest", [replace(largest, round=n) for n in range(1000)])):
        replay_ms, gif = timed(animate, boards, [f"Round {board.round}" for board in boards])
        print(f"Replay of {len(boards)} {name} boards: {replay_ms:.0f} ms, {len(gif) / 1e6:.1f} MB")
    print(f"Sprite cache: {cached.used / 1e6:.1f} of {cached.budget / 1e6:.0f} MB")
    return 0 if ms <= GOAL_MS and size <= GOAL_BYTES else 1


if __name__ == "__main__":
    sys.exit(main())
