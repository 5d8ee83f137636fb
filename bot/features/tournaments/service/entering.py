"""Joining a tournament, checking in, and leaving."""

from dataclasses import replace

from bot.features.tournaments.pairing.event import MOST_PLAYERS, Format
from bot.features.tournaments.service.stages import rating_of
from bot.features.tournaments.service.verdicts import outdate_card
from bot.features.tournaments.service.withdrawal import withdraw
from bot.language import N_
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import Refusal, Step
from bot.service.repository import Transaction
from bot.service.service import Service
from storage.records import Player
from storage.tournaments import Entry, Stage, Status, Tournament

TOURNAMENTS = Step("Tournaments", "tournament list")
_STAGES = {
    Stage.OPEN: N_("That tournament hasn't started yet."),
    Stage.CHECK_IN: N_("That tournament hasn't started yet."),
    Stage.PLAYING: N_("That tournament is already under way."),
    Stage.FINISHED: N_("That tournament is over."),
    Stage.CANCELLED: N_("That tournament was called off."),
    Stage.LAPSED: N_("That tournament was called off."),
}


def wrong_stage(stage: Stage) -> Refusal:
    return Refusal(_STAGES[stage])


def not_entered(player: Player) -> Refusal:
    return Refusal("{name} isn't playing in that tournament.", name=player)


def takes_entries(tournament: Tournament) -> bool:
    """Whether people can still join: before the start, or up to halfway through a Swiss."""
    if tournament.stage is not Stage.PLAYING:
        return tournament.deadline is not None
    return tournament.format == Format.SWISS and 2 * tournament.round <= tournament.rounds


async def live_tournament(tx: Transaction, tournament_id: int, visitor: Visitor) -> Tournament:
    tournament = await tournament_here(tx, tournament_id, visitor)
    if tournament.deadline is None:
        raise wrong_stage(tournament.stage)
    return tournament


async def tournament_here(tx: Transaction, tournament_id: int, visitor: Visitor) -> Tournament:
    """Load a tournament of the visitor's own channel only, as numbers are easy to guess."""
    tournament = await tx.storage.tournaments.get(tournament_id)
    if tournament is None or tournament.place.id != visitor.place.id:
        raise Refusal(
            "There is no tournament #{number} in this channel.", TOURNAMENTS, number=tournament_id
        )
    return tournament


class Entering:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def join(self, tournament_id: int, visitor: Visitor) -> Tournament:
        """Enter the visitor in the tournament. During check-in, this checks them in too."""
        async with self._games.writing() as tx:
            tournament = await live_tournament(tx, tournament_id, visitor)
            await tx.check_not_banned(visitor.player, visitor.place)
            is_checking_in = tournament.stage is Stage.CHECK_IN
            entry = await tx.storage.entries.of_player(tournament, visitor.player.id)
            if entry is None:
                await tx.storage.entries.add(await _new_entry(tx, tournament, visitor))
            elif entry.status is not Status.IN:
                raise Refusal("You are out of that tournament, and can't come back.")
            elif is_checking_in and not entry.checked_in:
                await tx.storage.entries.save(replace(entry, checked_in=True))
            else:
                raise Refusal("You are in already.")
            await outdate_card(tx.storage, tournament.id, tx.now)
            return tournament

    async def leave(self, tournament_id: int, visitor: Visitor) -> list[Game]:
        async with self._games.writing() as tx:
            tournament = await _entered(tx, tournament_id, visitor)
            return await withdraw(tx, tournament, visitor.player, Status.LEFT)

    async def check_leave(self, tournament_id: int, visitor: Visitor) -> Tournament:
        async with self._games.reading() as tx:
            return await _entered(tx, tournament_id, visitor)


async def _entered(tx: Transaction, tournament_id: int, visitor: Visitor) -> Tournament:
    tournament = await live_tournament(tx, tournament_id, visitor)
    entry = await tx.storage.entries.of_player(tournament, visitor.player.id)
    if entry is None or entry.status is not Status.IN:
        raise not_entered(visitor.player)
    return tournament


async def _new_entry(tx: Transaction, tournament: Tournament, visitor: Visitor) -> Entry:
    if not takes_entries(tournament):
        raise wrong_stage(tournament.stage)
    count = await tx.storage.entries.count(tournament.id)
    if count >= (most := MOST_PLAYERS[Format(tournament.format or Format.SWISS)]):
        raise Refusal("That tournament is full, with {most} players.", most=most)
    return Entry(
        tournament_id=tournament.id,
        player=visitor.player,
        number=count + 1 if tournament.stage is Stage.PLAYING else None,
        rating=await rating_of(tx, tournament, visitor.player),
        first_round=tournament.round + 1,
        checked_in=tournament.stage is Stage.CHECK_IN,
    )
