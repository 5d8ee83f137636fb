"""The commands, buttons, settings and job for a person's preferences and data."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.chat.delivery.scheduler import Items, Job, Scheduler
from bot.chat.feature import Feature, Topic, route
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Person, Phrase
from bot.chat.settings import ON_OFF, Setting, among, switch
from bot.features.account import actions, privacy, settings
from bot.features.account.service.privacy import Privacy
from bot.features.account.settings import changes_like
from bot.games.normalise import fold
from bot.language import LANGUAGES, N_, _
from bot.service.people import Visitor
from bot.service.settings import redraw_boards

_BLOCKED = argument(Person("user", N_("The person to block or unblock")))

YOU = Topic("you", N_("Settings"))
ERASE_EVERY = 3600
_DIRECT = "dm"


class _NoticeSetting(Setting):
    """The turn notices setting: on, by direct message or off, stored as two booleans."""

    def value_for(self, visitor: Visitor) -> object:
        preferences = visitor.player.preferences
        return _DIRECT if preferences.direct_notices else preferences.notices

    def change(self, word: str) -> dict[str, object]:
        return {"notices": bool(self.read(word)), "direct_notices": self.read(word) == _DIRECT}


def _notice_route(value: object) -> str:
    if value == _DIRECT:
        return _("By direct message")
    return _("In the channel") if value else _("Off")


def _language(name: str, field: str, title: str, about: str) -> Setting:
    spellings = {fold(word): code for code, own in LANGUAGES.items() for word in (code, own)}
    read = among({"auto": None, "japanese": "ja", **spellings})
    return Setting(name, field, title, about, ("auto", *LANGUAGES), read, _language_name)


def _language_name(code: str | None) -> str:
    return LANGUAGES[code] if code else _("Automatic")


_SETTINGS = (
    replace(
        _language(
            "language",
            "language",
            N_("Language"),
            N_("The language of boards and other posts in this channel."),
        ),
        on_change=redraw_boards,
    ),
    _NoticeSetting(
        "notices",
        "notices",
        N_("Turn notices"),
        N_("How I tell you that it is your move, when you have been away."),
        ("on", _DIRECT, "off"),
        among({**ON_OFF, "channel": True, _DIRECT: _DIRECT, "direct": _DIRECT}),
        _notice_route,
        personal=True,
    ),
    replace(
        _language(
            "my-language",
            "own_language",
            N_("Language of private replies"),
            N_("The language of what only you see."),
        ),
        personal=True,
    ),
    switch(
        "challenges",
        N_("Being challenged"),
        N_("Whether other people can challenge you."),
        personal=True,
    ),
)


async def _departed(scheduler: Scheduler) -> Items:
    return {"departed servers": scheduler.service.use(Privacy).erase_departed}


def feature(others: Iterable[Feature]) -> Feature:
    """The feature, whose `settings` command suggests the others' settings as well as its own."""
    known = [*_SETTINGS, *(setting for other in others for setting in other.settings)]
    change = Phrase(
        "change", N_("A setting and its value, such as: language ja"), partial(changes_like, known)
    )
    return Feature(
        commands={
            YOU: (
                command(
                    "settings",
                    N_("Change your settings or the channel's"),
                    settings.settings,
                    change=argument(change),
                    user=_BLOCKED,
                ),
                command("export", N_("Get a copy of your data"), privacy.export),
                command("forget-me", N_("Erase your data"), privacy.forget_me).as_page(),
            ),
        },
        routes=(
            route(actions.SETTING, settings.settings),
            route(actions.CHANNEL_SETTINGS, settings.channel_page),
            route(actions.SET, settings.choose),
            route(actions.FORGET, privacy.confirm_forgetting),
            route(actions.BLOCKED, privacy.blocked),
            route(actions.BLOCK, privacy.block),
            route(actions.UNBLOCK, privacy.unblock),
            route(actions.MY_DATA, privacy.my_data),
        ),
        settings=_SETTINGS,
        jobs=(Job("erasure", _departed, every=ERASE_EVERY),),
    )
