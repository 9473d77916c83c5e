"""Runs `highball run` against a loopback server, on a fast clock, and again each time that it is killed.

Each life is forked from this process, which has done the imports and nothing else. That takes seconds off
a restart. The pid of the present life is in the file `pid`.
"""

import asyncio
import os
import secrets
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

from bot import app, host
from bot.store import posts, trains, upkeep
from tests.faults import twins
from tests.harness import BRISK
from tests.loopback import launcher

SPEED = 30
"""The bot's seconds in one of ours."""


def _lose_commits():
    Path(f"{os.environ['HIGHBALL_DATABASE']}-wal").unlink(missing_ok=True)


def _apply_repeats():
    first_sight = upkeep.first_sight
    upkeep.first_sight = lambda *args: first_sight(*args) or True


def _forget_posts():
    posts.release_all = lambda tx: tx.execute("DELETE FROM posts WHERE version > delivered").fetchall()


def _forget_nonces():
    next_waiting = posts.next_waiting
    posts.next_waiting = lambda *args: (
        (post := next_waiting(*args)) and replace(post, nonce=secrets.token_hex(7))
    )


def _forget_turns():
    """After a restart, the bot does not pick up the turns that it had left."""
    if Path("lived").exists():
        trains.awaiting_bot = lambda tx: []
    Path("lived").touch()


SABOTAGE = {
    "turns": _forget_turns,
    "commits": _lose_commits,
    "repeats": _apply_repeats,
    "outbox": _forget_posts,
    "nonces": _forget_nonces,
}
"""Ways to break the bot on purpose, which the audit must notice."""


def _hurry():
    began = time.time()
    app._now = lambda: began + (time.time() - began) * SPEED
    timings = replace(BRISK, wait=lambda seconds: asyncio.sleep(seconds / SPEED), board_delay=0.1)
    host.Timings = lambda **_: timings


def _die_with_parent(lifeline):
    os.read(lifeline, 1)
    os._exit(1)


def main():
    _hurry()
    twins.seed_the_bot()
    lifeline, held = os.pipe()
    while pid := os.fork():
        if (status := os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])) != -signal.SIGKILL:
            sys.exit(status)
    os.close(held)
    threading.Thread(target=_die_with_parent, args=[lifeline], daemon=True).start()
    Path("pid").write_text(str(os.getpid()))
    if how := os.environ.get("SABOTAGE"):
        SABOTAGE[how]()
    launcher.main()


if __name__ == "__main__":
    main()
