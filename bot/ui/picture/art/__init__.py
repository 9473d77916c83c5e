"""The sprites, all drawn in code."""
