"""Evaluates every move of a finished game, and stores the result."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from bot.ai.advice import Explanation, Judgement, Variation, judge_instead
from bot.ai.catalogue import SOLVED
from bot.ai.teaching.lines import compare
from bot.ai.teaching.self_play import played_out
from bot.ai.workers.pool import SearchPool
from bot.ai.workers.queue import Requester
from bot.features.learn.service.fair_play import PositionInPlay, positions_in_play
from bot.games.position import Line, Variant
from bot.games.sides import Side
from bot.service.game import Game
from bot.service.history import nothing_to_review
from bot.service.people import Visitor
from bot.service.play.computer import refusing_when_busy, requester_of
from bot.service.service import Service
from storage.records import Player

COSTLIEST = 3
MOST_TO_LEARN_FROM = 8
CLEAR_MISTAKE = 2.0
"""In seeds or pieces. An estimate of less is too unsure to ask someone to do better."""
REVIEW_NODES = 60_000_000
"""What the solver may spend on one game."""
NODES_A_JOB = 10_000_000
"""Live games go ahead between jobs. A worker's hash table keeps what it has done so far."""

Progress = Callable[[int, int], Awaitable[None]]
"""Told how many moves are done, and how many there are."""

T = TypeVar("T")

_JSON = TypeAdapter(tuple[Judgement, ...])


@dataclass(frozen=True, slots=True)
class Review:
    game: Game
    verdicts: tuple[Judgement, ...]
    hides_first_move: bool = False
    """The asker has a rated game at the same start."""

    def judged(self, side: Side) -> list[Judgement]:
        own = zip(self.game.history, self.verdicts, strict=True)
        return [v for played, v in own if played.side is side and is_judged(v, self.game.variant)]

    def accuracy(self, side: Side) -> float | None:
        """The share of that side's judged moves that lost nothing."""
        choices = self.judged(side)
        return sum(not verdict.cost for verdict in choices) / len(choices) if choices else None

    @property
    def unjudged(self) -> int:
        """How many unforced moves the solver could not reach."""
        choices = (v for v in self.verdicts if not (v.forced or is_hopeless(v)))
        return sum(not is_judged(v, self.game.variant) for v in choices)

    def was_lost_from_the_start(self, side: Side) -> bool:
        """Whether that side was lost against perfect play at every one of its moves."""
        own = zip(self.game.history, self.verdicts, strict=True)
        worths = [verdict.best for played, verdict in own if played.side is side]
        return bool(worths) and all(worth.exact and worth.is_lost for worth in worths)

    @property
    def mistakes(self) -> list[int]:
        """The indexes of people's mistakes, worst first by their effect on the likely result."""
        mistakes = [
            index
            for index, verdict in enumerate(self.verdicts)
            if verdict.cost
            and is_judged(verdict, self.game.variant)
            and self.game.history[index].side is not self.game.computer
            and (index or not self.hides_first_move)
        ]
        drop = [verdict.best.standing - verdict.played.standing for verdict in self.verdicts]
        return sorted(mistakes, key=drop.__getitem__, reverse=True)

    @property
    def costliest(self) -> list[int]:
        return self.mistakes[:COSTLIEST]

    def to_learn_from(self, learner: Player) -> list[int]:
        """The learner's worst mistakes in order of play, or anyone's if they only watched."""
        side = self.game.side_held_by(learner)
        own = [
            index
            for index in self.mistakes
            if side in {None, self.game.history[index].side}
            and (self.verdicts[index].best.exact or self.verdicts[index].cost >= CLEAR_MISTAKE)
        ]
        return sorted(own[:MOST_TO_LEARN_FROM])

    @property
    def evaluations(self) -> list[tuple[float, bool]]:
        """South's standing at the start and after each move, and whether it is exact."""
        movers = [played.side for played in self.game.history]
        worths = [self.verdicts[0].best, *(verdict.played for verdict in self.verdicts)]
        return [
            (worth.standing * (1 if mover is Side.SOUTH else -1), worth.exact)
            for mover, worth in zip([movers[0], *movers], worths, strict=True)
        ]


