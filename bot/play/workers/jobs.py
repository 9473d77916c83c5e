"""A job and its result, as they pass between processes."""

import io
import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random, SystemRandom
from typing import Any, Generic, TypeVar

from bot.play.workers.cpu_clock import cpu_time
from bot.rules.runtime import budget
from bot.rules.runtime.system import AnySystem, System

T = TypeVar("T")

HEADER = struct.Struct("!Q")
"""The length of the pickle that follows."""


class Unsendable(Exception):
    """A job or its result cannot pass between processes."""


@dataclass(frozen=True)
class Job(Generic[T]):
    work: Callable[[], T]
    seconds: float

    def run(self) -> T:
        with budget.limit(self.seconds, cpu_time):
            return self.work()


def pack(thing: object) -> bytes:
    try:
        _Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(thing)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise Unsendable(str(error).partition(" at 0x")[0]) from error
    return HEADER.pack(buffer.tell()) + buffer.getvalue()


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """Neither a system nor the secure generator has any state, so the other side uses its own."""
        if isinstance(thing, _STATELESS):
            return _instance, (type(thing),)
        if isinstance(thing, Random):
            raise pickle.PicklingError("a copy of a seeded generator would throw the same dice again")
        return NotImplemented


_STATELESS = (System, SystemRandom)


@cache
def _instance(kind: type[AnySystem] | type[SystemRandom]) -> AnySystem | SystemRandom:
    return kind()
