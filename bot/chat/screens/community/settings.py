"""The list of settings, and the choices for one."""

from bot.chat import actions
from bot.chat.language import _, translate
from bot.chat.screen import Screen, Tone
from bot.chat.settings import SETTINGS, Setting
from bot.chat.text import Text, bold, code, lines, paragraphs, say
from bot.service.people import Visitor

_OWN = [setting for setting in SETTINGS.values() if setting.personal]
_CHANNELS = [setting for setting in SETTINGS.values() if not setting.personal]


def overview(visitor: Visitor, *, manager: bool, saved: bool = False) -> Screen:
    text = paragraphs(
        say("Saved.") if saved else None,
        lines(bold(_("This channel")), *(_line(setting, visitor) for setting in _CHANNELS)),
        lines(bold(_("Just for you")), *(_line(setting, visitor) for setting in _OWN)),
        None if manager else say("Only people who manage this channel can change its settings."),
    )
    rows = (
        tuple(actions.SETTING.button(translate(each.title), each.name) for each in group)
        for group in (_CHANNELS if manager else [], _OWN)
    )
    return Screen(text, rows=tuple(rows))


def choices(setting: Setting, visitor: Visitor) -> Screen:
    def tone(word: str) -> Tone:
        return Tone.PRIMARY if setting.read(word) == setting.value_for(visitor) else Tone.PLAIN

    buttons = tuple(
        actions.SET.button(setting.label(setting.read(word)), setting.name, word, tone=tone(word))
        for word in setting.words
    )
    text = lines(_line(setting, visitor), say("Or type {usage}.", usage=code(usage(setting))))
    return Screen(text, rows=(buttons, (actions.SETTING.button(_("Back"), ""),)))


def usage(setting: Setting) -> str:
    return f"/mancala settings {setting.name} {'|'.join(setting.words)}"


def _line(setting: Setting, visitor: Visitor) -> Text:
    value = setting.label(setting.value_for(visitor))
    return say("{setting}: {value}", setting=translate(setting.title), value=bold(value))
