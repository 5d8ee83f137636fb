"""A person's privacy: blocking someone, getting a copy of their data, and having it erased."""

from bot.chat import actions
from bot.chat.actions import unknown_control
from bot.chat.call import Answer, Call, Changed, Download, nobody_picked
from bot.chat.platform import Account, Kind
from bot.chat.screen import Screen
from bot.chat.screens.community import privacy as screens
from bot.chat.screens.play.dialogs import yes_or_no
from bot.chat.text import bold, say
from bot.language import _
from bot.service.refusals import Refusal
from storage.records import Player


async def export(call: Call) -> Answer:
    data = await call.service.privacy.export(call.visitor)
    return Download(say("Here is everything that I hold about you."), "mancala-export.json", data)


async def forget_me(call: Call) -> Answer:
    text = say(
        "This resigns all your games, and erases your name, ratings, stats and settings on every "
        "server. Your opponents keep their records, and bans and limits still hold. "
        "**It can't be undone.**"
    )
    player = call.visitor.player.id
    rows = yes_or_no(actions.FORGET.button(_("Yes, forget me"), player), _("No, keep my data"))
    return Screen(text, rows=rows)


async def confirm_forgetting(call: Call, player_id: int) -> Answer:
    """Ids are never reused, so an old button can't erase someone who has started afresh."""
    if player_id != call.visitor.player.id:
        raise unknown_control()
    ended = await call.service.privacy.forget(call.visitor)
    return Changed(ended, say("I have forgotten you."), about_a_board=False)


async def my_data(call: Call) -> Answer:
    return screens.my_data()


async def blocked(call: Call) -> Answer:
    return screens.blocked(await call.service.blocks.made_by(call.visitor))


async def block(call: Call, player_id: int) -> Answer:
    if player_id:
        return await _block(call, await call.service.people.member(call.visitor.place, player_id))
    if call.request.picked is None:
        raise nobody_picked()
    return await block_account(call, call.request.picked)


async def block_account(call: Call, account: Account) -> Answer:
    if account.kind is not Kind.PERSON:
        raise Refusal("Bots never challenge anyone, so there is no need to block one.")
    return await _block(call, await call.meet(account))


async def _block(call: Call, other: Player) -> Answer:
    declined = await call.service.blocks.block(call.visitor, other)
    news = say("You have blocked {name}.", name=bold(other.name))
    listing = screens.blocked(await call.service.blocks.made_by(call.visitor), news)
    return Changed(declined, follow_up=listing)


async def unblock(call: Call, player_id: int) -> Answer:
    await call.service.blocks.unblock(call.visitor, player_id)
    return screens.blocked(await call.service.blocks.made_by(call.visitor), say("Saved."))
