"""First-edition AD&D, with house rules for surprise, initiative, missiles and boulders."""

from bot.rules.systems.adnd.system import Adnd

SYSTEM = Adnd()
