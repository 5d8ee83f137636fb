"""One step of a finished game."""

from bot.chat import actions
from bot.chat.games.catalogue import presenter_of
from bot.chat.language import _
from bot.chat.screen import Button, Screen
from bot.chat.screens.names import names_in
from bot.chat.screens.navigation import to_menu
from bot.chat.screens.play.board import bottom_of, heading
from bot.chat.screens.play.narration import result_line
from bot.chat.text import bold, lines, paragraphs, say
from bot.service.game import Game
from storage.records import Place


def step(game: Game, shown: int, place: Place) -> Screen:
    """The board after `shown` moves."""
    total, presenter, names = len(game.history), presenter_of(game.variant), names_in(game)
    shown = min(shown, total)
    latest = game.history[shown - 1 : shown] if shown else ()
    outcome = game.outcome if shown == total else None
    story = lines(
        bold(_("Move {number} of {total}", number=shown, total=total)),
        *(
            say("{name} {deeds}.", name=names[p.side], deeds=presenter.deeds([p], names))
            for p in latest
        ),
        result_line(game, outcome) if outcome else None,
    )
    position = game.position_after(shown)
    figure = presenter.figure(position, latest, bottom_of(game, place), outcome)

    def to(label: str, number: int, *, enabled: bool) -> Button:
        """One that leads nowhere new still holds its place, so that the others don't shift."""
        if not enabled:
            return actions.placeholder(label)
        return actions.STEP.button(label, game.id, number)

    steps = (
        to(_("First"), 0, enabled=shown > 1),
        to(_("Previous"), shown - 1, enabled=shown > 0),
        to(_("Next"), shown + 1, enabled=shown < total),
        to(_("Last"), total, enabled=shown < total - 1),
    )
    gif = actions.GIF.button(_("GIF"), game.id)
    others = (gif, actions.REVIEW.button(_("Review"), game.id), to_menu())
    return Screen(paragraphs(heading(game, place), story), figure, (steps, others), game=game.id)
