"""Checks and logs a moderator's order, and carries out its quick part. `Voiding` does the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.features.moderation.service.orders import Moderator, Order
from bot.features.moderation.service.trophies import entries_affected
from bot.features.moderation.service.voiding import is_within, sides_within
from bot.features.tournaments.service.withdrawal import withdraw
from bot.service.game import Game
from bot.service.refusals import NoSuchGame, Refusal, player_gone, still_playing
from bot.service.repository import Transaction
from bot.service.service import Service
from storage.moderation import LogEntry, Measure
from storage.people import WHOLE_SERVER
from storage.ranking import Ladder
from storage.records import Phase, Place, Player
from storage.tournaments import Status

LOG_PAGE = 5
BANS_LISTED = 20
UNDOABLE = {Measure.VOID, Measure.RESET}


@dataclass(frozen=True, slots=True)
class Described:
    """A log entry, made or planned, with the place and people needed to put it into words."""

    entry: LogEntry
    place: Place
    moderator: Player | None
    subject: Player | None
    undoes: "Described | None" = None


class Moderation:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def preview(self, moderator: Moderator, order: Order) -> Described:
        """What the order would do. It is refused just as `give` would refuse it."""
        async with self._games.reading() as tx:
            return await _described(tx, await _checked(tx, moderator, order))

    async def give(self, moderator: Moderator, order: Order) -> tuple[int, list[Game]]:
        """Log an order and do its quick part. Returns the entry's id and the games that ended."""
        async with self._games.writing() as tx:
            entry = await _checked(tx, moderator, order)
            place = await tx.storage.places.get(entry.place_id)
            ended = [await tx.save(g, g.aborted()) for g in await _to_abort(tx, entry, place)]
            if entry.action in {Measure.BAN, Measure.UNBAN}:
                await _change_ban(tx, entry, place)
            if entry.undoes:
                await tx.storage.moderation.mark_undone(entry.undoes)
            is_slow = entry.action in {*UNDOABLE, Measure.UNDO}
            entry = replace(entry, games=len(ended), pending=is_slow)
            return await tx.storage.moderation.add(entry), ended

    async def entry(self, entry_id: int) -> Described:
        async with self._games.reading() as tx:
            entry = await tx.storage.moderation.get(entry_id)
            assert entry is not None
            return await _described(tx, entry)

    async def log(self, moderator: Moderator, page: int) -> tuple[list[Described], bool]:
        """A page of the moderation log, latest first, and whether there are more."""
        async with self._games.reading() as tx:
            place = await _reach(tx, moderator, server=moderator.of_server)
            found = await tx.storage.moderation.latest(place, (page - 1) * LOG_PAGE, LOG_PAGE + 1)
            return [await _described(tx, e) for e in found[:LOG_PAGE]], len(found) > LOG_PAGE

    async def banned(self, place: Place) -> list[Player | None]:
        async with self._games.reading(snapshot=False) as tx:
            return await tx.storage.bans.covering(place, BANS_LISTED)

    async def bans_on(self, player: Player, place: Place) -> tuple[bool, bool]:
        """Whether they are banned from this channel, and whether from its whole server."""
        async with self._games.reading(snapshot=False) as tx:
            places = set(await tx.storage.bans.on(player.id, place))
        return place.id in places, bool(places - {place.id})


async def _reach(tx: Transaction, moderator: Moderator, *, server: bool) -> Place:
    if server and not moderator.of_server:
        raise not_a_server_manager()
    place = moderator.visitor.place
    return await tx.storage.places.whole_server(place) if server else place


async def _checked(tx: Transaction, moderator: Moderator, order: Order) -> LogEntry:
    """The entry that the order would make, with the number of games that it would change."""
    place, own_id = await _reach(tx, moderator, server=order.server), moderator.visitor.player.id
    entry = LogEntry(
        place_id=place.id,
        action=order.measure,
        at=tx.now,
        moderator_id=own_id,
        for_server=moderator.of_server,
    )
    if not moderator.of_server:
        await tx.check_not_banned(moderator.visitor.player, place)
    if order.measure is Measure.UNDO:
        return await _checked_undo(tx, moderator, entry, order.number)
    if order.measure is Measure.RESET:
        if not any(await tx.storage.ranking.headcount(Ladder(place, order.ladder, 0))):
            raise Refusal("That leaderboard has no ratings to reset.")
        through = await tx.storage.moderation.last_ledger_row()
        return replace(entry, ladder=order.ladder, through=through)
    if order.measure is Measure.VOID and order.number:
        return await _checked_void(tx, moderator, entry, order.number)
    if (subject := await tx.storage.players.get(place, order.player_id)) is None:
        raise player_gone()
    # Or a channel's moderator could shut out the server's manager.
    if subject.id == own_id and not (order.measure is Measure.UNBAN and moderator.of_server):
        raise Refusal("You can't moderate yourself. Ask another moderator.")
    return await _checked_about(tx, moderator, replace(entry, subject_id=subject.id), subject)


