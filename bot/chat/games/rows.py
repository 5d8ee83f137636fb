"""Words and buttons that the two-row games share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.chat import actions
from bot.chat.games.presenter import (
    MOST_MOVES_NAMED,
    Entry,
    Names,
    Presenter,
    RulesPage,
    in_turn,
    side_name,
)
from bot.chat.screen import Button, Row, Tone
from bot.chat.text import Piece, Text, joined, say
from bot.games.errors import EmptyPit, IllegalMove, MalformedMove, RulesError, WrongRow
from bot.games.events import Captured, Event, Sown
from bot.games.position import Played, Position, Variant
from bot.games.rows import CELLS, NAMES, PITS, RowPosition
from bot.games.sides import Side
from bot.language import N_, _
from bot.render.rows.scene import row
from bot.service.game import Game


class RowPresenter(Presenter):
    illegal_moves: ClassVar[dict[type[IllegalMove], str]] = {
        EmptyPit: N_("{move} is empty."),
        WrongRow: N_("{move} is in the wrong row."),
    }
    """A sentence for each rule that a move can break."""

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        match event:
            case Sown(source):
                return _("sowed {pit}", pit=source)
            case Captured(count=count):
                return _("captured {count}", count=count)
        return None

    def summary(self, turn: Sequence[Played], names: Names) -> Text:
        if len(turn) == 1:
            return self.deeds(turn, names)
        sowing = _("sowed {pit}", pit=_(" then ").join(played.move for played in turn))
        if len(turn) > MOST_MOVES_NAMED:
            sowing = _("made {count} moves", count=len(turn))
        captures = (self.clause(event, turn[-1], names) for event in turn[-1].all_of(Captured))
        return in_turn([sowing, *captures])

    def describe(self, position: Position) -> str:
        assert isinstance(position, RowPosition)
        return " ".join(
            _(
                "{side}: {pits}; store {store}.",
                side=side_name(side),
                pits=_(", ").join(self.pit_label(position, NAMES[pit]) for pit in PITS[side]),
                store=position.score(side),
            )
            for side in Side
        )

    def board_page(self, variant: Variant) -> RulesPage:
        text = say(
            "South owns the pits A–F and the store S. North owns a–f and the store N. "
            "South moves first. Whoever ends with more seeds in their store wins."
        )
        return RulesPage(_("The board"), text, variant.start)

    def sowing_page(self, variant: Variant, into_store: str) -> RulesPage:
        """The rules page on sowing, shown with the pit whose last seed lands in the store."""
        text = say(
            "Lift all the seeds from one of your pits and sow them counter-clockwise, one in each "
            "pit and one in your own store. Skip your opponent's store. If the last seed lands in "
            "your store, you move again, as South does here after {pit}.",
            pit=into_store,
        )
        return RulesPage(_("A move"), text, variant.start, (into_store,))

    def refusal(self, error: RulesError) -> Text | None:
        match error:
            case MalformedMove(typed, legal):
                why = say("“{typed}” is not a move.", typed=typed)
            case IllegalMove(move, legal) if type(error) in self.illegal_moves:
                why = say(self.illegal_moves[type(error)], move=move)
            case _:
                return None
        return joined(" ", [why, say("You can play {moves}.", moves=_(", ").join(legal))])

    def pit_label(self, position: RowPosition, pit: str) -> str:
        return f"{pit} {position.cells[CELLS[pit]]}"

    def controls(self, game: Game, bottom: Side) -> tuple[Row, ...]:
        return self.move_controls(game.position, bottom, _move_in(game))

    def move_controls(self, position: Position, bottom: Side, entry: Entry) -> tuple[Row, ...]:
        assert position.turn is not None
        legal = tuple(position.legal_moves())
        return (self._pit_buttons(position, position.turn, bottom, legal, entry),)

    def idle_controls(self, game: Game, side: Side, bottom: Side) -> tuple[Row, ...]:
        return (self._pit_buttons(game.position, side, bottom, (), _move_in(game)),)

    def _pit_buttons(
        self, position: Position, side: Side, bottom: Side, legal: Sequence[str], entry: Entry
    ) -> tuple[Button, ...]:
        """A button for every pit of the row, so that none ever changes place."""
        assert isinstance(position, RowPosition)

        def slot(pit: str) -> Button:
            button = entry.button(self.pit_label(position, pit), pit)
            return (
                replace(button, tone=Tone.PRIMARY)
                if pit in legal
                else replace(button, enabled=False)
            )

        return tuple(slot(NAMES[pit]) for pit in row(position.row_in_play(side), bottom))

    def first_words(self) -> Text:
        return say("Pick a pit to sow. Most seeds wins.")

    def remarks(self, position: Position, names: Names) -> list[Text]:
        assert isinstance(position, RowPosition)
        if (leader := position.decided_for) is None:
            return []
        return [say("{name} has over half and can't be caught.", name=names[leader])]


def _move_in(game: Game) -> Entry:
    return Entry(actions.MOVE, (game.id, game.revision))
