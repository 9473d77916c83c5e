"""A host's settings. Each comes from the command line, else the environment, else `.env`."""

import os
import re
from dataclasses import dataclass
from io import StringIO
from pathlib import Path

import dotenv
import platformdirs

from bot.rules.files.text import decode_text
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import quoted

_MOST_SHARDS = 4_096


class BadSetting(ValueError):
    """The text says what is wrong and how to mend it, and never holds the token."""


@dataclass(frozen=True)
class Shards:
    """The shards that this process serves, out of how many in all."""

    ids: list[int]
    count: int


def load_env_file(path: Path = Path(".env")) -> None:
    """Take from the file whatever the environment does not set. Notepad and PowerShell may have saved it."""
    if not path.is_file():
        return
    try:
        text = decode_text(path.read_bytes())
    except (OSError, Refusal) as error:
        raise BadSetting(f"Cannot read {path}. {error}") from None
    for name, value in dotenv.dotenv_values(stream=StringIO(text)).items():
        if value and not os.environ.get(name):
            os.environ[name] = value


def default_database() -> Path:
    return platformdirs.user_data_path("highball", appauthor=False) / "highball.db"


def read_token() -> str:
    # Docker's --env-file keeps quotes, and examples on the web put "Bot " in front.
    token = os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ").strip()
    if not token:
        raise BadSetting(
            "There is no bot token. Get one from the Bot page of your application at "
            "https://discord.com/developers/applications and set DISCORD_TOKEN to it, in the environment or "
            "in a file named .env. To try Highball without one, run `highball demo`."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise BadSetting("DISCORD_TOKEN has a space or a stray character in it. Copy the token again.")
    return token


def read_shards(text: str) -> Shards:
    """Read "0-3/8" (shards 0 to 3 of 8) or "2/8"."""
    found = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?/(\d{1,9})", re.sub(r"\s*([-/])\s*", r"\1", text.strip()))
    if not found:
        raise BadSetting(f"{quoted(text)} is not a range of shards. For shards 0 to 3 of 8, write 0-3/8.")
    first, last, count = int(found[1]), int(found[2] or found[1]), int(found[3])
    if not 1 <= count <= _MOST_SHARDS:
        raise BadSetting(f"There can be from 1 to {_MOST_SHARDS:,} shards in all, not {count:,}.")
    if not first <= last < count:
        raise BadSetting(f"Out of {count}, a range of shards runs upwards from 0 to {count - 1} at most.")
    return Shards(list(range(first, last + 1)), count)
