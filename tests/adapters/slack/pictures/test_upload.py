from unittest.mock import patch

import pytest

from adapters.settings import Settings
from adapters.slack.failures import USUAL_COOLDOWN
from adapters.slack.install.checks import check
from adapters.slack.install.manifest import manifest
from adapters.slack.pictures import cleanup, upload
from bot.service.platform_store import PlatformStore
from harness.slack.blocks import read
from harness.slack.server import RATES, UPLOAD_URL
from harness.slack.workspace import Room
from storage.errors import StorageError
from tests.steps import public, recorded_moves, sow, start_game, with_old_buttons
from tests.worlds.slack import has_text_board

START = "files.getUploadURLExternal"


@pytest.fixture
async def world(make_world):
    world = await make_world(uploads=True)
    world.slack.processing_looks = 2
    await world.connect()
    return world


def picture(message):
    return next(iter(message.raw.files), None) or read(message.raw.blocks, str).picture


async def files_left(world):
    await world.platform.clean_up()
    return {key for key, file in world.workspace.files.items() if not file.is_deleted}


async def test_a_board_is_shown_once_slack_has_processed_its_picture(world):
    [board] = await world.type("alice", "play")
    assert world.workspace.files[picture(board)].channel is None
    assert len(world.slack.calls_to("files.info")) == 2


async def test_every_move_is_an_animation_in_the_same_message(world, board):
    pressed = public(await world.press("alice", board, "A 4"))
    typed = public(await world.type("bob", "move b"))
    assert (world.messages(), pressed.id, typed.id) == ([typed], board.id, board.id)
    assert len({None, *map(picture, (board, pressed, typed))}) == 4
    assert world.workspace.files[picture(typed)].content.startswith(b"GIF")
    assert typed.figure.startswith("North sowed b.")
    assert len(world.slack.calls_to("chat.postMessage")) == 1
    assert await files_left(world) == {picture(typed)}


async def test_the_bot_joins_a_public_channel_to_show_its_picture(world):
    channel = world.workspace.channel("lounge", has_bot=False)
    [board] = await world.type("alice", "play", "lounge")
    assert (has_text_board(board), bool(picture(board)), channel.has_bot) == (False, True, True)


async def test_where_it_cannot_join_boards_are_text_and_nothing_more_is_uploaded(make_world):
    world = await make_world(uploads=True)
    world.slack.scopes.remove("channels:join")
    await world.connect()
    world.workspace.channel("lounge", has_bot=False)
    [board] = await world.type("alice", "play easy", "lounge")
    [after] = await world.press("alice", board, "C 4")
    assert (has_text_board(board), has_text_board(after)) == (True, True)
    assert len(world.slack.calls_to(START)) == 1


@pytest.mark.parametrize("is_typed", [False, True])
async def test_a_picture_that_silently_fails_to_take_leaves_no_old_one(world, board, is_typed):
    world.slack.ignores_file_ids = True
    moving = world.type("alice", "move a") if is_typed else world.press("alice", board, "A 4")
    after = public(await moving)
    assert (after.id, has_text_board(after), "alice sowed A" in after.text) == (
        board.id,
        True,
        True,
    )
    assert world.workspace.files[picture(board)].is_deleted


async def test_a_dropped_connection_leaves_no_old_picture(world, board):
    world.slack.hang_up_on_next("chat.update")
    [after] = await world.press("alice", board, "A 4")
    assert (has_text_board(after), after.raw.files) == (True, ())


async def test_when_slack_refuses_edits_a_press_gets_text_at_once(world, board):
    world.slack.fail_next("chat.update", "ratelimited", status=429, retry_after=30)
    [after] = await world.press("alice", board, "A 4")
    assert (after.id, has_text_board(after)) == (board.id, True)
    uploads = len(world.slack.calls_to(START))
    [after] = await world.press("bob", after, "a 4")
    assert (has_text_board(after), len(world.slack.calls_to(START))) == (True, uploads)
    world.rig.now += 31
    [after] = await world.press("alice", after, "B 5")
    assert (has_text_board(after), len(after.raw.files)) == (False, 1)


