"""Finding games: a person's own, a channel's, and the open tables."""

import math
from collections.abc import Callable, Iterable, Sequence

from bot.chat import screen
from bot.chat.actions import RUN, yes_no
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.games.catalogue import title_of
from bot.chat.names import names_in, place_name, seat_name
from bot.chat.navigation import link_to, pager, to_menu
from bot.chat.platform import DirectOutlet
from bot.chat.screen import Button, Screen, Tone
from bot.chat.text import Piece, SmallPrint, Text, bold, joined, lines, say
from bot.features.play import actions
from bot.features.play.actions import to_games, to_new_game
from bot.games.sides import Side
from bot.language import _, plural
from bot.service.clocks import questions
from bot.service.game import UNFINISHED, Game
from bot.service.history import HistoryPage
from bot.service.people import Visitor
from bot.service.play.lobby import OpenGame
from storage.records import Board, Phase, Player

GAMES_A_PAGE = 5
MOST_CHOICES = 15


async def board(call: Call, number: int | None = None) -> Answer:
    games = await call.service.lobby.open_to(call.visitor, number, *UNFINISHED)
    live = [game for game in games if game.phase is Phase.PLAYING] or games
    if len(live) > 1:
        return which(call, live, lambda label, game: actions.BOARD.button(label, game.id))
    if not live[0].side_held_by(call.visitor.player):  # only its starter moves a shared board
        return Changed((live[0],), say("The channel is playing it together."))
    game = await call.service.boards.repost(live[0].id, call.visitor)
    boards = await call.service.boards.of_game(game.id, call.visitor.place)
    is_elsewhere = boards and boards[-1].thread != call.visitor.thread
    return Changed((game,), say("It stays in its thread.") if is_elsewhere else None)


async def list_games(call: Call, scope: bool = False) -> Answer:
    return await (channel_games(call, 1) if scope else my_games(call))


async def channel_games(call: Call, page: int) -> Answer:
    return _channel_screen(*await call.service.history.under_way(call.visitor, page))


async def my_games(call: Call, page: int = 1) -> Answer:
    found = await call.service.lobby.open_games(call.visitor)
    declined = await call.service.blocks.who_declined(call.visitor)
    damaged = await call.service.lobby.damaged(call.visitor)
    return _games_screen(found, call.visitor, page, declined, damaged)


def which(call: Call, games: Iterable[Game], button: Callable[[str, Game], Button]) -> Screen:
    """Asks which of these games a command means."""
    player = call.visitor.player
    return _which_game([button(choice_label(game, player), game) for game in games])


async def tables(call: Call) -> Answer:
    can_be_told = isinstance(call.outlet, DirectOutlet) and not call.request.direct
    is_told = await call.service.table_alerts.is_on(call.visitor) if can_be_told else None
    return _tables_screen(await call.service.lobby.tables(call.visitor), is_told)


def opponent_name(game: Game, player: Player) -> str:
    side = game.side_held_by(player)
    assert side is not None
    return seat_name(game, side.opponent)


def choice_label(game: Game, player: Player) -> str:
    others = (seat_name(game, side) for side in Side if side is not game.side_held_by(player))
    facts = {"game": title_of(game.variant), "opponent": _(", ").join(others)}
    return _("#{number} {game} with {opponent}", number=game.id, **facts)[:75]


def _which_game(buttons: Sequence[Button]) -> Screen:
    more = say("For one that isn't listed, add its number to the command, as in `#12`.")
    text = lines(say("Which game do you mean?"), more if len(buttons) > MOST_CHOICES else None)
    return Screen(text, rows=(tuple(buttons[:MOST_CHOICES]),))


def _games_screen(
    games: Sequence[OpenGame],
    visitor: Visitor,
    page: int,
    declined: Sequence[Player],
    damaged: Sequence[int],
) -> Screen:
    """A page of the visitor's games, with those that wait for them first."""
    games = sorted(games, key=lambda each: not awaits(each.game, visitor.player))
    pages = max(1, math.ceil(len(games) / GAMES_A_PAGE))
    page = max(1, min(page, pages))
    shown = games[(page - 1) * GAMES_A_PAGE : page * GAMES_A_PAGE]
    listed = [game_line(each, visitor) for each in shown]
    listed += (say("#{number} is damaged, and on hold", number=n) for n in damaged[:GAMES_A_PAGE])
    listed = listed or [say("You have no games going.")]
    onward = (
        *pager(page, pages, actions.GAMES),
        to_new_game(Tone.PLAIN if games else Tone.PRIMARY),
    )
    others = actions.CHANNEL_GAMES.button(_("Whole channel"), 1)
    rows = (continue_buttons(shown, visitor), (*onward, others, to_menu()))
    return screen.page(_("Your games"), *listed, declined_line(declined), rows=rows)


