"""Every sentence passes through here, into the language of whoever is being spoken to."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

from storage.records import Place, Player

SOURCE_LANGUAGE = "en"
LANGUAGES = {SOURCE_LANGUAGE: "English", "ja": "日本語"}

_spoken = ContextVar("language", default=SOURCE_LANGUAGE)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """It holds for this task alone, so requests in different languages can interleave."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def spoken_language() -> str:
    return _spoken.get()


def language_of(*locales: str | None) -> str:
    """The first of these, such as `ja-JP`, that the bot speaks."""
    spoken = (locale[:2].lower() for locale in locales if locale)
    return next((each for each in spoken if each in LANGUAGES), SOURCE_LANGUAGE)


def channel_language(place: Place) -> str:
    return language_of(place.settings.language, place.server_locale)


def private_language(player: Player, app_locale: str | None, place: Place) -> str:
    return language_of(player.preferences.own_language, app_locale, channel_language(place))


@cache
def _catalogue(language: str) -> NullTranslations:
    """Compiled as it is loaded, so that there is no second file to fall out of step."""
    if language == SOURCE_LANGUAGE:
        return NullTranslations()
    compiled = io.BytesIO()
    with (files("bot") / "locales" / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


def _(template: str, **values: object) -> str:
    """A plain string, such as a label or alt text."""
    return translate(template).format(**values)


def N_(template: str) -> str:  # noqa: N802 - gettext's usual name
    """Marks a string in a table, which is passed to `translate` when it is shown."""
    return template


def translate(template: str) -> str:
    return _catalogue(_spoken.get()).gettext(template)


def plural(one: str, many: str, count: int, **values: object) -> str:
    return _catalogue(_spoken.get()).ngettext(one, many, count).format(count=count, **values)
