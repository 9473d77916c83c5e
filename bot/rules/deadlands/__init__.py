"""Deadlands: Savage Worlds stunts and gunfights on a steam train."""

from bot.rules.deadlands.system import Deadlands

SYSTEM = Deadlands()
