"""People who play game after game, going by nothing but what their channel shows."""

import asyncio
import re

from harness.faults.waiting import retry_until, until, within

RETRY_SECONDS = 2.0
"""Seconds before a person tries again."""
CLOCK, CLOCK_SECONDS = "2h", 7200
"""It outlasts the long run, so any loss on time is the bot's fault."""


def mover_at(board):
    return re.search(r"(\w+) to move\.", board.text)[1]


def guest_at(board):
    return re.search(r"@(\w+),", board.text)[1]


def players_at(board):
    """Those on the board's own platform."""
    named = re.findall(r"\w+", board.text.partition("\n")[0])
    return [name for name in named if name in board.room.platform.people]


def move_in(control):
    return control.rpartition("/")[2]


def board_offering(room, action):
    return next((board for board in reversed(room.boards()) if board.offers(action)), None)


def _is_answered(act):
    """Slack's modal opens before it has anything to say."""
    return any("Working on it" not in reply.text for reply in act.replies)


async def turn_threads_on(deployment, room):
    platform, who = room.platform, room.platform.person()
    platform.make_manager(room, who)

    async def ask():
        await deployment.do(platform.command(room, who, "settings", change="threads on"))

    sql = "SELECT 1 FROM places WHERE channel = ? AND threads"
    await retry_until(
        ask, lambda: deployment.process.query(sql, room.channel.id), "threads are turned on"
    )


async def begin_game(deployment, room, players=None, **terms):
    """The board of a new game between two people, before its first move."""
    platform, older = room.platform, set(room.messages)
    host, guest = players or (platform.person(), platform.person())

    def new_board(action):
        board = board_offering(room, action)
        return board if board and board.id not in older else None

    def has_news():
        return room.messages.keys() - older

    async def next_step():
        if offer := new_board("accept"):
            await deployment.do(platform.press(offer, guest, offer.offers("accept")[0]))
        elif not has_news():
            await deployment.do(platform.command(room, host, "challenge", user=guest, **terms))
            await within(RETRY_SECONDS, has_news)

    return await retry_until(next_step, lambda: new_board("move"), "a game begins", pause=0.5)


def board_of(room, number):
    return next((b for b in reversed(room.boards()) if b.game == number and b.offers("move")), None)


async def make_a_move(deployment, room, number):
    """The board that shows it."""
    before = await until(lambda: board_of(room, number), f"game #{number} has a board")

    async def press():
        if (board := board_of(room, number)) and board.figure == before.figure:
            move = board.offers("move")[0]
            await deployment.do(room.platform.press(board, mover_at(board), move))

    def shown():
        board = board_of(room, number)
        return board if board and board.figure != before.figure else None

    return await retry_until(press, shown, f"a move is played in game #{number}")


async def press_until_told(deployment, board, control, words, person=None):
    """The reply that the person gets, who is the mover unless given."""
    acts = []

    async def press():
        acts.append(board.room.platform.press(board, person or mover_at(board), control))
        await deployment.do(acts[-1])

    def reply():
        return next((each for act in acts for each in act.replies if words in each.text), None)

    return await retry_until(press, reply, f"{control} is answered with {words!r}")


