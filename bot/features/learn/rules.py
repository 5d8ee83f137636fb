"""How to play: a game's rules, a page at a time."""

from bot.ai.levels import Level
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.navigation import other_games, pager, to_menu
from bot.chat.screen import Row, Screen, Tone
from bot.chat.text import bold, joined, lines
from bot.features.learn import actions
from bot.features.learn.actions import to_lessons
from bot.features.play.actions import to_computer
from bot.games.catalogue import OFFERED
from bot.games.position import Variant, replay
from bot.language import _


async def rules(call: Call, game: Variant | None = None, page: int = 1) -> Answer:
    return rules_page(game or call.default_game, page)


def rules_page(variant: Variant, page: int) -> Screen:
    presenter = presenter_of(variant)
    pages = presenter.rules_pages(variant)
    page = max(1, min(page, len(pages)))
    shown = pages[page - 1]
    history = replay(shown.position, shown.moves)
    title = bold(_("{game}: {topic}", game=title_of(variant), topic=shown.title))
    text = lines(joined(" · ", [title, f"{page}/{len(pages)}"]), shown.body)
    is_last = page == len(pages)
    play = [to_computer(_("Play the computer"), Level.EASY, variant)] if is_last else []
    rows: list[Row] = [
        (*pager(page, len(pages), actions.RULES, variant.id), to_menu()),
        (to_lessons(variant, tone=Tone.PRIMARY if is_last else Tone.PLAIN), *play),
    ]
    if page == 1:
        rows.append(other_games(variant, actions.RULES, 1, among=OFFERED))
    return Screen(text, presenter.animation(shown.position, history), tuple(rows))
