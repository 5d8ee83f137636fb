"""What a tournament's game means for its players and its pairing."""

from dataclasses import replace

from bot.features.tournaments.pairing.event import Format, Verdict
from bot.games.outcome import Reason
from bot.games.sides import Side
from bot.service import matches
from bot.service.game import Game
from storage.database import Storage
from storage.tournaments import Entry, PairingRecord, Stage, Status

EDITS_FREELY = 16
"""Players. With more, changes to a card wait, and are made together."""
SECONDS_A_PLAYER = 1 / 32
_MISSED = {Reason.NO_SHOW, Reason.ABANDONED}


def verdict_of(game: Game, pairing: PairingRecord) -> Verdict:
    """The pairing's verdict, from its last game, which has ended."""
    outcome = game.outcome
    if outcome is None or outcome.is_void:
        return Verdict.NOT_PLAYED
    winner = matches.leader(game) if game.leg else outcome.winner
    if game.is_decider:
        winner = winner or Side.NORTH
    if winner is None:
        return Verdict.DRAWN
    won_by_first = sides_of(pairing, leg=game.leg)[winner] == pairing.south
    if outcome.reason is Reason.NO_SHOW:
        return Verdict.SOUTH_BY_FORFEIT if won_by_first else Verdict.NORTH_BY_FORFEIT
    return Verdict.SOUTH_WON if won_by_first else Verdict.NORTH_WON


def sides_of(pairing: PairingRecord, leg: int = 1) -> dict[Side, int]:
    """Each side's entrant number in that leg. In a decider, the higher seed has South."""
    assert pairing.north is not None
    numbers = [pairing.south, pairing.north]
    if pairing.decider:
        numbers.sort()
    elif leg == 2:
        numbers.reverse()
    return dict(zip(Side, numbers, strict=True))


async def settle(storage: Storage, game: Game, now: float) -> None:
    """Store what a tournament's game that has just ended means for its players and its pairing."""
    tournament = await storage.tournaments.get(game.tournament_id or 0)
    if tournament is None or tournament.stage is not Stage.PLAYING:
        return
    pairing = await storage.pairings.playing(game.id)
    for side in Side:
        player = game.seat(side).player
        if entry := player and await storage.entries.of_player(tournament, player.id):
            await storage.entries.save(_attended(entry, game, side, is_ruled_on=pairing is None))
    if pairing is None:
        return
    if game.next_leg_id:
        await storage.pairings.save(replace(pairing, game_id=game.next_leg_id))
        return
    verdict, outcome = verdict_of(game, pairing), game.outcome
    is_cut_short = outcome and outcome.reason is Reason.ADJUDICATED
    if verdict is Verdict.DRAWN and tournament.format == Format.KNOCKOUT and not is_cut_short:
        await storage.pairings.save(replace(pairing, game_id=None, decider=True))
        return
    await storage.pairings.save(replace(pairing, verdict=verdict))
    await outdate_card(storage, tournament.id, now)


def _attended(entry: Entry, game: Game, side: Side, *, is_ruled_on: bool) -> Entry:
    """The entry after this game. Missing it withdraws them, unless they came to their last one.

    Resigning or agreeing a draw counts as coming, even before a first move.
    """
    reason = game.outcome.reason if game.outcome and not is_ruled_on else None
    has_won = game.outcome is not None and side is game.outcome.winner
    if reason in _MISSED and not (has_won or game.has_moved(side)):
        stays = entry.status is not Status.IN or (entry.showed_up and not entry.missed_last)
        return replace(entry, missed_last=True, status=entry.status if stays else Status.NO_SHOW)
    has_resigned = reason is Reason.RESIGNED and not has_won
    if game.has_shown_up(side) or has_resigned or reason is Reason.AGREED:
        return replace(entry, showed_up=True, missed_last=False)
    return entry


async def outdate_card(storage: Storage, tournament_id: int, now: float) -> None:
    """Queue an edit of the card, delayed in a big tournament so that changes share one edit."""
    players = await storage.entries.count(tournament_id)
    wait = players * SECONDS_A_PLAYER if players > EDITS_FREELY else 0
    await storage.tournament_posts.outdate(tournament_id, now + wait)
