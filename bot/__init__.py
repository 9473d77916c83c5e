"""Highball: a Discord bot for tabletop fights on a moving train."""