async def _checked_about(
    tx: Transaction, moderator: Moderator, entry: LogEntry, subject: Player
) -> LogEntry:
    place = await tx.storage.places.get(entry.place_id)
    bans = await tx.storage.bans.on(subject.id, moderator.visitor.place)
    if entry.action is Measure.BAN and place.id in bans:
        raise Refusal("{name} is banned there already.", name=subject)
    if entry.action is Measure.UNBAN and place.id not in bans:
        raise _not_banned(subject, place, bans)
    if entry.action is Measure.VOID:
        games = await tx.storage.moderation.games_to_void(entry)
        if not (games or await _has_only_a_trophy(tx, entry)):
            raise nothing_to_void()
        return replace(entry, games=len(games))
    count = len(await _to_abort(tx, entry, place))
    if entry.action is Measure.ABORT and not count:
        raise Refusal("They have no game or offer there that you can abort.")
    return replace(entry, games=count)


async def _has_only_a_trophy(tx: Transaction, entry: LogEntry) -> bool:
    """Whether the subject holds a trophy. Its games may be void already, if both sides cheated."""
    return any(each.trophy for each in await entries_affected(tx, entry))


async def _checked_void(
    tx: Transaction, moderator: Moderator, entry: LogEntry, game_id: int
) -> LogEntry:
    game, visitor = await tx.game(game_id), moderator.visitor
    reach = await _reach(tx, moderator, server=moderator.of_server)
    if not (places := [place for place in game.places if is_within(place, reach)]):
        raise NoSuchGame(game_id)
    if game.phase is Phase.PLAYING:
        raise still_playing()
    side = game.side_held_by(visitor.player)
    if side and game.outcome and game.outcome.winner is side.opponent:
        raise Refusal("Nobody can void their own loss. Ask another moderator.")
    if not sides_within(game, reach):
        raise nothing_to_void()
    place = places[0] if len(places) == 1 else reach
    return replace(entry, place_id=place.id, game=game_id, games=1)


async def _checked_undo(
    tx: Transaction, moderator: Moderator, entry: LogEntry, entry_id: int
) -> LogEntry:
    old, visitor = await tx.storage.moderation.get(entry_id), moderator.visitor
    place = old and await tx.storage.places.get(old.place_id)
    if not (old and place) or place.server_id != visitor.place.server_id:
        raise nothing_to_undo()
    if (place.id != visitor.place.id or old.for_server) and not moderator.of_server:
        raise not_a_server_manager()
    if old.action not in UNDOABLE or old.undone:
        raise nothing_to_undo()
    own_id = visitor.player.id
    is_theirs = old.subject_id == own_id or await tx.storage.moderation.voided_a_win_of(
        old.id, own_id
    )
    if is_theirs and old.moderator_id != own_id:
        raise Refusal("That would bring back a result of your own. Ask another moderator.")
    return replace(entry, place_id=old.place_id, undoes=old.id)


async def _to_abort(tx: Transaction, entry: LogEntry, place: Place) -> list[Game]:
    """The games to abort: only offers for a ban, and never a rated one that the moderator plays."""
    if entry.action not in {Measure.BAN, Measure.ABORT} or entry.subject_id is None:
        return []
    found = []
    for game in await tx.sound_games(await tx.storage.games.open_for(entry.subject_id)):
        is_own = any(s.player and s.player.id == entry.moderator_id for s in game.record.seats)
        is_spared = entry.action is Measure.BAN or (is_own and not game.unrated)
        if any(is_within(each, place) for each in game.places) and not (game.turn and is_spared):
            found.append(game)
    return found


async def _change_ban(tx: Transaction, entry: LogEntry, place: Place) -> None:
    subject = await tx.storage.players.get(place, entry.subject_id or 0)
    assert subject is not None
    if entry.action is Measure.BAN:
        for tournament in await tx.storage.tournaments.entered_by(subject.id, place):
            await withdraw(tx, tournament, subject, Status.REMOVED, by=entry.moderator_id)
        fingerprint = await tx.storage.keys.fingerprint(place.platform, subject.user)
        await tx.storage.bans.add(place, subject.id, fingerprint)
    else:
        await tx.storage.bans.remove(place, subject.id)
    await tx.storage.ratings.relist(subject.id)


async def _described(tx: Transaction, entry: LogEntry) -> Described:
    place = await tx.storage.places.get(entry.place_id)
    moderator = await tx.storage.players.get(place, entry.moderator_id or 0)
    subject = await tx.storage.players.get(place, entry.subject_id or 0)
    undone = await tx.storage.moderation.get(entry.undoes) if entry.undoes else None
    return Described(
        entry, place, moderator, subject, await _described(tx, undone) if undone else None
    )


def not_a_server_manager() -> Refusal:
    return Refusal("Only an admin can do that for all channels.")


def nothing_to_void() -> Refusal:
    return Refusal("There is no result there that still counts and that you can void.")


def nothing_to_undo() -> Refusal:
    return Refusal("That entry isn't a voiding or a reset that still stands.")


def _not_banned(subject: Player, place: Place, other_bans: Sequence[int]) -> Refusal:
    if not other_bans:
        return Refusal("{name} isn't banned there.", name=subject)
    if place.channel == WHOLE_SERVER:
        return Refusal("{name} is banned only from this channel.", name=subject)
    return Refusal("{name} is banned from all channels, so add `server`.", name=subject)
