"""`python -m tests.bench [ROW...]` measures speed against its goals. See docs/performance.md."""

import asyncio
import inspect
import os
import platform
import sqlite3
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

ROWS = (
    *("stunt", "load", "mix", "flood", "costliest", "scale", "timers"),
    *("dice", "effects", "odds", "menu", "disk", "picture", "orders"),
)
LONG_ROWS = ("self_play", "necromunda_bot")
"""Run only when they are named."""


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS + LONG_ROWS))
def main(rows):
    """Run the named benchmarks, or all of them. Exits with 1 if a goal is missed."""
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.system()}, "
        f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
    )
    missed = 0
    for row in rows or ROWS:
        print(f"\n{row}", flush=True)
        for finding in _measure(import_module(f"tests.bench.{row}").measure):
            print(finding, flush=True)
            missed += not finding.holds
    print(f"\nGoals missed: {missed}" if missed else "\nEvery goal holds.")
    sys.exit(bool(missed))


def _measure(measure):
    if not inspect.iscoroutinefunction(measure):
        return measure()
    # Not in /tmp, which is often held in memory, where a commit would cost nothing.
    with TemporaryDirectory(prefix="highball-bench-", dir="/var/tmp") as folder:
        return asyncio.run(measure(Path(folder)))


main()
