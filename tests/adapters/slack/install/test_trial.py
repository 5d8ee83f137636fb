"""`doctor --post` on Slack."""

import asyncio

import pytest

from adapters.cli.doctor import try_posting
from harness.slack.workspace import Room

STEPS = ["Post", "Edit", "Picture", "Remove"]


@pytest.fixture
def tried(capsys):
    async def run(world, channel):
        is_ok = await asyncio.to_thread(try_posting, channel, world.settings())
        return is_ok, capsys.readouterr().out.splitlines()

    return run


@pytest.fixture
async def world(make_world):
    world = await make_world(uploads=True)
    await world.connect()
    return world


@pytest.mark.parametrize("form", ["{}", " https://x.slack.com/archives/{}/p1 ", "<#{}|general>"])
async def test_every_step_is_reported_and_nothing_is_left(world, tried, form):
    is_ok, lines = await tried(world, form.format(world.workspace.channel("general").id))
    assert (is_ok, [line.partition(":")[0] for line in lines]) == (
        True,
        [f"ok    {s}" for s in STEPS],
    )
    assert (world.workspace.messages, len(world.workspace.files)) == ({}, 2)
    assert all(file.is_deleted for file in world.workspace.files.values())


async def test_a_picture_that_does_not_take_has_its_cure_and_the_board_still_goes(world, tried):
    world.slack.ignores_file_ids = True
    is_ok, lines = await tried(world, world.workspace.channel("general").id)
    assert (is_ok, [line[:4] for line in lines]) == (False, ["ok  ", "ok  ", "FAIL", "ok  "])
    assert ("/invite @mancala" in lines[2], world.workspace.messages) == (True, {})


async def test_a_missing_scope_and_a_private_channel_have_theirs(world, tried):
    _, [line] = await tried(world, world.workspace.channel("den", Room.PRIVATE, has_bot=False).id)
    assert (line.startswith("FAIL  Post: "), "/invite" in line) == (True, True)
    world.slack.scopes.remove("files:read")
    _, lines = await tried(world, world.workspace.channel("general").id)
    assert "reinstall the app" in lines[2]
    assert {reason for _, reason in world.take_refusals()} == {"channel_not_found", "missing_scope"}


async def test_with_many_workspaces_it_finds_the_channels_and_tries_a_link(make_world, tried):
    world = await make_world(oauth=True)
    await world.connect()
    for workspace in (world.workspace, other := world.slack.add_workspace()):
        await world.install(workspace)
    is_ok, lines = await tried(world, channel := other.channel("general").id)
    assert (is_ok, "Slack fetched" in lines[2]) == (True, True)
    world.slack.forwarding.clear()
    assert "MANCALA_PUBLIC_URL reaches" in (await tried(world, channel))[1][2]
    assert world.take_refusals()
