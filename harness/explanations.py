"""Checks an explanation's English against its lines, with arithmetic of its own.

Each sentence is matched to a claim, which is then worked out from the rules. It uses none of the
code that found the idea, and a sentence that it doesn't know counts as untrue.
"""

import re
from dataclasses import dataclass, replace
from itertools import groupby, islice

from bot.ai.advice import Explanation
from bot.chat import actions
from bot.chat.games.catalogue import presenter_of
from bot.features.learn.details import both_lines
from bot.features.learn.explanation import Comparison
from bot.games.events import Captured, CityTaken, Compared, Sown, Swept, TuzdykMade
from bot.games.position import Line, replay
from bot.games.sides import Side

_GATES = {Side.SOUTH: {"c10", "d9", "e10"}, Side.NORTH: {"c1", "d2", "e1"}}
_MOST_REPLIES_TRIED = 5000


class _Line:
    """A line of play, cut into the mover's turn, the reply and the next turn."""

    def __init__(self, start, moves):
        self.start, self.side, self.history = start, start.turn, replay(start, moves)
        turns = [list(turn) for _, turn in groupby(self.history, lambda played: played.side)]
        self.turn, self.reply, self.next = [*turns, [], []][:3]
        self.after, self.end = self.turn[-1].position, self.history[-1].position
        self.before_last = self.turn[-2].position if self.turn[1:] else start
        self.sown = [each for played in self.turn for each in played.all_of(Sown)]
        self.gains = _taken(self.turn, self.side)
        self.loses = _taken(self.reply, self.side.opponent)

    @property
    def name(self):
        moves = [played.move for played in self.turn]
        return " then ".join(moves) if len(moves) < 4 else f"the turn from {moves[0]}"

    @property
    def fed(self):
        return sum(self.is_theirs(cell) for sown in self.sown for cell in sown.path)

    @property
    def landing(self):
        return self.sown[-1].path[-1]

    @property
    def seeds_landed_on(self):
        """What the last pit held when the turn's last seed fell into it."""
        sown, at = self.sown[-1], self.before_last
        held = 0 if sown.source == self.landing else at.cells[at.layout.cells[self.landing]]
        return held + sown.path.count(self.landing) - 1

    def is_theirs(self, cell):
        return cell not in "SN" and cell.islower() == (self.side is Side.SOUTH)

    def is_ours(self, cell):
        return cell not in "SN" and not self.is_theirs(cell)


def _taken(moves, side):
    harvests = [c.surplus for p in moves for c in p.all_of(Compared) if c.harvester is side]
    return sum(harvests + [c.count for p in moves for c in p.all_of(Captured) if p.side is side])


def _again(turn):
    return sum(played.position.turn is played.side for played in turn)


def _cleared(position, side):
    return next(at for at, seeds in enumerate([*position.row(side), 1]) if seeds)


def _stacks(position, side):
    half = str(position).split()[0].split("/")[side is Side.NORTH]
    return {cell: int(height) for cell, height in re.findall(r"(\w+):(\d+)", half)}


def _ringed(position, side):
    """That side's stacks that have enemy pieces on all four sides, or the board's edge."""
    enemies = _stacks(position, side.opponent)

    def is_closed(file, rank):
        return not ("a" <= chr(file) <= "g" and 1 <= rank <= 10) or f"{chr(file)}{rank}" in enemies

    steps = (1, 0), (-1, 0), (0, 1), (0, -1)
    return {
        cell: height
        for cell, height in _stacks(position, side).items()
        if all(is_closed(ord(cell[0]) + x, int(cell[1:]) + y) for x, y in steps)
    }


def _takes_city(position, side, move):
    return bool(move and replace(position, turn=side).play(move).all_of(CityTaken))


def _captor(line):
    outcome = line.end.outcome
    return outcome.winner if outcome and outcome.reason == "city" else None


def _is_city_safe(line):
    replies = islice(line.after.legal_moves(), _MOST_REPLIES_TRIED)
    return not any(_takes_city(line.after, line.side.opponent, move) for move in replies)


def _comes_round(line):
    rows = "".join("t" * line.is_theirs(c) + "o" * line.is_ours(c) for c in line.sown[-1].path)
    return "to" in rows


