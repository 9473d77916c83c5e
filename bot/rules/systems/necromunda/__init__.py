"""Necromunda's train robbery, in which rival gangs loot a runaway train and fight over it."""

from bot.rules.systems.necromunda.system import Necromunda

SYSTEM = Necromunda()
