"""Direct messages about a game: a notice that links to its board, or an invitation."""

from bot.chat.games.catalogue import title_of
from bot.chat.names import mention_of, names_in
from bot.chat.navigation import link_to
from bot.chat.parsing.durations import countdown
from bot.chat.screen import Screen
from bot.chat.text import ChannelLink, Piece, Text, joined, say
from bot.features.play.narration import latest_turns
from bot.features.play.result import result_lines
from bot.language import _
from bot.service.clocks import NoticeKind
from bot.service.delivery.notices import DueNotice
from bot.service.game import Game, Proposal


def notice(due: DueNotice, now: float) -> Screen:
    return Screen(_text(due, now), game=due.game.id)


def invitation(game: Game) -> Screen:
    """The direct message for someone who is challenged in a channel that they aren't in."""
    text = say(
        "{host} challenges you to {game} in {place}. Join that channel to answer.",
        host=names_in(game)[game.host],
        game=title_of(game.variant),
        place=ChannelLink(game.seat(game.host).place.channel),
    )
    return Screen(text, game=game.id)


def _text(due: DueNotice, now: float) -> Text:
    game = due.game
    label = _("{game} #{number}", game=title_of(game.variant), number=game.id)
    facts: dict[str, Piece] = {
        "player": mention_of(game, due.side),
        "name": names_in(game)[due.side.opponent],
        "game": link_to(due.board, label),
    }
    if due.kind is NoticeKind.REMATCH:
        return say("{player}, {name} wants a rematch of {game}.", **facts)
    if game.outcome:
        call = say("{player}, your game of {game} is over.", **facts)
        return joined(" ", [call, result_lines(game)])
    if due.kind is NoticeKind.READY:
        return say("{player}, your tournament game against {name} is ready: {game}", **facts)
    if due.kind is NoticeKind.PROPOSAL and game.proposal:
        if game.proposal[0] is Proposal.DRAW:
            return say("{player}, {name} offers a draw in {game}.", **facts)
        return say("{player}, {name} asks to take back a move in {game}.", **facts)
    if due.kind is NoticeKind.REMINDER and game.deadline:
        when = countdown(game.deadline, now)
        return say("{player}, your time in {game} runs out {when}.", when=when, **facts)
    return joined(" ", [say("{player}, your move in {game}.", **facts), *latest_turns(game, 1)])
