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
    in_turn,
    side_name,
)
from bot.chat.screen import Button, Row, Tone
from bot.chat.text import Piece, Text, joined, say
from bot.games.errors import EmptyPit, IllegalMove, MalformedMove, RulesError, WrongRow
from bot.games.events import Captured, Event, Sown
from bot.games.position import Played, Position
from bot.games.rows import RowPosition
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
        layout, sentences = position.layout, []
        for side in Side:
            pits = (self.pit_label(position, layout.names[pit]) for pit in layout.pits[side])
            facts = {"side": side_name(side), "pits": _(", ").join(pits)}
            if position.is_won_on_score:
                sentences.append(
                    _("{side}: {pits}; store {store}.", store=position.score(side), **facts)
                )
            else:
                sentences.append(_("{side}: {pits}.", **facts))
        return " ".join(sentences)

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
        return f"{pit} {position.cells[position.layout.cells[pit]]}"

    def preview(self, played: Played) -> str:
        """What a move's button adds to its label, in a game that is hard to count."""
        return ""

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
            label = self.pit_label(position, pit)
            if pit not in legal:
                return replace(entry.button(label, pit), enabled=False)
            preview = self.preview(position.play(pit)) if entry.previews else ""
            return entry.button(f"{label} {preview}".strip(), pit, Tone.PRIMARY)

        pits = row(position.layout, position.row_in_play(side), bottom)
        return tuple(slot(position.layout.names[pit]) for pit in pits)

    def first_words(self, position: Position) -> Text:
        return say("Pick a pit to sow. Most seeds wins.")

    def remarks(self, position: Position, names: Names) -> list[Text]:
        assert isinstance(position, RowPosition)
        if (leader := position.decided_for) is None:
            return []
        return [say("{name} has over half and can't be caught.", name=names[leader])]


def _move_in(game: Game) -> Entry:
    return Entry(actions.MOVE, (game.id, game.revision), previews=bool(game.unrated))
