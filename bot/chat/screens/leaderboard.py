"""The leaderboard. Its rows are sentences, not columns, so names in any script stay readable."""

from bot.chat import actions
from bot.chat.games.presenters import ladder_title
from bot.chat.language import _
from bot.chat.screen import Screen
from bot.chat.screens.names import rating_text, record_text
from bot.chat.screens.paging import pager
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.service.leaderboard import LadderPage, Row
from bot.service.ratings import is_provisional


def leaderboard(ladder: str, page: LadderPage, *, server: bool) -> Screen:
    scope = "server" if server else "channel"
    switch = (
        actions.LADDER.button(_("This channel"), ladder, "channel", 1)
        if server
        else actions.LADDER.button(_("Whole server"), ladder, "server", 1)
    )
    share = [actions.SHARE_LADDER.button(_("Share"), ladder, scope, page.number)]
    rows = (
        pager(page.number, page.pages, actions.LADDER, ladder, scope),
        (switch, *(share if page.rows else ())),
    )
    return Screen(table(ladder, page, server=server, own=page.own), rows=rows)


def table(ladder: str, page: LadderPage, *, server: bool, own: Row | None = None) -> Text:
    heading = joined(
        " · ",
        [
            bold(_("{game} leaderboard", game=ladder_title(ladder))),
            _("whole server") if server else _("this channel"),
            f"{page.number}/{page.pages}" if page.pages > 1 else None,
        ],
    )
    if not page.rows:
        return lines(heading, say("No rated games yet. Start one with `/mancala challenge @user`."))
    rows = sorted({*page.rows, *([own] if own else [])}, key=lambda row: row.rank)
    key = [_("Rating · wins–draws–losses")]
    if any(is_provisional(row.standing.deviation) for row in rows):
        key.append(_("? marks a provisional rating"))
    return paragraphs(lines(heading, *(_row(row, row == own) for row in rows)), lines(*key))


def _row(row: Row, is_own: bool) -> Text:
    figures = f"{rating_text(row.standing.rating, row.standing.deviation)} · "
    figures += record_text(row.standing)
    return joined(
        " ", [f"{row.rank}.", bold(row.player.name), figures, _("← you") if is_own else None]
    )
