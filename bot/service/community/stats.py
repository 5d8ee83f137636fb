"""One player's record in one channel, worked out from their finished games."""

import itertools
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.ai.levels import Level
from bot.games.catalogue import GAMES, VARIANTS
from bot.games.sides import Side
from bot.service.people import Visitor
from bot.service.repository import GameRepository
from storage.records import Appearance, Player, Result, Standing


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, games: Iterable[Appearance]) -> "Tally":
        counts = Counter(game.result for game in games)
        return cls(counts[Result.WIN], counts[Result.DRAW], counts[Result.LOSS])

    def __bool__(self) -> bool:
        return any((self.wins, self.draws, self.losses))


@dataclass(frozen=True, slots=True)
class Streak:
    result: Result
    length: int


@dataclass(frozen=True, slots=True)
class Career:
    """A record at one game. Only `levels` counts games against the computer."""

    game: str
    in_channel: Standing | None
    in_server: Standing | None
    total: Tally
    sides: dict[Side, Tally]
    streak: Streak | None
    most_wins_in_a_row: int
    levels: dict[Level, Tally]
    assisted_wins: int
    against_asker: Tally


class Stats:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def careers(self, asker: Visitor, player: Player) -> list[Career]:
        """One for each game that the player has played here or has a server rating in."""
        careers = []
        async with self._games.reading() as tx:
            store = tx.store
            server = await store.places.whole_server(asker.place)
            appearances = await store.games.appearances(player.id, asker.place.id)
            for game in GAMES:
                played = [each for each in appearances if VARIANTS[each.variant].game == game]
                in_server = await store.ratings.get(server, game, player.id)
                if played or in_server:
                    in_channel = await store.ratings.get(asker.place, game, player.id)
                    careers.append(_career(game, played, in_channel, in_server, asker.player))
        return careers

    async def rating_history(self, asker: Visitor, player: Player, game: str) -> list[float]:
        async with self._games.reading() as tx:
            return await tx.store.ratings.course(asker.place, game, player.id)


def _career(
    game: str,
    played: list[Appearance],
    in_channel: Standing | None,
    in_server: Standing | None,
    asker: Player,
) -> Career:
    with_people = [each for each in played if each.opponent_level is None]
    runs = itertools.groupby(each.result for each in with_people)
    streaks = [Streak(result, len(list(run))) for result, run in runs]
    return Career(
        game=game,
        in_channel=in_channel,
        in_server=in_server,
        total=Tally.of(with_people),
        sides={side: Tally.of(g for g in with_people if g.side == side) for side in Side},
        streak=streaks[-1] if streaks else None,
        most_wins_in_a_row=max((s.length for s in streaks if s.result is Result.WIN), default=0),
        levels={level: Tally.of(g for g in played if g.opponent_level == level) for level in Level},
        assisted_wins=sum(each.result is Result.ASSISTED_WIN for each in played),
        against_asker=Tally.of(g for g in with_people if g.opponent_id == asker.id),
    )
