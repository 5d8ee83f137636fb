"""Tells how a game ended: who won, what happened last, and what it did to the ratings."""

from collections.abc import Mapping, Sequence

from bot.chat.games.presenter import Names, sweep
from bot.chat.names import mention_of, names_in, pairing
from bot.chat.text import Text, joined, lines, say
from bot.features.play.achievements import earned_line
from bot.features.play.fairness import both_scores, match_score
from bot.features.play.narration import addressed, latest_turns
from bot.features.play.reactions import reaction
from bot.games.events import Swept
from bot.games.outcome import Reason
from bot.games.position import last_turn
from bot.games.sides import Side
from bot.language import N_
from bot.service import matches
from bot.service.clocks import NoticeKind
from bot.service.game import Game, Practice, Unrated
from storage.records import Place, RatingChange

_REASONS = {
    Reason.EMPTY_ROW: N_("The side to move had no seeds to sow."),
    Reason.EMPTY_CUPS: N_("The side to move had only empty cups to take."),
    Reason.MAJORITY: N_("That is more than half."),
    Reason.HALF_EACH: N_("Each side has half of the seeds."),
    Reason.CANNOT_FEED: N_("The side to move could not sow into the empty row."),
    Reason.REPETITION: N_("The same position came round again."),
    Reason.ROW_EMPTIED: N_("One row was empty."),
    Reason.ROW_CLEARED: N_("{loser} was left with seeds."),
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
_PLAYED_OUT = {
    Reason.EMPTY_ROW,
    Reason.EMPTY_CUPS,
    Reason.MAJORITY,
    Reason.HALF_EACH,
    Reason.ROW_EMPTIED,
}
"""The usual endings, which the last move and the score explain."""
_BY_SCORE = {*_PLAYED_OUT, Reason.CANNOT_FEED, Reason.REPETITION, Reason.ADJUDICATED}
_WHY_UNRATED = {
    Unrated.TOO_SHORT: N_("Unrated: it ended before both sides had moved twice."),
    Unrated.TOO_MANY: N_("Unrated: these two had reached the day's limit of rated games."),
    Unrated.SHORT_WINS: N_("Unrated: there have been too many short games lately."),
    Unrated.UNFINISHED: N_("Unrated: it wasn't played out."),
    Unrated.FORGOTTEN_LOSSES: N_("Unrated: earlier results between these two were erased lately."),
}
"""Only the reasons that a player wouldn't expect."""


def final_text(game: Game, place: Place, called: Mapping[Side, NoticeKind]) -> Text:
    """A finished board's text. `called` are to be mentioned."""
    told = {s: mention_of(game, s) for s, kind in called.items() if kind is NoticeKind.ENDED}
    return lines(
        _verdict(game, names_in(game) | told),
        _rematch_wish(game, called) or _last_moment(game),
        _stakes(game, place),
        None if is_voided(game, place) else earned_line(game) or reaction(game),
    )


def result_lines(game: Game) -> Text:
    """Who won, and why unless the score says it."""
    assert game.outcome is not None
    reason = None if game.outcome.reason in _PLAYED_OUT else reason_for(game)
    return lines(_verdict(game, names_in(game)), reason)


def _verdict(game: Game, names: Names) -> Text:
    """Who beat whom. If the game decided a match, this is the match's result."""
    outcome, is_match = matches.final_outcome(game), matches.is_decided_by(game)
    assert outcome is not None
    if outcome.is_void:
        return pairing(names)
    first = outcome.winner or Side.SOUTH
    facts = {"one": names[first], "other": names[first.opponent]}
    if is_match:
        is_forfeit = outcome.reason in {Reason.TOO_SLOW, Reason.NO_SHOW}
        score = None if is_forfeit else match_score(game, first)
        won = say("🏆 {one} beats {other} in the match", **facts)
        drawn = say("🤝 {one} and {other} draw the match", **facts)
    else:
        scores = (game.position.score(side) for side in (first, first.opponent))
        is_by_score = outcome.reason in _BY_SCORE and game.position.is_won_on_score
        score = "–".join(map(str, scores)) if is_by_score else None
        won, drawn = (
            say("🏆 {one} beats {other}", **facts),
            say("🤝 {one} and {other} draw", **facts),
        )
    return joined(" ", [won if outcome.winner else drawn, score])


def reason_for(game: Game) -> Text:
    """Why a finished game ended."""
    assert game.outcome is not None
    names = names_in(game)
    if game.tournament_id and game.outcome.reason is Reason.ABANDONED:
        if game.history:
            absent = names[game.second]
            return say("Time ran out and {name} never came, so both forfeit.", name=absent)
        return say("Neither player showed up, so both forfeit.")
    loser = (game.outcome.winner or Side.SOUTH).opponent
    return say(_REASONS[game.outcome.reason], loser=names[loser])


def _last_moment(game: Game) -> Text:
    """The move that ended the game, after the one it answered if it was the computer's."""
    if (outcome := game.position.outcome) is None:
        return joined(" ", [reason_for(game), _conceded(game)])
    if matches.is_decided_by(game):
        return both_scores(game, matches.leader(game) or Side.SOUTH)
    is_a_reply = last_turn(game.history)[0].side is game.computer
    *answered, last = latest_turns(game, 1 + is_a_reply)
    sweeps = (sweep(each, names_in(game)) for each in game.history[-1].all_of(Swept))
    reason = None if outcome.reason in _PLAYED_OUT else reason_for(game)
    return lines(*answered, joined(" ", [last, reason, *sweeps]))


def _conceded(game: Game) -> Text | None:
    """Explains a match's total that includes seeds which the final board shows still in play."""
    assert game.outcome is not None
    is_given_up = game.outcome.reason in {Reason.RESIGNED, Reason.OUT_OF_TIME}
    if is_given_up and game.outcome.winner and game.leg and matches.is_by_seeds(game):
        return say("{name} gets all that was in play.", name=names_in(game)[game.outcome.winner])
    return None


def _rematch_wish(game: Game, called: Mapping[Side, NoticeKind]) -> Text | None:
    if game.rematch_id or (asker := game.rematch_asked_by) is None:
        return None
    is_called = called.get(asker.opponent) is NoticeKind.REMATCH
    wish = say("{name} wants a rematch.", name=names_in(game)[asker])
    return addressed(mention_of(game, asker.opponent) if is_called else None, wish)


def _stakes(game: Game, place: Place) -> Text | None:
    """The new ratings of the players who sit in this place, or why the game didn't count."""
    if is_voided(game, place):
        return voided_note()
    if game.computer:
        has_won = game.outcome is not None and game.outcome.winner is game.computer.opponent
        if has_won and game.practice is Practice.POSITION:
            return say("A win from a chosen position isn't counted in stats.")
        return say("A win with help isn't counted in stats.") if has_won and game.assisted else None
    outcome = matches.final_outcome(game)
    winner = (outcome and outcome.winner) or Side.SOUTH
    names, ratings = names_in(game), []
    for side in (winner, winner.opponent):
        seat = game.seat(side)
        changes = [each for each in (seat.first_leg_change, seat.change) if each]
        if changes and seat.place.id == place.id:
            ratings.append(joined(" ", [names[side], _new_rating(changes)]))
    return lines(joined(" · ", ratings), _uncounted(game))


def _new_rating(changes: Sequence[RatingChange]) -> str:
    """The rating after a game or a match, and its gain, summed between rounded figures."""
    gain = sum(round(each.after) - round(each.before) for each in changes)
    return f"{round(changes[-1].after)} ({gain:+})".replace("-", "−").replace("+0", "±0")


def _uncounted(game: Game) -> Text | None:
    if game.unrated:
        why = say(_WHY_UNRATED[game.unrated]) if game.unrated in _WHY_UNRATED else None
        return say("Game {leg}: {result}", leg=2, result=why) if why and game.leg == 2 else why
    for side in (each for each in Side if each not in game.rated_sides):
        name = names_in(game)[side]
        return say(
            "It doesn't count for {name}, who has had too many short wins lately.", name=name
        )
    return None


def is_voided(game: Game, place: Place) -> bool:
    return any(seat.voided_by for seat in map(game.seat, Side) if seat.place.id == place.id)


def voided_note() -> Text:
    return say("A moderator has voided this game, so it counts for nothing here.")
