"""Intermedium's ideas."""

from collections.abc import Iterator

from bot.ai.teaching.ideas.idea import Finding, Idea, Play, preparing, saving
from bot.games.events import CityTaken
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Position
from bot.games.sides import Side

CITY = 100
"""What a city weighs, beside pieces."""


def ideas(best: Play, other: Play | None) -> Iterator[Finding]:
    yield from _cities(best, other)
    if best.takes > (other.takes if other else 0):
        yield Finding(Idea.STRIKE, best.takes + 1, best.turn, best.takes)
    if not best.reply:
        return
    yield from _sieges(best)
    across = _across(_after(best), best.side)
    advance = across - _across(_board(best.start), best.side)
    if advance > 0 and (other is None or across > _across(_after(other), best.side)):
        yield Finding(Idea.ADVANCE, 0.75, best.turn, advance)
    if other:
        yield from saving(Idea.KEEP_CLEAR, best, other)
        yield from preparing(Idea.PREPARE_STRIKE, best, other)
        stacks, others = (len(_after(each).movable(best.side)) for each in (best, other))
        if stacks > others:
            yield Finding(Idea.KEEP_STACKS, 0.5, best.turn, stacks)


def _cities(best: Play, other: Play | None) -> Iterator[Finding]:
    if best.stops:
        yield Finding(Idea.PARRY, CITY, best.turn)
    if best.threatens:
        yield Finding(Idea.THREATEN_CITY, CITY / 2, best.turn)
    captor, other_captor = _captor(best), _captor(other) if other else None
    if captor is best.side and other_captor is not best.side:
        yield Finding(Idea.STORM, CITY / 3 if best.reply else CITY * 2, best.history)
    if other and other_captor is best.side.opponent and captor is not other_captor:
        yield Finding(Idea.MIND_CITY, CITY / 3, other.history)
    gates = grid.NEIGHBOURS[grid.CITY[best.side.opponent]]
    before, after = (
        sum(board.heights[gate] > 0 for gate in gates)
        for board in (_board(best.start), _after(best))
    )
    if best.reply and after > before:
        yield Finding(Idea.CLOSE_IN, after, best.turn, after)


def _sieges(best: Play) -> Iterator[Finding]:
    before, after, enemy = _board(best.start), _after(best), best.side.opponent
    lifted = grid.CELLS[best.turn[0].move.partition("-")[0]]
    if before.is_surrounded(lifted):
        yield Finding(Idea.ESCAPE, before.heights[lifted], best.turn)
    ringed = set(after.besieged(enemy)) - set(before.besieged(enemy))
    if pieces := sum(after.heights[cell] for cell in ringed):
        yield Finding(Idea.SURROUND, pieces / 2 + 0.5, best.turn, pieces)


def _across(board: Intermedium, side: Side) -> int:
    """That side's pieces in the opponent's half."""
    is_north = {cell: cell % grid.RANKS >= grid.RANKS // 2 for cell in board.stacks(side)}
    return sum(board.heights[c] for c, north in is_north.items() if north == (side is Side.SOUTH))


def _captor(play: Play) -> Side | None:
    """The side that takes a city at the line's end, if one does."""
    return play.history[-1].side if play.history[-1].all_of(CityTaken) else None


def _after(play: Play) -> Intermedium:
    return _board(play.turn[-1].position)


def _board(position: Position) -> Intermedium:
    assert isinstance(position, Intermedium)
    return position
