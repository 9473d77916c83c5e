"""The parts of a `System`, one concern a module. A hook that is not abstract has a default."""