async def test_and_a_typed_move_gets_a_private_text_board_until_the_other_catches_up(world, board):
    world.slack.fail_next("chat.update", "ratelimited", status=429, retry_after=30)
    [answer] = await world.type("alice", "move a")
    assert (answer.private_to, has_text_board(answer)) == ("alice", True)
    assert world.messages() == [board]
    await world.rig.pass_time(31)
    assert world.latest(board).figure.startswith("South sowed A")


async def test_a_busy_minute_stays_within_slacks_limits(world):
    world.slack.processing_looks = 0
    world.slack.rates = {name: rate for name, rate in RATES.items() if name != "chat.postMessage"}
    for _ in range(2):
        end = await sow(world, await start_game(world), recorded_moves("kalah", "north"))
        await world.platform.clean_up()
    assert (has_text_board(end), world.take_refusals()) == (True, [])
    world.rig.now += 2 * 60
    assert not has_text_board(await start_game(world))


async def test_turning_uploads_off_takes_the_old_picture_away(world, board):
    world.uploads = False
    await world.restart()
    world.rig.now += cleanup.REMEMBERED_FOR
    await world.platform.clean_up()
    [after] = await world.press("alice", board, "A 4")
    assert (has_text_board(after), after.raw.files) == (True, ())


async def test_a_game_goes_on_as_text_once_a_private_channel_removes_the_bot(world, board):
    channel = world.workspace.channel("general")
    channel.room, channel.has_bot = Room.PRIVATE, False
    [after] = await world.press("alice", board, "A 4")
    assert (after.id, has_text_board(after)) == (board.id, True)
    assert {*world.take_refusals()} == {("chat.update", "channel_not_found")}


async def test_each_private_page_has_its_picture_and_takes_the_place_of_the_last(world):
    [page] = await world.type("alice", "rules kalah")
    [after] = await world.press("alice", page, "Next")
    assert len({None, picture(page), picture(after)}) == 3
    assert list(world.workspace.messages) == [after.id]


async def test_a_deleted_message_frees_its_picture(world, board):
    moved = public(await world.type("alice", "board"))
    assert world.messages() == [moved]
    assert await files_left(world) == {picture(moved)}


async def test_a_message_deleted_through_its_press_frees_its_picture(world):
    [offer] = await world.type("alice", f"challenge {world.mention('bob')}")
    assert await files_left(world) == {picture(offer)}
    await world.press("alice", with_old_buttons(offer), "Cancel")
    assert (await files_left(world), world.slack.calls_to("chat.delete")) == (set(), [])


async def test_a_board_whose_id_is_unknown_has_no_picture_to_lose(world):
    world.add_private_chat("dm", "alice", "bob")
    board = public(await world.type("alice", "play easy", "dm"))
    assert has_text_board(board)
    moved = public(await world.press("alice", board, "C 4"))
    assert (moved.id, has_text_board(moved)) == (board.id, True)
    assert world.slack.calls_to(START) == []


async def test_only_the_latest_picture_of_a_board_is_kept_across_restarts(world, board):
    [pressed] = await world.press("alice", board, "A 4")
    await world.restart()
    typed, _ = await world.type("bob", "move b")
    assert len({None, *map(picture, (board, pressed, typed))}) == 4
    await world.restart()
    assert picture(pressed) not in await files_left(world)
    world.rig.now += cleanup.REMEMBERED_FOR
    assert await files_left(world) == {picture(typed)}
    assert world.rig.query("SELECT * FROM platform_records") == []


async def test_a_deleted_boards_picture_goes_too(world, board):
    del world.workspace.messages[board.id]
    await world.type("alice", "move a")
    assert {*world.take_refusals()} == {("chat.update", "message_not_found")}
    assert picture(board) not in await files_left(world)


async def test_a_private_messages_picture_goes_after_a_day(world):
    [page] = await world.type("alice", "rules kalah")
    await world.restart()
    assert await files_left(world) == {picture(page)}
    world.rig.now += cleanup.UNATTACHED_FOR
    assert await files_left(world) == set()


