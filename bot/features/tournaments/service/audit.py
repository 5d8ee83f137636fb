"""Checks a tournament against its games."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator

from bot.features.tournaments.pairing.event import Verdict
from bot.features.tournaments.service.reports import Report, report_on
from bot.features.tournaments.service.stages import podium
from bot.features.tournaments.service.verdicts import sides_of, verdict_of
from bot.service.refusals import DamagedGame, NoSuchGame
from bot.service.repository import GameRepository, Transaction
from storage.tournaments import PairingRecord, Stage

_PLAYED = {Verdict.SOUTH_WON, Verdict.DRAWN, Verdict.NORTH_WON}


async def tournament_faults(repository: GameRepository) -> list[str]:
    """Every tournament's faults. Each is read in a snapshot of its own."""
    faults, last = list[str](), 0
    while True:
        async with repository.reading() as tx:
            if not (found := await tx.storage.tournaments.ids_after(last, 1)):
                return faults
            [last] = found
            faults += [f"tournament #{last} {fault}" for fault in await _faults_of(tx, last)]


async def _faults_of(tx: Transaction, tournament_id: int) -> list[str]:
    try:
        tournament = await tx.storage.tournaments.get(tournament_id)
        assert tournament is not None
        report = await report_on(tx, tournament)
    except (ValueError, LookupError, TypeError) as error:
        return [f"can't be read ({type(error).__name__})"]
    faults = list(_structure_faults(report))
    for pairing in report.pairings:
        faults += [
            f"has a pairing in round {pairing.round} that {f}"
            async for f in _faults(tx, report, pairing)
        ]
    return faults


def _structure_faults(report: Report) -> Iterator[str]:
    tournament, pairings = report.tournament, report.pairings
    seats = Counter((p.round, number) for p in pairings for number in (p.south, p.north) if number)
    if any(count > 1 for count in seats.values()):
        yield "has someone with two opponents in one round"
    met = Counter(
        frozenset((p.south, p.north)) for p in pairings if p.verdict in _PLAYED and not p.ruling
    )
    if any(count > 1 for count in met.values()):
        yield "has two people who met twice"
    if max((pairing.round for pairing in pairings), default=0) != tournament.round:
        yield "is wrong about its round"
    is_playing = tournament.stage is Stage.PLAYING
    if any(not p.verdict and (p.round < tournament.round or not is_playing) for p in pairings):
        yield "has left a pairing without a result"
    won = podium(tournament, report.table) if tournament.stage is Stage.FINISHED else []
    if {s.entrant.number: s.rank for s in won} != {
        e.number: e.trophy for e in report.entries if e.trophy
    }:
        yield "has trophies that its standings don't give"


async def _faults(tx: Transaction, report: Report, pairing: PairingRecord) -> AsyncIterator[str]:
    if pairing.ruling:
        return
    if pairing.game_id is None:
        if pairing.verdict:
            yield "has a result but no game"
        return
    try:
        game = await tx.game(pairing.game_id)
    except (DamagedGame, NoSuchGame):
        return  # the game's own check reports it
    is_written_off = game.is_called_off and not pairing.verdict  # the deadline will settle it
    if not is_written_off and pairing.verdict != (None if game.turn else verdict_of(game, pairing)):
        yield "disagrees with its game"
    for side, number in sides_of(pairing, game.leg).items():
        seated, entered = game.seat(side).player, report.numbered[number].player
        if seated and entered and seated.id != entered.id:
            yield "was played by someone else"
