"""Start times and time zones, as people write them."""

from datetime import UTC, datetime

import pytest

from bot.assembly import FEATURES
from bot.chat.parsing.moments import read_start
from bot.chat.parsing.zones import read_zone, zone_label
from bot.chat.refusals import explain
from bot.service.refusals import Refusal
from tests.rig import DAY, START
from tests.steps import private


def start_of(typed, now=START, zone="UTC"):
    """By default it is 08:00 on Friday 15 January."""
    return datetime.fromtimestamp(read_start(typed).moment(now, zone), UTC).strftime("%d %b %H:%M")


@pytest.mark.parametrize(
    ("moment", "spellings"),
    [
        ("15 Jan 18:00", "18:00|6pm|6 p.m.|friday 18:00|this fri at 6pm|6pm on friday|friday 18h"),
        ("15 Jan 18:00", "tonight at 6|at 18|jan 15 6pm|金曜 18:00|午後6時|今夜6時|１８：００"),
        ("15 Jan 18:30", "18h30|18.30|6.30pm|18時半|金曜日の午後6時30分"),
        ("22 Jan 18:00", "next friday 18:00|friday next week 6pm|来週の金曜18時|in 7 days at 6pm"),
        ("22 Jan 07:00", "friday 7:00"),
        ("15 Jan 12:00", "noon|12 noon|12pm|正午"),
        ("16 Jan 00:00", "midnight|12am|24:00|friday midnight|tonight at midnight"),
        ("16 Jan 12:00", "tomorrow noon|noon tomorrow|明日の12時から"),
        ("16 Jan 12:00", "明日の午後0時|明日(土)の昼12時|tomorrow afternoon at 12"),
        ("16 Jan 00:00", "tonight at 12|今夜0時|今夜12時|friday at 12 at night"),
        ("16 Jan 00:30", "tonight 12:30|tonight 0:30|今夜12時半"),
        ("16 Jan 01:00", "tonight at 1|tonight at 1am|今夜1時|friday night at 1"),
        ("17 Jan 00:00", "明日の夜12時|tomorrow night at midnight"),
        ("17 Jan 01:00", "明日の夜1時|明日の深夜1時|tomorrow night 1:00|tomorrow night 1am"),
        ("16 Jan 19:00", "tomorrow at 7 in the evening|7 in the evening tomorrow|明日の晩7時"),
        ("20 Jan 18:00", "20/1/27 6pm|20 jan (wed) 6pm|1月20日 水曜日 18時|1/20(水)18:00"),
        ("16 Jan 09:00", "tomorrow morning at 9|明日の朝9時"),
        ("20 Jan 18:00", "20 jan 18:00|wed, jan 20th 6pm|20/1 18:00|1/20 18:00|20.01.2027 18:00"),
        ("20 Jan 18:00", "2027-01-20 18:00|2027-01-20T18:00Z|1月20日(水) 18時"),
        ("16 Jan 01:00", "8pm EST|8pm (ET)|8pm eastern time|today 20:00 America/New_York"),
        ("15 Jan 09:00", "18:00 UTC+9|18:00 JST|2027-01-15T18:00+09:00|日本時間18時"),
        ("15 Jan 12:30", "6pm UTC+5:30|6pm mumbai"),
        ("15 Jan 09:30", "in 90 min|in 1h30|1.5 hours from now|1時間半後"),
    ],
)
def test_a_start_is_read_as_people_write_it(moment, spellings):
    assert {typed: start_of(typed) for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), moment
    )


def test_friday_of_next_week_is_not_the_coming_friday():
    wednesday = START - 2 * DAY
    assert start_of("friday 6pm", wednesday) == "15 Jan 18:00"
    assert start_of("friday next week 6pm", wednesday) == "22 Jan 18:00"


def test_tonight_is_the_night_that_it_is():
    assert start_of("tonight at 1", START + 16.5 * 3600) == "16 Jan 01:00"
    assert start_of("tonight at 6", START + 11 * 3600) == "15 Jan 18:00"


