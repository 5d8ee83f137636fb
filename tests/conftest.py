import asyncio
import gc
import logging
import shutil
from collections import deque
from pathlib import Path

import pytest

from bot.ai.config import SearchConfig
from bot.chat.pictures import PAINTER
from bot.retry import Cooldowns
from storage.database import open_database
from tests.rig import TABLE_SEEDS, LastingWorker, Rig
from tests.worlds.terminal import TerminalWorld

ROOT = Path(__file__).parents[1]
CACHE_DIR = ROOT / ".pytest_cache" / "mancala"


def pytest_collection_finish():
    """As in `serve`, full collections then pass over all that was imported."""
    gc.freeze()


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


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A copy of this opens ten times as fast as a file that needs every migration."""
    path = tmp_path_factory.mktemp("new") / "mancala.sqlite3"

    async def create():
        async with open_database(path):
            pass

    asyncio.run(create())
    return path


@pytest.fixture
async def rig(tmp_path, cache_dir, worker, new_database):
    rig = Rig(Path(shutil.copy(new_database, tmp_path)), cache_dir, worker)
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


@pytest.fixture(autouse=True)
def painter(monkeypatch):
    """Tests play faster than people, which must not leave them with stills."""
    monkeypatch.setattr(PAINTER, "_asked_at", deque(maxlen=1))
    monkeypatch.setattr(PAINTER, "_lately", Cooldowns())
