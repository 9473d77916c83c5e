from bot.rules.systems.hove import SYSTEM
from cogs.system import SystemCog


class Hove(SystemCog, group_name=SYSTEM.key):
    """Wargame railways: build, run and raid a train"""

    system = SYSTEM
