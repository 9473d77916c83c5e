"""Shows a `/command` as a link that starts it, which saves typing it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from discord import app_commands

_COMMAND = re.compile(r"(?<![\\`])`/([a-z0-9][a-z0-9 -]*)`")


def command_ids(
    tree: app_commands.CommandTree[Any], synced: Iterable[app_commands.AppCommand]
) -> dict[str, int]:
    """The id for each command that can be run. A subcommand has its group's."""
    ids = {command.name: command.id for command in synced}
    return {
        command.qualified_name: ids[root]
        for command in tree.walk_commands()
        if isinstance(command, app_commands.Command)
        and (root := (command.root_parent or command).name) in ids
    }


def linked(markdown: str, ids: Mapping[str, int]) -> str:
    """A command with options stays as text, since a link cannot carry them."""
    return _COMMAND.sub(
        lambda found: f"</{found[1]}:{ids[found[1]]}>" if found[1] in ids else found[0], markdown
    )
