"""What happens by the clock: timed rounds, deadlines, pings and reminders."""
