"""Plays Master against Aalina: `python -m benchmarks.aalina COMMAND...`. Linux only.

The command must start the peer's UCI service, in the command's own process. It keeps its default
book, table and cache. Each seeded opening of four random moves is played from both sides. The peer
is given 200 ms a move, or our mean CPU time if that is more. It keeps time by the clock, so leave
it a core. This takes about an hour.

Our rules keep the score. The peer ends a game at any repetition, even with a row empty, so where
ours play on, it is shown the position afresh. It knows nothing of the move cap.
"""

import argparse
import math
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from adapters.settings import load_settings
from bot.ai.catalogue import engine_for
from bot.ai.levels import Level
from bot.ai.player import think
from bot.games.catalogue import VARIANTS
from bot.games.oware import Oware
from bot.games.position import Line
from bot.games.rows import SIX
from bot.games.sides import Side
from harness.faults.process import cpu_seconds
from harness.matches import Record, random_line

GAMES, OPENING_MOVES = 200, 4
LEAST_SECONDS = 0.2
TARGET = 0.6


class Peer:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self._ask("uci", "uciok")

    def new_game(self, side: Side) -> None:
        self._ask(f"ucinewgame\nsetoption name EngineTurn value {side}\nisready", "readyok")

    def move(self, start: str, moves: list[str], seconds: float) -> str:
        position = f"position {start} moves {''.join(moves)}" if moves else f"position {start}"
        return self._ask(f"{position}\ngo movetime {math.ceil(1000 * seconds)}", "bestmove")[1]

    @property
    def cpu_seconds(self) -> float:
        return cpu_seconds(self._process.pid)

    def _ask(self, commands: str, answer: str) -> list[str]:
        print(commands, file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            if line.startswith(answer):
                return line.split()
            if "error" in line.lower():
                raise RuntimeError(f"The peer answered {commands!r} with {line!r}.")
        raise RuntimeError(f"The peer stopped without answering {commands!r}.")


@contextmanager
def started(command: list[str]) -> Iterator[Peer]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Peer(process)
        finally:
            process.kill()


def diagram(position: Oware) -> str:
    cells = (
        *SIX.pits[Side.SOUTH],
        *SIX.pits[Side.NORTH],
        SIX.store[Side.SOUTH],
        SIX.store[Side.NORTH],
    )
    return "-".join((*(str(position.cells[cell]) for cell in cells), position.turn[0].upper()))


class Match:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self.record, self.bridged = Record(), 0
        self.endings: Counter[str] = Counter()
        self.ours: list[float] = []
        self.theirs: list[float] = []
        """CPU seconds, for each move that had an alternative."""

    def play(self, line: Line, side: Side, seed: int) -> None:
        self._peer.new_game(side.opponent)
        position, start, shown = line.position, "startpos", list(line.moves)
        while position.turn:
            if position.count_moves() == 1:
                move = next(position.legal_moves())
            elif position.turn is side:
                began = time.process_time()
                move = think(line, Level.MASTER, seed).move
                self.ours.append(time.process_time() - began)
            else:
                began = self._peer.cpu_seconds
                seconds = max(LEAST_SECONDS, statistics.fmean(self.ours or [0]))
                move = self._peer.move(start, shown, seconds)
                self.theirs.append(self._peer.cpu_seconds - began)
            line, position = line.then(move), position.play(move).position
            shown.append(move)
            if position.turn and (position.cells, position.turn) in position.seen:
                start, shown = f"fen {diagram(position)}", []
        self.bridged += start != "startpos"
        self.endings[position.outcome.reason] += 1
        self.record.count(position.outcome.winner, side)

    def __str__(self) -> str:
        record, means = self.record, (1000 * statistics.fmean(t) for t in (self.ours, self.theirs))
        return (
            f"{record.wins}–{record.draws}–{record.losses}, {record.score:.1%}. "
            "CPU a move: ours {:.0f} ms, the peer's {:.0f} ms.".format(*means)
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", default="report", help="use another for tuning")
    parser.add_argument("command", nargs="+", help="put -- before it if it has options")
    arguments = parser.parse_args()
    config = load_settings().search_config
    config.apply()
    config.prepare_table("oware")
    engine_for(VARIANTS["oware"])
    dice = Random(arguments.seed)
    with started(arguments.command) as peer:
        match = Match(peer)
        for pair in range(math.ceil(arguments.games / 2)):
            opening = random_line(VARIANTS["oware"], OPENING_MOVES, dice)
            for side in Side:
                match.play(opening, side, seed=pair)
            print(match, file=sys.stderr, flush=True)
    endings = ", ".join(f"{count} {reason}" for reason, count in match.endings.most_common())
    print(f"{match} The target is {TARGET:.0%}.\nEndings: {endings}. Bridged: {match.bridged}.")
    return 0 if match.record.score >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
