"""Moderators' tools. Every order is shown back to its moderator, who must confirm it."""

from bot.chat.call import Answer, Call, Changed, bots_have_no_record, nobody_picked
from bot.chat.platform import Account, Kind
from bot.chat.screens.community import moderation as screens
from bot.games.position import Variant
from bot.service.moderation.moderation import not_a_server_manager
from bot.service.moderation.orders import Moderator, Order
from bot.service.refusals import Refusal
from storage.moderation import Measure
from storage.records import Player

LOG = "log"
ACTIONS: dict[str, str] = {**{measure.value: measure for measure in Measure}, LOG: LOG}


async def moderate(
    call: Call,
    action: str = "",
    user: Account | None = None,
    number: int | None = None,
    game: Variant | None = None,
    scope: bool = False,
) -> Answer:
    """Whatever an order lacks is asked for by buttons."""
    moderator = await _moderator(call)
    if scope and not moderator.of_server:
        raise not_a_server_manager()
    subject = await _met(call, user) if user else None
    if action == LOG or (action == Measure.UNDO and not number):
        return await log(call, 1)
    if action == Measure.RESET:
        ladder = (game or call.default_game).game
        return await ask(call, Order(Measure.RESET, scope, ladder=ladder))
    if number and action in {Measure.VOID, Measure.UNDO, ""}:
        return await ask(call, Order(Measure(action or Measure.VOID), number=number))
    if subject and action:
        return await ask(call, Order(Measure(action), scope, subject.id))
    if subject:
        return await person(call, subject.id, scope)
    if action == Measure.VOID:
        return await games(call, 1)
    return screens.overview(await call.service.moderation.banned(call.visitor.place))


async def person(call: Call, player_id: int, server: bool) -> Answer:
    moderator, place = await _moderator(call), call.visitor.place
    if player_id:
        subject = await call.service.people.member(place, player_id)
    elif call.request.picked:
        subject = await _met(call, call.request.picked)
    else:
        raise nobody_picked()
    bans = await call.service.moderation.bans_on(subject, place)
    return screens.person(subject, bans, server=server, may_widen=moderator.of_server)


async def games(call: Call, page: int) -> Answer:
    await _moderator(call)
    return screens.games(await call.service.history.of_channel(call.visitor, page))


async def ladders(call: Call, server: bool) -> Answer:
    return screens.ladders(server=server, may_widen=(await _moderator(call)).of_server)


async def log(call: Call, page: int) -> Answer:
    page = max(1, page)
    entries, has_more = await call.service.moderation.log(await _moderator(call), page)
    return screens.log(entries, call.visitor.place, page, has_more=has_more)


async def ask(call: Call, order: Order) -> Answer:
    planned = await call.service.moderation.preview(await _moderator(call), order)
    game = await call.service.games.game(planned.entry.game) if planned.entry.game else None
    return screens.confirmation(planned, order, call.visitor.place, game)


async def confirm(call: Call, order: Order) -> Answer:
    service, place = call.service, call.visitor.place
    entry_id, ended = await service.moderation.give(await _moderator(call), order)
    await service.voiding.catch_up_for_a_while(place.server_id)
    done = await service.moderation.entry(entry_id)
    is_busy = place.server_id in await service.voiding.servers_waiting()
    if game_id := (done.undoes or done).entry.game:
        ended.append(await service.games.game(game_id))
    receipt = screens.receipt(done, place, is_busy=is_busy)
    return Changed(tuple(ended), about_a_board=False, follow_up=receipt)


async def _moderator(call: Call) -> Moderator:
    if not await call.moderates():
        raise Refusal("Only this channel's moderators can do that.")
    return Moderator(call.visitor, await call.request.manages_server())


async def _met(call: Call, account: Account) -> Player:
    if account.kind is not Kind.PERSON:
        raise bots_have_no_record()
    return await call.meet(account)
