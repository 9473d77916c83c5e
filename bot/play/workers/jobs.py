"""A job and its result, as they pass between processes."""

import copyreg
import io
import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random, SystemRandom
from typing import Any, Generic, NoReturn, TypeVar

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
    pickler = pickle.Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {
        **copyreg.dispatch_table,
        **dict.fromkeys(_family(Random), _refuse_seeded),
        **dict.fromkeys(_family(System, SystemRandom), _by_class),
    }
    try:
        pickler.dump(thing)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise Unsendable(str(error).partition(" at 0x")[0]) from error
    return HEADER.pack(buffer.tell()) + buffer.getvalue()


def _family(*kinds: type) -> list[type]:
    """These classes and all that descend from them. A dispatch table goes by the exact class."""
    return [one for kind in kinds for one in (kind, *_family(*kind.__subclasses__()))]


def _refuse_seeded(rng: Random) -> NoReturn:
    raise pickle.PicklingError("a copy of a seeded generator would throw the same dice again")


def _by_class(thing: AnySystem | SystemRandom) -> tuple[Any, ...]:
    """Neither a system nor the secure generator has any state, so the other side uses its own."""
    return _instance, (type(thing),)


@cache
def _instance(kind: type[AnySystem] | type[SystemRandom]) -> AnySystem | SystemRandom:
    return kind()
