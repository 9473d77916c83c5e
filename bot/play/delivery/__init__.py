"""Getting stored posts to Discord: in order, at least once, and within its rate limits."""
