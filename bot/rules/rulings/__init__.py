"""Ruling on anything: a check and an effect, played by each system's own dice and harm."""
