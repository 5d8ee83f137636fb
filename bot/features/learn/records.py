"""Game records as text: the form to paste one, errors in reading it, and exporting a game."""

from collections.abc import Sequence
from datetime import UTC, datetime
from string import ascii_lowercase

from bot.chat.answers import Answer, Download
from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.games.presenter import side_name
from bot.chat.names import players_of
from bot.chat.refusals import explain
from bot.chat.screen import Form, Screen
from bot.chat.text import Text, code, joined, say
from bot.features.learn import actions
from bot.features.learn.actions import to_analysis
from bot.features.play.board import heading
from bot.games.errors import GameOver
from bot.games.position import Variant
from bot.games.records.catalogue import notation_of
from bot.games.records.grammar import Slip
from bot.games.records.notation import BadRecord, Numbering, WrongLanding, WrongSide
from bot.games.records.writing import write_record
from bot.games.sides import Side
from bot.language import N_, _
from bot.service.game import Game
from bot.service.refusals import echo
from bot.service.saved_lines import Cursor

LONGEST_SHOWN = 1800
"""Characters. A longer record can't be a message on Discord, so it is sent as a file."""
MOST_READINGS = 4

_SLIPS = {
    Slip.STRAY: N_("“{typed}” is not a move."),
    Slip.UNCLOSED: N_("The bracket in “{typed}” is never closed."),
    Slip.BAD_TAG: N_(
        "I can't read “{typed}” as a tag. Tags come before the moves, and look like {tag}."
    ),
    Slip.TWO_STARTS: N_("“{typed}” is a second starting position. Give only one."),
    Slip.NO_MOVES: N_("“{typed}” holds no moves and no position."),
    Slip.OUT_OF_ORDER: N_("The move number “{typed}” is out of order. Are some moves missing?"),
    Slip.OUT_OF_STEP: N_(
        "The move number “{typed}” falls on the wrong player's turn. Is a move or an extra turn "
        "missing?"
    ),
    Slip.GAP: N_("“{typed}” could stand for a missing move. Write the move, or take the mark out."),
    Slip.COMMENT_OR_MOVES: N_(
        "“{typed}” could be a comment or more moves. Put a comment in braces, or take out the `;`."
    ),
    Slip.VARIATION_OR_MOVES: N_(
        "“{typed}” could be a variation or more moves. Take it out, or take out its brackets."
    ),
    Slip.NUMBER_OR_PIT: N_(
        "“{typed}” could be a pit or a count. Write the pits as letters, and leave out any counts."
    ),
    Slip.NO_SUCH_NUMBER: N_(
        "No pit has the number {typed}. Use letters, or 1 to {pits} on each side, with spaces."
    ),
    Slip.SEVERAL_NUMBERINGS: N_(
        "Which pit is {typed} depends on how the board is numbered. Use letters, or 1 to {pits} on "
        "each side."
    ),
    Slip.RUN_TOGETHER: N_(
        "“{typed}” is not one player's turn. Write only the pits that were played, with spaces "
        "between."
    ),
}


async def paste(_call: Call, game: Variant) -> Answer:
    return _paste_form(game)


async def export(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    return _record_screen(game)


async def export_file(call: Call, game_id: int) -> Answer:
    game = await call.service.history.game(call.visitor, game_id)
    name = f"mancala-{game.id}.{notation_of(game.variant).file_suffix(game.variant)}"
    text = say("Here is game #{number}.", number=game.id)
    return Download(text, name, record_of(game).encode())


def _paste_form(variant: Variant) -> Screen:
    """The form to paste a game into, with text for a platform that can't open forms."""
    first = variant.replay([next(variant.start.legal_moves())])[0]
    example = f"1. {first.move} {next(first.position.legal_moves())}"
    text = say(
        "Paste a game of {game} or a position. You can also type it after `/mancala analyse`.",
        game=title_of(variant),
    )
    submit = actions.READ_RECORD.button(_("Analyse"), variant.id)
    form = Form(
        _("Moves, OGN, PGN or a position"), _("The rest, if it didn't fit"), example, submit
    )
    return Screen(text, form=form)


def explain_cause(bad: BadRecord) -> Text:
    match bad.cause:
        case Slip():
            tag, pits = code('[Variant "Oware"]'), bad.before.variant.start.count_moves()
            return say(_SLIPS[bad.cause], typed=echo(bad.written), tag=tag, pits=pits)
        case WrongSide(written, turn, again_after):
            mover = side_name(turn)
            sides = {"other": side_name(turn.opponent), "mover": mover}
            wrong = say(
                "{move} is a move for {other}, but it is {mover}'s turn.", move=written, **sides
            )
            if again_after is None:
                return wrong
            again = say("{side} moves again after {move}.", side=mover, move=again_after)
            return joined(" ", [wrong, again])
        case WrongLanding(written, landing):
            return say(
                "{move} ends on {landing}, not where it says.", move=written, landing=landing
            )
        case GameOver():
            return say("The game had already ended.")
        case error:
            return explain(error)


def how_numbers_were_read(numbering: Numbering) -> str:
    south, north = (f"{row[0]}–{row[-1]}" for row in (numbering.south, numbering.north))
    last = ascii_lowercase[len(numbering.south) - 1]
    letters = {"capitals": f"A–{last.upper()}", "small": f"a–{last}"}
    if south == north:
        return _("Pits {numbers} were read as {capitals} or {small}.", numbers=south, **letters)
    return _(
        "Pits {south} were read as {capitals}, and {north} as {small}.",
        south=south,
        north=north,
        **letters,
    )


def bad_record(bad: BadRecord, before: Cursor | None, readings: Sequence[Cursor]) -> Screen:
    """Say why a record is unreadable, and offer its valid moves or its readings as other games."""
    variant = bad.before.variant
    where = say(
        "I can't read that as {game}. Move {number}, “{move}”:",
        game=title_of(variant),
        number=bad.number,
        move=echo(bad.written),
    )
    label = _("Analyse up to move {number}", number=bad.number - 1)
    buttons = [to_analysis(before.bookmark, label)] if before else []
    again = actions.PASTE.button(_("Paste a game"), variant.id)
    others = tuple(
        to_analysis(each.bookmark, _("Read it as {game}", game=title_of(each.variant)))
        for each in readings[:MOST_READINGS]
    )
    return Screen(joined(" ", [where, explain_cause(bad)]), rows=(others, (*buttons, again)))


def record_of(game: Game) -> str:
    """The game's record as text. The result is the score, South first, if that decided it."""
    position, outcome = game.position, game.outcome
    if outcome is None or outcome.is_void:
        result = "*"
    elif position.outcome and position.is_won_on_score:
        result = "-".join(str(position.score(side)) for side in Side)
    else:
        result = {Side.SOUTH: "1-0", Side.NORTH: "0-1", None: "1/2-1/2"}[outcome.winner]
    south, north = players_of(game)
    date = f"{datetime.fromtimestamp(game.ended_at or 0, UTC):%Y.%m.%d}"
    return write_record(game.line, {"Date": date, "South": south, "North": north, "Result": result})


def _record_screen(game: Game) -> Screen:
    """The record and no other text, because a phone copies a whole message or nothing."""
    record = " ".join(record_of(game).split())
    text = Text((code(record),)) if len(record) <= LONGEST_SHOWN else heading(game)
    exports = (
        actions.RECORD_FILE.button(_("Download"), game.id),
        actions.GIF.button(_("GIF"), game.id),
        actions.SHARE_GIF.button(_("Share GIF"), game.id),
    )
    back = actions.STEP.button(_("Back"), game.id, len(game.history))
    return Screen(text, rows=(exports, (back,)), game=game.id)
