"""Decides whose heavy job runs next, so that no server or user can keep the others waiting."""

import asyncio
import time
from bisect import bisect_left, insort
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from operator import attrgetter

from bot.rules.model.refusal import Refusal

QUICK = 0.22
"""The usual budget, in seconds of CPU. It leaves time to finish and reply within 0.3."""
_LEAST, _LONG = 0.04, 1.0
_MOST_WAITING = 10
_BACKGROUND_DELAY = 1.0
"""How long work that nobody is waiting for gives way to commands."""


@dataclass(frozen=True)
class Request:
    server: int
    user: int | None = None
    seconds: float = QUICK
    background: bool = False
    """Nobody has just asked for it, so it can wait a little."""

    @property
    def long(self) -> bool:
        return self.seconds >= _LONG


@dataclass(eq=False)
class _Ticket:
    request: Request
    place: float
    """The lowest goes first. It starts as the time of asking."""
    number: int = field(default_factory=count().__next__)
    """Breaks a tie."""
    called: asyncio.Event = field(default_factory=asyncio.Event)


_order = attrgetter("place", "number")


class _Queue:
    """Waiting tickets in their order, and by whose they are."""

    def __init__(self) -> None:
        self.tickets: list[_Ticket] = []
        self.by_server: dict[int | None, set[_Ticket]] = {}
        self.by_user: dict[int | None, set[_Ticket]] = {}

    def add(self, ticket: _Ticket) -> None:
        insort(self.tickets, ticket, key=_order)
        for index, owner in self._indexes(ticket):
            index.setdefault(owner, set()).add(ticket)

    def remove(self, ticket: _Ticket) -> None:
        del self.tickets[bisect_left(self.tickets, _order(ticket), key=_order)]
        for index, owner in self._indexes(ticket):
            index[owner].remove(ticket)
            if not index[owner]:
                del index[owner]

    def put_back(self, tickets: Iterable[_Ticket]) -> None:
        """As if they had only just asked."""
        now = time.perf_counter()
        for ticket in list(tickets):
            self.remove(ticket)
            ticket.place = max(ticket.place, now)
            self.add(ticket)

    def _indexes(self, ticket: _Ticket) -> Iterator[tuple[dict[int | None, set[_Ticket]], int]]:
        yield self.by_server, ticket.request.server
        if ticket.request.user:
            yield self.by_user, ticket.request.user


class Turns:
    """Runs so many jobs at once. A user has one at most. Long jobs never have all, nor do background ones.

    No step reads through the queue, so a backlog does not slow the work that would clear it.
    """

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._asked, self._background = _Queue(), _Queue()
        self._running: list[_Ticket] = []

    def budget(self, request: Request) -> float:
        """Its seconds. A quick job gets fewer while other servers are queueing, so that the queue drains."""
        servers = self._asked.by_server
        if request.long:
            return request.seconds
        crowd = (len(servers) - (request.server in servers)) // self._slots
        return min(request.seconds, max(request.seconds / (1 + crowd), _LEAST))

    @asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        if len(self._asked.by_user.get(request.user, ())) >= _MOST_WAITING:
            raise Refusal(
                f"I am still working on {_MOST_WAITING} things for you. Wait for those, then try again."
            )
        queue, delay = (self._background, _BACKGROUND_DELAY) if request.background else (self._asked, 0)
        queue.add(ticket := _Ticket(request, time.perf_counter() + delay))
        self._call_next()
        try:
            await ticket.called.wait()
            yield
        finally:
            if ticket.called.is_set():
                self._running.remove(ticket)
                self._send_back(request)
            else:
                queue.remove(ticket)
            self._call_next()

    def _call_next(self) -> None:
        while len(self._running) < self._slots:
            queues = [self._asked]
            if sum(ticket.request.background for ticket in self._running) < self._most_of_a_kind:
                queues.append(self._background)
            firsts = (next(filter(self._may_start, queue.tickets), None) for queue in queues)
            if not (ticket := min(filter(None, firsts), key=_order, default=None)):
                return
            (self._background if ticket.request.background else self._asked).remove(ticket)
            self._running.append(ticket)
            ticket.called.set()

    @property
    def _most_of_a_kind(self) -> int:
        return max(1, self._slots - 1)

    def _may_start(self, ticket: _Ticket) -> bool:
        request, running = ticket.request, [other.request for other in self._running]
        if request.long and sum(other.long for other in running) >= self._most_of_a_kind:
            return False
        # A server's other users need not wait for its long job, but only one of them goes at a time.
        return not any(
            (request.user and other.user == request.user)
            or (other.server == request.server and not other.long)
            for other in running
        )

    def _send_back(self, served: Request) -> None:
        """Put a server that has had its turn behind all who are waiting, and the user behind that server."""
        for queue in (self._background, self._asked):
            queue.put_back(queue.by_server.get(served.server, ()))
        self._asked.put_back(self._asked.by_user.get(served.user, ()))
