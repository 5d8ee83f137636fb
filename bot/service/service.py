"""Every use case, assembled."""

import random

from bot.ai.workers.pool import SearchPool
from bot.service.community.blocks import Blocks
from bot.service.community.leaderboard import Leaderboard
from bot.service.community.privacy import Privacy
from bot.service.community.seasons import Seasons
from bot.service.community.settings import Settings
from bot.service.community.stats import Stats
from bot.service.damage import DamagedGames
from bot.service.delivery.boards import Boards
from bot.service.delivery.notices import Notices
from bot.service.limits import Limits
from bot.service.moderation.moderation import Moderation
from bot.service.moderation.voiding import Voiding
from bot.service.people import People
from bot.service.play.challenges import Challenges
from bot.service.play.computer import Computer
from bot.service.play.deadlines import Deadlines
from bot.service.play.lobby import Lobby
from bot.service.play.moves import Moves
from bot.service.play.open_tables import Tables
from bot.service.play.proposals import Proposals
from bot.service.play.rematches import Rematches
from bot.service.repository import Clock, GameRepository
from bot.service.study.analysis import AnalysisBoards
from bot.service.study.hints import Hints
from bot.service.study.history import History
from bot.service.study.lessons import Lessons
from bot.service.study.puzzle_stock import PuzzleStock
from bot.service.study.puzzles import Puzzles
from bot.service.study.rated_puzzles import RatedPuzzles
from bot.service.study.reviews import Reviews
from bot.service.study.saved_lines import SavedLines
from bot.service.tournaments.cards import Cards
from bot.service.tournaments.entering import Entering
from bot.service.tournaments.organising import Organising
from bot.service.tournaments.reports import Reports
from bot.service.tournaments.rounds import Rounds
from bot.service.tournaments.seating import Seating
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
        self.games = repository = GameRepository(database, clock, limits)
        self.people = People(database)
        self.lobby = Lobby(repository)
        self.challenges = Challenges(repository, dice)
        self.tables = Tables(repository, dice)
        self.proposals = Proposals(repository)
        self.notices = Notices(repository)
        self.history = History(repository)
        self.blocks = Blocks(repository)
        self.settings = Settings(repository)
        self.privacy = Privacy(repository)
        self.hints = Hints(repository, pool)
        self.reviews = Reviews(repository, pool)
        self.puzzles = Puzzles(repository, pool, clock)
        self.moves = Moves(repository)
        self.rematches = Rematches(repository, dice)
        self.computer = Computer(repository, pool, dice)
        self.lessons = Lessons(repository)
        self.saved_lines = SavedLines(repository)
        self.analysis = AnalysisBoards(repository, self.saved_lines, self.computer)
        self.puzzle_stock = PuzzleStock(repository, pool, dice)
        self.rated_puzzles = RatedPuzzles(repository, self.puzzle_stock, self.computer)
        self.damaged = DamagedGames(repository)
        self.deadlines = Deadlines(repository)
        self.boards = Boards(repository)
        self.leaderboard = Leaderboard(repository)
        self.seasons = Seasons(repository)
        self.moderation = Moderation(repository)
        self.voiding = Voiding(repository)
        self.organising = Organising(repository)
        self.entering = Entering(repository)
        self.rounds = Rounds(repository, pool, self.deadlines)
        self.seating = Seating(repository, dice)
        self.reports = Reports(repository)
        self.cards = Cards(repository)
        self.stats = Stats(repository)

    async def picture_key(self) -> bytes:
        async with self.games.reading() as tx:
            return await tx.store.keys.for_pictures()
