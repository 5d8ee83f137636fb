"""Days, weeks and months in a channel's time zone. A day is counted from 1970-01-01."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from typing import Self
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from storage.records import Place
from storage.seasons import SeasonRecord, Span

_EPOCH = date(1970, 1, 1)


class Period(StrEnum):
    """The values are stored, so they never change."""

    WEEK = "week"
    MONTH = "month"


def zone_named(name: str) -> tzinfo:
    """The zone with this IANA name, or at an offset such as `UTC+05:30`.

    UTC stands in for a stored name that this machine doesn't know.
    """
    try:
        if name.startswith(("UTC+", "UTC-")):
            return datetime.strptime(name, "UTC%z").tzinfo or UTC
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError):
        return UTC


def day_at(moment: float, zone: str) -> int:
    return day_of(datetime.fromtimestamp(moment, zone_named(zone)).date())


def day_of(on: date) -> int:
    return (on - _EPOCH).days


def date_of(day: int) -> date:
    return _EPOCH + timedelta(day)


def start_of(day: int, zone: str) -> float:
    return datetime.combine(date_of(day), time(), zone_named(zone)).timestamp()


@dataclass(frozen=True, slots=True)
class Season:
    """A week from Monday, or a month."""

    period: Period
    first_day: int
    zone: str

    @classmethod
    def at(cls, moment: float, period: Period, zone: str) -> Self:
        day = day_at(moment, zone)
        since = date_of(day).weekday() if period is Period.WEEK else date_of(day).day - 1
        return cls(period, day - since, zone)

    @classmethod
    def of(cls, record: SeasonRecord) -> Self:
        return cls(Period(record.period), record.first_day, record.place.settings.zone)

    def record(self, place: Place) -> SeasonRecord:
        return SeasonRecord(place, self.period, self.first_day)

    @property
    def days(self) -> range:
        if self.period is Period.WEEK:
            return range(self.first_day, self.first_day + 7)
        return range(self.first_day, day_of(date_of(self.first_day + 31).replace(day=1)))

    @property
    def span(self) -> Span:
        return start_of(self.days.start, self.zone), start_of(self.days.stop, self.zone)


def seasons_at(moment: float, place: Place) -> list[Season]:
    return [Season.at(moment, period, place.settings.zone) for period in Period]
