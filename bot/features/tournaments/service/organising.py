"""What a tournament's organiser, or a moderator of its channel, can do."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.features.tournaments.pairing.event import Format, Verdict
from bot.features.tournaments.service import stages
from bot.features.tournaments.service.entering import (
    TOURNAMENTS,
    live_tournament,
    not_entered,
    tournament_here,
    wrong_stage,
)
from bot.features.tournaments.service.plans import Plan
from bot.features.tournaments.service.timing import FURTHEST_START, opened
from bot.features.tournaments.service.verdicts import sides_of
from bot.features.tournaments.service.withdrawal import (
    abort,
    cancel,
    live_game,
    plays_in,
    rule,
    withdraw,
)
from bot.games.catalogue import current
from bot.games.fair import fair_starts
from bot.games.normalise import one_line
from bot.service.clocks import DAY
from bot.service.game import Game
from bot.service.people import Visitor
from bot.service.play.terms import needs_fair_start
from bot.service.refusals import Refusal
from bot.service.repository import Transaction, writing_slice
from bot.service.service import Service
from storage.records import Player
from storage.tournaments import PairingRecord, Ruling, Stage, Status, Tournament

LONGEST_NAME = 80
ABORTED_AT_ONCE = 5


@dataclass(frozen=True, slots=True)
class Official:
    """A visitor who may run a tournament, as its organiser or as a moderator."""

    visitor: Visitor
    is_moderator: bool

    def runs(self, tournament: Tournament) -> bool:
        return self.is_moderator or tournament.organiser_id == self.visitor.player.id


def corrections(tournament: Tournament, pairing: PairingRecord) -> list[Verdict]:
    """The verdicts that a pairing can be corrected to, if any."""
    # In a knockout, later rounds rest on earlier ones, and somebody must go through.
    is_knockout = tournament.format == Format.KNOCKOUT
    is_fixed = pairing.north is None or (is_knockout and pairing.round != tournament.round)
    if is_fixed or tournament.stage not in {Stage.PLAYING, Stage.FINISHED}:
        return []
    drawn = [] if is_knockout else [Verdict.DRAWN]
    return [Verdict.SOUTH_WON, *drawn, Verdict.NORTH_WON, Verdict.NOT_PLAYED]


class Organising:
    def __init__(self, service: Service) -> None:
        self._games = service.games

    async def create(
        self, organiser: Visitor, plan: Plan, language: str | None, *, manager: bool
    ) -> Tournament:
        check_may_organise(organiser, manager=manager)
        place, variant = organiser.place, current(plan.variant)
        plan = replace(plan, clock=(clock := plan.clock_in(place)))
        async with self._games.writing() as tx:
            _check(plan, tx.now)
            await tx.check_not_banned(organiser.player, place)
            if not await stages.has_room(tx, organiser.player.id, place):
                raise Refusal(
                    "You already have {most} tournaments in this channel, which is the limit.",
                    TOURNAMENTS,
                    most=stages.MOST_AT_ONCE,
                )
            tournament = Tournament(
                place=place,
                thread=organiser.thread,
                organiser_id=organiser.player.id,
                name=_checked_name(plan.name),
                asked_format=plan.format,
                format=plan.format,
                variant=variant.id,
                fair_starts=plan.fair or needs_fair_start(variant),
                single=plan.single,
                casual=plan.casual or not variant.can_be_rated(in_match=not plan.single),
                clock=clock,
                time_zone=plan.zone or place.settings.zone,
                starts_at=plan.starts_at or None,
                local_start=plan.local_start,
                weekly=plan.weekly,
                board_language=language,
            )
            return await stages.announce(tx, tournament)

    async def managed(self, tournament_id: int, official: Official) -> Tournament:
        async with self._games.reading() as tx:
            return await _managed(
                tx, await tournament_here(tx, tournament_id, official.visitor), official
            )

    async def rename(self, tournament_id: int, official: Official, name: str) -> Tournament:
        async with self._games.writing() as tx:
            tournament = await tournament_here(tx, tournament_id, official.visitor)
            renamed = replace(await _managed(tx, tournament, official), name=_checked_name(name))
            await stages.save(tx, renamed)
            return renamed

    async def set_zone(self, tournament_id: int, official: Official, zone: str) -> Tournament:
        """Change the zone in which its times are chosen and repeated. Its start stays as it is."""
        async with self._games.writing() as tx:
            tournament = await _live(tx, tournament_id, official)
            check_not_started(tournament)
            await stages.save(tx, changed := replace(tournament, time_zone=zone, local_start=None))
            return changed

    async def reschedule(
        self, tournament_id: int, official: Official, starts_at: int, local_start: str | None = None
    ) -> Tournament:
        """Change its start, or with 0 leave that to its organiser. Its players stay entered."""
        async with self._games.writing() as tx:
            tournament = await _live(tx, tournament_id, official)
            check_not_started(tournament)
            if starts_at == int(tournament.starts_at or 0):
                return tournament
            _check_start(starts_at, tx.now)
            for entry in await tx.storage.entries.of(tournament):
                if entry.checked_in:
                    await tx.storage.entries.save(replace(entry, checked_in=False))
            moved = replace(tournament, starts_at=starts_at or None, local_start=local_start)
            await stages.save(tx, moved := opened(moved, tx.now))
            return moved

    async def start(self, tournament_id: int, official: Official) -> None:
        async with self._games.writing() as tx:
            tournament = await _live(tx, tournament_id, official)
            check_not_started(tournament)
            if len(stages.ready(tournament, await tx.storage.entries.of(tournament))) < 2:
                raise Refusal("It can't start until at least two people are in.")
            await stages.start(tx, tournament)

    async def call_off(self, tournament_id: int, official: Official) -> None:
        async with self._games.writing() as tx:
            tournament = await _live(tx, tournament_id, official)
            pairings = await cancel(tx, tournament)
            if not tournament.round:
                await tx.storage.tournament_posts.retire(tournament.id, tx.now)
        # Finished games stand. If this is cut short, the rest go on as games by themselves.
        for first in range(0, len(pairings), ABORTED_AT_ONCE):
            async with writing_slice(self._games) as tx:
                for pairing in pairings[first : first + ABORTED_AT_ONCE]:
                    await abort(tx, await live_game(tx, pairing), official.visitor.player.id)

    async def remove(self, tournament_id: int, official: Official, player: Player) -> list[Game]:
        async with self._games.writing() as tx:
            tournament = await _removable(tx, tournament_id, official, player)
            return await withdraw(
                tx, tournament, player, Status.REMOVED, official.visitor.player.id
            )

    async def check_remove(self, tournament_id: int, official: Official, player: Player) -> None:
        async with self._games.reading() as tx:
            await _removable(tx, tournament_id, official, player)

    async def correct(
        self, tournament_id: int, official: Official, pairing_id: int, verdict: Verdict
    ) -> list[Game]:
        """Change a pairing's verdict, and abort and return any live game of it. Ratings stay."""
        async with self._games.writing() as tx:
            tournament = await tournament_here(tx, tournament_id, official.visitor)
            await _managed(tx, tournament, official)
            pairing = await tx.storage.pairings.get(pairing_id)
            is_ours = pairing and pairing.tournament_id == tournament_id
            if not (pairing and is_ours and verdict in corrections(tournament, pairing)):
                raise cannot_correct()
            await _check_not_own(tx, tournament, official, pairing)
            is_walkover = verdict is Verdict.NOT_PLAYED and tournament.format == Format.KNOCKOUT
            if is_walkover and await tx.storage.entries.of_player(
                tournament, official.visitor.player.id
            ):
                raise own_pairing()  # it could leave them without their next opponent
            if verdict is not Verdict.NOT_PLAYED:
                await _count_as_played(tx, tournament, pairing)
            ended = await abort(tx, await rule(tx, pairing, verdict, Ruling.CORRECTION), None)
            if tournament.stage is Stage.FINISHED:
                await stages.award_trophies(tx, tournament)
            await stages.save(tx, tournament)
            return ended


