"""Wargame railways: units, not people, around a train on a measured line."""

from bot.rules.hove.system import WargameRailways

SYSTEM = WargameRailways()
