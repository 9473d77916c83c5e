"""From the core's values to messages."""
