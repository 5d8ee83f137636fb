"""Posts something from a private screen for the whole channel, in the channel's language."""

from collections.abc import Callable
from functools import partial

from bot.chat.call import Answer, Call, Shared
from bot.chat.handlers.studying import animation, quietly_reviewed
from bot.chat.screen import Attachment, Screen
from bot.chat.screens.study import analysis, puzzle, rated_puzzle, replay, review
from bot.chat.screens.study.wording import shared_by
from bot.chat.text import Text, lines, say
from bot.games.position import Variant
from bot.language import language_of, speaking
from bot.service.refusals import Refusal
from bot.service.study.saved_lines import Bookmark, Cursor, Kind, SavedLine


async def shared(call: Call, screen: Callable[[], Screen], receipt: Text | None = None) -> Answer:
    place = call.visitor.place
    async with call.service.games.reading(snapshot=False) as tx:
        await tx.check_not_banned(call.visitor.player, place)
    with speaking(language_of(place.settings.language, call.board_language, place.server_locale)):
        return Shared(screen(), receipt)


async def _keeping_the_screen(call: Call, screen: Callable[[], Screen]) -> Answer:
    return await shared(call, screen, say("Shared."))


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
    """Only the moves that led to it go with it, and not what the person tried afterwards."""
    own = await call.service.saved_lines.find(bookmark)
    cursor = Cursor.at_end(SavedLine(own.line, own.saved.bottom))
    await call.service.saved_lines.save(cursor.saved, call.visitor, Kind.SHARED)
    return await _keeping_the_screen(call, partial(analysis.shared, cursor, call.visitor.player))


async def daily_result(call: Call, day: int, game: Variant) -> Answer:
    puzzles, player, zone = (
        call.service.puzzles,
        call.visitor.player,
        call.visitor.place.settings.zone,
    )
    daily = await puzzles.on(day, game, zone)
    if (solved := await puzzles.result(daily, player)) is None:
        raise no_puzzle_result()
    streak = await puzzles.streak(player, zone)
    return await _keeping_the_screen(call, partial(puzzle.shared, daily, player, solved, streak))


async def rated_result(call: Call, puzzle_id: int) -> Answer:
    found = await call.service.rated_puzzles.get(call.visitor, puzzle_id)
    if found.solved is None:
        raise no_puzzle_result()
    return await _keeping_the_screen(call, partial(rated_puzzle.shared, found, call.visitor.player))


def no_puzzle_result() -> Refusal:
    return Refusal("You have no counted answer to that puzzle to share.")