def check_may_organise(visitor: Visitor, *, manager: bool) -> None:
    if not (manager or visitor.place.settings.anyone_organises):
        raise Refusal("Only people who manage this channel can create tournaments in it.")


def check_not_started(tournament: Tournament) -> None:
    if tournament.stage not in {Stage.OPEN, Stage.CHECK_IN}:
        raise wrong_stage(tournament.stage)


def _check(plan: Plan, now: float) -> None:
    if not plan.clock:
        raise Refusal("A tournament needs a clock, from `1m` to `7d`.")
    if plan.fair and not fair_starts(plan.variant):
        raise Refusal(
            "Only standard Kalah and Avalanche have fair starts. Two-game matches are fair anyway."
        )
    _check_start(plan.starts_at, now)


def _check_start(starts_at: int, now: float) -> None:
    if 0 != starts_at <= now:
        when = datetime.fromtimestamp(starts_at, UTC)
        raise Refusal("That start is in the past: {when}", when=when)
    if starts_at > now + FURTHEST_START:
        raise Refusal(
            "A tournament can start at most {days} days from now.", days=FURTHEST_START // DAY
        )


def _checked_name(name: str) -> str:
    if (length := len(" ".join(name.split()))) > LONGEST_NAME:
        raise Refusal(
            "That name has {length} characters, and the most is {most}.",
            length=length,
            most=LONGEST_NAME,
        )
    return one_line(name, LONGEST_NAME)


