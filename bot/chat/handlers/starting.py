"""Starting a game: challenges, the computer, and rematches."""

from bot.ai.levels import Level
from bot.chat.call import Answer, Call, Changed
from bot.chat.mistakes import ChallengedBot, ChallengedInDirectMessage
from bot.chat.platform import Account, Kind
from bot.games.catalogue import DEFAULT
from bot.games.position import Variant
from bot.games.sides import Side
from bot.service.terms import Terms


async def challenge(
    call: Call,
    user: Account,
    game: Variant = DEFAULT,
    side: Side | None = None,
    casual: bool = False,
) -> Answer:
    if user.kind is Kind.THIS_BOT:
        return await play(call, game=game, side=side)
    if user.kind is Kind.OTHER_BOT:
        raise ChallengedBot
    if call.request.direct and user.user != call.request.account.user:
        raise ChallengedInDirectMessage
    terms = Terms(game, side, casual)
    return Changed(
        (await call.service.challenges.offer(call.visitor, await call.meet(user), terms),)
    )


async def play(
    call: Call, level: Level = Level.MEDIUM, game: Variant = DEFAULT, side: Side | None = Side.SOUTH
) -> Answer:
    return Changed((await call.service.computer.start(call.visitor, level, Terms(game, side)),))


async def accept(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.accept(game_id, call.visitor),))


async def decline(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.decline(game_id, call.visitor),))


async def cancel(call: Call, game_id: int) -> Answer:
    return Changed((await call.service.challenges.cancel(game_id, call.visitor),))


async def rematch(call: Call, game_id: int) -> Answer:
    return Changed(await call.service.rematches.ask(game_id, call.visitor))
