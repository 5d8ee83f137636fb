"""Finds or creates the stored player and place behind a request."""

import unicodedata
from dataclasses import dataclass

from bot.service.refusals import PlayerGone
from storage.database import Database
from storage.records import Place, Player

LONGEST_NAME = 32
_JOINER = "\u200d"  # invisible, but emoji need it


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
    def __init__(self, database: Database) -> None:
        self._database = database

    async def meet(
        self, venue: Venue, user: str, name: str, *, rename: bool = True, locale: str | None = None
    ) -> Visitor:
        """Write only when something is new. `locale` is the server's."""
        name = one_line(name, LONGEST_NAME) or user
        address = venue.platform, venue.server, venue.channel
        async with self._database.reading(snapshot=False) as store:
            known = await store.players.find_in(*address, user)
        if known:
            player, place = known
            if (player.name == name or not rename) and not _needs_update(place, locale):
                return Visitor(player, place, venue.thread)
        async with self._database.writing() as store:
            place = await store.places.add(*address, locale)
            member = None if rename else await store.players.find(place, user)
            player = member or await store.players.add(place, user, name)
        return Visitor(player, place, venue.thread)

    async def member(self, place: Place, player_id: int) -> Player:
        async with self._database.reading() as store:
            player = await store.players.get(place, player_id)
        if player is None:
            raise PlayerGone
        return player


def _needs_update(place: Place, locale: str | None) -> bool:
    return place.server_removed or locale not in {None, place.server_locale}


def one_line(text: str, longest: int) -> str:
    """Someone's text, cut to size and rid of characters that could rearrange what is around it."""
    line = " ".join(text.split())
    line = "".join(
        c for c in line if c == _JOINER or unicodedata.category(c) not in {"Cc", "Cf", "Cs"}
    ).strip()
    return line if len(line) <= longest else line[: longest - 1] + "…"