def _needs_the_free_move(line):
    move = line.turn[-1].move
    at_once = [line.start.play(move)] if move in line.start.legal_moves() else []
    return len(line.turn) > 1 and _taken(at_once, line.side) < line.gains


def _claims(best, other, told):
    """Each sentence as a pattern, with a test of it. `n` is the number in the sentence."""
    side, enemy, first = best.side, best.side.opponent, best.turn[0].move
    b, o = best.name, other.name if other else "(?!)"
    captures = rf"{b} captures (\d+)"

    def gains(n):
        return n == best.gains > (other.gains if other else 0)

    def saves(n):
        return n == other.loses > best.loses

    def prepares(n):
        return n == _taken(best.next, side) > _taken(other.turn + other.next, side)

    def is_freer(n):
        return n == _again(best.turn) > (_again(other.turn) if other else 0)

    def count_movable(line):
        return sum(height > 1 for height in _stacks(line.after, side).values())

    def count_gates(position):
        return len(_stacks(position, side).keys() & _GATES[side])

    def count_across(position):
        stacks = _stacks(position, side).items()
        return sum(n for cell, n in stacks if (int(cell[1:]) > 5) == (side is Side.SOUTH))

    def new_rings():
        old = _ringed(best.start, enemy)
        return sum(n for cell, n in _ringed(best.after, enemy).items() if cell not in old)

    return {
        f"Take the free move: {first} lets you move again": lambda: (
            _again(best.turn) > (_again(other.turn) if other else 0)
        ),
        rf"Chain your free moves: {first} starts a run of (\d+)": lambda n: is_freer(n) and n > 1,
        f"Aim an avalanche at your store: {first} rolls on into it, so you move again": lambda: (
            is_freer(1) and len(best.turn[0].all_of(Sown)) > 1
        ),
        rf"Line up free moves: after {b} and their best reply, you get (\d+) free \w+": lambda n: (
            n == _again(best.next) > _again(other.next)
        ),
        rf"Deny them free moves: {o} gives them (\d+) free moves?": lambda n: (
            n == _again(other.reply) > _again(best.reply)
        ),
        f"End in an empty pit of yours: {captures}": lambda n: (
            gains(n) and best.is_ours(best.landing) and best.seeds_landed_on == 0
        ),
        f"Make an odd pit even: {captures}": lambda n: (
            gains(n) and best.is_theirs(best.landing) and best.seeds_landed_on % 2 == 1
        ),
        f"Aim at their thin pits: {captures}": lambda n: (
            gains(n) and best.is_theirs(best.landing) and best.seeds_landed_on in {1, 2}
        ),
        f"Win a tuzdyk: {b} makes one of their pits yours for good": lambda: (
            len(best.after.tuzdyks) > len(best.start.tuzdyks) and best.turn[-1].all_of(TuzdykMade)
        ),
        rf"Count a big pit right round: {b} comes round and captures (\d+)": lambda n: (
            gains(n) and _comes_round(best)
        ),
        f"Set up a capture with a free move: {captures}": lambda n: (
            gains(n) and _needs_the_free_move(best)
        ),
        rf"Set up a capture: after {b} and their best reply, you capture (\d+)": prepares,
        rf"Empty a threatened pit: {o} leaves ([a-zA-Z]) to be captured": lambda pit: (
            any(pit in each.cells for each in other.reply[-1].all_of(Captured))
            and best.is_ours(pit)
            and pit in {each.source for each in best.sown} - {each.source for each in other.sown}
        ),
        rf"Check their reply first: {o} lets them capture (\d+)": saves,
        rf"Keep your seeds at home: {o} hands over (\d+) more than {b}": lambda n: (
            n == other.fed - best.fed > 0
        ),
        rf"Don't feed them: their row is down to (\d+), and {o} refills it": lambda n: (
            n == sum(best.start.row(enemy)) and other.fed > best.fed == 0
        ),
        rf"Be the first to run out: with best play after {b}, you take their last (\d+)": (
            lambda n: (
                best.history[-1].all_of(Swept)
                == [Swept(n, 0) if side is Side.SOUTH else Swept(0, n)]
            )
        ),
        f"Clear your row from its start: {b} empties the first pit that still has seeds": (
            lambda: _cleared(best.after, side) > _cleared(best.start, side)
        ),
        f"Refill their row: {b} sows into pits that they had cleared": lambda: (
            _cleared(best.after, enemy) < _cleared(best.start, enemy)
        ),
        rf"Face a thin cup with a full one of yours: {b} harvests (\d+)": gains,
        rf"Don't end where their cup is fuller: {o} pays them (\d+)": lambda n: (
            n == _taken(other.turn, enemy) > _taken(best.turn, enemy)
        ),
        rf"Mind the gap that you leave: from {o}, they can harvest (\d+)": saves,
        rf"Grow a harvest: after {b} and their best reply, you harvest (\d+)": prepares,
        r"Surround and strike: the ✅ path captures (\d+)": gains,
        r"Surround a stack: the ✅ path rings (\d+), ready for a strike": lambda n: (
            n == new_rings()
        ),
        "Break out: the ✅ path moves a stack that is surrounded": lambda: (
            best.sown[0].source in _ringed(best.start, side)
        ),
        r"Stay out of reach: the ❌ path lets them capture (\d+)": saves,
        "Threaten their city: after the ✅ path, you are one move from taking it": lambda: (
            _takes_city(best.after, side, told.threatens)
        ),
        "Save your city: they are one move from taking it, and the ✅ path stops them": lambda: (
            _takes_city(best.start, enemy, told.stops) and _is_city_safe(best)
        ),
        "Mind your city: the ❌ path risks losing it": lambda: (
            _captor(other) is enemy and _captor(best) is not enemy
        ),
        "Go for their city: the ✅ path starts an attack that can take it": lambda: (
            _captor(best) is side
        ),
        r"Prepare a strike: after the ✅ path and their best reply, you capture (\d+)": prepares,
        r"Close in on their city: after the ✅ path, you hold (\d) of the 3 cells around it": (
            lambda n: n == count_gates(best.after) > count_gates(best.start)
        ),
        r"March on their city: the ✅ path brings (\d+) more into their half": lambda n: (
            n == count_across(best.after) - count_across(best.start) > 0
        ),
        "Keep stacks that can move: the ✅ path leaves you more of them than the ❌ path": lambda: (
            count_movable(best) > count_movable(other)
        ),
    }


