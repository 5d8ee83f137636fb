"""Oware's name and rules pages."""

from bot.chat.games.presenter import Names, RulesPage
from bot.chat.games.rows import RowPresenter
from bot.chat.text import Piece, Text, say
from bot.games.events import Captured, Event, Spared
from bot.games.oware import MustFeed
from bot.games.position import Played, Position, Variant
from bot.games.rows import RowPosition
from bot.language import N_, _


class OwarePresenter(RowPresenter):
    illegal_moves = RowPresenter.illegal_moves | {
        MustFeed: N_("{move} doesn't reach your opponent's empty row, which you must sow into.")
    }

    def title(self, variant: Variant) -> str:
        return _("Oware")

    def about(self, variant: Variant) -> str:
        return _("From West Africa. Capture twos and threes.")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        if isinstance(event, Spared):
            return _("captured nothing, as that would take every seed")
        if isinstance(event, Captured):
            return _("captured {count} by making 2 or 3", count=event.count)
        return super().clause(event, played, names)

    def prompt(self, position: Position) -> Text | None:
        assert isinstance(position, RowPosition)
        assert position.turn is not None
        must_feed = position.row_is_empty(position.turn.opponent)
        return say("You must sow into your opponent's empty row.") if must_feed else None

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        return [
            RulesPage(
                _("The board"),
                say(
                    "South owns the pits A–F and North a–f, with four seeds in each. South moves "
                    "first. The stores S and N hold only what you capture."
                ),
                variant.start,
            ),
            RulesPage(
                _("A move"),
                say(
                    "Lift all the seeds from one of your pits and sow them counter-clockwise, one "
                    "in each pit. Skip both stores, and on a full lap the pit that they came from. "
                    "There are no extra turns."
                ),
                variant.start,
                ("E",),
            ),
            RulesPage(
                _("Capturing"),
                say(
                    "If your last seed makes **two or three** in an opponent's pit, capture them, "
                    "and the pits before it for as long as they hold two or three too. Here South "
                    "sowed E and took 5 from c and b. A move that would take all of your "
                    "opponent's seeds captures nothing."
                ),
                variant.parse("3,5,0,6,4,2,6/4,1,2,5,3,0,7 s"),
                ("E",),
            ),
            RulesPage(
                _("Winning"),
                say(
                    "The first to capture 25 wins, as South has here, and 24 each is a draw. If "
                    "your opponent has no seeds you must sow some into their row. If you can't "
                    "move, or a position with seeds in both rows repeats, each side keeps the "
                    "seeds in its own row."
                ),
                variant.parse("0,1,0,0,2,1,23/1,0,2,0,1,0,17 s"),
                ("F",),
            ),
        ]