def test_today_is_the_channels():
    assert start_of("today 23:30", zone="Pacific/Honolulu") == "15 Jan 09:30"


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("20h", ("20:00", "in 20h")),
        ("1h30", ("01:30", "in 1h30")),
        ("tomorrow at 8", ("8am", "8pm")),
        ("1/2/27 6pm", ("2027-01-02", "2027-02-01")),
        ("2/3 18:00", ("2027-02-03", "2027-03-02")),
    ],
)
def test_a_time_with_two_readings_is_a_question(typed, readings):
    with pytest.raises(Refusal, match="one of those ways") as question:
        start_of(typed)
    assert "mean {} or {}?".format(*readings) in str(explain(question.value))


@pytest.mark.parametrize(
    "typed",
    [
        *("18:00 3d", "3d friday 18:00", "10 min tomorrow 6pm", "18:00 swiss", "18:00 weekly"),
        *("friday", "may", "5", "1800", "25:00", "13pm", "2027-02-30 10:00", "8pm IST", "6-8pm"),
        *("tomorrow evening 9am", "tomorrow morning 18:00", "wed thu 20 jan 6pm"),
    ],
)
def test_other_words_are_never_taken_for_a_time(typed):
    assert read_start(typed) is None


@pytest.mark.parametrize(
    "typed",
    ["friday 20 jan 18:00", "20 jan (thu) 6pm", "1月20日(木) 18時", "1月20日木曜日18時"],
)
def test_a_date_must_fall_on_its_weekday(typed):
    with pytest.raises(Refusal) as refusal:
        start_of(typed)
    assert "is a Wednesday." in str(explain(refusal.value))


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("start:8pm EST zone:Tokyo", "Choose “New York” or “Tokyo”, not both."),
        ("start:8pm JST zone:UTC+9", "It starts Fri, Jan 15, 20:00 (Tokyo)."),
        ("start:next friday at 7 in the evening EST", "It starts Fri, Jan 22, 19:00 (New York)."),
        ("start:8pm CST", "“cst” could mean several time zones."),
        ("start:8pm zone:USA", "“usa” could mean several time zones."),
        ("zone:united states swiss", "“united states” could mean several time zones."),
        ("start:every friday 6pm", "add weekly"),
        ("毎週金曜18時", "add weekly"),
        ("start:next blue moon swiss", "I can't read “next blue moon” as a time."),
    ],
)
async def test_a_start_is_said_back_or_refused_with_its_cause(terminal, options, answer):
    answers = await terminal.type(f"alice: tournament new {options}")
    [said] = (each.text for each in answers if each.private_to)
    assert answer in said.replace("`", "")


def test_a_start_given_by_name_is_refused_for_its_zone():
    with pytest.raises(Refusal, match="several time zones"):
        FEATURES.commands["tournament new"].read_named({"start": "friday 8pm IST"})


@pytest.mark.parametrize(
    ("zone", "spellings"),
    [
        ("Asia/Tokyo", "asia/tokyo|東京|Japan|日本時間|Osaka"),
        ("America/New_York", "New York|EST|Eastern Time|ニューヨーク"),
        ("Asia/Kolkata", "Mumbai|India"),
        ("Asia/Shanghai", "Beijing|北京"),
        ("Europe/Zurich", "Zürich|Switzerland"),
        ("Etc/GMT-9", "UTC+9|UTC + 9|(UTC+09:00)"),
        ("Etc/GMT+5", "gmt-05:00|UTC−5"),
        ("UTC+05:30", "UTC+5:30|+0530|utc+5.5"),
        ("UTC-03:30", "GMT-3:30"),
        ("UTC", "utc|GMT"),
        (None, "Mars/Olympus|../../etc/passwd|+99|UTC+14:30|UTC+5:07|Canada|IST"),
    ],
)
def test_a_zone_is_read_as_people_write_it(zone, spellings):
    assert set(map(read_zone, spellings.split("|"))) == {zone}
    assert zone is None or read_zone(zone) == read_zone(zone_label(zone)) == zone


async def test_a_channel_can_keep_a_half_hour_offset(terminal):
    assert "UTC+5:30" in private(await terminal.type("alice: settings zone UTC+5:30"), "alice").text
    await terminal.type("alice: tournament new start:18:00")
    assert terminal.rig.query("SELECT starts_at FROM tournaments") == [(START + 4.5 * 3600,)]
