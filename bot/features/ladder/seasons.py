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
from bot.chat.screen import Screen
from bot.chat.text import Moment, Piece, SmallPrint, Table, Text, bold, joined, say
from bot.features.ladder import actions
from bot.features.ladder.leaderboard import ladder_page, record_text, views
from bot.features.ladder.leavers import page_without_leavers
from bot.features.ladder.service.seasons import Period, SeasonPage, Seasons
from bot.features.play.actions import to_new_game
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


async def season_page(call: Call, game: Variant, period: Period, server: bool, page: int) -> Answer:
    read = partial(call.use(Seasons).page, call.visitor, game.game, period, page, server=server)
    return _screen(await page_without_leavers(call, read))


async def share_season(
    call: Call, game: Variant, period: Period, server: bool, page: int
) -> Answer:
    found = await call.use(Seasons).page(call.visitor, game.game, period, page, server=server)
    return await share(call, partial(standings, found))


async def champions(call: Call, game: Variant, period: Period) -> Answer:
    titles = await call.use(Seasons).past_champions(call.visitor, game.game, period)
    return _champions_screen(game.game, period, titles)


def _screen(page: SeasonPage) -> Screen:
    ladder, period, scope = page.ladder, page.season.period, yes_no(page.server)
    other = _("This channel") if page.server else _("Whole server")
    share = actions.SHARE_SEASON.button(_("Share"), ladder, period, scope, page.number)
    rows = (
        pager(page.number, page.pages, actions.SEASON, ladder, period, scope),
        (
            *views(ladder, period, server=page.server),
            actions.CHAMPIONS.button(_("Champions"), ladder, period),
        ),
        (
            actions.SEASON.button(other, ladder, period, yes_no(not page.server), 1),
            share if page.rows else to_new_game(),
            to_menu(),
        ),
        other_games(VARIANTS[ladder], actions.SEASON, period, scope, 1),
    )
    return replace(standings(page, page.own), rows=rows)


def standings(page: SeasonPage, own: SeasonScore | None = None) -> Screen:
    """A page of the season's leaderboard without controls, so that it can be shared."""
    game, is_week = ladder_title(page.ladder), page.season.period is Period.WEEK
    title = _("{game} this week", game=game) if is_week else _("{game} this month", game=game)
    scope = _("Whole server") if page.server else _("This channel")
    ends = say("ends {when}", when=Moment(page.season.span[1]))
    count = f"{page.number}/{page.pages}" if page.pages > 1 else None
    rows = sorted({*page.rows, *([own] if own else [])}, key=_order)
    cells = tuple((str(r.rank), str(r.points), record_text(r), r.player.name) for r in rows)
    headings = ("#", _("Points"), _("W–D–L"), _("Player"))
    table = Table(headings, cells, ">>><", rows.index(own) if own else None)
    return screen.page(
        title,
        joined(" · ", [scope, ends, count]),
        table if rows else say("No rated games yet. Challenge someone to get it started."),
        SmallPrint(_("Your first three rated wins over each person score 3, 2 and 1 points.")),
    )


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
