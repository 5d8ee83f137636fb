"""Time zones as people type them: `Asia/Tokyo`, `new york`, `India`, `JST` or `UTC+5:30`."""

import re
import unicodedata
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global
from babel.dates import get_timezone_location

from bot.chat.parsing.synonyms import meanings
from bot.games.normalise import bare
from bot.language import LANGUAGES, spoken_language
from bot.service.calendar import zone_named
from bot.service.refusals import Refusal, echo

COMMON = (
    *("honolulu", "los_angeles", "denver", "chicago", "new_york", "sao_paulo", "utc", "london"),
    *("lagos", "berlin", "johannesburg", "athens", "istanbul", "dubai", "karachi", "kolkata"),
    *("bangkok", "singapore", "shanghai", "tokyo", "sydney", "auckland"),
)
_SHARED_ABBREVIATIONS = {"ast", "cst", "gst", "ist"}
_OFFSET = re.compile(r"\(?(?:utc|gmt)? ?([-+]) ?([01]?[0-9])(?::?(00|15|30|45)|(\.5))?\)?")


def read_zone(typed: str) -> str | None:
    """The typed zone's IANA name, or `UTC+05:30` for an offset without one. None if unknown."""
    text = bare(typed)
    if offset := _OFFSET.fullmatch(text):
        return _at_offset(offset[1], int(offset[2]), 30 if offset[4] else int(offset[3] or 0))
    if exact := _names().get(text):
        return exact
    # A synonym goes first, so that EST follows New York's summer time as its speaker would expect.
    words = reversed([*meanings(re.sub("(?: standard| daylight)? time$|時間$", "", text))])
    return next(filter(None, (_places().get(_key(word)) for word in words)), None)


def is_several_zones(typed: str) -> bool:
    """Whether the text is an abbreviation that zones share, or a country that has several."""
    return read_zone(typed) is None and any(
        _key(word) in _SHARED_ABBREVIATIONS or _key(word) in _countries()
        for word in meanings(typed)
    )


def _at_offset(sign: str, hours: int, minutes: int) -> str | None:
    if hours * 60 + minutes > (14 if sign == "+" else 12) * 60:
        return None
    if minutes:
        return f"UTC{sign}{hours:02}:{minutes}"
    # The database's signs are the reverse of the usual ones.
    return f"Etc/GMT{'-' if sign == '+' else '+'}{hours}"


def zone_label(name: str) -> str:
    """The zone's city in the reader's language, or its offset."""
    if offset := re.fullmatch(r"Etc/GMT([-+])(\d+)", name):
        return f"UTC{'+' if offset[1] == '-' else '−'}{offset[2]}"
    if "/" not in name:
        return re.sub("(?<=[-+])0", "", name).replace("-", "−")
    return get_timezone_location(zone_named(name), locale=spoken_language(), return_city=True)


@cache
def _names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones() if "/" in name}


@cache
def _places() -> dict[str, str]:
    """Zones by country, by city and by whole name, in every language that the bot speaks."""
    # Those named by an offset are left out, as their signs matter.
    names = sorted((n for n in _names().values() if not re.search("[0-9]", n)), reverse=True)
    places: dict[str, str] = {}
    for locale in map(Locale, LANGUAGES):
        for country, zones in get_global("territory_zones").items():
            if zones and country in locale.territories and len(set(map(_offsets, zones))) == 1:
                places[locale.territories[country]] = zones[0]
        places |= {z["city"]: name for name, z in locale.time_zones.items() if "city" in z}
    places = {place: name for place, name in places.items() if name in names}
    places |= {name.rpartition("/")[2]: name for name in names} | {name: name for name in names}
    return {_key(place): name for place, name in places.items()} | {"utc": "UTC"}


@cache
def _countries() -> set[str]:
    """The names of the countries that have more than one zone."""
    codes = [code for code, zones in get_global("territory_zones").items() if zones[1:]]
    return {_key(Locale(each).territories[code]) for each in LANGUAGES for code in codes}


def _key(place: str) -> str:
    """A place's name as a look-up key: lower-case letters and digits, so Zürich is `zurich`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", place.casefold())))


def _offsets(name: str) -> tuple[object, ...]:
    """The zone's UTC offsets in January and July, to tell whether a country keeps one time."""
    zone = zone_named(name)
    return tuple(datetime(2030, month, 1, tzinfo=zone).utcoffset() for month in (1, 7))


def unknown_zone(typed: str) -> Refusal:
    if is_several_zones(typed):
        return Refusal(
            "“{typed}” could mean several time zones. Give a big city in yours, such as "
            "`Chicago`, or an offset such as `UTC+5:30`.",
            typed=echo(typed),
        )
    return Refusal(
        "I don't know the time zone “{typed}”. Try your country, a name such as "
        "`Europe/Paris`, or an offset such as `UTC+5:30`.",
        typed=echo(typed),
    )
