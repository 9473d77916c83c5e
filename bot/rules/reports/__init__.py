"""What players are shown of a scene: its board and its recap."""
