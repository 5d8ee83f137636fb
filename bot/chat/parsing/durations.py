"""A clock's length, as people type and read it."""

import re

from bot.chat.input_errors import ClockOutOfRange
from bot.chat.language import _, plural
from bot.games.normalise import fold
from bot.service.clocks import DAY, HOUR, LONGEST_CLOCK, MINUTE, SHORTEST_CLOCK

NO_CLOCK = 0
_NO_CLOCK_WORDS = {"none", "off", "no-clock", "noclock", "なし"}
_UNITS = {
    1: "s|secs?|seconds?|秒",
    MINUTE: "m|mins?|minutes?|分",
    HOUR: "h|hrs?|hours?|時間",
    DAY: "d|days?|日",
    7 * DAY: "w|weeks?|週間?",
}
_PART = rf"([0-9]{{1,9}}(?:\.[0-9]{{1,3}})?) ?({'|'.join(_UNITS.values())})(?![a-z])"


def read_clock(typed: str) -> int | None:
    """Seconds, or None if the text is not a length of time at all."""
    text = fold(typed)
    if text in _NO_CLOCK_WORDS:
        return NO_CLOCK
    if not re.fullmatch(f"(?:{_PART} ?){{1,3}}", text):
        return None
    seconds = round(sum(float(n) * _unit(name) for n, name in re.findall(_PART, text)))
    if not SHORTEST_CLOCK <= seconds <= LONGEST_CLOCK:
        raise ClockOutOfRange(typed)
    return seconds


def _unit(name: str) -> int:
    return next(unit for unit, names in _UNITS.items() if re.fullmatch(names, name))


def duration(seconds: int) -> str:
    if seconds % DAY == 0:
        return plural("{count} day", "{count} days", seconds // DAY)
    if seconds % HOUR == 0:
        return plural("{count} hour", "{count} hours", seconds // HOUR)
    if seconds % MINUTE == 0:
        return plural("{count} minute", "{count} minutes", seconds // MINUTE)
    return plural("{count} second", "{count} seconds", seconds)


def clock_text(seconds: int) -> str:
    return _("{time} a move", time=duration(seconds)) if seconds else _("no clock")
