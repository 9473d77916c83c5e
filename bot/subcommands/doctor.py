"""`highball doctor`."""

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot import config
from bot.subcommands.common import database_option, explaining, forgo_voice, until_stopped

if TYPE_CHECKING:
    from bot.doctor import Finding


def _channel_id(text: str) -> int:
    found = re.fullmatch(r"(?:<#|https://[\w.]+/channels/\d+/)?(\d{1,20})(?:>|/\d*)?", text.strip())
    if not found:
        raise ValueError("Give a channel's id or its link. Right-click the channel and choose Copy Link.")
    return int(found[1])


@click.command()
@click.option(
    "--channel",
    type=_channel_id,
    metavar="ID",
    help="Also post a board in this channel, edit it, upload a file and delete both. A link works too.",
)
@database_option
def doctor(channel: int | None, database: Path) -> None:
    """Check this machine and your Discord application. It touches no train."""
    from bot.doctor import check_discord, check_machine
    from bot.host import Unreachable, explaining_login

    findings: list[Finding] = []

    def show(finding: "Finding") -> None:
        findings.append(finding)
        verdict = click.style("passed", fg="green") if finding.passed else click.style("CHANGE", fg="red")
        click.echo(f"{verdict}  {finding.subject}: {finding.text}")

    async def ask_discord() -> None:
        with explaining_login():
            async for finding in check_discord(config.read_token(), channel):
                show(finding)

    for finding in check_machine(database):
        show(finding)
    forgo_voice()
    with explaining(config.BadSetting), explaining(Unreachable, kind=click.ClickException):
        if not until_stopped(ask_discord()):
            raise click.Abort
    if not channel:
        click.echo("To try posting as well, add --channel with a channel's id or link.")
    sys.exit(0 if all(finding.passed for finding in findings) else 1)
