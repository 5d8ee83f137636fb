"""Works a ladder out again from its ledger, a slice at a time, while play goes on."""

from dataclasses import replace
from itertools import groupby

from bot.service.ratings.ledger import applied, rating_at
from bot.service.repository import GameRepository, Transaction, writing_slice
from storage.moderation import LedgerRow
from storage.records import Standing

ROWS_AT_ONCE = 40
RATINGS_AT_ONCE = 40


class Recount:
    """Rates a ladder's games again, opponents' included, as if the voided ones never were.

    A game that ends meanwhile adds rows, which are corrected in their turn. Ratings are written
    only in a transaction that has read the ledger to its end, so none is ever out of date.
    Nothing of its progress is stored: after a crash it starts again.
    """

    def __init__(self, repository: GameRepository, place_id: int, ladder: str) -> None:
        self._games = repository
        self._ladder = place_id, ladder
        self._standings: dict[int, Standing] = {}
        self._unwritten: set[int] = set()
        self._last_row = 0

    async def run(self) -> None:
        while True:
            async with writing_slice(self._games) as tx:
                if await self._replay_some(tx) and await self._write_some(tx):
                    await tx.storage.recounts.remove(*self._ladder)
                    return

    async def _replay_some(self, tx: Transaction) -> bool:
        """Replay and correct the next slice of the ledger. Returns True at its end."""
        rows = await tx.storage.recounts.rows_after(*self._ladder, self._last_row, ROWS_AT_ONCE)
        games = [list(both) for _, both in groupby(rows, lambda row: row.entry.game_id)]
        is_last = len(rows) < ROWS_AT_ONCE
        for both in games if is_last else games[:-1]:  # the last game may be cut in two
            for row, corrected in zip(both, self._rate(both), strict=True):
                if corrected != row:
                    await tx.storage.recounts.correct(corrected)
            self._last_row = both[-1].id
        return is_last

    def _rate(self, rows: list[LedgerRow]) -> list[LedgerRow]:
        """Rate one game's rows again. An opponent with no row here keeps their stored rating."""
        before = {row.entry.player_id: self._standings.get(row.entry.player_id) for row in rows}
        self._unwritten |= before.keys()
        rated = []
        for row in rows:
            entry = row.entry
            if not row.counts:
                rated.append(replace(row, step=0))
                continue
            for other in before.keys() - {entry.player_id}:
                rating = rating_at(before[other], entry.at)
                entry = replace(
                    entry, opponent_rating=rating.value, opponent_deviation=rating.deviation
                )
            entry, standing = applied(entry, before[entry.player_id])
            self._standings[entry.player_id] = standing
            rated.append(replace(row, step=standing.games, entry=entry))
        return rated

    async def _write_some(self, tx: Transaction) -> bool:
        """Store some of the recounted ratings. Returns True once all are stored."""
        some = [self._unwritten.pop() for _ in range(min(RATINGS_AT_ONCE, len(self._unwritten)))]
        for player_id, stored in (await tx.storage.recounts.standings(*self._ladder, some)).items():
            if stored != (standing := self._standings.get(player_id)):
                await tx.storage.ratings.put(*self._ladder, player_id, standing)
        return not self._unwritten
