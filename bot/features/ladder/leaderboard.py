"""The leaderboard."""

from dataclasses import replace
from functools import partial

from bot.chat import screen
from bot.chat.actions import yes_no
from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.games.catalogue import ladder_title
from bot.chat.navigation import other_games, pager
from bot.chat.screen import Button, Screen
from bot.chat.text import Text, bold, joined, say
from bot.features.ladder import actions
from bot.features.ladder.leavers import page_without_leavers
from bot.features.ladder.service.leaderboard import LadderPage, Leaderboard, Row
from bot.features.ladder.service.seasons import Period
from bot.features.ladder.service.stats import Tally
from bot.features.play.actions import to_play_a_friend
from bot.games.catalogue import VARIANTS
from bot.games.position import Variant
from bot.language import _
from storage.records import Player, Standing
from storage.seasons import SeasonScore

_VIEW_NAMES = {view: name for name, view in actions.LADDER_VIEWS.items()}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

Record = Tally | Standing | SeasonScore


async def ladder_page(
    call: Call, game: Variant, view: tuple[bool, bool], page: int, *, more: bool = False
) -> Answer:
    read = partial(call.use(Leaderboard).page, call.visitor, game.game, page, *view)
    found = await page_without_leavers(call, read)
    rows = _further_buttons(found) if more else _buttons(found)
    return replace(standings(found, found.own), rows=rows)


async def share_ladder(call: Call, game: Variant, view: tuple[bool, bool], page: int) -> Answer:
    found = await call.use(Leaderboard).page(call.visitor, game.game, page, *view)
    return await share(call, partial(standings, found))


def _buttons(page: LadderPage) -> tuple[screen.Row, ...]:
    ladder, view = page.ladder, _VIEW_NAMES[page.server, page.everyone]
    more = actions.LADDER_MORE.button(_("More"), ladder, view, page.number)
    week = to_season(ladder, Period.WEEK, server=page.server)
    return (
        pager(page.number, page.pages, actions.LADDER, ladder, view),
        (week if page.rows else _other_scope(page), more, to_play_a_friend()),
    )


def _further_buttons(page: LadderPage) -> tuple[screen.Row, ...]:
    ladder, view = page.ladder, _VIEW_NAMES[page.server, page.everyone]
    idle = actions.LADDER.button(_("Past players"), ladder, _VIEW_NAMES[page.server, True], 1)
    share = actions.SHARE_LADDER.button(_("Share"), ladder, view, page.number)
    back = replace(to_ratings(ladder, server=page.server), label=_("Back"))
    month = to_season(ladder, Period.MONTH, server=page.server)
    return (
        (_other_scope(page), month, *[idle] * bool(page.hidden)),
        (*[share] * bool(page.rows), actions.to_stats(), back),
        other_games(VARIANTS[ladder], actions.LADDER, view, 1),
    )


def _other_scope(page: LadderPage) -> Button:
    view = _VIEW_NAMES[not page.server, page.everyone]
    return actions.LADDER.button(scope_name(server=not page.server), page.ladder, view, 1)


def scope_name(*, server: bool) -> str:
    return _("All channels") if server else _("This channel")


def to_ratings(ladder: str, *, server: bool) -> Button:
    return actions.LADDER.button(_("Ratings"), ladder, _VIEW_NAMES[server, False], 1)


def to_season(ladder: str, period: Period, *, server: bool) -> Button:
    label = _("This week") if period is Period.WEEK else _("This month")
    return actions.SEASON.button(label, ladder, period, yes_no(server), 1)


def standings(page: LadderPage, own: Row | None = None) -> Screen:
    """A page of the leaderboard without controls, so that it can be shared."""
    title = f"{ladder_title(page.ladder)} · {scope_name(server=page.server)}"
    if not VARIANTS[page.ladder].rated:
        return screen.page(title, say("This game is always casual, so it has no ratings."))
    rows = list(page.rows)
    if own and own not in rows:
        rows.insert(0 if rows and own.rank <= rows[0].rank else len(rows), own)
    listed = [
        ranked_line(r.rank, r.player, round(r.standing.shown), r.standing, is_own=r == own)
        for r in rows
    ]
    return screen.page(title, *(listed or [nobody_ranked()]))


def nobody_ranked() -> Text:
    return say("Nobody is on it yet. Only rated games between people count.")


def ranked_line(
    rank: int, player: Player, score: int | str, record: Record, *, is_own: bool
) -> Text:
    """A line of a leaderboard, such as "🥇 hugo 1240 · 5W 1L"."""
    place = _MEDALS.get(rank) or f"\N{FIGURE SPACE}{rank}"
    you = _("← you") if is_own else None
    return joined(" ", [place, bold(player.name), score, "·", record_text(record), you])


def record_text(record: Record) -> str:
    wins, losses = _("{count}W", count=record.wins), _("{count}L", count=record.losses)
    draws = [_("{count}D", count=record.draws)] if record.draws else []
    return " ".join([wins, losses, *draws])
