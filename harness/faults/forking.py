"""The harness's end of a launcher that forks, which starts `serve` without importing it again."""

import asyncio
import os
import socket
from contextlib import suppress

from harness.faults.launcher import FORKING


class Forker:
    def __init__(self, launcher, connection):
        self._launcher = launcher
        self._connection = connection

    @classmethod
    async def start(cls, spawn):
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        ours.setblocking(False)
        with theirs:
            # Python notes what kind of file stderr is, so it must be a pipe, as a child's will be.
            streams = {"pass_fds": [theirs.fileno()], "stderr": asyncio.subprocess.PIPE}
            return cls(await spawn(FORKING, str(theirs.fileno()), **streams), ours)

    async def fork(self, longest_line):
        """The last one must have ended."""
        reading, writing = os.pipe()
        socket.send_fds(self._connection, [b"!"], [writing])
        os.close(writing)
        log = asyncio.StreamReader(longest_line)
        await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(log), os.fdopen(reading, "rb")
        )
        return Forked(await self._number(), log, asyncio.create_task(self._number()))

    async def _number(self):
        answer = b""
        with suppress(ConnectionError):
            answer = await asyncio.get_running_loop().sock_recv(self._connection, 32)
        assert answer, f"the launcher stopped: {(await self._launcher.stderr.read()).decode()}"
        return int(answer)

    async def close(self):
        self._connection.close()
        await self._launcher.communicate()


class Forked:
    """As much of `asyncio.subprocess.Process` as the harness uses."""

    def __init__(self, pid, stderr, status):
        self.pid, self.stderr, self._status = pid, stderr, status

    @property
    def returncode(self):
        return self._status.result() if self._status.done() else None

    async def wait(self):
        return await asyncio.shield(self._status)
