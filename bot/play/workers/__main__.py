"""A worker process. It runs one job at a time from standard input, until that closes."""

import gc
import logging
import os
import pickle
import signal
import sys
import traceback
from importlib import import_module
from logging.handlers import QueueHandler
from queue import SimpleQueue
from typing import Any

from bot.play.workers.jobs import HEADER, Unsendable, pack

_NICENESS = 2
"""On a busy machine, the process that answers Discord goes first."""


def main(modules: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches all of a terminal's processes.
    jobs, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[QueueHandler(records)])
    for module in modules:
        import_module(module)
    gc.freeze()
    gc.set_threshold(20_000)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    results.write(pack("ready"))
    results.flush()
    while len(header := jobs.read(HEADER.size)) == HEADER.size:
        result, error = _run(jobs.read(*HEADER.unpack(header)))
        logged = [records.get() for _ in range(records.qsize())]
        try:
            results.write(pack((result, error, logged)))
        except Unsendable as unsendable:
            results.write(pack((None, unsendable, logged)))
        results.flush()


def _run(job: bytes) -> tuple[Any, Exception | None]:
    try:
        return pickle.loads(job).run(), None
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return None, error


if __name__ == "__main__":
    main(sys.argv[1:])
