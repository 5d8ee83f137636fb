"""Tells what just happened in a game: the last turn, from its events, and the result."""

from collections.abc import Mapping, Sequence

from bot.chat.games.catalogue import presenter_of
from bot.chat.games.presenter import in_turn, sweep
from bot.chat.names import heading_of, mention_of, names_in, provisional_note, rating_text
from bot.chat.text import Piece, SmallPrint, Text, joined, lines, say
from bot.features.play.fairness import conceding, footnotes, match_result
from bot.games.events import ExtraTurn, Swept
from bot.games.outcome import Outcome, Reason
from bot.games.position import Played, last_turn
from bot.games.sides import Side
from bot.language import N_, _
from bot.service import matches
from bot.service.clocks import NoticeKind
from bot.service.game import Game, Practice, Unrated
from bot.service.ratings.ledger import MOST_SHORT_WINS, SHORT_WINS_WINDOW, full_length
from storage.records import Place, RatingChange

_REASONS = {
    Reason.EMPTY_ROW: N_("The side to move had no seeds to sow."),
    Reason.EMPTY_CUPS: N_("The side to move had only empty cups to take."),
    Reason.MAJORITY: N_("That is more than half."),
    Reason.HALF_EACH: N_("Each side has half of the seeds."),
    Reason.CANNOT_FEED: N_("The side to move could not sow into the empty row."),
    Reason.REPETITION: N_("The same position came round again."),
    Reason.ROW_EMPTIED: N_("One row was empty."),
    Reason.CITY: N_("{loser}'s city has fallen."),
    Reason.NO_STACK: N_("{loser} has no stack left to lift."),
    Reason.MOVE_CAP: N_("The game reached its limit of 400 moves."),
    Reason.RESIGNED: N_("{loser} resigned."),
    Reason.AGREED: N_("Both players agreed."),
    Reason.OUT_OF_TIME: N_("{loser} ran out of time."),
    Reason.ABANDONED: N_("The game was aborted: time ran out when it had barely begun."),
    Reason.ABORTED: N_("The game was aborted."),
    Reason.NO_SHOW: N_("{loser} didn't make a first move in time."),
    Reason.TOO_SLOW: N_("The round's deadline passed, and {loser} had taken most of the time."),
    Reason.ADJUDICATED: N_("The round's deadline passed, so it went by the score."),
}
_BY_SCORE = {
    Reason.EMPTY_ROW,
    Reason.EMPTY_CUPS,
    Reason.MAJORITY,
    Reason.HALF_EACH,
    Reason.CANNOT_FEED,
    Reason.REPETITION,
    Reason.ROW_EMPTIED,
    Reason.ADJUDICATED,
}
_WHY_UNRATED = {
    Unrated.COMPUTER: N_("Unrated: a game against the computer."),
    Unrated.CASUAL: N_("Unrated: a casual game."),
    Unrated.TOO_SHORT: N_("Unrated: it ended before both sides had moved twice."),
    Unrated.TOO_MANY: N_("Unrated: these two had reached the day's limit of rated games."),
    Unrated.ABORTED: N_("Unrated: it counts for neither player."),
    Unrated.SHORT_WINS: N_("Unrated."),
    Unrated.UNFINISHED: N_("Unrated: it wasn't played out."),
    Unrated.FORGOTTEN_LOSSES: N_("Unrated: earlier results between these two were erased lately."),
}


def narration(game: Game) -> Text:
    """The last turn, after the one that it answered if that is told too, and any final sweep."""
    swept = game.history[-1].all_of(Swept) if game.history else []
    sweeps = (sweep(each, names_in(game)) for each in swept)
    return lines(answered_turn(game), latest_turn(game), *sweeps)


def answered_turn(game: Game) -> Text | None:
    """The turn that the computer just answered, still told as the reply comes too fast to read."""
    latest = last_turn(game.history)
    answered = last_turn(game.history[: -len(latest)]) if latest else ()
    return _turn(game, answered) if answered and latest[0].side is game.computer else None


def latest_turn(game: Game) -> Text | None:
    return _turn(game, last_turn(game.history)) if game.history else None


def _turn(game: Game, turn: tuple[Played, ...]) -> Text:
    names = names_in(game)
    again = _("moves again") if turn[-1].all_of(ExtraTurn) and game.turn else None
    deeds = in_turn([presenter_of(game.variant).summary(turn, names), again])
    return say("{name} {deeds}.", name=names[turn[0].side], deeds=deeds)


def ending(game: Game, place: Place, called: Mapping[Side, NoticeKind]) -> Text:
    """A finished board's text, which leads with the result. `called` are to be mentioned."""
    told = {s: mention_of(game, s) for s, kind in called.items() if kind is NoticeKind.ENDED}
    return lines(
        result_lines(game),
        heading_of(game, names_in(game) | told),
        narration(game) if game.position.outcome else None,
        _ratings(game, place),
        _rematch(game, called),
        conceding() if _was_conceded(game) else None,
        *footnotes(game),
    )


