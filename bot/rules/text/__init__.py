"""Reading and writing words: names, wording, secrecy and durations."""
