"""The one path that writes: load a train, run an order, commit. Also the round clock and the outbox."""
