"""Random joins, leaves, results, forfeits and restarts."""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.ai.workers.pool import SearchPool
from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.service.reports import Reports
from bot.service.audit import audit
from bot.service.people import Venue
from tests.conftest import CACHE_DIR
from tests.rig import DAY, Rig
from tests.worlds.terminal import TerminalWorld

LINES = {
    "join": ["[id=mancala/enter/1]"],
    "leave": ["[id=mancala/leave/1]"],
    "resign": ["resign", "[Yes]"],
    "draw": ["draw"],
    "move": ["a"],
    "forget": ["forget-me", "[Yes]"],
}
STEPS = st.tuples(
    st.sampled_from([*LINES, "resign", "resign", "wait", "restart"]), st.integers(0, 7)
)


async def in_this_process(_pool, job, _requester):
    """A worker would take a second to start after each restart."""
    return job()


@settings(max_examples=10, deadline=None)
@given(
    st.sampled_from(Format),
    st.booleans(),
    st.integers(2, 7),
    st.lists(STEPS, min_size=8, max_size=20),
)
@example(Format.SWISS, True, 5, [("join", 7), *(("resign", n % 8) for n in range(16))])
def test_it_ends_with_sound_rounds_and_points_that_add_up(kind, single, players, steps):
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(SearchPool, "in_background", in_this_process),
    ):
        asyncio.run(play(Rig(Path(folder, "db"), CACHE_DIR), kind, single, players, steps))


async def play(rig, kind, single, players, steps):
    await rig.start()
    try:
        terminal = TerminalWorld(rig)
        await terminal.connect()
        await terminal.type(f"olga: tournament new {kind} {'single' * single}")
        for number in range(players):
            await terminal.type(f"p{number}: [id=mancala/enter/1]")
        await terminal.type("olga: [id=mancala/begin/1]")
        for step, number in steps:
            await take(terminal, step, f"p{number}")
            playing = rig.query("SELECT player_id FROM seats WHERE result IS NULL")
            assert len(playing) == len(set(playing)), "nobody has two opponents at once"
        for _ in range(30):
            if rig.query("SELECT stage FROM tournaments") != [("finished",)]:
                await rig.pass_time(3 * DAY)
        await check(rig, kind)
    finally:
        await rig.stop()


async def take(terminal, step, who):
    if step == "restart":
        await terminal.restart()
    elif step == "wait":
        await terminal.rig.pass_time(DAY / 2)
    for line in LINES.get(step, ()):
        await terminal.type(f"{who}: {line}")


async def check(rig, kind):
    assert rig.query("SELECT stage FROM tournaments") == [("finished",)]
    assert (await audit(rig.service.games)).faults == []
    asker = await rig.service.people.meet(Venue("terminal", "local", "general"), "olga", "olga")
    report = await rig.service.use(Reports).here(asker, 1)
    played = [p for p in report.pairings if p.verdict in {"south", "draw", "north"}]
    assert set(Counter(frozenset((p.south, p.north)) for p in played).values()) <= {1}
    pointless = {"not-played", "bye"} if kind is Format.ROUND_ROBIN else {"not-played"}
    scoring = sum(pairing.verdict not in pointless for pairing in report.pairings)
    assert sum(standing.points for standing in report.table) == scoring
