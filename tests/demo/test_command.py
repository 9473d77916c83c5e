"""`highball demo` as a process."""

import asyncio
import os
import re
import signal
import sys
from importlib.resources import files

import aiohttp
import pytest

from bot.demo.script import load_script
from bot.demo.simcord_patches import PATCHES
from tests.e2e.test_golden import GOLDEN
from tests.loopback.process import ROOT
from tests.loopback.world import PATIENCE, until


async def demo(tmp_path, *args, **env):
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", *args),
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path), "PYTHONUTF8": "1", **env},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


async def test_the_printed_demo_is_the_golden_transcript(tmp_path):
    process = await demo(tmp_path, "--print")
    output, _ = await process.communicate()
    assert (output.decode(), process.returncode) == ((GOLDEN / "deadlands.txt").read_text("utf-8"), 0)


async def test_the_demo_opens_a_browser_says_what_to_try_and_leaves_nothing_after_ctrl_c(tmp_path):
    opened = tmp_path / "opened"
    process = await demo(tmp_path, BROWSER=f"sh -c 'echo \"$0\" > {opened}' %s")
    try:
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
            said = " ".join((await process.stdout.readuntil(b"Nothing is kept.\n")).decode().split())
            address = re.search(r"http://127\.0\.0\.1:\S+", said)[0]
            assert (await session.get(address)).status == 200
            await until(lambda: opened.exists() and opened.read_text().strip() == address)
        assert "start of a heist" in said
        assert load_script("deadlands").tips[0][:15] in said
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGINT)
        rest, _ = await process.communicate()
    assert (rest, process.returncode) == (b"", 0)
    assert list(tmp_path.iterdir()) == [opened]


@pytest.mark.parametrize("path", PATCHES)
def test_each_patch_finds_its_one_place_in_the_page(path):
    source = (files("simcord.preview") / f"static{path}").read_text(encoding="utf-8")
    assert [source.count(old) for old in PATCHES[path]] == [1] * len(PATCHES[path])
