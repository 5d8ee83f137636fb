"""A time to come, as people type it: `18:00`, `fri 6pm`, `20 jan 8pm EST` or `in 2h`.

dateparser reads the day and the time of day. It gets them separately, because it makes a date of
almost anything: given `18:00 3d`, where the `3d` is a clock, it would answer "in three days".
"""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from babel.dates import format_date

from bot.chat.parsing.durations import seconds_in
from bot.chat.parsing.synonyms import meanings
from bot.chat.parsing.zones import is_several_zones, read_zone, unknown_zone, zone_label
from bot.chat.text import code
from bot.games.normalise import bare
from bot.language import LANGUAGES, spoken_language
from bot.service.calendar import zone_named
from bot.service.refusals import Refusal, echo

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

LONGEST = 80
"""Characters. Nothing longer is a time."""

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)
_ANY_DAY = date(2028, 1, 1)
"""For trying a text before today's date is known. It is in a leap year."""

_TIME_OF_DAY = re.compile(
    r"""(?<![0-9:.+-])(?:
        [0-9]{1,2}(?:[:.][0-9]{2})?\ ?[ap]\.?m\b\.?
      | (?:午前|午後)?[0-9]{1,2}(?::[0-9]{2}(?::00)?|\.[0-9]{2}(?![.0-9])|時(?:[0-9]{1,2}分?|半)?)
      | [0-9]{1,2}h(?:[0-9]{2})?\b
      | (?:12\ )?(?:\b(?:noon|midday|midnight)\b|正午)
    )(?![0-9間])""",
    re.VERBOSE,
)
_AN_HOUR = re.compile(
    r"""(?:\bat\ |^)([0-9]{1,2})\ ?o['’]?clock\b
      | \bat\ ([0-9]{1,2})\b(?![:.]|\ ?[ap]\.?m\b)
      | (?<!\S)([0-9]{1,2})(?=\ in\ the\ (?:morning|afternoon|evening)|\ at\ night)""",
    re.VERBOSE,
)
_DAY_AND_MONTH = re.compile(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.][0-9]{2,4})?\.?")
_LINKS = re.compile(r"^(?:on|at|the|this)\b|(?:\bat|[,@の]|(?<=[0-9])t)$|^,|から$")
_NEXT_WEEK = re.compile(r"^next week,? (?:on )?| next week$|^来週の?")
_NEXT = re.compile(r"^next |^次の")
_JAPANESE_WEEKDAY = re.compile(r"\(([月火水木金土日])(?:曜日?)?\)|([月火水木金土日])曜日?")
_PART_OF_DAY = re.compile(
    r"""(?P<today>\bthis\ |(?=\btonight|今[朝夜晩]))?(?:\bin\ the\ |\bat\ |今)?(?:
        (?P<morning>\bmorning\b|朝)
      | (?P<afternoon>\bafternoon\b|昼)
      | (?P<evening>\bevening\b|夕方)
      | (?P<night>\b(?:to)?night\b|深?夜中?|晩)
    )""",
    re.VERBOSE,
)
_HOURS_OF = {
    "morning": range(1, 12),
    "afternoon": range(11, 20),
    "evening": range(15, 25),
    "night": range(17, 31),
}
"""Counted from the start of its day, so 25 is one in the morning of the next."""
_REPEATING = re.compile(rf"\b(?:every|each|daily|weekly|monthly|(?:{'|'.join(_WEEKDAYS)})s)\b|毎")


def unknown_time(typed: str) -> Refusal:
    return fault_in_time(typed) or Refusal(
        "I can't read “{typed}” as a time. Try `18:00`, `friday 6pm`, `2030-01-31 18:00` "
        "or `in 2h`.",
        typed=echo(typed),
    )


def fault_in_time(typed: str) -> Refusal | None:
    """The refusal for a start time that repeats or has an ambiguous zone, or else None."""
    text = bare(typed) if len(typed) <= LONGEST else ""
    if _REPEATING.search(text):
        return Refusal(
            "A start is one day and time. To repeat it every week, add `weekly` when you create "
            "the tournament, as in `start:friday 18:00 weekly`."
        )
    words = text.split()
    endings = (" ".join(words[at:]) for at in range(len(words)))
    return next((unknown_zone(each) for each in endings if is_several_zones(each)), None)


def _ambiguous(typed: str, first: str, second: str) -> Refusal:
    """The refusal for a time with two readings, each given as it could be typed unambiguously."""
    return Refusal(
        "Does “{typed}” mean {first} or {second}? Type it one of those ways.",
        typed=echo(typed),
        first=code(first),
        second=code(second),
    )


