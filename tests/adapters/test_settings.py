import os
import re
from pathlib import Path

import pytest

from adapters.configuration.oversights import oversights
from adapters.errors import OperatorError
from adapters.settings import Settings, load_settings, read_sources
from tests.conftest import ROOT


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.upper().startswith(("MANCALA", "DISCORD", "SLACK")):
            monkeypatch.delenv(name)
    return tmp_path / ".env"


@pytest.fixture(params=["file", "environment"])
def write(request, env_file, monkeypatch):
    """Sets a value in the file, or as `docker --env-file` would pass that line on."""
    monkeypatch.setenv("HOME", "/home/op")
    monkeypatch.setenv("BOTS", "/bots")
    if request.param == "environment":
        return monkeypatch.setenv
    return lambda name, written: env_file.write_text(f"{name}={written}\n", encoding="utf-8")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"]
)
def test_the_env_file_is_read_as_editors_save_it(env_file, encoding):
    text = 'DISCORD_TOKEN = "a$b" \r\n# café\r\nSLACK_BOT_TOKEN=\r\nOTHER=1\r\n'
    env_file.write_bytes(text.encode(encoding))
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "a$b"
    assert settings.slack_bot_token is None


def test_the_environment_wins(env_file, monkeypatch):
    env_file.write_text("MANCALA_DATABASE=/file")
    monkeypatch.setenv("MANCALA_DATABASE", "~/environment")
    assert load_settings().serving_database == Path.home() / "environment"


def test_terminal_chat_has_a_database_of_its_own():
    assert Settings().terminal_database != Settings().serving_database


@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=sec ret", "MANCALA_PUBLIC_URL=sec.ret", "MANCALA_DATABASE=~sec/ret"]
)
def test_a_bad_value_is_named_but_never_shown(env_file, line):
    env_file.write_text(line)
    name, value = line.split("=")
    with pytest.raises(OperatorError, match=name) as trouble:
        load_settings()
    assert value not in str(trouble.value)


@pytest.mark.parametrize("page", [".env.example", "docs/settings.md"])
def test_every_setting_is_documented(page):
    named = set(re.findall(r"\b(?:DISCORD|SLACK|MANCALA)_[A-Z_]+", (ROOT / page).read_text()))
    assert named == {name.upper() for name in Settings.model_fields}


def token():
    return load_settings().discord_token.get_secret_value()


def warnings():
    return oversights(read_sources())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"/data/m.db"', "/data/m.db"),
        (" '/data/m.db'  # the bot's", "/data/m.db"),
        ("“/data/m.db”", "/data/m.db"),
        ("/data/m.db #in /data", "/data/m.db"),
        ('"/disk #2/m.db"', "/disk #2/m.db"),
        ("/data/a#b's 100%/x$y.db", "/data/a#b's 100%/x$y.db"),
        ("$HOME/m.db", "/home/op/m.db"),
        ('"~/m.db"', "/home/op/m.db"),
        ("${BOTS}/m.db", "/bots/m.db"),
        ("%BOTS%/m.db", "/bots/m.db"),
        ("$env:BOTS/m.db", "/bots/m.db"),
        ("${NOWHERE:-/data}/m.db", "/data/m.db"),
        ("games/m.db", "games/m.db"),
        ("「/data/m.db」", "/data/m.db"),
        ("«/data/m.db»", "/data/m.db"),
        ("/data/m.db\u3000＃コメント", "/data/m.db"),
    ],
)
def test_a_path_is_the_one_that_was_meant(write, written, meant):
    write("MANCALA_DATABASE", written)
    assert load_settings().serving_database == Path(meant)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("postgres://op:hunter2@db/m", "a URL"),
        ("sqlite:///m.db", "a URL"),
        (":memory:", "in memory"),
        ("op:hunter2@db:5432/m", "a server's address"),
        ('~/"my data"/m.db', "only a part"),
        ("$NOWHERE/m.db", r"\$NOWHERE, which is not set"),
        ("$(pwd)/m.db", "shell syntax"),
        (r'"C:\bots\new\m.db"', "not Windows"),
        ('"/data/m.db', "quotes"),
        ("/data/", "names a folder"),
        ("\u202a/data/m.db", "invisible"),
        ("=/data/m.db", "stray"),
        ("/data/m.dbDISCORD_TOKEN=hunter2", "runs into DISCORD_TOKEN"),
    ],
)
def test_a_path_that_would_land_elsewhere_is_refused(write, written, cause):
    write("MANCALA_DATABASE", written)
    with pytest.raises(OperatorError, match=f"^MANCALA_DATABASE .*{cause}") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"C:\bots\new\m.db"', r"C:\bots\new\m.db"),
        (r'"C:\\bots\\m.db"', r"C:\bots\m.db"),
        (r'"\\host\bots"', r"\\host\bots"),
        ('"C:\\bots\\"', "C:\\bots\\"),
    ],
)
def test_a_windows_path_keeps_its_backslashes(env_file, written, meant):
    env_file.write_text(f'MANCALA_CACHE_DIR={written}\nOTHER=1"\n')
    assert read_sources().line_of("MANCALA_CACHE_DIR").value == meant


def test_a_hash_that_may_be_part_of_a_path_never_cuts_it_short(env_file, monkeypatch):
    env_file.write_text("\nMANCALA_DATABASE=/disk #2/m.db")
    with pytest.raises(OperatorError, match=r"quote the path \(line 2 of \.env\)"):
        load_settings()
    monkeypatch.setenv("MANCALA_DATABASE", "/disk #2/m.db")
    assert load_settings().serving_database == Path("/disk #2/m.db")


