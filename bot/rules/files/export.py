"""A scene as JSON, and back. An export names no user, so loading one grants nothing."""

import difflib
from collections.abc import Mapping

import msgspec

from bot.rules.files.documents import parse_json
from bot.rules.files.schema import fit, unknown_key
from bot.rules.files.source_lines import at, placed
from bot.rules.files.validation import check_scene
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import AnyScene, Scene
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import quoted

FORMAT = 1


def write_export(system: AnySystem, scene: AnyScene) -> bytes:
    scene = system.copy(scene)
    system.redact(scene)
    document = {"format": FORMAT, **msgspec.to_builtins(scene), **system.export_extras(scene)}
    for character in document["characters"]:
        del character["owner"]
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_export(systems: Mapping[str, AnySystem], text: str) -> AnyScene:
    document = parse_json(text)
    if not isinstance(document, dict) or not {"format", "system"} & document.keys():
        raise Refusal(
            "That JSON is not a Highball export. For characters from another tool, use `/character import`."
        )
    _check_format(document, text)
    system = _system(systems, document, text)
    _check_unowned(document, text)
    extras = fit(_take_extras(document), dict[str, object], text)
    scene = fit(document, system.scene_type, text)
    check_scene(system, scene, text)
    _check_extras(system, scene, extras, text)
    return scene


def _required(document: dict[str, object], key: str, text: str) -> object:
    if key in document:
        return document[key]
    if alike := difflib.get_close_matches(key, document.keys() - Scene.__struct_fields__, n=1):
        raise placed(text, (alike[0],), unknown_key(alike[0], [key]))
    raise Refusal(f"The key {quoted(key)} is missing. Every export has it.")


def _check_format(document: dict[str, object], text: str) -> None:
    version = _required(document, "format", text)
    with at(text, "format"):
        if isinstance(version, bool) or not isinstance(version, int | float) or version % 1 or version < 1:
            raise Refusal(f"This should be a whole number with no quotes, such as {FORMAT}.")
        if version > FORMAT:
            raise Refusal(
                f"That export is in format {version}, from a newer Highball. This one reads up to "
                f"format {FORMAT}: ask whoever hosts it to upgrade."
            )
    del document["format"]


def _system(systems: Mapping[str, AnySystem], document: dict[str, object], text: str) -> AnySystem:
    key = fit({"system": _required(document, "system", text)}, dict[str, str], text)["system"]
    if key not in systems:
        raise placed(text, ("system",), unknown("system", key, systems))
    return systems[key]


def _check_unowned(document: dict[str, object], text: str) -> None:
    characters = document.get("characters")
    for index, who in enumerate(characters if isinstance(characters, list) else ()):
        if isinstance(who, dict) and who.get("owner") is not None:
            problem = "A file cannot say who plays a character. Take this out, and use `/character edit`."
            raise placed(text, ("characters", index, "owner"), problem)


def _take_extras(document: dict[str, object]) -> dict[str, object]:
    """Set aside what may be derived. What looks like a missing key misspelt stays, for `fit` to point out."""
    strays = [key for key in document if key not in Scene.__struct_fields__]
    missing = [key for key in Scene.__struct_fields__ if key not in document]
    return {
        key: document.pop(key)
        for key in strays[: len(Scene.__struct_fields__)]
        if not difflib.get_close_matches(key[:100].casefold(), missing, cutoff=0.7)
    }


def _check_extras(system: AnySystem, scene: AnyScene, extras: dict[str, object], text: str) -> None:
    derived = msgspec.to_builtins(system.export_extras(scene), str_keys=True)
    for key, value in extras.items():
        with at(text, key):
            if key not in derived:
                raise unknown_key(key, [*Scene.__struct_fields__, *derived])
            if value != derived[key]:
                raise Refusal(
                    "This is worked out from the rest of the file, which gives "
                    f"{quoted(msgspec.json.encode(derived[key]).decode())}. Make them agree, or take it out."
                )
