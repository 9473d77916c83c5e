"""Every delay and rate, in one place, so that tests and the demo can set their own."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf


@dataclass(frozen=True)
class Timings:
    board_delay: float = 0.0
    """How long a board waits to gather changes. Those made during an edit are gathered in any case."""
    note_delay: float = 0.0
    """How long a delivered reply waits to be noted, so that many share one transaction."""
    wait: Callable[[float], Awaitable[object]] = asyncio.sleep
    """How the round clock and the outbox's retries sleep."""
    acknowledge_after: float = 2.0
    """When slow work defers its interaction. Discord allows 3 seconds."""
    lock_patience: float = 8.0
    """How long a write waits for a database that another program has locked."""
    first_retry: float = 1.0
    last_retry: float = 60.0
    requests_per_second: float = 40
    """For channel messages. Discord allows 50 in any second, and a burst of 8 may come on top."""
    edits_per_second: float = 10
    """The part of that which boards may take, since each edit draws a picture."""
    busy_above: float = inf
    """When the process uses more than this share of a core, boards make way for commands."""
    user_burst: int = 40
    user_per_second: float = 8
    """Past their burst, a user's commands are slowed to this rate."""
    spent_menu_seconds: float = 65
    """How long a used menu stays up. A simulator would really wait out anything under a minute."""
    budget_scale: float = 1
    """Multiplies every heavy job's budget. With a large one, no answer depends on the machine's speed."""
