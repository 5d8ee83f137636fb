"""A stored game, read through the rules. It is immutable: `GameRepository` saves its successor."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from bot.ai.levels import Level
from bot.games.catalogue import VARIANTS
from bot.games.errors import RulesError
from bot.games.outcome import Outcome, Reason
from bot.games.position import Line, Played, Position, Variant
from bot.games.sides import Side
from bot.service.history_cache import history_of
from bot.service.people import Visitor
from bot.service.refusals import (
    MY_GAMES,
    NEW_GAME,
    LostMoves,
    NoSuchGame,
    Refusal,
    StaleControl,
    WrongPhase,
    not_your_game,
)
from storage.records import GameRecord, Phase, Place, Player, Result, Seat

MOVES_EACH_TO_RATE = 2
DAMAGE = (RulesError, ValueError, LookupError, TypeError, AttributeError)
"""What reading a damaged game raises."""
UNFINISHED = (Phase.OFFERED, Phase.OPEN, Phase.PLAYING)


class Unrated(StrEnum):
    """Why a game moves no rating. The values are stored with games, so they never change."""

    COMPUTER = "computer"
    CASUAL = "casual"
    TOO_SHORT = "too-short"
    TOO_MANY = "too-many"
    ABORTED = "aborted"
    SHORT_WINS = "short-wins"
    """It was a short draw, and a player has had all the short wins and draws that count."""
    FORGOTTEN_LOSSES = "forgotten-losses"
    """One of the two has erased several recent losses to the other."""
    UNFINISHED = "unfinished"
    """A tournament decided it, for a no-show or at a round's deadline."""


_UNPLAYED = dict.fromkeys((Reason.NO_SHOW, Reason.ADJUDICATED, Reason.TOO_SLOW), Unrated.UNFINISHED)


class Proposal(StrEnum):
    """What one side may ask of the other. The values are stored, so they never change."""

    DRAW = "draw"
    TAKEBACK = "takeback"


class Practice(StrEnum):
    """What a game against the computer was begun from. The values are stored, so never change."""

    LESSON = "lesson"
    """Its hints cost nothing."""
    POSITION = "position"
    """The person chose the start, so a win counts as assisted."""


