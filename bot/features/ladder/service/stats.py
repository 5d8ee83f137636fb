"""One player's record in one channel, from the totals of their finished games."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from bot.ai.levels import Level
from bot.games.catalogue import GAMES
from bot.games.sides import Side
from bot.service.achievements import Achievement
from bot.service.people import Visitor
from bot.service.service import Service
from storage.records import Player, Result, Standing
from storage.totals import Count, Run


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def __bool__(self) -> bool:
        return any((self.wins, self.draws, self.losses))


@dataclass(frozen=True, slots=True)
class Streak:
    result: Result
    length: int


@dataclass(frozen=True, slots=True)
class Summary:
    """A rating at one game, and the record against people and the computer together."""

    game: str
    standing: Standing | None
    record: Tally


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

    @property
    def summary(self) -> Summary:
        tallies = map(astuple, (self.total, *self.levels.values()))
        return Summary(self.game, self.in_channel, Tally(*map(sum, zip(*tallies, strict=True))))


@dataclass(frozen=True, slots=True)
class RatingChart:
    points: tuple[float, ...]
    """Evenly spaced, from the rating before the first game to the one after the last."""
    games: int
    peak: float


class Stats:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def careers(self, asker: Visitor, player: Player) -> list[Career]:
        """The player's record in each game that they have played in this channel."""
        careers = []
        async with self._games.reading() as tx:
            storage = tx.storage
            server = await storage.places.whole_server(asker.place)
            counts = await storage.totals.counts(player.id, asker.place.id)
            met = await storage.totals.counts(player.id, asker.place.id, asker.player.id)
            runs = await storage.totals.runs(player.id, asker.place.id)
            for game in GAMES:
                if played := [each for each in counts if each.ladder == game]:
                    in_server = await storage.ratings.get(server, game, player.id)
                    in_channel = await storage.ratings.get(asker.place, game, player.id)
                    against = _tally(each for each in met if each.ladder == game)
                    standings = in_channel, in_server
                    careers.append(_career(game, played, runs.get(game), standings, against))
        return careers

    async def on_server(self, asker: Visitor, player: Player) -> list[Summary]:
        """The player's record in all channels.

        Some channels are private, so other people are shown only what the server's ladders show.
        """
        async with self._games.reading() as tx:
            totals, found = tx.storage.totals, []
            server = await tx.storage.places.whole_server(asker.place)
            counts: list[Count] = []
            if player.id == asker.player.id:
                for place_id in await totals.places_played_in(player.id, server.server_id):
                    counts += await totals.counts(player.id, place_id)
            for game in GAMES:
                rated = await tx.storage.ratings.get(server, game, player.id)
                record = _tally(each for each in counts if each.ladder == game)
                if rated and not record:
                    record = Tally(rated.wins, rated.draws, rated.losses)
                if record:
                    found.append(Summary(game, rated, record))
        return found

    async def achievements(self, player: Player) -> list[Achievement]:
        async with self._games.reading(snapshot=False) as tx:
            held = await tx.storage.games.earned(player.id)
        return [each for each in Achievement if each in held]

    async def rating_chart(
        self, asker: Visitor, player: Player, game: str, most: int
    ) -> RatingChart | None:
        """At most `most` points of the player's rating over time, without reading the rest."""
        async with self._games.reading() as tx:
            ratings, key = tx.storage.ratings, (asker.place, game, player.id)
            games = await ratings.steps(asker.place.id, game, player.id)
            standing = await ratings.get(*key)
            if not (games and standing):
                return None
            gaps = min(games, most - 1)
            steps = [round(each * games / gaps) for each in range(gaps + 1)]
            points = await ratings.course_at(*key, steps)
        return RatingChart(tuple(points), games, max(standing.shown_peak, *points))


def _tally(counts: Iterable[Count]) -> Tally:
    games: Counter[Result] = Counter()
    for each in counts:
        games[each.result] += each.games
    return Tally(games[Result.WIN], games[Result.DRAW], games[Result.LOSS])


def _career(
    game: str,
    played: list[Count],
    run: Run | None,
    standings: tuple[Standing | None, Standing | None],
    against_asker: Tally,
) -> Career:
    with_people = [each for each in played if each.level is None]
    return Career(
        game,
        *standings,
        total=_tally(with_people),
        sides={side: _tally(each for each in with_people if each.side == side) for side in Side},
        streak=Streak(run.result, run.length) if run else None,
        most_wins_in_a_row=run.most_wins if run else 0,
        levels={level: _tally(each for each in played if each.level == level) for level in Level},
        assisted_wins=sum(each.games for each in played if each.result is Result.ASSISTED_WIN),
        against_asker=against_asker,
    )
