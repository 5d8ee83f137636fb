"""People who play game after game, going by nothing but what their channel shows."""

import asyncio
import re

from harness.faults.waiting import insist, within

PATIENCE = 2.0
"""Seconds before a person tries again."""


def mover_at(board):
    return re.search(r"(\w+) to move\.", board.text)[1]


def guest_at(board):
    return re.search(r"@(\w+),", board.text)[1]


def players_at(board):
    """Those on the board's own platform."""
    names = re.findall(r"(?:South|North): (\w+)", board.text)
    return [name for name in names if name in board.room.site.people]


def move_in(control):
    return control.rpartition("/")[2]


def board_offering(room, action):
    return next((board for board in reversed(room.boards()) if board.offers(action)), None)


async def turn_threads_on(stage, room):
    site, who = room.site, room.site.person()
    site.put_in_charge(room, who)

    async def ask():
        await stage.do(site.command(room, who, "settings", change="threads on"))

    sql = "SELECT 1 FROM places WHERE channel = ? AND threads"
    await insist(ask, lambda: stage.process.query(sql, room.channel.id), "threads are turned on")


async def begin_game(stage, room):
    """The board of a new game between two people, before its first move."""
    site = room.site
    host, guest = site.person(), site.person()

    async def get_on():
        if offer := board_offering(room, "accept"):
            await stage.do(site.press(offer, guest, offer.offers("accept")[0]))
        elif not room.messages:
            await stage.do(site.command(room, host, "challenge", user=guest))
            await within(PATIENCE, room.boards)

    return await insist(get_on, lambda: board_offering(room, "move"), "a game begins", pause=0.5)


class Club:
    """A host and their guests. `kind` is rated, computer or across."""

    def __init__(self, stage, site, kind, number):
        self.kind = kind
        self.home = stage.room(site)
        self.away = stage.room(stage.other_than(site)) if kind == "across" else self.home
        self._stage = stage
        self._host = site.person()
        self._dice = stage.dice(f"club {number}")

    def boards(self):
        return [board for room in dict.fromkeys((self.home, self.away)) for board in room.boards()]

    @property
    def has_finished_a_game(self):
        return any(board.offers("rematch") for board in self.boards())

    def _live(self):
        return [board for board in self.boards() if not board.offers("rematch")]

    async def play(self):
        while True:
            live, life = self._live(), self._stage.process.lives
            await self._act(live)
            await within(
                PATIENCE,
                lambda live=live, life=life: (
                    self._live() != live or self._stage.process.lives != life
                ),
            )
            await asyncio.sleep(self._dice.uniform(0, 0.3))

    async def _act(self, live):
        acts = {"move": self._move, "accept": self._accept, "join": self._join}
        choices = [(act, board) for board in live for a, act in acts.items() if board.offers(a)]
        if choices:
            act, board = self._dice.choice(choices)
            await act(board)
        elif not live:
            await self._stage.do(self._opening())

    def _opening(self):
        room, site = self.home, self.home.site
        if self.kind == "computer":
            level = self._dice.choice(("easy", "medium"))
            return site.command(room, self._host, "play", level=level, side="random")
        if self.kind == "across":
            return site.command(room, self._host, "open")
        # A new guest each time, as a pair may play only so many rated games a day.
        return site.command(room, self._host, "challenge", user=site.person())

    async def _accept(self, board):
        site, guest = board.room.site, guest_at(board)
        presses = [site.press(board, guest, board.offers("accept")[0]) for _ in range(2)]
        if self._dice.random() < 0.2:
            presses.append(site.press(board, self._host, board.offers("cancel")[0]))
        await self._race("accepts", presses)

    async def _join(self, board):
        site, code = self.away.site, re.search(r"join (\w{4}-\w{4})", board.text)[1]
        joins = [site.command(self.away, site.person(), "join", code=code) for _ in range(2)]
        await self._race("joins", joins)
        if self._dice.random() < 0.2:
            # It may be a stray copy of a table that has been taken, which only a press shows up.
            site = board.room.site
            await self._stage.do(site.press(board, site.person(), board.offers("cancel")[0]))

    async def _move(self, board):
        site, who, moves = board.room.site, mover_at(board), board.offers("move")
        chosen, luck = self._dice.choice(moves), self._dice.random()
        revision = int(chosen.split("/")[3])
        if luck < 0.12 and revision > 8:
            await self._resign(board, site.press(board, who, chosen))
        elif luck > 0.85:
            typed = site.command(board.room, who, "move", move=move_in(chosen), number=board.game)
            await self._stage.do(typed)
        elif luck > 0.7:
            both = chosen, self._dice.choice(moves)
            await self._race("presses", [site.press(board, who, move) for move in both])
        else:
            await self._stage.do(site.press(board, who, chosen))

    async def _resign(self, board, last_move):
        """Everyone at the board at once, and perhaps against a move."""
        site, button = board.room.site, board.offers("ask-resign")[0]
        asks = [site.press(board, who, button) for who in players_at(board)]
        await self._stage.do(*asks)
        await within(PATIENCE, lambda: all(ask.replies for ask in asks))
        acts = [
            site.press(question, ask.who, control)
            for ask in asks
            for question in ask.replies[:1]
            for control in question.offers("resign")
        ]
        self._stage.tally["simultaneous resignations"] += len(acts) > 1
        await self._race(None, acts + [last_move] * (self._dice.random() < 0.3))

    async def _race(self, kind, acts):
        self._dice.shuffle(acts)
        await self._stage.do(*acts)
        if kind:
            self._stage.tally[f"simultaneous {kind}"] += 1
