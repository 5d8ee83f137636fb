"""Showing and changing settings, by button or by typing."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.actions import RUN
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.navigation import to_menu
from bot.chat.parsing.command import UnknownWord, closest, spelling
from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.zones import unknown_zone
from bot.chat.platform import Account, Rank
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.settings import Setting
from bot.chat.text import SmallPrint, Text, bold, code, say
from bot.features.account import actions, privacy
from bot.features.account.actions import back_to_settings
from bot.features.ladder.actions import ROLES
from bot.features.ladder.champion_role import can_have_role
from bot.features.moderation.actions import to_moderation
from bot.games.normalise import bare, fold
from bot.language import _, private_language, speaking, translate
from bot.service.people import Visitor

LONGEST_TITLE = 5
"""In words."""

MOST_BUTTONS = 10


async def settings(call: Call, change: str = "", user: Account | None = None) -> Answer:
    """Show or change settings, or block or unblock `user`. Name and value go in either order."""
    words = [bare(word) for word in fold(change).split()]
    if user or words in (["block"], ["unblock"]):
        return await _change_block(call, " ".join(words), user)
    if not words:
        return _own_page(call, call.visitor)
    name, value = _name_and_value(call.features.settings, words)
    if value:
        return await choose(call, name, value)
    return _choices_screen(call.features.settings[name], _in_effect(call, call.visitor))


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
    """The visitor, with the operator's table wait filled in if the channel has none."""
    wait = call.service.tables.usual_wait(visitor.place)
    place = replace(visitor.place, settings=replace(visitor.place.settings, table_wait=wait))
    return replace(visitor, place=place)


def _name_and_value(known: Mapping[str, Setting], words: list[str]) -> tuple[str, str]:
    """Split typed words into a setting's name (or title) and value, as in `clock=10m`."""
    if not any(each.is_called(words[0]) for each in known.values()):
        head, *value = re.split("[=:]", words[0], maxsplit=1)
        if any(each.is_called(head) for each in known.values()):
            words = [head, *value, *words[1:]]
    for count in range(min(len(words), LONGEST_TITLE), 0, -1):
        for name, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            if found := [each for each in known.values() if each.is_called(" ".join(name))]:
                return found[0].name, " ".join(
                    word for word in rest if word not in {"=", ":", "to"}
                )
    return _implied_by(known, words), " ".join(words)


def _implied_by(known: Mapping[str, Setting], words: list[str]) -> str:
    """The name of the only channel setting that takes this value, as in `settings text`."""
    fitting = [each.name for each in known.values() if _takes(each, " ".join(words))]
    if len(fitting) != 1:
        raise _unknown_setting(known, words[0])
    return fitting[0]


def _takes(setting: Setting, word: str) -> bool:
    if setting.personal or setting.needs_name:
        return False
    with suppress(InvalidValue):
        setting.read(setting.word_for(word))
        return True
    return False


def _unknown_setting(known: Mapping[str, Setting], typed: str) -> UnknownWord:
    usage = f"/mancala settings [{'|'.join(known)}] [VALUE]"
    return UnknownWord(typed, closest(typed, known), usage)


async def choose(call: Call, name: str, word: str) -> Answer:
    if (setting := call.features.settings.get(name)) is None:
        raise _unknown_setting(call.features.settings, name)
    try:
        change = setting.change(setting.word_for(word))
    except InvalidValue:
        if name == "zone":
            raise unknown_zone(word) from None
        raise UnknownWord(word, closest(word, setting.words), _usage(setting)) from None
    if setting.personal:
        visitor = await call.service.settings.change_own(call.visitor, change)
    else:
        manager = await _manages(call)
        visitor = await call.service.settings.change_channel(
            call.visitor, change, setting.on_change, manager=manager
        )
    with speaking(private_language(visitor.player, call.request.locale, visitor.place)):
        if setting.personal:
            return _own_page(call, visitor, say("Saved."))
        return await _channel_page(call, visitor, say("Saved."))


async def _manages(call: Call) -> bool:
    return await call.rank() >= Rank.MANAGER


def changes_like(settings: Sequence[Setting], typed: str) -> dict[str, str]:
    """Autocomplete: the changes that match the typed text, or the names if it is empty."""
    words = fold(typed).split()
    if not words:
        return {setting.name: translate(setting.title) for setting in settings}
    changes = {
        f"{setting.name} {word}": f"{translate(setting.title)}: {setting.label(setting.read(word))}"
        for setting in settings
        for word in setting.words
    }
    return {
        change: label
        for change, label in changes.items()
        if all(word in fold(f"{change} {label}") for word in words)
    }


def _own_page(call: Call, visitor: Visitor, news: Text | None = None) -> Screen:
    own = [each for each in call.features.settings.values() if each.personal]
    rows = (
        Menu(_("Change one of your settings"), _buttons(own)),
        (actions.CHANNEL_SETTINGS.button(_("This channel")), to_menu()),
        _privacy(),
    )
    return page(_("Your settings"), news, *(_line(each, visitor) for each in own), rows=rows)


async def channel_page(call: Call) -> Answer:
    return await _channel_page(call, call.visitor)


async def _channel_page(call: Call, visitor: Visitor, news: Text | None = None) -> Screen:
    listed = [each for each in call.features.settings.values() if not each.personal]
    listed.sort(key=lambda each: each.name != "language")  # for someone who can't read the rest
    is_manager = await _manages(call)
    tools = [
        *([RUN.button(_("Post a Play panel"), "panel")] if is_manager else []),
        *([ROLES.button(_("Champion role"))] if is_manager and can_have_role(call) else []),
        *([to_moderation(_("Moderation"))] if await call.moderates() else []),
    ]
    locked = SmallPrint(
        _("I couldn't check your permissions just now. Try again in a minute.")
        if call.rank_is_unknown
        else _("Only people who manage this channel can change its settings.")
    )
    return page(
        _("Channel settings"),
        news,
        *(_line(each, _in_effect(call, visitor)) for each in listed),
        None if is_manager else locked,
        rows=(
            Menu(_("Change a channel setting"), _buttons(listed)) if is_manager else (),
            (*tools, back_to_settings()),
        ),
    )


def _buttons(settings: Iterable[Setting]) -> tuple[Button, ...]:
    return tuple(actions.SETTING.button(translate(each.title), each.name) for each in settings)


def _privacy() -> tuple[Button, ...]:
    return actions.BLOCKED.button(_("Blocked people")), actions.MY_DATA.button(_("My data"))


def _choices_screen(setting: Setting, visitor: Visitor) -> Screen:
    def tone(word: str) -> Tone:
        return Tone.PRIMARY if setting.read(word) == setting.value_for(visitor) else Tone.PLAIN

    buttons = tuple(
        actions.SET.button(setting.label(setting.read(word)), setting.name, word, tone=tone(word))
        for word in setting.words
    )
    row = buttons if len(buttons) <= MOST_BUTTONS else Menu(translate(setting.title), buttons)
    back = back_to_settings() if setting.personal else actions.CHANNEL_SETTINGS.button(_("Back"))
    unlisted = say("For another, type {usage}.", usage=code(_usage(setting)))
    text = _line(setting, visitor), say(setting.about), unlisted if setting.form else None
    return page(_("Settings"), *text, rows=(row, (back,)))


def _usage(setting: Setting) -> str:
    return f"/mancala settings {setting.name} {setting.form or '|'.join(setting.words)}"


def _line(setting: Setting, visitor: Visitor) -> Text:
    value = setting.label(setting.value_for(visitor))
    return say("{setting}: {value}", setting=translate(setting.title), value=bold(value))
