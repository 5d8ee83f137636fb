"""The analysis board: what each move is worth in any position, and playing on from there."""

from dataclasses import dataclass, replace
from functools import partial

from bot.ai.analysis import Analysis, analyse
from bot.ai.levels import Level
from bot.features.learn.service.fair_play import positions_in_play
from bot.games.errors import GameOver
from bot.service.game import Game, Practice
from bot.service.people import Visitor
from bot.service.play.terms import Terms
from bot.service.refusals import Refusal
from bot.service.saved_lines import Cursor, Kind
from bot.service.service import Service

NODES = 5_000_000
"""What the solver may spend on one position, before estimates stand in."""


@dataclass(frozen=True, slots=True)
class Analysed:
    cursor: Cursor
    analysis: Analysis


class AnalysisBoards:
    def __init__(self, service: Service) -> None:
        self._games = service.games
        self._lines = service.saved_lines
        self._computer = service.computer

    async def open(self, cursor: Cursor, asker: Visitor) -> Analysed:
        """Analyse the cursor's position, and save its line as the person's latest board."""
        analysed = await self.analyse(cursor, asker)
        await self._lines.save(cursor.saved, asker, Kind.BOARD)
        return analysed

    async def analyse(self, cursor: Cursor, asker: Visitor) -> Analysed:
        if cursor.position.turn is None:
            return Analysed(cursor, Analysis({}, exact=True))
        in_play = await positions_in_play(self._games, asker, cursor.variant)
        in_play.check(cursor.position)
        if (before := cursor.line.position_in(cursor.history[:-1])) != cursor.variant.start:
            in_play.check_move_from(before)
        job = partial(analyse, cursor.line, NODES, cursor.moves[cursor.shown :][:1])
        return Analysed(cursor, await self._computer.in_background(job, asker, cursor.variant))

    async def play_on(self, cursor: Cursor, asker: Visitor, level: Level, terms: Terms) -> Game:
        if cursor.position.turn is None:
            raise GameOver
        analysed = await self.analyse(cursor, asker)
        is_usual = str(cursor.position) == str(cursor.variant.start)
        # Perfect never guesses, so it starts only where the solver has shown that it can cope.
        if level is Level.PERFECT and not (analysed.analysis.exact or is_usual):
            raise Refusal(
                "That position is too deep for Perfect to solve in good time. Pick another level."
            )
        terms = replace(terms, start=str(cursor.position), practice=Practice.POSITION)
        return await self._computer.start(asker, level, terms)