@dataclass(frozen=True, slots=True)
class Start:
    """A typed start time, which `moment` resolves once today's date and the time zone are known."""

    after: timedelta
    """From the start of its day, or from now if `day` is None."""
    day: str | None = None
    """As it was typed, without its weekday. Empty if it is just the next that fits."""
    weekday: int | None = None
    is_next: bool = False
    """Its weekday was called "next", so it isn't today."""
    is_next_week: bool = False
    zone: str | None = None
    """One that was typed with the time."""

    def moment(self, now: float, zone: str) -> float:
        """The start as a timestamp. A time or a weekday by itself means the next one."""
        if self.day is None:
            return now + self.after.total_seconds()
        clocks = zone_named(self.zone or zone)
        today = datetime.fromtimestamp(now, clocks).date()

        def on(day: date) -> float:
            return (datetime.combine(day, time(), clocks) + self.after).timestamp()

        if self.day:
            return on(self._date(self.day, today))
        first = 7 - today.weekday() if self.is_next_week else int(self.is_next)
        days = (today + timedelta(ahead) for ahead in range(first, first + 8))
        return next(on(d) for d in days if self.weekday in {None, d.weekday()} and on(d) > now)

    def check_zone(self, now: float, zone: str) -> None:
        """Refuse a separately given zone if it disagrees with the one typed with the time."""
        if self.zone and self.moment(now, zone) != replace(self, zone=None).moment(now, zone):
            raise Refusal(
                "Choose “{one}” or “{other}”, not both.",
                one=zone_label(self.zone),
                other=zone_label(zone),
            )

    def _date(self, day: str, today: date) -> date:
        if not (readings := _dates(day, today)):
            raise unknown_time(day)
        dates = sorted(each for each in readings if self.weekday in {None, each.weekday()})
        if not dates:
            raise Refusal(
                "“{typed}” is a {weekday}. Correct the date or the weekday.",
                typed=echo(day),
                weekday=format_date(min(readings), "EEEE", locale=spoken_language()),
            )
        if len(dates) > 1:
            raise _ambiguous(day, dates[0].isoformat(), dates[1].isoformat())
        return dates[0]


def read_start(typed: str) -> Start | None:
    """Parse a start time, or return None if it isn't one. An ambiguous one is refused."""
    text = bare(typed) if len(typed) <= LONGEST else ""
    if re.fullmatch("1?[0-9]h|2[0-3]h|[1-5]h[0-5][0-9]", text):
        hour, minute = text.split("h")
        raise _ambiguous(text, f"{int(hour):02}:{minute or '00'}", f"in {text}")
    is_time_of_day = re.fullmatch("[0-2]?[0-9]h[0-9]*", text) and _time_of_day(text) is not None
    length = re.sub("^in |後$| from now$", "", text)
    if not is_time_of_day and (parts := seconds_in(length)):
        return Start(timedelta(seconds=sum(parts)))
    return _at_a_time_of_day(text)


def _at_a_time_of_day(text: str) -> Start | None:
    hour = _AN_HOUR.search(text)
    found = _TIME_OF_DAY.search(text) or hour
    if found is None or _TIME_OF_DAY.search(text, found.end()):
        return None
    clock = f"{found[found.lastindex or 0]}:00" if found is hour else found[0]
    before, rest = text[: found.start()], text[found.end() :]
    if part := _PART_OF_DAY.search(before):
        before = before.replace(part[0], " ", 1)
    elif part := _PART_OF_DAY.search(rest):
        rest = rest.replace(part[0], " ", 1)
    before, (following, zone) = _plain(before), _split_zone(rest)
    if zone_first := re.fullmatch("(.+時間)の? ?(.*)", before):  # as in 日本時間18時
        zone, before = read_zone(zone_first[1]), zone_first[2]
    after = _within(part, clock) if part else _time_of_day(clock)
    if (zone_first and not zone) or (before and following) or after is None:
        return None
    day = before or following
    if part and not day:
        # The small hours of "tonight" are the next ones, even if it is already past midnight.
        day, after = "today" if part["today"] is not None and after < _DAY else "", after % _DAY
    start = _on(day, Start(after, zone=zone))
    if start and found is hour and not part and 1 <= (number := int(clock[:-3])) <= 12:
        raise _ambiguous(found[0], f"{number}am", f"{number}pm")
    return start


