"""Acting in a live game. A command that could mean several games asks which."""

from collections.abc import Iterable

from bot.chat import actions
from bot.chat.call import Answer, Call, Changed
from bot.chat.screen import Screen
from bot.chat.screens import lobby
from bot.chat.text import say
from bot.games.errors import RulesError
from bot.service.game import Game
from storage.records import Phase


async def move(call: Call, move: str, number: int | None = None) -> Answer:
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING)
    waiting = [game for game in games if game.turn is game.side_of(call.visitor)]
    readings = _readings(waiting, move)
    if len(readings) > 1:
        return lobby.which_game(
            [
                actions.MOVE.button(_label(call, game), game.id, game.revision, reading)
                for game, reading in readings
            ]
        )
    # Where the move fits no game, trying it in the likeliest one gives the reason.
    game = readings[0][0] if readings else (waiting or games)[0]
    return await make_move(call, game.id, game.revision, move)


def _readings(games: Iterable[Game], typed: str) -> list[tuple[Game, str]]:
    """The games in which the text is at least a well-formed move."""
    readings = []
    for game in games:
        try:
            readings.append((game, game.position.read(typed)))
        except RulesError:
            continue
    return readings


async def make_move(call: Call, game_id: int, revision: int, move: str) -> Answer:
    game = await call.service.moves.play(game_id, revision, call.visitor, move)
    return Changed((game,), say("You played {move}.", move=game.history[-1].move))


async def board(call: Call, number: int | None = None) -> Answer:
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING, Phase.OFFERED)
    live = [game for game in games if game.phase is Phase.PLAYING] or games
    if len(live) > 1:
        return _which(call, live, actions.BOARD)
    return Changed((await call.service.boards.repost(live[0].id, call.visitor),))


async def resign(call: Call, number: int | None = None) -> Answer:
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING)
    if len(games) > 1:
        return _which(call, games, actions.ASK_RESIGN)
    games[0].expect(Phase.PLAYING)
    return lobby.confirm_resignation(games[0], call.visitor.player)


async def confirm_resignation(call: Call, game_id: int, revision: int) -> Answer:
    game = await call.service.moves.resign(game_id, revision, call.visitor)
    return Changed((game,), say("You resigned."))


async def games(call: Call, page: int = 1) -> Answer:
    return lobby.open_games(await call.service.lobby.open_games(call.visitor), call.visitor, page)


async def dismiss(call: Call) -> Answer:
    return Changed(())


def _which(call: Call, games: Iterable[Game], action: actions.Action) -> Screen:
    return lobby.which_game([action.button(_label(call, game), game.id) for game in games])


def _label(call: Call, game: Game) -> str:
    return lobby.choice_label(game, call.visitor.player)
