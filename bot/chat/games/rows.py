"""Words and buttons that the two-row games share."""

from bot.chat import actions
from bot.chat.games.presenter import Lesson, Names, Presenter, side_name
from bot.chat.language import _
from bot.chat.screen import Button, Row, Tone
from bot.chat.text import Piece, Text, say
from bot.games.events import Captured, Event, Sown
from bot.games.position import Played, Position, Variant
from bot.games.rows import CELLS, NAMES, PITS, RowPosition
from bot.games.sides import Side
from bot.render.layout import left_to_right
from bot.service.game import Game


class RowPresenter(Presenter):
    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        match event:
            case Sown(source):
                return _("sowed {pit}", pit=source)
            case Captured(count=count):
                return _("captured {count}", count=count)
        return None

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

    def text_key(self) -> Text:
        return say(
            "In a text board, `>>` marks the side to move, `(C)` the pit just played, `+` a pit "
            "just sown and `*` a capture."
        )

    def board_lesson(self, variant: Variant) -> Lesson:
        text = say(
            "South owns the pits A–F and the store S. North owns a–f and the store N. "
            "South moves first. Whoever ends with more seeds in their store wins."
        )
        return Lesson(_("The board"), text, variant.start)

    def pit_label(self, position: RowPosition, pit: str) -> str:
        return f"{pit} {position.cells[CELLS[pit]]}"

    def controls(self, game: Game, bottom: Side) -> tuple[Row, ...]:
        return (self.pit_buttons(game.position, bottom, actions.MOVE, game.id, game.revision),)

    def pit_buttons(
        self, position: Position, bottom: Side, action: actions.AnyAction, *fields: str | int
    ) -> tuple[Button, ...]:
        """The pit is the action's last field."""
        assert isinstance(position, RowPosition)
        return tuple(
            action.button(self.pit_label(position, pit), *fields, pit, tone=Tone.PRIMARY)
            for pit in left_to_right(position.legal_moves(), bottom)
        )

    def remarks(self, position: Position, names: Names) -> list[Text]:
        assert isinstance(position, RowPosition)
        if (leader := position.decided_for) is None:
            return []
        return [
            say("{name} has more than half of the seeds and can't be caught.", name=names[leader])
        ]
