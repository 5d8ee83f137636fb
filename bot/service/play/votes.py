"""Moves in a game that a channel plays together: each is put to a vote."""

from dataclasses import dataclass

from bot.games.errors import RulesError
from bot.service.clocks import DAY, MINUTE
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.moves import check_turn
from bot.service.refusals import Refusal
from bot.service.repository import GameRepository, Listener, Transaction

SHORTEST_VOTE, USUAL_VOTE, LONGEST_VOTE = 10, MINUTE, DAY

SHOWN_AT_ONCE = 3
"""The first few voters see their votes on the board at once."""
REDRAW_EVERY = 5.0
"""Seconds. Later votes are shown in batches, which keeps a crowd within the platforms' limits."""


@dataclass(frozen=True, slots=True)
class Ballot:
    game: Game
    move: str
    is_shown: bool
    """Whether the board shows it at once."""


class Votes:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def cast(self, game_id: int, revision: int, voter: Visitor, typed: str) -> Ballot:
        result: Ballot | Exception | None = None

        async def write(tx: Transaction) -> None:
            nonlocal result
            try:
                result = await _cast(tx, await tx.game(game_id), revision, voter, typed)
            except (Refusal, RulesError) as error:  # raised below, so the batch still commits
                result = error

        await self._games.batcher.save(write)
        if isinstance(result, Exception):
            raise result
        assert result is not None
        return result

    async def due(self) -> list[int]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.votes.due(tx.now)

    async def attend_to(self, game_id: int) -> Game:
        """Play the winning move if the vote has ended, or else have the board show the count."""
        async with self._games.writing() as tx:
            game = await tx.game(game_id)
            if game.record.poll and game.record.poll.ends_at <= tx.now:
                return await _close(tx, game)
            await _show(tx, game)
            return game


async def _cast(tx: Transaction, game: Game, revision: int, voter: Visitor, typed: str) -> Ballot:
    check_turn(game, revision, voter)
    await tx.check_not_banned(voter.player, voter.place)
    move, votes = game.position.play(game.position.read(typed)).move, tx.storage.votes
    is_new = await votes.cast(game.id, voter.player.id, move, tx.now + game.record.vote_time)
    game = await tx.game(game.id)
    assert game.record.poll is not None
    if await votes.all_are_back(game.id):
        return Ballot(await _close(tx, game), move, is_shown=True)
    is_among_the_first = is_new and sum(dict(game.record.poll.tally).values()) <= SHOWN_AT_ONCE
    # Where the bot isn't a member, only the press itself can edit the board.
    if is_shown := is_among_the_first or game.reply_only:
        await _show(tx, game)
    else:
        await votes.redraw_by(game.id, tx.now + REDRAW_EVERY)
    return Ballot(game, move, is_shown)


async def _show(tx: Transaction, game: Game) -> None:
    """Redraw the board. Its revision stays, so that the buttons in people's hands still work."""
    await tx.storage.votes.mark_redrawn(game.id)
    await tx.storage.boards.redraw(game.id, tx.now)


async def _close(tx: Transaction, game: Game) -> Game:
    assert game.record.poll is not None
    if not game.record.poll.tally:  # its only voters have been erased
        await tx.storage.votes.clear(game.id)
        await _show(tx, game)
        return game
    await tx.storage.votes.close(game.id)
    return await tx.save(game, game.after(game.position.play(game.record.poll.tally[0][0])))


class VoteListener(Listener):
    async def saved(self, tx: Transaction, before: Game, after: Game) -> None:
        if after.is_together and after.turn is None:
            await tx.storage.votes.clear(after.id)

    async def faults(self, repository: GameRepository) -> list[str]:
        async with repository.reading() as tx:
            games = await tx.storage.votes.left_over()
        return [f"game #{game} has votes, but is not being played together" for game in games]
