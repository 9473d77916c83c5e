"""7th Sea, first edition: a fight in and on a carriage, or a train of coaches."""

from bot.rules.systems.seventh_sea.system import SeventhSea

SYSTEM = SeventhSea()
