import asyncio
import json
import logging
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest

from adapters.cli.logs import Formatter
from adapters.cli.serve import _run_platforms
from adapters.errors import OperatorError
from adapters.http.health import Health
from adapters.http.server import serving
from adapters.settings import Settings
from storage.errors import StorageError
from tests.adapters.cli.test_commands import json_lines
from tests.storage.test_migrations import restored

A_GAME = "alice: challenge @bob south\nbob: [Accept]\nalice: c\n"


def test_a_backup_restores_to_the_moment_it_was_taken(mancala, tmp_path):
    mancala("chat", "--json", typed=A_GAME)
    assert mancala("backup", "copy").returncode == 0
    mancala("chat", "--json", typed="alice: f\n")
    for file in tmp_path.glob("db*"):
        file.unlink()
    shutil.copy(tmp_path / "copy", tmp_path / "db")
    assert mancala("doctor").returncode == 0
    [[board]] = json_lines(mancala("chat", "--json", typed="alice: a\n"))
    assert "sowed C then A" in board["text"]


def test_doctor_names_a_game_that_does_not_replay(mancala, tmp_path):
    mancala("chat", "--json", typed=A_GAME)
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE games SET moves = 'C C'")
    result = mancala("doctor")
    assert (result.returncode, "game #1 does not replay" in result.stdout) == (1, True)
    result = mancala("backup", "copy")
    assert (result.returncode, "game #1 does not replay" in result.stderr) == (2, True)
    assert (tmp_path / "copy").exists()


def test_log_lines_are_json_and_hold_no_secret():
    secrets = ["own.discord.token", "xoxb-12-ab", "xapp-1-A", "aW50ZXJ", "T1/22/hook"]
    try:
        raise OSError(f"{secrets[0]} https://discord.invalid/webhooks/1/{secrets[3]}/messages")
    except OSError:
        message = f"{secrets[1]}\n{secrets[2]} https://hooks.slack.com/actions/{secrets[4]}"
        record = logging.LogRecord("bot", logging.ERROR, "", 0, "%s", (message,), sys.exc_info())
    line = Formatter(Settings(discord_token=secrets[0]), as_json=True).format(record)
    assert (json.loads(line)["level"], "\n" in line) == ("error", False)
    assert [secret for secret in secrets if secret in line] == []


@pytest.fixture
async def get(rig):
    health = Health(rig.bot, ["terminal"])
    async with (
        serving(health.routes(), "127.0.0.1", 0) as public,
        serving(health.private_routes(), "127.0.0.1", 0) as private,
        aiohttp.ClientSession() as session,
    ):

        async def get(path, *, privately=False):
            url = f"http://127.0.0.1:{private if privately else public}{path}"
            async with session.get(url) as response:
                return response.status, await response.text()

        yield get


async def test_health_follows_the_platform_and_the_database(get, terminal, rig):
    async def failing():
        status, body = await get("/healthz")
        return status, [part for part, ok in json.loads(body)["checks"].items() if not ok]

    assert await failing() == (200, [])
    rig.chat.note_connection("terminal", online=False)
    assert await failing() == (503, ["terminal"])
    with pytest.raises(StorageError):
        async with rig.bot.database.writing() as storage:
            await storage.boards.add(99, 0, 99, "", 0)
    assert await failing() == (503, ["database", "terminal"])


async def test_metrics_are_served_only_on_the_private_address(get, terminal):
    await terminal.type("alice: help")
    assert (await get("/metrics"))[0] == 404
    _, text = await get("/metrics", privately=True)
    assert 'mancala_requests_total{outcome="done",platform="terminal"}' in text
    assert 'mancala_up{part="database"} 1.0' in text


def test_backup_refuses_a_file_that_is_not_the_bots(mancala, tmp_path):
    (tmp_path / "db").touch()
    assert (mancala("backup", "copy").returncode, (tmp_path / "copy").exists()) == (2, False)


async def test_a_token_revoked_later_stops_only_its_own_platform(rig, logged_errors):
    revoked = asyncio.Event()

    async def first():
        rig.chat.connect("first", None)
        raise OperatorError("The first token was revoked.")

    async def second():
        await revoked.wait()
        raise OperatorError("The second token was revoked.")

    platforms = {"first": SimpleNamespace(run=first), "second": SimpleNamespace(run=second)}
    running = asyncio.create_task(_run_platforms(rig.chat, platforms))
    for _ in range(10):
        await asyncio.sleep(0)
    assert (running.done(), rig.chat.scheduler.is_online("first")) == (False, False)
    assert len(logged_errors()) == 1
    revoked.set()
    with pytest.raises(OperatorError, match="second"):
        await running


def test_a_warning_about_settings_stays_off_standard_output(mancala):
    result = mancala("chat", "--json", typed="\n", MANCALA_DB="x", MANCALA_LOG_LEVEL="error")
    assert (result.stdout, "Did you mean MANCALA_DATABASE?" in result.stderr) == ("[]\n", True)


def test_serve_logs_why_it_found_no_token(mancala, tmp_path):
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=x")
    warning, refusal = mancala("serve").stderr.splitlines()
    assert json.loads(warning)["message"] == ".env.txt is not read; rename it to .env."
    assert f"there is no {tmp_path / '.env'}" in refusal


def test_an_emptied_database_stops_the_bot_and_says_what_to_do(mancala, tmp_path):
    (tmp_path / "db").touch()
    for command, status in (("doctor", 1), ("chat", 2)):
        result = mancala(command)
        assert result.returncode == status
        assert "is empty. To restore it" in result.stdout + result.stderr
    assert (tmp_path / "db").read_bytes() == b""
    assert mancala("start-afresh", "db").returncode == 0
    assert mancala("chat", "--json").returncode == 0


def test_a_database_that_is_cut_short_gets_a_cure_that_works(mancala, tmp_path):
    mancala("chat", "--json")
    database = tmp_path / "db"
    database.write_bytes(database.read_bytes()[:10_000])
    for command in ("doctor", "chat"):
        result = mancala(command)
        assert "put a backup in its place" in result.stdout + result.stderr
    assert "move it away first" in mancala("start-afresh", "db").stderr
    for file in tmp_path.glob("db*"):
        file.rename(tmp_path / f"damaged-{file.name}")
    assert mancala("start-afresh", "db").returncode == 0
    assert mancala("chat", "--json").returncode == 0


def test_doctor_names_the_copy_from_before_an_upgrade(mancala, tmp_path):
    restored(4, tmp_path)
    mancala("chat", "--json")
    result = mancala("doctor")
    assert (result.returncode, "db.format-4.backup is the copy" in result.stdout) == (0, True)
