"""The list of settings, and the choices for one."""

from collections.abc import Iterable

from bot.chat import actions
from bot.chat.screen import Button, Menu, Screen, Tone, page
from bot.chat.screens.community.moderation import to_moderation
from bot.chat.screens.navigation import to_menu
from bot.chat.settings import SETTINGS, Setting
from bot.chat.text import SmallPrint, Text, bold, code, lines, paragraphs, say
from bot.language import _, translate
from bot.service.people import Visitor

MOST_BUTTONS = 10
_OWN = [setting for setting in SETTINGS.values() if setting.personal]
_CHANNELS = [setting for setting in SETTINGS.values() if not setting.personal]


def overview(
    visitor: Visitor,
    *,
    manager: bool,
    saved: bool = False,
    moderator: bool = False,
    unsure: bool = False,
) -> Screen:
    """`unsure` says that the platform couldn't tell whether they manage the channel."""
    changes = Menu(_("Change a channel setting"), _buttons(_CHANNELS))
    locked = SmallPrint(
        _("I couldn't check your permissions just now. Try again in a minute.")
        if unsure
        else _("Only people who manage this channel can change its settings.")
    )
    body = paragraphs(
        say("Saved.") if saved else None,
        lines(bold(_("Just for you")), *(_line(setting, visitor) for setting in _OWN)),
        lines(bold(_("This channel")), *(_line(setting, visitor) for setting in _CHANNELS)),
    )
    rows = (
        Menu(_("Change one of your settings"), _buttons(_OWN)),
        changes if manager else (),
        (*_privacy(), *([to_moderation(_("Moderation"))] if moderator else []), to_menu()),
    )
    return page(_("Settings"), body, None if manager else locked, rows=rows)


def personal(visitor: Visitor) -> Screen:
    listed = (_line(setting, visitor) for setting in _OWN)
    return page(_("Settings"), *listed, rows=(_buttons(_OWN), _privacy()))


def _buttons(settings: Iterable[Setting]) -> tuple[Button, ...]:
    return tuple(actions.SETTING.button(translate(each.title), each.name) for each in settings)


def _privacy() -> tuple[Button, ...]:
    return actions.BLOCKED.button(_("Blocked people")), actions.MY_DATA.button(_("My data"))


def back_to_settings() -> Button:
    return actions.SETTING.button(_("Back"), "")


def choices(setting: Setting, visitor: Visitor) -> Screen:
    def tone(word: str) -> Tone:
        return Tone.PRIMARY if setting.read(word) == setting.value_for(visitor) else Tone.PLAIN

    buttons = tuple(
        actions.SET.button(setting.label(setting.read(word)), setting.name, word, tone=tone(word))
        for word in setting.words
    )
    typed = say("Or type {usage}.", usage=code(usage(setting)))
    row = buttons if len(buttons) <= MOST_BUTTONS else Menu(translate(setting.title), buttons)
    return page(_("Settings"), _line(setting, visitor), typed, rows=(row, (back_to_settings(),)))


def usage(setting: Setting) -> str:
    return f"/mancala settings {setting.name} {setting.form or '|'.join(setting.words)}"


def _line(setting: Setting, visitor: Visitor) -> Text:
    value = setting.label(setting.value_for(visitor))
    return say("{setting}: {value}", setting=translate(setting.title), value=bold(value))
