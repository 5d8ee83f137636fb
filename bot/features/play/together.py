"""Playing together: voting on a move, and the count on the board."""

from functools import partial

from bot.chat.actions import MOVE
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.delivery.scheduler import Items, Scheduler
from bot.chat.delivery.tasks import wait_for_all
from bot.chat.games.catalogue import presenter_of
from bot.chat.parsing.durations import countdown, duration
from bot.chat.screen import Menu, Row, Screen
from bot.chat.text import Text, bold, joined, say
from bot.language import _
from bot.service.game import Game

MOST_PATHS_COUNTED, MOST_PATHS_LISTED = 3, 10


async def vote(call: Call, game_id: int, revision: int, move: str) -> Answer:
    ballot = await call.service.votes.cast(game_id, revision, call.visitor, move)
    receipt = say("You voted for {move}.", move=ballot.move)
    return Changed((ballot.game,), receipt) if ballot.is_shown else Screen(receipt)


async def due_votes(scheduler: Scheduler) -> Items:
    due = await scheduler.service.votes.due()
    return {("vote", game_id): partial(_attend_to, scheduler, game_id) for game_id in due}


async def _attend_to(scheduler: Scheduler, game_id: int) -> None:
    game = await scheduler.service.votes.attend_to(game_id)
    # The computer's turn shows the board when it is done, so one animation has both moves.
    work = (
        [scheduler.think(game_id)]
        if game.awaits_computer
        else scheduler.show_everywhere(game).values()
    )
    await wait_for_all(work)


def count_line(game: Game, now: float) -> Text:
    """The votes so far and when they close, or else a call to vote."""
    poll, presenter = game.record.poll, presenter_of(game.variant)
    if poll is None or not poll.tally:
        time = duration(game.record.vote_time)
        return say("🗳️ Anyone can vote. Voting ends {time} after the first vote.", time=time)
    shown = poll.tally if game.position.has_few_moves else poll.tally[:MOST_PATHS_COUNTED]
    counts = (joined(" ", [bold(presenter.brief(move)), f"×{votes}"]) for move, votes in shown)
    when = countdown(poll.ends_at, now)
    return say("🗳️ {counts}. Voting ends {when}.", counts=joined(" · ", counts), when=when)


def proposed_paths(game: Game) -> tuple[Row, ...]:
    """A menu of the moves that have votes, in a game with too many to have a button each."""
    if game.record.poll is None or not game.record.poll.tally or game.position.has_few_moves:
        return ()
    shorthand = partial(presenter_of(game.variant).shorthand, game.position)
    buttons = (
        MOVE.button(f"×{votes} {move}", game.id, game.revision, shorthand(move))
        for move, votes in game.record.poll.tally[:MOST_PATHS_LISTED]
    )
    return (Menu(_("Vote for a path"), tuple(buttons)),)
