"""Each server's best games of `/play`."""

import json
from dataclasses import astuple, dataclass

from bot.store.database import Tx

KEPT = 10
"""Games for each scene and difficulty."""
_TABLE = "server = ? AND system = ? AND preset = ? AND difficulty = ?"


@dataclass(frozen=True)
class Table:
    """One list of best scores."""

    server: int
    system: str
    preset: str
    difficulty: str


@dataclass(frozen=True)
class Score:
    game: int
    at: float
    score: int
    won: bool
    rounds: int
    own_sheets: bool
    users: list[int]


def best(tx: Tx, table: Table) -> list[Score]:
    """Best first. Any win beats any loss, and of two equal games the earlier stays ahead."""
    rows = tx.execute(
        f"SELECT game, at, score, won, rounds, own_sheets, json_group_array(user) FROM scores WHERE {_TABLE}"
        " GROUP BY game, at ORDER BY won DESC, score DESC, at, game",
        astuple(table),
    )
    return [
        Score(game, at, score, bool(won), rounds, bool(own), json.loads(users))
        for game, at, score, won, rounds, own, users in rows
    ]


def record(tx: Tx, table: Table, score: Score) -> list[Score]:
    """Add a game, drop any that it pushes off the list, and give the list."""
    *game, users = astuple(score)
    rows = [(*astuple(table), *game, user) for user in users]
    tx.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    ranked = best(tx, table)
    for beaten in ranked[KEPT:]:
        strike(tx, table, beaten.game)
    return ranked[:KEPT]


def strike(tx: Tx, table: Table, game: int) -> None:
    tx.execute(f"DELETE FROM scores WHERE {_TABLE} AND game = ?", (*astuple(table), game))


def tables(tx: Tx, server: int) -> list[Table]:
    rows = tx.execute(
        "SELECT DISTINCT server, system, preset, difficulty FROM scores WHERE server = ?", (server,)
    )
    return [Table(*row) for row in rows]


def forget(tx: Tx, user: int) -> None:
    tx.execute("DELETE FROM scores WHERE user = ?", (user,))
