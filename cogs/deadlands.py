from bot.rules.systems.deadlands import SYSTEM
from cogs.system import SystemCog


class Deadlands(SystemCog, group_name=SYSTEM.key):
    """Deadlands: board, climb, leap and fight on a moving train"""

    system = SYSTEM
