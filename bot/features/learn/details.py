"""An explanation's details: its two lines of play, side by side and then a move at a time."""

from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.games.catalogue import presenter_of
from bot.chat.names import SIDE_EMOJI
from bot.chat.navigation import stepper, to_menu
from bot.chat.screen import Button, Screen
from bot.chat.text import SmallPrint, Text, bold, joined, lines, paragraphs, say
from bot.features.learn import actions
from bot.features.learn.actions import to_analysis
from bot.features.learn.wording import ending, narrated, side_names, written
from bot.games.position import Position, replay
from bot.games.sides import Side
from bot.language import _
from bot.service.saved_lines import Bookmark, Cursor, SavedLine


async def show_line(call: Call, bookmark: Bookmark) -> Answer:
    cursor = await call.service.saved_lines.find(bookmark)
    return _step(cursor) if cursor.shown else both_lines(cursor.saved)


def both_lines(saved: SavedLine) -> Screen:
    """Each line's moves and where they lead, over a board with both first moves marked."""
    start, presenter = saved.main.start, presenter_of(saved.main.variant)
    histories = [replay(start, moves) for moves in (saved.main.moves, saved.branch) if moves]
    leads = [history[-1].position.lead(history[0].side) for history in histories]
    # Scores that don't favour the best line would seem to deny it.
    has_scores = len(leads) == 1 or leads[0] > leads[1]
    names = {side: joined(" ", [SIDE_EMOJI[side], name]) for side, name in side_names().items()}
    told = (
        lines(
            bold(_label(on_branch=on_branch)),
            written(presenter, history),
            ending(history[-1].position, dict(names))
            or (_score(history[-1].position) if has_scores else None),
        )
        for history, on_branch in zip(histories, (False, True), strict=False)
    )
    text = paragraphs(*told, SmallPrint(_("Each line is the best play that I found.")))
    figure = presenter.choices(start, [history[0].move for history in histories], saved.bottom)
    steps = tuple(_to_line(saved, on_branch=each) for each in (False, True)[: len(histories)])
    return Screen(text, figure, (steps, (to_analysis(Cursor(saved, 0).bookmark), _back(saved))))


def _score(end: Position) -> Text:
    south, north = (f"{SIDE_EMOJI[side]} {end.score(side)}" for side in Side)
    if end.is_won_on_score:
        return say("Score by then: {south}, {north}.", south=south, north=north)
    return say("Left by then: {south}, {north}.", south=south, north=north)


def _step(cursor: Cursor) -> Screen:
    saved, presenter = cursor.saved, presenter_of(cursor.variant)
    count = _("Move {number} of {total}", number=cursor.shown, total=len(cursor.moves))
    text = lines(
        joined(" · ", [bold(_label(on_branch=cursor.on_branch)), count]),
        narrated(presenter, cursor.history[-1:], side_names()),
    )
    before = cursor.to(cursor.shown - 1).position
    figure = presenter.animation(before, cursor.history[-1:], saved.bottom)
    steps = stepper(
        cursor.shown,
        len(cursor.moves),
        lambda label, shown: actions.LINE.button(label, cursor.to(shown).bookmark),
    )
    other = [_to_line(saved, on_branch=not cursor.on_branch)] if saved.branch else []
    return Screen(text, figure, (steps, (*other, to_analysis(cursor.bookmark), _back(saved))))


def _label(*, on_branch: bool) -> str:
    return _("❌ Other line") if on_branch else _("✅ Best line")


def _to_line(saved: SavedLine, *, on_branch: bool) -> Button:
    return actions.LINE.button(_label(on_branch=on_branch), Cursor(saved, 1, on_branch).bookmark)


def _back(saved: SavedLine) -> Button:
    return Button(saved.origin, _("Back")) if saved.origin else to_menu()
