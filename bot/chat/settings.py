"""Every setting, declared once. The settings screens and the typed form both derive from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.ai.catalogue import SOLVED
from bot.chat.games.catalogue import title_of
from bot.chat.parsing.durations import CLOCKS, WAITS, clock_text, duration, read_clock, read_wait
from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.synonyms import in_every_language, meanings, squeezed
from bot.chat.parsing.zones import COMMON, read_zone, zone_label
from bot.games.catalogue import GAMES, NAMES, VARIANTS
from bot.games.normalise import bare, fold
from bot.language import LANGUAGES, N_, _, translate
from bot.service.calendar import Period
from bot.service.people import Visitor


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    """What people type, and what controls carry. It never changes."""
    field: str
    title: str
    words: tuple[str, ...]
    """The values that are offered as buttons."""
    read: Callable[[str], Any]
    """From a typed word to a value. Raises `InvalidValue`."""
    label: Callable[[Any], str]
    personal: bool = False
    needs_name: bool = False
    """Its values alone would be taken for another setting's."""
    form: str = ""
    """For its usage line, where `words` are too many."""

    def value_for(self, visitor: Visitor) -> object:
        holder = visitor.player.preferences if self.personal else visitor.place.settings
        return getattr(holder, self.field)

    def change(self, word: str) -> dict[str, object]:
        """The stored fields that a typed word sets."""
        return {self.field: self.read(word)}

    def is_called(self, typed: str) -> bool:
        titles = in_every_language(partial(translate, self.title))
        return self.name in meanings(typed) or squeezed(typed) in titles

    def word_for(self, typed: str) -> str:
        """The word behind a value's label, such as "By direct message". Else what was typed."""
        for word in self.words:
            if squeezed(typed) in in_every_language(partial(self.label, self.read(word))):
                return word
        return typed


_DIRECT = "dm"
_SWITCH = {"on": True, "off": False}


class _NoticeSetting(Setting):
    """One choice of three, stored as two switches."""

    def value_for(self, visitor: Visitor) -> object:
        preferences = visitor.player.preferences
        return _DIRECT if preferences.direct_notices else preferences.notices

    def change(self, word: str) -> dict[str, object]:
        return {"notices": bool(self.read(word)), "direct_notices": self.read(word) == _DIRECT}


def _notice_route(value: object) -> str:
    if value == _DIRECT:
        return _("By direct message")
    return _("In the channel") if value else _("Off")


def _among(values: Mapping[str, object]) -> Callable[[str], object]:
    def read(word: str) -> object:
        for meaning in meanings(word):
            if meaning in values:
                return values[meaning]
        raise InvalidValue

    return read


def _clock(word: str) -> int:
    if (seconds := read_clock(word)) is None:
        raise InvalidValue
    return seconds


def _wait(word: str) -> int | None:
    if bare(word) == "auto":
        return None
    if (seconds := read_wait(word)) is None:
        raise InvalidValue
    return seconds


def _zone(word: str) -> str:
    if (name := read_zone(word)) is None:
        raise InvalidValue
    return name


def _how_often(period: str | None) -> str:
    if period is None:
        return _("Off")
    return _("Weekly") if period == Period.WEEK else _("Monthly")


def _switch(name: str, title: str, *, personal: bool = False) -> Setting:
    return Setting(name, name, title, ("on", "off"), _among(_SWITCH), _on_or_off, personal)


def _on_or_off(is_on: bool) -> str:
    return _("On") if is_on else _("Off")


def _language(name: str, field: str, title: str, *, personal: bool = False) -> Setting:
    spellings = {fold(word): code for code, own in LANGUAGES.items() for word in (code, own)}
    read = _among({"auto": None, "japanese": "ja", **spellings})
    return Setting(name, field, title, ("auto", *LANGUAGES), read, _language_name, personal)


def _language_name(code: str | None) -> str:
    return LANGUAGES[code] if code else _("Automatic")


_SETTINGS = (
    _language("language", "language", N_("Language")),
    Setting(
        "board",
        "pictures",
        N_("Board style"),
        ("picture", "text"),
        _among({"picture": True, "pictures": True, "text": False}),
        lambda pictures: _("Picture") if pictures else _("Text"),
    ),
    Setting(
        "game",
        "default_game",
        N_("Default game"),
        GAMES,
        _among({name: variant.id for name, variant in NAMES.items()}),
        lambda variant: title_of(VARIANTS[variant]),
    ),
    Setting("clock", "default_clock", N_("Default clock"), CLOCKS, _clock, clock_text),
    Setting("wait", "table_wait", N_("A table waits"), WAITS, _wait, duration, needs_name=True),
    _switch("fair", N_("Fair starts")),
    _switch("threads", N_("A thread for each game")),
    _switch("links", N_("Games with other channels")),
    Setting(
        "puzzle",
        "daily_puzzle",
        N_("Daily puzzle"),
        ("off", *SOLVED),
        _among({"off": None, "on": SOLVED[0], **{game: game for game in SOLVED}}),
        lambda game: title_of(VARIANTS[game]) if game else _("Off"),
    ),
    Setting(
        "digest",
        "digest",
        N_("Digest of results"),
        ("off", *Period),
        _among({"off": None, "on": Period.WEEK, **{period: period for period in Period}}),
        _how_often,
    ),
    Setting(
        "zone",
        "zone",
        N_("Time zone"),
        COMMON,
        _zone,
        zone_label,
        needs_name=True,
        form="Europe/Paris",
    ),
    Setting(
        "tournaments",
        "anyone_organises",
        N_("Who creates tournaments"),
        ("everyone", "managers"),
        _among({"everyone": True, "anyone": True, "managers": False, "admins": False}),
        lambda anyone: _("Everyone") if anyone else _("Managers"),
        needs_name=True,
    ),
    _NoticeSetting(
        "notices",
        "notices",
        N_("Turn notices"),
        ("on", _DIRECT, "off"),
        _among({**_SWITCH, "channel": True, _DIRECT: _DIRECT, "direct": _DIRECT}),
        _notice_route,
        personal=True,
    ),
    _language("my-language", "own_language", N_("Language of private replies"), personal=True),
    _switch("challenges", N_("Being challenged"), personal=True),
)
SETTINGS = {setting.name: setting for setting in _SETTINGS}


def changes_like(typed: str) -> dict[str, str]:
    """Each whole change that fits what has been typed, with its label. At first, just the names."""
    words = fold(typed).split()
    if not words:
        return {name: translate(setting.title) for name, setting in SETTINGS.items()}
    changes = {
        f"{name} {word}": f"{translate(setting.title)}: {setting.label(setting.read(word))}"
        for name, setting in SETTINGS.items()
        for word in setting.words
    }
    return {
        change: label
        for change, label in changes.items()
        if all(word in fold(f"{change} {label}") for word in words)
    }
