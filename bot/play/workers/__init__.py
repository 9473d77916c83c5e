"""Heavy work, such as odds, menus, pictures and self-play, done away from the event loop.

    lines = await workers.run(Request(server, user), overview, participant, who)

Each request has one budget of CPU time, and servers take turns. A job may run in another process, on copies
of its arguments. So it must not change them, and it must be a module's function and not a closure.
"""

from bot.play.workers.pool import Workers
from bot.play.workers.turns import Request

__all__ = ["Request", "Workers"]
