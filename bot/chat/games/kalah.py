"""Kalah's name and rules pages."""

from bot.chat.games.presenter import Names, RulesPage
from bot.chat.games.rows import RowPresenter
from bot.chat.text import Piece, Text, say
from bot.games.events import Captured, Event
from bot.games.kalah import USUAL_SEEDS, Kalah
from bot.games.position import Played, Variant
from bot.games.rows import NAMES, STORE
from bot.games.sides import Side
from bot.language import _


class KalahPresenter(RowPresenter):
    def title(self, variant: Variant) -> str:
        start = _start_of(variant)
        options = []
        if start.cells[0] != USUAL_SEEDS:
            options.append(_("{count} seeds", count=start.cells[0]))
        if start.empty_capture:
            options.append(_("empty capture"))
        return _("Kalah ({options})", options=_(", ").join(options)) if options else _("Kalah")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        if isinstance(event, Captured):
            return _(
                "captured {count} by ending in empty {pit}", count=event.count, pit=event.cells[0]
            )
        return super().clause(event, played, names)

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        start = _start_of(variant)
        into_store = NAMES[STORE[Side.SOUTH] - start.cells[0]]
        return [
            self.board_page(variant),
            self.sowing_page(variant, into_store),
            RulesPage(
                _("Capturing"),
                _capturing(start),
                variant.parse("3,2,4,0,6,1,8/2,4,5,3,1,2,7 s"),
                ("B",),
            ),
            RulesPage(
                _("Winning"),
                say(
                    "The game ends when the side to move has no seeds to sow. The seeds left in "
                    "the other row go to that row's store, and the fuller store wins. Here North "
                    "ran out, and South swept up the last five seeds to win 26–22."
                ),
                variant.parse("2,0,1,0,2,0,21/0,0,0,0,0,1,21 n"),
                ("f",),
            ),
        ]


def _start_of(variant: Variant) -> Kalah:
    assert isinstance(variant.start, Kalah)
    return variant.start


def _capturing(start: Kalah) -> Text:
    if start.empty_capture:
        return say(
            "If the last seed lands in an empty pit of yours, it goes to your store with whatever "
            "lies opposite, even if that is nothing. Here South sowed two seeds from B. The last "
            "fell in the empty D and took the five in c with it."
        )
    return say(
        "If the last seed lands in an empty pit of yours and the pit opposite holds seeds, both "
        "go to your store. Here South sowed two seeds from B. The last fell in the empty D and "
        "took the five in c with it."
    )
