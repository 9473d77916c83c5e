"""`highball run`, except that boards are never redrawn and nothing is slowed by a rate limit."""

from bot import host
from bot.play.timings import Timings
from tests.loopback import launcher

host.Timings = lambda **timings: Timings(
    **timings | {"board_delay": 3_600, "user_burst": 10**6, "requests_per_second": 10**6}
)
launcher.main()
