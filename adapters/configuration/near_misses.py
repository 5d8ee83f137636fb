"""Guesses which setting a wrong name was meant to be."""

import re
from collections.abc import Collection
from difflib import get_close_matches

PREFIXES = ("MANCALA", "DISCORD", "SLACK")

_FILLERS = {"MANCALA", "PATH", "FILE", "NAME", "URL", "URI", "DIR", "DIRECTORY", "FOLDER", "NUM"}
_SYNONYMS = {"DB": "DATABASE", "SQLITE": "DATABASE", "DATA": "DATABASE", "KEY": "TOKEN"}
# The words that pick a setting out, where its own name would not or several would fit.
_USUAL = {
    "DISCORD_TOKEN": ("TOKEN", "BOT TOKEN", "DISCORD", "DISCORD SECRET"),
    "SLACK_BOT_TOKEN": ("SLACK TOKEN", "SLACK API TOKEN", "SLACK OAUTH TOKEN"),
    "SLACK_APP_TOKEN": ("SLACK SOCKET TOKEN", "SLACK SOCKET MODE TOKEN"),
    "SLACK_SIGNING_SECRET": ("SLACK SECRET",),
    "MANCALA_PUBLIC_URL": ("BASE",),
    "MANCALA_HTTP_HOST": ("HOST",),
    "MANCALA_HTTP_PORT": ("PORT",),
}


def likely_setting(name: str, settings: Collection[str]) -> str | None:
    words = _words(name)
    for setting, phrases in _USUAL.items():
        if any(words == set(phrase.split()) for phrase in phrases):
            return setting
    has_prefix = name.startswith(PREFIXES)
    fitting = [
        setting
        for setting in settings
        if words == _words(setting)
        or (has_prefix and words and (words < _words(setting) or _words(setting) < words))
    ]
    if fitting:
        return get_close_matches(name, fitting, n=1, cutoff=0)[0]
    # A typing slip. The first word is compared apart, or the prefix alone would make names alike.
    first, _, rest = name.partition("_")
    for setting in get_close_matches(name, settings, cutoff=0.8):
        prefix, _, ending = setting.partition("_")
        if not rest or (_resembles(first, prefix) and _resembles(rest, ending)):
            return setting
    return None


def _resembles(typed: str, right: str) -> bool:
    return bool(get_close_matches(typed, [right], cutoff=0.75))


def _words(name: str) -> set[str]:
    return {_SYNONYMS.get(word, word) for word in re.findall(r"[A-Z0-9]+", name)} - _FILLERS
