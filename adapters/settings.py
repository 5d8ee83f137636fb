"""The operator's settings: their names, their defaults and the values that each takes."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
)

from adapters.env_file import Line
from adapters.setting_sources import Sources
from bot.ai import endgames
from bot.ai.config import SearchConfig
from bot.service.limits import Limits

APPLICATION = "mancala-bot"


def _token(token: SecretStr) -> SecretStr:
    """The token without a "Bot " or "Bearer " prefix. Raises `ValueError` unless it is one word."""
    text = re.sub(r"(?i)^(?:bot|bearer) +", "", token.get_secret_value())
    # Tokens go into HTTP headers, where a bad character would fail far from its cause.
    if not (text.isascii() and text.isprintable()) or {" ", '"', "'"} & set(text):
        raise ValueError("it holds a space, a quote or a character that no token has")
    return SecretStr(text)


def _address(text: str) -> str:
    try:
        url = HttpUrl(text)
    except ValidationError:
        raise ValueError("it must be a whole address, beginning https:// or http://") from None
    if url.query or url.fragment:
        raise ValueError("it must not have a ? or # part")
    return str(url).rstrip("/")


def _host(text: str) -> str:
    host = text.removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"[\w.-]*|\*|[\da-f]*:[\da-f]*:[\da-f:.]*(%\w+)?", host):
        raise ValueError("it must be a host name or IP address, with no URL or port")
    return host


def _folded(given: object) -> object:
    """The text in lower case, with full-width letters and digits made plain."""
    return unicodedata.normalize("NFKC", given).lower() if isinstance(given, str) else given


Folded = BeforeValidator(_folded)
Token = Annotated[SecretStr, AfterValidator(_token)]
Address = Annotated[str, AfterValidator(_address)]
Host = Annotated[str, Folded, AfterValidator(_host)]
Number = Annotated[int, Folded]


class Settings(BaseModel):
    """The operator's settings, each named as its variable in lower case. See `docs/settings.md`.

    This class never reads the environment itself, so a test never picks up a real token.
    """

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    discord_token: Token | None = None
    discord_api_url: Address | None = None
    slack_bot_token: Token | None = None
    slack_app_token: Token | None = None
    slack_signing_secret: Token | None = None
    slack_client_id: str | None = None
    slack_client_secret: Token | None = None
    slack_api_url: Address | None = None

    mancala_env_file: Path | None = None
    mancala_database: Path | None = None
    mancala_cache_dir: Path = Field(
        default_factory=lambda: platformdirs.user_cache_path(APPLICATION)
    )
    mancala_public_url: Address | None = None
    mancala_slack_uploads: Annotated[bool, Folded] = True
    mancala_http_host: Host = "127.0.0.1"
    mancala_http_port: Number = Field(default=8080, ge=0, le=65535)
    mancala_workers: Number = Field(default=2, ge=1, le=64)
    mancala_endgame_seeds: Number = Field(
        default=endgames.DEFAULT_SEEDS, ge=endgames.SMALLEST, le=endgames.LARGEST
    )
    mancala_table_wait: Number = Field(default=900, ge=1, le=7 * 24 * 3600)
    mancala_games_per_person: Number = Field(default=Limits().games, ge=1, le=200)
    mancala_requests_per_minute: Number = Field(default=Limits().requests_a_minute, ge=0)
    mancala_metrics_host: Host = "127.0.0.1"
    mancala_metrics_port: Number = Field(default=9464, ge=0, le=65535)
    mancala_log_level: Annotated[Literal["debug", "info", "warning", "error"], Folded] = "info"
    mancala_log_format: Annotated[Literal["auto", "json", "text"], Folded] = "auto"

    @property
    def limits(self) -> Limits:
        return Limits(
            games=self.mancala_games_per_person,
            requests_a_minute=self.mancala_requests_per_minute,
            table_wait=self.mancala_table_wait,
        )

    @property
    def search_config(self) -> SearchConfig:
        return SearchConfig(self.mancala_cache_dir, self.mancala_endgame_seeds)

    @property
    def serving_database(self) -> Path:
        return self.mancala_database or _data_folder() / "mancala.sqlite3"

    @property
    def terminal_database(self) -> Path:
        return self.mancala_database or _data_folder() / "terminal.sqlite3"


def _data_folder() -> Path:
    return platformdirs.user_data_path(APPLICATION)


def load_settings() -> Settings:
    """Read the settings from the environment and `.env`. The environment wins."""
    return settings_from(read_sources())


def read_sources() -> Sources:
    return Sources([name.upper() for name in Settings.model_fields])


def settings_from(sources: Sources, instead: Mapping[str, str | None] | None = None) -> Settings:
    """Validate the sources' settings. `instead` overrides them by name; None means the default."""
    instead = instead or {}
    given = {
        name: instead[name] if name in instead else sources.value(name) for name in sources.names
    }
    try:
        return Settings.model_validate({name.lower(): text for name, text in given.items() if text})
    except ValidationError as failure:
        error = failure.errors()[0]
        name = str(error["loc"][0]).upper()
        line = None if name in instead else sources.line_of(name)
        cause = error["msg"].removeprefix("Value error, ")
        if error["type"] == "int_parsing":
            cause = "write a whole number, with no unit"
        raise sources.refusal(line or Line("", name, ""), cause) from None
