"""The finished games of a player or a channel, and one of them in full."""

import textwrap

from bot.chat import screen
from bot.chat.actions import GO
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import ladder_title
from bot.chat.names import level_name, names_in
from bot.chat.navigation import pager, to_menu
from bot.chat.platform import Account
from bot.chat.screen import Button, Screen
from bot.chat.text import (
    Moment,
    Piece,
    SmallPrint,
    Table,
    Text,
    bold,
    code,
    joined,
    lines,
    paragraphs,
    say,
)
from bot.features.ladder import actions
from bot.features.ladder.stats import subject
from bot.features.learn.actions import RECORD, REVIEW, STEP
from bot.features.play.actions import to_new_game
from bot.features.play.board import figure_of, heading
from bot.features.play.lobby import opponent_name
from bot.features.play.result import is_voided, result_lines, voided_note
from bot.games.sides import Side
from bot.language import N_, _, translate
from bot.service.game import Game
from bot.service.history import HistoryPage
from storage.records import Place, Player, Result

MOVE_TEXT_A_PAGE = 700
"""Characters. With escapes and a text board, a page still fits in a Discord message."""

_RESULTS: dict[Result | None, str] = {
    Result.WIN: N_("won"),
    Result.ASSISTED_WIN: N_("won*"),
    Result.DRAW: N_("drew"),
    Result.LOSS: N_("lost"),
}


async def history(call: Call, user: Account | None = None, scope: bool = False) -> Answer:
    return await history_page(call, 0 if scope and not user else (await subject(call, user)).id, 1)


async def history_page(call: Call, player_id: int, page: int) -> Answer:
    if not player_id:
        return _channel_listing(await call.service.history.of_channel(call.visitor, page))
    player = await call.service.people.member(call.visitor.place, player_id)
    found = await call.service.history.page(call.visitor, player, page)
    return _listing(player, found)


async def past_game(call: Call, game_id: int, player_id: int, listed: int, page: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return _game_screen(game, call.visitor.place, (player_id, listed), page)


def _listing(player: Player, page: HistoryPage) -> Screen:
    title = _("Finished games of {name}", name=player.name)
    if not page.games:
        none = say("{name} hasn't finished a game in this channel yet.", name=bold(player.name))
        return screen.page(title, none, rows=[(to_new_game(), _to_channel(), to_menu())])
    headings = ("#", _("Game"), _("Result"), _("Opponent"))
    table = Table(headings, tuple(_cells(game, player) for game in page.games), "><<<")
    helped = any(Result.ASSISTED_WIN is _result(game, player) for game in page.games)
    buttons = tuple(
        actions.PAST_GAME.button(f"#{game.id}", game.id, player.id, page.number, 1)
        for game in page.games
    )
    return screen.page(
        title,
        table,
        SmallPrint(_("* with a hint or a takeback")) if helped else None,
        SmallPrint(f"{page.number}/{page.pages}") if page.pages > 1 else None,
        rows=(
            buttons,
            (*pager(page.number, page.pages, actions.HISTORY, player.id), _to_channel(), to_menu()),
        ),
    )


def _to_channel() -> Button:
    return actions.HISTORY.button(_("Whole channel"), 0, 1)


def _channel_listing(page: HistoryPage) -> Screen:
    buttons = (actions.PAST_GAME.button(f"#{g.id}", g.id, 0, page.number, 1) for g in page.games)
    mine = GO.button(_("My history"), "history")
    return screen.page(
        _("Finished games in this channel"),
        *summaries(page),
        rows=(
            tuple(buttons),
            (*pager(page.number, page.pages, actions.HISTORY, 0), mine, to_menu()),
        ),
    )


def summaries(page: HistoryPage) -> list[Piece | None]:
    if not page.games:
        return [say("No game has been finished in this channel yet.")]
    count = SmallPrint(f"{page.number}/{page.pages}") if page.pages > 1 else None
    return [*map(summary, page.games), count]


def summary(game: Game) -> Text:
    winner = game.outcome and game.outcome.winner
    first, names = winner or Side.SOUTH, names_in(game)
    facts = {"one": names[first], "other": names[first.opponent]}
    result = (
        say("{one} beat {other}", **facts) if winner else say("{one} drew with {other}", **facts)
    )
    return joined(" · ", [f"#{game.id} {ladder_title(game.variant.game)}", result])


def _result(game: Game, player: Player) -> Result | None:
    side = game.side_held_by(player)
    assert side is not None
    return game.seat(side).result


def _cells(game: Game, player: Player) -> tuple[str, ...]:
    level = game.level(game.computer) if game.computer else None
    opponent = f"🤖 {level_name(level)}" if level else opponent_name(game, player)
    result = translate(_RESULTS[_result(game, player)])
    return str(game.id), ladder_title(game.variant.game), result, opponent


def _game_screen(game: Game, place: Place, listed: tuple[int, int], page: int) -> Screen:
    """A finished game and a page of its moves. `listed` is the player and page to go back to."""
    moves = " ".join(game.line.moves)
    parts = textwrap.wrap(moves, MOVE_TEXT_A_PAGE, break_on_hyphens=False) or [_("none")]
    page = max(1, min(page, len(parts)))
    title = _("Moves") if len(parts) == 1 else f"{_('Moves')} {page}/{len(parts)}"
    has_own_start = game.line.start != game.variant.start
    start = _("Fair start") if game.is_fair else _("Starting position")
    text = paragraphs(
        lines(
            result_lines(game),
            heading(game),
            voided_note() if is_voided(game, place) else None,
            Moment(game.ended_at) if game.ended_at else None,
        ),
        lines(bold(start), code(str(game.line.start))) if has_own_start else None,
        lines(bold(title), parts[page - 1]),
    )
    rows = (
        pager(page, len(parts), actions.PAST_GAME, game.id, *listed),
        (
            actions.HISTORY.button(_("Back"), *listed),
            REVIEW.button(_("Review"), game.id),
            STEP.button(_("Replay"), game.id, 0),
            RECORD.button(_("Export"), game.id),
        ),
    )
    return Screen(text, figure_of(game, place), rows, str(game.position), game=game.id)
