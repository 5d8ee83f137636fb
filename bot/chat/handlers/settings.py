"""Showing and changing settings, by button or by typing."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.chat.call import Answer, Call
from bot.chat.handlers import privacy
from bot.chat.parsing.command import UnknownWord, closest, spelling
from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.zones import unknown_zone
from bot.chat.platform import Account, Rank
from bot.chat.screens.community import settings as screens
from bot.chat.settings import SETTINGS, Setting
from bot.games.normalise import bare, fold
from bot.language import private_language, speaking
from bot.service.people import Visitor

LONGEST_TITLE = 5
"""In words."""


async def settings(call: Call, change: str = "", user: Account | None = None) -> Answer:
    """`change` is nothing, a setting's name, or a name and a value in either order.

    With a `user`, it is `block` or `unblock`.
    """
    words = [bare(word) for word in fold(change).split()]
    if user or words in (["block"], ["unblock"]):
        return await _change_block(call, " ".join(words), user)
    if not words:
        return await _overview(call, call.visitor)
    name, value = _name_and_value(words)
    if value:
        return await choose(call, name, value)
    return screens.choices(SETTINGS[name], _in_effect(call, call.visitor))


async def _change_block(call: Call, verb: str, user: Account | None) -> Answer:
    if user is None:
        return await privacy.blocked(call)
    if verb == "block":
        return await privacy.block_account(call, user)
    if verb == "unblock":
        return await privacy.unblock(call, (await call.meet(user)).id)
    usage = "/mancala settings block|unblock @user"
    raise UnknownWord(verb or spelling(user), closest(verb, ["block", "unblock"]), usage)


def _in_effect(call: Call, visitor: Visitor) -> Visitor:
    """With the operator's wait filled in, if the channel has none of its own."""
    wait = call.service.tables.usual_wait(visitor.place)
    place = replace(visitor.place, settings=replace(visitor.place.settings, table_wait=wait))
    return replace(visitor, place=place)


def _name_and_value(words: list[str]) -> tuple[str, str]:
    """A name may be a title of several words, and may be joined to its value by `=` or `:`."""
    if not any(each.is_called(words[0]) for each in SETTINGS.values()):
        head, *value = re.split("[=:]", words[0], maxsplit=1)
        if any(each.is_called(head) for each in SETTINGS.values()):
            words = [head, *value, *words[1:]]
    for count in range(min(len(words), LONGEST_TITLE), 0, -1):
        for name, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            if found := [each for each in SETTINGS.values() if each.is_called(" ".join(name))]:
                return found[0].name, " ".join(
                    word for word in rest if word not in {"=", ":", "to"}
                )
    return _implied_by(words), " ".join(words)


def _implied_by(words: list[str]) -> str:
    """A value alone will do, as in `settings text`, where only one of the channel's takes it."""
    fitting = [each.name for each in SETTINGS.values() if _takes(each, " ".join(words))]
    if len(fitting) != 1:
        raise _unknown_setting(words[0])
    return fitting[0]


def _takes(setting: Setting, word: str) -> bool:
    if setting.personal or setting.needs_name:
        return False
    with suppress(InvalidValue):
        setting.read(setting.word_for(word))
        return True
    return False


def _unknown_setting(typed: str) -> UnknownWord:
    usage = f"/mancala settings [{'|'.join(SETTINGS)}] [VALUE]"
    return UnknownWord(typed, closest(typed, SETTINGS), usage)


async def choose(call: Call, name: str, word: str) -> Answer:
    if (setting := SETTINGS.get(name)) is None:
        raise _unknown_setting(name)
    try:
        change = setting.change(setting.word_for(word))
    except InvalidValue:
        if name == "zone":
            raise unknown_zone(word) from None
        raise UnknownWord(word, closest(word, setting.words), screens.usage(setting)) from None
    if setting.personal:
        visitor = await call.service.settings.change_own(call.visitor, change)
    else:
        manager = await _manages(call)
        visitor = await call.service.settings.change_channel(call.visitor, change, manager=manager)
    with speaking(private_language(visitor.player, call.request.locale, visitor.place)):
        return await _overview(call, visitor, saved=True)


async def _overview(call: Call, visitor: Visitor, *, saved: bool = False) -> Answer:
    manager, moderator = await _manages(call), await call.moderates()
    shown = _in_effect(call, visitor)
    return screens.overview(
        shown, manager=manager, saved=saved, moderator=moderator, unsure=call.rank_is_unknown
    )


async def _manages(call: Call) -> bool:
    return await call.rank() >= Rank.MANAGER
