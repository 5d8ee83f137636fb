"""One SQLite file, with a single writer and a few readers."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from pathlib import Path

from storage.audit import Audit
from storage.boards import Boards
from storage.challenges import Blocks, Codes, Declines
from storage.connecting import LOCK_PATIENCE, Connection, Inline, connect, when_unlocked
from storage.creating import check_not_lost, create
from storage.erasure import Erasure
from storage.errors import CannotOpen, StorageError
from storage.exports import Exports
from storage.games import Games
from storage.keys import Keys
from storage.learning import LessonsDone, Reviews, SavedLines
from storage.marks import Encounters, Marks
from storage.migrate import migrate, version_of
from storage.moderation import Bans, ModerationLog, Recounts
from storage.numbering import keep_numbers_unique
from storage.own_copies import DAYS_KEPT, delete_copies
from storage.people import Places, Players
from storage.platform_records import PlatformRecords
from storage.puzzles import PuzzleAttempts, Puzzles, PuzzleStock
from storage.ranking import Ranking
from storage.ratings import Ratings
from storage.roles import ChampionRoles
from storage.seasons import Seasons
from storage.table_alerts import TableAlerts
from storage.timers import Notices, Timers
from storage.totals import Totals
from storage.tournament_posts import TournamentPosts
from storage.tournaments import Entries, Pairings, Tournaments
from storage.votes import Votes

READERS = 4
"""Exports share one between them, which leaves three for presses. Look-ups have another."""
SCRUB_EVERY = 0.2
TIDY_EVERY = 3600.0
LARGEST_IDLE_LOG = 64 << 20
LONGEST_WAIT_TO_WRITE = 10.0
"""Seconds. While the file is locked, each write in the queue would otherwise wait in its turn."""


class Storage:
    """All the queries, on one connection."""

    def __init__(self, connection: Connection | Inline) -> None:
        self.places = Places(connection)
        self.players = Players(connection)
        self.games = Games(connection)
        self.boards = Boards(connection)
        self.ratings = Ratings(connection)
        self.ranking = Ranking(connection)
        self.totals = Totals(connection)
        self.exports = Exports(connection)
        self.timers = Timers(connection)
        self.notices = Notices(connection)
        self.codes = Codes(connection)
        self.erasure = Erasure(connection)
        self.audit = Audit(connection)
        self.platform_records = PlatformRecords(connection)
        self.reviews = Reviews(connection)
        self.puzzles = Puzzles(connection)
        self.puzzle_stock = PuzzleStock(connection)
        self.puzzle_attempts = PuzzleAttempts(connection)
        self.saved_lines = SavedLines(connection)
        self.lessons = LessonsDone(connection)
        self.keys = Keys(connection)
        self.declines = Declines(connection)
        self.blocks = Blocks(connection)
        self.marks = Marks(connection)
        self.encounters = Encounters(connection)
        self.bans = Bans(connection)
        self.moderation = ModerationLog(connection)
        self.recounts = Recounts(connection)
        self.tournaments = Tournaments(connection)
        self.entries = Entries(connection)
        self.pairings = Pairings(connection)
        self.tournament_posts = TournamentPosts(connection)
        self.seasons = Seasons(connection)
        self.votes = Votes(connection)
        self.table_alerts = TableAlerts(connection)
        self.champion_roles = ChampionRoles(connection)


class Database:
    def __init__(self, path: Path, writer: Connection, readers: list[Connection]) -> None:
        self._looking_up, self._writing_inline = (
            Storage(readers.pop().inline),
            Storage(writer.inline),
        )
        self._path = path
        self._stores = {connection: Storage(connection) for connection in (writer, *readers)}
        self._writer = writer
        self._turn_to_write = asyncio.Lock()
        self._last_write_failed = False
        self._idle_readers = readers
        self._turn_to_read = asyncio.Semaphore(len(readers))
        self._scrubbing: asyncio.Task[None] | None = None
        self._tidying: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def writing(self, *, inline: bool = False) -> AsyncIterator[Storage]:
        """Commit on leaving, or change nothing if the block raises.

        Coroutines that share a connection would share its transaction, hence the lock.

        `inline` is for a few statements by key. They run on the event loop, and only locking and
        committing go to the thread. On a busy loop, each trip there waits behind all other work.
        """
        try:
            async with asyncio.timeout(LONGEST_WAIT_TO_WRITE):
                await self._turn_to_write.acquire()
        except TimeoutError:
            raise StorageError("the database is too busy") from None
        try:
            async with _transaction(self._writer, "BEGIN IMMEDIATE"):
                yield self._writing_inline if inline else self._stores[self._writer]
            self._last_write_failed = False
        except sqlite3.Error as error:
            self._last_write_failed = True
            raise StorageError(str(error)) from error
        finally:
            self._turn_to_write.release()

    async def is_healthy(self) -> bool:
        async with self.reading() as storage:
            await storage.keys.for_pictures()
        return not self._last_write_failed

    async def scrub(self) -> None:
        """Delete the bot's own copies and empty the write-ahead log, where erased data lingers.

        An open reader keeps the log from being emptied, so that is retried in the background.
        """
        await asyncio.to_thread(delete_copies, self._path, math.inf)
        if not await self._empty_log() and (self._scrubbing is None or self._scrubbing.done()):
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        while True:
            await asyncio.sleep(SCRUB_EVERY)
            if await self._empty_log():
                return

    async def _empty_log(self) -> bool:
        """Try to empty the write-ahead log. False if it is worth trying again."""
        async with self._turn_to_write:
            with suppress(sqlite3.Error):  # the log is overwritten in time anyway
                return await _truncate_log(self._writer)
        return True

    async def start_tidying(self) -> None:
        """Clear away what a killed process left, and delete old copies now and every hour."""

        async def delete_old_copies() -> None:
            # The system's clock, because that is what dates files.
            await asyncio.to_thread(delete_copies, self._path, time.time() - DAYS_KEPT * 86400)

        async def repeat() -> None:
            while True:
                await asyncio.sleep(TIDY_EVERY)
                await delete_old_copies()

        await self._empty_log()
        await delete_old_copies()
        self._tidying = asyncio.create_task(repeat())

    async def stop_tasks(self) -> None:
        for task in filter(None, (self._scrubbing, self._tidying)):
            task.cancel()
            await asyncio.wait([task])

    @asynccontextmanager
    async def looking_up(self) -> AsyncIterator[Storage]:
        """For a lone query that finds a few rows by key. Any other would stall the event loop.

        It never waits: with a write-ahead log and open connections, no writer can lock it out.
        """
        try:
            yield self._looking_up
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    @asynccontextmanager
    async def reading(self, *, snapshot: bool = True) -> AsyncIterator[Storage]:
        """Read what has been committed, without waiting for the writer.

        A lone query needs no `snapshot`, and is quicker without a transaction around it.
        """
        async with self._turn_to_read:
            reader = self._idle_readers.pop()
            try:
                async with _transaction(reader, "BEGIN") if snapshot else nullcontext():
                    yield self._stores[reader]
            except sqlite3.Error as error:
                raise StorageError(str(error)) from error
            finally:
                self._idle_readers.append(reader)


@asynccontextmanager
async def open_database(path: Path, *, read_only: bool = False) -> AsyncIterator[Database]:
    """Open the file, creating or migrating it first if need be, unless it is only to be read."""
    async with AsyncExitStack() as stack:
        try:
            check_not_lost(path)
            if not read_only:
                create(path)
            writer = await stack.enter_async_context(connect(path, read_only=read_only))
            if not read_only:
                await _make_ready(writer, path)
            opening = (connect(path, read_only=read_only) for _ in range(READERS + 1))
            readers = [await stack.enter_async_context(each) for each in opening]
            for reader in readers:
                await reader.executescript("PRAGMA query_only = ON;")
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(path, getattr(error, "strerror", None) or str(error)) from error
        database = Database(path, writer, readers)
        stack.push_async_callback(database.stop_tasks)
        if not read_only:
            await database.start_tidying()
        yield database


async def _make_ready(writer: Connection, path: Path) -> None:
    version = await version_of(writer, path)
    [(journal,)] = await writer.execute_fetchall("PRAGMA journal_mode")
    await when_unlocked(writer, "PRAGMA journal_mode = WAL", LOCK_PATIENCE)
    await writer.executescript(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        f"PRAGMA secure_delete = ON; PRAGMA journal_size_limit = {LARGEST_IDLE_LOG};"
    )
    await migrate(writer, path, version)
    # A database in use always has a write-ahead log, and a backup never does.
    await keep_numbers_unique(writer, path, is_backup=version > 0 and journal != "wal")


@asynccontextmanager
async def _transaction(connection: Connection, begin: str) -> AsyncIterator[None]:
    try:
        await connection.execute_fetchall(begin)
        yield
        await connection.commit()
    except BaseException:
        # The connection's thread works in order, so even if this task is cancelled again,
        # the rollback runs before the next transaction begins.
        await asyncio.shield(connection.rollback())
        raise


async def _truncate_log(writer: Connection) -> bool:
    """Empty the write-ahead log. False, at once, if another connection is using it."""
    try:
        await writer.execute_fetchall("PRAGMA busy_timeout = 0")
        [(is_busy, _, _)] = await writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await writer.execute_fetchall(f"PRAGMA busy_timeout = {LOCK_PATIENCE * 1000:.0f}")
    return not is_busy
