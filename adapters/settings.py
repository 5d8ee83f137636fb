"""Settings, from the environment or from `.env` in the working folder."""

from collections.abc import Mapping
from pathlib import Path

import platformdirs
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from adapters.configuration.fields import (
    Address,
    Host,
    Location,
    LogFormat,
    LogLevel,
    Number,
    Switch,
    Token,
)
from adapters.configuration.sources import Sources, invalid
from bot.ai import endgames
from bot.ai.config import SearchConfig
from bot.service.limits import Limits

APPLICATION = "mancala-bot"
ENV_FILE = Path(".env")


class Settings(BaseSettings):
    """Each field is named as its variable, in lower case. `docs/settings.md` describes them."""

    model_config = SettingsConfigDict(extra="ignore", frozen=True, hide_input_in_errors=True)

    discord_token: Token | None = None
    discord_api_url: Address | None = None
    slack_bot_token: Token | None = None
    slack_app_token: Token | None = None
    slack_signing_secret: Token | None = None
    slack_client_id: str | None = None
    slack_client_secret: Token | None = None
    slack_api_url: Address | None = None

    mancala_env_file: Location | None = None
    mancala_database: Location | None = None
    mancala_cache_dir: Location = Field(
        default_factory=lambda: platformdirs.user_cache_path(APPLICATION)
    )
    mancala_public_url: Address | None = None
    mancala_slack_uploads: Switch = False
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
    mancala_log_level: LogLevel = "info"
    mancala_log_format: LogFormat = "auto"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        *_others: PydanticBaseSettingsSource,
        **_named: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """Only `load_settings` looks outside, so a test never picks up a real token."""
        return (init_settings,)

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
    """The environment wins over `.env`. An empty value counts as not set."""
    return settings_from(read_sources())


def read_sources() -> Sources:
    return Sources.read([name.upper() for name in Settings.model_fields], ENV_FILE)


def settings_from(sources: Sources, instead: Mapping[str, str | None] | None = None) -> Settings:
    """A name in `instead` takes that value, or its default for None, whatever the sources say."""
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
        raise invalid(name, cause, line, sources.file) from None
