"""The host's own troubles, in a deployment of their own.

Damage and restores lose data on purpose, so the crowd's invariants could not be exact beside them.
"""

import asyncio
import shutil
from contextlib import suppress

from harness.faults import clocks, damage, invariants, restoring
from harness.faults.deployment import deployed

FAULTS = (*clocks.FAULTS, *damage.FAULTS, *restoring.FAULTS)


async def trouble_the_host(folder, shared_cache, seed):
    """How often each fault was injected, and what went wrong."""
    folder.mkdir()
    # Others may be writing to it. Whatever the copy lacks is compiled again.
    with suppress(FileNotFoundError, shutil.Error):
        await asyncio.to_thread(shutil.copytree, shared_cache, folder / "cache")
    # The limit is on, as one that went by the system's clock would refuse people after a jump.
    settings = {"MANCALA_REQUESTS_PER_MINUTE": "120"}
    async with deployed(folder, folder / "cache", seed, forking=True, **settings) as deployment:
        with deployment.process.log_on_failure():
            wrong = await clocks.disturb_time(deployment)
            wrong += await damage.damage_compiled_code(deployment)
            wrong += await damage.damage_games(deployment)
            for fault in restoring.FAULTS:
                wrong += await restoring.restore(deployment, fault)
            await deployment.health_shows(database=True, games=True, workers=True)
            await deployment.stop()
        status, said = await deployment.process.run("doctor")
        wrong += [f"mancala doctor exited {status}: {said}"] if status else []
        return deployment.tally, [*wrong, *invariants.log(deployment, injected=())]
