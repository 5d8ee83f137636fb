"""Checks that what is stored is consistent. It only reads, so it is safe beside a running bot."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field

from bot.games.normalise import one_line
from bot.service.delivery.boards import Obstacle
from bot.service.game import UNFINISHED, Game
from bot.service.matches import goes_on
from bot.service.ratings.ledger import applied
from bot.service.refusals import DamagedGame
from bot.service.repository import GameRepository, Transaction
from storage.records import Board, Phase, Standing

SLICE = 200
SCOPES = 2
"""A rated game moves each player's rating in their channel and in their server."""

LONGEST_WAIT = 600.0
"""Seconds for which work may have been waiting, while the bot ran, before that is a fault."""


@dataclass(slots=True)
class Report:
    games: int = 0
    faults: list[str] = field(default_factory=list)
    boards_waiting: int = 0
    boards_given_up: int = 0
    computer_turns_waiting: int = 0


async def audit(repository: GameRepository) -> Report:
    report, last = Report(), 0
    while True:
        # Each slice is one snapshot, so a game in play is never seen half changed.
        async with repository.reading() as tx:
            game_ids = await tx.storage.audit.games_after(last, SLICE)
            for last in game_ids:
                report.faults += [f"game #{last} {f}" for f in await _game_faults(tx, last, report)]
        report.games += len(game_ids)
        if not game_ids:
            break
    for listener in repository.listeners:
        report.faults += await listener.faults(repository)
    last = 0
    while True:
        async with repository.reading() as tx:
            player_ids = await tx.storage.audit.players_after(last, SLICE)
            for last in player_ids:
                if not await _ledger_adds_up(tx, last):
                    report.faults.append(f"player {last} has a rating that the ledger doesn't give")
        if not player_ids:
            return report


async def _game_faults(tx: Transaction, game_id: int, report: Report) -> list[str]:
    try:
        game = await tx.game(game_id)
        faults = list(_rule_faults(game))
    except DamagedGame as damage:
        if await tx.storage.audit.is_written_off(game_id):
            return []
        return [f"does not replay ({one_line(repr(damage.__cause__), 120)})"]

    is_rated = bool(game.rated_sides)
    expected = {seat.player.id: SCOPES for seat in map(game.seat, game.rated_sides) if seat.player}
    if Counter(await tx.storage.audit.rated_players(game_id)) != expected:
        faults.append("did not change ratings exactly once" if is_rated else "changed ratings")
    if any(s.voided_by for s in game.record.seats) and await tx.storage.audit.miscounted(game_id):
        faults.append("was voided, but still counts in a rating")

    served_at = await tx.storage.timers.last_heartbeat(game.places[0].platform) or 0.0
    if game.record.thinking:
        report.computer_turns_waiting += 1
        if (game.record.waiter_seen_at or served_at) < served_at - LONGEST_WAIT:
            faults.append("has long been waiting for the computer")
    boards = await tx.storage.boards.of_game(game_id)
    if game.phase in UNFINISHED and {p.id for p in game.places} - {b.place.id for b in boards}:
        faults.append("has no board")
    return faults + [f for board in boards for f in _board_faults(game, board, report)]


def _rule_faults(game: Game) -> Iterator[str]:
    record, ended = game.record, game.position.outcome
    if ended and (game.phase is not Phase.FINISHED or ended != game.outcome):
        yield "has a result that its moves don't give"
    if game.outcome and game.finished(game.outcome).record.seats != record.seats:
        yield "has seats that disagree with its result"
    if goes_on(game) and not game.next_leg_id:
        yield "began a match that has no second game"
    if record.thinking != game.awaits_computer:
        yield "is wrong about whether the computer is to move"


def _board_faults(game: Game, board: Board, report: Report) -> Iterator[str]:
    if board.due_at is not None:
        report.boards_waiting += 1
    elif board.obstacle:
        report.boards_given_up += board.obstacle != Obstacle.NEEDS_PRESS
    elif board.message is None or board.shown != game.revision:
        yield "has a board that is out of date and not queued"


async def _ledger_adds_up(tx: Transaction, player_id: int) -> bool:
    """Whether the ledger gives the player's stored ratings. Ladders in a recount are skipped."""
    recounting = set(await tx.storage.recounts.waiting())
    replayed: dict[tuple[int, str], Standing] = {}
    for entry in await tx.storage.audit.ledger_of(player_id):
        if (key := (entry.place_id, entry.ladder)) not in recounting:
            replayed[key] = applied(entry, replayed.get(key))[1]
            if not math.isclose(replayed[key].rating, entry.rating_after):
                return False
    stored = await tx.storage.audit.standings_of(player_id)
    return stored.keys() - recounting == replayed.keys() and all(
        math.isclose(a, b)
        for key, standing in replayed.items()
        for a, b in zip(astuple(standing), astuple(stored[key]), strict=True)
    )
