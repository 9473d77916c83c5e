"""Decides whose heavy job runs next, so that no server or user can keep the others waiting."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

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
    called: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """Runs so many jobs at once. A user has one at most. Long jobs never have all, nor do background ones."""

    def __init__(self, slots: int) -> None:
        self._slots = slots
        self._waiting: list[_Ticket] = []
        self._running: list[_Ticket] = []

    def budget(self, request: Request) -> float:
        """Its seconds. A quick job gets fewer while other servers are queueing, so that the queue drains."""
        servers = {ticket.request.server for ticket in self._waiting if not ticket.request.background}
        if request.long or (crowd := len(servers - {request.server}) // self._slots) < 2:
            return request.seconds
        return min(request.seconds, max(request.seconds / crowd, _LEAST))

    @asynccontextmanager
    async def turn(self, request: Request) -> AsyncIterator[None]:
        if request.user and sum(one.request.user == request.user for one in self._waiting) >= _MOST_WAITING:
            raise Refusal(
                f"I am still working on {_MOST_WAITING} things for you. Wait for those, then try again."
            )
        ticket = _Ticket(request, time.perf_counter() + _BACKGROUND_DELAY * request.background)
        self._waiting.append(ticket)
        self._call_next()
        try:
            await ticket.called.wait()
            yield
        finally:
            if ticket.called.is_set():
                self._running.remove(ticket)
                self._send_back(request)
            else:
                self._waiting.remove(ticket)
            self._call_next()

    def _call_next(self) -> None:
        while len(self._running) < self._slots:
            ready = (ticket for ticket in self._waiting if self._may_start(ticket.request))
            if not (ticket := min(ready, key=lambda ticket: ticket.place, default=None)):
                return
            self._waiting.remove(ticket)
            self._running.append(ticket)
            ticket.called.set()

    def _may_start(self, request: Request) -> bool:
        running = [ticket.request for ticket in self._running]
        most = max(1, self._slots - 1)
        if request.long and sum(other.long for other in running) >= most:
            return False
        if request.background and sum(other.background for other in running) >= most:
            return False
        # A server's other users need not wait for its long job, but only one of them goes at a time.
        return not any(
            (request.user and other.user == request.user)
            or (other.server == request.server and not other.long)
            for other in running
        )

    def _send_back(self, served: Request) -> None:
        """Put a server that has had its turn behind all who are waiting, and the user behind that server."""
        now = time.perf_counter()
        same_server = [ticket for ticket in self._waiting if ticket.request.server == served.server]
        for ticket in same_server:
            ticket.place = max(ticket.place, now)
        now = time.perf_counter()
        for ticket in self._waiting:
            if served.user and ticket.request.user == served.user:
                ticket.place = now
