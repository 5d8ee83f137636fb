"""Learning from games: hints, reviews and their mistakes, replays and the last turn."""

from contextlib import suppress
from functools import partial

from bot.chat.actions import unknown_control
from bot.chat.call import Answer, Call, Download, Revised
from bot.chat.games.catalogue import presenter_of
from bot.chat.handlers.exercises import await_move, keep_lines, stop_awaiting
from bot.chat.platform import Undeliverable
from bot.chat.screens.play.board import bottom_of
from bot.chat.screens.study import advice as advice_screens
from bot.chat.screens.study import replay as replay_screens
from bot.chat.screens.study import review as review_screens
from bot.chat.screens.study.explanation import line_step
from bot.chat.screens.study.mistakes import MistakeScreens
from bot.chat.text import say
from bot.render.replay.animation import replay_gif
from bot.service.game import Game
from bot.service.matches import final_outcome
from bot.service.study.reviews import Review
from bot.service.study.saved_lines import Bookmark

REPORTS = 3
"""Slack lets a request be answered five times: these, the result, and one to spare."""
SECONDS_BETWEEN_REWRITES, SECONDS_BETWEEN_MESSAGES = 2.0, 15.0


async def hint(call: Call, game_id: int, revision: int) -> Answer:
    game, advice = await call.service.hints.give(game_id, revision, call.visitor)
    bottom = bottom_of(game, call.visitor.place)
    await keep_lines(call, advice_screens.comparison_for(game, advice, bottom))
    return advice_screens.hint(game, advice, bottom)


async def line(call: Call, bookmark: Bookmark) -> Answer:
    return line_step(await call.service.saved_lines.find(bookmark))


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
    found = await call.service.reviews.of(game, call.visitor, reporter)
    screen = review_screens.overview(found, call.visitor.player)
    return Revised(screen) if reporter.can_rewrite else screen


async def quietly_reviewed(call: Call, game_id: int) -> Review:
    """For a press on a review, which has been made already."""

    async def no_report(_done: int, _total: int) -> None:
        pass

    game = await call.service.history.game(call.visitor, game_id)
    return await call.service.reviews.of(game, call.visitor, no_report)


async def review_move(call: Call, game_id: int, index: int) -> Answer:
    found, place = await quietly_reviewed(call, game_id), call.visitor.place
    if index >= len(found.verdicts):
        raise unknown_control()
    explanation = await call.service.reviews.explain(found, index, call.visitor)
    await keep_lines(call, review_screens.comparison_for(found, index, place, explanation))
    onward = [at for at in found.to_learn_from(call.visitor.player) if at > index][:1]
    return review_screens.review_move(found, index, place, explanation, next(iter(onward), None))


async def mistake(call: Call, game_id: int, index: int, entered: str) -> Answer:
    found, reviews = await quietly_reviewed(call, game_id), call.service.reviews
    if index not in (series := found.to_learn_from(call.visitor.player)):
        raise unknown_control()
    screens = MistakeScreens(found, index, series)
    move = presenter_of(found.game.variant).whole_move(screens.line.start, entered)
    await await_move(call, screens.line, screens.entry)
    if move is None:
        return screens.task(entered)
    verdict = await reviews.retry(found, index, move, call.visitor)
    if verdict.cost:
        return screens.wrong(verdict, await reviews.punishment(found, index, move, call.visitor))
    await stop_awaiting(call)
    explanation = await reviews.explain(found, index, call.visitor, move)
    return screens.solved(await keep_lines(call, screens.comparison(explanation)))


async def step(call: Call, game_id: int, shown: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return replay_screens.step(game, shown, call.visitor.place)


async def last_turn(call: Call, game_id: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    skipped = replay_screens.before_last_turn(game)
    return replay_screens.turn_step(game, skipped, 1, call.visitor.place)


async def turn_step(call: Call, game_id: int, skipped: int, shown: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    return replay_screens.turn_step(game, skipped, shown, call.visitor.place)


async def turn_gif(call: Call, game_id: int, skipped: int) -> Answer:
    game = await call.service.history.with_moves(call.visitor, game_id)
    content = await animation(call, game, min(skipped, replay_screens.before_last_turn(game)))
    text = say("Here is the last turn of game #{number}.", number=game.id)
    return Download(text, f"mancala-{game.id}-turn.gif", content)


async def gif(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    name = f"mancala-{game.id}.gif"
    return Download(replay_screens.gif_caption(game), name, await animation(call, game))


async def animation(call: Call, game: Game, skipping: int = 0) -> bytes:
    bottom = bottom_of(game, call.visitor.place)
    drawing = partial(replay_gif, game.line, bottom, final_outcome(game), skipping)
    return await call.service.computer.in_background(drawing, call.visitor)
