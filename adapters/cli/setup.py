"""`mancala setup`: asks for the tokens, checks them and saves them in `.env`."""

import asyncio
import getpass
import json
import re
import sys
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from itertools import permutations
from typing import TypeVar

import typer

from adapters import env_file
from adapters.cli.doctor import Check
from adapters.cli.failures import sentence_for
from adapters.cli.logs import show_warnings
from adapters.cli.oversights import oversights
from adapters.discord import platform as discord
from adapters.errors import OperatorError
from adapters.setting_sources import Sources
from adapters.settings import Settings, read_sources, settings_from
from adapters.slack.install import checks as slack
from adapters.slack.install.credentials import uses_http, uses_oauth
from adapters.slack.install.manifest import manifest

T = TypeVar("T")

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
_WHERE_TO_FIND = {
    "DISCORD_TOKEN": "On the application's Bot page, press Reset Token and copy the token.",
    "SLACK_BOT_TOKEN": "Under Install App, install it and copy the Bot User OAuth Token (xoxb-).",
    "SLACK_APP_TOKEN": (
        "Under Basic Information, make an App-Level Token (xapp-) with connections:write."
    ),
    "SLACK_SIGNING_SECRET": "Under Basic Information, copy the Signing Secret.",
    "SLACK_CLIENT_ID": "Under Basic Information, copy the Client ID.",
    "SLACK_CLIENT_SECRET": "Under Basic Information, copy the Client Secret.",
}
_PLATFORM_CHOICES = {
    **dict.fromkeys(("1", "d", "discord"), ("discord",)),
    **dict.fromkeys(("2", "s", "slack"), ("slack",)),
    **dict.fromkeys(("3", "b", "both", "all"), ("discord", "slack")),
    **{
        joint.join(pair): pair
        for pair in permutations(("discord", "slack"))
        for joint in (" ", ",", ", ", " and ")
    },
}
# How the checks say that a value is wrong, as against an outage or a fault in the app's settings.
_WRONG_VALUE = re.compile(r"(?:Discord|Slack) refused ([A-Z_]+)|([A-Z_]+) (?:must be|holds) ")


def set_up(sources: Sources) -> None:
    """Ask for the tokens and save them. Nothing is written until the last answer."""
    file = sources.file.absolute()
    env_file.require_writable(file)
    interview = _Interview(sources)
    typer.echo(f"This saves the bot's tokens in {file}. Ctrl-C leaves it as it is.")
    try:
        answers = interview.conduct()
    except EOFError:
        typer.echo()
        raise OperatorError(f"The answers ended early, so {file} is unchanged.") from None
    except KeyboardInterrupt:
        typer.echo(f"\nStopped. {file} is unchanged.", err=True)
        raise
    if not answers:
        raise OperatorError(f"No platform was set up, so {file} is unchanged.")
    env_file.save(file, answers)
    typer.echo(f"\nSaved {file}.")
    typer.echo("Start the bot with `mancala serve`, or in a clone `python3 start.py serve`.")
    show_warnings(Settings(), oversights(read_sources(), answers), as_log=False)


