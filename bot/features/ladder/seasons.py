"""A week's or a month's leaderboard, and its champions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.chat import screen
from bot.chat.actions import yes_no
from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.games.catalogue import ladder_title
from bot.chat.navigation import other_games, pager, to_menu
from bot.chat.screen import Row, Screen
from bot.chat.text import Moment, Piece, SmallPrint, Table, Text, bold, joined, say
from bot.features.ladder import actions
from bot.features.ladder.leaderboard import (
    ladder_page,
    nobody_ranked,
    ranked_line,
    scope_name,
    to_ratings,
    to_season,
)
from bot.features.ladder.leavers import page_without_leavers
from bot.features.ladder.service.seasons import Period, SeasonPage, Seasons
from bot.features.play.actions import to_play_a_friend
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import _, plural
from bot.service.calendar import date_of
from storage.seasons import SeasonScore, Title

TITLES_NAMED = 3


async def leaderboard(
    call: Call,
    game: Variant | None = None,
    scope: bool = False,
    all: bool = False,  # noqa: A002
    period: Period | None = None,
) -> Answer:
    if period:
        return await season_page(call, game or call.default_game, period, scope, 1)
    return await ladder_page(call, game or call.default_game, (scope, all), 1)


async def season_page(
    call: Call, game: Variant, period: Period, server: bool, page: int, *, more: bool = False
) -> Answer:
    read = partial(call.use(Seasons).page, call.visitor, game.game, period, page, server=server)
    found = await page_without_leavers(call, read)
    rows = _further_buttons(found) if more else _buttons(found)
    return replace(standings(found, found.own), rows=rows)


async def share_season(
    call: Call, game: Variant, period: Period, server: bool, page: int
) -> Answer:
    found = await call.use(Seasons).page(call.visitor, game.game, period, page, server=server)
    return await share(call, partial(standings, found))


async def champions(call: Call, game: Variant, period: Period) -> Answer:
    titles = await call.use(Seasons).past_champions(call.visitor, game.game, period)
    return _champions_screen(game.game, period, titles)


def _buttons(page: SeasonPage) -> tuple[Row, ...]:
    season = page.ladder, page.season.period, yes_no(page.server)
    more = actions.SEASON_MORE.button(_("More"), *season, page.number)
    return (
        pager(page.number, page.pages, actions.SEASON, *season),
        (to_ratings(page.ladder, server=page.server), more, to_play_a_friend()),
    )


def _further_buttons(page: SeasonPage) -> tuple[Row, ...]:
    ladder, period, scope = page.ladder, page.season.period, yes_no(page.server)
    other_scope = scope_name(server=not page.server), ladder, period, yes_no(not page.server)
    other_period = Period.MONTH if period is Period.WEEK else Period.WEEK
    share = actions.SHARE_SEASON.button(_("Share"), ladder, period, scope, page.number)
    past = actions.CHAMPIONS.button(_("Champions"), ladder, period)
    return (
        (
            actions.SEASON.button(*other_scope, 1),
            to_season(ladder, other_period, server=page.server),
        ),
        (
            *[share] * bool(page.rows),
            past,
            actions.SEASON.button(_("Back"), ladder, period, scope, 1),
        ),
        other_games(VARIANTS[ladder], actions.SEASON, period, scope, 1),
    )


def standings(page: SeasonPage, own: SeasonScore | None = None) -> Screen:
    """A page of the season's leaderboard without controls, so that it can be shared."""
    game, is_week = ladder_title(page.ladder), page.season.period is Period.WEEK
    title = _("{game} this week", game=game) if is_week else _("{game} this month", game=game)
    rows = sorted({*page.rows, *([own] if own else [])}, key=_order)
    listed = [ranked_line(r.rank, r.player, _points(r), r, is_own=r == own) for r in rows]
    return screen.page(
        f"{title} · {scope_name(server=page.server)}",
        *(listed or [nobody_ranked()]),
        say("Ends {when}.", when=Moment(page.season.span[1])),
        SmallPrint(_("Your first three wins over each person score 3, 2 and 1 points.")),
    )


def _points(score: SeasonScore) -> str:
    return plural("{count} point", "{count} points", score.points)


def _order(score: SeasonScore) -> tuple[int, int, int]:
    return score.rank, score.losses, score.player.id


def season_name(period: str, first_day: int) -> str:
    first = date_of(first_day)
    return _("week of {date}", date=first) if period == Period.WEEK else f"{first:%Y-%m}"


def _champions_screen(ladder: str, period: Period, titles: Sequence[Title]) -> Screen:
    def begun(title: Title) -> str:
        return date_of(title.first_day).isoformat()[: 10 if period is Period.WEEK else 7]

    cells = tuple((begun(title), str(title.points), title.player.name) for title in titles)
    headings = (_("Week") if period is Period.WEEK else _("Month"), _("Points"), _("Player"))
    return screen.page(
        _("{game} champions", game=ladder_title(ladder)),
        Table(headings, cells, "<><") if cells else say("This channel has had no champion yet."),
        rows=[(actions.SEASON.button(_("Back"), ladder, period, "no", 1), to_menu())],
    )


def titles_held(titles: Sequence[Title]) -> list[Piece]:
    """Lines that name a person's season titles, for their stats."""
    named: list[Piece] = [
        _(
            "🏆 {game} champion, {season}",
            game=ladder_title(t.ladder),
            season=season_name(t.period, t.first_day),
        )
        for t in titles[:TITLES_NAMED]
    ]
    if more := len(titles[TITLES_NAMED:]):
        named.append(plural("and {count} more title", "and {count} more titles", more))
    return named


def crowned(titles: Sequence[Title]) -> list[Text]:
    by_ladder = groupby(
        sorted(titles, key=lambda title: title.ladder), lambda t: (t.ladder, t.points)
    )
    return [
        say(
            "🏆 {game} champion: {names}, with {points} points",
            game=ladder_title(ladder),
            names=joined(_(", "), (bold(title.player.name) for title in sharing)),
            points=points,
        )
        for (ladder, points), sharing in by_ladder
    ]
