import asyncio
from copy import deepcopy

import pytest

from bot.rules.model.events import Style
from bot.ui.render.text import markdown
from tests.faults.crashes import crash


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    return asyncio.run(crash(tmp_path_factory.mktemp("crashes"), kills=3, seed=1))


def test_kills_lose_nothing_and_the_audit_would_notice_if_they_did(evidence):
    assert evidence.problems() == {}
    forged = deepcopy(evidence)
    channel, heading = next(
        (channel, markdown([line]))
        for channel, lines in forged.told.items()
        for line in lines
        if line.style is Style.ROUND
    )
    lost, doubled, *_ = forged.acknowledged
    forged.tally[lost], forged.tally[doubled] = 0, 2
    forged.shown[channel].add("Agility d8: 99")
    forged.standing = {
        id: f"{text}\n{heading}" if id == channel else "" for id, text in forged.standing.items()
    }
    assert set(forged.problems()) == {
        "action lost",
        "action applied twice",
        "shown but not kept",
        "never posted",
        "round posted twice",
    }
