"""A full Swiss through a real `mancala serve`: `python -m benchmarks.tournament`. Linux only.

One is played on a loopback Discord and one on a loopback Slack, at once. Games are single, and end
after a few moves. Some people don't come, some leave and some enter late. The loopbacks throttle
no message, so the rates are the bot's own. It takes about 40 minutes.
"""

import argparse
import asyncio
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.faults import CACHE_DIR
from harness.faults import invariants
from harness.faults.deployment import Deployment, deployed
from harness.faults.entrants import Club, Habits
from harness.faults.load import GRACE_SECONDS, LIMIT
from harness.faults.platforms import Act, Platform, Snapshot
from harness.faults.players import turn_threads_on
from harness.faults.traffic import LIMITS, Traffic
from harness.faults.waiting import TIMEOUT, retry_until, until, within

PLAYERS, FEWEST_PLAYERS = 256, 8
HABITS = Habits(moves=(4, 6), thinking=(0.3, 1.0), draws=0.15)
CLOCK, FIRST_MOVE_SECONDS = "1m", 60
ONE_IN = 32
"""So many enter late, and as many don't come, and as many leave."""
JOINS_A_SECOND = 4
LOOKS_A_SECOND = 5
"""Presses of My game as a round starts, when there would otherwise be none to time."""
START_SECONDS = 5
"""A round's start runs from the last result before it until so long after it is paired."""


@dataclass
class Findings:
    figures: dict[str, object] = field(default_factory=dict)
    wrong: list[str] = field(default_factory=list)

    def note(self, name: str, figure: object, *, is_met: bool = True) -> None:
        self.figures[name] = figure if is_met else f"**{figure}**"
        if not is_met:
            self.wrong.append(f"{name}: {figure}")


