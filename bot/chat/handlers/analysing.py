"""The analysis board, and the records that lead to it and come from finished games."""

import asyncio

from bot.ai.levels import Level
from bot.chat.call import Answer, Call, Changed, Download
from bot.chat.games.catalogue import presenter_of
from bot.chat.refusals import explain
from bot.chat.screens.play.board import bottom_of
from bot.chat.screens.study import analysis as screens
from bot.chat.screens.study import records
from bot.chat.text import say
from bot.games.position import Line, Variant
from bot.games.records.catalogue import notation_of
from bot.games.records.notation import BadRecord
from bot.games.records.reading import other_readings, read_record
from bot.games.sides import Side
from bot.service.play.terms import Terms
from bot.service.study.fair_play import PositionInPlay
from bot.service.study.saved_lines import Bookmark, Cursor, Kind, SavedLine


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
        return screens.board(await call.service.analysis.open(fresh, call.visitor), earlier)
    except PositionInPlay as refusal:
        return screens.without_board(explain(refusal), fresh.variant, earlier)


async def paste(_call: Call, game: Variant) -> Answer:
    return records.paste(game)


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
    return screens.board(await call.service.analysis.open(cursor, call.visitor), note=note)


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
        return screens.entering(cursor, entered)
    return screens.board(await call.service.analysis.analyse(cursor, call.visitor))


async def _open(call: Call, cursor: Cursor) -> Answer:
    return screens.board(await call.service.analysis.open(cursor, call.visitor))


async def play_on(call: Call, bookmark: Bookmark, side: Side) -> Answer:
    return screens.play_on(await call.service.saved_lines.find(bookmark), side)


async def play_from(call: Call, bookmark: Bookmark, side: Side, level: Level) -> Answer:
    cursor = await call.service.saved_lines.find(bookmark)
    terms = Terms(cursor.variant, side, language=call.board_language)
    return Changed((await call.service.analysis.play_on(cursor, call.visitor, level, terms),))


async def export(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    if len(records.record_of(game)) > records.LONGEST_SHOWN:
        return await export_file(call, game_id)
    return records.exported(game)


async def export_file(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    name = f"mancala-{game.id}.{notation_of(game.variant).file_suffix(game.variant)}"
    text = say("Here is game #{number}.", number=game.id)
    return Download(text, name, records.record_of(game).encode())
