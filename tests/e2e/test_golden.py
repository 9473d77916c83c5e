"""Each demo scene reads as it did when its transcript was last approved.

After a change that is meant, write the transcripts again and read the diff:

    HIGHBALL_GOLDEN=write .venv/bin/pytest tests/e2e/test_golden.py    # add -k KEY for one
"""

import os
from pathlib import Path

import pytest

from bot.demo.player import transcript
from bot.demo.script import load_script, scene_keys
from cogs import SYSTEMS

GOLDEN = Path(__file__).parent / "golden"


def test_every_system_has_a_scene():
    assert scene_keys() == sorted(SYSTEMS)


@pytest.mark.parametrize("key", scene_keys())
async def test_a_scene_reads_as_its_golden_transcript(key):
    told = "\n\n".join([step async for step in transcript(load_script(key))]) + "\n"
    golden = GOLDEN / f"{key}.txt"
    if os.environ.get("HIGHBALL_GOLDEN") == "write":
        golden.write_text(told, encoding="utf-8")
    assert told == golden.read_text(encoding="utf-8")
