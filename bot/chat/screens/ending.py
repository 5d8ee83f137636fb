"""The lines that close a finished game."""

from bot.chat.games.presenters import presenter_of
from bot.chat.language import later
from bot.chat.screens.names import names_in, rating_text
from bot.chat.text import Text, joined, lines, say
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from bot.service.game import Game, Unrated
from storage.records import Place, RatingChange

_REASONS = {
    Reason.EMPTY_ROW: later("The side to move had no seeds to sow."),
    Reason.EMPTY_CUPS: later("The side to move had only empty cups to take."),
    Reason.MAJORITY: later("That is more than half."),
    Reason.HALF_EACH: later("Each side has half of the seeds."),
    Reason.CANNOT_FEED: later("The side to move could not sow into the empty row."),
    Reason.REPETITION: later("The same position came round again."),
    Reason.ROW_EMPTIED: later("One row was empty."),
    Reason.CITY: later("{loser}'s city has fallen."),
    Reason.NO_STACK: later("{loser} has no stack left to lift."),
    Reason.MOVE_CAP: later("The game reached its limit of 400 moves."),
    Reason.RESIGNED: later("{loser} resigned."),
    Reason.AGREED: later("Both players agreed."),
    Reason.OUT_OF_TIME: later("{loser} ran out of time."),
    Reason.ABANDONED: later("The game was aborted: time ran out when it had barely begun."),
    Reason.ABORTED: later("The game was aborted."),
}

_BY_SCORE = {
    Reason.EMPTY_ROW,
    Reason.EMPTY_CUPS,
    Reason.MAJORITY,
    Reason.HALF_EACH,
    Reason.CANNOT_FEED,
    Reason.REPETITION,
    Reason.ROW_EMPTIED,
}

_WHY_UNRATED = {
    Unrated.COMPUTER: later("Unrated: a game against the computer."),
    Unrated.CASUAL: later("Unrated: a casual game."),
    Unrated.TOO_SHORT: later("Unrated: it ended before both sides had moved twice."),
    Unrated.TOO_MANY: later("Unrated: these two had reached the day's limit of rated games."),
    Unrated.ABORTED: later("Unrated: it counts for neither player."),
}


def ending(game: Game, outcome: Outcome, place: Place) -> Text:
    return lines(result_line(game, outcome), _ratings(game, place), _rematch(game))


def result_line(game: Game, outcome: Outcome) -> Text:
    names = names_in(game)
    first = outcome.winner or Side.SOUTH
    score = f"{game.position.score(first)}–{game.position.score(first.opponent)}"
    reason = say(_REASONS[outcome.reason], winner=names[first], loser=names[first.opponent])
    if outcome.is_void:
        return reason
    if outcome.reason not in _BY_SCORE:
        verdict = say("🏆 {name} wins.", name=names[first]) if outcome.winner else say("🤝 A draw.")
        return joined(" ", [verdict, reason, presenter_of(game.variant).score_sentence(score)])
    if outcome.winner is None:
        return joined(" ", [say("🤝 A draw, {score}.", score=score), reason])
    return joined(" ", [say("🏆 {name} wins {score}.", name=names[first], score=score), reason])


def _ratings(game: Game, place: Place) -> Text:
    """Of someone who sits elsewhere, a channel learns the name and nothing more."""
    if game.record.assisted:
        return say("Unrated, and played with help, so a win is not counted in stats.")
    if game.unrated:
        return say(_WHY_UNRATED[game.unrated])
    names = names_in(game)
    here = ((side, game.seat(side).change) for side in Side if game.seat(side).place.id == place.id)
    return lines(*(joined(" ", [names[side], _change(change)]) for side, change in here if change))


def _change(change: RatingChange) -> str:
    """The difference is taken between the rounded figures, so that the line adds up."""
    before = round(change.before)
    gain = f"{round(change.after) - before:+}".replace("-", "−")
    return f"{before} → {rating_text(change.after, change.deviation)} ({gain})"


def _rematch(game: Game) -> Text | None:
    if game.record.rematch_id:
        return say("The rematch is game #{number}.", number=game.record.rematch_id)
    if game.record.rematch_by:
        return say("{name} wants a rematch.", name=names_in(game)[Side(game.record.rematch_by)])
    return None
