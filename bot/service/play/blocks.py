"""Keeps a person from being pestered: blocks, and the wait after they decline."""

from itertools import permutations

from bot.retry import Backoff
from bot.service import marks
from bot.service.clocks import DAY, MINUTE
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.refusals import OPEN_TABLE, PLAY, Countdown, Refusal
from bot.service.repository import GameRepository, Transaction
from storage.records import Phase, Place, Player

WAIT_AFTER_DECLINE = Backoff(15 * MINUTE, 365 * DAY)
MOST_WITHDRAWN = 3
"""Challenges to one person in an hour."""


class Blocks:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository

    async def block(self, visitor: Visitor, other: Player) -> tuple[Game, ...]:
        """Block the other player, and decline and return their challenges to the visitor."""
        if other.id == visitor.player.id:
            raise Refusal("You can't block yourself.")
        declined = []
        async with self._games.writing() as tx:
            await tx.storage.blocks.add(visitor.player.id, other.id)
            for game in await tx.sound_games(await tx.storage.games.open_for(other.id)):
                is_to_visitor = game.side_held_by(visitor.player) is game.host.opponent
                if game.phase is Phase.OFFERED and is_to_visitor:
                    declined.append(await tx.save(game, game.called_off(Phase.DECLINED)))
        return tuple(declined)

    async def unblock(self, visitor: Visitor, player_id: int) -> None:
        async with self._games.writing() as tx:
            await tx.storage.blocks.remove(visitor.player.id, player_id)

    async def made_by(self, visitor: Visitor) -> list[Player]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.blocks.made_by(visitor.player.id, visitor.place)

    async def who_declined(self, visitor: Visitor) -> list[Player]:
        """Who declined the visitor's challenges in the last day, as the channel doesn't say."""
        async with self._games.reading(snapshot=False) as tx:
            declines = tx.storage.declines
            return await declines.of_challenger(visitor.player.id, visitor.place, tx.now - DAY)


async def check_may_ask(tx: Transaction, asker: Visitor, there: Place, guest: Player) -> None:
    """Refuse a challenge or rematch after a block, a recent decline or many cancellations."""
    storage, asker_id = tx.storage, asker.player.id
    if await storage.blocks.exists(guest.id, asker_id):
        raise refuses_challenges(guest)  # as if they refused everyone, so the block stays private
    pair = marks.identity(asker.player, asker.place), marks.identity(guest, there)
    declined = await marks.DECLINED.times(storage, tx.now, *pair)
    if decline := await storage.declines.get(guest.id, asker_id):
        declined += [decline.at] * decline.times
    if declined:
        until = declined[-1] + WAIT_AFTER_DECLINE.delay(len(declined) - 1)
        if declined[-1] <= tx.now < until:
            raise Refusal(
                "{name} declined your last challenge. You can ask again {when}.",
                OPEN_TABLE,
                PLAY,
                name=guest,
                when=Countdown(until, tx.now),
            )
    # Each has sent a mention, and left nothing behind to decline.
    withdrawn = await marks.WITHDREW.times(storage, tx.now, *pair)
    withdrawn += await storage.declines.withdrawn(asker_id, guest.id, tx.now - marks.WITHDREW.lasts)
    if len(lately := [at for at in withdrawn if at <= tx.now]) >= MOST_WITHDRAWN:
        raise Refusal(
            "You have cancelled several challenges to {name}. You can ask again {when}.",
            OPEN_TABLE,
            PLAY,
            name=guest,
            when=Countdown(lately[-MOST_WITHDRAWN] + marks.WITHDREW.lasts, tx.now),
        )


async def clear_declines(tx: Transaction, place: Place, one: Player, other: Player) -> None:
    await tx.storage.declines.clear_between(one.id, other.id)
    for pair in permutations(marks.identity(each, place) for each in (one, other)):
        await marks.DECLINED.remove(tx.storage, *pair)


def refuses_challenges(guest: Player) -> Refusal:
    return Refusal(
        "{name} doesn't take challenges. Try `/mancala open`.", OPEN_TABLE, PLAY, name=guest
    )
