"""Any game: the train, for a table whose rules are none of the others."""

from bot.rules.systems.any_game.system import AnyGame

SYSTEM = AnyGame()
