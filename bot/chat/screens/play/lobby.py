"""Private screens about a person's open games."""

import math
from collections.abc import Sequence

from bot.chat import actions
from bot.chat.games.catalogue import title_of
from bot.chat.language import _
from bot.chat.screen import Button, Screen
from bot.chat.screens.names import place_name, seat_name
from bot.chat.screens.paging import pager
from bot.chat.text import MessageLink, Piece, Text, bold, joined, lines, say
from bot.games.sides import Side
from bot.service.game import Game
from bot.service.people import Venue, Visitor
from bot.service.play.lobby import OpenGame
from storage.records import Board, Phase, Player

GAMES_A_PAGE = 5
MOST_CHOICES = 15


def link_to(board: Board | None, label: str) -> Piece:
    if board is None or board.message is None:
        return label
    return MessageLink(label, Venue.at(board.place, board.thread), board.message)


def opponent_name(game: Game, player: Player) -> str:
    side = game.side_held_by(player)
    assert side is not None
    return seat_name(game, side.opponent)


def choice_label(game: Game, player: Player) -> str:
    others = (seat_name(game, side) for side in Side if side is not game.side_held_by(player))
    facts = {"game": title_of(game.variant), "opponent": _(", ").join(others)}
    return _("#{number} {game} with {opponent}", number=game.id, **facts)[:75]


def which_game(buttons: Sequence[Button]) -> Screen:
    more = say("For one that isn't listed, add its number to the command, as in `#12`.")
    text = lines(say("Which game do you mean?"), more if len(buttons) > MOST_CHOICES else None)
    return Screen(text, rows=(tuple(buttons[:MOST_CHOICES]),))


def open_games(games: Sequence[OpenGame], visitor: Visitor, page: int) -> Screen:
    if not games:
        return Screen(
            say("You have no games going. Try `/mancala play` or `/mancala challenge @user`.")
        )
    pages = math.ceil(len(games) / GAMES_A_PAGE)
    page = max(1, min(page, pages))
    shown = games[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]
    text = lines(bold(_("Your games")), *(_line(each, visitor) for each in shown))
    buttons = tuple(
        actions.BOARD.button(_("Show #{number}", number=each.game.id), each.game.id)
        for each in shown
        if each.place.id == visitor.place.id
    )
    return Screen(text, rows=(buttons, pager(page, pages, actions.GAMES)))


def _line(each: OpenGame, visitor: Visitor) -> Text:
    game = each.game
    side = game.side_held_by(visitor.player)
    state: Piece
    if game.phase is not Phase.PLAYING:
        state = _("waiting for an answer") if side is game.host else bold(_("challenges you"))
    else:
        state = bold(_("your move")) if game.turn is side else _("their move")
    what = say(
        "{number} {game} with {opponent}",
        number=link_to(each.board, f"#{game.id}"),
        game=title_of(game.variant),
        opponent=opponent_name(game, visitor.player),
    )
    where = None if each.place.id == visitor.place.id else place_name(each.place, visitor.place)
    return joined(" · ", [what, state, where])
