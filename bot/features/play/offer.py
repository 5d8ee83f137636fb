"""A game's message before play starts, or when it never did."""

from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import side_name
from bot.chat.names import mention_of, names_in, players_of, too_many_warning
from bot.chat.parsing.durations import clock_text, countdown
from bot.chat.screen import Button, Screen, Tone
from bot.chat.text import Moment, Text, bold, code, joined, lines, say
from bot.features.learn.actions import to_rules
from bot.features.play import actions
from bot.features.play.actions import to_new_game
from bot.features.play.fairness import fairness_notes
from bot.language import _
from bot.service.game import Game
from bot.service.play.open_tables import format_code
from storage.records import Phase


def challenge(game: Game, now: float) -> Screen:
    text = lines(
        say(
            "{guest}, {host} challenges you to {game}!",
            guest=mention_of(game, game.host.opponent),
            host=names_in(game)[game.host],
            game=bold(title_of(game.variant)),
        ),
        joined(" · ", [terms(game), _sides(game)]),
        *fairness_notes(game.variant, fair=game.is_fair, match=bool(game.leg)),
        too_many_warning(game),
        reply_only_note() if game.reply_only else say("Expires {when}.", when=_lapse(game, now)),
    )
    return _offer(
        game,
        text,
        actions.ACCEPT.button(_("Accept"), game.id, tone=Tone.PRIMARY),
        actions.DECLINE.button(_("Decline"), game.id),
    )


def table(game: Game, now: float) -> Screen:
    text = lines(
        say(
            "{host} has opened a table for {game}. Anyone can join!",
            host=names_in(game)[game.host],
            game=bold(title_of(game.variant)),
        ),
        joined(" · ", [terms(game), _sides(game)]),
        *fairness_notes(game.variant, fair=game.is_fair, match=bool(game.leg)),
        reply_only_note() if game.reply_only else _code_and_wait(game, now),
    )
    return _offer(
        game,
        text,
        actions.JOIN.button(_("Join"), game.id, tone=Tone.PRIMARY),
        actions.SEAT_COMPUTER.button(_("Computer plays"), game.id),
    )


def _offer(game: Game, text: Text, *answers: Button) -> Screen:
    rows = (
        (*answers, actions.CANCEL.button(_("Cancel"), game.id)),
        (to_rules(game.variant), to_new_game(Tone.PLAIN)),
    )
    players = None if game.sides_drawn or game.phase is Phase.OPEN else players_of(game)
    return Screen(text, presenter_of(game.variant).figure(game.position), rows, players=players)


def _code_and_wait(game: Game, now: float) -> Text:
    assert game.join_code is not None
    command = code(f"/mancala join {format_code(game.join_code)}")
    if game.seat(game.host).place.settings.links:
        how = say("From another channel: {command}", command=command)
    else:
        how = say("Press Join, or type {command}", command=command)
    wait = say("If nobody joins, the computer takes the seat {when}.", when=_lapse(game, now))
    return lines(how, wait)


def _lapse(game: Game, now: float) -> Moment:
    assert game.deadline is not None
    return countdown(game.deadline, now)


def reply_only_note() -> Text:
    return say("Here I can only answer presses, so there are no clocks or notices.")


def stakes(game: Game) -> str:
    return _("Casual") if game.unrated else _("Rated")


def terms(game: Game) -> Text:
    return joined(" · ", [stakes(game), clock_text(game.clock)])


def _sides(game: Game) -> Text:
    if game.sides_drawn:
        return say("random sides")
    if game.leg:
        name, side = names_in(game)[game.host], side_name(game.host)
        return say("{name} begins as {side}", name=name, side=side)
    return say("{name} plays {side}", name=names_in(game)[game.host], side=side_name(game.host))


def called_off(game: Game) -> Screen:
    """The text for a declined, expired or cancelled offer, seen only if it can't be deleted."""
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
