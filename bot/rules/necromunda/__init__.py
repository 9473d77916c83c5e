"""The Great Necromunda Train Robbery: two gangs race to throw cargo off a moving train."""

from bot.rules.necromunda.system import Necromunda

SYSTEM = Necromunda()
