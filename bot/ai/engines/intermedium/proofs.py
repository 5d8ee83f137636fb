"""Proves or refutes a win in one or two moves, without listing paths."""

from bot.ai.engines.intermedium.board import PackedBoard, Path
from bot.ai.engines.intermedium.tactics import Tactics
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Position

NODES = 2_000_000


class Unproved(Exception):
    """The nodes ran out, so the search has shown nothing either way."""


def winning_move(position: Position) -> str | None:
    """A move with which the side to move wins at once."""
    stacks, tactics = _packed(position), Tactics(NODES)
    return _checked(stacks, tactics, tactics.win(stacks))


def city_threat(position: Position) -> str | None:
    """A move with which the other side could take the city, if it were to move."""
    stacks, tactics = _packed(position).passed(), Tactics(NODES)
    return _checked(stacks, tactics, tactics.city_threat(stacks))


def parry(position: Position) -> str | None:
    """A move that saves a threatened city for another turn."""
    stacks, tactics = _packed(position), Tactics(NODES)
    threat = tactics.city_threat(stacks.passed())
    return _checked(stacks, tactics, threat and next(tactics.parries(stacks, threat), None))


def must_lose_city(position: Position) -> bool:
    """Whether the side to move loses its city next turn, whatever it does."""
    return bool(city_threat(position)) and not winning_move(position) and not parry(position)


def _packed(position: Position) -> PackedBoard:
    assert isinstance(position, Intermedium)
    return PackedBoard.of(position)


def _checked(stacks: PackedBoard, tactics: Tactics, path: Path | None) -> str | None:
    if tactics.nodes >= NODES:
        raise Unproved
    return stacks.notation(path) if path else None
