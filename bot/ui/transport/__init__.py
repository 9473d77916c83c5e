"""Talking to Discord: the client, replies to interactions, and channel posts."""
