"""Draws and takebacks, which one side proposes and the other answers."""

from dataclasses import replace

from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.game import Game, Proposal
from bot.service.people import Visitor
from bot.service.refusals import RESIGN, Refusal, StaleControl, Step, no_help_together
from bot.service.repository import GameRepository
from storage.records import Phase


class Proposals:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def propose(self, game_id: int, revision: int, visitor: Visitor, what: Proposal) -> Game:
        """Offer a draw or ask for a takeback. A draw offer accepts the opponent's, if any."""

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
                raise Refusal(
                    "Your opponent declined your last request. You can ask again after a move."
                )
            return Game(replace(game.record, proposal=what, proposed_by=side))

        return await self._games.change(game_id, proposed)

    async def answer(self, game_id: int, revision: int, visitor: Visitor, *, agreed: bool) -> Game:
        def answered(game: Game) -> Game:
            side = game.side_of(visitor)
            game.expect(Phase.PLAYING, revision)
            if game.proposal is None:
                raise StaleControl
            what, proposer = game.proposal
            if proposer is side:
                raise Refusal("Only your opponent can answer that.")
            if agreed:
                return _granted(game, what, proposer)
            return Game(replace(game.record, proposal=None))

        return await self._games.change(game_id, answered)


def check_proposal(game: Game, side: Side, what: Proposal) -> None:
    if game.is_together:
        raise no_help_together()
    if what is Proposal.DRAW:
        if game.computer:
            raise Refusal(
                "The computer always plays on. You can resign or take back.",
                RESIGN,
                Step("Takeback", "takeback #{number}"),
                number=game.id,
            )
    elif not game.unrated:
        raise Refusal("Moves can be taken back only in casual games.")
    elif all(played.side is not side for played in game.history):
        raise Refusal("You have no move to take back.")


def check_none_waiting(game: Game, side: Side | None) -> None:
    """Refuse, saying what is waiting, if either side has a proposal that is unanswered."""
    board = Step("Show the board", "board")
    match game.proposal:
        case Proposal.DRAW, proposer if proposer is side:
            raise Refusal("Your draw offer is still waiting for your opponent's answer.")
        case Proposal.TAKEBACK, proposer if proposer is side:
            raise Refusal("Your takeback request is still waiting for your opponent's answer.")
        case Proposal.DRAW, _:
            raise Refusal("Your opponent has offered a draw. Accept or decline that first.", board)
        case Proposal.TAKEBACK, _:
            raise Refusal(
                "Your opponent has asked for a takeback. Accept or decline that first.", board
            )


def _granted(game: Game, what: Proposal, proposer: Side) -> Game:
    if what is Proposal.DRAW:
        return game.finished(Outcome(None, Reason.AGREED))
    last = max(index for index, played in enumerate(game.history) if played.side is proposer)
    return Game(
        replace(game.record, moves=game.record.moves[:last], proposal=None, proposed_by=None)
    )
