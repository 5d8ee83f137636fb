"""Each player's record in each place, kept so that `stats` and `history` need not count games.

Three tables follow from the seats: `appearances` lists a player's finished games in order,
`tallies` counts them, and `streaks` holds the latest run of results. Whatever changes a seat
calls `Totals.update` in the same transaction.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from storage.queries import Queries, listed
from storage.records import Result

EVERYONE = 0
"""In `tallies`, the opponent whose rows count the games against anybody."""

_FROM_SEATS = """
    SELECT mine.player_id, mine.place_id, coalesce(ended_at, 0), mine.game_id, mine.side,
           substr(variant, 1, instr(variant || ':', ':') - 1), coalesce(theirs.level, ''),
           theirs.player_id, mine.result
    FROM games
    CROSS JOIN seats AS mine ON mine.game_id = games.id
    CROSS JOIN seats AS theirs ON theirs.game_id = games.id AND theirs.side != mine.side
    WHERE +mine.player_id IS NOT NULL AND mine.result IN ('win', 'assisted-win', 'draw', 'loss')
      AND NOT vote_time"""
_TALLY = "player_id, place_id, opponent_id, ladder, side, level, result"
_CAREER = "player_id = :player_id AND place_id = :place_id AND ladder = :ladder"
_NEWEST_FIRST = "ended_at DESC, game_id DESC, side DESC"


@dataclass(frozen=True, slots=True)
class Count:
    """How many of a player's games went one way."""

    ladder: str
    side: str
    level: str | None
    """The computer's, or None against people."""
    result: Result
    games: int


@dataclass(frozen=True, slots=True)
class Run:
    """The latest run of equal results against people, and the longest run of wins."""

    result: Result
    length: int
    most_wins: int


def _extended(run: Run | None, result: Result) -> Run:
    length = run.length + 1 if run and run.result is result else 1
    wins = length if result is Result.WIN else 0
    return Run(result, length, max(wins, run.most_wins if run else 0))


class _Appearance(NamedTuple):
    """A row of `appearances`: a finished game, from one player's seat."""

    player_id: int
    place_id: int
    ended_at: float
    game_id: int
    side: str
    ladder: str
    level: str
    opponent_id: int | None
    result: str


class _Career(NamedTuple):
    """The key of a streak."""

    player_id: int
    place_id: int
    ladder: str


