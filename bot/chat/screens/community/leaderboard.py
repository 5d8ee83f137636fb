"""The leaderboard. Its rows are sentences, not columns, so names in any script stay readable."""

from bot.chat import actions
from bot.chat.games.catalogue import ladder_title
from bot.chat.language import _, plural
from bot.chat.screen import Screen
from bot.chat.screens.names import rating_text, record_text
from bot.chat.screens.paging import pager
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.games.catalogue import VARIANTS
from bot.service.community.leaderboard import IDLE_DAYS, LadderPage, Row
from bot.service.ratings.ledger import is_provisional

_VIEW_NAMES = {view: name for name, view in actions.LADDER_VIEWS.items()}


def leaderboard(page: LadderPage) -> Screen:
    ladder, view = page.ladder, _VIEW_NAMES[page.server, page.everyone]
    scope = _("This channel") if page.server else _("Whole server")
    buttons = [actions.LADDER.button(scope, ladder, _VIEW_NAMES[not page.server, page.everyone], 1)]
    if page.hidden:
        buttons.append(
            actions.LADDER.button(_("Show all"), ladder, _VIEW_NAMES[page.server, True], 1)
        )
    if page.rows:
        buttons.append(actions.SHARE_LADDER.button(_("Share"), ladder, view, page.number))
    rows = (pager(page.number, page.pages, actions.LADDER, ladder, view), tuple(buttons))
    return Screen(table(page, page.own), rows=rows)


def table(page: LadderPage, own: Row | None = None) -> Text:
    heading = joined(
        " · ",
        [
            bold(_("{game} leaderboard", game=ladder_title(page.ladder))),
            _("whole server") if page.server else _("this channel"),
            f"{page.number}/{page.pages}" if page.pages > 1 else None,
        ],
    )
    if not VARIANTS[page.ladder].rated:
        return lines(heading, say("This game is always casual, so it has no ratings."))
    if not (page.rows or page.hidden):
        return lines(heading, say("No rated games yet. Start one with `/mancala challenge @user`."))
    rows = sorted({*page.rows, *([own] if own else [])}, key=lambda row: row.rank or float("inf"))
    key: list[Piece] = [_("Rating · wins–draws–losses")] if rows else []
    if any(is_provisional(row.standing.deviation) for row in rows):
        key.append(_("? marks a provisional rating"))
    if page.hidden:
        key.append(
            plural(
                "{count} player idle for {days} days is not ranked.",
                "{count} players idle for {days} days are not ranked.",
                page.hidden,
                days=IDLE_DAYS,
            )
        )
    return paragraphs(lines(heading, *(_row(row, row == own) for row in rows)), lines(*key))


def _row(row: Row, is_own: bool) -> Text:
    figures = f"{rating_text(row.standing.rating, row.standing.deviation)} · "
    figures += record_text(row.standing)
    rank = f"{row.rank}." if row.rank else "–"
    return joined(" ", [rank, bold(row.player.name), figures, _("← you") if is_own else None])
