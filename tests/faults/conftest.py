from dataclasses import replace

import pytest

from bot.ui.render import posts
from tests.faults.wire import QUICK, Wire
from tests.loopback.fixtures import redirected

_DRAWN = {}
_DRAW = posts.draw


def _draw_once(board):
    """Most of these tests start from the same few boards."""
    if (key := repr(board)) not in _DRAWN:
        _DRAWN[key] = _DRAW(board)
    return _DRAWN[key]


@pytest.fixture
async def wire(tmp_path, request, monkeypatch):
    """Parametrize it indirectly with a dict to change its `Timings`."""
    monkeypatch.setattr(posts, "draw", _draw_once)
    async with redirected(monkeypatch) as server:
        wire = Wire(server, tmp_path / "highball.db", replace(QUICK, **getattr(request, "param", {})))
        try:
            await wire.connect()
            yield wire
        finally:
            await wire.disconnect()
