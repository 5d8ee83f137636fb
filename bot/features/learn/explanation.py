"""Says what a move gains, saves or threatens, and shows the two lines that it is read from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.ai.advice import Explanation, Variation, Worth
from bot.ai.teaching.catalogue import coach_of
from bot.ai.teaching.points import RESULTS, Kind, Point, point_of
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import Names, Presenter
from bot.chat.navigation import stepper, to_menu
from bot.chat.screen import Button, Figure, Screen
from bot.chat.text import Piece, Text, bold, joined, lines, say
from bot.features.learn import actions
from bot.features.learn.actions import to_analysis
from bot.features.learn.wording import narrated, result, side_names, to_move, written
from bot.games.events import Captured, ExtraTurn
from bot.games.gains import result_for, taken
from bot.games.position import Line, Played, Position, Variant, replay, turns_of
from bot.games.sides import Side
from bot.language import N_, _, plural
from bot.service.saved_lines import Bookmark, Cursor, SavedLine

TURNS_ALONE = 4
"""How much is shown of a line that has no other to differ from."""

_MEASURES = {
    Kind.THREATENS: N_("Its line threatens to take more: {one} rather than {other}."),
    Kind.EXPOSES_LESS: N_("Its line leaves the opponent less to take: {one} rather than {other}."),
    Kind.KEEPS_SEEDS: N_("Its line keeps more seeds in its own row: {one} rather than {other}."),
    Kind.CLEARS_PITS: N_(
        "Its line clears more pits at the start of its row: {one} rather than {other}."
    ),
    Kind.REFILLS_PITS: N_(
        "Its line leaves fewer pits clear at the start of the other row: {one} rather than {other}."
    ),
    Kind.LIMITS_REPLIES: N_("Its line leaves the opponent fewer moves: {one} rather than {other}."),
    Kind.HOLDS_GATES: N_("Its line holds more cells beside the city: {one} rather than {other}."),
    Kind.ADVANCES: N_("Its line has more pieces in the far half: {one} rather than {other}."),
    Kind.KEEPS_STACKS: N_("Its line keeps more stacks that can move: {one} rather than {other}."),
    Kind.COVERS_CELLS: N_("Its line covers more cells: {one} rather than {other}."),
}


@dataclass(frozen=True)
class Comparison:
    """An explanation, ready to be shown."""

    variant: Variant
    position: Position
    explanation: Explanation
    bottom: Side
    origin: Button
    """The button that shows this explanation again."""

    @cached_property
    def point(self) -> Point | None:
        best, other = self.explanation.best, self.explanation.other
        measures = coach_of(self.variant).measures
        return point_of(self.position, best.moves, other.moves, measures) if other else None

    @cached_property
    def saved(self) -> SavedLine:
        """Both lines as a `SavedLine`, which must be stored for the buttons to work."""
        best, other, point = self.explanation.best, self.explanation.other, self.point
        main = self._trusted(best, len(point.best) if point else 0)
        branch = self._trusted(other, len(point.other)) if other and point else ()
        start = self.variant.parse(str(self.position))
        return SavedLine(Line(self.variant, start, main), self.bottom, branch, self.origin.id)

    def _trusted(self, variation: Variation, shown: int) -> tuple[str, ...]:
        """The first `shown` moves, or all if they are perfect play that ends as predicted."""
        history = replay(self.position, variation.moves)
        worth, end, side = variation.worth, history[-1].position, history[0].side
        lead = end.lead(side) if worth and worth.by_margin else result_for(end, side)
        is_perfect = worth and worth.exact and end.outcome and worth.lead == lead
        shown = shown or sum(map(len, turns_of(history)[:TURNS_ALONE]))
        return variation.moves if is_perfect else variation.moves[:shown]

    @property
    def figure(self) -> Figure:
        return _marked(self.saved)

    @property
    def buttons(self) -> tuple[Button, ...]:
        other = [_to_line(self.saved, on_branch=True)] if self.saved.branch else []
        return _to_line(self.saved, on_branch=False), *other

    @property
    def try_it(self) -> Button:
        return to_analysis(Cursor(self.saved, 0).bookmark)

    def why(self, names: Names) -> Text:
        """What the best move does at once, and how it comes out beside the other."""
        presenter, other = presenter_of(self.variant), self.explanation.other
        turn = turns_of(replay(self.position, self.explanation.best.moves))[0]
        rival = other.moves[0] if other else None
        at_once = reason(presenter, self.position, [played.move for played in turn], rival)
        if self.point is None:
            return at_once
        is_said = self.point.kind is Kind.WINS and len(self.point.best) == len(turn)
        return joined(" ", [at_once, None if is_said else _point(presenter, self.point, names)])

    def lines(self, names: Names, *, with_results: bool = True) -> Text:
        best, other, point = self.explanation.best, self.explanation.other, self.point
        if other and point:
            shown = [(point.best, best.worth), (point.other, other.worth)]
        else:
            turns = turns_of(replay(self.position, best.moves))[:TURNS_ALONE]
            shown = [(tuple(played for turn in turns for played in turn), best.worth)]
        told: list[Text] = []
        for (history, worth), on_branch in zip(shown, (False, True), strict=False):
            label, moves = _label(on_branch=on_branch), written(presenter_of(self.variant), history)
            has_score = point and point.kind in RESULTS and not _misleads(history, worth)
            score = _score(history, names) if has_score else None
            end = _prospect(worth) if with_results and worth and worth.exact else None
            told += (
                say("{setting}: {value}", setting=bold(label), value=moves),
                joined(" ", [score, end]),
            )
        return lines(*told)


def _misleads(history: Sequence[Played], worth: Worth | None) -> bool:
    """Whether the score at the line's end would seem to deny its result."""
    side, end = history[0].side, history[-1].position
    lead = end.lead(side)
    if not end.is_won_on_score:
        return end.outcome is not None
    return (
        worth is not None
        and worth.exact
        and (lead > 0, lead < 0) != (worth.lead > 0, worth.lead < 0)
    )


