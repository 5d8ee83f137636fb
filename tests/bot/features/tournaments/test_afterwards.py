"""What may and may not change once a tournament is over."""

import pytest

from bot.features.tournaments.pairing.event import Format
from bot.features.tournaments.service.reports import Reports
from bot.service.people import Venue
from tests.bot.features.tournaments.steps import FOUR, answer, beat, begin, stage, trophies, wait
from tests.rig import MINUTE
from tests.steps import confirmed
from tests.storage.formats import rewrite_in_format

PODIUM = {"alice": 1, "bob": 2, "carol": 3, "dave": 3}


async def knockout(terminal):
    """Game #3 is the final."""
    await begin(terminal, "knockout single")
    for winner, loser in (("alice", "dave"), ("bob", "carol"), ("alice", "bob")):
        await beat(terminal, winner, loser)


async def places(rig):
    asker = await rig.service.people.meet(Venue("terminal", "local", "general"), "olga", "olga")
    table = (await rig.service.use(Reports).here(asker, 1)).table
    return [(each.entrant.number, each.rank, each.points, each.tie_breaks) for each in table]


@pytest.mark.parametrize("kind", Format)
async def test_final_standings_outlast_bans_and_everyones_erasure(terminal, rig, kind):
    await begin(terminal, f"{kind} single 1m")
    await confirmed(terminal, "carol", "resign")
    await confirmed(terminal, "bob", "[id=mancala/ask-leave/1]")
    await confirmed(terminal, "carol", "[id=mancala/ask-leave/1]")
    await wait(rig, MINUTE)
    await terminal.type("olga: [id=mancala/correct/1/1/north]")
    assert stage(rig) == "finished"
    before = await places(rig)
    await confirmed(terminal, "olga", "moderate ban @dave")
    assert "is over" in (await answer(terminal, "alice: [id=mancala/leave/1]")).text
    for who in reversed(FOUR):
        await confirmed(terminal, who, "forget-me")
        assert await places(rig) == before


async def test_voiding_a_champion_takes_only_their_trophy_until_it_is_undone(terminal, rig):
    await knockout(terminal)
    before = await places(rig)
    await confirmed(terminal, "mod", "moderate void @alice")
    await wait(rig, 0)
    assert trophies(rig) == {"bob": 2, "carol": 3, "dave": 3}
    assert not any("🥇" in each.text for each in terminal.messages() if not each.private_to)
    assert "🥇" not in (await answer(terminal, "alice: stats")).text
    assert await places(rig) == before

    await confirmed(terminal, "mod", "moderate undo 1")
    await wait(rig, 0)
    assert trophies(rig) == PODIUM
    assert any("🥇 @alice" in each.text for each in terminal.messages())


async def test_beating_a_cheat_costs_no_trophy_unless_the_winner_is_voided_too(terminal, rig):
    await begin(terminal, "single", FOUR[:2])
    await beat(terminal, "alice", "bob")
    await confirmed(terminal, "mod", "moderate void @bob")
    assert trophies(rig) == {"alice": 1}
    await confirmed(terminal, "mod", "moderate void @alice")
    assert trophies(rig) == {}


async def test_a_trophy_stays_away_while_any_voiding_stands(terminal, rig):
    await knockout(terminal)
    for order in ("void #3", "void @alice server", "undo 1"):
        await confirmed(terminal, "mod", f"moderate {order}")
        assert trophies(rig) == {"bob": 2, "carol": 3, "dave": 3}
    await confirmed(terminal, "mod", "moderate undo 2")
    assert trophies(rig) == PODIUM


async def test_someone_voided_in_the_middle_gets_no_trophy_at_the_end(terminal, rig):
    await begin(terminal, "knockout single")
    await beat(terminal, "alice", "dave")
    await confirmed(terminal, "mod", "moderate void @alice")
    await beat(terminal, "bob", "carol")
    await beat(terminal, "alice", "bob")
    assert trophies(rig) == {"bob": 2, "carol": 3, "dave": 3}


@pytest.mark.parametrize("order", ["void @alice", "void #1"])
async def test_a_moderator_who_played_can_take_a_trophy_but_does_not_move_up(terminal, rig, order):
    await knockout(terminal)
    await confirmed(terminal, "bob", f"moderate {order}")
    assert trophies(rig) == {"bob": 2, "carol": 3, "dave": 3}


async def upgrade_from_format_11(terminal):
    rewrite_in_format(terminal.rig.database, 11)
    await terminal.restart()


@pytest.mark.parametrize(
    ("words", "lines", "came"),
    [
        ("kalah", ["alice: a", "bob: a", "bob: resign", "bob: [Yes]"], ["alice", "bob"]),
        ("kalah", ["alice: c", "alice: a", "alice: resign", "alice: [Yes]"], ["alice"]),
        ("kalah single", ["bob: resign", "bob: [Yes]"], ["bob"]),
        ("kalah single", ["alice: draw", "bob: draw"], ["alice", "bob"]),
        ("kalah single", ["mod: [id=mancala/correct/1/1/north]"], ["alice", "bob"]),
        ("kihin", ["bob: e"], ["bob"]),
        ("kihin", ["bob: e", "alice: c"], ["alice", "bob"]),
        ("intermedium", ["alice: move g2-f3-e2-f1-g2"], ["alice"]),
        (
            "intermedium",
            ["alice: move g2-f3-e2-f1-g2", "bob: move g7-f6-e5-d6-c5"],
            ["alice", "bob"],
        ),
    ],
)
async def test_an_upgrade_finds_who_has_come_to_a_tournament_in_progress(
    terminal, rig, words, lines, came
):
    await begin(terminal, f"knockout {words}", ("alice", "carol", "dave", "bob"))
    for line in lines:
        await terminal.type(line)
    await upgrade_from_format_11(terminal)
    sql = "SELECT user FROM entries JOIN players ON players.id = player_id WHERE showed_up"
    assert sorted(user for (user,) in rig.query(sql)) == came


async def test_an_upgrade_keeps_old_trophies_except_those_of_voided_players(terminal, rig):
    await knockout(terminal)
    await confirmed(terminal, "mod", "moderate void @alice")
    rig.query("UPDATE entries SET trophy = 1 WHERE number = 1")
    await upgrade_from_format_11(terminal)
    assert trophies(rig) == {"bob": 2, "carol": 3, "dave": 3}
    await confirmed(terminal, "mod", "moderate undo 1")
    assert trophies(rig) == PODIUM
