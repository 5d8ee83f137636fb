"""Holds the bot's requests to Discord's OpenAPI description, and to limits that simcord misses."""

import json
import re
from functools import cache
from pathlib import Path

from discord import Locale
from jsonschema import Draft202012Validator

SPEC = Path(__file__).parents[3] / "shared" / "specs" / "discord-openapi.json"

SUPPRESS_EMBEDS, EPHEMERAL = 1 << 2, 1 << 6

_ROUTES = (
    "/applications/{application_id}/commands",
    "/channels/{channel_id}/messages",
    "/channels/{channel_id}/messages/{message_id}",
    "/channels/{channel_id}/messages/{message_id}/threads",
    "/interactions/{interaction_id}/{interaction_token}/callback",
    "/webhooks/{webhook_id}/{webhook_token}",
    "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
    "/webhooks/{webhook_id}/{webhook_token}/messages/{message_id}",
    "/users/@me/channels",
)


def check_request(method, path, body):
    if body is not None:
        routes = [each for each in _ROUTES if re.fullmatch(re.sub("{.*?}", "[^/]+", each), path)]
        assert routes, f"no schema is listed for {method} {path}"
        _check(method, routes[0], json.dumps(body))


@cache
def _check(method, route, text):
    body = json.loads(text)
    if route.endswith("/commands"):
        for command in body:
            (_check_menu_entry if command["type"] == 2 else _check_command)(command)
    elif route.endswith("/callback"):
        assert len(body.get("data", {}).get("choices", ())) <= 25
    elif route.endswith("/threads"):
        assert 0 < _length(body["name"]) <= 100
    elif route.startswith("/users"):
        body["recipient_id"] = str(body["recipient_id"])
    else:
        _check_message(body, method, route)
        _quote_ids(body)
    if SPEC.exists():
        _validator(method, route).validate(body)


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def _check_message(body, method, route):
    embeds, flags = body.get("embeds", []), body.get("flags", 0)
    resets_controls = method == "PATCH" and body.keys() - {"tts", "allowed_mentions"} == {
        "components"
    }
    assert resets_controls or body["content"] or embeds
    assert _length(body.get("content", "")) <= 2000
    assert body["allowed_mentions"]["parse"] == []
    if method == "POST" and route.startswith("/channels"):
        assert body["enforce_nonce"]
        assert 0 < len(body["nonce"]) <= 25
    if method == "PATCH" or flags & EPHEMERAL:
        assert not body["allowed_mentions"].get("users")
    if method == "PATCH" and not resets_controls:
        assert {"embeds", "attachments", "components"} <= body.keys(), "an old part would stay"
    assert not (embeds and flags & SUPPRESS_EMBEDS)
    uploads = [f"attachment://{each['filename']}" for each in body.get("attachments", ())]
    for embed in embeds:
        assert _length(embed.get("title", "")) <= 256
        assert _length(embed.get("description", "")) <= 4096
        assert "image" not in embed or embed["image"]["url"] in uploads
    for attachment in body.get("attachments", ()):
        if attachment["filename"].startswith("board."):
            assert 0 < len(attachment["description"]) <= 1024
    rows = [row["components"] for row in body.get("components", ())]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    assert all(len(row) == 1 for row in rows if any(each["type"] != 2 for each in row))
    ids = [control["custom_id"] for row in rows for control in row]
    assert len(ids) == len(set(ids))


def _check_menu_entry(command):
    assert not {"description", "options"} & command.keys()
    assert all(0 < len(n) <= 32 for n in (command["name"], *command["name_localizations"].values()))


def _check_command(command):
    assert re.fullmatch("[-_a-z0-9]{1,32}", command["name"])
    assert all(0 < len(each) <= 100 for each in _descriptions(command))
    assert set(command.get("description_localizations", ())) <= {each.value for each in Locale}
    assert not (command.get("choices") and command.get("autocomplete"))
    assert _size(command) <= 8000
    options = command.get("options", ())
    assert max(len(options), len(command.get("choices", ()))) <= 25
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    for option in options:
        _check_command(option)


def _descriptions(part):
    return [part.get("description", ""), *part.get("description_localizations", {}).values()]


def _size(part):
    """Of a field's translations, only the longest counts."""
    own = len(part["name"]) + len(part.get("value", "")) + max(map(len, _descriptions(part)))
    return own + sum(map(_size, [*part.get("options", ()), *part.get("choices", ())]))


def _quote_ids(body):
    """Discord takes these ids as numbers too, which its description doesn't say."""
    for attachment in body.get("attachments", ()):
        attachment["id"] = str(attachment["id"])
    mentions = body["allowed_mentions"]
    mentions["users"] = [str(user) for user in mentions.get("users", ())]


@cache
def _spec():
    return json.loads(SPEC.read_text(encoding="utf-8"))


@cache
def _validator(method, route):
    content = _spec()["paths"][route][method.lower()]["requestBody"]["content"]
    schema = content["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _spec()["components"]})
