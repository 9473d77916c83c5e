from bot.rules.systems.seventh_sea import SYSTEM
from cogs.system import SystemCog


class SeventhSea(SystemCog, group_name=SYSTEM.key):
    """7th Sea: swordplay in and on a carriage"""

    system = SYSTEM
