"""A week's or a month's leaderboard, its champions, and the digest that follows it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.chat import actions, screen
from bot.chat.games.catalogue import ladder_title
from bot.chat.names import record_text
from bot.chat.screen import Screen, Tone
from bot.chat.screens.community.leaderboard import views
from bot.chat.screens.navigation import other_games, to_menu, to_new_game
from bot.chat.screens.paging import pager
from bot.chat.text import Moment, Piece, SmallPrint, Table, Text, bold, joined, say
from bot.games.catalogue import VARIANTS
from bot.language import _, plural
from bot.service.calendar import Period, date_of
from bot.service.community.seasons import Digest, SeasonPage
from storage.seasons import SeasonScore, Title

TITLES_NAMED = 3
SOLVERS_NAMED = 5


def leaderboard(page: SeasonPage) -> Screen:
    ladder, period, scope = page.ladder, page.season.period, actions.yes_no(page.server)
    other = _("This channel") if page.server else _("Whole server")
    share = actions.SHARE_SEASON.button(_("Share"), ladder, period, scope, page.number)
    rows = (
        pager(page.number, page.pages, actions.SEASON, ladder, period, scope),
        (
            *views(ladder, period, server=page.server),
            actions.CHAMPIONS.button(_("Champions"), ladder, period),
        ),
        (
            actions.SEASON.button(other, ladder, period, actions.yes_no(not page.server), 1),
            share if page.rows else to_new_game(),
            to_menu(),
        ),
        other_games(VARIANTS[ladder], actions.SEASON, period, scope, 1),
    )
    return replace(standings(page, page.own), rows=rows)


def standings(page: SeasonPage, own: SeasonScore | None = None) -> Screen:
    """With no controls, so that it can be shared."""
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


def champions(ladder: str, period: Period, titles: Sequence[Title]) -> Screen:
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
    """For a person's stats."""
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


def digest(found: Digest, default_game: str) -> Screen:
    """It mentions nobody."""
    season = found.season
    ladder = VARIANTS[default_game].game
    return screen.page(
        _("Mancala, {season}", season=season_name(season.period, season.first_day)),
        plural("{count} game was played.", "{count} games were played.", found.games),
        *_crowned(found.champions),
        *_feats(found),
        _solvers(found),
        rows=[
            (
                to_new_game(Tone.PLAIN),
                actions.SEASON.button(_("Leaderboard"), ladder, season.period, "no", 1),
            )
        ],
    )


def _crowned(titles: Sequence[Title]) -> list[Text]:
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


def _feats(found: Digest) -> list[Text]:
    feats = []
    if climb := found.climb:
        feats.append(
            say(
                "📈 Biggest climber: {name}, up {points} at {game}",
                name=bold(climb.player.name),
                points=round(climb.points),
                game=ladder_title(climb.ladder),
            )
        )
    if upset := found.upset:
        feats.append(
            say(
                "⚡ Best upset: {name} beat {loser}, rated {points} higher at {game}",
                name=bold(upset.player.name),
                loser=bold(found.upset_victim.name) if found.upset_victim else _("someone"),
                points=round(upset.points),
                game=ladder_title(upset.ladder),
            )
        )
    return feats


def _solvers(found: Digest) -> Text | None:
    named: list[Piece] = [
        joined(" ", [bold(player.name), f"({count})"])
        for player, count in found.solvers[:SOLVERS_NAMED]
    ]
    if more := len(found.solvers[SOLVERS_NAMED:]):
        named.append(plural("and {count} more", "and {count} more", more))
    return say("🧩 Puzzle solvers: {names}", names=joined(_(", "), named)) if named else None