def _label(*, on_branch: bool) -> str:
    return _("❌ Other line") if on_branch else _("✅ Best line")


def _to_line(saved: SavedLine, *, on_branch: bool) -> Button:
    return actions.LINE.button(_label(on_branch=on_branch), Cursor(saved, 1, on_branch).bookmark)


def _marked(saved: SavedLine) -> Figure:
    moves = (*saved.main.moves[:1], *saved.branch[:1])
    return presenter_of(saved.main.variant).choices(saved.main.start, moves, saved.bottom)


def _prospect(worth: Worth) -> Text:
    return say("With perfect play, it {result}.", result=result(worth))


def _score(history: Sequence[Played], names: Names) -> Text:
    side, end = history[0].side, history[-1].position
    facts: dict[str, Piece] = {
        "one": names[side],
        "count": end.score(side),
        "other": names[side.opponent],
        "other_count": end.score(side.opponent),
    }
    if end.is_won_on_score:
        return say("Score by then: {one} {count}, {other} {other_count}.", **facts)
    return say("Left by then: {one} {count}, {other} {other_count}.", **facts)


def _point(presenter: Presenter, point: Point, names: Names) -> Text:
    other, side = presenter.brief(point.other[0].move), point.best[0].side
    if point.kind is Kind.NONE:
        return say("It is a close call: neither line gains on the other for long.")
    if point.kind not in RESULTS:
        return say(_MEASURES[point.kind], one=point.counts[0], other=point.counts[1])
    if point.kind is Kind.WINS:
        return say("Its line ends in a win for {name}.", name=names[side])
    if point.kind is Kind.AVOIDS_LOSS:
        return say("It avoids the loss that follows {other}.", other=other)
    facts: dict[str, Piece] = {"other": other, "count": point.margin}
    facts["span"] = plural("{count} move", "{count} moves", len(point.best))
    if point.kind is Kind.GAINS:
        compared = say("Compared with {other}, it gains {count} within {span}.", **facts)
    else:
        compared = say("Compared with {other}, it saves {count} within {span}.", **facts)
    return joined(" ", [compared, _key_move(presenter, point, names)])


