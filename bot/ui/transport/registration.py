"""The slash commands as Discord holds them, compared with ours."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import Any

from discord import AppCommandOptionType, app_commands

Tree = app_commands.CommandTree[Any]
_NESTED = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)


def drop_user_installs_if_off(tree: Tree) -> None:
    """A command may not be offered for a kind of install that the application has turned off."""
    application = tree.client.application
    if application and application.guild_integration_config and not application.user_integration_config:
        for command in tree.get_commands():
            command.allowed_installs = None


def digest(tree: Tree) -> str:
    payload = [tree.client.application_id, *(command.to_dict(tree) for command in tree.get_commands())]
    return hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()


def differences(tree: Tree, synced: Iterable[app_commands.AppCommand]) -> list[str]:
    """The commands that Discord lacks, has to spare, or has with other options."""
    ours = {leaf for command in tree.get_commands() for leaf in _leaves(command.to_dict(tree))}
    theirs = {leaf for command in synced for leaf in _leaves(command.to_dict())}
    return sorted({f"/{name}" for name, _ in ours ^ theirs})


def _leaves(command: Any, parents: str = "") -> Iterator[tuple[str, frozenset[str]]]:
    name, options = parents + command["name"], command.get("options") or []
    if any(option["type"] in _NESTED for option in options):
        for subcommand in options:
            yield from _leaves(subcommand, f"{name} ")
    else:
        yield name, frozenset(option["name"] for option in options)
