"""One SQLite file, with a single writer and a few readers."""

import asyncio
import math
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

from storage.audit import Audit
from storage.blocks import Blocks, Declines
from storage.boards import Boards
from storage.codes import Codes
from storage.connecting import LOCK_PATIENCE, Connection, InlineReader, connect, when_unlocked
from storage.creating import check_not_lost, create
from storage.erasure import Erasure
from storage.errors import CannotOpen, StorageError
from storage.exports import Exports
from storage.games import Games
from storage.keys import Keys
from storage.learning import LessonsDone, SavedLines
from storage.marks import Marks
from storage.migrate import migrate, version_of
from storage.moderation import Bans, ModerationLog
from storage.numbering import keep_numbers_unique
from storage.own_copies import DAYS_KEPT, delete_copies
from storage.people import Places, Players
from storage.pipeline import Pipeline
from storage.platform_records import PlatformRecords
from storage.ranking import Ranking
from storage.rated_puzzles import PuzzleAttempts, PuzzleStock
from storage.ratings import Ratings
from storage.recounts import Recounts
from storage.seasons import Seasons
from storage.study import Puzzles, Reviews
from storage.timers import Notices, Timers
from storage.totals import Totals
from storage.tournament_posts import TournamentPosts
from storage.tournaments import Entries, Pairings, Tournaments

READERS = 4
"""Exports share one between them, which leaves three for presses."""
SCRUB_EVERY = 0.2
TIDY_EVERY = 3600.0
LARGEST_IDLE_LOG = 64 << 20
LONGEST_WAIT_TO_WRITE = 10.0
"""Seconds. While the file is locked, each write in the queue would otherwise wait in its turn."""


class Store:
    """Every table, inside one transaction."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.places = Places(pipeline)
        self.players = Players(pipeline)
        self.games = Games(pipeline)
        self.boards = Boards(pipeline)
        self.ratings = Ratings(pipeline)
        self.ranking = Ranking(pipeline)
        self.totals = Totals(pipeline)
        self.exports = Exports(pipeline)
        self.timers = Timers(pipeline)
        self.notices = Notices(pipeline)
        self.codes = Codes(pipeline)
        self.erasure = Erasure(pipeline)
        self.audit = Audit(pipeline)
        self.platform_records = PlatformRecords(pipeline)
        self.reviews = Reviews(pipeline)
        self.puzzles = Puzzles(pipeline)
        self.puzzle_stock = PuzzleStock(pipeline)
        self.puzzle_attempts = PuzzleAttempts(pipeline)
        self.saved_lines = SavedLines(pipeline)
        self.lessons = LessonsDone(pipeline)
        self.keys = Keys(pipeline)
        self.declines = Declines(pipeline)
        self.blocks = Blocks(pipeline)
        self.marks = Marks(pipeline)
        self.bans = Bans(pipeline)
        self.moderation = ModerationLog(pipeline)
        self.recounts = Recounts(pipeline)
        self.tournaments = Tournaments(pipeline)
        self.entries = Entries(pipeline)
        self.pairings = Pairings(pipeline)
        self.tournament_posts = TournamentPosts(pipeline)
        self.seasons = Seasons(pipeline)


class Database:
    def __init__(
        self,
        path: Path,
        writer: Connection,
        readers: list[Connection],
        inline: InlineReader | None = None,
    ) -> None:
        self._path = path
        self._inline = Store(Pipeline(inline)) if inline else None
        self._writer = writer
        self._turn_to_write = asyncio.Lock()
        self._last_write_failed = False
        self._idle_readers = readers
        self._turn_to_read = asyncio.Semaphore(len(readers))
        self._scrubbing: asyncio.Task[None] | None = None
        self._tidying: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Store]:
        """Commit on leaving, or change nothing if the block raises.

        Coroutines that share a connection would share its transaction, hence the lock.
        """
        try:
            async with asyncio.timeout(LONGEST_WAIT_TO_WRITE):
                await self._turn_to_write.acquire()
        except TimeoutError:
            raise StorageError("the database is too busy") from None
        try:
            async with _transaction(self._writer, "BEGIN IMMEDIATE") as store:
                yield store
            self._last_write_failed = False
        except StorageError:
            self._last_write_failed = True
            raise
        finally:
            self._turn_to_write.release()

    async def is_healthy(self) -> bool:
        async with self.reading() as store:
            await store.keys.for_pictures()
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
        """False if it is worth trying again."""
        async with self._turn_to_write:
            with suppress(sqlite3.Error):  # the log is overwritten in time anyway
                return await self._writer.truncate_log()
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
    async def looking_up(self) -> AsyncIterator[Store]:
        """For a lone query that finds a few rows by key. Any other would stall the event loop."""
        if self._inline is None:
            async with self.reading(snapshot=False) as store:
                yield store
            return
        try:
            yield self._inline
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    @asynccontextmanager
    async def reading(self, *, snapshot: bool = True) -> AsyncIterator[Store]:
        """What has been committed. It never waits for the writer.

        A lone query is a snapshot by itself, and saves a trip to the thread by saying so.
        """
        async with self._turn_to_read:
            reader = self._idle_readers.pop()
            try:
                if snapshot:
                    async with _transaction(reader, "BEGIN") as store:
                        yield store
                else:
                    yield Store(Pipeline(reader))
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
            opening = (connect(path, read_only=read_only) for _ in range(READERS))
            readers = [await stack.enter_async_context(each) for each in opening]
            for reader in readers:
                await reader.executescript("PRAGMA query_only = ON;")
            inline = stack.enter_context(closing(InlineReader(path)))
        except (OSError, sqlite3.Error) as error:
            raise CannotOpen(path, getattr(error, "strerror", None) or str(error)) from error
        database = Database(path, writer, readers, inline)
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
async def _transaction(connection: Connection, begin: str) -> AsyncIterator[Store]:
    pipeline = Pipeline(connection)
    try:
        async with pipeline.transaction(begin):
            yield Store(pipeline)
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error
