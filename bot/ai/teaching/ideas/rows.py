"""The ideas of the games in which seeds are sown along two rows of pits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from bot.ai.teaching.ideas.idea import (
    WORTH_SAYING,
    Finding,
    Idea,
    Play,
    free_moves,
    preparing,
    saving,
    taking,
)
from bot.games.events import Captured, Sown, Swept, TuzdykMade
from bot.games.gains import taken
from bot.games.position import Played, Position, turns_of
from bot.games.rows import RowPosition
from bot.games.sides import Side
from bot.games.sowing.rules import Rule, Sowing

FREE_MOVE, TUZDYK = 2, 10
"""What each weighs, in seeds."""
FINER = 0.25
"""Added to an idea that says more than another about the same moves."""
ENDGAME_TURNS = 8


def ideas(best: Play, other: Play | None) -> Iterator[Finding]:
    yield from _free_moves(best, other)
    yield from _captures(best, other)
    if other is None or not best.reply:
        return
    yield from _defences(best, other)
    yield from preparing(Idea.SET_UP, best, other)
    yield from _lining_up(best, other)
    if _has(best, Rule.RACE):
        yield from _race(best, other)
    elif _has(best, Rule.FINISHER_TAKES):
        yield from _running_out(best, other)
    elif not _has(best, Rule.RELAY):
        yield from _keeping_seeds(best, other)


def _free_moves(best: Play, other: Play | None) -> Iterator[Finding]:
    count, others = free_moves(best.turn), free_moves(other.turn) if other else 0
    if count > max(others, 1):
        yield Finding(Idea.CHAIN, FREE_MOVE * (count - others) + FINER, best.turn, count)
    if count and not others:
        is_relay = count == 1 and len(best.turn[0].all_of(Sown)) > 1
        yield Finding(Idea.AVALANCHE if is_relay else Idea.FREE_MOVE, FREE_MOVE, best.turn[:1])


def _lining_up(best: Play, other: Play) -> Iterator[Finding]:
    count = free_moves(best.next_turn)
    if (more := count - free_moves(other.turn + other.next_turn)) > 0:
        yield Finding(Idea.LINE_UP, more, best.turn + best.reply + best.next_turn, count)


def _captures(best: Play, other: Play | None) -> Iterator[Finding]:
    last, start = best.turn[-1], _board(best.start)
    if last.all_of(TuzdykMade) and not (other and other.turn[-1].all_of(TuzdykMade)):
        yield Finding(Idea.TUZDYK, TUZDYK, best.turn)
    if not best.takes or last.all_of(TuzdykMade):
        return
    kind = Idea.EVEN_PIT if isinstance(start, Sowing) else Idea.THIN_PIT
    if _owner(start, last.all_of(Captured)[0].cells[0]) is best.side:
        kind = Idea.EMPTY_PIT
    for found in taking(kind, best, other):
        yield found
        if _goes_round(start, last):
            yield replace(found, idea=Idea.LAP, weight=found.weight + FINER)
        if best.turn[1:] and _taken_at_once(start, last) < best.takes:
            yield replace(found, idea=Idea.FREE_MOVE_FIRST, weight=found.weight + FREE_MOVE)


def _goes_round(start: RowPosition, played: Played) -> bool:
    """Whether its seeds pass the whole of the opponent's row, and come back to the mover's."""
    rows = [_owner(start, cell) for cell in played.all_of(Sown)[-1].path]
    enemy = played.side.opponent
    return enemy in rows and played.side in rows[rows.index(enemy) :]


def _taken_at_once(start: Position, played: Played) -> int:
    """What that move would have taken if it had come first."""
    is_legal = played.move in start.legal_moves()
    return taken([start.play(played.move)], played.side) if is_legal else 0


def _defences(best: Play, other: Play) -> Iterator[Finding]:
    start = _board(best.start)
    saved = {played.move for played in best.turn} - {played.move for played in other.turn}
    for found in saving(Idea.GUARD, best, other):
        yield found
        for pit in other.reply[-1].all_of(Captured)[0].cells:
            if pit in saved and start.cells[start.layout.cells[pit]]:
                yield replace(found, idea=Idea.RESCUE, weight=found.weight + FINER, pit=pit)
    count = free_moves(other.reply)
    if (more := count - free_moves(best.reply)) > 0:
        yield Finding(Idea.DENY, FREE_MOVE * more - 0.5, other.turn + other.reply, count)


def _keeping_seeds(best: Play, other: Play) -> Iterator[Finding]:
    """Hoarding and starving, if the seeds that stay at home are still there when it counts."""
    more_fed, more_kept = _fed(other) - _fed(best), _kept(best) - _kept(other)
    if more_fed <= 0 or more_kept <= 0:
        return
    start = _board(best.start)
    own, theirs = (sum(start.row(side)) for side in (best.side, best.side.opponent))
    if theirs <= start.layout.width and theirs < own and not _fed(best):
        yield Finding(Idea.STARVE, more_kept + FINER, other.turn, theirs)
    elif more_fed >= WORTH_SAYING:
        yield Finding(Idea.HOARD, min(more_fed, more_kept) / 2, other.turn, more_fed)


def _fed(play: Play) -> int:
    """The seeds that the first turn drops in the opponent's row."""
    start = _board(play.start)
    paths = (sown.path for played in play.turn for sown in played.all_of(Sown))
    return sum(_owner(start, cell) is play.side.opponent for path in paths for cell in path)


def _kept(play: Play) -> int:
    """How many more seeds the mover has than the opponent in their rows, at the line's end."""
    end = _board(play.history[-1].position)
    own, theirs = (sum(end.row(s)) + _swept(play, s) for s in (play.side, play.side.opponent))
    return own - theirs


def _swept(play: Play, side: Side) -> int:
    sweeps = play.history[-1].all_of(Swept)
    return sum(each.south if side is Side.SOUTH else each.north for each in sweeps)


def _running_out(best: Play, other: Play) -> Iterator[Finding]:
    swept = _swept(best, best.side)
    is_near = len(turns_of(best.history)) <= ENDGAME_TURNS
    if is_near and (more := swept - _swept(other, best.side)) >= WORTH_SAYING:
        yield Finding(Idea.RUN_OUT, more, best.history, swept)


def _race(best: Play, other: Play) -> Iterator[Finding]:
    own, enemy = best.side, best.side.opponent
    after, other_after = best.turn[-1].position, other.turn[-1].position
    cleared = _cleared(after, own)
    if (more := cleared - max(_cleared(each, own) for each in (best.start, other_after))) > 0:
        yield Finding(Idea.CLEAR_LEFT, FREE_MOVE * more, best.turn, cleared)
    spared = min(_cleared(each, enemy) for each in (best.start, other_after))
    if (fewer := spared - _cleared(after, enemy)) > 0:
        yield Finding(Idea.REFILL, FREE_MOVE * fewer, best.turn)


def _cleared(position: Position, side: Side) -> int:
    """How many pits are empty at the start of the row, which tells who is ahead in a race."""
    return len(list(takewhile(lambda seeds: not seeds, _board(position).row(side))))


def _has(play: Play, rule: Rule) -> bool:
    return isinstance(play.start, Sowing) and rule in play.start.rules


def _owner(board: RowPosition, cell: str) -> Side | None:
    """Whose pit it is. None for a store."""
    layout = board.layout
    return layout.owner(layout.cells[cell]) if layout.is_pit(layout.cells[cell]) else None


def _board(position: Position) -> RowPosition:
    assert isinstance(position, RowPosition)
    return position
