"""Deadlands: Savage Worlds stunts and gunfights on a steam train."""

from bot.rules.systems.deadlands.system import Deadlands

SYSTEM = Deadlands()
