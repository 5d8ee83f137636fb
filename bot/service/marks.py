"""Marks: dated notes against a hash of a person's id, by which limits outlast `forget-me`."""

from dataclasses import dataclass

from bot.games.sides import Side
from bot.service.clocks import DAY, HOUR, MINUTE
from bot.service.game import Game
from storage.database import Storage
from storage.records import Place, Player

Identity = tuple[str, str]
"""A platform, and a user there."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A kind of mark, about one person or an ordered pair. It is kept for `lasts` seconds."""

    name: str
    """It is stored, so it never changes."""
    lasts: float

    async def add(self, storage: Storage, at: float, *people: Identity, known_as: int = 0) -> None:
        fingerprint = await _fingerprint(storage, people)
        await storage.marks.add(fingerprint, self.name, at, at + self.lasts, known_as)

    async def known_as(self, storage: Storage, now: float, *people: Identity) -> int | None:
        """The player id that the first of `people` had before they were forgotten."""
        return await storage.marks.known_as(await _fingerprint(storage, people), self.name, now)

    async def times(self, storage: Storage, now: float, *people: Identity) -> list[float]:
        return await storage.marks.times(await _fingerprint(storage, people), self.name, now)

    async def remove(self, storage: Storage, *people: Identity) -> None:
        await storage.marks.remove(await _fingerprint(storage, people), self.name)


WALKOUT = Mark("walkout", 7 * DAY)
# The rest are made only when someone is forgotten. Until then, their own rows say the same.
RATED_GAME = Mark("rated-game", DAY)
LOSS = Mark("loss", 31 * DAY)
DECLINED = Mark("declined", 365 * DAY)
WITHDREW = Mark("withdrew", HOUR)
WRONG_CODE = Mark("wrong-code", 10 * MINUTE)


def identity(player: Player, place: Place) -> Identity:
    return place.platform, player.user


def identity_of(game: Game, side: Side) -> Identity:
    return identity(game.player(side), game.seat(side).place)


async def _fingerprint(storage: Storage, people: tuple[Identity, ...]) -> bytes:
    return await storage.keys.fingerprint(*(part for person in people for part in person))


async def keep_limits(storage: Storage, player: Player, place: Place, now: float) -> None:
    """Save what limits need of a player's history as marks, just before they are erased."""
    person, found = identity(player, place), storage.encounters
    await storage.blocks.make_dormant(player.id, await storage.keys.fingerprint(*person))
    for at in await storage.codes.wrong_guesses(player.id, now - WRONG_CODE.lasts):
        await WRONG_CODE.add(storage, at, person)
    encounters = {
        RATED_GAME: await found.rated_games(player.id, now - RATED_GAME.lasts, lost=False),
        LOSS: await found.rated_games(player.id, now - LOSS.lasts, lost=True),
        DECLINED: await found.declines(player.id),
        WITHDREW: await found.withdrawals(player.id, now - WITHDREW.lasts),
    }
    for mark, met in encounters.items():
        for other in met:
            await mark.add(
                storage,
                other.at,
                person,
                (other.platform, other.user),
                known_as=player.id if mark is LOSS else 0,
            )
