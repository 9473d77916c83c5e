from dataclasses import replace

import pytest

from tests.faults.wire import QUICK, Wire
from tests.loopback.fixtures import redirected


@pytest.fixture
async def wire(tmp_path, request, monkeypatch):
    """Parametrize it indirectly with a dict to change its `Timings`."""
    async with redirected(monkeypatch) as server:
        wire = Wire(server, tmp_path / "highball.db", replace(QUICK, **getattr(request, "param", {})))
        try:
            await wire.connect()
            yield wire
        finally:
            await wire.disconnect()
