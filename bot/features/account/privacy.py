"""A person's privacy: blocking someone, getting a copy of their data, and having it erased."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.actions import GO, RUN, unknown_control
from bot.chat.answers import Answer, Changed, Download
from bot.chat.call import Call, nobody_picked
from bot.chat.navigation import yes_or_no
from bot.chat.platform import Account, Kind
from bot.chat.screen import Menu, Screen, page
from bot.chat.text import Text, bold, joined, say
from bot.features.account import actions
from bot.features.account.actions import back_to_settings
from bot.features.account.service.privacy import Privacy
from bot.language import _
from bot.service.refusals import Refusal
from storage.records import Player

MOST_LISTED = 25
"""As many as a menu holds."""


async def export(call: Call) -> Answer:
    data = await call.use(Privacy).export(call.visitor)
    return Download(say("Here is everything that I hold about you."), "mancala-export.json", data)


async def forget_me(call: Call) -> Answer:
    text = say(
        "This resigns all your games, and erases your name, ratings, stats and settings "
        "everywhere. Your opponents keep their records, and bans and limits still hold. "
        "**It can't be undone.**"
    )
    player = call.visitor.player.id
    rows = yes_or_no(actions.FORGET.button(_("Yes, forget me"), player), _("No, keep my data"))
    return Screen(text, rows=rows)


async def confirm_forgetting(call: Call, player_id: int) -> Answer:
    # Ids are never reused, so an old button can't erase someone who has started afresh.
    if player_id != call.visitor.player.id:
        raise unknown_control()
    ended = await call.use(Privacy).forget(call.visitor)
    return Changed(ended, say("I have forgotten you."), about_a_board=False)


async def my_data(call: Call) -> Answer:
    return _data_screen()


async def blocked(call: Call) -> Answer:
    return _blocked_screen(await call.service.blocks.made_by(call.visitor))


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
    listing = _blocked_screen(await call.service.blocks.made_by(call.visitor), news)
    return Changed(declined, follow_up=listing)


async def unblock(call: Call, player_id: int) -> Answer:
    await call.service.blocks.unblock(call.visitor, player_id)
    return _blocked_screen(await call.service.blocks.made_by(call.visitor), say("Saved."))


def _blocked_screen(people: Sequence[Player], news: Text | None = None) -> Screen:
    listed = people[:MOST_LISTED]
    names = joined(
        _(", "), [*(bold(p.name) for p in listed), "…" if people[MOST_LISTED:] else None]
    )
    picker = replace(actions.BLOCK.button(_("Block someone"), 0), picks_person=True)
    choices = (actions.UNBLOCK.button(_("Unblock {name}", name=p.name), p.id) for p in listed)
    return page(
        _("Blocked people"),
        news,
        say("Blocked: {names}", names=names) if people else say("You have blocked nobody."),
        say("A blocked person can't challenge you or join your tables, and isn't told."),
        rows=(
            (picker,),
            Menu(_("Unblock someone"), tuple(choices)) if people else (),
            (back_to_settings(),),
        ),
    )


def _data_screen() -> Screen:
    buttons = (
        back_to_settings(),
        RUN.button(_("Send me a copy"), "export"),
        GO.button(_("Forget me"), "forget-me"),
    )
    text = say("I keep your name, settings, games and ratings, and never read your messages.")
    return page(_("My data"), text, rows=[buttons])