async def test_tidying_needs_no_prompting(make_world):
    world = await make_world(uploads=True)
    world.clean_up_every = 0.01
    await world.connect()
    [board] = await world.type("alice", "play easy")
    await world.press("alice", board, "C 4")
    await world.until(world.slack.called("files.delete"))


@pytest.mark.parametrize("step", [START, UPLOAD_URL, "files.completeUploadExternal", "files.info"])
async def test_a_failure_at_any_step_gives_way_to_text(world, board, step):
    world.slack.fail_next(step, status=503)
    [after] = await world.press("alice", board, "A 4")
    assert has_text_board(after)
    assert picture(board) not in await files_left(world)


async def test_a_file_that_slack_will_not_show_gives_way_to_text(world, board):
    world.slack.fail_next("chat.update", "invalid_arguments")
    [after] = await world.press("alice", board, "A 4")
    assert has_text_board(after)
    world.rig.now += cleanup.UNATTACHED_FOR
    assert await files_left(world) == set()


async def test_processing_is_not_waited_for_without_end(world):
    world.slack.processing_looks = 1000
    [board] = await world.type("alice", "play")
    assert has_text_board(board)
    assert len(world.slack.calls_to("files.info")) == len(upload.PAUSES)


async def test_nor_is_an_answer_that_never_comes(world):
    async with world.slack.holding(START):
        with patch.object(upload, "LONGEST_WAIT", 0):
            [board] = await world.type("alice", "play")
    assert has_text_board(board)


async def test_nothing_is_uploaded_that_could_not_be_cleared_away(world):
    with patch.object(PlatformStore, "put", side_effect=StorageError("full")):
        [board] = await world.type("alice", "play")
    assert has_text_board(board)
    assert world.slack.calls_to(UPLOAD_URL) == []


async def test_boards_are_text_for_as_long_as_a_rate_limit_lasts(world):
    world.slack.fail_next(START, "ratelimited", status=429, retry_after=30)
    pictured = []
    for wait in (0, 29, 1):
        world.rig.now += wait
        [board] = await world.type("alice", "play")
        pictured.append(picture(board) is not None)
    assert pictured == [False, False, True]


async def test_a_deletion_is_tried_again_after_a_rest(world, board):
    await world.press("alice", board, "A 4")
    world.slack.fail_next("files.delete", status=503)
    for _ in range(2):
        assert picture(board) in await files_left(world)
    world.rig.now += USUAL_COOLDOWN
    assert picture(board) not in await files_left(world)


async def test_without_the_scope_nothing_is_tried_and_the_check_says_why(make_world):
    world = await make_world(uploads=True)
    world.slack.scopes.remove("files:read")
    await world.connect()
    await world.type("alice", "play")
    assert world.slack.calls_to(START) == []
    assert "Without files:read, boards stay text." in await check(world.settings())


def test_the_manifest_asks_to_read_files_only_if_boards_are_uploaded():
    def asks(**given):
        return "files:read" in manifest(Settings(**given))["oauth_config"]["scopes"]["bot"]

    assert asks()
    assert not asks(mancala_slack_uploads=False)
    assert not asks(mancala_slack_uploads=True, mancala_public_url="https://m.invalid")


async def test_a_new_board_is_posted_once_and_keeps_its_text_until_a_picture_takes(world):
    world.slack.ignores_file_ids = True
    [board] = await world.type("alice", "play")
    assert has_text_board(board)
    assert all(read(edit["blocks"], str).figure for edit in world.slack.calls_to("chat.update"))


async def test_while_edits_fail_presses_do_not_wait_for_uploads(world, board):
    for _ in range(2):
        world.slack.fail_next("chat.update", status=503)
    [after] = await world.press("alice", board, "A 4")
    uploads = len(world.slack.calls_to(START))
    [after] = await world.press("bob", after, "a 4")
    assert (has_text_board(after), len(world.slack.calls_to(START))) == (True, uploads)