@dataclass(frozen=True)
class Game:
    record: GameRecord

    def check(self) -> None:
        """Raises one of `DAMAGE` unless every stored value can be read, and the moves replay."""
        record = self.record
        _ = (
            self.host,
            self.unrated,
            self.proposal,
            self.rematch_asked_by,
            self.position,
            self.practice,
        )
        _ = record.revision + record.clock + (record.deadline or 0) + (record.waiter_seen_at or 0)
        _ = record.leg + record.south_carries + record.north_carries
        if {seat.side for seat in record.seats} != {*Side}:
            raise ValueError("a seat is missing")
        _ = [self.level(side) for side in Side]
        _ = record.vote_time + (record.strength or 0)
        if self.phase is Phase.PLAYING and not all(s.player or s.level for s in record.seats):
            raise ValueError("it is in play with an empty seat")
        if self.phase is Phase.PLAYING and self.position.turn is None:
            raise ValueError("it is in play, but its moves end it")
        if (self.phase is Phase.FINISHED) != (self.outcome is not None):
            raise ValueError("it is finished without a result, or has one without being finished")

    @property
    def id(self) -> int:
        return self.record.id

    @property
    def revision(self) -> int:
        return self.record.revision

    @property
    def phase(self) -> Phase:
        return self.record.phase

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.record.variant]

    @cached_property
    def line(self) -> Line:
        start = self.variant.parse(self.record.start) if self.record.start else self.variant.start
        return Line(self.variant, start, self.record.moves)

    @property
    def rated_sides(self) -> list[Side]:
        """The sides whose ratings it changes. A winner with too many short wins is left out."""
        if self.outcome is None or self.unrated:
            return []
        return [s for s in Side if not (self.record.unrewarded and s is self.outcome.winner)]

    @property
    def is_fair(self) -> bool:
        """Whether the game was dealt a fair start."""
        is_dealt = self.record.start is not None and self.practice is not Practice.POSITION
        return is_dealt and self.variant.shuffle is None

    @property
    def practice(self) -> Practice | None:
        return Practice(self.record.practice) if self.record.practice else None

    @property
    def has_free_hints(self) -> bool:
        """Whether a hint would change nothing about how the result counts."""
        return self.assisted or self.practice is not None

    @property
    def leg(self) -> int:
        """1 or 2 for a game of a match, and otherwise 0."""
        return self.record.leg

    @property
    def first_leg_id(self) -> int | None:
        return self.record.other_leg_id if self.leg == 2 else None

    @property
    def next_leg_id(self) -> int | None:
        """The id of the match's second game, if this is the first and the second has begun."""
        return self.record.other_leg_id if self.leg == 1 else None

    @property
    def is_binding(self) -> bool:
        """Whether its players can't call it off: a tournament game, or a match's second."""
        return self.leg == 2 or self.tournament_id is not None

    @property
    def tournament_id(self) -> int | None:
        return self.record.tournament_id

    @property
    def round(self) -> int:
        return self.record.round

    @property
    def is_decider(self) -> bool:
        """Whether the game breaks a tie in a knockout."""
        return self.record.decider

    @property
    def is_unseen(self) -> bool:
        """Whether the clock is waiting for the game's first board to be posted."""
        return self.record.unseen

    @property
    def second(self) -> Side:
        """The side that doesn't make the first move: North, except in Kihin."""
        return Side.SOUTH if self.line.start.turn is Side.NORTH else Side.NORTH

    def has_moved(self, side: Side) -> bool:
        return any(played.side is side for played in self.history)

    def has_shown_up(self, side: Side) -> bool:
        """Whether that side has moved, or shown that they are there before their first turn."""
        has_said_so = self.record.north_here or self.record.proposed_by == side
        return self.has_moved(side) or (side is self.second and has_said_so)

    @property
    def _opens_a_pairing(self) -> bool:
        return self.tournament_id is not None and self.leg != 2 and not self.is_decider

    @property
    def awaits_arrival(self) -> bool:
        """Whether the side to move has yet to make their first move in a tournament pairing."""
        return self._opens_a_pairing and all(each.side is not self.turn for each in self.history)

    @property
    def awaited(self) -> Side | None:
        """The side that has had no turn in a tournament pairing, and has yet to show up."""
        is_waiting = self._opens_a_pairing and self.turn is self.second.opponent
        return self.second if is_waiting and not self.has_shown_up(self.second) else None

    @property
    def host(self) -> Side:
        return Side(self.record.host)

    @property
    def unrated(self) -> Unrated | None:
        return Unrated(self.record.unrated) if self.record.unrated else None

    @property
    def proposal(self) -> tuple[Proposal, Side] | None:
        """The draw offer or takeback request that awaits an answer, and who made it."""
        proposal, side = self.record.proposal, self.record.proposed_by
        return (Proposal(proposal), Side(side)) if proposal and side else None

    @cached_property
    def history(self) -> tuple[Played, ...]:
        return history_of(self.line)

    @property
    def position(self) -> Position:
        return self.position_after(len(self.history))

    def position_after(self, moves: int) -> Position:
        return self.history[moves - 1].position if moves else self.line.start

    @property
    def clock(self) -> int:
        """Seconds a move, or 0 for no clock."""
        return self.record.clock

    @property
    def deadline(self) -> float | None:
        """When the offer lapses, or the side to move runs out of time."""
        return self.record.deadline

    @property
    def ended_at(self) -> float | None:
        return self.record.ended_at

    @property
    def join_code(self) -> str | None:
        return self.record.code

    @property
    def sides_drawn(self) -> bool:
        return self.record.sides_drawn

    @property
    def assisted(self) -> bool:
        """Whether the person had help against the computer, such as a hint or a takeback."""
        return self.record.assisted

    @property
    def is_together(self) -> bool:
        """Whether the host's whole channel plays their side, by voting."""
        return bool(self.record.vote_time)

    @property
    def reply_only(self) -> bool:
        """Whether the bot can show it only in replies, so that it has no clock or notices."""
        return self.record.reply_only

    @property
    def board_language(self) -> str | None:
        """The host's language, for boards in a channel that has none of its own."""
        return self.record.board_language

    @property
    def is_called_off(self) -> bool:
        """Whether the game was declined or cancelled, or expired."""
        return self.phase not in {*UNFINISHED, Phase.FINISHED}

    @property
    def rematch_id(self) -> int | None:
        return self.record.rematch_id

    @property
    def rematch_asked_by(self) -> Side | None:
        return Side(self.record.rematch_by) if self.record.rematch_by else None

    @property
    def awaits_computer(self) -> bool:
        return self.computer is not None and self.turn is self.computer

    @property
    def turn(self) -> Side | None:
        return self.position.turn if self.phase is Phase.PLAYING else None

    @property
    def outcome(self) -> Outcome | None:
        winner, reason = self.record.winner, self.record.reason
        return Outcome(Side(winner) if winner else None, Reason(reason)) if reason else None

    def seat(self, side: Side) -> Seat:
        return next(seat for seat in self.record.seats if seat.side == side)

    def player(self, side: Side) -> Player:
        """The person on that side, which must not be empty or the computer's."""
        player = self.seat(side).player
        assert player is not None
        return player

    def level(self, side: Side) -> Level | None:
        level = self.seat(side).level
        return Level(level) if level else None

    @property
    def places(self) -> list[Place]:
        """Where the players sit, each place once."""
        return list({seat.place.id: seat.place for seat in self.record.seats}.values())

    @property
    def computer(self) -> Side | None:
        return next((side for side in Side if self.level(side)), None)

    def side_held_by(self, player: Player) -> Side | None:
        seats = self.record.seats
        return next((Side(s.side) for s in seats if s.player and s.player.id == player.id), None)

    def check_known_to(self, visitor: Visitor) -> None:
        # Numbers are easy to guess, so a game exists only for its players and its channels.
        is_here = any(place.id == visitor.place.id for place in self.places)
        if not (is_here or self.side_held_by(visitor.player)):
            raise NoSuchGame(self.id)

    def side_of(self, visitor: Visitor) -> Side:
        """The visitor's side, provided that they play in this game and sit where they are."""
        self.check_known_to(visitor)
        side = self.side_held_by(visitor.player)
        if side is None:
            if self.is_together:
                raise Refusal("Only the person who started this game can do that.")
            raise not_your_game()
        if self.seat(side).place.id != visitor.place.id:
            raise Refusal(
                "That game is played in {place}, not here.",
                MY_GAMES,
                NEW_GAME,
                place=self.seat(side).place,
            )
        return side

    def side_open_to(self, visitor: Visitor) -> Side:
        """The side for which the visitor may choose moves: their own, or their channel's."""
        is_here = self.seat(self.host).place.id == visitor.place.id
        return self.host if self.is_together and is_here else self.side_of(visitor)

    def expect(self, phase: Phase, revision: int | None = None) -> None:
        if self.phase is not phase:
            raise WrongPhase(self.phase)
        if revision is not None and revision > self.revision:
            raise LostMoves(self.id)
        if revision not in {None, self.revision}:
            raise StaleControl

    def after(self, played: Played) -> "Game":
        record = replace(self.record, moves=(*self.record.moves, played.move))
        if self.tournament_id and record.proposed_by == self.second:
            record = replace(record, north_here=True)  # the proposal that shows it is about to go
        if self.proposal != (Proposal.DRAW, played.side):  # one may offer a draw and then move
            record = replace(record, proposal=None, proposed_by=None)
        moved = Game(record)
        outcome = played.position.outcome
        return moved.finished(outcome) if outcome else moved

    def seated(self, seat: Seat) -> "Game":
        seats = tuple(seat if old.side == seat.side else old for old in self.record.seats)
        unrated = Unrated.COMPUTER if seat.level else self.record.unrated
        return Game(replace(self.record, seats=seats, unrated=unrated))

    def started(self) -> "Game":
        return Game(replace(self.record, phase=Phase.PLAYING, code=None))

    def reopened(self) -> "Game":
        """The open table as it was before its guest sat down."""
        record, home = self.record, self.seat(self.host)
        seats = tuple(s if s is home else Seat(s.side, home.place) for s in record.seats)
        unrated = self.unrated if self.unrated is Unrated.CASUAL else None
        waiting = replace(record, phase=Phase.OPEN, seats=seats, unrated=unrated, started_at=None)
        return Game(replace(waiting, code=record.table_code, deadline=record.table_deadline))

    def called_off(self, phase: Phase) -> "Game":
        seats = tuple(replace(seat, result=Result.VOID) for seat in self.record.seats)
        return Game(replace(self.record, phase=phase, seats=seats, code=None))

    def finished(self, outcome: Outcome) -> "Game":
        is_serious = self.leg and not self.tournament_id
        is_too_short = self.barely_begun and not (is_serious and outcome.winner)
        unrated = self.unrated or _UNPLAYED.get(outcome.reason)
        unrated = unrated or (Unrated.TOO_SHORT if is_too_short else None)
        return Game(
            replace(
                self.record,
                phase=Phase.FINISHED,
                seats=tuple(replace(s, result=self._result(s, outcome)) for s in self.record.seats),
                winner=outcome.winner,
                reason=outcome.reason,
                unrated=unrated or (Unrated.ABORTED if outcome.is_void else None),
                proposal=None,
            )
        )

    def missed(self) -> "Game":
        """The game forfeited by the side to move, or by both if the other never showed up."""
        assert self.turn is not None
        if self.has_shown_up(self.turn.opponent):
            return self.finished(Outcome(self.turn.opponent, Reason.NO_SHOW))
        return self.finished(Outcome(None, Reason.ABANDONED))

    def left_by(self, side: Side) -> "Game":
        """The game resigned or cancelled by someone who won't be back. Any match ends too."""
        if self.phase is not Phase.PLAYING:
            return self.called_off(Phase.CANCELLED)
        alone = Game(replace(self.record, leg=0)) if self.leg == 1 else self
        return alone.finished(Outcome(side.opponent, Reason.RESIGNED))

    def aborted(self) -> "Game":
        if self.phase is not Phase.PLAYING:
            return self.called_off(Phase.CANCELLED)
        return self.finished(Outcome(None, Reason.ABORTED))

    def forfeited(self, side: Side, reason: Reason) -> "Game":
        """The game lost by that side. A rated one stays rated, however few moves were made."""
        lost = self.finished(Outcome(side.opponent, reason))
        return Game(replace(lost.record, unrated=self.record.unrated))

    def with_voided(self, sides: Collection[Side], entry_id: int | None) -> "Game":
        """The game voided for those sides by a moderation log entry, or restored with None."""
        assert self.outcome is not None
        marked = (
            replace(s, voided_by=entry_id) if s.side in sides else s for s in self.record.seats
        )
        seats = tuple(replace(seat, result=self._result(seat, self.outcome)) for seat in marked)
        return Game(replace(self.record, seats=seats))

    def _result(self, seat: Seat, outcome: Outcome) -> Result:
        if seat.voided_by:
            return Result.VOID
        if outcome.winner is None:
            return Result.VOID if outcome.is_void else Result.DRAW
        if seat.side != outcome.winner:
            return Result.LOSS
        return Result.ASSISTED_WIN if self.record.assisted and seat.player else Result.WIN

    @property
    def barely_begun(self) -> bool:
        movers = [played.side for played in self.history]
        return any(movers.count(side) < MOVES_EACH_TO_RATE for side in Side)
