"""A player's finished games, and one of them in full."""

import textwrap

from bot.chat import actions
from bot.chat.games.catalogue import title_of
from bot.chat.language import N_, _, translate
from bot.chat.screen import Screen
from bot.chat.screens.paging import pager
from bot.chat.screens.play.board import figure_of, heading
from bot.chat.screens.play.lobby import opponent_name
from bot.chat.screens.play.narration import result_line
from bot.chat.text import Moment, Text, bold, joined, lines, paragraphs, say
from bot.service.game import Game
from bot.service.study.history import HistoryPage
from storage.records import Place, Player, Result

MOVE_TEXT_A_PAGE = 700
"""Characters. With escapes and a text board, a page still fits in a Discord message."""

_RESULTS: dict[Result | None, str] = {
    Result.WIN: N_("won"),
    Result.ASSISTED_WIN: N_("won with help"),
    Result.DRAW: N_("drew"),
    Result.LOSS: N_("lost"),
}


def listing(player: Player, page: HistoryPage) -> Screen:
    name = bold(player.name)
    if not page.games:
        return Screen(say("{name} hasn't finished a game in this channel yet.", name=name))
    count = f"{page.number}/{page.pages}" if page.pages > 1 else None
    title = joined(" · ", [say("Finished games of {name}", name=name), count])
    buttons = tuple(
        actions.PAST_GAME.button(f"#{game.id}", game.id, player.id, page.number, 1)
        for game in page.games
    )
    return Screen(
        lines(title, *(_line(game, player) for game in page.games)),
        rows=(buttons, pager(page.number, page.pages, actions.HISTORY, player.id)),
    )


def _line(game: Game, player: Player) -> Text:
    side = game.side_held_by(player)
    assert side is not None
    facts = {"game": title_of(game.variant), "opponent": opponent_name(game, player)}
    return joined(
        " · ",
        [
            _("#{number} {game} with {opponent}", number=game.id, **facts),
            bold(translate(_RESULTS[game.seat(side).result])),
            Moment(game.ended_at) if game.ended_at else None,
        ],
    )


def past_game(game: Game, place: Place, listed: tuple[int, int], page: int) -> Screen:
    """`listed` is the player and the page of the list that led here."""
    assert game.outcome is not None
    moves = " ".join(game.line.moves)
    parts = textwrap.wrap(moves, MOVE_TEXT_A_PAGE, break_on_hyphens=False) or [_("none")]
    page = max(1, min(page, len(parts)))
    title = _("Moves") if len(parts) == 1 else f"{_('Moves')} {page}/{len(parts)}"
    text = paragraphs(
        lines(heading(game, place), result_line(game, game.outcome)),
        lines(bold(title), parts[page - 1]),
    )
    rows = (
        pager(page, len(parts), actions.PAST_GAME, game.id, *listed),
        (
            actions.HISTORY.button(_("Back"), *listed),
            actions.REVIEW.button(_("Review"), game.id),
            actions.STEP.button(_("Replay"), game.id, 0),
        ),
    )
    return Screen(text, figure_of(game, place), rows, str(game.position))
