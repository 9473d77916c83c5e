"""Highball: a Discord bot for tabletop fights on a moving train."""

from bot import _old_imports

_old_imports.install()
