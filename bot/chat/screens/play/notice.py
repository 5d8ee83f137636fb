"""The short mentions that bring a player back to a board."""

from bot.chat.games.catalogue import title_of
from bot.chat.language import _
from bot.chat.screen import Screen
from bot.chat.screens.play.lobby import link_to
from bot.chat.screens.play.narration import latest_turn, result_line
from bot.chat.text import Mention, Moment, Piece, joined, say
from bot.service.clocks import NoticeKind
from bot.service.delivery.notices import DueNotice


def notice(due: DueNotice) -> Screen:
    game, player = due.game, due.game.player(due.side)
    facts: dict[str, Piece] = {
        "player": Mention(player.user, player.name),
        "game": link_to(
            due.board, _("{game} #{number}", game=title_of(game.variant), number=game.id)
        ),
    }
    if game.outcome:
        call = say("{player}, your game of {game} is over.", **facts)
        return Screen(joined(" ", [call, result_line(game, game.outcome)]))
    if due.kind is NoticeKind.REMINDER and game.deadline:
        when = Moment(game.deadline)
        return Screen(
            say("{player}, your time in {game} is running out: {when}", when=when, **facts)
        )
    return Screen(joined(" ", [say("{player}, your move in {game}.", **facts), latest_turn(game)]))
