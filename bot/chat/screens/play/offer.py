"""A game's message before play starts, or when it never did."""

from bot.chat import actions
from bot.chat.games.catalogue import title_of
from bot.chat.games.presenter import side_name
from bot.chat.language import _
from bot.chat.parsing.durations import clock_text
from bot.chat.screen import Row, Screen, Tone
from bot.chat.screens.names import names_in, too_many_warning
from bot.chat.text import Mention, Moment, Text, bold, code, joined, lines, say
from bot.games.catalogue import DEFAULT
from bot.service.game import Game
from bot.service.play.open_tables import format_code
from storage.records import Phase


def challenge(game: Game) -> Screen:
    guest = game.player(game.host.opponent)
    text = lines(
        say(
            "{guest}, {host} challenges you to {game}!",
            guest=Mention(guest.user, guest.name),
            host=names_in(game)[game.host],
            game=bold(title_of(game.variant)),
        ),
        _terms(game),
        too_many_warning(game),
        say("Expires: {when}", when=_deadline(game)),
    )
    buttons = (
        actions.ACCEPT.button(_("Accept"), game.id, tone=Tone.PRIMARY),
        actions.DECLINE.button(_("Decline"), game.id),
        actions.CANCEL.button(_("Cancel"), game.id),
    )
    return Screen(text, rows=(buttons, _rules_if_unfamiliar(game)))


def table(game: Game) -> Screen:
    assert game.join_code is not None
    command = code(f"/mancala join {format_code(game.join_code)}")
    if game.seat(game.host).place.settings.links:
        how = say(
            "Press Join, or type {command} in any channel that has this bot.", command=command
        )
    else:
        how = say("Press Join, or type {command} in this channel.", command=command)
    text = lines(
        say(
            "{host} has opened a table for {game}. Anyone can join!",
            host=names_in(game)[game.host],
            game=bold(title_of(game.variant)),
        ),
        _terms(game),
        how,
        say("If nobody has joined, the computer takes the seat: {when}", when=_deadline(game)),
    )
    buttons = (
        actions.JOIN.button(_("Join"), game.id, tone=Tone.PRIMARY),
        actions.SEAT_COMPUTER.button(_("Computer plays"), game.id),
        actions.CANCEL.button(_("Cancel"), game.id),
    )
    return Screen(text, rows=(buttons, _rules_if_unfamiliar(game)))


def _deadline(game: Game) -> Moment:
    assert game.deadline is not None
    return Moment(game.deadline)


def _terms(game: Game) -> Text:
    if game.sides_drawn:
        sides = say("sides drawn at random")
    else:
        sides = say(
            "{name} plays {side}", name=names_in(game)[game.host], side=side_name(game.host)
        )
    why_unrated = _("Casual") if game.unrated else _("Rated")
    return joined(" · ", [why_unrated, clock_text(game.clock), sides])


def _rules_if_unfamiliar(game: Game) -> Row:
    rules = actions.RULES.button(_("How to play"), game.variant.id, 1)
    return () if game.variant == DEFAULT else (rules,)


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
    return Screen(say("The game of {game} that {host} offered was cancelled.", **facts))
