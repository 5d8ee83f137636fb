"""`doctor --post` on Discord."""

import asyncio

import pytest

from adapters.cli.doctor import try_posting
from tests.adapters.discord.test_platform import settings


async def tried(loopback, channel, capsys):
    is_ok = await asyncio.to_thread(try_posting, channel, settings(loopback))
    return is_ok, capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("form", ["{}", "https://discord.com/channels/1/{}", "<#{}>"])
async def test_every_step_is_reported_and_nothing_is_left(loopback, capsys, form):
    channel = loopback.guild.add_channel("general")
    is_ok, lines = await tried(loopback, form.format(channel.id), capsys)
    assert (is_ok, [line[:4] for line in lines], loopback.guild.messages) == (
        True,
        ["ok  "] * 4,
        {},
    )


async def test_a_failure_has_its_cure(loopback, capsys):
    channel = loopback.guild.add_channel("general")
    channel.forbidden = True
    for typed, cure in ((channel.id, "allow"), ("99999", "Copy Link"), ("general", "id or link")):
        is_ok, [line] = await tried(loopback, typed, capsys)
        assert (is_ok, line.startswith("FAIL  Post"), cure in line) == (False, True, True), line
