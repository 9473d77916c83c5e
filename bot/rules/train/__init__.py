"""The rules that every system shares: cars, sides, ways, falls, wrecks and hazards."""
