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
