"""The least bot that keeps its word: the baseline, with one small row flushed to disk before each reply."""

import asyncio
import os
import sqlite3

from tests.bench.launchers import idle

database = sqlite3.connect(os.environ["HIGHBALL_DATABASE"], isolation_level=None, check_same_thread=False)
database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE seen (id INTEGER)")


async def commit(interaction):
    await asyncio.to_thread(database.execute, "INSERT INTO seen VALUES (?)", (interaction.id,))
    return True


idle.flip.add_check(commit)
idle.main()
