"""The analysis board, the choice of a level to play on against, and a position to share."""

from bot.ai.advice import Worth
from bot.ai.analysis import Analysis
from bot.ai.catalogue import levels_for
from bot.ai.engines.engine import SURE_WIN
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import Entry, Presenter, side_name
from bot.chat.names import MARKS, level_name
from bot.chat.screen import Button, Menu, Row, Screen
from bot.chat.screens.navigation import other_games, to_analysis, to_menu
from bot.chat.screens.paging import stepper
from bot.chat.screens.study.wording import (
    ending,
    narrated,
    shared_by,
    side_names,
    signed,
    to_move,
    written,
)
from bot.chat.text import SmallPrint, Text, bold, code, joined, lines, paragraphs, say
from bot.games.position import Position, Variant
from bot.games.sides import Side
from bot.language import _
from bot.service.study.analysis import Analysed
from bot.service.study.saved_lines import Cursor
from storage.records import Player

LONGEST_POSITION = 100


def board(analysed: Analysed, earlier: Cursor | None = None, note: str = "") -> Screen:
    """`earlier` is the person's last board, to go back to from a fresh one.

    `note` goes under the moves.
    """
    cursor, analysis = analysed.cursor, analysed.analysis
    position, presenter, names = cursor.position, presenter_of(cursor.variant), side_names()
    count = _("Move {number} of {total}", number=cursor.shown, total=len(cursor.moves))
    title = bold(_("{game} analysis", game=title_of(cursor.variant)))
    branch = _("variation") if cursor.on_branch else None
    text = paragraphs(
        lines(
            joined(" · ", [title, count if cursor.moves else None, branch]),
            written(presenter, cursor.history, keep_end=True),
            SmallPrint(note) if note else None,
            narrated(presenter, cursor.history[-1:], names) or ending(position, names),
        ),
        lines(to_move(presenter, position, names), _values(presenter, position, analysis)),
    )
    figure = presenter.figure(position, cursor.history[-1:], cursor.saved.bottom)
    rows = (*_moves(analysed), *_others(cursor, earlier))
    return Screen(text, figure, rows, str(position))


def entering(cursor: Cursor, begun: str) -> Screen:
    entry = Entry(actions.EXPLORE, (cursor.bookmark,))
    presenter = presenter_of(cursor.variant)
    return presenter.unfinished(cursor.position, begun, cursor.saved.bottom, entry)


def _ranked(analysis: Analysis) -> list[str]:
    return sorted(analysis.values, key=analysis.rank, reverse=True)


def _value(move: str, analysis: Analysis) -> str:
    worth = Worth.of(move, analysis)
    if worth.settled or not worth.by_margin or abs(worth.lead) >= SURE_WIN:
        value = _("wins") if worth.standing > 0 else _("loses")
    else:
        value = signed(worth.lead)
    return value if worth.exact or worth.settled else f"≈{value}"


def _values(presenter: Presenter, position: Position, analysis: Analysis) -> Text | None:
    if position.turn is None:
        return None
    is_whole = len(analysis.values) == position.count_moves()
    listed = (
        joined("\N{NO-BREAK SPACE}", [bold(presenter.brief(move)), _value(move, analysis)])
        for move in _ranked(analysis)
    )
    side = side_name(position.turn)
    if not analysis.exact:
        key = _("≈ is an estimate of {side}'s lead after that move.", side=side)
    elif analysis.by_margin:
        key = _("Exact: {side}'s final lead after that move, with perfect play.", side=side)
    else:
        key = _("Exact: {side}'s result after that move, with perfect play.", side=side)
    rest = None if is_whole else _("These are the likeliest. Play any other to have it weighed.")
    is_short = max(map(len, analysis.values)) == 1
    return lines(
        joined(" · " if is_short else "\n", listed), SmallPrint(str(joined(" ", [key, rest])))
    )


def _moves(analysed: Analysed) -> tuple[Row, ...]:
    cursor, analysis = analysed.cursor, analysed.analysis
    position, presenter = cursor.position, presenter_of(cursor.variant)
    if position.turn is None:
        return ()
    entry = Entry(actions.EXPLORE, (cursor.bookmark,))
    controls = presenter.move_controls(position, cursor.saved.bottom, entry)
    if not isinstance(controls[0], Menu):
        return controls
    likeliest = tuple(
        entry.button(
            f"{n}. {presenter.brief(m)} {_value(m, analysis)}", presenter.shorthand(position, m)
        )
        for n, m in enumerate(_ranked(analysis), 1)
    )
    return *controls, Menu(_("Or play one of these"), likeliest)


def _others(cursor: Cursor, earlier: Cursor | None) -> tuple[Row, ...]:
    variant, turn = cursor.variant, cursor.position.turn

    def to(label: str, shown: int) -> Button:
        moved = cursor.back_to(shown) if shown < cursor.shown else cursor.to(shown)
        return to_analysis(moved.bookmark, label)

    play_on = actions.placeholder(_("Play on"))
    if turn:
        play_on = actions.PLAY_ON.button(_("Play on"), cursor.bookmark, turn)
    share = actions.SHARE_POSITION.button(_("Share"), cursor.bookmark)
    if cursor.moves:
        fresh = actions.ANALYSE.button(_("New board"), variant.id)
        return stepper(cursor.shown, len(cursor.moves), to), (play_on, share), (fresh, to_menu())
    here = (play_on,) if cursor.position == variant.start else (play_on, share)
    return here, *_other_boards(variant, earlier)


def _other_boards(variant: Variant, earlier: Cursor | None) -> tuple[Row, ...]:
    paste = actions.PASTE.button(_("Paste a game"), variant.id)
    resume = [to_analysis(earlier.bookmark, _("Your last board"))] if earlier else []
    return (paste, *resume, to_menu()), other_games(variant, actions.ANALYSE)


def without_board(why: Text, variant: Variant, earlier: Cursor | None) -> Screen:
    """When the start itself is refused, the ways to other boards stay open."""
    return Screen(why, rows=_other_boards(variant, earlier))


def play_on(cursor: Cursor, side: Side) -> Screen:
    variant = cursor.variant
    text = lines(
        say(
            "Play on from here as {mark} {side}. Pick a level.",
            mark=MARKS[side],
            side=bold(side_name(side)),
        ),
        SmallPrint(_("It is unrated, hints are free, and its board is posted in this channel.")),
    )
    levels = tuple(
        actions.PLAY_FROM.button(level_name(level), cursor.bookmark, side, level)
        for level in levels_for(variant)
    )
    swap = _("Play as {side}", side=side_name(side.opponent))
    others = (
        actions.PLAY_ON.button(swap, cursor.bookmark, side.opponent),
        to_analysis(cursor.bookmark, _("Back")),
    )
    figure = presenter_of(variant).figure(cursor.position, cursor.history[-1:], side)
    return Screen(text, figure, (levels, others))


def shared(cursor: Cursor, sharer: Player) -> Screen:
    """Without its values, which each reader can ask for in private."""
    position, presenter, names = cursor.position, presenter_of(cursor.variant), side_names()
    text = lines(
        bold(_("A position in {game}", game=title_of(cursor.variant))),
        to_move(presenter, position, names) or ending(position, names),
        code(str(position)) if len(str(position)) <= LONGEST_POSITION else None,
        shared_by(sharer),
    )
    figure = presenter.figure(position, cursor.history[-1:], cursor.saved.bottom)
    return Screen(text, figure, ((to_analysis(cursor.bookmark, _("Analyse")),),))
