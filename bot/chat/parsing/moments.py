"""A time to come, as people type it: `18:00`, `fri 6pm`, `2027-01-15 18:00` or `in 2h`."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bot.chat.parsing.durations import seconds_in
from bot.chat.parsing.synonyms import meanings
from bot.games.normalise import bare
from bot.service.calendar import zone_named

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAYS_AHEAD = {"today": 0, "tomorrow": 1}
_TIME = r"(?<![0-9])(?P<hour>[0-9]{1,2})(?:[:.時](?P<minute>[0-9]{2})分?|(?P<whole>時))?"
_DAY_AND_TIME = re.compile(
    rf"(?P<day>.*?)(?:,? at |,? |(?<=[0-9])t|の)??(?:at )?{_TIME} ?(?P<half>[ap]m)?"
)
_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})")


@dataclass(frozen=True, slots=True)
class Start:
    """It becomes a moment once the time zone is known."""

    at: time | None = None
    on: date | None = None
    weekday: int | None = None
    days_ahead: int | None = None
    seconds_ahead: float = 0

    def moment(self, now: float, zone: str) -> float:
        """A time or a weekday by itself is the next one."""
        if self.at is None:
            return now + self.seconds_ahead
        clocks = zone_named(zone)
        today = datetime.fromtimestamp(now, clocks).date()
        if self.on or self.days_ahead is not None:
            day = self.on or today + timedelta(self.days_ahead or 0)
            return datetime.combine(day, self.at, clocks).timestamp()
        days = (datetime.combine(today + timedelta(n), self.at, clocks) for n in range(8))
        fitting = (day for day in days if self.weekday in {None, day.weekday()})
        return next(day.timestamp() for day in fitting if day.timestamp() > now)


def read_start(typed: str) -> Start | None:
    text = bare(typed)
    if parts := seconds_in(text.removeprefix("in ").removesuffix("後")):
        return Start(seconds_ahead=sum(parts))
    found = _DAY_AND_TIME.fullmatch(text)
    if found is None or not (found["minute"] or found["whole"] or found["half"]):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "pm") if 1 <= hour <= 12 else -1
    try:
        return _on(found["day"], time(hour, int(found["minute"] or 0)))
    except ValueError:  # such as 25:00, or 30 February
        return None


def _on(day: str, at: time) -> Start | None:
    if not day:
        return Start(at)
    if written := _DATE.fullmatch(day):
        year, month, number = map(int, written.groups())
        return Start(at, on=date(year, month, number)) if 1971 <= year < 9999 else None
    for meaning in meanings(day.removeprefix("on ").removeprefix("next ")):
        if meaning in _WEEKDAYS:
            return Start(at, weekday=_WEEKDAYS.index(meaning))
        if meaning in _DAYS_AHEAD:
            return Start(at, days_ahead=_DAYS_AHEAD[meaning])
    return None
