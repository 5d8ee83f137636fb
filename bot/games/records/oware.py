"""Oware's notation: OGN, which we read and write, and PlayStrategy's PGN, which we read."""

import re
from collections.abc import Sequence

from bot.games.outcome import Reason
from bot.games.oware import Oware
from bot.games.position import Line, Position, Variant
from bot.games.records.rows import OGN, PLAYSTRATEGY, Pit, RowNotation
from bot.games.rows import SIX
from bot.games.sides import Side, turn_mark

_FILES = "abcdef"
_SQUARE = f"([{_FILES}][12])"
_SQUARES = re.compile(f"{_SQUARE}-?{_SQUARE}", re.IGNORECASE)
"""PlayStrategy's form of a move: its pit, then its landing. Files run from South's left."""
_SQUARE_OF = {
    pit: f"{file}{rank}"
    for rank, row in ((1, _FILES.upper()), (2, _FILES[::-1]))
    for file, pit in zip(_FILES, row, strict=True)
}
_PIT_AT = {square: pit for pit, square in _SQUARE_OF.items()}


class OwareNotation(RowNotation):
    numbers_stores = False

    def owns_position(self, text: str) -> bool:
        return bool(re.fullmatch(f"{OGN}|{PLAYSTRATEGY}", text))

    def owns_moves(self, moves: Sequence[str]) -> bool:
        return bool(moves and _SQUARES.fullmatch(moves[0]))

    def move_with_landing(self, written: str) -> Pit | None:
        if not (squares := _SQUARES.fullmatch(written)):
            return None
        square, landing = map(str.lower, squares.groups())
        return Pit(written, _PIT_AT[square], names_side=True, landing=landing)

    def landing_name(self, pit: str) -> str:
        return _SQUARE_OF[pit]

    def others_play_on(self, position: Position) -> bool:
        return position.outcome is not None and position.outcome.reason is Reason.MAJORITY

    def variant_tag(self, variant: Variant) -> str:
        return "Oware Abapa" if _is_ogn(variant) else super().variant_tag(variant)

    def start_tag(self, line: Line) -> dict[str, str]:
        return {"FEN": _fen(line.start)} if _is_ogn(line.variant) else super().start_tag(line)

    def file_suffix(self, variant: Variant) -> str:
        return "ogn" if _is_ogn(variant) else super().file_suffix(variant)


def _is_ogn(variant: Variant) -> bool:
    """Whether its games are written as OGN, which has no name for our retired rules."""
    return variant.id == "oware"


def _fen(position: Position) -> str:
    assert isinstance(position, Oware)
    pits = (position.cells[pit] for side in Side for pit in SIX.pits[side])
    counts = map(str, (*pits, *map(position.score, Side)))
    return "-".join([*counts, turn_mark(position.turn).upper()])
