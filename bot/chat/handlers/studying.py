"""Getting better: hints, reviews, replays and the daily puzzle."""

from contextlib import suppress
from functools import partial

from bot.ai.catalogue import SOLVED
from bot.chat.call import Answer, Call, Download, Revised
from bot.chat.input_errors import UnknownControl
from bot.chat.platform import Undeliverable
from bot.chat.screens.play.board import bottom_of
from bot.chat.screens.study import advice as advice_screens
from bot.chat.screens.study import puzzle as puzzle_screens
from bot.chat.screens.study import replay as replay_screens
from bot.chat.screens.study import review as review_screens
from bot.chat.text import say
from bot.games.catalogue import DEFAULT
from bot.games.position import Variant
from bot.render.replay.animation import replay_gif

REPORTS = 3
"""Slack lets a request be answered five times: these, the result, and one to spare."""
SECONDS_BETWEEN_REWRITES, SECONDS_BETWEEN_MESSAGES = 2.0, 15.0


async def hint(call: Call, game_id: int, revision: int) -> Answer:
    game, advice = await call.service.hints.give(game_id, revision, call.visitor)
    return advice_screens.hint(game, advice, bottom_of(game, call.visitor.place))


class _Reporter:
    """Shows progress in one private message, or in new ones where that can't be rewritten."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._reports = 0
        self._reported_at = float("-inf")

    @property
    def can_rewrite(self) -> bool:
        pressed = self._call.request.pressed
        return pressed.private if pressed else self._reports > 0

    async def __call__(self, done: int, total: int) -> None:
        now, reply = self._call.service.clock(), self._call.request.reply
        is_due = done * REPORTS >= self._reports * total and done < total
        pause = SECONDS_BETWEEN_REWRITES if self.can_rewrite else SECONDS_BETWEEN_MESSAGES
        # It would stay on the screen, saying that the review is still under way.
        is_stuck = not self._call.request.can_rewrite and self._call.request.pressed is None
        if is_due and not is_stuck and now - self._reported_at >= pause:
            show = reply.replace if self.can_rewrite else reply.tell
            self._reports, self._reported_at = self._reports + 1, now
            with suppress(Undeliverable):  # the result may still get through
                await show(review_screens.progress(done, total))


async def review(call: Call, number: int | None = None) -> Answer:
    history, reporter = call.service.history, _Reporter(call)
    game = await (
        history.latest(call.visitor) if number is None else history.game(call.visitor, number)
    )
    screen = review_screens.overview(await call.service.reviews.of(game, call.visitor, reporter))
    return Revised(screen) if reporter.can_rewrite else screen


async def review_move(call: Call, game_id: int, index: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    if index >= len(game.line.moves):
        raise UnknownControl
    found = await call.service.reviews.of(game, call.visitor, _Reporter(call))
    return review_screens.review_move(found, index, call.visitor.place)


async def step(call: Call, game_id: int, shown: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return replay_screens.step(game, shown, call.visitor.place)


async def gif(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    bottom = bottom_of(game, call.visitor.place)
    drawing = partial(replay_gif, game.line, bottom, game.outcome)
    content = await call.service.computer.in_background(drawing, call.visitor)
    return Download(
        say("Here is game #{number}.", number=game.id), f"mancala-{game.id}.gif", content
    )


async def puzzle(call: Call, game: Variant | None = None) -> Answer:
    usual = call.default_game if call.default_game.id in SOLVED else DEFAULT
    daily = await call.service.puzzles.todays(game or usual, call.visitor.place.settings.zone)
    return puzzle_screens.puzzle(daily, public=False)


async def solve(call: Call, day: int, game: Variant, move: str) -> Answer:
    return puzzle_screens.solution(await call.service.puzzles.answer(day, game, move, call.visitor))
