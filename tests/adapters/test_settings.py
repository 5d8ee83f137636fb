import re
from pathlib import Path

import pytest

from adapters.errors import OperatorError
from adapters.settings import Settings, load_settings
from tests.conftest import ROOT


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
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
