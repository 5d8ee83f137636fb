"""Screens about the people whom someone has blocked, and about their own data."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat import actions
from bot.chat.screen import Menu, Screen, page
from bot.chat.screens.community.settings import back_to_settings
from bot.chat.text import Text, bold, joined, say
from bot.language import _
from storage.records import Player

MOST_LISTED = 25
"""As many as a menu holds."""


def declined(host: Player) -> Screen:
    buttons = (
        actions.BLOCK.button(_("Block {name}", name=host.name), host.id),
        actions.DISMISS.button(_("Close")),
    )
    text = say("Declined. {name} must wait before asking you again.", name=bold(host.name))
    return Screen(text, rows=(buttons,))


def blocked(people: Sequence[Player], news: Text | None = None) -> Screen:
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


def my_data() -> Screen:
    buttons = (
        back_to_settings(),
        actions.RUN.button(_("Send me a copy"), "export"),
        actions.GO.button(_("Forget me"), "forget-me"),
    )
    text = say("I keep your name, settings, games and ratings, and never read your messages.")
    return page(_("My data"), text, rows=[buttons])