class Totals(Queries):
    async def counts(self, player_id: int, place_id: int, opponent: int = EVERYONE) -> list[Count]:
        rows = await self._run(
            "SELECT ladder, side, level, result, games FROM tallies"
            " WHERE player_id = ? AND place_id = ? AND opponent_id = ?",
            (player_id, place_id, opponent),
        )
        return [Count(row[0], row[1], row[2] or None, Result(row[3]), row[4]) for row in rows]

    async def places_played_in(self, player_id: int, server_id: int) -> list[int]:
        return await self._column(
            "SELECT DISTINCT place_id FROM tallies CROSS JOIN places ON places.id = place_id"
            " WHERE player_id = ? AND opponent_id = ? AND server_id = ?",
            (player_id, EVERYONE, server_id),
        )

    async def runs(self, player_id: int, place_id: int) -> dict[str, Run]:
        """The player's streak on each ladder."""
        rows = await self._run(
            "SELECT ladder, result, length, most_wins FROM streaks"
            " WHERE player_id = ? AND place_id = ?",
            (player_id, place_id),
        )
        return {row[0]: Run(Result(row[1]), row[2], row[3]) for row in rows}

    async def games_played(self, player_id: int, place_id: int) -> int:
        return sum(count.games for count in await self.counts(player_id, place_id))

    async def latest_games(self, player_id: int, place_id: int, skip: int, take: int) -> list[int]:
        """A page of the player's finished games, newest first."""
        games = "SELECT game_id FROM appearances WHERE player_id = ? AND place_id = ?"
        older = await self.games_played(player_id, place_id) - skip - take
        if skip <= older:
            sql = f"{games} ORDER BY {_NEWEST_FIRST} LIMIT ? OFFSET ?"
            return await self._column(sql, (player_id, place_id, take, skip))
        # OFFSET steps over each row that it skips, so this page is reached from the other end.
        sql = f"{games} ORDER BY ended_at, game_id, side LIMIT ? OFFSET ?"
        take, older = max(0, take + min(0, older)), max(0, older)
        return (await self._column(sql, (player_id, place_id, take, older)))[::-1]

    async def update(self, game_ids: Sequence[int]) -> None:
        """Bring the totals into line with those games' seats, which may have changed or gone."""
        ids = listed(game_ids)
        before = await self._appearances(f"SELECT * FROM appearances WHERE game_id IN ({ids})")
        after = await self._appearances(f"{_FROM_SEATS} AND games.id IN ({ids})")
        gone, new = before - after, after - before
        await self._run_each(
            "DELETE FROM appearances WHERE game_id = ? AND side = ?",
            [(each.game_id, each.side) for each in gone],
        )
        await self._run_each("INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [*new])
        await self._update_tallies(gone, new)
        await self._update_streaks(_in_streaks(gone), _in_streaks(new))

    async def hold_streaks(self, player_id: int) -> None:
        """Put off recounting a player's streaks, while many of their games are being changed."""
        await self._run("UPDATE players SET streaks_wait = 1 WHERE id = ?", (player_id,))

    async def recount_held_streaks(self, limit: int) -> bool:
        """Recount the streaks of up to that many players. False if none were held."""
        ids = listed(
            await self._column("SELECT id FROM players WHERE streaks_wait LIMIT ?", (limit,))
        )
        await self._run(f"UPDATE players SET streaks_wait = 0 WHERE id IN ({ids})")
        careers = await self._run(
            f"SELECT player_id, place_id, ladder FROM streaks WHERE player_id IN ({ids})"
            f" UNION SELECT player_id, place_id, ladder FROM tallies WHERE player_id IN ({ids})"
            f" AND opponent_id = {EVERYONE}"
        )
        await self._recount_streaks([_Career(*row) for row in careers])
        return bool(ids)

    async def _appearances(self, sql: str) -> set[_Appearance]:
        return {_Appearance(*row) for row in await self._run(sql)}

    async def _update_tallies(self, gone: set[_Appearance], new: set[_Appearance]) -> None:
        changes = _tallied(new)
        changes.subtract(_tallied(gone))
        await self._run_each(
            f"INSERT INTO tallies ({_TALLY}, games) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            f" ON CONFLICT ({_TALLY}) DO UPDATE SET games = games + excluded.games",
            [(*key, change) for key, change in changes.items() if change],
        )
        await self._run_each(
            f"DELETE FROM tallies WHERE ({_TALLY}) = (?, ?, ?, ?, ?, ?, ?) AND games = 0",
            [key for key, change in changes.items() if change < 0],
        )

    async def _update_streaks(self, gone: set[_Appearance], new: set[_Appearance]) -> None:
        """Extend a streak by a game that has just ended, and recount it after any other change."""
        changed: dict[_Career, list[_Appearance]] = defaultdict(list)
        for each in gone ^ new:
            changed[_Career(each.player_id, each.place_id, each.ladder)].append(each)
        to_recount = []
        for career, [first, *others] in changed.items():
            if first in new and not others and await self._is_latest(first):
                run = (await self.runs(career.player_id, career.place_id)).get(career.ladder)
                await self._save_streak(career, _extended(run, Result(first.result)))
            else:
                to_recount.append(career)
        await self._recount_streaks(to_recount)

    async def _is_latest(self, game: _Appearance) -> bool:
        [latest] = await self._column(
            "SELECT game_id FROM appearances WHERE player_id = ? AND place_id = ?"
            f" ORDER BY {_NEWEST_FIRST} LIMIT 1",
            (game.player_id, game.place_id),
        )
        return latest == game.game_id

    async def _recount_streaks(self, careers: list[_Career]) -> None:
        """Work streaks out afresh, except those that are held or are being erased."""
        if not careers:
            return
        players = await self._column(
            f"SELECT id FROM players WHERE id IN ({listed(each.player_id for each in careers)})"
            " AND NOT streaks_wait AND platform != 'erased'"
        )
        places = await self._column(
            "SELECT places.id FROM places JOIN servers ON servers.id = server_id"
            f" WHERE places.id IN ({listed(each.place_id for each in careers)})"
            " AND platform != 'erased'"
        )
        for career in careers:
            if career.player_id in players and career.place_id in places:
                await self._save_streak(career, await self._streak_from_games(career))

    async def _streak_from_games(self, career: _Career) -> Run | None:
        rows = await self._run(
            f"SELECT result FROM appearances WHERE {_CAREER} AND level = ''"
            f" ORDER BY {_NEWEST_FIRST}",
            career._asdict(),
        )
        run = None
        for (result,) in reversed(rows):
            run = _extended(run, Result(result))
        return run

    async def _save_streak(self, career: _Career, run: Run | None) -> None:
        if run:
            await self._upsert("streaks", career._asdict(), asdict(run))
        else:
            await self._run(f"DELETE FROM streaks WHERE {_CAREER}", career._asdict())


def _tallied(appearances: Iterable[_Appearance]) -> Counter[tuple[object, ...]]:
    """How many games each row of `tallies` gets from them."""
    return Counter(
        (each.player_id, each.place_id, opponent, each.ladder, each.side, each.level, each.result)
        for each in appearances
        for opponent in (EVERYONE, each.opponent_id)
        if opponent is not None
    )


def _in_streaks(appearances: Iterable[_Appearance]) -> set[_Appearance]:
    """The games against people, without the opponent, whose erasure changes no streak."""
    return {each._replace(opponent_id=None) for each in appearances if not each.level}
