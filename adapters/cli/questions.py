"""Asks the operator questions, at a terminal or through a pipe. Raises `EOFError` at the end."""

import getpass
import sys
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

import typer

T = TypeVar("T")

_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}


def ask(question: str, *, secret: bool = False) -> str:
    # getpass reads the terminal even when answers are piped in, so a pipe must not go through it.
    if sys.stdin.isatty():
        return (getpass.getpass if secret else input)(f"{question}: ").strip()
    typer.echo(f"{question}:")
    if line := sys.stdin.readline():
        return line.replace("\ufeff", "").strip()
    raise EOFError


def choose(question: str, choices: Mapping[str, T], advice: str) -> T:
    """A wrong answer is never repeated back, as it may be a token pasted too early."""
    while True:
        answer = " ".join(unicodedata.normalize("NFKC", ask(question)).lower().split())
        if answer in choices:
            return choices[answer]
        typer.echo(advice)


def confirm(question: str, *, default: bool) -> bool:
    hint = "[Y/n]" if default else "[y/N]"
    return choose(f"{question} {hint}", {**_YES_OR_NO, "": default}, "Answer yes or no.")
