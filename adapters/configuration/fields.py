"""The kinds of value that a setting can have, and the spellings of each that are accepted."""

import ipaddress
import re
import unicodedata
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, HttpUrl, SecretStr, ValidationError

from adapters.configuration.paths import at_home

_SYNONYMS = {"warn": "warning", "plain": "text", "enabled": "true", "disabled": "false"}


def _token(token: SecretStr) -> SecretStr:
    """Tokens go into HTTP headers, where anything but one word would fail far from its cause."""
    text = re.sub(r"(?i)^(?:bot|bearer) +", "", token.get_secret_value())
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
    host = unicodedata.normalize("NFKC", text).removeprefix("[").removesuffix("]")
    if not re.fullmatch(r"[\w.-]*|\*", host):
        try:
            ipaddress.ip_address(host)
        except ValueError:
            raise ValueError("it must be a host name or IP address, with no URL or port") from None
    return host


def _keyword(given: object) -> object:
    if not isinstance(given, str):
        return given
    word = unicodedata.normalize("NFKC", given).lower().rstrip(".;,")
    return _SYNONYMS.get(word, word)


def _digits(given: object) -> object:
    return unicodedata.normalize("NFKC", given) if isinstance(given, str) else given


Token = Annotated[SecretStr, AfterValidator(_token)]
Address = Annotated[str, AfterValidator(_address)]
Host = Annotated[str, AfterValidator(_host)]
Location = Annotated[Path, AfterValidator(at_home)]
Number = Annotated[int, BeforeValidator(_digits)]
Switch = Annotated[bool, BeforeValidator(_keyword)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_keyword)]
LogFormat = Annotated[Literal["auto", "json", "text"], BeforeValidator(_keyword)]
