import asyncio
import io
import os
from types import SimpleNamespace

import pytest
from aiohttp import web

from adapters import env_file
from adapters.cli.commands import run
from adapters.errors import OperatorError
from adapters.settings import Settings, load_settings
from harness.discord.server import TOKEN, LoopbackDiscord
from harness.slack.server import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET, LoopbackSlack


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.fixture
async def discord():
    server = LoopbackDiscord()
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
async def setup(file, discord, monkeypatch, capsys):
    """Runs the command with those answers piped in, against loopback platforms."""
    slack = LoopbackSlack()
    await slack.start()
    monkeypatch.setenv("DISCORD_API_URL", discord.api_url)
    monkeypatch.setenv("SLACK_API_URL", slack.api_url)

    async def answer(*answers):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        status = await asyncio.to_thread(run, ["setup"])
        return SimpleNamespace(status=status, shown="".join(capsys.readouterr()))

    yield answer
    await slack.stop()


async def test_both_platforms_are_set_up_from_nothing(setup, file):
    result = await setup("Both", f'DISCORD_TOKEN="{TOKEN}"', BOT_TOKEN, APP_TOKEN)
    assert (result.status, file.stat().st_mode & 0o777) == (0, 0o600)
    assert file.read_text() == (
        f"DISCORD_TOKEN={TOKEN}\nSLACK_BOT_TOKEN={BOT_TOKEN}\nSLACK_APP_TOKEN={APP_TOKEN}\n"
    )
    assert "client_id=99" in result.shown
    assert result.shown.index('"slash_commands"') < result.shown.index("SLACK_BOT_TOKEN")
    assert not [secret for secret in (TOKEN, BOT_TOKEN, APP_TOKEN) if secret in result.shown]


async def test_only_the_refused_token_is_asked_for_again(setup):
    slack = (APP_TOKEN, "xapp-wrong", "xoxb-wrong", BOT_TOKEN, APP_TOKEN)
    result = await setup("irc", "both", "", "two words", "wrong", TOKEN, *slack)
    assert (result.status, "wrong" in result.shown) == (0, False)
    settings = load_settings()
    saved = (settings.discord_token, settings.slack_bot_token, settings.slack_app_token)
    assert [each.get_secret_value() for each in saved] == [TOKEN, BOT_TOKEN, APP_TOKEN]


@pytest.mark.parametrize(("answers", "is_saved"), [([""], True), (["no", "skip"], False)])
async def test_a_token_that_cannot_be_checked_may_be_saved(setup, file, discord, answers, is_saved):
    async def a_web_page(_request):
        return web.Response(text="Sign in to the Wi-Fi")

    discord.faults += [a_web_page] * 2
    result = await setup("discord", TOKEN, *answers)
    assert ("Can't reach Discord" in result.shown, file.exists()) == (True, is_saved)


async def test_answers_that_end_early_change_nothing(setup, file):
    file.write_text("DISCORD_TOKEN=not valid")
    assert (await setup("both", TOKEN, BOT_TOKEN)).status == 2
    assert (file.read_text(), list(file.parent.iterdir())) == ("DISCORD_TOKEN=not valid", [file])


async def test_enter_keeps_a_token_and_slack_keeps_its_way_of_delivery(setup, file):
    before = (
        f"SLACK_BOT_TOKEN='{BOT_TOKEN}' # ours\nSLACK_SIGNING_SECRET={SIGNING_SECRET}\n"
        "MANCALA_PUBLIC_URL=https://m.invalid\n"
    )
    file.write_text(before)
    assert (await setup("slack", "", "")).status == 0
    assert file.read_text() == before


async def test_a_signing_secret_with_no_public_address_leads_to_socket_mode(setup, file):
    file.write_text(f"SLACK_SIGNING_SECRET={SIGNING_SECRET}")
    assert "good for Socket Mode" in (await setup("slack", BOT_TOKEN, APP_TOKEN)).shown


async def test_a_token_in_the_environment_that_would_win_is_pointed_out(setup, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "stale")
    assert "environment sets another value" in (await setup("discord", TOKEN)).shown


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_loses_nothing(file, encoding):
    before = '# 設定表\r\n\r\nA=old # mine\r\nB=\r\nKEY="x\r\nA=y"'
    file.write_bytes(before.encode(encoding))
    file.chmod(0o644)
    env_file.save(file, {"A": "1", "B": "2", "C": "3"})
    assert file.read_text("utf-8") == '# 設定表\n\n# A=old # mine\nA=1\nB=2\nKEY="x\nA=y"\nC=3\n'
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_linked_file_stays_linked(file):
    file.symlink_to(real := file.with_name("real"))
    env_file.save(file, {"A": "1"})
    assert (file.is_symlink(), real.read_text()) == (True, "A=1\n")


def test_a_full_disk_leaves_the_file_as_it_was(file, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    file.write_text("A=old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OperatorError, match="No space"):
        env_file.save(file, {"A": "1"})
    assert (file.read_text(), list(file.parent.iterdir())) == ("A=old", [file])