def test_games_kept_under_the_literal_name_are_not_left_behind(write, tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME/m.db").touch()
    write("MANCALA_DATABASE", "$HOME/m.db")
    with pytest.raises(OperatorError, match=r"\$HOME/m\.db, so move .* to /home/op/m\.db"):
        load_settings()


def test_a_path_in_a_named_file_is_relative_to_that_file(tmp_path, monkeypatch):
    (tmp_path / "bot").mkdir()
    (tmp_path / "bot/.env").write_text("MANCALA_DATABASE=m.db")
    monkeypatch.setenv("MANCALA_ENV_FILE", str(tmp_path / "bot/.env"))
    assert load_settings().serving_database == tmp_path / "bot/m.db"


@pytest.mark.parametrize(
    ("name", "written", "meant"),
    [
        ("MANCALA_LOG_FORMAT", "JSON", "json"),
        ("MANCALA_LOG_FORMAT", "ｊｓｏｎ.", "json"),
        ("MANCALA_LOG_LEVEL", "WARN", "warning"),
        ("MANCALA_HTTP_PORT", '"８１" # public', 81),
        ("MANCALA_HTTP_PORT", " # the usual", 8080),
        ("MANCALA_HTTP_HOST", "[::]", "::"),
        ("MANCALA_SLACK_UPLOADS", "'True'", True),
        ("SLACK_CLIENT_ID", '""', None),
    ],
)
def test_a_value_is_read_as_it_was_meant(write, name, written, meant):
    write(name, written)
    assert getattr(load_settings(), name.lower()) == meant


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=abc\n\nDISCORD_TOKEN=\n",
        b'$env:DISCORD_TOKEN = "abc";',
        b'set "DISCORD_TOKEN=abc"',
        b"export discord_token=abc",
        b"DISCORD_TOKEN: abc",
        b"DISCORD_TOKEN=Bot abc",
        b"MINE=abc\nDISCORD_TOKEN=${MINE}",
        b'DISCORD_TOKEN=abc\nKEY="one\nDISCORD_TOKEN=two\n"\n',
        b"DISCORD_TOKEN=\n" + "DISCORD_TOKEN=abc\r\n".encode("utf-16-le"),
        b"# no line end" + "DISCORD_TOKEN=abc\r\n".encode("utf-16"),
        "# あいう上\r\n".encode("utf-16") + b"DISCORD_TOKEN=abc\r\n",
        b"A=1\n" + "B=2\r\n".encode("utf-16-le") + b"\nDISCORD_TOKEN=abc",
    ],
)
def test_a_token_loads_however_its_line_was_added(env_file, content):
    env_file.write_bytes(content)
    assert (token(), warnings()) == ("abc", [])


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("MANCALA_DB", "MANCALA_DATABASE"),
        ("MANCALA_DATABASE_URL", "MANCALA_DATABASE"),
        ("MANCLA_DATABSE", "MANCALA_DATABASE"),
        ("MANCALA_CACHE", "MANCALA_CACHE_DIR"),
        ("MANCALA_PORT", "MANCALA_HTTP_PORT"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("MANCALA_DISCORD_TOKEN", "DISCORD_TOKEN"),
        ("SLACK_TOKEN", "SLACK_BOT_TOKEN"),
    ],
)
def test_a_near_miss_is_named_with_the_likely_setting(write, wrong, right):
    write(wrong, "secret")
    assert warnings() == [f"{wrong} is not a setting, and is ignored. Did you mean {right}?"]


@pytest.mark.parametrize("name", ["DATABASE_URL", "PORT", "SLACK_WEBHOOK_URL", "DISCORD_GUILD_ID"])
def test_another_programs_variable_is_left_alone(monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert warnings() == []


@pytest.mark.parametrize(
    ("file", "content", "warning"),
    [
        (".env.txt", "DISCORD_TOKEN=secret", ".env.txt is not read; rename it to .env."),
        (".env.example", "DISCORD_TOKEN=secret", ".env.example is not read"),
        (".env", "DISCORD_TOKEN=\nsecret.token", "Line 2 of .env is ignored"),
        (".env", "MANCALA_DATABASE /secret", "not MANCALA_DATABASE=value"),
        (".env", "DB_PATH=/secret", "Did you mean MANCALA_DATABASE?"),
        (".env", "DISCORD_TOKEN=secret\nDISCORD_TOKEN=secret2", "line 2 is used"),
    ],
)
def test_what_has_no_effect_is_named_but_never_shown(tmp_path, file, content, warning):
    (tmp_path / file).write_text(content)
    [given] = warnings()
    assert warning in given
    assert "secret" not in given


def test_a_copy_of_the_example_gives_no_warning(env_file):
    for file in (env_file, env_file.with_name(".env.example")):
        file.write_bytes((ROOT / ".env.example").read_bytes())
    assert warnings() == []


@pytest.mark.parametrize(
    "line",
    [
        "Environment=MANCALA_DATABASE=/data/m.db",
        'Environment="MANCALA_DATABASE=/data/m.db"',
        "ＭＡＮＣＡＬＡ_DATABASE=/data/m.db",
    ],
)
def test_a_name_is_found_however_it_is_dressed(env_file, line):
    env_file.write_text(line, "utf-8")
    assert load_settings().serving_database == Path("/data/m.db")
