from bot.rules.systems.necromunda import SYSTEM
from cogs.system import SystemCog


class Necromunda(SystemCog, group_name=SYSTEM.key):
    """Necromunda: the Great Train Robbery"""

    system = SYSTEM
