"""Every setting, declared once. The settings screens and the typed form both derive from this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.ai.catalogue import SOLVED
from bot.chat.games.catalogue import title_of
from bot.chat.language import LANGUAGES, N_, _
from bot.chat.parsing.durations import clock_text, read_clock
from bot.chat.parsing.options import InvalidValue
from bot.games.catalogue import GAMES, NAMES, VARIANTS
from bot.games.normalise import fold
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

    def value_for(self, visitor: Visitor) -> object:
        holder = visitor.player.preferences if self.personal else visitor.place.settings
        return getattr(holder, self.field)


def _among(values: Mapping[str, object]) -> Callable[[str], object]:
    def read(word: str) -> object:
        if fold(word) not in values:
            raise InvalidValue
        return values[fold(word)]

    return read


def _clock(word: str) -> int:
    if (seconds := read_clock(word)) is None:
        raise InvalidValue
    return seconds


def _switch(name: str, title: str, *, personal: bool = False) -> Setting:
    read = _among({"on": True, "yes": True, "off": False, "no": False})
    return Setting(name, name, title, ("on", "off"), read, _on_or_off, personal)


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
    Setting(
        "clock",
        "default_clock",
        N_("Default clock"),
        ("10m", "2h", "1d", "3d", "7d", "none"),
        _clock,
        clock_text,
    ),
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
    _switch("notices", N_("Turn notices"), personal=True),
    _language("my-language", "own_language", N_("Language of private replies"), personal=True),
    _switch("challenges", N_("Being challenged"), personal=True),
)
SETTINGS = {setting.name: setting for setting in _SETTINGS}
