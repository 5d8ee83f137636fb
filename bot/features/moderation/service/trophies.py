"""Takes trophies from those whose games are voided, and gives them back if that is undone."""

from dataclasses import replace

from bot.features.tournaments.service.stages import award_trophies
from bot.service.repository import GameRepository, Transaction, writing_slice
from storage.moderation import LogEntry
from storage.tournaments import Entry, Stage


async def entries_affected(tx: Transaction, order: LogEntry) -> list[Entry]:
    """The tournament entries of the person who is voided, or of a voided game's winner.

    Their opponents lose nothing, although the games are voided for them too. Nobody else moves up,
    so a moderator who played in the tournament gains nothing.
    """
    tournaments, entries = tx.storage.tournaments, tx.storage.entries
    if order.undoes:
        voided = [e for t in await tournaments.voided_in(order.undoes) for e in await entries.of(t)]
        return [entry for entry in voided if order.undoes in entry.voided_by]
    found, reach = [], await tx.storage.places.get(order.place_id)
    if order.subject_id:
        played = await tournaments.played_by(order.subject_id, reach)
        found += [await entries.of_player(each, order.subject_id) for each in played]
    for game in await tx.sound_games([order.game] if order.game else []):
        side = game.outcome.winner if game.outcome else None
        winner = game.seat(side).player if side else None
        if winner and (tournament := await tournaments.get(game.tournament_id or 0)):
            found.append(await entries.of_player(tournament, winner.id))
    return list(filter(None, found))


async def change_trophies(repository: GameRepository, order: LogEntry) -> None:
    """Carry out a voiding or its undoing, one tournament at a time. It is safe to repeat."""
    async with repository.reading() as tx:
        affected = await entries_affected(tx, order)
    for entry in affected:
        async with writing_slice(repository) as tx:
            if tournament := await tx.storage.tournaments.get(entry.tournament_id):
                current = await tx.storage.entries.numbered(tournament, entry.number or 0)
                orders = {*current.voided_by}
                orders = orders - {order.undoes} if order.undoes else orders | {order.id}
                await tx.storage.entries.save(replace(current, voided_by=tuple(sorted(orders))))
                if tournament.stage is Stage.FINISHED:
                    await award_trophies(tx, tournament)
