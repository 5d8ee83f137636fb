import json

import pytest

from harness.slack.blocks import read
from harness.slack.server import UPLOAD_URL


async def test_a_channel_that_prefers_text_gets_no_picture(make_world):
    world = await make_world(pictures=True)
    await world.connect()
    world.promote("alice")
    [before] = await world.type("alice", "play")
    await world.type("alice", "settings board text")
    [after] = await world.type("bob", "play")
    assert read(before.raw.blocks, str).picture
    assert read(after.raw.blocks, str).picture is None
    assert after.figure


async def test_an_export_goes_to_the_persons_conversation_with_the_bot(world):
    [note] = await world.type("alice", "export")
    [content] = world.downloads("alice")
    assert "alice" in str(json.loads(content))
    assert world.downloads("bob") == []
    assert (note.channel, note.private_to) == ("general", "alice")
    assert note.text.endswith("about you.\nmancala-export.json")
    direct = world.workspace.direct_with(world.workspace.user("alice"))
    assert read(note.raw.blocks, str).links == [f"https://loopback.invalid/archives/{direct.id}"]


@pytest.mark.parametrize(
    "step",
    [
        "conversations.open",
        "files.getUploadURLExternal",
        UPLOAD_URL,
        "files.completeUploadExternal",
    ],
)
async def test_an_upload_that_fails_at_any_step_is_owned_up_to(world, step):
    world.slack.fail_next(step, status=503)
    [sorry] = await world.type("alice", "export")
    assert "couldn't send" in sorry.text
    assert world.downloads("alice") == []
