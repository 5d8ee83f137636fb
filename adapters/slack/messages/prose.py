"""Lays a screen's text out as blocks: a header, paragraphs, a table and small print."""

import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from adapters.slack.messages import rich_text
from adapters.slack.messages.rich_text import Json
from bot.chat.screen import Screen
from bot.chat.text import SmallPrint, Span, Style, Table, Text, Words

LONGEST_HEADER = 150
LONGEST_SMALL_PRINT = 2000
MOST_TABLE_ROWS = 100
MOST_COLUMNS = 20

_ALIGNMENTS = {"<": "left", ">": "right"}
_SHORTCODE = re.compile(r":(?=[^\s:]+:)")
_EMOJI_BUT_NOT_SYMBOLS = frozenset("‼⁉ℹ〰〽\u20e3\ufe0f")


def table_in(screens: Iterable[Screen]) -> Table | None:
    """The first table that fits in a table block. Slack takes only one such block at a time."""
    tables = (span for screen in screens for span in screen.text.spans if isinstance(span, Table))
    return next(
        (t for t in tables if len(t.rows) < MOST_TABLE_ROWS and len(t.headings) <= MOST_COLUMNS),
        None,
    )


def prose(screen: Screen, workspace_url: str, table: Table | None) -> list[Json]:
    """The screen's text as blocks. Any table but `table` becomes preformatted text."""
    blocks = [header(screen.title)] if screen.title else []
    for kind, group in groupby(screen.body.spans, _kind):
        spans = list(group)
        if kind is SmallPrint:
            words = plain("".join(span.text for span in spans), LONGEST_SMALL_PRINT)
            blocks.append({"type": "context", "elements": [words]})
        elif kind is Table:
            blocks += (_table(table) if table and s is table else _text_table(s) for s in spans)
        elif elements := rich_text.elements(_trimmed(spans), workspace_url):
            blocks.append(_rich("rich_text_section", elements))
    return blocks


def header(title: str) -> Json:
    return {"type": "header", "text": plain(title, LONGEST_HEADER)}


def preformatted(text: str) -> Json:
    return _rich("rich_text_preformatted", [rich_text.literal(text)])


def plain(text: str, longest: int) -> Json:
    """A `plain_text` object, cut to `longest` characters.

    Slack stores an emoji as its `:name:`, and draws it again only if `emoji` is on. That would also
    draw a `:name:` that a user wrote, so a zero-width space breaks those.
    """
    has_emoji = any(map(_may_be_emoji, text))
    if has_emoji:
        text = _SHORTCODE.sub(":\u200b", text)
    return {"type": "plain_text", "text": cut(text, longest), "emoji": has_emoji}


def _may_be_emoji(character: str) -> bool:
    # Cn means unassigned, which covers emoji that are newer than this Python.
    is_symbol = not character.isascii() and unicodedata.category(character) in {"So", "Sm", "Cn"}
    return is_symbol or character in _EMOJI_BUT_NOT_SYMBOLS


def cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def block_id(kind: str) -> str:
    """A random block id, because Slack asks for fresh ones on every edit."""
    return f"{kind}-{secrets.token_hex(6)}"


def _kind(span: Span) -> type | None:
    return type(span) if isinstance(span, SmallPrint | Table) and span.text else None


def _trimmed(spans: list[Span]) -> Text:
    """The spans without line breaks at either end, which would show as gaps between blocks."""
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while spans and isinstance(words := spans[end], Words):
            if text := strip(words.text, "\n"):
                spans[end] = replace(words, text=text)
                break
            del spans[end]
    return Text(tuple(spans))


def _table(table: Table) -> Json:
    rows = [[_cell(heading, Style.BOLD) for heading in table.headings]]
    for index, row in enumerate(table.rows):
        if index == table.highlighted:
            rows.append([_cell(text, Style.BOLD) for text in (*row[:-1], f"{row[-1]} ←")])
        else:
            rows.append([_cell(text, Style.PLAIN) for text in row])
    columns = [{"align": _ALIGNMENTS[each]} for each in table.alignment]
    return {"type": "table", "rows": rows, "column_settings": columns}


def _cell(text: str, style: Style) -> Json:
    # Slack refuses an empty cell.
    return _rich("rich_text_section", [rich_text.literal(text or " ", style)])


def _text_table(table: Span) -> Json:
    return {**preformatted(table.text), "block_id": block_id("table")}


def _rich(kind: str, elements: list[Json]) -> Json:
    return {"type": "rich_text", "elements": [{"type": kind, "elements": elements}]}
