"""The tournaments of the fault run, and what must be true of them. Each check lists its faults."""

import asyncio
from collections import Counter

from harness.faults.entrants import Club, Habits
from harness.faults.waiting import within

HABITS = Habits(moves=(1, 2), thinking=(0.0, 0.2))
"""Nobody offers a draw, so that a revision still tells how many moves have been made."""
TERMS = {"round-robin": {"single": True}, "swiss": {"single": True}, "knockout": {}}
PLAYERS = {"round-robin": 3, "swiss": 4, "knockout": 3}
ROUNDS = {"round-robin": 3, "swiss": 2, "knockout": 2}
PAIRINGS = {"round-robin": 3, "swiss": 4, "knockout": 2}
"""Besides byes."""
PLAYED = {"south", "draw", "north"}
_PAIRINGS = "SELECT id, tournament_id, round, south, north, verdict FROM pairings"


class Series:
    """One tournament after another, of one format, in a channel of its own."""

    def __init__(self, deployment, platform, kind, clock):
        self.kind = kind
        self.club = Club(deployment, deployment.room(platform), HABITS)
        self.begun = []
        self.restarts = 0
        """Of the bot, while one of them was being played."""
        self.is_last = False
        self.is_over = False
        self.pairings_seen = set()
        self._process = deployment.process
        self._terms = {"format": kind, "clock": clock, **TERMS[kind]}

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self.club.play())
            while not (self.is_last and self.begun):
                await self._hold_one()
            self.is_over = True

    async def _hold_one(self):
        club, process = self.club, self._process
        number = await club.announce(**self._terms)
        people = [club.room.platform.person() for _ in range(PLAYERS[self.kind])]
        await asyncio.gather(*(club.enter(number, who) for who in people))
        await club.begin(number)
        self.begun.append(number)
        starts = process.starts
        # No time limit here, as a bot that is killed every second may never get a worker going.
        while not await within(0.2, lambda: club.result(number)):
            self.pairings_seen.update(process.query(f"{_PAIRINGS} WHERE tournament_id = ?", number))
        self.restarts += process.starts - starts


def stuck(series):
    return [
        f"a {each.kind} on {each.club.room.platform.name} is stuck, after starting {each.begun}"
        for each in series
        if not each.is_over
    ]


def paired_once(process, series):
    """No pairing was replaced or added to, and each has had just one first game."""
    stored = process.query(_PAIRINGS)
    kept = {row[:-1] for row in stored}
    sql = "SELECT count(*) FROM games WHERE tournament_id = ? AND leg < 2 AND NOT decider"
    for each in series:
        for _, number, round_, *_ in {row[:-1] for row in each.pairings_seen} - kept:
            yield f"round {round_} of tournament #{number} was paired again"
        for number in each.begun:
            rows = [row[2:5] for row in stored if row[1] == number]
            seats = Counter((round_, who) for round_, *both in rows for who in both if who)
            if any(count > 1 for count in seats.values()):
                yield f"someone was paired twice in a round of tournament #{number}"
            found = (
                len({round_ for round_, *_ in rows}),
                sum(bool(north) for *_, north in rows),
                process.query(sql, number)[0][0],
            )
            if found != (ROUNDS[each.kind], PAIRINGS[each.kind], PAIRINGS[each.kind]):
                yield f"tournament #{number} has these rounds, pairings and first games: {found}"


def results_kept(process, series):
    """Everyone here plays, so each pairing has the result of a game. The audit checks which."""
    stored = set(process.query(_PAIRINGS))
    for each in series:
        for _, number, round_, *_, verdict in each.pairings_seen - stored:
            if verdict:
                yield f"a result in round {round_} of tournament #{number} was lost or changed"
    sql = (
        "SELECT pairings.tournament_id, verdict, phase FROM pairings"
        " LEFT JOIN games ON games.id = game_id WHERE north IS NOT NULL"
    )
    for number, verdict, phase in process.query(sql):
        if verdict not in PLAYED or phase != "finished":
            yield f"tournament #{number} has the result {verdict} for a game that is {phase}"


def posts_waiting(process):
    rows = process.query("SELECT tournament_id, kind FROM tournament_posts WHERE due_at")
    return [f"the {kind} of tournament #{number} is still waiting" for number, kind in rows]


def spare_posts(process, series):
    """A known limit: Slack can't tell that a post is a retry."""
    known = {message for (message,) in process.query("SELECT message FROM tournament_posts")}
    return {
        seen.id
        for room in (each.club.room for each in series)
        for seen in room.messages.values()
        if seen.tournament and seen.id not in known and room.platform.excuse_for(seen)
    }


def one_card_and_result(process, series):
    """One that a repeated command announced, and nobody entered, has only its card."""
    spares = spare_posts(process, series)
    sql = "SELECT tournaments.id FROM tournaments JOIN places ON places.id = place_id"
    for each in series:
        room = each.club.room
        posts = [s for s in room.messages.values() if s.tournament and s.id not in spares]
        for (number,) in process.query(f"{sql} WHERE channel = ?", room.channel.id):
            cards = [seen for seen in posts if seen.tournament == number and not seen.is_result]
            results = sum(seen.tournament == number and seen.is_result for seen in posts)
            if (len(cards), results) != (1, int(number in each.begun)):
                yield f"tournament #{number} left {len(cards)} cards and {results} results"
            elif results and "It is over." not in cards[0].text:
                yield f"tournament #{number} has an old card: {cards[0].text!r}"
        for seen in room.boards():
            if not seen.is_in_thread:
                yield f"game #{seen.game} is outside its tournament's thread"
