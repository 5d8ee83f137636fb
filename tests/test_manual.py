"""The manual's links lead somewhere, its examples work, and its buttons exist."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from adapters.cli.commands import app
from adapters.terminal.lines import words_of
from bot.assembly import FEATURES
from bot.chat.interpreter import Interpreter
from tests.adapters.cli.conftest import environment, mancala  # noqa: F401 - fixtures

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
CHAT_LINE = re.compile(r"[a-z]+(#\w+)?: ")


def text(page):
    return page.read_text("utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", text(page), flags=re.DOTALL)


def links(page):
    found = re.findall(r'\]\(([^)]+)\)|<img src="([^"]+)"', prose(page))
    return [link or image for link, image in found if "://" not in link]


def anchors(page):
    headings = re.findall("^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def everywhere(pattern):
    return sorted({found for page in PAGES for found in re.findall(pattern, text(page))})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_and_picture_is_linked_to():
    linked = {(p.parent / link.partition("#")[0]).resolve() for p in PAGES for link in links(p)}
    assert {*PAGES, *ROOT.glob("docs/images/*")} <= linked


@pytest.mark.parametrize("example", everywhere(r"(?s)```console\n(.+?)```"))
def test_a_console_example_prints_what_it_shows(example, mancala):  # noqa: F811
    """Lines that start with a speaker are typed. The others must appear in the output."""
    for run in example.split("$ mancala ")[1:]:
        command, *lines = run.splitlines()
        typed = [line for line in lines if CHAT_LINE.match(line)]
        result = mancala(*shlex.split(command), typed="\n".join(typed))
        assert result.returncode == 0, result.stderr
        assert all(line in result.stdout for line in lines if line not in typed), result.stdout


def test_every_command_and_flag_that_is_named_exists():
    named = everywhere(r"(?m)(?:`|^|start\.py(?= [a-z]+ +#)|\$ )mancala ([a-z-]+)([^`\n]*)")
    assert len(named) > 12
    for command in {command for command, _rest in named}:
        usage = CliRunner().invoke(app, [command, "--help"])
        assert usage.exit_code == 0, command
        for flag in re.findall("--[a-z]+", " ".join(r for c, r in named if c == command)):
            assert flag in usage.stdout, (command, flag)


@pytest.mark.parametrize("example", everywhere(r"(?m)(?:`|^)/mancala ([^`\n]+)"))
def test_a_chat_example_is_understood(example):
    command, _arguments = Interpreter(FEATURES).read(words_of(example))
    assert example.startswith(command.name)


@pytest.mark.parametrize(
    ("page", "field"),
    [("guide.md", "msgid"), ("learning.md", "msgid"), ("guide.ja.md", "msgstr")],
)
def test_every_button_in_a_players_guide_exists(page, field):
    catalogue = text(ROOT / "bot" / "locales" / "ja.po")
    for label in re.findall(r"\*\*(.+?)\*\*", text(ROOT / "docs" / page)):
        assert f'{field} "{label}"' in catalogue, label
