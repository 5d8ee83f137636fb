"""Compares what people did and saw with what is stored. Each check lists what is wrong."""

import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache

from bot.assembly import FEATURES
from bot.chat.games.catalogue import presenter_of
from bot.features.play.board import figure_of, game_screen
from bot.features.play.result import final_text
from bot.games.outcome import Reason
from bot.render.scenes import text_of
from bot.service.audit import Report, audit
from bot.service.game import Game
from bot.service.limits import Limits
from bot.service.repository import GameRepository
from harness.faults.platforms import GAME_CONTROL
from storage.database import open_database
from storage.records import Board, Phase

INJECTED_ERRORS = ("storage.errors.StorageError", "bot.ai.workers.processes.SearchFailed")
ON_TIME = Reason.OUT_OF_TIME, Reason.ABANDONED


@dataclass
class Stored:
    games: dict[int, Game]
    boards: list[Board]
    audit: Report


async def read_back(database):
    async with open_database(database, read_only=True) as opened:
        repository = GameRepository(opened, time.time, Limits(), FEATURES.listeners)
        async with repository.reading() as tx:
            numbers = await tx.storage.audit.games_after(0, 1_000_000)
            games = {number: await tx.game(number) for number in numbers}
            boards = [b for number in numbers for b in await tx.storage.boards.of_game(number)]
        return Stored(games, boards, await audit(repository))


def _first_revisions(process):
    """By game, the revision at its first move. Each move until the last adds just one.

    Accepting or joining adds one before that, and a match's second game follows on from its first.
    So may a game of Kalah against the computer, whose first revision is found by counting back.
    Nobody here takes a move back, offers a draw or agrees to a rematch. `board` adds no revision,
    and a rematch offer adds one only after the end.
    """
    sql = """
        SELECT id, CASE
            WHEN leg = 2 THEN (SELECT revision + 1 FROM games WHERE id = g.other_leg_id)
            WHEN tournament_id THEN 0
            WHEN id IN (SELECT game_id FROM seats WHERE level > '')
            THEN revision - (reason IS 'resigned') - (length(moves) + 1) / 2
            ELSE 1
        END FROM games g
    """
    return dict(process.query(sql))


def _move_asked_for(act):
    """The game, the revision if it was a press, and the move."""
    match act.what.split("/"), act.what.split():
        case ["mancala", "move", game, revision, move], _:
            return int(game), int(revision), move
        case _, ["move", move, game]:
            return int(game), None, move
    return None


def moves(deployment, stored):
    """Every stored move was asked for and not refused, and every confirmed one is stored."""
    pressed, typed, confirmed, played = set(), Counter(), Counter(), Counter()
    first = _first_revisions(deployment.process)
    for act in deployment.acts:
        if asked := _move_asked_for(act):
            number, revision, move = asked
            if number not in stored.games:
                yield f"game #{number} was shown and is not stored"
            elif revision is None:
                confirmed[number, act.who, move] += act.was_told("You played")
                typed[number, act.who, move] += not act.was_surely_told("nothing changed")
            elif not act.was_surely_told("nothing changed"):
                pressed.add((number, act.who, move, revision - first[number]))
    unpressed = Counter()
    for number, game in stored.games.items():
        for ply, step in enumerate(game.history):
            if step.side is not game.computer:
                key = number, game.player(step.side).name, step.move
                played[key] += 1
                unpressed[key] += (*key, ply) not in pressed
    yield from (f"{key} is stored more often than it was asked for" for key in unpressed - typed)
    yield from (f"{key} was confirmed more often than it is stored" for key in confirmed - played)


def resignations(deployment, stored):
    for act in deployment.acts:
        if act.what.startswith("mancala/resign/") and act.was_told("You resigned"):
            game = stored.games[int(act.what.split("/")[2])]
            winner = game.outcome and game.outcome.winner
            if not winner or game.player(winner.opponent).name != act.who:
                yield f"{act.who} was told that they resigned game #{game.id}, and didn't lose it"


