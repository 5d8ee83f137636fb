"""People who hold tournaments in one channel, and play brief games in them."""

import asyncio
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from harness.faults.players import RETRY_SECONDS, mover_at, players_at
from harness.faults.waiting import retry_until, until, within


@dataclass(frozen=True)
class Habits:
    moves: tuple[int, int]
    """The fewest and the most before a game is given up."""
    thinking: tuple[float, float]
    """The fewest and the most seconds before each step."""
    draws: float = 0.0
    """The share of games that are agreed drawn. The rest are resigned."""


def _revision(board):
    """None once its game is over."""
    moves = (each for each in board.controls if each.startswith("mancala/move/"))
    return next((int(each.split("/")[3]) for each in moves), None)


class Club:
    """Its members go by what the channel shows, but check on setting up in the database."""

    def __init__(self, deployment, room, habits):
        self.room = room
        self.organiser = room.platform.person()
        self.misses = {}
        """Who doesn't come to which of their games, counting from 1."""
        self.leaves = {}
        """Likewise, who leaves the tournament in the middle of one."""
        self._deployment = deployment
        self._platform = room.platform
        self._habits = habits
        self._messages = defaultdict(dict)
        """By game, the ids of those that have shown it, oldest first."""
        self._first_revisions = {}
        self._games_of = Counter()
        self._playing = set()
        self._new_games = asyncio.Queue()
        room.watchers.append(self._notice)

    def card(self, number):
        return self._post(lambda seen: seen.tournament == number and not seen.is_result)

    def result(self, number):
        return self._post(lambda seen: seen.tournament == number and seen.is_result)

    def _post(self, is_wanted):
        return next(filter(is_wanted, reversed(self.room.messages.values())), None)

    def _query(self, sql, *values):
        return self._deployment.process.query(sql, *values)

    async def announce(self, **terms):
        """Its number. One that a repeated command has left open is used first."""
        sql = (
            "SELECT tournaments.id FROM tournaments JOIN places ON places.id = place_id"
            " WHERE channel = ? AND stage = 'open'"
        )

        def still_open():
            return self._query(sql, self.room.channel.id)

        async def ask():
            if not still_open():
                act = self._platform.command(self.room, self.organiser, "tournament new", **terms)
                await self._deployment.do(act)

        [(number,), *_] = await retry_until(ask, still_open, "a tournament is announced")
        await until(lambda: self.card(number), "a tournament has a card")
        return number

    async def enter(self, number, who):
        sql = (
            "SELECT 1 FROM entries JOIN players ON players.id = player_id"
            " WHERE tournament_id = ? AND user = ?"
        )
        await retry_until(
            lambda: self.press(self.card(number), who, "enter"),
            lambda: self._query(sql, number, self._platform.people[who].id),
            f"{who} enters",
        )

    async def begin(self, number):
        await retry_until(
            lambda: self.press(self.card(number), self.organiser, "begin"),
            lambda: self._query("SELECT 1 FROM tournaments WHERE id = ? AND rounds", number),
            "a tournament starts",
        )

    async def press(self, seen, who, action, *then):
        """Then each further action, on the private screen that the one before has opened."""
        if not (seen and (controls := seen.offers(action))):
            return
        await self._deployment.do(act := self._platform.press(seen, who, controls[-1]))
        if then:
            opened = await within(
                RETRY_SECONDS, lambda: [reply for reply in act.replies if reply.offers(then[0])]
            )
            await self.press(opened[-1] if opened else None, who, *then)

    async def play(self):
        """Every game whose board appears, until this is cancelled."""
        async with asyncio.TaskGroup() as games:
            while True:
                games.create_task(self._play(*await self._new_games.get()))

    def _notice(self, seen):
        if not seen.game or _revision(seen) is None:
            return
        if seen.game not in self._first_revisions:
            self._first_revisions[seen.game] = _revision(seen)
            self._games_of.update(players_at(seen))
        self._messages[seen.game][seen.id] = None
        if seen.game not in self._playing:
            self._playing.add(seen.game)
            self._new_games.put_nowait((seen.game, players_at(seen)))

    def _board(self, game):
        """The one that is furthest on, as a fault may have left a copy."""
        shown = map(self.room.messages.get, reversed(self._messages[game]))
        live = (b for b in shown if b and b.game == game and _revision(b) is not None)
        return max(live, key=_revision, default=None)

    async def _play(self, game, players):
        dice = self._deployment.dice(f"{players} {[self._games_of[who] for who in players]}")
        length, is_drawn = dice.randint(*self._habits.moves), dice.random() < self._habits.draws
        absent = [who for who in players if self.misses.get(who) == self._games_of[who]]
        leaving = [who for who in players if self.leaves.get(who) == self._games_of[who]]
        loser = dice.choice(players)
        # A match's second game carries on from the revisions of its first.
        length += self._first_revisions[game]
        while self._board(game):
            await asyncio.sleep(dice.uniform(*self._habits.thinking))
            if not (board := self._board(game)):
                break
            if absent == [mover_at(board)] and (here := board.offers("here")):
                [north] = {*players} - {*absent}
                await self._deployment.do(self._platform.press(board, north, here[0]))
            elif absent or _revision(board) < length:
                if mover_at(board) not in absent and (moves := board.offers("move")):
                    move = self._platform.press(board, mover_at(board), dice.choice(moves))
                    await self._deployment.do(move)
            elif leaving:
                card = self._post(lambda seen: seen.tournament and seen.offers("ask-leave"))
                await self.press(card, leaving[0], "ask-leave", "leave")
            elif is_drawn:
                await self._draw(board, players)
            else:
                await self.press(board, loser, "more", "ask-resign", "resign")
            await within(RETRY_SECONDS, lambda board=board: self._board(game) is not board)
        self._playing.remove(game)

    async def _draw(self, board, players):
        if offer := re.search(r"(\w+) offers a draw", board.text):
            await self.press(board, next(who for who in players if who != offer[1]), "agree")
        else:
            await self.press(board, mover_at(board), "more", "propose")
