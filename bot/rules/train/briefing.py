"""What a scene is about, and where its players come in."""

from bot.rules.model.scene import AnyScene
from bot.rules.runtime.actions import Value


def joining(scene: AnyScene) -> dict[str, Value]:
    """The options of `character add` that put someone who taps Join where the scenario says."""
    if not (players := scene.players):
        return {}
    given = {"side": players.side, "car": players.car, "zone": players.zone, "at": players.at}
    return {key: value for key, value in given.items() if value is not None and value != ""}


def cast(scene: AnyScene) -> list[dict[str, Value]]:
    """The options of `character add` for each of the party. Whoever adds one must find it a free name."""
    return [{**joining(scene), **_named(entry)} for entry in (scene.players.cast if scene.players else ())]


def _named(entry: str) -> dict[str, Value]:
    """An entry is "Acrobat", "Acrobat, chips 1" or "Ada: Acrobat"."""
    name, colon, sheet = entry.partition(":")
    if colon and not set(name) & set(",("):
        return {"name": name.strip(), "sheet": sheet.strip()}
    return {"name": entry.partition(",")[0].strip(), "sheet": entry}
