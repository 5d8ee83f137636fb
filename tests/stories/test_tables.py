import asyncio
import re

from tests.rig import DAY, HOUR, MINUTE
from tests.steps import browse, code_on, pits, private, public, rows_of, under_more


async def test_anyone_can_join_a_table_with_its_button(world):
    table = public(await world.command("alice", "open", side="south"))
    assert re.search("[0-9A-Z]{4}-[0-9A-Z]{4}", table.text)
    assert "the computer takes the seat" in (await browse(world, "bob", table, "More")).text
    assert "your own table" in private(await world.press("alice", table, "Join"), "alice").text
    board = public(await world.press("bob", table, "Join"))
    assert (board.id, "bob 🟥" in board.text) == (table.id, True)
    assert "under way" in private(await world.press("bob", table, "Join"), "bob").text
    answer = private(await world.command("carol", "join", code=code_on(table)), "carol")
    assert "No open table" in answer.text


async def test_a_code_links_two_channels_and_each_rating_moves_where_its_player_sits(world):
    table = public(await world.command("alice", "open", side="south"))
    await world.command(
        "bob", "join", channel="lounge", code=code_on(table).lower().replace("-", "")
    )
    for who, channel, move in zip(
        ["alice", "bob"] * 2, ["general", "lounge"] * 2, "AaCc", strict=True
    ):
        await world.rig.pass_time(0)  # a request waits only for its own channel's board
        [board] = world.messages(channel)
        assert pits(board)[0][0] in "ABab"  # each sits at the bottom of their own board
        await world.command(who, "move", channel=channel, move=move)
    waiting = world.messages("lounge")[0]
    assert [label[0] for label in waiting.slots[:6]] == list("abcdef")
    assert pits(waiting) == [] or not world.GREYS_OUT

    question = private(await world.command("bob", "resign", channel="lounge"), "bob")
    await world.press("bob", question, "Yes, resign")
    await world.rig.pass_time(0)
    here, there = world.latest(table), world.messages("lounge")[0]
    assert ("1066" in here.text, "771" in here.text) == (True, False)
    assert ("1066" in there.text, "771" in there.text) == (False, True)
    ladder = private(await world.command("bob", "leaderboard", channel="lounge"), "bob")
    assert ("🥇 bob 771 · 0W 1L ← you" in rows_of(ladder), "alice" in ladder.text) == (True, False)


async def test_of_two_people_joining_at_once_exactly_one_is_seated(world):
    table = public(await world.command("alice", "open"))
    await asyncio.gather(*(world.press(who, table, "Join") for who in ("bob", "carol")))
    assert sum(who in world.latest(table).text for who in ("bob", "carol")) == 1


async def test_the_host_can_seat_the_computer_or_cancel(world):
    table = public(await world.command("alice", "open", side="south"))
    assert "Computer plays" not in (await browse(world, "bob", table, "More")).controls
    await world.rig.pass_time(10 * MINUTE)
    assert "(Medium) 🟥" in public(await under_more(world, "alice", table, "Computer plays")).text
    table = public(await world.command("alice", "open"))
    await under_more(world, "alice", table, "Cancel the table")
    await world.rig.pass_time(20 * MINUTE)
    assert len(world.messages()) == 1


async def test_when_the_wait_ends_the_computer_sits_down_and_the_host_is_told(world):
    table = public(await world.command("alice", "open", side="north"))
    await world.rig.pass_time(15 * MINUTE - 1)
    assert "Join" in world.latest(table).controls
    await world.rig.pass_time(1)
    [board] = world.messages()
    assert "🦊 Rusty (Medium) sowed" in board.text
    assert (board.pinged, "@alice to move" in board.text) == (("alice",), True)


async def test_a_channel_can_keep_to_itself(world):
    world.promote("mod")
    await world.command("mod", "settings", channel="lounge", change="links off")
    table = public(await world.command("alice", "open"))
    answer = await world.command("bob", "join", channel="lounge", code=code_on(table))
    assert "This channel's settings" in private(answer, "bob").text
    table = public(await world.command("bob", "open", channel="lounge"))
    [(code,)] = world.rig.query("SELECT code FROM games WHERE id = ?", table.game)
    assert "join" not in table.text.partition("\n")[2]
    answer = await world.command("alice", "join", code=code)
    assert "other channel's settings" in private(answer, "alice").text


async def test_someone_too_late_for_a_table_challenges_its_host_in_one_press(world):
    table = public(await world.command("alice", "open", game="oware", clock="2h", casual=True))
    await world.press("bob", table, "Join")
    late = private(await world.press("carol", table, "Join"), "carol")
    offer = public(await world.press("carol", late, "Challenge alice"))
    assert "@alice, carol challenges you to Oware!\nCasual · 2 hours a move" in offer.text


async def test_the_wait_is_an_option_and_a_setting(world):
    world.promote("mod")
    await world.command("mod", "settings", change="wait 2h")
    usual = public(await world.command("alice", "open"))
    week = public(await world.command("bob", "open", wait="7d", clock="10m"))
    assert "10 minutes a move" in week.text
    for table, left in ((usual, 2 * HOUR), (week, 7 * DAY - 2 * HOUR)):
        await world.rig.pass_time(left - 1)
        assert "Join" in world.latest(table).controls
        await world.rig.pass_time(1)
        assert "🦊 Rusty (Medium)" in world.latest(table).text
    for wait in ("8d", "none"):
        answer = private(await world.command("alice", "open", wait=wait), "alice")
        assert "a table waits from 1m to 7d" in answer.text
