from bot.rules.systems.adnd import SYSTEM
from cogs.system import SystemCog


class Adnd(SystemCog, group_name=SYSTEM.key):
    """AD&D: declare, then see the round played segment by segment"""

    system = SYSTEM
