"""Posts something from a private screen for the whole channel, in the channel's language."""

from collections.abc import Callable
from functools import partial

from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.screen import Attachment, Screen
from bot.chat.text import lines, say
from bot.features.learn import analysis, daily_puzzle, rated_puzzles, replay, review
from bot.features.learn.replay import animation
from bot.features.learn.review import quietly_reviewed
from bot.features.learn.service.puzzles import Puzzles
from bot.features.learn.service.rated_puzzles import RatedPuzzles
from bot.features.learn.wording import shared_by
from bot.games.position import Variant
from bot.service.refusals import Refusal
from bot.service.saved_lines import Bookmark, Cursor, Kind, SavedLine


async def _keeping_the_screen(call: Call, screen: Callable[[], Screen]) -> Answer:
    return await share(call, screen, say("Shared."))


async def gif(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    file = Attachment(f"mancala-{game.id}.gif", await animation(call, game))

    def screen() -> Screen:
        text = lines(replay.gif_caption(game), shared_by(call.visitor.player))
        return Screen(text, game=game.id, attachment=file)

    return await _keeping_the_screen(call, screen)


async def game_review(call: Call, game_id: int) -> Answer:
    found, visitor = await quietly_reviewed(call, game_id), call.visitor
    return await _keeping_the_screen(
        call, partial(review.shared, found, visitor.player, visitor.place)
    )


async def position(call: Call, bookmark: Bookmark) -> Answer:
    """Share a position and the moves that led to it, but not those tried afterwards."""
    own = await call.service.saved_lines.find(bookmark)
    cursor = Cursor.at_end(SavedLine(own.line, own.saved.bottom))
    await call.service.saved_lines.save(cursor.saved, call.visitor, Kind.SHARED)
    return await _keeping_the_screen(call, partial(analysis.shared, cursor, call.visitor.player))


async def daily_result(call: Call, day: int, game: Variant) -> Answer:
    puzzles, player, zone = (
        call.use(Puzzles),
        call.visitor.player,
        call.visitor.place.settings.zone,
    )
    daily = await puzzles.on(day, game, zone)
    if (solved := await puzzles.result(daily, player)) is None:
        raise no_puzzle_result()
    streak = await puzzles.streak(player, zone)
    return await _keeping_the_screen(
        call, partial(daily_puzzle.shared, daily, player, solved, streak)
    )


async def rated_result(call: Call, puzzle_id: int) -> Answer:
    found = await call.use(RatedPuzzles).get(call.visitor, puzzle_id)
    if found.solved is None:
        raise no_puzzle_result()
    return await _keeping_the_screen(
        call, partial(rated_puzzles.shared, found, call.visitor.player)
    )


def no_puzzle_result() -> Refusal:
    return Refusal("You have no counted answer to that puzzle to share.")
