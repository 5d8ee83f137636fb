"""A real `mancala serve`, and the ways to inspect it and make it fail from outside. Linux only."""

import asyncio
import os
import resource
import signal
import sqlite3
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import aiohttp

from harness.faults.forking import Forker
from harness.faults.launcher import shared_shift
from harness.faults.waiting import TIMEOUT, until

ROOT = Path(__file__).parents[2]
LISTENING = "0A"
LONGEST_LINE = 1 << 22


def cpu_seconds(process):
    """Of a process id, or of one thread as `PID/task/TID`."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Process:
    def __init__(self, folder, settings):
        self.folder = folder
        self.database = folder / "mancala.sqlite3"
        self.cache_dir = Path(settings["MANCALA_CACHE_DIR"])
        self.log = []
        """The lines from every start. They come by pipe, which a full disk doesn't stop."""
        self.starts = 0
        self._running = None
        self._forker = None
        self._clock_file = folder / "clock-shift"
        self._clock_file.write_bytes(bytes(8))
        self._shift = shared_shift(self._clock_file)
        self._environment = {
            "PATH": os.defpath,
            "PYTHONPATH": str(ROOT),
            "MANCALA_DATABASE": str(self.database),
            "MANCALA_ENDGAME_SEEDS": "14",
            "MANCALA_HTTP_PORT": "0",
            "MANCALA_METRICS_PORT": "0",
            "MANCALA_REQUESTS_PER_MINUTE": "0",
            "MANCALA_LOG_FORMAT": "json",
            **settings,
        }

    @property
    def pid(self):
        return self._running.pid

    @property
    def is_running(self):
        return self._running is not None and self._running.returncode is None

    def now(self):
        """By the bot's clock."""
        return time.time() + self._shift[0]

    def shift_clock(self, seconds):
        self._shift[0] += seconds

    async def _spawn(self, *command, **streams):
        words = sys.executable, "-m", "harness.faults.launcher", self._clock_file, *command
        return await asyncio.create_subprocess_exec(
            *words, env=self._environment, cwd=self.folder, limit=LONGEST_LINE, **streams
        )

    async def start(self, *, forking=False):
        """Forking skips the imports, and nothing else."""
        if forking:
            self._forker = self._forker or await Forker.start(self._spawn)
            self._running = await self._forker.fork(LONGEST_LINE)
        else:
            self._running = await self._spawn("serve", stderr=asyncio.subprocess.PIPE)
        self._reading = asyncio.create_task(self._read(self._running.stderr))
        self.starts += 1

    async def _read(self, stream):
        async for line in stream:
            self.log.append(line.decode(errors="replace"))

    def send(self, number):
        assert self.is_running, f"the bot had stopped by itself: {self.log[-3:]}"
        os.kill(self.pid, number)

    async def ended(self):
        """Its exit status. Its workers share the log's pipe, so they must have gone too."""
        await until(self._reading.done, "the bot and its workers end")
        return await self._running.wait()

    async def destroy(self):
        if self.is_running:
            for pid in (*self.children(), self.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            await self.ended()
        if self._forker:
            await self._forker.close()

    async def run(self, *command):
        """Another `mancala` command's exit status, and what it said."""
        pipe = asyncio.subprocess.PIPE
        other = await self._spawn(*command, stdout=pipe, stderr=asyncio.subprocess.STDOUT)
        said, _ = await other.communicate()
        return other.returncode, said.decode()

    @contextmanager
    def log_on_failure(self):
        try:
            yield
        except Exception as failure:
            failure.add_note("The log ends:\n" + "".join(self.log[-10:]))
            raise

    def change(self, sql, *values):
        with closing(
            sqlite3.connect(self.database, timeout=TIMEOUT, isolation_level=None)
        ) as connection:
            connection.execute(sql, values)

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(sql, values).fetchall()

    def children(self):
        found = []
        for listing in Path(f"/proc/{self.pid}/task").glob("*/children"):
            with suppress(OSError):  # a thread may end while we look
                found += map(int, listing.read_text().split())
        return found

    def workers(self):
        found = []
        for pid in self.children():
            with suppress(OSError):
                found += [pid] * (b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes())
        return found

    @contextmanager
    def disk_full(self):
        """Every write to a file fails. A worker that starts meanwhile inherits that."""
        usual = resource.prlimit(self.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            for pid in (self.pid, *self.children()):
                with suppress(ProcessLookupError):
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    def ports(self):
        """Those that it listens on. The system picked them, so no other program can be there."""
        own = set()
        for descriptor in Path(f"/proc/{self.pid}/fd").iterdir():
            with suppress(OSError):
                own.add(str(descriptor.readlink()))
        rows = map(str.split, Path(f"/proc/{self.pid}/net/tcp").read_text().splitlines()[1:])
        listening = (r for r in rows if r[3] == LISTENING and f"socket:[{r[9]}]" in own)
        return {int(row[1].partition(":")[2], 16) for row in listening}

    async def url(self, *, private):
        """Only the private one of its two servers has metrics."""
        ports = await until(lambda: len(found := self.ports()) == 2 and found, "the bot listens")
        async with aiohttp.ClientSession() as session:
            for url in (f"http://127.0.0.1:{port}" for port in ports):
                async with session.get(f"{url}/metrics") as response:
                    if response.ok == private:
                        return url
        raise AssertionError("the metrics are on both servers, or on neither")

    async def health(self):
        """The HTTP status, and each check."""
        url = await self.url(private=False)
        async with aiohttp.ClientSession() as session, session.get(f"{url}/healthz") as response:
            return response.status, (await response.json())["checks"]

    async def metrics(self):
        url = await self.url(private=True)
        async with aiohttp.ClientSession() as session, session.get(f"{url}/metrics") as response:
            lines = (await response.text()).splitlines()
        pairs = (line.rpartition(" ") for line in lines if not line.startswith("#"))
        return {name: float(value) for name, _, value in pairs}
