"""The real bot on a simulated Discord: in a local browser, or as a transcript in the terminal."""