async def _live(tx: Transaction, tournament_id: int, official: Official) -> Tournament:
    return await _managed(tx, await live_tournament(tx, tournament_id, official.visitor), official)


async def _managed(tx: Transaction, tournament: Tournament, official: Official) -> Tournament:
    if not official.runs(tournament):
        raise Refusal("Only its organiser or a moderator can do that.")
    if not official.is_moderator:
        await tx.check_not_banned(official.visitor.player, tournament.place)
    return tournament


async def _removable(
    tx: Transaction, tournament_id: int, official: Official, player: Player
) -> Tournament:
    tournament = await _live(tx, tournament_id, official)
    entry = await tx.storage.entries.of_player(tournament, player.id)
    if entry is None or entry.status is not Status.IN:
        raise not_entered(player)
    for pairing in await tx.storage.pairings.unsettled(tournament_id):
        if entry.number in {pairing.south, pairing.north}:
            await _check_not_own(tx, tournament, official, pairing)
    return tournament


async def _check_not_own(
    tx: Transaction, tournament: Tournament, official: Official, pairing: PairingRecord
) -> None:
    if await plays_in(tx, tournament, pairing, official.visitor.player.id):
        raise own_pairing()


async def _count_as_played(tx: Transaction, tournament: Tournament, pairing: PairingRecord) -> None:
    """Treat both players as having shown up, and bring back one who was withdrawn for not."""
    for number in sides_of(pairing).values():
        entry = replace(await tx.storage.entries.numbered(tournament, number), showed_up=True)
        forfeit = Verdict.NORTH_BY_FORFEIT if number == pairing.south else Verdict.SOUTH_BY_FORFEIT
        if pairing.verdict in {forfeit, Verdict.NOT_PLAYED}:
            status = Status.IN if entry.status is Status.NO_SHOW else entry.status
            entry = replace(entry, status=status, missed_last=False)
        await tx.storage.entries.save(entry)


def own_pairing() -> Refusal:
    return Refusal("Nobody can decide a pairing of their own. Ask a moderator who isn't playing.")


def cannot_correct() -> Refusal:
    return Refusal("That result can't be changed. In a knockout, only the latest round's can.")
