"""Achievements: moments in a game that are kept on a player's profile."""

from enum import StrEnum

from bot.ai.levels import Level
from bot.games.events import CityTaken, ExtraTurn
from bot.games.gains import taken
from bot.games.position import turns_of
from bot.games.sides import Side
from bot.service.game import Game
from bot.service.ratings.ledger import is_short
from bot.service.repository import GameRepository, Listener, Transaction
from storage.records import Phase

EXTRA_TURNS = 5
BIG_HAUL = 1 / 4
FAR_BEHIND = 1 / 5
"""Both are shares of all the seeds or pieces."""
CLOSE_MARGIN = 2


class Achievement(StrEnum):
    """The values are stored, so they never change."""

    FIRST_WIN = "first-win"
    BEAT_EASY = "beat-easy"
    BEAT_MEDIUM = "beat-medium"
    BEAT_HARD = "beat-hard"
    BEAT_MASTER = "beat-master"
    BEAT_PERFECT = "beat-perfect"
    BEAT_RIVAL = "beat-rival"
    CHAIN = "chain"
    HAUL = "haul"
    COMEBACK = "comeback"
    PHOTO_FINISH = "photo-finish"
    CONQUEST = "conquest"


def for_beating(level: Level) -> Achievement:
    return Achievement(f"beat-{level}")


def achieved(game: Game, side: Side) -> list[Achievement]:
    """What that side did in a finished game. Nothing counts with help, or if it was given away."""
    outcome, end, level = game.outcome, game.position, game.level(side.opponent)
    assert outcome is not None
    is_cut_short = end.outcome is None and is_short(game)
    if outcome.is_void or game.assisted or game.is_together or is_cut_short:
        return []
    has_won, total = outcome.winner is side, game.variant.start.in_play
    turns = [turn for turn in turns_of(game.history) if turn[0].side is side]
    is_played_out = has_won and end.outcome is not None
    is_counted = is_played_out and end.is_won_on_score
    worst = min((played.position.lead(side) for played in game.history), default=0)
    found = {
        for_beating(level) if level else Achievement.FIRST_WIN: has_won,
        Achievement.CHAIN: any(
            sum(bool(p.all_of(ExtraTurn)) for p in turn) >= EXTRA_TURNS for turn in turns
        ),
        Achievement.HAUL: any(taken([p], side) >= BIG_HAUL * total for turn in turns for p in turn),
        Achievement.COMEBACK: is_counted and worst <= -FAR_BEHIND * total,
        Achievement.PHOTO_FINISH: is_counted and end.lead(side) <= CLOSE_MARGIN,
        Achievement.CONQUEST: is_played_out and bool(game.history[-1].all_of(CityTaken)),
    }
    return [achievement for achievement, is_met in found.items() if is_met]


class AchievementListener(Listener):
    async def saved(self, tx: Transaction, before: Game, after: Game) -> None:
        if before.phase is Phase.FINISHED or after.phase is not Phase.FINISHED:
            return
        for side in Side:
            if (player := after.seat(side).player) and (found := achieved(after, side)):
                held = await tx.storage.games.earned(player.id)
                if new := [each for each in found if each not in held]:
                    await tx.storage.games.award(after.id, side, new)

    async def faults(self, repository: GameRepository) -> list[str]:
        found = []
        async with repository.reading(snapshot=False) as tx:
            for game_id, side, keys in await tx.storage.games.awards():
                games = await tx.sound_games([game_id])
                if any(not (g.outcome and keys <= {*achieved(g, Side(side))}) for g in games):
                    found.append(f"game #{game_id} has an achievement that it didn't earn")
        return found
