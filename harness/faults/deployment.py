"""The bot's process between both loopback platforms, with a record of what people did and saw."""

import asyncio
import signal
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from harness.faults.platforms import DiscordPlatform, SlackPlatform
from harness.faults.process import Process
from harness.faults.waiting import until, until_none


class Deployment:
    def __init__(self, seed):
        self.seed = seed
        self.tally = Counter()
        """How often each fault was injected."""
        self.discord = DiscordPlatform(self.dice("discord"), self.tally)
        self.slack = SlackPlatform(self.dice("slack"), self.tally)
        self.platforms = self.discord, self.slack
        self.process = None
        self.acts = []
        self.snapshots = []
        """Every state of every public message."""
        self.expected_errors = []
        """How the error lines that a fault calls for begin."""
        self._held_back = {}
        self._tasks = set()

    def dice(self, purpose):
        """A generator for each purpose, so that a seed's choices depend little on timing."""
        return Random(f"{self.seed} {purpose}")

    def room(self, platform):
        room = platform.room()
        room.watchers.append(self.snapshots.append)
        return room

    def other_than(self, platform):
        return self.slack if platform is self.discord else self.discord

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
            return all(platform.is_connected for platform in self.platforms)

        await until(is_connected, "the bot connects")

    async def disconnected(self):
        await until(lambda: not any(p.is_connected for p in self.platforms), "the sockets close")

    async def stop(self):
        self.process.send(signal.SIGTERM)
        status = await self.process.ended()
        assert not status, f"SIGTERM ended the bot with status {status}"
        await self.disconnected()

    async def start(self):
        await self.process.start(forking=True)
        await self.connected()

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
        """Deliver them concurrently. A fault may duplicate one, or delay it past the next."""
        for act in acts:
            platform = act.room.platform
            await until(
                lambda platform=platform: platform.is_connected, f"{platform.name} is connected"
            )
            self.acts.append(act)
            overtaken = self._held_back.pop(act.room, None)
            if overtaken is None and platform.network.should_fail():
                self._held_back[act.room] = act
                continue
            self.spawn(platform.deliver(act))
            if overtaken:
                self.spawn(platform.deliver(overtaken))
                self.tally[f"{platform.name}: reordered delivery"] += 1
            if platform.network.should_fail():
                self.spawn(platform.deliver(act))
                self.tally[f"{platform.name}: duplicated delivery"] += 1


@asynccontextmanager
async def deployed(folder, cache_dir, seed=0, *, forking=False, **settings):
    deployment = Deployment(seed)
    async with AsyncExitStack() as stack:
        settings["MANCALA_CACHE_DIR"] = str(cache_dir)
        for platform in deployment.platforms:
            await platform.server.start()
            stack.push_async_callback(platform.server.stop)
            settings |= platform.settings()
        usual = {"MANCALA_WORKERS": "1", "MANCALA_SLACK_UPLOADS": "false"}
        deployment.process = Process(folder, {**usual, **settings})
        stack.push_async_callback(deployment.process.destroy)
        stack.push_async_callback(deployment.cancel_tasks)
        await deployment.process.start(forking=forking)
        await deployment.connected()
        yield deployment
