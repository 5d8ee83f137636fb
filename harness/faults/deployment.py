"""The bot's process between both loopback platforms, and all that people did and saw."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from harness.faults.platforms import DiscordSite, SlackSite
from harness.faults.process import Process
from harness.faults.waiting import until, until_none


class Stage:
    def __init__(self, seed):
        self.seed = seed
        self.tally = Counter()
        """How often each fault was injected."""
        self.discord = DiscordSite(self.dice("discord"), self.tally)
        self.slack = SlackSite(self.dice("slack"), self.tally)
        self.sites = self.discord, self.slack
        self.process = None
        self.acts = []
        self.sightings = []
        """Every state of every public message."""
        self._held_back = {}
        self._tasks = set()

    def dice(self, purpose):
        """One for each purpose, so that a seed's choices depend on timing as little as they can."""
        return Random(f"{self.seed} {purpose}")

    def room(self, site):
        room = site.room()
        room.watchers.append(self.sightings.append)
        return room

    def other_than(self, site):
        return self.slack if site is self.discord else self.discord

    def spawn(self, coroutine):
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def cancel_tasks(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def connected(self):
        def is_connected():
            assert self.process.is_running, f"the bot stopped: {self.process.log[-3:]}"
            return all(site.is_connected for site in self.sites)

        await until(is_connected, "the bot connects")

    async def health_shows(self, **wanted):
        """The HTTP status that came with it."""
        statuses = []

        async def differences():
            status, checks = await self.process.health()
            statuses.append(status)
            return wanted.items() - checks.items()

        assert not await until_none(differences), f"/healthz never showed {wanted}"
        return statuses[-1]

    async def do(self, *acts):
        """All at once. In rough weather one may come twice, or after the next in its room."""
        for act in acts:
            site = act.room.site
            await until(lambda site=site: site.is_connected, f"{site.name} is connected")
            self.acts.append(act)
            overtaken = self._held_back.pop(act.room, None)
            if overtaken is None and site.weather.strikes():
                self._held_back[act.room] = act
                continue
            self.spawn(site.deliver(act))
            if overtaken:
                self.spawn(site.deliver(overtaken))
                self.tally[f"{site.name}: reordered delivery"] += 1
            if site.weather.strikes():
                self.spawn(site.deliver(act))
                self.tally[f"{site.name}: duplicated delivery"] += 1


@asynccontextmanager
async def staged(folder, cache_dir, seed=0, **settings):
    stage = Stage(seed)
    async with AsyncExitStack() as stack:
        settings["MANCALA_CACHE_DIR"] = str(cache_dir)
        for site in stage.sites:
            await site.server.start()
            stack.push_async_callback(site.server.stop)
            settings |= site.settings()
        stage.process = Process(folder, {"MANCALA_WORKERS": "1", **settings})
        stack.push_async_callback(stage.process.destroy)
        stack.push_async_callback(stage.cancel_tasks)
        await stage.process.start()
        await stage.connected()
        yield stage
