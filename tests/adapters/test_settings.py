import os
import re
from pathlib import Path

import pytest

from adapters.cli.oversights import oversights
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_env_file_is_read_as_editors_save_it(env_file, encoding):
    text = 'DISCORD_TOKEN = "abc" \r\n# café\r\nSLACK_BOT_TOKEN=\r\nOTHER=1\r\n'
    env_file.write_bytes(text.encode(encoding))
    settings = load_settings()
    assert settings.discord_token.get_secret_value() == "abc"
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
    return list(oversights(read_sources()))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"/data/m.db"', "/data/m.db"),
        (" '/data/m.db'  # the bot's", "/data/m.db"),
        ("/data/m.db #in /data", "/data/m.db"),
        ('"/disk #2/m.db"', "/disk #2/m.db"),
        ("/data/a#b's 100%/c$/m.db", "/data/a#b's 100%/c$/m.db"),
        ("$HOME/m.db", "/home/op/m.db"),
        ('"~/m.db"', "/home/op/m.db"),
        ("${BOTS}/m.db", "/bots/m.db"),
        ("$bots/m.db", "/bots/m.db"),
        ("games/m.db", "games/m.db"),
    ],
)
def test_a_path_is_the_one_that_was_meant(write, written, meant):
    write("MANCALA_DATABASE", written)
    assert load_settings().serving_database == Path(meant)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("postgres://op:hunter2@db/m", "plain path"),
        (":memory:", "plain path"),
        ('~/"my data"/m.db', "plain path"),
        ("=/data/m.db", "plain path"),
        ("$NOWHERE/m.db", "variable that is set"),
        ("${NOWHERE:-/data}/m.db", "variable that is set"),
        ("$env:BOTS/m.db", "variable that is set"),
        ("$(pwd)/m.db", "variable that is set"),
        ("/data/m$$.db", "variable that is set"),
        ("%BOTS%/m.db", r"write \$\{NAME\}"),
        (r".\bots\m.db", "not Windows"),
        (r'"C:\bots\new\m.db"', "remove the quotes"),
        (r"'\\host\bots\m.db'", "remove the quotes"),
        ("“/data/m.db”", "plain quotes"),
        ("/disk #2/m.db", "quote the path"),
        ("/data/m.db\u3000＃コメント", "plain #"),
        ("/data/", "names a folder"),
        ("\u202a/data/m.db", "invisible"),
        ("/data/m.dbDISCORD_TOKEN=hunter2", "holds DISCORD_TOKEN="),
    ],
)
def test_a_path_that_would_land_elsewhere_is_refused(write, written, cause):
    write("MANCALA_DATABASE", written)
    with pytest.raises(OperatorError, match=f"^MANCALA_DATABASE .*{cause}") as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("written", [r"bots\new", r"'bots\new'", r'"bots\\new"'])
def test_a_path_keeps_its_backslashes(write, tmp_path, written):
    (tmp_path / r"bots\new").mkdir(parents=True)
    write("MANCALA_CACHE_DIR", written)
    assert load_settings().mancala_cache_dir == Path(r"bots\new")


def test_a_variable_in_the_file_may_be_written_with_another(env_file):
    env_file.write_text("root=/srv\nDATA=${root}/bots\nMANCALA_DATABASE=${DATA}/m.db")
    assert load_settings().serving_database == Path("/srv/bots/m.db")


def test_an_empty_variable_hides_none_of_the_same_name(monkeypatch):
    monkeypatch.setattr(os, "environ", {"MANCALA_DATABASE": "/m.db", "mancala_database": '""'})
    assert load_settings().serving_database == Path("/m.db")


def test_games_kept_under_the_literal_name_are_not_left_behind(write, tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME/m.db").touch()
    write("MANCALA_DATABASE", "$HOME/m.db")
    with pytest.raises(OperatorError, match=r"means /home/op/m\.db, but .*\$HOME/m\.db exists"):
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
        ("MANCALA_LOG_LEVEL", "ｄｅｂｕｇ", "debug"),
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
        b"DISCORD_TOKEN=old\nDISCORD_TOKEN=abc",
        b"export discord_token=abc",
        b"DISCORD_TOKEN=Bot abc",
        b"MINE=abc\nDISCORD_TOKEN=${MINE}",
        b'KEY="one\ntwo"\nPASSED_ON_BY_DOCKER\nDISCORD_TOKEN=abc',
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


@pytest.mark.parametrize(
    "name",
    ["DATABASE_URL", "PORT", "SLACK_WEBHOOK_URL", "DISCORD_GUILD_ID", "DISCORD_CLIENT_SECRET"],
)
def test_another_programs_variable_is_left_alone(monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert warnings() == []


@pytest.mark.parametrize(
    ("file", "content", "warning"),
    [
        (".env.txt", "DISCORD_TOKEN=secret", ".env.txt is not read; rename it to .env."),
        (".env", "MANCALA_ENV_FILE=/secret", "works only in the environment"),
        (".env", "DB_PATH=/secret", "Did you mean MANCALA_DATABASE?"),
        (".env", "DATABASE_PATH=/secret", "Did you mean MANCALA_DATABASE?"),
        (".env", "SQLITE_FILE=/secret", "Did you mean MANCALA_DATABASE?"),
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
        "set MANCALA_DATABASE=/secret",
        '$env:MANCALA_DATABASE = "/secret"',
        "MANCALA_DATABASE: /secret",
        "MANCALA_DATABASE＝/secret",
        '"MANCALA_DATABASE=/secret"',
        'MANCALA_DATABASE="/secret',
        "Environment=MANCALA_DATABASE=/secret",
        'OTHER="C:\\bots\\"\nMANCALA_DATABASE=/secret\n# "',
        "secret.token",
    ],
)
def test_a_line_that_is_not_read_is_refused_by_its_number(env_file, line):
    env_file.write_text(f"# ours\n\n{line}\n", "utf-8")
    with pytest.raises(OperatorError, match=r"[Ll]ine 3 of \.env") as refusal:
        load_settings()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    "content",
    [
        "MANCALA_DATABASE=/café.db".encode("cp1252"),
        "MANCALA_DATABASE=/m.db".encode("utf-32"),
        b"# no line end" + "MANCALA_DATABASE=/m.db".encode("utf-16-le"),
        "# no line end".encode("utf-16") + b"MANCALA_DATABASE=/m.db",
    ],
)
def test_another_encoding_or_a_mixture_is_refused(env_file, content):
    env_file.write_bytes(content)
    with pytest.raises(OperatorError, match="save it as UTF-8"):
        load_settings()


def test_a_comment_in_a_code_page_is_refused_by_its_number(env_file):
    env_file.write_bytes("DISCORD_TOKEN=abc\n\n# 設定\n".encode("cp932"))
    with pytest.raises(OperatorError, match=r"Line 3 of \.env is not in UTF-8"):
        load_settings()
