"""Checks an explanation's English against its lines, with arithmetic of its own."""

import re
from dataclasses import dataclass, replace

from bot.ai.advice import Explanation
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of
from bot.features.learn.explanation import Comparison
from bot.games.events import Captured, Compared, ExtraTurn
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Line, Played, Position, replay, turns_of
from bot.games.sides import Side

_GATES = {Side.SOUTH: ("c10", "d9", "e10"), Side.NORTH: ("c1", "d2", "e1")}


def _taken(played: Played, side: Side) -> int:
    harvests = [each.surplus for each in played.all_of(Compared) if each.harvester is side]
    return sum(harvests + [each.count for each in played.all_of(Captured) if played.side is side])


def _most_taken(position: Position) -> int:
    return max((_taken(position.play(m), position.turn) for m in position.legal_moves()), default=0)


def _stacks(position: Position, side: Side) -> dict[str, int]:
    half = str(position).split()[0].split("/")[side is Side.NORTH]
    return {cell: int(height) for cell, height in re.findall(r"(\w+):(\d+)", half)}


def _cleared(position: Position, side: Side) -> int:
    return next(at for at, seeds in enumerate([*position.row(side), 1]) if seeds)


_MEASURES = {
    "threatens to take more": lambda at, side: _most_taken(replace(at, turn=side)),
    "less to take": lambda at, _: _most_taken(at),
    "in its own row": lambda at, side: sum(at.row(side)),
    "start of its row": _cleared,
    "start of the other row": lambda at, side: _cleared(at, side.opponent),
    "fewer moves": lambda at, _: len(list(at.legal_moves())),
    "beside the city": lambda at, side: len(_stacks(at, side).keys() & _GATES[side]),
    "in the far half": lambda at, side: sum(
        n for cell, n in _stacks(at, side).items() if (int(cell[1:]) > 5) == (side is Side.SOUTH)
    ),
    "stacks that can move": lambda at, side: sum(n > 1 for n in _stacks(at, side).values()),
    "covers more cells": lambda at, side: len(_stacks(at, side)),
}


@dataclass
class Checked:
    text: str
    kind: str
    """`result`, `position`, `close call` or `alone`."""
    faults: list[str]


def check(line: Line, explanation: Explanation) -> Checked:
    start, side = line.position, line.position.turn
    comparison = Comparison(line.variant, start, explanation, side, actions.DISMISS.button(""))
    names = {side: "Mover", side.opponent: "Opponent"}
    why, written = str(comparison.why(names)), str(comparison.lines(names))
    stepped = [
        replay(start, m) for m in (comparison.saved.main.moves, comparison.saved.branch) if m
    ]
    point = comparison.point
    shown = [point.best, point.other] if point else []
    claims = _deeds(why, start, turns_of(stepped[0])[0])
    claims["each line can be stepped through"] = all(
        whole[: len(part)] == part for part, whole in zip(shown, stepped, strict=False)
    )
    for label, whole in zip(("Best", "Other"), stepped, strict=False):
        text = written.split(f"{label} line: ")[1].partition("\n❌")[0]
        claims |= _line(text, line, whole, label)
    claims |= _comparison(why, line, *shown) if shown else {}
    kind = "position" if "rather than" in why else "close call" if "close call" in why else "result"
    faults = [claim for claim, holds in claims.items() if not holds]
    return Checked(f"{why}\n{written}", kind if point else "alone", faults)


def _gains(start: Position, history) -> tuple[int, int]:
    side, end = history[0].side, history[-1].position
    if isinstance(start, Intermedium):
        return tuple(sum(_taken(played, s) for played in history) for s in (side, side.opponent))
    if not start.is_won_on_score:
        return 0, 0
    return tuple(end.score(s) - start.score(s) for s in (side, side.opponent))


def _winner(history) -> Side | None:
    return history[-1].position.outcome and history[-1].position.outcome.winner


def _deeds(why: str, start: Position, turn) -> dict[str, bool]:
    side, extra = turn[0].side, sum(len(played.all_of(ExtraTurn)) for played in turn)
    claims = {"earns another move": extra == 1, "wins the game": _winner(turn) is side}
    claims = {words: holds for words, holds in claims.items() if words in why}
    for found in re.finditer(r"(captures|harvests|banks|earns) (\d+)", why):
        counts = {"banks": _gains(start, turn)[0], "earns": extra}
        claims[found[0]] = int(found[2]) == counts.get(found[1], _taken(turn[-1], side))
    return claims


def _line(text: str, line: Line, whole, label: str) -> dict[str, bool]:
    moves = re.sub("[🔵🟥]", "", text.splitlines()[0]).split()
    is_cut, moves = moves[-1] == "…", [move for move in moves if move != "…"]
    brief = presenter_of(line.variant).brief
    claims = {f"{label} moves": moves == [brief(played.move) for played in whole[: len(moves)]]}
    side = whole[0].side
    if score := re.search(r"Mover (\d+), Opponent (\d+)", text):
        ends = range(len(moves) + 1, len(whole) + 1) if is_cut else [len(moves)]
        positions = (whole[end - 1].position for end in ends)
        own, theirs = int(score[1]), int(score[2])
        claims[f"{label} score"] = (own, theirs) in {
            (at.score(side), at.score(side.opponent)) for at in positions
        }
        verdicts = {"it wins": own > theirs, "it loses": own < theirs, "it draws": own == theirs}
        claims[f"{label} score agrees"] = all(v for words, v in verdicts.items() if words in text)
    found = re.search(r"perfect play, it (wins|loses|draws)(?: by (\d+))?", text)
    if found and whole[-1].position.outcome:
        end = whole[-1].position
        winner = {"wins": side, "loses": side.opponent, "draws": None}[found[1]]
        margin = str(abs(end.score(side) - end.score(side.opponent)))
        claims[f"{label} result"] = _winner(whole) is winner and found[2] in {None, margin}
    return claims


def _comparison(why: str, line: Line, best, other) -> dict[str, bool]:
    side, brief = best[0].side, presenter_of(line.variant).brief
    (own, theirs), (own_else, theirs_else) = (_gains(line.position, h) for h in (best, other))
    net, claims = own - theirs - own_else + theirs_else, {}
    if found := re.search(r"Compared with (\S+), it (gains|saves) (\d+) within (\d+)", why):
        is_of_kind = own > own_else if found[2] == "gains" else theirs < theirs_else
        said = found[1], int(found[3]), int(found[4])
        claims[found[0]] = said == (brief(other[0].move), net, len(best)) and net > 0 and is_of_kind
    if found := re.search(r"Later in its line, (\S+) takes (\d+)", why):
        takes = {(brief(played.move), str(_taken(played, side))) for played in best}
        claims[found[0]] = found.groups() in takes
    if found := re.search(r"lets Opponent take (\d+) with (\S+)\.", why):
        takes = {(str(_taken(played, side.opponent)), brief(played.move)) for played in other}
        claims[found[0]] = found.groups() in takes
    if "ends in a win" in why:
        claims["ends in a win"] = _winner(best) is side and _winner(other) is not side
    if "avoids the loss" in why:
        claims["avoids the loss"] = _winner(other) is side.opponent is not _winner(best)
    for words, measure in _MEASURES.items():
        if found := re.search(rf"{words}: (\d+) rather than (\d+)", why):
            counts = tuple(str(measure(history[-1].position, side)) for history in (best, other))
            claims[found[0]] = found.groups() == counts and net >= 0
    return claims
