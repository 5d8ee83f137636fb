"""What a setting is. The settings screens and the typed form both derive from its declaration."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.chat.parsing.options import InvalidValue
from bot.chat.parsing.synonyms import in_every_language, meanings, squeezed
from bot.language import _, translate
from bot.service.people import Visitor
from bot.service.settings import OnChange


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    """What people type, and what controls carry. It never changes."""
    field: str
    title: str
    about: str
    """One sentence on what it does."""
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
    on_change: OnChange | None = None
    """What else must change with a channel's setting, in the same transaction."""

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
        """The word for a typed label such as "By direct message", or else the text as typed."""
        for word in self.words:
            if squeezed(typed) in in_every_language(partial(self.label, self.read(word))):
                return word
        return typed


ON_OFF = {"on": True, "off": False}


def among(values: Mapping[str, object]) -> Callable[[str], object]:
    """A `Setting.read` function that accepts these words and their synonyms."""

    def read(word: str) -> object:
        for meaning in meanings(word):
            if meaning in values:
                return values[meaning]
        raise InvalidValue

    return read


def switch(name: str, title: str, about: str, *, personal: bool = False) -> Setting:
    return Setting(name, name, title, about, ("on", "off"), among(ON_OFF), _on_or_off, personal)


def _on_or_off(is_on: bool) -> str:
    return _("On") if is_on else _("Off")
