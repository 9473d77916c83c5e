"""Characters that users keep for their later trains in a server."""

from bot.rules.model.recruits import Recruit
from bot.store.database import Tx


def characters(tx: Tx, user: int, server: int, system: str) -> list[Recruit]:
    rows = tx.execute(
        "SELECT name, sheet FROM saved_characters WHERE user = ? AND server = ? AND system = ?",
        (user, server, system),
    )
    return [Recruit(name, sheet) for name, sheet in rows]


def keep(tx: Tx, user: int, server: int, system: str, character: Recruit) -> None:
    tx.execute(
        "INSERT OR REPLACE INTO saved_characters VALUES (?, ?, ?, ?, ?, ?)",
        (user, server, system, character.name.casefold(), character.name, character.sheet),
    )


def discard(tx: Tx, user: int, server: int, system: str, name: str) -> None:
    tx.execute(
        "DELETE FROM saved_characters WHERE user = ? AND server = ? AND system = ? AND key = ?",
        (user, server, system, name.casefold()),
    )
