"""What each round adds to each tie-break, by FIDE's tie-break regulations of March 2026."""

from collections.abc import Collection
from enum import StrEnum

from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.pairing.results import Results, Round, RoundKind, points_of


class TieBreak(StrEnum):
    BUCHHOLZ_CUT = "buchholz-cut-1"
    BUCHHOLZ = "buchholz"
    SONNEBORN_BERGER = "sonneborn-berger"
    DIRECT = "direct-encounter"
    WINS = "wins"


TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    Format.SWISS: (TieBreak.BUCHHOLZ_CUT, TieBreak.BUCHHOLZ, TieBreak.SONNEBORN_BERGER),
    Format.ROUND_ROBIN: (TieBreak.DIRECT, TieBreak.WINS, TieBreak.SONNEBORN_BERGER),
    Format.KNOCKOUT: (),
}

Parts = dict[TieBreak, list[float]]  # one figure a round

_DRAW = 0.5
_MET = {RoundKind.WON, RoundKind.DRAWN, RoundKind.LOST, RoundKind.PLAYING}
# FIDE's "voluntary unplayed rounds".
_MISSED = {
    RoundKind.LOST_BY_FORFEIT,
    RoundKind.NOT_PLAYED,
    RoundKind.NOT_YET_ENTERED,
    RoundKind.WITHDRAWN,
}


def swiss_parts(results: Results) -> dict[int, Parts]:
    adjusted = {player: _adjusted_score(rounds) for player, rounds in results.items()}
    parts = {}
    for player, rounds in results.items():
        scores = [_opponent_score(each, rounds, adjusted) for each in rounds]
        parts[player] = {
            TieBreak.BUCHHOLZ_CUT: _cut(rounds, scores),
            TieBreak.BUCHHOLZ: scores,
            TieBreak.SONNEBORN_BERGER: [
                each.points * score for each, score in zip(rounds, scores, strict=True)
            ],
        }
    return parts


def round_robin_parts(results: Results) -> dict[int, Parts]:
    """Each round's share of each tie-break. Forfeits count as games, as the schedule is fixed."""
    points = {player: points_of(rounds) for player, rounds in results.items()}
    return {
        player: {
            TieBreak.DIRECT: _against(rounds, _level_with(player, points)),
            TieBreak.WINS: [float(each.points == 1) for each in rounds],
            TieBreak.SONNEBORN_BERGER: [
                0.0 if each.opponent is None else each.points * points[each.opponent]
                for each in rounds
            ],
        }
        for player, rounds in results.items()
    }


def direct_encounters(player: int, results: Results) -> tuple[float, ...]:
    """Their score among those level on points, then among those still level, and so on."""
    level = _level_with(player, {other: points_of(rounds) for other, rounds in results.items()})
    passes = []
    while True:
        scores = {other: sum(_against(results[other], level)) for other in level}
        passes.append(scores[player])
        still_level = _level_with(player, scores)
        if still_level == level:
            return tuple(passes)
        level = still_level


def _level_with(player: int, scores: dict[int, float]) -> set[int]:
    return {other for other, score in scores.items() if score == scores[player]}


def _against(rounds: list[Round], opponents: Collection[int]) -> list[float]:
    return [each.points if each.opponent in opponents else 0.0 for each in rounds]


def _adjusted_score(rounds: list[Round]) -> float:
    """A score as opponents count it: unpaired rounds after the last one attended are draws."""
    last = max((each.number for each in rounds if each.kind not in _MISSED), default=0)
    return points_of(rounds) + _DRAW * sum(each.opponent is None for each in rounds[last:])


def _opponent_score(this: Round, rounds: list[Round], adjusted: dict[int, float]) -> float:
    """An unplayed round counts the player's own score, up to a cap (article 16.4)."""
    if this.opponent is None:
        return min(points_of(rounds), _DRAW * len(rounds))
    if this.kind in _MET:
        return adjusted[this.opponent]
    return min(points_of(rounds), adjusted[this.opponent])


def _cut(rounds: list[Round], scores: list[float]) -> list[float]:
    """Drops the lowest round, but a missed one before any other (article 16.5)."""
    indices = range(len(rounds))
    dropped = min(indices, key=lambda i: (rounds[i].kind not in _MISSED, scores[i]), default=None)
    return [0.0 if i == dropped else scores[i] for i in indices]
