"""`/scene route`, `thing` and `goal`, which `cogs.scene` puts in its group."""

from bot.rules.gm import scene_edits
from cogs.generated import Command, step_command


def staging_commands() -> list[Command]:
    return [step_command(step) for step in scene_edits.STEPS]
