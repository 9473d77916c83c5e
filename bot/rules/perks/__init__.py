"""Edges, traits, skills, weapons, powers and spells as data. docs/perks.md describes the files."""