class Swiss:
    """One platform's tournament, and what was seen of it."""

    def __init__(self, deployment: Deployment, platform: Platform, players: int) -> None:
        self.platform, self.traffic = platform, Traffic(platform)
        self.number, self.trf = 0, b""
        self._deployment, self._query = deployment, deployment.process.query
        self._club = Club(deployment, platform.room(), HABITS)
        self._people = [platform.person() for _ in range(players)]
        self._dice = deployment.dice(f"{platform.name} swiss")
        self._shown_at: dict[int, float] = {}
        self._early_clocks = 0
        self._in_channel: dict[str, Snapshot] = {}
        self._at_starts: list[Act] = []
        self._seconds = 0.0
        self._club.room.watchers.append(self._notice)

    def _notice(self, seen: Snapshot) -> None:
        """The bot is still waiting for the answer to this write, so can't know that it was made."""
        if not seen.is_in_thread:
            self._in_channel[seen.id] = seen
        if seen.game and seen.game not in self._shown_at:
            self._shown_at[seen.game] = time.time()
            sql = "SELECT 1 FROM games WHERE id = ? AND deadline IS NOT NULL"
            self._early_clocks += len(self._query(sql, seen.game))

    async def play(self) -> None:
        club, few = self._club, max(1, len(self._people) // ONE_IN)
        late, prompt = self._people[:few], self._people[few:]
        chosen = self._dice.sample(prompt, 2 * few)
        club.misses = {who: 1 + index % 2 for index, who in enumerate(chosen[:few])}
        club.leaves = {who: self._dice.randint(1, self._rounds_for(prompt)) for who in chosen[few:]}
        await turn_threads_on(self._deployment, club.room)
        self.number = await club.announce(format="swiss", single=True, clock=CLOCK)
        async with asyncio.TaskGroup() as tasks:
            for who in prompt:
                tasks.create_task(club.enter(self.number, who))
                await asyncio.sleep(1 / JOINS_A_SECOND)
        began = time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(club.play())
            tasks.create_task(club.begin(self.number))
            tasks.create_task(self._enter_late(late))
            await self._look_as_rounds_start(prompt)
            playing.cancel()
        await until(lambda: club.result(self.number), "the result is posted")
        self._seconds = time.monotonic() - began
        self.trf = await retry_until(
            lambda: club.press(club.result(self.number), prompt[0], "standings", "export-event"),
            lambda: self.platform.download(f"mancala-tournament-{self.number}.trf"),
            "the TRF is sent",
            pause=GRACE_SECONDS,
        )

    @staticmethod
    def _rounds_for(people: list[str]) -> int:
        return math.ceil(math.log2(len(people)))

    async def _enter_late(self, people: list[str]) -> None:
        await until(lambda: self._shown_at, "the first board is shown")
        for who in people:
            await self._club.enter(self.number, who)
            await asyncio.sleep(self._dice.uniform(0, 40))

    async def _look_as_rounds_start(self, people: list[str]) -> None:
        sql = (
            "SELECT stage, round, (SELECT count(*) FROM pairings"
            " WHERE tournament_id = tournaments.id AND verdict IS NULL)"
            " FROM tournaments WHERE id = ?"
        )
        latest, paired_at, changed_at = ("", 0, 0), 0.0, 0.0
        while (state := self._query(sql, self.number)[0])[0] != "finished":
            (_, number, undecided), now = state, time.monotonic()
            if number != latest[1]:
                paired_at = now
                print(f"{time.strftime('%X')} {self.platform.name} round {number}", file=sys.stderr)
            latest, changed_at = state, changed_at if state == latest else now
            assert now - changed_at < TIMEOUT, f"it is stuck on {self.platform.name}: {state}"
            if not undecided or now - paired_at < START_SECONDS:
                card, control = self._club.card(self.number), f"mancala/my-game/{self.number}"
                if control in card.controls:
                    act = self.platform.press(card, self._dice.choice(people), control)
                    self._at_starts.append(act)
                    await self._deployment.do(act)
            await asyncio.sleep(1 / LOOKS_A_SECOND)

    def findings(self, bbp: Path | None) -> Findings:
        found = Findings()
        self._note_what_was_played(found)
        acts = [act for act in self._deployment.acts if act.room is self._club.room]
        _note_acknowledgements(found, "in all", acts)
        _note_acknowledgements(found, "as a round starts", self._at_starts)
        self._note_clocks(found)
        kinds = Counter(
            "result" if seen.is_result else "card" if seen.tournament else "other"
            for seen in self._in_channel.values()
        )
        found.note(
            "Messages ever in the channel itself",
            ", ".join(f"{count} {kind}" for kind, count in kinds.items()),
            is_met=kinds == {"card": 1, "result": 1},
        )
        refusals = self.platform.server.refusals
        found.note("Requests refused", len(refusals), is_met=not refusals)
        found.wrong += map(str, refusals[:5])
        if bbp:
            faults = _faults_in_trf(bbp, self.trf, self._stored("rounds"))
            found.note("Faults that bbpPairings finds in the TRF", len(faults), is_met=not faults)
            found.wrong += faults
        else:
            found.note("Faults that bbpPairings finds in the TRF", "not checked")
        return found

    def _stored(self, column: str) -> int:
        return self._query(f"SELECT {column} FROM tournaments WHERE id = ?", self.number)[0][0]

    def _note_what_was_played(self, found: Findings) -> None:
        """Without each of these, the other figures would be of an easier tournament."""
        sql = "SELECT status, first_round > 1 FROM entries WHERE tournament_id = ?"
        entries = self._query(sql, self.number)
        statuses, late = Counter(status for status, _ in entries), sum(n for _, n in entries)
        found.note("Players", len(entries), is_met=len(entries) == len(self._people))
        kinds = late, statuses["no-show"], statuses["left"]
        found.note("Late, no-shows, leavers", ", ".join(map(str, kinds)), is_met=all(kinds))
        paired = self._stored("round")
        found.note("Rounds", paired, is_met=paired == self._stored("rounds"))
        sql = "SELECT reason, count(*) FROM games WHERE tournament_id = ? GROUP BY 1"
        endings = (f"{count} {reason}" for reason, count in self._query(sql, self.number))
        found.note("Games, by how they ended", ", ".join(endings))
        found.note("Minutes from Start to the result", f"{self._seconds / 60:.1f}")

    def _note_clocks(self, found: Findings) -> None:
        sql = "SELECT id, reason, ended_at FROM games WHERE tournament_id = ?"
        games = self._query(sql, self.number)
        early = self._early_clocks + sum(number not in self._shown_at for number, *_ in games)
        found.note("Clocks running before their board", early, is_met=not early)
        waits = [at - self._shown_at.get(n, at) for n, reason, at in games if reason == "no-show"]
        least = min(waits, default=0)
        found.note(
            f"Least wait for a no-show, of {FIRST_MOVE_SECONDS} s due",
            f"{least:.1f} s",
            is_met=least >= FIRST_MOVE_SECONDS,
        )


def _note_acknowledgements(found: Findings, when: str, acts: list[Act]) -> None:
    """One that never came is late."""
    times = [math.inf if act.raw.took is None else act.raw.took for act in acts]
    late = sum(took > LIMIT for took in times)
    found.note(f"Late acknowledgements {when}", f"{late} of {len(acts)}", is_met=not late and acts)
    if times:
        median, worst = 1000 * statistics.median(times), 1000 * max(times)
        found.note(f"Median and worst {when}", f"{median:.0f} ms, {worst:.0f} ms")


def _faults_in_trf(bbp: Path, trf: bytes, rounds: int) -> list[str]:
    """It exits 0 even on a wrong pairing, so anything but a heading for each round is a fault."""
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "swiss.trf").write_bytes(trf)
        command = [bbp.resolve(), "--dutch", file, "-c"]
        ran = subprocess.run(command, capture_output=True, text=True, check=False)
    lines = [line for line in (ran.stdout + ran.stderr).splitlines() if line.strip()]
    faults = [line for line in lines if not re.fullmatch(r"\S+: Round #\d+", line)]
    if ran.returncode or len(lines) - len(faults) != rounds:
        faults.append(f"it checked {len(lines) - len(faults)} rounds, and exited {ran.returncode}")
    return faults