def _channel_screen(page: HistoryPage, boards: Sequence[Board | None]) -> Screen:
    listed = [
        joined(" ", [link_to(board, f"#{game.id}"), _between(game)])
        for game, board in zip(page.games, boards, strict=True)
    ]
    turning = pager(page.number, page.pages, actions.CHANNEL_GAMES)
    return screen.page(
        _("Games in this channel"),
        *(listed or [say("No game is being played in this channel.")]),
        SmallPrint(f"{page.number}/{page.pages}") if page.pages > 1 else None,
        rows=(turning, (to_games(), to_new_game(Tone.PLAIN), to_menu())),
    )


def _between(game: Game) -> Text:
    """A game's title, players and state. The host is first, as an offer's sides may be secret."""
    names = names_in(game)
    both = say("{south} v {north}", south=names[game.host], north=names[game.host.opponent])
    moves = plural("{count} move", "{count} moves", len(game.history))
    state = moves if game.phase is Phase.PLAYING else _("waiting for an answer")
    return joined(" · ", [title_of(game.variant), both, state])


def awaits(game: Game, player: Player) -> bool:
    """Whether it is their move, or they have a challenge or a proposal to answer."""
    side = game.side_held_by(player)
    if game.phase is not Phase.PLAYING:
        return side is not game.host
    return game.turn is side or any(asked is side for _kind, asked in questions(game))


def declined_line(declined: Sequence[Player]) -> Text | None:
    names = joined(_(", "), (bold(player.name) for player in declined[:GAMES_A_PAGE]))
    return say("{names} declined your challenge.", names=names) if declined else None


def continue_buttons(games: Sequence[OpenGame], visitor: Visitor) -> tuple[Button, ...]:
    """A button for each game in this channel. One elsewhere has only its link."""
    here = [each.game for each in games if each.place.id == visitor.place.id]
    names = [opponent_name(game, visitor.player) for game in here]

    def button(game: Game, name: str) -> Button:
        is_waiting = awaits(game, visitor.player)
        label = _("Show #{number}", number=game.id)
        if names.count(name) == 1 and game.phase is Phase.PLAYING:
            label = _("Continue v {name}", name=name)
        elif names.count(name) == 1 and is_waiting:
            label = _("Answer {name}", name=name)
        return actions.BOARD.button(label, game.id, tone=Tone.PRIMARY if is_waiting else Tone.PLAIN)

    return tuple(map(button, here, names))


def _tables_screen(games: Sequence[Game], is_told: bool | None) -> Screen:
    """`is_told` is None where there can be no alerts."""
    label = _("Stop telling me") if is_told else _("Tell me when one opens")
    alerts = [] if is_told is None else [actions.ALERTS.button(label, yes_no(not is_told))]
    listed = [
        _(
            "#{number} {game} with {opponent}",
            number=g.id,
            game=title_of(g.variant),
            opponent=seat_name(g, g.host),
        )
        for g in games
    ]
    joins = tuple(actions.JOIN.button(_("Join #{number}", number=g.id), g.id) for g in games)
    return screen.page(
        _("Open tables"),
        *(listed or [_("No table is open here.")]),
        _("I'll send you a message when one opens, at most once an hour.") if is_told else None,
        rows=(joins, (RUN.button(_("Open a table"), "open"), *alerts, to_menu())),
    )


def game_line(each: OpenGame, visitor: Visitor) -> Text:
    game = each.game
    side = game.side_held_by(visitor.player)
    state: Piece
    if game.phase is not Phase.PLAYING:
        state = _("waiting for an answer") if side is game.host else bold(_("challenges you"))
    elif game.turn is side:
        state = bold(_("your move"))
    else:
        state = bold(_("asks you")) if awaits(game, visitor.player) else _("their move")
    what = say(
        "{number} {game} with {opponent}",
        number=link_to(each.board, f"#{game.id}"),
        game=title_of(game.variant),
        opponent=opponent_name(game, visitor.player),
    )
    is_named = each.place.id != visitor.place.id and not game.reply_only
    where = place_name(each.place, visitor.place, _("direct message")) if is_named else None
    return joined(" · ", [what, state, where])
