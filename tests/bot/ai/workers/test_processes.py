import logging
import time
from functools import partial

import pytest

from bot.ai.workers.processes import SearchFailed, WorkerProcesses


async def test_a_worker_that_hangs_is_given_up_on():
    processes = WorkerProcesses(1, int, timeout=0.5)
    try:
        with pytest.raises(SearchFailed, match="hung"):
            await processes.run(partial(time.sleep, 600))
    finally:
        await processes.close()


async def test_a_workers_warning_reaches_the_bots_log(caplog):
    processes = WorkerProcesses(1, int)
    try:
        warn = logging.getLogger("bot.ai").warning
        assert await processes.run(partial(warn, "%s is damaged", "k.nbc")) is None
        assert await processes.run(partial(int, "7")) == 7
    finally:
        await processes.close()
    assert caplog.record_tuples == [("bot.ai", logging.WARNING, "k.nbc is damaged")]
