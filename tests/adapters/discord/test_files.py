import gzip
import json

from tests.adapters.discord.steps import start_game, uploads


async def test_a_channel_that_prefers_text_gets_no_picture(world):
    world.promote("alice")
    await world.command("alice", "settings", change="board text")
    board = await start_game(world)
    assert "```" in board.raw.content
    assert uploads(world) == []


async def test_an_export_is_attached_to_a_private_message(world):
    (note,) = await world.command("alice", "export")
    assert note.private_to == "alice"
    assert [each["filename"] for each in note.raw.attachments] == ["mancala-export.json"]
    (content,) = world.downloads("alice")
    assert "alice" in str(json.loads(content))
    assert world.downloads("bob") == []


async def test_only_an_export_over_the_limit_is_compressed(world):
    await start_game(world)
    await world.command("alice", "export")
    (whole,) = world.downloads("alice")
    world.largest_file = len(whole)
    await world.command("alice", "export")
    world.largest_file -= 1
    (note,) = await world.command("alice", "export")
    _, fitting, packed = world.downloads("alice")
    assert fitting == gzip.decompress(packed) == whole
    assert note.raw.attachments[0]["filename"] == "mancala-export.json.gz"


async def test_an_export_that_cannot_be_made_to_fit_is_not_sent(world):
    world.largest_file = 10
    (sorry,) = await world.command("alice", "export")
    assert "couldn't send" in sorry.text
    assert uploads(world) == []


async def test_where_files_are_forbidden_a_direct_message_still_works(world):
    world.deny("general", "attach_files")
    (sorry,) = await world.command("alice", "export")
    assert "direct message" in sorry.text
    await world.command("alice", "export", world.add_direct("alice"))
    assert len(world.downloads("alice")) == 1
