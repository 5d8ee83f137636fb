import pytest

from bot.service.audit import audit


@pytest.fixture
async def terminal(terminal, rig):
    """Whatever a test does to a tournament, `doctor` must find nothing wrong afterwards."""
    yield terminal
    assert (await audit(rig.service.games)).faults == []
