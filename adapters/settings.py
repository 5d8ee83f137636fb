"""Settings, from the environment or from `.env` in the working folder."""

import codecs
import io
import os
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from dotenv import dotenv_values
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from adapters.errors import OperatorError
from bot.ai.config import SearchConfig
from bot.ai.solvers.kalah import endgame
from bot.service.limits import Limits

APPLICATION = "mancala-bot"
ENV_FILE = Path(".env")


def _one_word(token: SecretStr) -> SecretStr:
    """Tokens go into HTTP headers, where anything else would fail far from its cause."""
    text = token.get_secret_value()
    if not (text.isascii() and text.isprintable()) or {" ", '"', "'"} & set(text):
        raise ValueError("it holds a space, a quote or a character that no token has")
    return token


def _address(text: str) -> str:
    url = HttpUrl(text)
    if url.query or url.fragment:
        raise ValueError("it must not have a ? or # part")
    return str(url).rstrip("/")


def _location(path: Path) -> Path:
    try:
        os.fsencode(path)
        return path.expanduser()
    except UnicodeEncodeError:
        raise ValueError("this system's locale can't spell it, so use a UTF-8 one") from None
    except RuntimeError:
        raise ValueError("the ~ names no home folder") from None


Token = Annotated[SecretStr, AfterValidator(_one_word)]
Address = Annotated[str, AfterValidator(_address)]
Location = Annotated[Path, AfterValidator(_location)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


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

    mancala_database: Location | None = None
    mancala_cache_dir: Location = Field(
        default_factory=lambda: platformdirs.user_cache_path(APPLICATION)
    )
    mancala_public_url: Address | None = None
    mancala_slack_uploads: bool = False
    mancala_http_host: str = "127.0.0.1"
    mancala_http_port: int = Field(default=8080, ge=0, le=65535)
    mancala_workers: int = Field(default=2, ge=1, le=64)
    mancala_endgame_seeds: int = Field(
        endgame.DEFAULT_SEEDS, ge=endgame.SMALLEST, le=endgame.LARGEST
    )
    mancala_table_wait: int = Field(default=900, ge=1, le=7 * 24 * 3600)
    mancala_games_per_person: int = Field(default=Limits().games, ge=1, le=200)
    mancala_requests_per_minute: int = Field(default=Limits().requests_a_minute, ge=0)
    mancala_metrics_host: str = "127.0.0.1"
    mancala_metrics_port: int = Field(default=9464, ge=0, le=65535)
    mancala_log_level: LogLevel = "info"
    mancala_log_format: Literal["auto", "json", "text"] = "auto"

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
    given = {
        name.lower(): value.strip()
        for source in (_read_env_file(), os.environ)
        for name, value in source.items()
        if value and value.strip()
    }
    try:
        return Settings.model_validate(given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        why = error["msg"].removeprefix("Value error, ")
        raise OperatorError(
            f"{str(error['loc'][0]).upper()} is not valid: {why[0].lower()}{why[1:]}."
        ) from None


def _read_env_file() -> dict[str, str | None]:
    """Windows editors and shells save it with a byte-order mark, as UTF-16 or in a code page."""
    try:
        raw = ENV_FILE.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise OperatorError(f"Can't read {ENV_FILE}: {error.strerror}.") from None
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    values = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    for name, value in values.items():
        if name.lower() in Settings.model_fields and "\ufffd" in (value or ""):
            raise OperatorError(f"{name} in {ENV_FILE} is not UTF-8; save the file as UTF-8.")
    return values
