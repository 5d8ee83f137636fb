"""A game as text: the form to paste one into, what is wrong with one, and a finished game's own."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.chat import actions
from bot.chat.games.catalogue import title_of
from bot.chat.games.presenter import side_name
from bot.chat.language import _
from bot.chat.screen import Form, Screen
from bot.chat.screens.illegal_moves import echo
from bot.chat.screens.names import players_of
from bot.chat.screens.navigation import to_analysis
from bot.chat.screens.refusals import explain
from bot.chat.text import Text, code, joined, say
from bot.games.errors import GameOver, RulesError
from bot.games.pgn import write_record
from bot.games.position import Variant
from bot.games.records import BadRecord, WrongLanding, WrongSide
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.service.game import Game
from bot.service.study.saved_lines import Cursor

LONGEST_SHOWN = 1800
"""Characters. A longer record can't be a message on Discord, so it is sent as a file."""


def paste(variant: Variant) -> Screen:
    """Its text is also for a platform that can't open the form."""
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


def explain_cause(cause: RulesError | WrongSide | WrongLanding) -> Text:
    match cause:
        case WrongSide(written=written, turn=turn):
            sides = {"other": side_name(turn.opponent), "mover": side_name(turn)}
            return say(
                "{move} is a move for {other}, but it is {mover}'s turn.", move=written, **sides
            )
        case WrongLanding(written, landing):
            return say(
                "{move} ends on {landing}, not where it says.", move=written, landing=landing
            )
    return explain(cause)


def bad_record(
    bad: BadRecord, variant: Variant, before: Cursor | None, readings: Sequence[Cursor]
) -> Screen:
    """`before` holds the moves that could be read, and `readings` all of them, in other games."""
    where = say(
        "I can't read that as {game}. Move {number}, “{move}”:",
        game=title_of(variant),
        number=bad.number,
        move=echo(bad.written),
    )
    is_over = isinstance(bad.cause, GameOver)
    why = say("The game had already ended.") if is_over else explain_cause(bad.cause)
    label = _("Analyse up to move {number}", number=bad.number - 1)
    buttons = [to_analysis(before.bookmark, label)] if before else []
    again = actions.PASTE.button(_("Paste a game"), variant.id)
    others = tuple(
        to_analysis(each.bookmark, _("Read it as {game}", game=title_of(each.variant)))
        for each in readings
    )
    return Screen(joined(" ", [where, why]), rows=(others, (*buttons, again)))


def record_of(game: Game) -> str:
    """Its result is the score, South first, where that decided the game."""
    position, outcome = game.position, game.outcome
    if outcome is None or outcome.is_void:
        result = "*"
    elif position.outcome and isinstance(position, RowPosition):
        result = "-".join(str(position.score(side)) for side in Side)
    else:
        result = {Side.SOUTH: "1-0", Side.NORTH: "0-1", None: "1/2-1/2"}[outcome.winner]
    south, north = players_of(game)
    date = f"{datetime.fromtimestamp(game.ended_at or 0, UTC):%Y.%m.%d}"
    return write_record(game.line, {"Date": date, "South": south, "North": north, "Result": result})


def exported(game: Game) -> Screen:
    """It is the whole message, because a phone copies all of one or nothing."""
    buttons = (
        actions.RECORD_FILE.button(_("Download"), game.id),
        actions.STEP.button(_("Back"), game.id, len(game.history)),
    )
    return Screen(Text((code(" ".join(record_of(game).split())),)), rows=(buttons,), game=game.id)
