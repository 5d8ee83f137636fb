"""Loads and saves games. `Transaction.save` also updates ratings, clocks, notices and boards."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from bot.ai.levels import Level
from bot.games.errors import RulesError
from bot.service.clocks import schedule_notices, with_deadline
from bot.service.game import DAMAGE, Game
from bot.service.limits import Limits, check_room
from bot.service.matches import goes_on, second_leg
from bot.service.ratings.ledger import rate, why_unrated, with_short_win_judged
from bot.service.ratings.walkouts import with_walkout_judged
from bot.service.refusals import DamagedGame, NoSuchGame, Refusal
from bot.service.rival import strength_for
from storage.database import Database, Storage
from storage.records import Board, GameRecord, Phase, Place, Player

P = TypeVar("P")

Clock = Callable[[], float]
"""Seconds since the Unix epoch."""

LARGEST = 16
"""Writes in one commit. No caller returns until all are saved, and other writes wait meanwhile."""

LONGEST_REST = 0.1


class Batcher(Generic[P]):
    """Lets writes that are waiting for the writer at the same time share one commit."""

    def __init__(self, writing: Callable[[], AbstractAsyncContextManager[P]]) -> None:
        self._writing = writing
        self._joining: list[Callable[[P], Awaitable[None]]] = []
        self._saving: asyncio.Task[list[BaseException | None]] | None = None

    async def save(self, write: Callable[[P], Awaitable[None]]) -> None:
        """Run `write` in a shared transaction, and return once that is committed.

        If a batch fails, each of its writes is retried alone, so `write` may run twice. Cancelling
        a caller doesn't withdraw its write, and doesn't disturb the others.
        """
        if self._saving is None or len(self._joining) >= LARGEST:
            self._joining = []
            self._saving = asyncio.create_task(self._save_all(self._joining))
        index = len(self._joining)
        self._joining.append(write)
        if error := (await asyncio.shield(self._saving))[index]:
            raise error

    async def _save_all(
        self, writes: list[Callable[[P], Awaitable[None]]]
    ) -> list[BaseException | None]:
        """Commit the writes together, or singly if that fails. Returns each one's error."""
        try:
            await self._commit(writes)
        except Exception as error:  # noqa: BLE001 - raised in `save`
            if len(writes) == 1:
                return [error]
            return await asyncio.gather(
                *(self._commit([w]) for w in writes), return_exceptions=True
            )
        return [None] * len(writes)

    async def _commit(self, writes: list[Callable[[P], Awaitable[None]]]) -> None:
        try:
            async with self._writing() as tx:
                self._close(writes)
                for write in writes:
                    await write(tx)
        finally:
            self._close(writes)

    def _close(self, writes: object) -> None:
        if self._joining is writes:
            self._joining, self._saving = [], None


class Listener:
    """A feature's hooks into what happens to games. They run in the caller's transaction."""

    async def saved(self, tx: "Transaction", before: Game, after: Game) -> None:
        """Called after a change to a game has been stored."""

    async def moves_board(self, tx: "Transaction", game: Game, board: Board) -> bool:
        """Queue elsewhere a board that the platform keeps refusing. True if that was done."""
        return False

    async def faults(self, repository: "GameRepository") -> list[str]:
        """Whatever is inconsistent in the feature's own data, for `mancala doctor`."""
        return []


