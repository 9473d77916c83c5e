"""Free dice, for `/roll`: any text gives lines to post or a `Refusal`."""

from bot.rules.dice.readings import other_reading
from bot.rules.dice.report import chance, roll

__all__ = ["chance", "other_reading", "roll"]
