"""A knockout's bracket as a tree, in which each winner stands between the two who met."""

from collections.abc import Iterator

from bot.chat import screen
from bot.chat.navigation import pager
from bot.chat.screen import Screen
from bot.chat.text import Table
from bot.features.tournaments import actions
from bot.features.tournaments.pairing.knockout import tree
from bot.features.tournaments.service.reports import Report
from bot.features.tournaments.wording import name_of, title
from bot.games.normalise import one_line
from bot.language import _

ROUNDS_A_PAGE = 5
"""A message has room for 32 players. Beyond that, the first page has the last five rounds."""
LONGEST_NAME = 14


def bracket(report: Report, page: int) -> Screen:
    places, tournament = tree(report.event("")), report.tournament
    last = len(places) - 1
    tops = [(last, 0)]
    if last > ROUNDS_A_PAGE:
        tops += [(ROUNDS_A_PAGE, nth) for nth in range(len(places[ROUNDS_A_PAGE]))]
    page = max(1, min(page, len(tops)))
    top = tops[page - 1]
    first = max(0, top[0] - ROUNDS_A_PAGE)

    def branch(stage: int, nth: int, above: str, own: str, below: str) -> Iterator[tuple[str]]:
        """A place's line, between those of the two who play for it. Each begins with its joins."""
        number = places[stage][nth]
        name = one_line(name_of(report.numbered[number]), LONGEST_NAME) if number else "…"
        is_a_bye = stage == 1 and None in places[0][2 * nth : 2 * nth + 2]
        is_contested = stage > first and not is_a_bye
        if is_contested:
            yield from branch(stage - 1, 2 * nth, f"{above}  ", f"{above}┌ ", f"{above}│ ")
        yield (own + name,)
        if is_contested:
            yield from branch(stage - 1, 2 * nth + 1, f"{below}│ ", f"{below}└ ", f"{below}  ")

    heading = _("Bracket") if len(tops) == 1 else f"{_('Bracket')} {page}/{len(tops)}"
    others = (
        actions.ROUND.button(_("Rounds"), tournament.id, tournament.round, 1),
        actions.STANDINGS.button(_("Standings"), tournament.id, 1),
    )
    return screen.page(
        title(tournament),
        Table((heading,), tuple(branch(*top, "  ", "★ " if top[0] == last else "· ", "  ")), "<"),
        rows=[(*pager(page, len(tops), actions.BRACKET, tournament.id), *others)],
    )
