"""The game service: the use cases that every feature builds on."""

import random
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from typing import Any, TypeVar, cast

from bot.ai.workers.pool import SearchPool
from bot.service.damage import DamagedGames
from bot.service.delivery.boards import Boards
from bot.service.delivery.notices import Notices
from bot.service.history import History
from bot.service.limits import Limits
from bot.service.people import People
from bot.service.play.blocks import Blocks
from bot.service.play.challenges import Challenges
from bot.service.play.computer import Computer
from bot.service.play.deadlines import Deadlines
from bot.service.play.lobby import Lobby
from bot.service.play.moves import Moves
from bot.service.play.open_tables import OpenTables
from bot.service.play.proposals import Proposals
from bot.service.play.rematches import Rematches
from bot.service.play.table_alerts import TableAlerts
from bot.service.play.votes import Votes
from bot.service.repository import Clock, GameRepository, Listener
from bot.service.saved_lines import SavedLines
from bot.service.settings import Settings
from storage.database import Database

T = TypeVar("T")


class Service:
    def __init__(
        self,
        database: Database,
        pool: SearchPool,
        clock: Clock,
        dice: random.Random,
        limits: Limits,
        listeners: Sequence[Listener],
    ) -> None:
        self.pool, self.clock, self.dice = pool, clock, dice
        self.on_closing = AsyncExitStack()
        self._use_cases: dict[object, Any] = {}
        self.games = repository = GameRepository(database, clock, limits, listeners)
        self.people = People(database, clock)
        self.lobby = Lobby(repository)
        self.challenges = Challenges(repository, dice)
        self.tables = OpenTables(repository, dice)
        self.proposals = Proposals(repository)
        self.notices = Notices(repository)
        self.history = History(repository)
        self.blocks = Blocks(repository)
        self.settings = Settings(repository)
        self.moves = Moves(repository)
        self.votes = Votes(repository)
        self.table_alerts = TableAlerts(repository)
        self.rematches = Rematches(repository, dice)
        self.computer = Computer(repository, pool, dice)
        self.saved_lines = SavedLines(repository)
        self.damaged = DamagedGames(repository)
        self.deadlines = Deadlines(repository)
        self.boards = Boards(repository)

    def use(self, use_case: Callable[["Service"], T]) -> T:
        """The bot's one instance of a feature's use case, which is built when first asked for."""
        if use_case not in self._use_cases:
            self._use_cases[use_case] = use_case(self)
        return cast("T", self._use_cases[use_case])

    async def picture_key(self) -> bytes:
        async with self.games.reading() as tx:
            return await tx.storage.keys.for_pictures()
