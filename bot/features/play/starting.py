"""Starting a game: challenges, tables, the computer, and rematches."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.ai.levels import Level
from bot.chat.actions import DISMISS
from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.navigation import link_to
from bot.chat.platform import (
    Account,
    DirectOutlet,
    GroupOutlet,
    Kind,
    MembershipOutlet,
    Undeliverable,
)
from bot.chat.screen import Screen
from bot.chat.text import Text, bold, say
from bot.features.account.actions import BLOCK
from bot.features.play import actions
from bot.features.play.moving import stop_awaiting
from bot.features.play.notice import invitation
from bot.games.catalogue import VARIANTS, current, with_house_rules, without_rules_like
from bot.games.fair import fair_starts
from bot.games.position import Variant
from bot.games.sides import Side
from bot.language import _, private_language, speaking
from bot.service.game import Game, Unrated
from bot.service.people import Visitor
from bot.service.play.challenges import challenged_self
from bot.service.play.open_tables import TooLateToJoin
from bot.service.play.terms import Terms, needs_fair_start
from bot.service.play.votes import USUAL_VOTE
from bot.service.refusals import NEW_GAME, OPEN_TABLE, PLAY, NoSuchGame, Refusal, Step, player_gone
from storage.records import Player


def variant_with(call: Call, game: Variant | None, rules: Sequence[str]) -> Variant:
    """The game with those house rules. They replace the channel's own, if it is the channel's."""
    return with_house_rules(game or without_rules_like(call.default_game, rules), rules)


def _terms(call: Call, variant: Variant, clock: int | None, fair: bool | None) -> Terms:
    """The terms of a new game, with the channel's defaults for whatever was left out."""
    settings = call.visitor.place.settings
    if fair is None:
        fair = needs_fair_start(variant) or (settings.fair and bool(fair_starts(variant)))
    return Terms(
        variant,
        clock=settings.default_clock if clock is None else clock,
        language=call.board_language,
        fair=fair,
    )


def _with_stakes(terms: Terms, casual: bool | None) -> Terms:
    """The terms, casual if that was asked for. False means that `rated` was."""
    if casual is False and terms.variant.shuffle and not terms.match:
        raise Refusal("A shuffled start is casual, unless you play a match.", NEW_GAME)
    return replace(terms, casual=bool(casual))


async def challenge(
    call: Call,
    user: Account | None = None,
    game: Variant | None = None,
    side: Side | None = None,
    casual: bool | None = None,
    clock: int | None = None,
    fair: bool | None = None,
    match: bool = False,
    rules: Sequence[str] = (),
) -> Answer:
    game = variant_with(call, game, rules)
    if user is None and call.request.between_two:  # only the other person can join
        return await open_table(call, game, side, casual, clock, 0, fair, match)
    if user is None:
        raise Refusal(
            "Whom do you want to challenge?",
            Step("Play a friend", "new {game}"),
            game=game.id,
        )
    if user.kind is Kind.THIS_BOT:
        return await play(call, game=game, side=side, fair=fair, match=match)
    if user.kind is Kind.OTHER_BOT:
        raise challenged_bot()
    if user.user == call.request.account.user:
        raise challenged_self()
    if not can_challenge(call):
        raise challenged_in_direct_message()
    terms = replace(_terms(call, game, clock, fair), side=side, match=match)
    terms = _with_stakes(terms, casual)
    return await offer(call, await call.meet(user), terms)


def can_challenge(call: Call) -> bool:
    return not call.request.direct or isinstance(call.outlet, GroupOutlet)


async def offer(call: Call, guest: Player, terms: Terms) -> Answer:
    """Challenge the guest. From a direct message, it goes to a group chat with them both."""
    challenges, host = call.service.challenges, call.visitor.player
    if not call.request.direct:
        game = await challenges.offer(call.visitor, guest, terms)
        return Changed((game,), await _reach_if_absent(call, game, guest))
    if not isinstance(call.outlet, GroupOutlet):
        raise challenged_in_direct_message()
    try:
        venue = await call.outlet.open_group(call.request.venue, [host.user, guest.user])
    except Undeliverable:
        raise challenged_in_direct_message() from None
    there = await call.service.people.meet(venue, host.user, host.name, rename=False)
    return Changed((await challenges.offer(there, guest, terms),), say("Challenge sent."))


async def _reach_if_absent(call: Call, game: Game, guest: Player) -> Text | None:
    """Invite by direct message a guest who isn't in the channel. Returns a note for the host."""
    outlet, venue, name = call.outlet, call.request.venue, bold(guest.name)
    if call.request.reply_only or not isinstance(outlet, MembershipOutlet):
        return None
    if not await outlet.is_absent(venue, guest.user):
        return None
    if isinstance(outlet, DirectOutlet):
        with suppress(Undeliverable):
            with speaking(private_language(guest, None, call.visitor.place)):
                screen = invitation(game)
            await outlet.post_direct(venue, guest.user, screen, secrets.token_hex(8))
            return say("{name} isn't in this channel, so I told them by direct message.", name=name)
    return say("{name} isn't in this channel and won't be told. Invite them.", name=name)


async def challenge_host(call: Call, game_id: int) -> Answer:
    """Challenge the host of a table that the person was too late for, on the table's terms."""
    table = await call.service.games.game(game_id)
    seat = table.seat(table.host)
    if seat.place.id != call.visitor.place.id:
        raise NoSuchGame(game_id)
    if seat.player is None:
        raise player_gone()
    terms = _terms(
        call, table.variant, table.clock, table.is_fair or needs_fair_start(table.variant)
    )
    terms = replace(terms, casual=table.unrated is Unrated.CASUAL, match=bool(table.leg))
    return await offer(call, seat.player, terms)


