"""Making a move, by button or by typing. A typed move may be meant for a lesson or a puzzle."""

from dataclasses import replace

from bot.chat.actions import MOVE
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Entry
from bot.chat.rules_errors import explain_rules
from bot.chat.screen import Button
from bot.chat.text import lines, say
from bot.features.play import together
from bot.features.play.board import bottom_of
from bot.features.play.lobby import which
from bot.games.errors import Malformed, RulesError
from bot.games.position import Line, Position
from bot.language import _
from bot.service.game import Game
from bot.service.play.lobby import NoGameHere
from bot.service.play.moves import NeedsVote, check_turn
from bot.service.saved_lines import OpenExercise
from storage.records import Phase


async def move(call: Call, move: str, number: int | None = None) -> Answer:
    """Make a typed move in a game, or in the lesson or puzzle that the person has open."""
    exercise = None if number else await call.service.saved_lines.exercise(call.visitor)
    try:
        games = await call.service.lobby.open_to(call.visitor, number, Phase.PLAYING)
    except NoGameHere:
        if exercise is None:
            raise
        games = []
    if exercise is None:
        return await _move_in_a_game(call, games, move)
    fitting = [game for game in games if _takes(call, game, move)]
    if not fitting:
        return await call.press(_control_for(exercise, move))
    try:
        in_exercise = Button(_control_for(exercise, move), _("The lesson or puzzle"))
    except RulesError:
        return await _move_in_a_game(call, fitting, move)
    # A move in a game can't be undone, so it is never made on a guess.
    asking = which(call, fitting, lambda label, g: _move_button(_upright(call, g, move), label, g))
    return replace(asking, rows=((in_exercise,), *asking.rows))


def _upright(call: Call, game: Game, typed: str) -> str:
    return presenter_of(game.variant).upright(typed, bottom_of(game, call.visitor.place))


def _takes(call: Call, game: Game, typed: str) -> bool:
    is_their_turn = game.turn is game.side_open_to(call.visitor)
    return is_their_turn and _error_in(game.position, _upright(call, game, typed)) is None


def _control_for(exercise: OpenExercise, typed: str) -> str:
    """The id of the control that makes or begins that move. Raises `RulesError` if none does."""
    presenter, position = presenter_of(exercise.line.variant), exercise.line.position
    assert position.turn is not None
    typed = presenter.upright(typed, position.turn)
    error = _error_in(position, typed)
    if error and not presenter.is_unfinished_move(error):
        raise error
    return exercise.control + presenter.shorthand(
        position, typed if error else position.read(typed)
    )


async def _move_in_a_game(call: Call, games: list[Game], move: str) -> Answer:
    waiting = [game for game in games if game.turn is game.side_open_to(call.visitor)]
    place = call.visitor.place
    typed = {game.id: _upright(call, game, move) for game in games}
    errors = {game.id: _error_in(game.position, typed[game.id]) for game in waiting}
    readable = [game for game in waiting if not isinstance(errors[game.id], Malformed)]
    legal = [game for game in readable if errors[game.id] is None]
    if len(readable) > 1 and legal:
        return which(call, legal, lambda label, game: _move_button(typed[game.id], label, game))
    # Where the move fits no game, trying it in the likeliest one gives the reason.
    game = (readable or waiting or games)[0]
    error = errors.get(game.id)
    presenter = presenter_of(game.variant)
    if error and presenter.is_unfinished_move(error):
        begun = presenter.draft(game, typed[game.id], bottom_of(game, place))
        return replace(begun, text=lines(explain_rules(error), begun.text))
    return await make_move(call, game.id, game.revision, typed[game.id])


def _error_in(position: Position, typed: str) -> RulesError | None:
    try:
        position.play(position.read(typed))
    except RulesError as error:
        return error
    return None


def _move_button(typed: str, label: str, game: Game) -> Button:
    move = presenter_of(game.variant).shorthand(game.position, game.position.read(typed))
    return MOVE.button(label, game.id, game.revision, move)


async def make_move(call: Call, game_id: int, revision: int, move: str) -> Answer:
    await stop_awaiting(call)
    try:
        game = await call.service.moves.play(game_id, revision, call.visitor, move)
    except NeedsVote:
        return await together.vote(call, game_id, revision, move)
    return Changed((game,), say("You played {move}.", move=game.history[-1].move))


async def draft(call: Call, game_id: int, revision: int, begun: str) -> Answer:
    game = await call.service.games.game(game_id)
    check_turn(game, revision, call.visitor)
    return presenter_of(game.variant).draft(game, begun, bottom_of(game, call.visitor.place))


async def confirm_draft(call: Call, game_id: int, revision: int, move: str) -> Answer:
    """Play a drafted move, with no receipt: a trail of them would push the board out of sight."""
    answer = await make_move(call, game_id, revision, move)
    return replace(answer, receipt=None) if isinstance(answer, Changed) else answer


async def await_move(call: Call, line: Line, entry: Entry) -> None:
    """Send the moves that the person types from now on to `entry`, played at the line's end."""
    await call.service.saved_lines.open_exercise(call.visitor, line, entry.button("").id)


async def stop_awaiting(call: Call) -> None:
    await call.service.saved_lines.close_exercise(call.visitor)
