"""Starting a game: challenges, tables, the computer, and rematches."""

from bot.ai.levels import Level
from bot.chat.call import Answer, Call, Changed
from bot.chat.input_errors import ChallengedBot, ChallengedInDirectMessage
from bot.chat.platform import Account, Kind
from bot.chat.text import say
from bot.games.position import Variant
from bot.games.sides import Side
from bot.service.play.terms import Terms


def _terms(
    call: Call, game: Variant | None, side: Side | None, casual: bool, clock: int | None
) -> Terms:
    """The channel's defaults fill in whatever was left out."""
    seconds = call.visitor.place.settings.default_clock if clock is None else clock
    return Terms(game or call.default_game, side, casual, seconds)


async def challenge(
    call: Call,
    user: Account,
    game: Variant | None = None,
    side: Side | None = None,
    casual: bool = False,
    clock: int | None = None,
) -> Answer:
    if user.kind is Kind.THIS_BOT:
        return await play(call, game=game, side=side)
    if user.kind is Kind.OTHER_BOT:
        raise ChallengedBot
    if call.request.direct and user.user != call.request.account.user:
        raise ChallengedInDirectMessage
    guest, terms = await call.meet(user), _terms(call, game, side, casual, clock)
    return Changed((await call.service.challenges.offer(call.visitor, guest, terms),))


async def open_table(
    call: Call,
    game: Variant | None = None,
    side: Side | None = None,
    casual: bool = False,
    clock: int | None = None,
) -> Answer:
    terms = _terms(call, game, side, casual, clock)
    return Changed((await call.service.tables.open(call.visitor, terms),))


async def play(
    call: Call,
    level: Level = Level.MEDIUM,
    game: Variant | None = None,
    side: Side | None = Side.SOUTH,
) -> Answer:
    terms = Terms(game or call.default_game, side)
    return Changed((await call.service.computer.start(call.visitor, level, terms),))


async def join_by_code(call: Call, code: str) -> Answer:
    game = await call.service.tables.join_by_code(code, call.visitor)
    return Changed((game,), say("You have joined."))


async def join(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.tables.join(game_id, call.visitor),))


async def seat_computer(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.tables.seat_computer(game_id, call.visitor),))


async def accept(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.accept(game_id, call.visitor),))


async def decline(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.decline(game_id, call.visitor),))


async def cancel(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.cancel(game_id, call.visitor),))


async def rematch(call: Call, game_id: int) -> Answer:
    return Changed(await call.service.rematches.ask(game_id, call.visitor))
