"""Does whatever a tournament is due for: check-in, the start, a deadline, a round or the end."""

from dataclasses import replace
from functools import partial

from bot.ai.workers.queue import QueueFull, Requester
from bot.features.tournaments.pairing.event import Event, Format, Pairing, Verdict
from bot.features.tournaments.pairing.rounds import next_round
from bot.features.tournaments.service import stages
from bot.features.tournaments.service.timing import CHECK_IN, with_full_round
from bot.features.tournaments.service.withdrawal import live_game, rule
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.clocks import time_taken
from bot.service.game import Game
from bot.service.repository import Transaction, writing_slice
from bot.service.service import Service
from storage.tournament_posts import PostKind
from storage.tournaments import PairingRecord, Ruling, Stage, Tournament

ADJUDICATED_AT_ONCE = 5
SLOWER_BY = 2


class Rounds:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._pool = service.pool
        self._deadlines = service.deadlines

    async def due(self, platform: str) -> list[Tournament]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.tournaments.due(platform, tx.now)

    async def advance(self, tournament_id: int) -> None:
        """Take every step that is due. Each checks afresh, so it can be cut short or repeated."""
        while await self._meet_deadline(tournament_id) or await self._pair(tournament_id):
            pass

    async def _meet_deadline(self, tournament_id: int) -> bool:
        async with writing_slice(self._games) as tx:
            tournament = await tx.storage.tournaments.get(tournament_id)
            if tournament is None or tournament.deadline is None or tournament.deadline > tx.now:
                return False
            # A start costs nobody anything, so it needs only that the platform is being served.
            owed_until = 0.0 if tournament.stage is Stage.OPEN else tournament.deadline
            if not self._deadlines.has_passed(tournament.place.platform, owed_until):
                return False
            if tournament.stage is Stage.PLAYING:
                return await _adjudicate(tx, tournament)
            await _close_entries(tx, tournament)
            return True

    async def _pair(self, tournament_id: int) -> bool:
        async with self._games.reading() as tx:
            if (event := await _ready_to_pair(tx, tournament_id)) is None:
                return False
        if event.format is Format.SWISS:
            requester = Requester("pairings", tournament_id)
            try:
                pairings = await self._pool.in_background(partial(next_round, event), requester)
            except QueueFull:
                return False  # it is still due, so the scheduler will come back to it
        else:
            pairings = next_round(event)
        async with self._games.writing() as tx:
            # Otherwise someone has joined or left meanwhile, and it is paired again.
            if await _ready_to_pair(tx, tournament_id) == event:
                await _store_round(tx, tournament_id, pairings)
        return True


async def _close_entries(tx: Transaction, tournament: Tournament) -> None:
    players = stages.ready(tournament, await tx.storage.entries.of(tournament))
    starts_at = tournament.starts_at or 0.0
    if tournament.stage is Stage.OPEN and (tournament.deadline or 0.0) < starts_at:
        # After an outage, people still get half of the time.
        deadline = max(starts_at, tx.now + CHECK_IN / 2)
        checking = replace(tournament, stage=Stage.CHECK_IN, deadline=deadline, timed_from=tx.now)
        await stages.save(tx, checking)
        if players:
            await tx.storage.tournament_posts.add(tournament.id, PostKind.CARD, tx.now)
    elif len(players) > 1:
        await stages.start(tx, tournament)
    else:
        await stages.lapse(tx, tournament)


async def _adjudicate(tx: Transaction, tournament: Tournament) -> bool:
    """Decide a few of the games left at the round's deadline. Returns whether any was."""
    done = 0
    for pairing in await tx.storage.pairings.unsettled(tournament.id):
        if pairing.game_id is None or done == ADJUDICATED_AT_ONCE:
            continue
        # A game that nobody has been shown yet is left, and gets a whole round once it is.
        if (game := await live_game(tx, pairing)) is None:
            await rule(tx, pairing, Verdict.NOT_PLAYED, Ruling.UNPLAYED)
        elif game.is_unseen:
            continue
        elif game.awaited:
            await tx.save(game, game.missed())
        else:
            await tx.save(game, game.finished(_adjudication(game, tx.now)))
        done += 1
    return done > 0


def _adjudication(game: Game, now: float) -> Outcome:
    # Time comes first, or anyone could take an early lead and then stall.
    for side in Side:
        if time_taken(game, side, now) > SLOWER_BY * time_taken(game, side.opponent, now):
            return Outcome(side.opponent, Reason.TOO_SLOW)
    ahead = next((side for side in Side if game.position.lead(side) > 0), None)
    return Outcome(ahead, Reason.ADJUDICATED)


async def _ready_to_pair(tx: Transaction, tournament_id: int) -> Event | None:
    tournament = await tx.storage.tournaments.get(tournament_id)
    if tournament is None or tournament.stage is not Stage.PLAYING:
        return None
    if await tx.storage.pairings.unsettled(tournament_id):
        return None
    entries = await tx.storage.entries.of(tournament)
    return stages.event_of(tournament, entries, await tx.storage.pairings.of(tournament_id))


async def _store_round(tx: Transaction, tournament_id: int, pairings: list[Pairing]) -> None:
    tournament = await tx.storage.tournaments.get(tournament_id)
    assert tournament is not None
    if not pairings:
        await stages.finish(tx, tournament)
        return
    for each in pairings:
        await tx.storage.pairings.add(
            PairingRecord(
                tournament_id=tournament_id,
                round=each.round,
                south=each.south,
                north=each.north,
                verdict=each.verdict,
                ruling=Ruling.UNPLAYED if each.verdict else None,
            )
        )
    await stages.save(tx, replace(with_full_round(tournament, tx.now), round=pairings[0].round))