def is_true(sentence: str, line: Line, explanation: Explanation) -> bool:
    best = _Line(line.position, explanation.best.moves)
    other = _Line(line.position, explanation.other.moves) if explanation.other else None
    for pattern, test in _claims(best, other, explanation).items():
        if found := re.fullmatch(f"💡 {pattern}\\.", sentence):
            return bool(test(*(int(g) if g.isdigit() else g for g in found.groups())))
    return False


def _is_true_of(told: str, line: Line, moves) -> bool:
    """Whether a line's paragraph, under Details, has its moves and how it stands at its end."""
    _label, written, *standing = told.splitlines()
    brief, end = presenter_of(line.variant).brief, replay(line.position, moves)[-1].position
    listed = re.sub("[🔵🟥]", "", written).removesuffix(" …").split()
    if listed != [brief(move) for move in moves[: len(listed)]]:
        return False
    numbers, scores = [*map(int, re.findall(r"\d+", "".join(standing)))], [*map(end.score, Side)]
    if end.outcome is None:
        return numbers in ([], scores)
    winner = end.outcome.winner
    is_named = f"{winner.name.title()} wins" in standing[0] if winner else "draw" in standing[0]
    return is_named and numbers == (sorted(scores, reverse=True) if end.is_won_on_score else [])


@dataclass
class Checked:
    idea: str | None
    faults: list[str]
    """The sentences that are untrue."""


def check(line: Line, explanation: Explanation) -> Checked:
    start, origin = line.position, actions.DISMISS.button("")
    comparison = Comparison(line, explanation, start.turn, origin)
    saved, sentence = comparison.saved, str(comparison.idea or "")
    details = zip(str(both_lines(saved).text).split("\n\n"), (saved.main.moves, saved.branch))  # noqa: B905
    faults = [told for told, moves in details if moves and not _is_true_of(told, line, moves)]
    if sentence and not is_true(sentence, line, explanation):
        faults.append(sentence)
    best, victory = _Line(start, explanation.best.moves), str(comparison.victory or "")
    outcome = (best.after if "in this turn" in victory else best.end).outcome
    if victory and not (outcome and outcome.winner is start.turn):
        faults.append(victory)
    return Checked(comparison.finding and comparison.finding.idea, faults)
