"""The clock that budgets run on."""

import gc
import threading
import time

_OLDEST_GENERATION = 2


class _Collections(threading.local):
    seconds = 0.0


_collections = _Collections()


def cpu_time() -> float:
    """This thread's CPU time, less its full garbage collections. One of those could use up a whole budget."""
    return time.thread_time() - _collections.seconds


def _time_collection(phase: str, info: dict[str, int]) -> None:
    if info["generation"] == _OLDEST_GENERATION:
        _collections.seconds += time.thread_time() * (1 if phase == "stop" else -1)


gc.callbacks.append(_time_collection)
