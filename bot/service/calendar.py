"""Days, weeks and months in a channel's time zone. A day is counted from 1970-01-01."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_EPOCH = date(1970, 1, 1)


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