def _within(part: re.Match[str], clock: str) -> timedelta | None:
    """The time that the clock shows in that part of the day. None if it never does."""
    if (after := _time_of_day(clock)) is None:
        return None
    is_twelve_hour = re.fullmatch("(?:[1-9]|1[0-2])[:.時][0-9半分]*", clock)
    step = _DAY / 2 if is_twelve_hour else _DAY
    times = (after % step + step * count for count in range(3))
    return next((each for each in times if each // _HOUR in _HOURS_OF[str(part.lastgroup)]), None)


def _on(day: str, start: Start) -> Start | None:
    """The same time on that day, or None if the words aren't a day."""
    text, is_next_week = _NEXT_WEEK.subn("", day)
    text, is_next = _NEXT.subn("", text)
    # dateparser skips a weekday beside a date, even one that contradicts it.
    words = _JAPANESE_WEEKDAY.sub(r" \1\2曜 ", text).replace("(", " ").replace(")", " ").split()
    weekdays = {word: each for word in words for each in meanings(word) if each in _WEEKDAYS}
    if len(weekdays) > 1:
        return None
    for word, weekday in weekdays.items():
        day = _plain(" ".join(each for each in words if each != word))
        start = replace(
            start,
            weekday=_WEEKDAYS.index(weekday),
            is_next=bool(is_next),
            is_next_week=bool(is_next_week),
        )
    return replace(start, day=day) if not day or _dates(day, _ANY_DAY) else None


def _plain(words: str) -> str:
    """The words without those that join a day to a time, such as "on" and "at"."""
    return _LINKS.sub("", words.strip()).strip(" ,")


def _split_zone(words: str) -> tuple[str, str | None]:
    """Split the words after a time into a day and a zone. Either may come first."""
    parts = words.replace("(", " ").replace(")", " ").split()
    for cut in range(len(parts) + 1):
        first, last = " ".join(parts[:cut]), " ".join(parts[cut:])
        for day, name in ((first, last), (last, first)):
            if name and (zone := read_zone(name)):
                return _plain(day), zone
    return _plain(words), None


@lru_cache  # a command tries the same clock in many runs of words, and dateparser is slow
def _time_of_day(clock: str) -> timedelta | None:
    """The time since the start of the day, or None. Midnight is its end: "Friday at midnight"."""
    if "midnight" in clock or clock in {"24:00", "24時"}:
        return _DAY
    clock = re.sub("h$", ":00", clock).replace("時半", "時30分")
    clock = re.sub("午後0?0(?![0-9])", "午後12", clock)
    midnight = datetime.combine(_ANY_DAY, time())
    found = _parser(midnight, "absolute-time").get_date_data(clock)
    if found.date_obj is None or found.period != "time":
        return None
    return timedelta(hours=found.date_obj.hour, minutes=found.date_obj.minute)


def _dates(day: str, today: date) -> set[date]:
    """The dates that the text may mean. `3/4` has two, as day and month could be either way."""
    day = next((each for each in meanings(day) if each in {"today", "tomorrow"}), day)
    midnight = datetime.combine(today, time())
    if re.fullmatch(r"[^0-9]+|in [0-9]+ days?|[0-9]+日後", day):
        parsers = [_parser(midnight, "relative-time")]
    elif day.isdecimal() or seconds_in(day):
        return set()
    else:
        orders = ("DMY", "MDY") if _DAY_AND_MONTH.fullmatch(day) else (None,)
        eve = midnight - timedelta(seconds=1)  # so that today's date is still to come
        parsers = [_parser(eve, "absolute-time", order) for order in orders]
    found = (parser.get_date_data(day) for parser in parsers)
    moments = (each.date_obj for each in found if each.period == "day")
    dates = {m.date() for m in moments if m and m.tzinfo is None and 1970 < m.year < 9999}
    # dateparser moves a past date with a year of two digits on by a century.
    dates = {d if str(d.year) in day else d.replace(year=2000 + d.year % 100) for d in dates}
    if numbers := _DAY_AND_MONTH.fullmatch(day):  # or `1/20` could be January of the year 20
        return {each for each in dates if {each.day, each.month} == set(map(int, numbers.groups()))}
    return dates


def _parser(now: datetime, kind: str, order: str | None = None) -> "DateDataParser":
    # It takes memory for good, and only a tournament's start needs it.
    from dateparser.date import DateDataParser  # noqa: PLC0415

    settings = {
        "RELATIVE_BASE": now,
        "PREFER_DATES_FROM": "future",
        "RETURN_TIME_AS_PERIOD": True,
        "PARSERS": [kind],
        **({"DATE_ORDER": order} if order else {}),
    }
    return DateDataParser(languages=list(LANGUAGES), settings=settings)
