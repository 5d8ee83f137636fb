from unittest.mock import patch

import pytest

from adapters.settings import Settings
from adapters.slack.failures import USUAL_COOLDOWN
from adapters.slack.install.checks import check
from adapters.slack.install.manifest import manifest
from adapters.slack.pictures import cleanup, upload
from bot.service.platform_store import PlatformStore
from harness.slack.blocks import read
from harness.slack.server import UPLOAD_URL
from harness.slack.workspace import Room
from storage.errors import StorageError
from tests.steps import public, with_old_buttons
from tests.worlds.slack import has_text_board

START = "files.getUploadURLExternal"


@pytest.fixture
async def world(make_world):
    world = await make_world(uploads=True)
    world.slack.processing_looks = 2
    await world.connect()
    return world


def picture(message):
    return read(message.raw.blocks, str).picture


async def files_left(world):
    await world.platform.clean_up()
    return {key for key, file in world.workspace.files.items() if not file.is_deleted}


async def test_a_board_is_shown_once_slack_has_processed_its_picture(world):
    [board] = await world.type("alice", "play")
    assert world.workspace.files[picture(board)].channel is None
    assert len(world.slack.calls_to("files.info")) == 2


async def test_every_move_shows_a_picture_and_leaves_one_board(world, board):
    pressed = public(await world.press("alice", board, "A 4"))
    assert world.messages() == [pressed]
    typed = public(await world.type("bob", "move b"))
    assert world.messages() == [typed]
    assert len({None, *map(picture, (board, pressed, typed))}) == 4


async def test_a_game_goes_on_as_text_once_a_private_channel_removes_the_bot(world, board):
    channel = world.workspace.channel("general")
    channel.room, channel.has_bot = Room.PRIVATE, False
    [after] = await world.press("alice", board, "A 4")
    assert (after.id, has_text_board(after)) == (board.id, True)
    assert world.take_refusals() == [("conversations.info", "channel_not_found")]


async def test_a_private_page_that_is_rewritten_has_a_text_board(world):
    [page] = await world.type("alice", "rules kalah")
    [after] = await world.press("alice", page, next(c for c in page.controls if "Next" in c))
    assert (after.id, has_text_board(after)) == (page.id, True)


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
    assert world.take_refusals() == [("chat.update", "message_not_found")]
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
    world.slack.fail_next("chat.postMessage", "invalid_blocks")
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

    assert asks(mancala_slack_uploads=True)
    assert not asks()
    assert not asks(mancala_slack_uploads=True, mancala_public_url="https://m.invalid")
