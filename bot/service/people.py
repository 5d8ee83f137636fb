"""Finds or creates the stored player and place behind a request."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from zlib import crc32

from bot.games.normalise import one_line
from bot.service.refusals import player_gone
from storage.database import Database
from storage.records import Place, Player

LONGEST_NAME = 32
_FILLERS = dict.fromkeys(map(ord, "\u115f\u1160\u3164\uffa0\u2800\U0001d159"), " ")
"""They count as letters or symbols, but are drawn as blanks."""


@dataclass(frozen=True, slots=True)
class Venue:
    """Where a message goes, in the platform's own ids. A thread counts as its parent channel."""

    platform: str
    server: str
    channel: str
    thread: str = ""

    @classmethod
    def at(cls, place: Place, thread: str = "") -> "Venue":
        return cls(place.platform, place.server, place.channel, thread)


@dataclass(frozen=True, slots=True)
class Visitor:
    """A player, in the place from which they are acting."""

    player: Player
    place: Place
    thread: str = ""


class People:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    async def meet(
        self,
        venue: Venue,
        user: str,
        name: str,
        *,
        rename: bool = True,
        locale: str | None = None,
        is_present: bool = True,
    ) -> Visitor:
        """Find or create the player and place, writing only if needed. `locale` is the server's."""
        name = _visible_name(name, user)
        address = venue.platform, venue.server, venue.channel
        async with self._database.looking_up() as storage:
            known = await storage.players.find_in(*address, user)
        if known:
            player, place = known
            if (player.name == name or not rename) and not _needs_update(place, locale):
                return Visitor(player, place, venue.thread)
        async with self._database.writing() as storage:
            place = await storage.places.add(*address, locale)
            member = None if rename else await storage.players.find(place, user)
            player = member or await storage.players.add(place, user, name)
            fingerprint = await storage.keys.fingerprint(venue.platform, user)
            await storage.blocks.revive(player.id, fingerprint)
            await storage.bans.revive(player.id, fingerprint)
            # Someone who is only mentioned isn't present: they may have left the server.
            if is_present:
                await storage.players.set_left(place, player.id, has_left=False)
            await storage.ratings.relist(player.id)
        return Visitor(player, place, venue.thread)

    async def member(self, place: Place, player_id: int) -> Player:
        async with self._database.reading() as storage:
            player = await storage.players.get(place, player_id)
        if player is None:
            raise player_gone()
        return player

    async def claim_greeting(self, venue: Venue, locale: str | None) -> Place | None:
        """The place in which to greet its server, or None if that has been done before."""
        async with self._database.writing() as storage:
            place = await storage.places.add(venue.platform, venue.server, venue.channel, locale)
            return place if await storage.places.mark_greeted(place) else None

    async def servers(self, platform: str) -> dict[str, bool]:
        """Each server that is stored, and whether the bot is still in it."""
        async with self._database.reading() as storage:
            return await storage.places.servers(platform)

    async def is_reply_only(self, platform: str, server: str) -> bool:
        """Whether people play there without the bot being a member."""
        async with self._database.reading(snapshot=False) as storage:
            return await storage.places.is_reply_only(platform, server)

    async def note_presence(self, platform: str, servers: Iterable[str], *, present: bool) -> None:
        async with self._database.writing() as storage:
            for server in servers:
                await storage.places.mark_removed(
                    platform, server, None if present else self._clock()
                )


def _needs_update(place: Place, locale: str | None) -> bool:
    return place.server_removed or locale not in {None, place.server_locale}


def _visible_name(name: str, user: str) -> str:
    """The name on one line, or a stable stand-in such as "Player 0042" if it looks blank."""
    for text in (name.translate(_FILLERS), user.translate(_FILLERS) if not name.strip() else ""):
        line = one_line(text, LONGEST_NAME)
        if any(unicodedata.category(character)[0] in "LNPS" for character in line):
            return line
    return f"Player {crc32(user.encode(errors='replace')) % 10_000:04}"