async def open_table(
    call: Call,
    game: Variant | None = None,
    side: Side | None = None,
    casual: bool | None = None,
    clock: int | None = None,
    wait: int = 0,
    fair: bool | None = None,
    match: bool = False,
    rules: Sequence[str] = (),
) -> Answer:
    terms = replace(
        _terms(call, variant_with(call, game, rules), clock, fair),
        side=side,
        wait=wait,
        match=match,
    )
    terms = _with_stakes(terms, casual)
    return Changed((await call.service.tables.open(call.visitor, terms),))


async def play(
    call: Call,
    level: Level = Level.MEDIUM,
    game: Variant | None = None,
    side: Side | None = Side.SOUTH,
    fair: bool | None = None,
    match: bool = False,
    rules: Sequence[str] = (),
    together: bool = False,
    vote: int = 0,
) -> Answer:
    game = game or (VARIANTS["oware"] if level is Level.MASTER else None)
    terms = replace(_terms(call, variant_with(call, game, rules), 0, fair), side=side, match=match)
    terms = replace(terms, vote_time=vote or USUAL_VOTE * together)
    return await play_computer(call, level, terms)


async def play_computer(
    call: Call, level: Level, terms: Terms, pressed_game_id: int | None = None
) -> Answer:
    await stop_awaiting(call)
    game = await call.service.computer.start(call.visitor, level, terms, pressed_game_id)
    return await solo_started(call, game, pressed_game_id)


async def solo_started(call: Call, game: Game, pressed_game_id: int | None = None) -> Changed:
    """The answer for a new game, which points to its board if that is in an old message."""
    of_game, place = call.service.boards.of_game, call.visitor.place
    boards = await of_game(game.id, place)
    if not (boards and boards[-1].message):
        return Changed((game,))
    if pressed_game_id and not await of_game(pressed_game_id, place):
        return Changed((game,), taken_from=pressed_game_id)
    link = link_to(boards[-1], _("your last board"))
    return Changed((game,), follow_up=Screen(say("The new game is on {board}.", board=link)))


async def try_level(call: Call, game_id: int, level: Level) -> Answer:
    """Play the computer at another level, on the terms of a finished game."""
    last = await call.service.games.game(game_id)
    last.check_known_to(call.visitor)
    side = last.computer.opponent if last.computer else Side.SOUTH
    terms = _terms(call, current(last.variant), 0, last.is_fair or None)
    terms = replace(terms, side=side, match=bool(last.leg), vote_time=last.record.vote_time)
    return await play_computer(call, level, terms, game_id if _is_on_a_board(call) else None)


async def again_together(call: Call, game_id: int) -> Answer:
    """Let anyone start the channel's next game, on the terms of its last."""
    last = await call.service.games.game(game_id)
    return await try_level(call, game_id, last.level(last.host.opponent) or Level.MEDIUM)


def _is_on_a_board(call: Call) -> bool:
    return call.request.pressed is not None and not call.request.pressed.private


async def join_by_code(call: Call, code: str) -> Answer:
    reply_only = call.request.reply_only
    game = await call.service.tables.join_by_code(code, call.visitor, reply_only=reply_only)
    return Changed((game,), say("You have joined."))


async def join(call: Call, game_id: int) -> Answer:
    try:
        return Changed((await call.service.tables.join(game_id, call.visitor),))
    except TooLateToJoin as late:
        challenge = actions.CHALLENGE_HOST.button("", game_id)
        late.steps = Step("Challenge {host}", challenge.id), PLAY
        raise


async def seat_computer(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.tables.seat_computer(game_id, call.visitor),))


async def accept(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.accept(game_id, call.visitor),))


async def decline(call: Call, game_id: int) -> Answer:
    game = await call.service.challenges.decline(game_id, call.visitor)
    return Changed((game,), follow_up=_after_declining(game.player(game.host)))


async def answer(call: Call, game_id: int, accepted: bool) -> Answer:
    """Accept or decline a challenge from anywhere on its server, such as the home page."""
    game = await call.service.games.game(game_id)
    place = game.seat(game.host).place
    if place.server_id != call.visitor.place.server_id or not game.side_held_by(
        call.visitor.player
    ):
        raise NoSuchGame(game_id)
    there = replace(call, visitor=Visitor(call.visitor.player, place))
    if not accepted:
        return await decline(there, game_id)
    game = await call.service.challenges.accept(game_id, there.visitor)
    return Changed((game,), say("You have joined."))


async def cancel(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.cancel(game_id, call.visitor),))


async def rematch(call: Call, game_id: int) -> Answer:
    on_board = _is_on_a_board(call)
    games = await call.service.rematches.ask(game_id, call.visitor, on_its_board=on_board)
    if games[-1].computer is None:
        return Changed(games)
    return replace(await solo_started(call, games[-1], game_id if on_board else None), games=games)


def challenged_bot() -> Refusal:
    return Refusal(
        "Other bots can't accept a challenge.",
        PLAY,
        NEW_GAME,
    )


def challenged_in_direct_message() -> Refusal:
    return Refusal(
        "Only you can see this conversation. Challenge them in a channel or in your chat "
        "with them, or open a table and send them its code.",
        OPEN_TABLE,
        PLAY,
    )


def _after_declining(host: Player) -> Screen:
    buttons = (
        BLOCK.button(_("Block {name}", name=host.name), host.id),
        DISMISS.button(_("Close")),
    )
    text = say("Declined. {name} must wait before asking you again.", name=bold(host.name))
    return Screen(text, rows=(buttons,))