class Reviews:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._pool = service.pool
        self._under_way: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def of(self, game: Game, asker: Visitor, progress: Progress) -> Review:
        if not game.record.moves:
            raise nothing_to_review()
        in_play = await positions_in_play(self._games, asker, game.variant)
        in_play.check(*(played.position for played in game.history))
        review = await self._made(game, asker, progress)
        # Every game passes through its start, so that alone is hidden rather than refused.
        return replace(review, hides_first_move=game.line.start in in_play)

    async def explain(
        self, review: Review, index: int, asker: Visitor, better: str = ""
    ) -> Explanation:
        """Compare the played move at `index` with the best, or with an equally good `better`."""
        game, verdict = review.game, review.verdicts[index]
        best = Variation((better or verdict.best_move,), verdict.best)
        played = Variation((game.line.moves[index],), verdict.played)
        return await self._search(review, index, asker, partial(compare, best=best, other=played))

    async def retry(self, review: Review, index: int, move: str, asker: Visitor) -> Judgement:
        """Judge another move in the place of the one that was played."""
        verdict = review.verdicts[index]
        if move == review.game.line.moves[index]:
            return verdict
        if move == verdict.best_move:
            return replace(verdict, played=verdict.best)
        return await self._search(review, index, asker, partial(judge_instead, move=move))

    async def punishment(
        self, review: Review, index: int, move: str, asker: Visitor
    ) -> tuple[str, ...]:
        """That move, the rest of its turn, and the best reply."""
        return await self._search(review, index, asker, partial(played_out, moves=[move], turns=2))

    async def _search(
        self, review: Review, index: int, asker: Visitor, job: Callable[[Line], T]
    ) -> T:
        if review.hides_first_move and index == 0:
            raise PositionInPlay(is_own=True)
        line = review.game.line.up_to(index)
        with refusing_when_busy():
            return await self._pool.in_background(
                partial(job, line), requester_of(asker), line.variant
            )

    async def _made(self, game: Game, asker: Visitor, progress: Progress) -> Review:
        """The stored review, made first if need be. A second asker waits for the first's work."""
        if stored := await self._stored(game):
            return stored
        await progress(0, len(game.record.moves))
        async with self._under_way.setdefault(game.id, asyncio.Lock()):
            if stored := await self._stored(game):
                return stored
            with refusing_when_busy():
                verdicts = await judge_game(self._pool, game.line, requester_of(asker), progress)
            async with self._games.writing() as tx:
                await tx.storage.reviews.put(game.id, _JSON.dump_json(verdicts).decode())
        return Review(game, verdicts)

    async def _stored(self, game: Game) -> Review | None:
        async with self._games.reading() as tx:
            stored = await tx.storage.reviews.get(game.id)
        review = Review(game, _JSON.validate_json(stored)) if stored else None
        # Release 0.1.0 counted no nodes, and left as guesses what can now be solved.
        is_outdated = review and review.unjudged and not any(v.nodes for v in review.verdicts)
        return None if is_outdated else review


async def judge_game(
    pool: SearchPool, line: Line, requester: Requester, progress: Progress
) -> tuple[Judgement, ...]:
    """Judge every move, last first, so that what each move led to is already valued."""
    verdicts: list[Judgement] = []
    left = REVIEW_NODES
    for count in range(len(line.moves), 0, -1):
        following, before = verdicts[-1] if verdicts else None, left
        while True:
            nodes = min(left, NODES_A_JOB)
            verdict = await pool.judge(line.up_to(count), nodes, requester, following)
            left -= verdict.nodes
            if verdict.best.exact or not verdict.nodes or left <= 0:
                break
        verdicts.append(replace(verdict, nodes=before - left))
        await progress(len(verdicts), len(line.moves))
    return tuple(reversed(verdicts))


def is_judged(verdict: Judgement, variant: Variant) -> bool:
    # In a solved variant, an estimate is no ground to call a move right or wrong.
    is_sure = verdict.best.exact or verdict.best.settled != verdict.played.settled
    return not (verdict.forced or is_hopeless(verdict)) and (is_sure or variant.id not in SOLVED)


def is_hopeless(verdict: Judgement) -> bool:
    """Whether every move loses, with no exact margin to tell them apart."""
    return verdict.best.is_lost and not (verdict.best.exact and verdict.best.by_margin)
