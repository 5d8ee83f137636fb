"""Takes someone out of a tournament, or settles pairings without their games."""

from contextlib import suppress
from dataclasses import replace

from bot.features.tournaments.pairing.event import Verdict
from bot.features.tournaments.service.verdicts import outdate_card
from bot.service.game import Game
from bot.service.refusals import DamagedGame, NoSuchGame
from bot.service.repository import Transaction
from storage.records import Player
from storage.tournaments import PairingRecord, Ruling, Stage, Status, Tournament


async def withdraw(
    tx: Transaction, tournament: Tournament, player: Player, status: Status, by: int | None = None
) -> list[Game]:
    """Take a player out, forfeiting their pairing. Returns the game that this ended, if any."""
    entry = await tx.storage.entries.of_player(tournament, player.id)
    assert entry is not None
    await outdate_card(tx.storage, tournament.id, tx.now)
    if entry.number is None and status is Status.LEFT:
        await tx.storage.entries.remove(entry)
        return []
    await tx.storage.entries.save(replace(entry, status=status))
    for pairing in await tx.storage.pairings.unsettled(tournament.id):
        if entry.number and entry.number in {pairing.south, pairing.north}:
            if by and await plays_in(tx, tournament, pairing, by):
                return []  # or a moderator could win by banning their opponent
            is_south = pairing.south == entry.number
            verdict = Verdict.NORTH_BY_FORFEIT if is_south else Verdict.SOUTH_BY_FORFEIT
            game = await rule(tx, pairing, verdict, Ruling.WITHDRAWAL)
            # Someone who leaves resigns. If the player `by` removes them, the game is aborted.
            if game and status is Status.LEFT and (side := game.side_held_by(player)):
                return [await tx.save(game, game.left_by(side))]
            return await abort(tx, game, by)
    return []


async def plays_in(
    tx: Transaction, tournament: Tournament, pairing: PairingRecord, player_id: int
) -> bool:
    entry = await tx.storage.entries.of_player(tournament, player_id)
    return bool(entry and entry.number and entry.number in {pairing.south, pairing.north})


async def cancel(tx: Transaction, tournament: Tournament) -> list[PairingRecord]:
    """Mark the tournament cancelled, and return its unplayed pairings. Their games go on."""
    await tx.storage.tournaments.save(replace(tournament, stage=Stage.CANCELLED, deadline=None))
    await tx.storage.tournament_posts.outdate(tournament.id, tx.now)
    pairings = await tx.storage.pairings.unsettled(tournament.id)
    for pairing in pairings:
        unplayed = replace(pairing, verdict=Verdict.NOT_PLAYED, ruling=Ruling.UNPLAYED)
        await tx.storage.pairings.save(unplayed)
    return pairings


async def rule(
    tx: Transaction, pairing: PairingRecord, verdict: Verdict, ruling: Ruling
) -> Game | None:
    """Give a pairing its verdict by a ruling, and return its game if that is still in play."""
    await tx.storage.pairings.save(replace(pairing, verdict=verdict, ruling=ruling))
    return await live_game(tx, pairing)


async def live_game(tx: Transaction, pairing: PairingRecord) -> Game | None:
    with suppress(DamagedGame, NoSuchGame):
        game = await tx.game(pairing.game_id or 0)
        return game if game.turn else None
    return None


async def abort(tx: Transaction, game: Game | None, by: int | None) -> list[Game]:
    """Abort the game and return it, unless it is a rated game that `by` plays in."""
    if game is None:
        return []
    is_own = any(seat.player and seat.player.id == by for seat in game.record.seats)
    # Nobody ends a rated game of their own this way. It goes on, outside the tournament.
    if is_own and not (game.unrated or game.barely_begun):
        return []
    return [await tx.save(game, game.aborted())]
