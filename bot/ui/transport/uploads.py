"""Makes a file fit Discord's upload limit."""

import io
import zipfile
from pathlib import PurePath

import discord

from bot.rules.model.refusal import Refusal

_MOST_PARTS = 8


def size_of(file: discord.File) -> int:
    size = file.fp.seek(0, io.SEEK_END)
    file.reset()
    return size


def fitted(file: discord.File, limit: int) -> list[discord.File]:
    """A zip of the file. A text that is too large even so is split by lines into several."""
    name, data = PurePath(file.filename), file.fp.read()
    if len(whole := _zipped(name.name, data)) <= limit:
        return [discord.File(io.BytesIO(whole), f"{name.stem}.zip")]
    lines = data.splitlines(keepends=True)
    for count in range(len(whole) // limit + 1, _MOST_PARTS + 1) if name.suffix == ".txt" else ():
        step = len(lines) // count + 1
        parts = {
            f"{name.stem}-{number}": b"".join(lines[start : start + step])
            for number, start in enumerate(range(0, len(lines), step), 1)
        }
        zips = {stem: _zipped(stem + name.suffix, part) for stem, part in parts.items()}
        if all(len(part) <= limit for part in zips.values()):
            return [discord.File(io.BytesIO(part), f"{stem}.zip") for stem, part in zips.items()]
    raise Refusal(
        f"That file comes to {len(whole) / 1e6:.2f} MB even when zipped, "
        f"and Discord takes {limit / 1e6:.2f} MB here."
    )


def _zipped(name: str, data: bytes) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return buffer.getvalue()