def _place_of(game, room):
    return next(p for p in game.places if p.channel == room.channel.id)


def _forms(figure):
    return figure.alt, str(text_of(figure.scene))


def snapshots(deployment, stored):
    """Every board that anyone saw is a moment of the stored game, and no channel went backwards."""

    @cache
    def plies(number, room):
        game, found = stored.games[number], {}
        place = _place_of(game, room)
        # An offer has South at the bottom, whoever sits there.
        found |= dict.fromkeys(_forms(presenter_of(game.variant).figure(game.variant.start)), 0)
        for ply in range(len(game.history) + 1):
            moves, in_play = game.record.moves[:ply], {"winner": None, "reason": None}
            then = Game(replace(game.record, moves=moves, phase=Phase.PLAYING, **in_play))
            found |= dict.fromkeys(_forms(figure_of(then, place)), ply)
        return found | dict.fromkeys(_forms(figure_of(game, place)), len(game.history))

    furthest = defaultdict(int)
    for seen in deployment.snapshots:
        if not (seen.figure and seen.game in stored.games):
            continue
        game, ply = stored.games[seen.game], plies(seen.game, seen.room).get(seen.figure)
        if ply is None:
            yield f"game #{game.id} was shown in a position that its moves don't reach"
        elif ply < furthest[seen.room, seen.game]:
            yield f"a board of game #{game.id} went back to an older position"
        furthest[seen.room, seen.game] = ply or 0
        is_over = seen.offers("rematch") or seen.offers("standings")
        if is_over and not (game.outcome and _has_ending(seen, game)):
            yield f"game #{game.id} was shown with another result or rating: {seen.text!r}"


def _has_ending(seen, game):
    """A mention, or the mark of Discord's small print, makes no difference."""
    if "wants a rematch" not in seen.text:
        game = Game(replace(game.record, rematch_by=None))
    shown = re.sub(r"^@\w+, |^-# |@", "", seen.text, flags=re.MULTILINE)
    return str(final_text(game, _place_of(game, seen.room), {})) in shown


def _room_of(deployment, board):
    return getattr(deployment, board.place.platform).rooms[board.place.channel]


def boards(deployment, stored):
    """Each that can be reached shows its game's last state, and the others are given up on."""
    for board in stored.boards:
        game, room = stored.games[board.game_id], _room_of(deployment, board)
        seen, screen = room.messages.get(board.message), game_screen(game, board.place, 0)
        if board.due_at is not None:
            yield f"a board of game #{game.id} is still waiting ({board.obstacle})"
        elif not room.is_reachable or board.retired:
            continue
        elif seen is None:
            yield f"game #{game.id} has a board that isn't there, on {room.platform.name}"
        elif seen.controls != [button.id for row in screen.rows for button in row]:
            yield f"game #{game.id} shows old controls"
        elif seen.offers("move") != [b.id for b in screen.buttons if "/move/" in b.id]:
            yield f"game #{game.id} offers the wrong pits"
        elif seen.figure not in (_forms(screen.figure) if screen.figure else [None]):
            yield f"game #{game.id} shows an old position"


def _reachable_rooms(deployment):
    rooms = (room for platform in deployment.platforms for room in platform.rooms.values())
    return [room for room in rooms if room.is_reachable]


def strays(deployment, stored):
    """Boards that the bot doesn't know of, each with a control that is harmless to press."""
    known = {board.message for board in stored.boards}
    return [
        (seen, (list(filter(GAME_CONTROL.match, seen.controls)) or seen.offers("step"))[-1])
        for room in _reachable_rooms(deployment)
        for seen in room.boards()
        if seen.id not in known
    ]


def spare_headings(deployment, stored):
    """A known limit: Slack can't tell that a post is a retry, and a heading has no button."""
    headings = {board.thread for board in stored.boards}
    return {
        seen.id: excuse
        for room in _reachable_rooms(deployment)
        for seen in room.messages.values()
        if seen.is_heading and seen.id not in headings
        if (excuse := room.platform.excuse_for(seen))
    }


