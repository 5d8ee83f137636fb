"""Tells what just happened, from the account that the rules gave of each move."""

from bot.chat.games.catalogue import presenter_of
from bot.chat.language import _
from bot.chat.screens.names import names_in
from bot.chat.text import Text, joined, lines, say
from bot.games.events import ExtraTurn, Swept
from bot.games.position import Played, last_turn
from bot.service.game import Game


def narration(game: Game) -> Text:
    """The last turn. The computer replies too fast to read, so the turn it answered stays too."""
    latest = last_turn(game.history)
    if not latest:
        return Text()
    answered = last_turn(game.history[: -len(latest)]) if latest[0].side is game.computer else ()
    sweeps = (_sweep(game, swept) for swept in latest[-1].all_of(Swept))
    return lines(*(_turn(game, turn) for turn in (answered, latest) if turn), *sweeps)


def latest_turn(game: Game) -> Text | None:
    return _turn(game, last_turn(game.history)) if game.history else None


def _turn(game: Game, turn: tuple[Played, ...]) -> Text:
    names = names_in(game)
    again = _("moves again") if turn[-1].all_of(ExtraTurn) and game.turn else None
    deeds = joined(_(", "), [presenter_of(game.variant).deeds(turn, names), again])
    return say("{name} {deeds}.", name=names[turn[0].side], deeds=deeds)


def _sweep(game: Game, swept: Swept) -> Text:
    south, north = names_in(game).values()
    return say(
        "Final sweep: {south_seeds} to {south}, {north_seeds} to {north}.",
        south=south,
        north=north,
        south_seeds=swept.south,
        north_seeds=swept.north,
    )