def _key_move(presenter: Presenter, point: Point, names: Names) -> Text | None:
    """A sentence on the capture that makes the difference between the lines, if any."""
    # Skip one that is already told, is cut from the written line, or was mostly won back.
    key, side = point.key, point.best[0].side
    if key is None or key in turns_of(point.best)[0]:
        return None
    line, count = point.best if key in point.best else point.other, taken([key], key.side)
    if line.index(key) >= presenter.most_moves_written or not 0 < count <= 2 * point.margin:
        return None
    facts: dict[str, Piece] = {"move": presenter.brief(key.move), "count": count}
    if key.side is side:
        return say("Later in its line, {move} takes {count}.", **facts)
    return say(
        "The other line lets {name} take {count} with {move}.", name=names[key.side], **facts
    )


def reason(
    presenter: Presenter, position: Position, line: Sequence[str], rival: str | None
) -> Text:
    """What this turn does at once. Empty if that is nothing, or no more than `rival` does."""
    deeds = _deeds(presenter, position, line)
    if not deeds or (rival and deeds == _deeds(presenter, position, [rival])):
        return Text()
    return say("It {gains}.", gains=_(", then ").join(deeds))


def _deeds(presenter: Presenter, start: Position, line: Sequence[str]) -> list[str]:
    turn, deeds = replay(start, line), []
    last, before = turn[-1], turn[-2].position if turn[1:] else start
    if extra := sum(bool(played.all_of(ExtraTurn)) for played in turn):
        many = _("earns {count} more moves with {line}", count=extra, line=" ".join(line))
        deeds.append(_("earns another move") if extra == 1 else many)
    banked = last.position.score(last.side) - start.score(last.side)
    if haul := taken([last], last.side):
        harvests = _("harvests {count}", count=haul)
        deeds.append(_("captures {count}", count=haul) if last.all_of(Captured) else harvests)
    elif banked > max(1, len(turn)) and last.position.turn and start.is_won_on_score:
        deeds.append(_("banks {count}", count=banked))
    deeds += presenter.aims(before, last)
    if result_for(last.position, last.side) > 0:
        deeds.append(_("wins the game"))
    return deeds


def line_step(cursor: Cursor) -> Screen:
    """The screen for one step of either line. At the start, both first moves are marked."""
    saved, presenter, names = cursor.saved, presenter_of(cursor.variant), side_names()
    count = _("Move {number} of {total}", number=cursor.shown, total=len(cursor.moves))
    heading = joined(" · ", [bold(_label(on_branch=cursor.on_branch)), count])
    text = lines(
        heading,
        written(presenter, cursor.history, keep_end=True),
        narrated(presenter, cursor.history[-1:], names)
        or to_move(presenter, cursor.position, names),
    )
    figure = presenter.figure(cursor.position, cursor.history[-1:], saved.bottom)
    steps = stepper(
        cursor.shown,
        len(cursor.moves),
        lambda label, shown: actions.LINE.button(label, cursor.to(shown).bookmark),
    )
    other = [_to_line(saved, on_branch=not cursor.on_branch)] if saved.branch else []
    back = Button(saved.origin, _("Back")) if saved.origin else to_menu()
    rows = steps, (*other, to_analysis(cursor.bookmark), back)
    return Screen(text, figure if cursor.shown or not cursor.moves else _marked(saved), rows)


async def show_line(call: Call, bookmark: Bookmark) -> Answer:
    return line_step(await call.service.saved_lines.find(bookmark))
