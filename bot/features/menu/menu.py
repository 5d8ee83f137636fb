"""The menu, which leads everywhere."""

from collections.abc import Sequence

from bot.ai.teaching.finding import PUZZLE_GAMES
from bot.chat.actions import GO
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.labels import app_title
from bot.chat.screen import Button, Screen, Tone, page
from bot.chat.text import Text, say
from bot.features.account.actions import SETTING
from bot.features.ladder.actions import LADDER, to_stats
from bot.features.learn import lessons
from bot.features.learn.actions import ANALYSE, PUZZLE
from bot.features.learn.service.lessons import Lessons
from bot.features.menu import actions
from bot.features.play.actions import TABLES, to_games, to_play_a_friend, to_play_the_computer
from bot.features.play.lobby import awaits, continue_buttons, declined_line, game_line
from bot.features.play.starting import can_challenge
from bot.features.tournaments.actions import to_tournaments
from bot.games.catalogue import DEFAULT
from bot.games.position import Variant
from bot.language import _
from bot.service.play.lobby import OpenGame

MOST_WAITING = 3


async def open_menu(call: Call, game: Variant | None = None) -> Answer:
    variant, visitor = game or call.default_game, call.visitor
    games = await call.service.lobby.open_games(visitor)
    waiting = [each for each in games if awaits(each.game, visitor.player)]
    is_new = not games and await _is_new(call)
    resume = _resume(call, waiting)
    tone = Tone.PLAIN if resume else Tone.PRIMARY
    friend = [to_play_a_friend(tone)] if can_challenge(call) else []
    rows = (
        resume,
        (*friend, to_play_the_computer(tone)),
        (
            actions.LEARN.button(_("Learn"), tone=Tone.PRIMARY if is_new else Tone.PLAIN),
            to_puzzle(variant),
        ),
        (
            LADDER.button(_("Leaderboard"), variant.game, "channel", 1),
            actions.MENU_MORE.button(_("More"), variant.id),
        ),
    )
    return page(
        app_title(),
        declined_line(await call.service.blocks.who_declined(visitor)),
        *([game_line(each, visitor) for each in waiting[:MOST_WAITING]] or [pitch()]),
        say("New to it? Press **Learn** for a first lesson.") if is_new else None,
        rows=rows,
    )


def _resume(call: Call, waiting: Sequence[OpenGame]) -> tuple[Button, ...]:
    shown = continue_buttons(waiting[:MOST_WAITING], call.visitor)
    return (*shown, to_games()) if waiting[MOST_WAITING:] else shown


async def _is_new(call: Call) -> bool:
    if await call.service.lobby.has_played(call.visitor):
        return False
    return not await call.use(Lessons).done(call.visitor, (await lessons.current_game(call)).game)


async def learn(call: Call) -> Answer:
    """The first lesson for someone who has never played, and otherwise the list."""
    if await _is_new(call):
        return await lessons.next_lesson(call, await lessons.current_game(call))
    return await lessons.lessons(call)


async def more(_call: Call, variant: Variant) -> Screen:
    rows = (
        (to_games(), TABLES.button(_("Tables")), to_tournaments()),
        (to_stats(), GO.button(_("History"), "history"), ANALYSE.button(_("Analyse"), variant.id)),
        (SETTING.button(_("Settings"), ""), actions.to_help(), GO.button(_("Back"), "menu")),
    )
    return page(app_title(), rows=rows)


def pitch() -> Text:
    return say("Sow seeds around the board, and gather more than your opponent.")


def to_puzzle(variant: Variant) -> Button:
    return PUZZLE.button(_("Puzzle"), variant.game if variant.game in PUZZLE_GAMES else DEFAULT.id)
