"""What the table is told: which posts an action makes or grows, and whom they ping."""
