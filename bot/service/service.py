"""Every use case, assembled."""

import random

from bot.ai.pool import SearchPool
from bot.service.boards import Boards
from bot.service.challenges import Challenges
from bot.service.computer import Computer
from bot.service.deadlines import Deadlines
from bot.service.hints import Hints
from bot.service.history import History
from bot.service.leaderboard import Leaderboard
from bot.service.limits import Limits
from bot.service.lobby import Lobby
from bot.service.moves import Moves
from bot.service.notices import Notices
from bot.service.people import People
from bot.service.privacy import Privacy
from bot.service.proposals import Proposals
from bot.service.puzzles import Puzzles
from bot.service.rematches import Rematches
from bot.service.reviews import Reviews
from bot.service.settings import Settings
from bot.service.shelf import Clock, Shelf
from bot.service.stats import Stats
from bot.service.tables import Tables
from storage.database import Database


class Service:
    def __init__(
        self,
        database: Database,
        pool: SearchPool,
        clock: Clock,
        dice: random.Random,
        limits: Limits,
    ) -> None:
        self.clock = clock
        self.shelf = shelf = Shelf(database, clock, limits)
        self.people = People(database)
        self.lobby = Lobby(shelf)
        self.challenges = Challenges(shelf, dice)
        self.tables = Tables(shelf, dice)
        self.proposals = Proposals(shelf)
        self.notices = Notices(shelf)
        self.history = History(shelf)
        self.settings = Settings(shelf)
        self.privacy = Privacy(shelf)
        self.hints = Hints(shelf, pool)
        self.reviews = Reviews(shelf, pool)
        self.puzzles = Puzzles(shelf, pool, clock)
        self.moves = Moves(shelf)
        self.rematches = Rematches(shelf)
        self.computer = Computer(shelf, pool, dice)
        self.deadlines = Deadlines(shelf)
        self.boards = Boards(shelf)
        self.leaderboard = Leaderboard(shelf)
        self.stats = Stats(shelf)

    async def picture_key(self) -> bytes:
        async with self.shelf.reading() as page:
            return await page.store.keys.for_pictures()
