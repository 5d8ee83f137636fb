"""How much one person may ask of the bot."""

from dataclasses import dataclass

from bot.service.refusals import MY_GAMES, Refusal
from storage.database import Storage
from storage.records import Player


@dataclass(frozen=True, slots=True)
class Limits:
    games: int = 25
    """Live games, and offers that the person has made."""
    offers: int = 10
    requests_a_minute: int = 120
    """0 is no limit."""
    table_wait: float = 15 * 60


async def check_room(storage: Storage, limits: Limits, player: Player, *, offering: bool) -> None:
    # Challenges from others don't count, or they could lock a person out.
    live, offers = await storage.games.commitments(player.id)
    if live + offers >= limits.games:
        raise Refusal(
            "{name} already has {most} games going, which is the limit.",
            MY_GAMES,
            name=player,
            most=limits.games,
        )
    if offering and offers >= limits.offers:
        raise Refusal(
            "You already have {most} challenges and tables open. Cancel one first.",
            MY_GAMES,
            most=limits.offers,
        )
