"""Which role a channel gives its champion, and who is owed it or must give it back."""

from bot.games.catalogue import VARIANTS
from bot.service.refusals import Refusal
from bot.service.service import Service
from storage.records import Place
from storage.roles import Holder


class ChampionRoles:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def role(self, place: Place) -> str | None:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.champion_roles.of(place.id)

    async def choose(self, place: Place, role: str | None) -> None:
        async with self._games.writing() as tx:
            if role and await tx.storage.champion_roles.is_used_elsewhere(place.id, role):
                raise Refusal("Another channel's champion gets that role. Pick a different one.")
            await tx.storage.champion_roles.choose(place.id, role)

    async def standing(self) -> list[tuple[Place, set[Holder], set[Holder]]]:
        """For each channel, who is owed a role and who has been given one."""
        found = []
        async with self._games.reading() as tx:
            roles = tx.storage.champion_roles
            for place in await roles.places():
                owed = await roles.deserving(place.id, VARIANTS[place.settings.default_game].game)
                found.append((place, owed, await roles.holders(place.id)))
        return found

    async def give_up_on_the_forgotten(self, place: Place) -> None:
        async with self._games.writing() as tx:
            await tx.storage.champion_roles.remove_forgotten_holders(place)

    async def note(self, place: Place, holder: Holder, *, held: bool) -> None:
        async with self._games.writing() as tx:
            roles = tx.storage.champion_roles
            await (roles.add_holder if held else roles.remove_holder)(place.id, holder)
