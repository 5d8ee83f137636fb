"""Lengths of time, as people type and read them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from bot.chat.parsing.synonyms import meanings
from bot.chat.text import Moment
from bot.games.normalise import fold
from bot.language import _, plural
from bot.service.clocks import DAY, HOUR, LONGEST_CLOCK, MINUTE, SHORTEST_CLOCK
from bot.service.play.votes import LONGEST_VOTE, SHORTEST_VOTE
from bot.service.refusals import Refusal, echo

NO_CLOCK = 0
CLOCKS = ("10m", "2h", "1d", "3d", "7d", "none")
VOTE_TIMES = ("10s", "30s", "1m", "10m", "1h", "1d")
WAITS = ("15m", "2h", "1d", "7d")
"""The times that are offered as buttons."""
_UNITS = {
    1: "s|secs?|seconds?|秒",
    MINUTE: "m|mins?|minutes?|分",
    HOUR: "h|hrs?|hours?|時間",
    DAY: "d|days?|日",
    7 * DAY: "w|weeks?|週間?",
}
_NUMBERS = ("an?|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_IN_FIGURES = (
    ("^1手|(?: a | per | each |/)(?:move|turn)$", ""),
    ("^half an? ", "0.5 "),
    *((f"^(?:{word}) ", f"{number} ") for number, word in enumerate(_NUMBERS, 1)),
    (" and (?=[0-9])", " "),
    ("^([0-9]+h)([0-9]{2})$", r"\1\2m"),
    ("時間半$", "時間30分"),
    ("(?<=[分日])間", ""),
)
_PART = rf"([0-9]{{1,9}}(?:\.[0-9]{{1,3}})?)[ -]?({'|'.join(_UNITS.values())})(?![a-z])"


def read_clock(typed: str) -> int | None:
    """A clock in seconds, or None if the text is no duration. One out of range is refused."""
    if "none" in meanings(typed):
        return NO_CLOCK
    seconds = next(filter(None, map(seconds_in, meanings(typed))), None)
    if seconds is not None and not SHORTEST_CLOCK <= sum(seconds) <= LONGEST_CLOCK:
        raise Refusal(
            "“{typed}” won't do: a clock is from `1m` to `7d`, or `none`.", typed=echo(typed)
        )
    return None if seconds is None else round(sum(seconds))


def seconds_in(text: str) -> list[float] | None:
    """The seconds in each part of `1h 30m`, or None. Units must fall: `10m 2h` is two times."""
    for written, plain in _IN_FIGURES:
        text = re.sub(written, plain, text)
    if not re.fullmatch(f"(?:{_PART},? ?){{1,3}}", text):
        return None
    parts = [(float(number), _unit(name)) for number, name in re.findall(_PART, text)]
    if any(first <= second for (_a, first), (_b, second) in pairwise(parts)):
        return None
    return [number * unit for number, unit in parts]


def read_wait(typed: str) -> int | None:
    """A table's wait in seconds. It is read like a clock, but `none` is refused."""
    with suppress(Refusal):
        if (seconds := read_clock(typed)) != NO_CLOCK:
            return seconds
    raise Refusal("“{typed}” won't do: a table waits from `1m` to `7d`.", typed=echo(typed))


def read_vote_time(typed: str) -> int | None:
    """How long a vote runs, in seconds, or None if the text is no duration."""
    seconds = next(filter(None, map(seconds_in, meanings(typed))), None)
    if seconds is not None and not SHORTEST_VOTE <= sum(seconds) <= LONGEST_VOTE:
        raise Refusal("“{typed}” won't do: a vote runs from `10s` to `1d`.", typed=echo(typed))
    return None if seconds is None else round(sum(seconds))


def times_like(usual: Iterable[str], typed: str) -> dict[str, str]:
    """Completions and their labels: the text if it is a time, and the usual ones that begin so."""
    found = {}
    for word in (typed, *(each for each in usual if each.startswith(fold(typed)))):
        with suppress(Refusal):
            if (seconds := read_clock(word)) is not None:
                found[word] = duration(seconds) if seconds else clock_text(seconds)
    return found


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


def countdown(at: float, now: float) -> Moment:
    """The time left until `at`, rounded to the largest unit it nearly fills, as platforms do."""
    left = at - now
    unit = next((each for each in (DAY, HOUR, MINUTE) if left >= 0.95 * each), 1)
    return Moment(at, _("in {time}", time=duration(max(1, round(left / unit)) * unit)))
