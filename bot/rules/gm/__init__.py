"""Running a scene: rounds, the roster and the GM's edits."""
