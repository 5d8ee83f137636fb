from tests.rig import DAY, HOUR, MINUTE
from tests.steps import private, public, sow, start_game


def notices(world):
    return [message for message in world.messages() if "@" in message.text]


async def test_one_reminder_and_then_a_loss_on_time(world):
    board = await sow(world, await start_game(world, clock="4m"), "AaCc")
    assert "Time's up" in board.text
    await world.rig.pass_time(3 * MINUTE - 1)
    assert notices(world) == []
    await world.rig.pass_time(1)
    await world.rig.pass_time(MINUTE - 1)
    [reminder] = notices(world)
    assert (reminder.pinged, "Time runs out" in reminder.text) == (("alice",), True)
    await world.rig.pass_time(1)
    assert "bob beats alice\nalice ran out of time." in world.latest(board).text
    assert "bob 1097 (+297)" in world.latest(board).text


async def test_a_game_that_had_barely_begun_is_aborted_instead(world):
    board = await sow(world, await start_game(world), "A")
    await world.rig.pass_time(3 * DAY)
    assert "aborted" in world.latest(board).text
    assert "No games yet" in private(await world.command("bob", "stats"), "bob").text


async def test_time_while_the_bot_was_down_is_given_back(world):
    board = await sow(world, await start_game(world, clock="2h"), "AaCc")
    await world.rig.pass_time(HOUR)
    world.rig.now += 5 * DAY
    before = world.latest(board)
    await world.restart()
    assert world.latest(board).text != before.text  # it shows the later deadline
    await world.rig.pass_time(HOUR - 1)
    assert "alice to move" in world.latest(board).text
    await world.rig.pass_time(1)
    assert "ran out of time" in world.latest(board).text


async def test_games_with_no_clock_and_against_the_computer_wait_for_ever(world):
    boards = [await start_game(world, clock="none"), public(await world.command("carol", "play"))]
    await world.rig.pass_time(400 * DAY)
    assert all("to move" in world.latest(board).text for board in boards)


async def test_a_quick_game_makes_no_noise(world):
    board = await start_game(world)
    for move in "AaCc":
        await world.rig.pass_time(2 * MINUTE)
        board = await sow(world, board, move)
    assert notices(world) == []


async def test_someone_who_has_been_away_is_mentioned_once_with_the_last_move(world):
    board = await sow(world, await start_game(world), "A")
    await world.rig.pass_time(MINUTE)
    await world.command("bob", "settings", change="notices off")
    await world.rig.pass_time(HOUR)
    assert notices(world) == []

    await world.press("bob", board, "a 4")
    await world.rig.pass_time(0)
    await world.rig.pass_time(DAY)
    [notice] = notices(world)
    assert "bob sowed a.\n🔵 @alice to move." in notice.text
    assert notice.pinged == ("alice",)


async def test_a_clock_out_of_range_is_explained(world):
    for clock in ("30s", "8d"):
        answer = private(await world.command("alice", "open", clock=clock), "alice")
        assert "from 1m to 7d" in answer.text


async def test_someone_who_overlooks_an_extra_turn_is_told(world):
    await sow(world, await start_game(world), "C")
    await world.rig.pass_time(5 * MINUTE)
    assert [notice.pinged for notice in notices(world)] == [("alice",)]
