"""Explains a move by naming its idea, showing it on the board, and linking to its lesson."""

from dataclasses import dataclass
from functools import cached_property

from bot.ai.advice import Explanation, Variation
from bot.ai.teaching.catalogue import coach_of
from bot.ai.teaching.ideas.idea import Finding, Play, plays_of
from bot.ai.teaching.parting import parting
from bot.chat.games.catalogue import presenter_of
from bot.chat.screen import Button, Row, Screen
from bot.chat.text import Piece, Text, bold, say
from bot.features.learn import actions
from bot.features.learn.courses.catalogue import lessons_on_ideas
from bot.features.learn.ideas import idea_sentence
from bot.games.catalogue import namesake
from bot.games.gains import result_for
from bot.games.position import Line, Position, Variant, replay, turns_of
from bot.games.sides import Side
from bot.language import _
from bot.service.saved_lines import Cursor, SavedLine

TURNS_SHOWN = 4
"""How much is shown of a line that never parts from another."""


@dataclass(frozen=True)
class Comparison:
    """An explanation, ready to be shown."""

    line: Line
    """The play up to the move that is explained."""
    explanation: Explanation
    bottom: Side
    origin: Button
    """The button that shows this explanation again."""

    @property
    def variant(self) -> Variant:
        return self.line.variant

    @cached_property
    def position(self) -> Position:
        return self.line.position

    @cached_property
    def _plays(self) -> tuple[Play, Play | None]:
        return plays_of(self.position, self.explanation)

    @property
    def _best(self) -> Play:
        return self._plays[0]

    @cached_property
    def finding(self) -> Finding | None:
        """The weightiest idea among those that the game's lessons teach."""
        if self.position.count_moves() == 1:
            return None
        taught = lessons_on_ideas(self.variant)
        found = coach_of(self.variant).ideas(*self._plays)
        return max((f for f in found if f.idea in taught), key=lambda f: f.weight, default=None)

    @property
    def idea(self) -> Text | None:
        return idea_sentence(self.finding, *self._plays) if self.finding else None

    @property
    def move(self) -> Piece:
        """The best move's name, or words that point at it if it is too long to be read."""
        is_short = self.position.has_few_moves
        return bold(self._best.turn[0].move if is_short else _("the path marked ✅ best"))

    @property
    def victory(self) -> Text | None:
        """That the move wins at once or, where no idea explains it, that it wins in the end."""
        if result_for(self._best.turn[-1].position, self._best.side) > 0:
            return say("It wins the game in this turn.")
        worth = self.explanation.best.worth
        ends_in_win = result_for(self._best.history[-1].position, self._best.side) > 0
        is_proved = ends_in_win and worth is not None and worth.exact and worth.lead > 0
        return say("With best play, it wins.") if is_proved and not self.finding else None

    def lesson(self, label: str) -> tuple[Button, ...]:
        """A button for the lesson on the idea, if there is an idea."""
        if self.finding is None:
            return ()
        lesson = lessons_on_ideas(self.variant)[self.finding.idea]
        return (actions.LESSON.button(label, namesake(self.variant).id, lesson.key, "", ""),)

    @property
    def buttons(self) -> tuple[Button, ...]:
        compare = actions.LINE.button(_("Details"), Cursor(self.saved, 0).bookmark)
        return *self.lesson(_("Lesson")), compare

    def screen(self, text: Text, rows: tuple[Row, ...], game: int | None = None) -> Screen:
        """The text over a board that plays the idea, and then goes back to the marked moves."""
        found, saved = self.finding, self.saved
        figure = presenter_of(self.variant).demonstration(
            self.position,
            (*saved.main.moves[:1], *saved.branch[:1]),
            found.shown if found else self._best.turn,
            self.bottom,
        )
        return Screen(text, figure, rows, game=game, idea=found.idea.value if found else None)

    @cached_property
    def saved(self) -> SavedLine:
        """Both lines as a `SavedLine`, which must be stored for the buttons to work."""
        best, other = self.explanation.best, self.explanation.other
        parted = parting(self.position, best.moves, other.moves) if other else None
        main = self._trusted(best, len(parted[0]) if parted else 0)
        branch = self._trusted(other, len(parted[1]) if parted else 0) if other else ()
        return SavedLine(self.line.onward().then(*main), self.bottom, branch, self.origin.id)

    def _trusted(self, variation: Variation, shown: int) -> tuple[str, ...]:
        """The first `shown` moves, or all if they are perfect play that ends as predicted."""
        history = replay(self.position, variation.moves)
        worth, end, side = variation.worth, history[-1].position, history[0].side
        lead = end.lead(side) if worth and worth.by_margin else result_for(end, side)
        is_perfect = worth and worth.exact and end.outcome and worth.lead == lead
        shown = shown or sum(map(len, turns_of(history)[:TURNS_SHOWN]))
        return variation.moves if is_perfect else variation.moves[:shown]
