"""What the chat needs to know about a game besides its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.chat.actions import AnyAction, unknown_control
from bot.chat.screen import Button, Figure, Row, Screen, Tone
from bot.chat.text import Piece, Text, joined, say
from bot.games.errors import RulesError
from bot.games.events import Event, Swept
from bot.games.outcome import Outcome
from bot.games.position import Played, Position, Variant, turns_of
from bot.games.sides import Side
from bot.language import _
from bot.render.scenes import BoardScene, scene_of
from bot.render.turn import Turn
from bot.service.game import Game

Names = dict[Side, Piece]

MOST_MOVES_NAMED = 3
"""A longer turn is summed up."""


@dataclass(frozen=True, slots=True)
class RulesPage:
    """One page of the rules. Its picture is `position` after `moves`, played by the real rules."""

    title: str
    body: Text
    position: Position
    moves: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """The action and fields for a move's buttons. The move, or "" for none, is the last field."""

    action: AnyAction
    fields: tuple[str | int, ...]
    previews: bool = False
    """Whether a button may say what its move does. In a rated game or a puzzle that is a hint."""

    def button(self, label: str, entered: str = "", tone: Tone = Tone.PLAIN) -> Button:
        return self.action.button(label, *self.fields, entered, tone=tone)


class Presenter(ABC):
    most_moves_written = 14
    """A longer line of play is cut short."""

    @abstractmethod
    def title(self, variant: Variant) -> str: ...

    @abstractmethod
    def about(self, variant: Variant) -> str:
        """What the game is, in a few words, for someone who is choosing among them."""

    def house_rules(self, variant: Variant) -> Text | None:
        """How the variant differs from the game whose name it has, in one line."""
        return None

    def score_line(self, position: Position) -> str | None:
        """South's score and then North's, if the players keep an eye on them."""
        south, north = map(position.score, Side)
        return f"{south} – {north}" if position.is_won_on_score else None

    @abstractmethod
    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        """An event in words, such as "sowed C", to follow the mover's name. None to omit it."""

    @abstractmethod
    def describe(self, position: Position) -> str:
        """The whole position in words, for people who can't see the picture."""

    @abstractmethod
    def controls(self, game: Game, bottom: Side) -> tuple[Row, ...]:
        """The controls with which the side to move enters a move."""

    @abstractmethod
    def move_controls(self, position: Position, bottom: Side, entry: Entry) -> tuple[Row, ...]:
        """The controls for a move outside a game, as in a puzzle or on the analysis board."""

    @abstractmethod
    def refusal(self, error: RulesError) -> Text | None:
        """Which rule a move broke, and what could be played. None if the rule isn't this game's."""

    def whole_move(self, position: Position, entered: str) -> str | None:
        """The legal move that a control of `move_controls` stands for. None if it needs more."""
        return position.play(position.read(entered)).move if entered else None

    def unfinished(self, position: Position, begun: str, bottom: Side, entry: Entry) -> Screen:
        """The screen for continuing a move for which `whole_move` gave None."""
        raise unknown_control()

    def brief(self, move: str) -> str:
        """The move, written briefly enough to stand among others in a line."""
        return move

    def idle_controls(self, game: Game, side: Side, bottom: Side) -> tuple[Row, ...]:
        """The disabled controls that stand in for that side's while it waits."""
        return ()

    @abstractmethod
    def rules_pages(self, variant: Variant) -> list[RulesPage]: ...

    def imbalance(self) -> str | None:
        """A warning for an offer, if one side is known to win with best play."""
        return None

    @abstractmethod
    def first_words(self, position: Position) -> Text:
        """How to move and how to win, in one line, for a player's first turn."""

    def prompt(self, position: Position) -> Text | None:
        """What the side to move has to choose, if the controls don't make it plain."""
        return None

    def remarks(self, position: Position, names: Names) -> list[Text]:
        """Anything about a live position that players should not miss, most urgent first."""
        return []

    def shorthand(self, position: Position, move: str) -> str:
        """A legal move, in a form that `position.read` takes and a control's id has room for."""
        return move

    def upright(self, typed: str, bottom: Side) -> str:
        """Convert a move typed with `bottom` at the bottom to how it reads with South there."""
        return typed

    def is_unfinished_move(self, error: RulesError) -> bool:
        """Whether the move was refused only for stopping early, so that `draft` can go on."""
        return False

    def draft(self, game: Game, begun: str, bottom: Side) -> Screen:
        """The private screen for a move of several presses, which starts with `begun`."""
        raise unknown_control()

    def figure(
        self,
        position: Position,
        recent: Sequence[Played] = (),
        bottom: Side = Side.SOUTH,
        outcome: Outcome | None = None,
    ) -> Figure:
        """The board and its alt text. `outcome` is for an ending such as a resignation."""
        turn = None if outcome else position.turn
        state = _("{side} to move.", side=side_name(turn)) if turn else _("The game is over.")
        scene = scene_of(position, recent, bottom, outcome=outcome)
        sides: Names = {side: side_name(side) for side in Side}
        told = (self.sentence(each, sides) for each in turns_of(recent))
        swept = (sweep(each, sides) for played in recent for each in played.all_of(Swept))
        return Figure(scene, str(joined(" ", [*told, *swept, self.describe(position), state])))

    def animation(
        self,
        start: Position,
        history: Sequence[Played],
        bottom: Side = Side.SOUTH,
        outcome: Outcome | None = None,
        seen: int = 0,
    ) -> Figure:
        """The `figure` after those moves from `start`. It plays all but the first `seen`."""
        figure = self.figure(history[-1].position if history else start, history, bottom, outcome)
        if not history[seen:]:
            return figure
        assert isinstance(figure.scene, BoardScene)
        begin = history[seen - 1].position if seen else start
        return replace(figure, turn=Turn.of(begin, history[seen:], figure.scene))

    def sentence(self, turn: Sequence[Played], names: Names) -> Text:
        """Who did what in a turn, in full unless it was a long one."""
        tell = self.deeds if len(turn) <= MOST_MOVES_NAMED else self.summary
        return say("{name} {deeds}.", name=names[turn[0].side], deeds=tell(turn, names))

    def choices(self, position: Position, moves: Sequence[str], bottom: Side) -> Figure:
        """The board with the best move marked on it, and a worse one if there are two."""
        scene = scene_of(position, (), bottom).with_choices(moves)
        best = _("Marked as best: {move}.", move=moves[0])
        worse = (_("Marked as worse: {move}.", move=move) for move in moves[1:])
        return Figure(scene, str(joined(" ", [self.figure(position).alt, best, *worse])))

    def demonstration(
        self, position: Position, moves: Sequence[str], shown: Sequence[Played], bottom: Side
    ) -> Figure:
        """The board of `choices`, which plays `shown` and then goes back to how it was."""
        figure = self.choices(position, moves, bottom)
        assert isinstance(figure.scene, BoardScene)
        return replace(figure, turn=Turn.supposed(position, shown, figure.scene))

    def deeds(self, turn: Sequence[Played], names: Names) -> Text:
        """All that one side did in a turn, in words that follow their name."""
        clauses: list[Piece | None] = []
        for played in turn:
            clauses += (self.clause(event, played, names) for event in played.events)
            clauses.append(None if played is turn[-1] else _("moved again"))
        return in_turn(clauses)

    def summary(self, turn: Sequence[Played], names: Names) -> Text:
        """What one side did in a turn, briefly enough for one line of a board."""
        return self.deeds(turn, names)


def sweep(swept: Swept, names: Names) -> Text | None:
    south, north = names[Side.SOUTH], names[Side.NORTH]
    if not (swept.south and swept.north):
        seeds, name = swept.south + swept.north, south if swept.south else north
        return say("Final sweep: {seeds} to {name}.", seeds=seeds, name=name) if seeds else None
    return say(
        "Final sweep: {south_seeds} to {south}, {north_seeds} to {north}.",
        south=south,
        north=north,
        south_seeds=swept.south,
        north_seeds=swept.north,
    )


def in_turn(clauses: Iterable[Piece | None]) -> Text:
    """Join things that were done in turn, which not every language joins as it does a list."""
    return joined(_("{first}, {next}", first="", next=""), clauses)


def side_name(side: Side) -> str:
    return _("South") if side is Side.SOUTH else _("North")
