"""Evaluates every move of a finished game, and stores the result."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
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

MOST_MISTAKES = 5
CLEAR_MISTAKE = 3
"""In seeds or pieces. A smaller loss is trivial, unless it is sure to change the result."""
CLEAR_DROP = 0.1
"""In `Worth.standing`. A loss that moves it less came when the game was as good as over."""
REVIEW_NODES = 60_000_000
"""What the solver may spend on one game."""
EXPLANATIONS_KEPT = 200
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

    def pupil(self, viewer: Player) -> Side:
        """Whose moves are reviewed: the viewer's or, for an onlooker, the person's or loser's."""
        game = self.game
        winner = game.outcome.winner if game.outcome else None
        return game.side_held_by(viewer) or (game.computer or winner or Side.NORTH).opponent

    def mistakes(self, side: Side) -> list[int]:
        """The indexes of that side's clear mistakes, with the costliest first."""
        own = [index for index in self._slips if self.game.history[index].side is side]

        def cost(index: int) -> tuple[bool, float]:
            verdict = self.verdicts[index]
            return verdict.best.exact and changes_result(verdict), verdict.cost

        return sorted(own, key=cost, reverse=True)[:MOST_MISTAKES]

    @property
    def turning_point(self) -> int | None:
        """The index of the last mistake, by either side, that changed who was winning."""
        turns = (index for index in self._slips if changes_result(self.verdicts[index]))
        return max(turns, default=None)

    @property
    def _slips(self) -> list[int]:
        return [
            index
            for index, verdict in enumerate(self.verdicts)
            if is_judged(verdict, self.game.variant)
            and _is_clear(verdict)
            and (index or not self.hides_first_move)
        ]

    @property
    def is_outdated(self) -> bool:
        """Whether it lacks what a new review would have, as one from an earlier release may."""
        if self.game.variant.id not in SOLVED:
            return False
        open_ones = [each for each in self.verdicts if not each.forced]
        has_guesses = any(not each.best.exact for each in open_ones)
        is_uncounted = any(each.given_away is None and _is_hopeless(each) for each in open_ones)
        return is_uncounted or (has_guesses and not any(each.nodes for each in self.verdicts))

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
        self._explained: LRUCache[tuple[Line, str], Explanation] = LRUCache(EXPLANATIONS_KEPT)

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
        key = game.line.up_to(index + 1), best.moves[0]
        if key not in self._explained or (review.hides_first_move and index == 0):
            job = partial(compare, best=best, other=played)
            self._explained[key] = await self._search(review, index, asker, job)
        return self._explained[key]

    async def retry(self, review: Review, index: int, move: str, asker: Visitor) -> Judgement:
        """Judge another move in the place of the one that was played."""
        verdict = review.verdicts[index]
        if move == review.game.line.moves[index]:
            return verdict
        if move == verdict.best_move:
            return replace(verdict, played=verdict.best, given_away=None)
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
        return None if review and review.is_outdated else review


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
    if verdict.given_away:
        return True
    # In a solved variant, an estimate is no ground to call a move right or wrong.
    is_sure = verdict.best.exact or verdict.best.settled != verdict.played.settled
    is_lost_anyway = verdict.best.is_lost and not verdict.best.exact
    return not (verdict.forced or is_lost_anyway) and (is_sure or variant.id not in SOLVED)


def changes_result(verdict: Judgement) -> bool:
    """Whether the move left its side behind where it wasn't, or level where it was ahead."""
    best, played = verdict.best.standing, verdict.played.standing
    return best > 0 >= played or best >= 0 > played


def _is_clear(verdict: Judgement) -> bool:
    is_sure = verdict.best.exact or verdict.best.settled != verdict.played.settled
    matters = verdict.given_away or verdict.best.standing - verdict.played.standing >= CLEAR_DROP
    return bool(verdict.cost >= CLEAR_MISTAKE and matters) or (is_sure and changes_result(verdict))


def _is_hopeless(verdict: Judgement) -> bool:
    """Whether every move loses, with no margin to tell them apart."""
    return verdict.best.is_lost and not verdict.best.by_margin
