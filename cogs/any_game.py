from bot.rules.systems.any_game import SYSTEM
from cogs.system import SystemCog


class AnyGame(SystemCog, group_name=SYSTEM.key):
    """Any game: the train and its stunts, with your own sheets and dice"""

    system = SYSTEM