def one_message(deployment, stored):
    """A game leaves one in each channel, besides its thread's heading.

    One that was called off leaves none, nor does a match's first, whose board the second takes.
    A finished game against the computer may have given its board to the next.
    """
    has_board = {board.game_id for board in stored.boards}
    headings = {board.thread for board in stored.boards} | set(spare_headings(deployment, stored))
    for room in _reachable_rooms(deployment):
        wanted = Counter(
            game.id
            for game in stored.games.values()
            if not (game.is_called_off or game.next_leg_id)
            if not (game.computer and game.outcome) or game.id in has_board
            if any(p.channel == room.channel.id for p in game.places)
        )
        shown = Counter(seen.game for seen in room.boards())
        for number in wanted | shown:
            if shown[number] != wanted[number]:
                yield f"game #{number} has {shown[number]} messages on {room.platform.name}"
        for seen in room.messages.values():
            if not (seen.game or seen.tournament) and seen.id not in headings:
                yield f"a message was left behind on {room.platform.name}: {seen.text!r}"


def no_loss_on_time(stored):
    """Every clock here outlasts the run."""
    for game in stored.games.values():
        if game.outcome and game.outcome.reason in {*ON_TIME, Reason.NO_SHOW, Reason.ADJUDICATED}:
            yield f"game #{game.id} ended on time: {game.outcome.reason}"


def computer(stored):
    waiting = (number for number, game in stored.games.items() if game.record.thinking)
    return [f"game #{number} is waiting for the computer" for number in waiting]


def unanswered(deployment, acts):
    """Presses of a move that neither took effect nor were explained, with no fault to excuse it.

    A doubled press needs only one answer, which may have gone to a twin that is not among `acts`.
    """
    faulted = set().union(*(platform.network.faulted for platform in deployment.platforms))
    asked = {(act.who, act.what) for act in acts}
    twins = (act for act in deployment.acts if (act.who, act.what) in asked)
    excused = {(act.who, act.what) for act in twins if act.key in faulted or act.replies}
    games = dict(deployment.process.query("SELECT id, moves FROM games"))
    first = _first_revisions(deployment.process)
    loose = sum((platform.loose_replies for platform in deployment.platforms), Counter())
    for act in acts:
        number, revision, move = _move_asked_for(act) or (None, None, None)
        if revision is not None and act.acknowledged and (act.who, act.what) not in excused:
            ply = revision - first[number]
            if games[number].split()[ply : ply + 1] != [move]:
                loose[user := act.room.platform.people[act.who].id] -= 1
                if loose[user] < 0:
                    yield f"{act.who} pressed {act.what}, and it was neither played nor refused"


def refusals(deployment, timed_notices):
    """In a lost room, an action may cause two refused writes, and a notice that falls due, one.

    Idle time must cause no others.
    """
    asked = Counter(act.room for act in deployment.acts)
    due = timed_notices.fallen_due(ON_TIME)
    for platform in deployment.platforms:
        for room in platform.rooms.values():
            most = 2 * asked[room] + due[platform.name, room.channel.id]
            if not room.is_reachable and not 0 < (n := platform.refusals_in(room)) <= most:
                yield f"{platform.name} refused {n} requests, not 1 to {most}, in a lost room"


def log(deployment, injected=INJECTED_ERRORS):
    """No secret is in it, and no error but those that were injected."""
    secrets = [secret for platform in deployment.platforms for secret in platform.secrets()]
    for line in deployment.process.log:
        yield from (f"{secret} is in the log: {line}" for secret in secrets if secret in line)
        # Python's own notes about a killed process come as plain text, and a kill may cut a line.
        if line.startswith("{") and line.endswith("}\n"):
            record = json.loads(line)
            is_injected = any(name in record.get("exception", "") for name in injected)
            is_injected |= record["message"].startswith(tuple(deployment.expected_errors))
            if record["level"] in {"error", "critical"} and not is_injected:
                yield f"an error was logged: {line}"
