"""Intermedium's notation: positions as lists of stacks, and moves as paths."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bot.games.errors import Flaw, ImpossiblePosition, RulesError
from bot.games.intermedium.grid import CITY, DIAGONALS, NEIGHBOURS, stops_short
from bot.games.intermedium.rules import Intermedium
from bot.games.outcome import Outcome, Reason
from bot.games.position import Line, Played, Position
from bot.games.records.grammar import Group
from bot.games.records.notation import TURN, BadRecord, Notation, Record, attempt
from bot.games.sides import Side

_FEWEST_SOWN = 2
_STACKS = r"(?:[a-z][0-9]+ ?: ?[0-9]+[ ,、]*)"
_PATH = re.compile(
    r"[a-g][0-9]{1,2}(?::[0-9]|(?:[- ]?(?:[a-g][0-9]{1,2}|[ns][ew]|[↖↗↙↘]|:arrow\w+:)){2})",
    re.IGNORECASE,
)


class IntermediumNotation(Notation):
    position_shapes = (rf"{_STACKS}+[/・]\s?{_STACKS}*{TURN}",)

    def owns_position(self, text: str) -> bool:
        return ":" in text

    def owns_moves(self, moves: Sequence[str]) -> bool:
        return bool(_PATH.match(" ".join(moves[:3])))

    def is_foreign(self, position: str, moves: Sequence[str]) -> bool:
        return "/" in position or bool(moves and re.fullmatch("[-A-Fa-f]+|[-0-9]+", moves[0]))

    def checked(self, position: Position, start: Position) -> Position:
        assert isinstance(position, Intermedium)
        text = str(position)
        for side in Side:
            pieces, most = position.score(side), start.score(side)
            if pieces > most:
                raise ImpossiblePosition(text, Flaw.TOO_MANY_PIECES, side, pieces, most)
        if position.turn and not position.movable(position.turn):
            raise ImpossiblePosition(text, Flaw.NO_MOVE, position.turn)
        last_mover = position.turn.opponent if position.turn else max(Side, key=position.score)
        if position.score(last_mover) < _FEWEST_SOWN:
            raise ImpossiblePosition(text, Flaw.TOO_FEW_PIECES)
        if position.turn:
            return position
        if not (endings := _likely_endings(position)):
            raise ImpossiblePosition(text, Flaw.NO_ENDING)
        return replace(position, outcome=endings[0])

    def winner_is_guessed(self, position: Position) -> bool:
        assert isinstance(position, Intermedium)
        if position.turn:
            return False
        winners = {ending.winner for ending in _likely_endings(position)}
        return len(winners) != 1 or None in winners

    def play(self, opening: Line, groups: Sequence[Group]) -> Record:
        """Play each path. One with spaces in it ends when its stack is used up."""
        line, position, waiting = opening, opening.start, deque(groups)
        while waiting:
            typed = str(waiting.popleft())
            played = attempt(position, typed)
            while waiting and stops_short(played):
                group = waiting.popleft()
                longer = attempt(position, f"{typed} {group}")
                if group.words[1:] and isinstance(longer, RulesError) and not stops_short(longer):
                    break  # that was the next move, so the fault is that this one stops short
                typed, played = f"{typed} {group}", longer
            if not isinstance(played, Played):
                raise BadRecord(line, typed, played)
            line, position = line.then(played.move), played.position
        return Record(line)


def _likely_endings(position: Intermedium) -> list[Outcome]:
    """The wins that the board allows, or else the draw by the move cap, if it allows that."""
    wins = [Outcome(side, Reason.CITY) for side in Side if _took_city(position, side)]
    wins += [
        Outcome(side, Reason.NO_STACK)
        for side in Side
        if position.score(side) > 1 and not position.movable(side.opponent)
    ]
    if wins:
        return [win for win in wins if win.winner and _has_sown(position, win.winner)] or wins
    # The last move that the cap allows is North's.
    return [Outcome(None, Reason.MOVE_CAP)] if _has_sown(position, Side.NORTH) else []


def _has_sown(position: Intermedium, side: Side) -> bool:
    """Whether that side has pieces on two cells that touch diagonally, as any move leaves."""
    stacks = position.stacks(side)
    return any(position.heights[to] for cell in stacks for to in DIAGONALS[cell].values())


def _took_city(position: Intermedium, side: Side) -> bool:
    """Whether the board is as a strike leaves it: a city can be surrounded and still stand."""
    city = CITY[side.opponent]
    if position.heights[city] or not position.is_surrounded(city):
        return False
    if position.published:
        return any(position.heights[cell] == 2 for cell in NEIGHBOURS[city])
    return bool(position.movable(side)) and position.besieged(side.opponent) == [city]
