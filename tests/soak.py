"""The long crash test. It exits with 1 if anything was lost, and then keeps the database and the log."""

import argparse
import asyncio
import shutil
import signal
import sys
import tempfile
import time
from pathlib import Path

from tests.faults.crashes import crash
from tests.faults.launcher import SABOTAGE


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sabotage", choices=SABOTAGE, help="break the bot, to see the checks fail")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the bot is stopped too.
    folder, began = Path(tempfile.mkdtemp(prefix="highball-soak-")), time.monotonic()
    print(f"Killing the bot {options.kills} times, in {folder}", flush=True)
    evidence = asyncio.run(crash(folder, options.kills, options.seed, options.sabotage))
    counts = ", ".join(f"{count:,} {what}" for what, count in evidence.counts().items())
    print(f"{counts}, in {time.monotonic() - began:.0f} s")
    if problems := evidence.problems():
        for kind, cases in problems.items():
            print(f"FAILED: {kind} ({len(cases)}), such as {cases[:3]}")
        sys.exit(1)
    print("Nothing was lost, applied twice or rolled again, and the database is sound.")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
