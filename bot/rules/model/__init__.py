"""The data that every system shares: the scene, the board, settings and limits."""