class PlayerGroup:
    """A host and their guests. `kind` is rated, computer or across."""

    def __init__(self, deployment, platform, kind, number):
        self.kind = kind
        self.home = deployment.room(platform)
        self.away = (
            deployment.room(deployment.other_than(platform)) if kind == "across" else self.home
        )
        self._deployment = deployment
        self._host = platform.person()
        self._dice = deployment.dice(f"group {number}")
        self._rematches_offered = set()
        self._games_seen_out = False

    def boards(self):
        return [board for room in dict.fromkeys((self.home, self.away)) for board in room.boards()]

    @property
    def has_finished_a_game(self):
        """A new game against the computer takes over the last one's board, so count those too."""
        return bool(self._finished()) or self._games_seen_out

    def _finished(self):
        return [board for board in self.boards() if board.offers("rematch")]

    def _live(self):
        return [board for board in self.boards() if not board.offers("rematch")]

    async def play(self):
        while True:
            await self._offer_rematches()
            live, starts = self._live(), self._deployment.process.starts
            await self._act(live)
            await within(
                RETRY_SECONDS,
                lambda live=live, starts=starts: (
                    self._live() != live or self._deployment.process.starts != starts
                ),
            )
            await asyncio.sleep(self._dice.uniform(0, 0.3))

    async def _act(self, live):
        acts = {"move": self._move, "accept": self._accept, "join": self._join}
        choices = [(act, board) for board in live for a, act in acts.items() if board.offers(a)]
        if choices:
            act, board = self._dice.choice(choices)
            await act(board)
        elif {board.game for board in live} <= {board.game for board in self._finished()}:
            # A stray copy with no pit to press must not hold up the next game.
            self._games_seen_out |= bool(self._finished())
            await self._deployment.do(self._opening())

    async def _offer_rematches(self):
        """Only one player asks, and never against the computer, so that no rematch begins."""
        for board in self._finished() if self.kind != "computer" else ():
            platform, who = board.room.platform, players_at(board)[0]
            if board.game not in self._rematches_offered:
                self._rematches_offered.add(board.game)
                await self._deployment.do(platform.press(board, who, board.offers("rematch")[0]))

    def _opening(self):
        room, platform = self.home, self.home.platform
        if self.kind == "computer":
            level = self._dice.choice(("easy", "medium"))
            return platform.command(room, self._host, "play", level=level, side="random")
        if self.kind == "across":
            return platform.command(room, self._host, "open", clock=CLOCK)
        # A new guest each time, as a pair may play only so many rated games a day.
        return platform.command(room, self._host, "challenge", user=platform.person(), clock=CLOCK)

    async def _accept(self, board):
        platform, guest = board.room.platform, guest_at(board)
        presses = [platform.press(board, guest, board.offers("accept")[0]) for _ in range(2)]
        if self._dice.random() < 0.2:
            presses.append(platform.press(board, self._host, f"mancala/cancel/{board.game}"))
        await self._race("accepts", presses)

    async def _join(self, board):
        platform, code = self.away.platform, re.search(r"join\b.*\b(\w{4}-\w{4})", board.text)[1]
        joins = [
            platform.command(self.away, platform.person(), "join", code=code) for _ in range(2)
        ]
        await self._race("joins", joins)
        if self._dice.random() < 0.2:
            # It may be a stray copy of a table that has been taken, which only a press shows up.
            platform = board.room.platform
            await self._deployment.do(
                platform.press(board, platform.person(), board.offers("more")[0])
            )

    async def _move(self, board):
        platform, who, moves = board.room.platform, mover_at(board), board.offers("move")
        chosen, roll = self._dice.choice(moves), self._dice.random()
        revision = int(chosen.split("/")[3])
        if roll < 0.12 and revision > 8:
            await self._resign(board, platform.press(board, who, chosen))
        elif roll > 0.85:
            typed = platform.command(
                board.room, who, "move", move=move_in(chosen), number=board.game
            )
            await self._deployment.do(typed)
        elif roll > 0.7:
            both = chosen, self._dice.choice(moves)
            await self._race("presses", [platform.press(board, who, move) for move in both])
        elif roll > 0.6:
            again = platform.command(board.room, who, "board", number=board.game)
            move = platform.press(board, who, chosen)
            await self._race(None, [again] + [move] * (self._dice.random() < 0.5))
        else:
            await self._deployment.do(platform.press(board, who, chosen))

    async def _resign(self, board, last_move):
        """Everyone at the board at once, and perhaps against a move."""
        platform, button = board.room.platform, f"mancala/ask-resign/{board.game}"
        asks = [platform.press(board, who, button) for who in players_at(board)]
        await self._deployment.do(*asks)
        await within(RETRY_SECONDS, lambda: all(map(_is_answered, asks)))
        acts = [
            platform.press(question, ask.who, control)
            for ask in asks
            for question in ask.replies[-1:]
            for control in question.offers("resign")
        ]
        self._deployment.tally["simultaneous resignations"] += len(acts) > 1
        await self._race(None, acts + [last_move] * (self._dice.random() < 0.3))

    async def _race(self, kind, acts):
        self._dice.shuffle(acts)
        await self._deployment.do(*acts)
        if kind:
            self._deployment.tally[f"simultaneous {kind}"] += 1