class Transaction:
    """The games as one transaction sees them, at one instant."""

    def __init__(
        self,
        storage: Storage,
        now: float,
        limits: Limits,
        listeners: Sequence[Listener],
        damaged: set[int],
    ) -> None:
        self._listeners = listeners
        self._damaged = damaged
        self._limits = limits
        self.storage = storage
        self.now = now

    async def game(self, game_id: int) -> Game:
        try:
            record = await self.storage.games.get(game_id)
            if record is None:
                raise NoSuchGame(game_id)
            game = Game(record)
            game.check()
        except DAMAGE as error:
            self._damaged.add(game_id)
            raise DamagedGame(game_id) from error
        return game

    async def sound_games(self, game_ids: Iterable[int]) -> list[Game]:
        """Load these games, leaving out any that is damaged."""
        games = []
        for game_id in game_ids:
            with suppress(DamagedGame):
                games.append(await self.game(game_id))
        return games

    async def board(self, game: Game, place: Place) -> Board | None:
        """The game's live board in that place."""
        boards = await self.storage.boards.of_game(game.id)
        return next((b for b in boards if b.place.id == place.id and not b.retired), None)

    async def add(self, record: GameRecord, shown_in: Iterable[tuple[Place, str]]) -> Game:
        """Store a new game, with a board waiting to be posted in each place and thread."""
        for seat in record.seats:
            if seat.player and (seat.side == record.host or record.phase is Phase.PLAYING):
                await self.check_room(seat.player, offering=record.phase is not Phase.PLAYING)
            if seat.player:
                await self.check_not_banned(seat.player, seat.place)
        game = await self.insert(record)
        for place, thread in shown_in:
            await self.show(game, place, thread)
        return game

    async def add_in_place_of(self, old: Game, record: GameRecord) -> Game:
        """Store a new game, which takes over the messages of a finished one."""
        # A higher revision than the old game's makes the boards out of date, whatever they show.
        record = replace(record, revision=old.revision + 1, reply_only=old.reply_only)
        game = await self.add(record, ())
        await self.storage.notices.clear(old.id)
        await self.storage.boards.hand_over(old.id, game.id, self.now)
        return game

    async def insert(self, record: GameRecord) -> Game:
        """Store a new game without queueing a board or checking limits and bans."""
        if any(seat.level == Level.RIVAL for seat in record.seats):
            record = replace(record, strength=await strength_for(self.storage, Game(record)))
        game = await self._prepared(None, Game(record))
        game = Game(await self.storage.games.add(game.record))
        await schedule_notices(self.storage, None, game, self.now)
        return game

    async def check_not_banned(self, player: Player, place: Place) -> None:
        if await self.storage.bans.on(player.id, place):
            raise Refusal("A moderator has banned {name} from playing here.", name=player)

    async def check_room(self, player: Player, *, offering: bool = False) -> None:
        await check_room(self.storage, self._limits, player, offering=offering)

    async def show(self, game: Game, place: Place, thread: str) -> None:
        """Queue the game's first board in this place."""
        wants_thread = place.settings.threads and not thread
        await self.storage.boards.add(
            game.id, game.revision, place.id, thread, self.now, wants_thread=wants_thread
        )

    async def save(self, before: Game, after: Game, *, visible: bool = True) -> Game:
        """Store a change. If it ends the game, the ratings change in the same transaction.

        A change that no board shows keeps the revision, so the buttons already posted stay valid.
        """
        ending = after.phase is Phase.FINISHED and before.phase is not Phase.FINISHED
        after = await self._prepared(before, await self._judged(before, after) if ending else after)
        record = replace(
            after.record,
            revision=before.revision + visible,
            ended_at=self.now if ending else after.record.ended_at,
        )
        saved = Game(record)
        await self.storage.games.save(record)
        if record.seats != before.record.seats:
            await self.storage.games.save_seats(record)
        if ending and not saved.unrated:
            await rate(self.storage, saved, self.now)
        await schedule_notices(self.storage, before, saved, self.now)
        if visible:
            await self.storage.boards.outdate(saved.id, self.now)
        if ending and goes_on(saved):
            saved = await self._continued(saved)
        for listener in self._listeners:
            await listener.saved(self, before, saved)
        return saved

    async def _judged(self, before: Game, after: Game) -> Game:
        """The ending game, with the limits on walkouts and short wins applied."""
        after = await with_walkout_judged(self.storage, before, after, self.now)
        return after if after.unrated else await with_short_win_judged(self.storage, after)

    async def _continued(self, first: Game) -> Game:
        """Begin a match's second game, in the messages of its first."""
        second = await self.insert(second_leg(first, self.now))
        await self.storage.notices.clear(first.id)
        await self.storage.boards.hand_over(first.id, second.id, self.now)
        record = replace(first.record, other_leg_id=second.id)
        await self.storage.games.save(record)
        return Game(record)

    async def _prepared(self, before: Game | None, after: Game) -> Game:
        """The game with its deadline, `unrated` and `thinking` brought up to date."""
        record = with_deadline(before, after, self.now)
        is_new = before is None or before.phase is not after.phase
        if is_new and after.phase in {Phase.OFFERED, Phase.PLAYING}:
            record = replace(record, unrated=await why_unrated(self.storage, after, self.now))
        # The flag lets a query find the computer's pending turns without replaying any game.
        return Game(replace(record, thinking=after.awaits_computer))


class GameRepository:
    def __init__(
        self, database: Database, clock: Clock, limits: Limits, listeners: Sequence[Listener]
    ) -> None:
        self.limits, self.listeners = limits, listeners
        self._database = database
        self.clock = clock
        self.batcher = Batcher(partial(self.writing, inline=True))
        self.damaged: set[int] = set()
        """Games that have been found not to replay, and are yet to be set aside."""

    @asynccontextmanager
    async def reading(self, *, snapshot: bool = True) -> AsyncIterator[Transaction]:
        async with self._database.reading(snapshot=snapshot) as storage:
            yield self._transaction(storage)

    @asynccontextmanager
    async def looking_up(self) -> AsyncIterator[Transaction]:
        async with self._database.looking_up() as storage:
            yield self._transaction(storage)

    @asynccontextmanager
    async def writing(self, *, inline: bool = False) -> AsyncIterator[Transaction]:
        async with self._database.writing(inline=inline) as storage:
            yield self._transaction(storage)

    def _transaction(self, storage: Storage) -> Transaction:
        return Transaction(storage, self.clock(), self.limits, self.listeners, self.damaged)

    async def scrub(self) -> None:
        await self._database.scrub()

    async def game(self, game_id: int) -> Game:
        async with self.looking_up() as tx:
            return await tx.game(game_id)

    async def change(self, game_id: int, change: Callable[[Game], Game]) -> Game:
        """Load a game, apply `change` and save the result, with no other write in between."""
        result: Game | Exception = NoSuchGame(game_id)

        async def write(tx: Transaction) -> None:
            nonlocal result
            try:
                changed = change(game := await tx.game(game_id))
            except (Refusal, RulesError) as error:  # raised below, so the batch still commits
                result = error
            else:
                result = await tx.save(game, changed)

        await self.batcher.save(write)
        if isinstance(result, Exception):
            raise result
        return result


@asynccontextmanager
async def writing_slice(repository: GameRepository) -> AsyncIterator[Transaction]:
    """A transaction, after which the writer is left to others for as long as it was held."""
    async with repository.writing() as tx:
        began = time.monotonic()
        yield tx
    await asyncio.sleep(min(time.monotonic() - began, LONGEST_REST))