class _Interview:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._settings({})  # any other bad setting is refused before the first question
        self._present: dict[str, str] = {}
        for name in _WHERE_TO_FIND:
            with suppress(OperatorError):  # a bad token may be the very reason for running this
                if value := sources.value(name):
                    self._present[name] = self._validated(name, value)

    def conduct(self) -> dict[str, str]:
        question = "Which platforms? discord, slack or both"
        steps = {"discord": self._discord, "slack": self._slack}
        answers: dict[str, str] = {}
        for platform in _choose(question, _PLATFORM_CHOICES, "Answer discord, slack or both."):
            answers |= steps[platform]()
        return answers

    def _discord(self) -> dict[str, str]:
        typer.echo("\nCreate an application at https://discord.com/developers/applications.")
        return self._credentials("Discord", ["DISCORD_TOKEN"], discord.check)

    def _slack(self) -> dict[str, str]:
        """Ask for Slack's tokens: for one workspace over Socket Mode, unless set otherwise."""
        now = self._settings(self._present)
        if now.mancala_public_url is None:  # Slack would have nowhere to send HTTP requests
            now = now.model_copy(update={"slack_signing_secret": None})
        description = json.dumps(manifest(now), indent=2)
        typer.echo(f"\n{description}\n")
        typer.echo("If you have no Slack app yet, go to https://api.slack.com/apps, choose")
        typer.echo("Create New App, then From a manifest, and paste the manifest above.")
        names = (
            ["SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"] if uses_oauth(now) else ["SLACK_BOT_TOKEN"]
        )
        names.append("SLACK_SIGNING_SECRET" if uses_http(now) else "SLACK_APP_TOKEN")
        return self._credentials("Slack", names, slack.check)

    def _credentials(self, platform: str, names: list[str], check: Check) -> dict[str, str]:
        """Ask for one platform's credentials and check them. Empty if the operator skips it."""
        values = {name: self._present[name] for name in names if name in self._present}
        asking = names
        while True:
            for name in asking:
                if (value := self._ask_for(name, values.get(name))) is None:
                    typer.echo(f"{platform} is left as it was.")
                    return {}
                values[name] = value
            typer.echo(f"Checking with {platform}...")
            try:
                typer.echo("\n".join(asyncio.run(check(self._settings(values)))))
            except OperatorError as failure:
                sentence = sentence_for(failure)
            else:
                return values
            typer.echo(sentence)
            if (wrong := _WRONG_VALUE.match(sentence)) and (wrong[1] or wrong[2]) in names:
                asking = [wrong[1] or wrong[2]]
                del values[asking[0]]
            elif _confirm("Save anyway?", default=sentence.startswith("Can't ")):
                typer.echo("Later, `mancala doctor` checks again and prints any invite link.")
                return values
            else:
                asking = names

    def _ask_for(self, name: str, present: str | None) -> str | None:
        typer.echo(_WHERE_TO_FIND[name])
        keeping = "Enter keeps the present one; " if present else ""
        while True:
            answer = _ask(f"{name} (hidden; {keeping}or type skip)", secret=True)
            answer = env_file.variable(name, answer.removeprefix(f"{name}=")).value
            if answer.lower() == "skip":
                return None
            if value := answer or present:
                try:
                    return self._validated(name, value)
                except OperatorError as failure:
                    typer.echo(sentence_for(failure))

    def _validated(self, name: str, value: str) -> str:
        field = getattr(self._settings({name: value}), name.lower())
        return field if isinstance(field, str) else str(field.get_secret_value())

    def _settings(self, credentials: Mapping[str, str]) -> Settings:
        """The settings with these credentials and no others."""
        return settings_from(self._sources, {**dict.fromkeys(_WHERE_TO_FIND), **credentials})


def _ask(question: str, *, secret: bool = False) -> str:
    """Asks at a terminal or through a pipe. Raises `EOFError` when the answers end."""
    # getpass reads the terminal even when answers are piped in, so a pipe must not go through it.
    if sys.stdin.isatty():
        return (getpass.getpass if secret else input)(f"{question}: ").strip()
    typer.echo(f"{question}:")
    if line := sys.stdin.readline():
        return line.replace("\ufeff", "").strip()
    raise EOFError


def _choose(question: str, choices: Mapping[str, T], advice: str) -> T:
    """Ask until the answer is one of `choices`. A wrong one isn't echoed, as it may be a token."""
    while True:
        answer = " ".join(unicodedata.normalize("NFKC", _ask(question)).lower().split())
        if answer in choices:
            return choices[answer]
        typer.echo(advice)


def _confirm(question: str, *, default: bool) -> bool:
    hint = "[Y/n]" if default else "[y/N]"
    return _choose(f"{question} {hint}", {**_YES_OR_NO, "": default}, "Answer yes or no.")
