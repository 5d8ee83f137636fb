"""A game's message before play starts, or when it never did."""

from bot.chat import actions
from bot.chat.games.presenter import side_name
from bot.chat.games.presenters import title_of
from bot.chat.language import _
from bot.chat.screen import Row, Screen, Tone
from bot.chat.screens.names import names_in
from bot.chat.text import Mention, Moment, Text, bold, joined, lines, say
from bot.games.catalogue import DEFAULT
from bot.service.game import Game
from storage.records import Phase


def challenge(game: Game) -> Screen:
    guest = game.player(game.host.opponent)
    deadline = game.record.deadline
    text = lines(
        say(
            "{guest}, {host} challenges you to {game}!",
            guest=Mention(guest.user, guest.name),
            host=names_in(game)[game.host],
            game=bold(title_of(game.variant)),
        ),
        joined(" · ", [_("Casual") if game.unrated else _("Rated"), _sides(game)]),
        say("Expires: {when}", when=Moment(deadline)) if deadline else None,
    )
    buttons = (
        actions.ACCEPT.button(_("Accept"), game.id, tone=Tone.PRIMARY),
        actions.DECLINE.button(_("Decline"), game.id),
        actions.CANCEL.button(_("Cancel"), game.id),
    )
    return Screen(text, rows=(buttons, _rules_if_unfamiliar(game)))


def _rules_if_unfamiliar(game: Game) -> Row:
    rules = actions.RULES.button(_("How to play"), game.variant.id, 1)
    return () if game.variant == DEFAULT else (rules,)


def _sides(game: Game) -> Text:
    if game.record.sides_drawn:
        return say("sides drawn at random")
    return say("{name} plays {side}", name=names_in(game)[game.host], side=side_name(game.host))


def called_off(game: Game) -> Screen:
    names = names_in(game)
    facts = {
        "host": names[game.host],
        "guest": names[game.host.opponent],
        "game": title_of(game.variant),
    }
    if game.phase is Phase.DECLINED:
        return Screen(say("{guest} declined a game of {game} with {host}.", **facts))
    if game.phase is Phase.EXPIRED:
        return Screen(say("The {game} challenge from {host} to {guest} has expired.", **facts))
    return Screen(say("The game of {game} between {host} and {guest} was cancelled.", **facts))
