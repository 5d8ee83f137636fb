"""Intermedium positions that are small enough to check by playing every move."""

from dataclasses import replace
from random import Random

from bot.games.events import Captured
from bot.games.intermedium.grid import CELLS, CITY, NEIGHBOURS, RANKS, owner
from bot.games.intermedium.rules import Intermedium
from bot.games.outcome import Outcome, Reason
from bot.games.sides import Side
from harness.matches import random_move


def skirmish(seed, tallest=5):
    """A crowd around one of the cities, where captures, threats and wins are all common."""
    dice = Random(seed)
    city, crowding = CITY[dice.choice(list(Side))], dice.uniform(0.3, 0.8)
    near = [cell for cell in CELLS.values() if abs(cell % RANKS - city % RANKS) < 5]
    heights = [int(cell in near and dice.random() < crowding) for cell in CELLS.values()]
    for side in Side:
        for cell in dice.sample([c for c in near if owner(c) is side], dice.randint(1, 3)):
            heights[cell] = dice.randint(2, tallest)
    return Intermedium(tuple(heights), dice.choice(list(Side)), published=dice.random() < 0.5)


def planted_win(seed, height, prey):
    """One tall stack, with a path that captures the enemy's only stacks: up to `prey` of them."""
    dice = Random(seed)
    while True:
        source = dice.choice(list(CELLS.values()))
        heights = [height * (cell == source) for cell in CELLS.values()]
        position = Intermedium(tuple(heights), owner(source))
        path = position.read_path(random_move(position, dice))
        sown = position.dropped(path)
        ringed = [cell for cell in CELLS.values() if all(sown.heights[n] for n in NEIGHBOURS[cell])]
        if ringed and sown.heights[path[-1]] > 1:
            for cell in dice.sample(ringed, min(prey, len(ringed))):
                heights[cell] = 2
            return replace(position, heights=tuple(heights))


def every_move(position):
    return [position.play(move) for move in position.legal_moves()]


def wins(played):
    return played.position.outcome is not None and played.position.outcome.winner is played.side


def pieces_taken(played):
    return sum(captured.count for captured in played.all_of(Captured))


def can_take_city(position):
    taken = Outcome(position.turn, Reason.CITY)
    return any(position.play(move).position.outcome == taken for move in position.legal_moves())


def can_save_city(position):
    """Only captures change what the enemy can do, so one move stands for each set of them."""
    results = {tuple(played.all_of(Captured)): played for played in every_move(position)}
    return any(not can_take_city(played.position) for played in results.values())
