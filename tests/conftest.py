import logging
from pathlib import Path

import pytest

from bot.ai.config import SearchConfig
from tests.rig import TABLE_SEEDS, LastingWorker, Rig
from tests.worlds.terminal import TerminalWorld

ROOT = Path(__file__).parents[1]
CACHE_DIR = ROOT / ".pytest_cache" / "mancala"


@pytest.fixture(scope="session")
def cache_dir():
    """One folder for compiled code, so that the whole run compiles each search once."""
    return CACHE_DIR


@pytest.fixture(scope="session")
def worker(cache_dir):
    """Its hash tables stay warm, so a test that needs a search to fail sets this to None."""
    worker = LastingWorker(1, SearchConfig(cache_dir, TABLE_SEEDS).apply)
    yield worker
    worker.stop()


@pytest.fixture
async def rig(tmp_path, cache_dir, worker):
    rig = Rig(tmp_path / "mancala.sqlite3", cache_dir, worker)
    await rig.start()
    yield rig
    await rig.stop()


@pytest.fixture(autouse=True)
def logged_errors(caplog):
    """The bot logs what it can't handle and carries on, so a logged error fails the test.

    A test that provokes one on purpose takes it by calling this fixture.
    """
    taken = []

    def take():
        records = [r for when in ("setup", "call") for r in caplog.get_records(when)]
        errors = [r for r in records if r.levelno >= logging.ERROR and r not in taken]
        taken.extend(errors)
        return [logging.Formatter().format(record) for record in errors]

    yield take
    assert take() == []


@pytest.fixture
async def terminal(rig):
    """The quickest world, for behaviour that no adapter has a hand in."""
    world = TerminalWorld(rig)
    await world.connect()
    return world
