"""Time zones as people type them: `Asia/Tokyo`, `new york`, `JST` or `UTC+9`."""

import re
from functools import cache
from zoneinfo import available_timezones

from babel.dates import get_timezone_location

from bot.chat.language import spoken_language
from bot.chat.parsing.synonyms import meanings, squeezed
from bot.games.normalise import bare
from bot.service.calendar import zone_named

COMMON = (
    *("honolulu", "los_angeles", "denver", "chicago", "new_york", "sao_paulo", "utc", "london"),
    *("lagos", "berlin", "johannesburg", "athens", "istanbul", "dubai", "karachi", "kolkata"),
    *("bangkok", "singapore", "shanghai", "tokyo", "sydney", "auckland"),
)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−])0?(\d{1,2})(?::?00)?")


def read_zone(typed: str) -> str | None:
    """Its name in the IANA database."""
    if offset := _OFFSET.fullmatch(bare(typed)):
        # The database's signs are the reverse of the usual ones.
        name = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
        return name if name in _names() else None
    if exact := [name for name in _names() if name.lower() == bare(typed) and "/" in name]:
        return exact[0]
    # A synonym goes first, so that EST follows New York's summer time as its speaker would expect.
    found = (_zones().get(squeezed(meaning)) for meaning in reversed([*meanings(typed)]))
    return next(filter(None, found), None)


def zone_label(name: str) -> str:
    """Its city, in the reader's language."""
    if offset := re.fullmatch(r"Etc/GMT([-+])(\d+)", name):
        return f"UTC{'+' if offset[1] == '-' else '−'}{offset[2]}"
    if "/" not in name:
        return name
    return get_timezone_location(zone_named(name), locale=spoken_language(), return_city=True)


@cache
def _names() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


@cache
def _zones() -> dict[str, str]:
    """By whole name and by city. Those named by an offset are left out, as their signs matter."""
    names = sorted(name for name in _names() if not re.search("[0-9]", name))
    cities = {squeezed(name.rpartition("/")[2]): name for name in reversed(names)}
    return cities | {squeezed(name): name for name in names if "/" in name} | {"utc": "UTC"}
