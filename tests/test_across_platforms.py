import pytest

from tests.rig import DAY, HOUR
from tests.steps import code_on, pit, private, public, recorded_moves
from tests.worlds.discord import DiscordWorld
from tests.worlds.slack import SlackWorld


@pytest.fixture
async def worlds(rig):
    both = DiscordWorld(rig), SlackWorld(rig)
    for world in both:
        await world.connect()
    yield both
    for world in both:
        await world.close()


async def link(discord, slack, guest="bob", clock="2h"):
    table = public(await discord.command("alice", "open", side="south", clock=clock))
    return table, public(await slack.command(guest, "join", code=code_on(table)))


async def test_a_whole_game_between_discord_and_slack_with_a_restart_in_the_middle(worlds, rig):
    discord, slack = worlds
    slack.promote("mod")
    await slack.command("mod", "settings", change="language ja")
    guest = "@everyone"
    boards = dict(zip(worlds, await link(discord, slack, guest), strict=True))

    for number, move in enumerate(recorded_moves("kalah", "north")):
        if number == 20:
            for world in worlds:
                await world.disconnect()
            await rig.stop()
            rig.now += DAY
            await rig.start()
            for world in worlds:
                await world.connect()
        await rig.pass_time(1)
        world, who = (discord, "alice") if move.isupper() else (slack, guest)
        board = world.latest(boards[world])
        await world.press(who, board, pit(board, move))
    await rig.pass_time(HOUR)

    on_discord, on_slack = (world.latest(boards[world]) for world in worlds)
    assert "@everyone beats alice 27–21" in on_discord.text
    assert (set(on_discord.pinged) - {"alice"}, "に勝利" in on_slack.text) == (set(), True)
    assert (
        "alice 740 · 0W 1L" in private(await discord.command("alice", "leaderboard"), "alice").text
    )
    assert (
        "@everyone 1097 · 1W 0L" in private(await slack.command(guest, "leaderboard"), guest).text
    )


async def test_a_departed_servers_data_goes_after_30_days_but_its_opponents_keep_theirs(
    worlds, rig
):
    discord, slack = worlds
    await discord.command("alice", "play")
    await link(discord, slack, clock="none")
    for world, who, move in zip(worlds * 2, ["alice", "bob"] * 2, "AaCc", strict=True):
        await rig.pass_time(0)
        await world.command(who, "move", move=move, number=2)
    [(server,)] = rig.query("SELECT key FROM servers WHERE platform = 'discord'")
    await rig.chat.removed_from("discord", server)

    await rig.pass_time(29 * DAY)
    assert rig.query("SELECT count(*) FROM games") == [(2,)]
    await rig.pass_time(DAY)
    assert rig.query("SELECT id, reason FROM games") == [(2, "resigned")]
    assert rig.query("SELECT name FROM members") == [("bob",)]
    assert rig.query("SELECT platform FROM players") == [("slack",)]
    assert server.encode() not in rig.database.read_bytes()
    assert "1097 · 1W 0L" in private(await slack.command("bob", "stats"), "bob").text
