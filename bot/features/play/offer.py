"""A game's message before play starts, or when it never did."""

from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import side_name
from bot.chat.names import mention_of, names_in, players_of, too_many_warning
from bot.chat.parsing.durations import clock_text, countdown
from bot.chat.screen import Button, Screen, Tone
from bot.chat.text import SmallPrint, Text, bold, code, joined, lines, say
from bot.features.play import actions
from bot.games.catalogue import namesake
from bot.language import _
from bot.service.game import Game
from bot.service.play.open_tables import format_code
from storage.records import Phase


def challenge(game: Game) -> Screen:
    call = say(
        "{guest}, {host} challenges you to {game}!",
        guest=mention_of(game, game.host.opponent),
        host=names_in(game)[game.host],
        game=bold(_name(game)),
    )
    accept = actions.ACCEPT.button(_("Accept"), game.id, tone=Tone.PRIMARY)
    decline = actions.DECLINE.button(_("Decline"), game.id)
    return _offer(game, call, too_many_warning(game), (accept, decline))


def table(game: Game) -> Screen:
    facts = {"host": names_in(game)[game.host], "game": bold(_name(game))}
    call = say("{host} wants to play {game}. Anyone can join!", **facts)
    if game.reply_only:
        call = say("{host} wants to play {game}!", **facts)
    assert game.join_code is not None
    command = code(f"/mancala join {format_code(game.join_code)}")
    is_linkable = game.seat(game.host).place.settings.links and not game.reply_only
    elsewhere = say("From another channel: {command}", command=command) if is_linkable else None
    return _offer(
        game, call, elsewhere, (actions.JOIN.button(_("Join"), game.id, tone=Tone.PRIMARY),)
    )


def _name(game: Game) -> str:
    """The game's title, without any house rules that have a line of their own."""
    has_line = presenter_of(game.variant).house_rules(game.variant)
    return title_of(namesake(game.variant) if has_line else game.variant)


def _offer(game: Game, call: Text, note: Text | None, answers: tuple[Button, ...]) -> Screen:
    imbalance = None if game.leg else presenter_of(game.variant).imbalance()
    text = lines(
        call,
        presenter_of(game.variant).house_rules(game.variant),
        joined(" · ", [terms(game), _sides(game)]),
        note,
        SmallPrint(imbalance) if imbalance else None,
    )
    players = None if game.sides_drawn or game.phase is Phase.OPEN else players_of(game)
    figure = presenter_of(game.variant).figure(game.position)
    return Screen(text, figure, (answers, actions.to_more(game.id)), players=players)


def lapse_note(game: Game, now: float) -> Text:
    """What will happen if nobody answers the offer."""
    if game.reply_only:
        return say(
            "I'm not in this chat, so there is no clock, and notices come by direct message."
        )
    assert game.deadline is not None
    when = countdown(game.deadline, now)
    if game.phase is Phase.OPEN:
        return say("If nobody joins, the computer takes the seat {when}.", when=when)
    return say("Expires {when}.", when=when)


def terms(game: Game) -> Text:
    """The stakes and the clock between people, and whatever else was chosen."""
    stakes = _("Casual") if game.unrated else _("Rated")
    between_people = [] if game.computer else [stakes, clock_text(game.clock)]
    return joined(" · ", [*between_people, *formats(fair=game.is_fair, match=bool(game.leg))])


def formats(*, fair: bool, match: bool) -> list[str]:
    return [_("Fair start")] * fair + [_("Two-game match")] * match


def _sides(game: Game) -> Text | None:
    if game.sides_drawn:
        return None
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
