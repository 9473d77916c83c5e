"""Wargame railways: units, not people, around a train on a measured line."""

from bot.rules.systems.hove.system import WargameRailways

SYSTEM = WargameRailways()