def result_lines(game: Game) -> Text:
    """How a finished game ended. If it decided a match, the match's result leads."""
    assert game.outcome is not None
    result = _result(game, game.outcome)
    if not matches.is_decided_by(game):
        return lines(result, match_result(game))
    first, *rest = result.spans
    without_cup = joined("", [first.text.lstrip("🏆🤝 "), *rest])
    return lines(match_result(game), say("Game {leg}: {result}", leg=game.leg, result=without_cup))


def _result(game: Game, outcome: Outcome) -> Text:
    """The result and its reason, with the score only if the score decided it."""
    names = names_in(game)
    first = outcome.winner or Side.SOUTH
    score = f"{game.position.score(first)}–{game.position.score(first.opponent)}"
    reason = say(_REASONS[outcome.reason], winner=names[first], loser=names[first.opponent])
    if game.tournament_id and outcome.reason is Reason.ABANDONED:
        if game.history:
            absent = names[game.second]
            return say("Time ran out and {name} never came, so both forfeit.", name=absent)
        return say("Neither player showed up, so both forfeit.")
    if outcome.is_void:
        return reason
    if outcome.reason not in _BY_SCORE:
        verdict = say("🏆 {name} wins.", name=names[first]) if outcome.winner else say("🤝 A draw.")
        return joined(" ", [verdict, reason])
    if outcome.winner is None:
        return joined(" ", [say("🤝 A draw, {score}.", score=score), reason])
    return joined(" ", [say("🏆 {name} wins {score}.", name=names[first], score=score), reason])


def _was_conceded(game: Game) -> bool:
    """Whether a match's total includes seeds that the final board shows still in play."""
    is_given_up = game.outcome and game.outcome.reason in {Reason.RESIGNED, Reason.OUT_OF_TIME}
    return bool(is_given_up) and matches.is_decided_by(game) and matches.is_by_seeds(game)


def _ratings(game: Game, place: Place) -> Text:
    """The rating changes of the players seated in this place, or why there are none."""
    if is_voided(game, place):
        return voided_note()
    if game.practice is Practice.POSITION:
        return say("Unrated, and played from a chosen position, so a win is not counted in stats.")
    if game.assisted:
        return say("Unrated, and played with help, so a win is not counted in stats.")
    here = {side: game.seat(side) for side in Side if game.seat(side).place.id == place.id}
    changes = {
        side: found
        for side, seat in here.items()
        if (found := [each for each in (seat.first_leg_change, seat.change) if each])
    }
    names, uncounted = names_in(game), _uncounted(game)
    if uncounted and any(seat.first_leg_change for seat in here.values()):
        uncounted = say("Game {leg}: {result}", leg=game.leg, result=uncounted)
    is_sum = any(len(found) > 1 for found in changes.values())
    return lines(
        *(joined(" ", [names[side], _change(found)]) for side, found in changes.items()),
        uncounted,
        SmallPrint(_("Each game is rated by itself. This is the sum of both.")) if is_sum else None,
        provisional_note(found[-1].deviation for found in changes.values()),
    )


def _uncounted(game: Game) -> Text | None:
    """Why the game left a rating unchanged, if it did."""
    if game.unrated:
        why = _short_rule(game) if game.unrated is Unrated.SHORT_WINS else None
        return joined(" ", [say(_WHY_UNRATED[game.unrated]), why])
    for side in (each for each in Side if each not in game.rated_sides):
        name = names_in(game)[side]
        return joined(" ", [say("It doesn't count for {name}.", name=name), _short_rule(game)])
    return None


def _short_rule(game: Game) -> Text:
    return say(
        "It lasted under {moves} moves, and short wins or draws count only {most} times in a "
        "player's {window} latest rated games.",
        moves=full_length(game.variant),
        most=MOST_SHORT_WINS,
        window=SHORT_WINS_WINDOW,
    )


def is_voided(game: Game, place: Place) -> bool:
    return any(seat.voided_by for seat in map(game.seat, Side) if seat.place.id == place.id)


def voided_note() -> Text:
    return say("A moderator has voided this game, so it counts for nothing here.")


def _change(changes: Sequence[RatingChange]) -> str:
    """A game's change or a match's two, summed between rounded figures so that the line adds up."""
    gain, last = sum(round(each.after) - round(each.before) for each in changes), changes[-1]
    signed = f"{gain:+}".replace("-", "−")
    return f"{round(last.after) - gain} → {rating_text(last.after, last.deviation)} ({signed})"


def _rematch(game: Game, called: Mapping[Side, NoticeKind]) -> Text | None:
    if game.rematch_id:
        return say("The rematch is game #{number}.", number=game.rematch_id)
    if (asker := game.rematch_asked_by) is None:
        return None
    is_called = called.get(asker.opponent) is NoticeKind.REMATCH
    wish = say("{name} wants a rematch.", name=names_in(game)[asker])
    return addressed(mention_of(game, asker.opponent) if is_called else None, wish)


def addressed(mention: Piece | None, sentence: Text) -> Text:
    return say("{player}, {sentence}", player=mention, sentence=sentence) if mention else sentence
