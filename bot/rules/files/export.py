"""A scene as JSON, and back. An export names no user, so loading one grants nothing."""

from collections.abc import Mapping

import msgspec

from bot.rules.files.documents import convert, parse_json
from bot.rules.files.soundness import check_scene
from bot.rules.refusal import Refusal, unknown
from bot.rules.system import AnyScene, AnySystem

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
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal("That is not a Highball export.")
    if (key := str(document.get("system"))) not in systems:
        raise unknown("system", key, systems)
    system = systems[key]
    scene = convert(document, system.scene_type)
    for who in scene.characters:
        who.owner = None
    check_scene(system, scene)
    return scene
