"""Draws and takebacks, which one side proposes and the other answers."""

from dataclasses import replace

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service import refusals
from bot.service.game import Game, Proposal
from bot.service.people import Visitor
from bot.service.repository import GameRepository
from storage.records import Phase


class Proposals:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def propose(self, game_id: int, revision: int, visitor: Visitor, what: Proposal) -> Game:
        """Offering a draw to someone who has offered one accepts it."""

        def proposed(game: Game) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            check_proposal(game, side, what)
            if game.computer:
                return _granted(Game(replace(game.record, assisted=True)), what, side)
            if what is Proposal.DRAW and game.proposal == (what, side.opponent):
                return _granted(game, what, side)
            check_none_waiting(game, side)
            # Each proposal redraws the board, so endless ones could keep an opponent from moving.
            if game.record.proposed_by == side:
                raise refusals.ProposalDeclined
            return Game(replace(game.record, proposal=what, proposed_by=side))

        return await self._games.change(game_id, proposed)

    async def answer(self, game_id: int, revision: int, visitor: Visitor, *, agreed: bool) -> Game:
        def answered(game: Game) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            if game.proposal is None:
                raise refusals.StaleControl
            what, proposer = game.proposal
            if proposer is side:
                raise refusals.NotYoursToAnswer
            if agreed:
                return _granted(game, what, proposer)
            return Game(replace(game.record, proposal=None))

        return await self._games.change(game_id, answered)


def check_proposal(game: Game, side: Side, what: Proposal) -> None:
    if what is Proposal.DRAW:
        if game.computer:
            raise refusals.ComputerPlaysOn
    elif not game.unrated:
        raise refusals.RatedTakeback
    elif all(played.side is not side for played in game.history):
        raise refusals.NothingToTakeBack


def check_none_waiting(game: Game, side: Side | None) -> None:
    """Refuse, saying what is waiting, if either side has a proposal that is unanswered."""
    if game.proposal:
        what, proposer = game.proposal
        refusal = refusals.AlreadyProposed if proposer is side else refusals.ProposalPending
        raise refusal(is_draw=what is Proposal.DRAW)


def _granted(game: Game, what: Proposal, proposer: Side) -> Game:
    if what is Proposal.DRAW:
        return game.finished(Outcome(None, Reason.AGREED))
    last = max(index for index, played in enumerate(game.history) if played.side is proposer)
    return Game(
        replace(game.record, moves=game.record.moves[:last], proposal=None, proposed_by=None)
    )