def _report_figures(events: list[Swiss], bbp: Path | None) -> list[str]:
    found = {event.platform.name: event.findings(bbp) for event in events}
    print("| | " + " | ".join(map(str.title, found)) + " |\n|---|---|---|")
    for name in found["discord"].figures:
        print(f"| {name} | {' | '.join(str(f.figures.get(name)) for f in found.values())} |")
    return [f"{name}: {line}" for name, each in found.items() for line in each.wrong]


def _report_rates(events: list[Swiss]) -> list[str]:
    traffic, wrong = {event.platform.name: event.traffic for event in events}, []
    print("\n| Requests | In all | Most in a window | Limit | Which is |\n|---|---|---|---|---|")
    for limit in LIMITS:
        seen, name = traffic[limit.platform], f"{limit.platform.title()}: {limit.request}"
        peak, allowed = seen.peak(limit), f"{limit.most} in {limit.seconds} s"
        print(
            f"| {name} | {len(seen.arrivals[limit.request])}"
            f" | {f'**{peak}**' if peak > limit.most else peak} | {allowed}"
            f" | {limit.source}{'' if limit.is_judged else '; not judged'} |"
        )
        if limit.is_judged and peak > limit.most:
            wrong.append(f"{name}: {peak}, where the limit is {allowed}")
    return wrong


async def _run(folder: Path, players: int, seed: int, bbp: Path | None, keep: Path | None) -> bool:
    async with deployed(folder, CACHE_DIR, seed) as deployment:
        events = [Swiss(deployment, platform, players) for platform in deployment.platforms]
        with deployment.process.log_on_failure():
            await asyncio.gather(*(event.play() for event in events))
        await within(GRACE_SECONDS, lambda: all(a.raw.took is not None for a in deployment.acts))
        status, said = await deployment.process.run("doctor")
        await deployment.stop()
        for event in events if keep else ():
            (keep / f"{event.platform.name}.trf").write_bytes(event.trf)
        wrong = [*_report_figures(events, bbp), *_report_rates(events)]
        wrong += invariants.log(deployment, injected=())
    print(f"\nSeed {seed}. `mancala doctor` exited {status}.")
    wrong += [f"mancala doctor said: {said}"] if status else []
    for line in wrong:
        print(f"Missed: {line}")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=PLAYERS, help="counting late entrants")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bbp", type=Path, help="a bbpPairings binary, to check the pairings")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the TRF files")
    arguments = parser.parse_args()
    if not FEWEST_PLAYERS <= arguments.players <= PLAYERS:
        parser.error(f"--players must be from {FEWEST_PLAYERS} to {PLAYERS}")
    if arguments.bbp and not arguments.bbp.is_file():
        parser.error(f"there is no file {arguments.bbp}")
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        return 0 if asyncio.run(_run(Path(folder), **vars(arguments))) else 1


if __name__ == "__main__":
    sys.exit(main())
