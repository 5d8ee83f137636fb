import time
from functools import partial

import pytest

from bot.ai.crew import Crew, SearchFailed


async def test_a_worker_that_hangs_is_given_up_on():
    crew = Crew(1, int, patience=0.5)
    try:
        with pytest.raises(SearchFailed, match="hung"):
            await crew.run(partial(time.sleep, 600))
    finally:
        await crew.close()
