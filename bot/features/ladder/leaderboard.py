"""The leaderboard."""

from dataclasses import replace
from functools import partial

from bot.chat import screen
from bot.chat.actions import yes_no
from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.games.catalogue import ladder_title
from bot.chat.names import provisional_note, rating_text
from bot.chat.navigation import other_games, pager, to_menu
from bot.chat.screen import Button, Screen
from bot.chat.text import Piece, SmallPrint, Table, joined, say
from bot.features.ladder import actions
from bot.features.ladder.leavers import page_without_leavers
from bot.features.ladder.service.leaderboard import IDLE_DAYS, LadderPage, Leaderboard, Row
from bot.features.ladder.service.seasons import Period
from bot.features.ladder.service.stats import Tally
from bot.features.play.actions import to_new_game
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import _, plural
from storage.ranking import GAMES_TO_RANK
from storage.records import Standing
from storage.seasons import SeasonScore

_VIEW_NAMES = {view: name for name, view in actions.LADDER_VIEWS.items()}


async def ladder_page(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    read = partial(call.use(Leaderboard).page, call.visitor, game.game, page, *view)
    return _screen(await page_without_leavers(call, read))


async def share_ladder(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    found = await call.use(Leaderboard).page(call.visitor, game.game, page, *view)
    return await share(call, partial(standings, found))


def _screen(page: LadderPage) -> Screen:
    ladder, view = page.ladder, _VIEW_NAMES[page.server, page.everyone]
    scope = _("This channel") if page.server else _("Whole server")
    buttons = [actions.LADDER.button(scope, ladder, _VIEW_NAMES[not page.server, page.everyone], 1)]
    if page.hidden:
        buttons.append(
            actions.LADDER.button(_("Show all"), ladder, _VIEW_NAMES[page.server, True], 1)
        )
    share = actions.SHARE_LADDER.button(_("Share"), ladder, view, page.number)
    rows = (
        pager(page.number, page.pages, actions.LADDER, ladder, view),
        views(ladder, None, server=page.server),
        (*buttons, share if page.rows else to_new_game(), to_menu()),
        other_games(VARIANTS[ladder], actions.LADDER, view, 1),
    )
    return replace(standings(page, page.own), rows=rows)


def views(ladder: str, shown: Period | None, *, server: bool) -> tuple[Button, ...]:
    """Buttons for the two rankings that aren't shown."""
    scope = yes_no(server)
    buttons = {
        None: actions.LADDER.button(_("Ratings"), ladder, _VIEW_NAMES[server, False], 1),
        Period.WEEK: actions.SEASON.button(_("Week"), ladder, Period.WEEK, scope, 1),
        Period.MONTH: actions.SEASON.button(_("Month"), ladder, Period.MONTH, scope, 1),
    }
    return tuple(button for period, button in buttons.items() if period is not shown)


def standings(page: LadderPage, own: Row | None = None) -> Screen:
    """A page of the leaderboard without controls, so that it can be shared."""
    title = _("{game} leaderboard", game=ladder_title(page.ladder))
    scope = _("Whole server") if page.server else _("This channel")
    count = f"{page.number}/{page.pages}" if page.pages > 1 else None
    return screen.page(title, joined(" · ", [scope, count]), *_body(page, own))


def _body(page: LadderPage, own: Row | None) -> list[Piece | None]:
    if not VARIANTS[page.ladder].rated:
        return [say("This game is always casual, so it has no ratings.")]
    if not (page.rows or page.hidden):
        return [say("No rated games yet. Challenge someone to get it started.")]
    rows = list(page.rows)
    if own and own not in rows:
        is_above = own.rank and rows and own.rank <= (rows[0].rank or own.rank)
        rows.insert(0 if is_above else len(rows), own)
    has_newcomers = any(row.standing.games < GAMES_TO_RANK for row in rows)
    progress = _(
        "A rank needs {count} rated games. 2/{count} means two played.", count=GAMES_TO_RANK
    )
    headings = ("#", _("Rating"), _("W–D–L"), _("Player"))
    ranked = Table(headings, tuple(map(_cells, rows)), ">>><", rows.index(own) if own else None)
    idle = plural(
        "{count} player idle for {days} days is not ranked.",
        "{count} players idle for {days} days are not ranked.",
        page.hidden,
        days=IDLE_DAYS,
    )
    return [
        ranked if rows else None,
        SmallPrint(progress) if has_newcomers else None,
        provisional_note(row.standing.deviation for row in rows),
        SmallPrint(idle) if page.hidden else None,
    ]


def _cells(row: Row) -> tuple[str, ...]:
    rating = rating_text(row.standing.rating, row.standing.deviation)
    games = row.standing.games
    place = f"{games}/{GAMES_TO_RANK}" if games < GAMES_TO_RANK else str(row.rank or "–")
    return place, rating, record_text(row.standing), row.player.name


def record_text(record: Tally | Standing | SeasonScore) -> str:
    return f"{record.wins}–{record.draws}–{record.losses}"
