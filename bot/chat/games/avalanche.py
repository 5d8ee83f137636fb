"""Avalanche's name and rules pages."""

from bot.chat.games.presenter import Names, RulesPage
from bot.chat.games.rows import RowPresenter
from bot.chat.text import Piece, say
from bot.games.events import Event, Sown
from bot.games.position import Played, Variant
from bot.language import _, plural


class AvalanchePresenter(RowPresenter):
    def title(self, variant: Variant) -> str:
        return _("Avalanche")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        """Tell a move's handfuls as one, because there may be dozens."""
        first, *relays = played.all_of(Sown)
        if event is not first:
            return None
        if not relays:
            return super().clause(event, played, names)
        return plural(
            "sowed {pit} and {count} more handful",
            "sowed {pit} and {count} more handfuls",
            len(relays),
            pit=first.source,
        )

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        return [
            self.board_page(variant),
            self.sowing_page(variant, "C"),
            RulesPage(
                _("The avalanche"),
                say(
                    "If the last seed lands among others, on **either** side, lift them all and "
                    "sow on. Your turn ends only in an empty pit. Here South sowed A into B, and "
                    "went on from B to the empty E. Nothing is ever captured."
                ),
                variant.parse("1,2,3,5,0,4,9/2,6,0,3,4,1,8 s"),
                ("A",),
            ),
            RulesPage(
                _("Winning"),
                say(
                    "When either row is empty, the seeds in the other go to that row's store, and "
                    "the fuller store wins. The first player has a big edge, so Avalanche is "
                    "always casual."
                ),
                variant.parse("0,0,0,0,0,1,26/1,0,2,0,0,0,18 s"),
                ("F",),
            ),
        ]
