"""The analysis board, and playing on from it against the computer."""

import asyncio

from bot.ai.advice import Worth
from bot.ai.analysis import Analysis
from bot.ai.catalogue import levels_for
from bot.ai.engines.engine import SURE_WIN
from bot.ai.levels import Level
from bot.chat.actions import placeholder
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import Entry, Presenter, side_name
from bot.chat.names import SIDE_EMOJI, level_name
from bot.chat.navigation import other_games, stepper, to_menu
from bot.chat.refusals import explain
from bot.chat.screen import Button, Menu, Row, Screen
from bot.chat.text import SmallPrint, Text, bold, code, joined, lines, paragraphs, say
from bot.features.learn import actions, records
from bot.features.learn.actions import to_analysis
from bot.features.learn.service.analysis import Analysed, AnalysisBoards
from bot.features.learn.service.fair_play import PositionInPlay
from bot.features.learn.wording import (
    ending,
    narrated,
    shared_by,
    side_names,
    signed,
    to_move,
    written,
)
from bot.features.play.board import bottom_of
from bot.features.play.starting import solo_started
from bot.games.catalogue import OFFERED
from bot.games.position import Line, Position, Variant
from bot.games.records.notation import BadRecord
from bot.games.records.reading import other_readings, read_record
from bot.games.sides import Side
from bot.language import _
from bot.service.play.terms import Terms
from bot.service.saved_lines import Bookmark, Cursor, Kind, SavedLine
from storage.records import Player

LONGEST_POSITION = 100


async def analyse(
    call: Call, game: Variant | None = None, number: int | None = None, record: str = ""
) -> Answer:
    if record:
        return await _read(call, record, game or call.default_game, is_named=game is not None)
    if number is not None:
        return await try_game(call, number, 0)
    fresh = Cursor(SavedLine(Line.of(game or call.default_game), Side.SOUTH), 0)
    earlier = await call.service.saved_lines.latest_board(call.visitor)
    try:
        return _board_screen(await call.use(AnalysisBoards).open(fresh, call.visitor), earlier)
    except PositionInPlay as refusal:
        return _without_board(explain(refusal), fresh.variant, earlier)


async def read_form(call: Call, game: Variant) -> Answer:
    return await _read(call, call.request.entered or "", game, is_named=False)


async def _read(call: Call, text: str, variant: Variant, *, is_named: bool) -> Answer:
    try:
        record = await asyncio.to_thread(read_record, text, variant, is_named=is_named)
    except BadRecord as bad:
        others = [] if is_named else await asyncio.to_thread(other_readings, text)
        readings = [await _kept(call, each.line) for each in others]
        before = await _kept(call, bad.before) if bad.before.moves else None
        return records.bad_record(bad, before, readings)
    cursor = Cursor.at_end(SavedLine(record.line, Side.SOUTH))
    note = records.how_numbers_were_read(record.numbering) if record.numbering else ""
    return _board_screen(await call.use(AnalysisBoards).open(cursor, call.visitor), note=note)


async def _kept(call: Call, line: Line) -> Cursor:
    saved = SavedLine(line, Side.SOUTH)
    await call.service.saved_lines.save(saved, call.visitor, Kind.BOARD)
    return Cursor.at_end(saved)


async def try_game(call: Call, game_id: int, shown: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    bottom = game.side_held_by(call.visitor.player) or bottom_of(game, call.visitor.place)
    return await _open(call, Cursor(SavedLine(game.line, bottom), min(shown, len(game.history))))


async def explore(call: Call, bookmark: Bookmark, entered: str) -> Answer:
    cursor = await call.service.saved_lines.find(bookmark)
    if move := presenter_of(cursor.variant).whole_move(cursor.position, entered):
        return await _open(call, cursor.then(move))
    if entered:
        return _entering_screen(cursor, entered)
    return _board_screen(await call.use(AnalysisBoards).analyse(cursor, call.visitor))


async def _open(call: Call, cursor: Cursor) -> Answer:
    return _board_screen(await call.use(AnalysisBoards).open(cursor, call.visitor))


async def play_on(call: Call, bookmark: Bookmark, side: Side) -> Answer:
    return _levels_screen(await call.service.saved_lines.find(bookmark), side)


async def play_from(call: Call, bookmark: Bookmark, side: Side, level: Level) -> Answer:
    cursor = await call.service.saved_lines.find(bookmark)
    terms = Terms(cursor.variant, side, language=call.board_language)
    game = await call.use(AnalysisBoards).play_on(cursor, call.visitor, level, terms)
    return await solo_started(call, game)


def _board_screen(analysed: Analysed, earlier: Cursor | None = None, note: str = "") -> Screen:
    """The analysis board. `earlier` is the person's last board, and `note` goes under the moves."""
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


def _entering_screen(cursor: Cursor, begun: str) -> Screen:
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
        key = _("≈ is an estimate of how far ahead {side} is after that move.", side=side)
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
    entry = Entry(actions.EXPLORE, (cursor.bookmark,), previews=True)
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

    play_on = placeholder(_("Play on"))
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
    return (paste, *resume, to_menu()), other_games(variant, actions.ANALYSE, among=OFFERED)


def _without_board(why: Text, variant: Variant, earlier: Cursor | None) -> Screen:
    """The refusal of a starting position, with buttons that lead to other boards."""
    return Screen(why, rows=_other_boards(variant, earlier))


def _levels_screen(cursor: Cursor, side: Side) -> Screen:
    variant = cursor.variant
    text = lines(
        say(
            "Play on from here as {mark} {side}. Pick a level.",
            mark=SIDE_EMOJI[side],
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
    """A position for the whole channel, without its values, which readers can ask for privately."""
    position, presenter, names = cursor.position, presenter_of(cursor.variant), side_names()
    text = lines(
        bold(_("A position in {game}", game=title_of(cursor.variant))),
        to_move(presenter, position, names) or ending(position, names),
        code(str(position)) if len(str(position)) <= LONGEST_POSITION else None,
        shared_by(sharer),
    )
    figure = presenter.figure(position, cursor.history[-1:], cursor.saved.bottom)
    return Screen(text, figure, ((to_analysis(cursor.bookmark, _("Analyse")),),))
