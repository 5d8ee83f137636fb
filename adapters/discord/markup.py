"""Writes the bot's text in Discord's Markdown, so that it reads exactly as it was given."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import groupby
from types import MappingProxyType

from rich.cells import cell_len, set_cell_size

from adapters.discord.places import PLATFORM, message_url
from adapters.discord.syntax import slash_command
from bot.chat.parsing.command import ROOT
from bot.chat.text import (
    ChannelLink,
    Mention,
    MessageLink,
    Moment,
    SmallPrint,
    Span,
    Style,
    Table,
    Text,
    Words,
)

CommandIds = Mapping[str, str]
"""For each subcommand that Discord holds, the id of its command."""
NO_COMMAND_IDS: CommandIds = MappingProxyType({})

ELLIPSIS = "…"
PHONE_COLUMNS = 30
"""What a code block shows on a screen 390 px wide."""

# Each alternative ends with the character that needs a backslash.
_MARKUP = re.compile(
    r"""
      [\\*_~|`<\[\]@]
    | :(?!\s)                    # :emoji: and https://
    | (?<=\w)/                   # discord.gg/invite, which needs no scheme
    | ^[^\S\n]*(?:[-+\#>]|\d+[.)])  # lists, headings and quotes
    """,
    re.MULTILINE | re.VERBOSE,
)
_PLAIN_LABEL = re.compile(r"(?:[^\W_]|[ #,'’-])+")


def write(text: Text, room: int, command_ids: CommandIds = NO_COMMAND_IDS) -> str:
    """Write text as markup, at most `room` long. It is cut only where no markup is left open."""
    spans = list(_merged(text))
    pieces = [_write(span, command_ids) for span in spans]
    if length(whole := "".join(pieces)) <= room:
        return whole
    written = ""
    for span, piece in zip(spans, pieces, strict=True):
        left = room - length(written + ELLIPSIS)
        if length(piece) > left:
            written += _beginning(span, left)
            break
        written += piece
    return written + ELLIPSIS


def code_block(text: str) -> str:
    return f"```\n{_without_fences(text)}\n```"


def shortened(plain: str, room: int) -> str:
    """Shorten a label or a description, where Discord reads no markup."""
    if length(plain) <= room:
        return plain
    return plain.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + ELLIPSIS


def length(text: str) -> int:
    """The length in UTF-16 units, the stricter of the two ways to count a limit."""
    return len(text.encode("utf-16-le")) // 2


def is_plain(text: str) -> bool:
    return _MARKUP.search(text) is None


def is_id(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _merged(text: Text) -> Iterator[Span]:
    """Join neighbouring spans before escaping, as markup such as "1" and ". x" can straddle."""
    visible = (span for span in text.spans if span.text)
    for kind, spans in groupby(visible, _kind):
        if kind is None:
            yield from spans
        else:
            words, style = kind
            yield words("".join(span.text for span in spans), style)


def _kind(span: Span) -> tuple[type[Words], Style] | None:
    return (type(span), span.style) if isinstance(span, Words) else None


def _write(span: Span, command_ids: CommandIds = NO_COMMAND_IDS) -> str:
    match span:
        case Words():
            return _words(span, command_ids)
        case Table():
            return code_block(_fitted(span))
        case Mention(user) if is_id(user):
            return f"<@{user}>"
        case ChannelLink(channel) if is_id(channel):
            return f"<#{channel}>"
        case MessageLink(label, venue, message) if venue.platform == PLATFORM:
            return _link(label, message_url(venue, message))
        case Moment(at, relative):
            return f"<t:{int(at)}:{'R' if relative else 'f'}>"
    return _escaped(span.text)


def _fitted(table: Table) -> str:
    """Write a table, with names cut to fit a phone. A last column of numbers is left whole."""

    def fit(line: str) -> str:
        if cell_len(line) <= PHONE_COLUMNS or table.alignment.endswith(">"):
            return line
        end = ELLIPSIS + (" ←" if line.endswith(" ←") else "")
        return set_cell_size(line, PHONE_COLUMNS - cell_len(end)) + end

    return "\n".join(map(fit, table.text.split("\n")))


def _words(span: Words, command_ids: CommandIds) -> str:
    match span:
        case SmallPrint(text):
            return re.sub(r"(?m)^(?=.*\S)", "-# ", _escaped(text))
        case Words(text, Style.BOLD) if text.strip():
            return f"**{_escaped(text)}**"
        case Words(text, Style.CODE) if text.strip():
            return _command(text, command_ids) or _code(text)
    return _escaped(span.text)


def _command(typed: str, command_ids: CommandIds) -> str | None:
    command = slash_command(typed)
    if command is None:
        return None
    if command.name not in command_ids:
        return _code(str(command))
    mention = f"</{ROOT} {command.name}:{command_ids[command.name]}>"
    return f"{mention} {_code(command.options)}" if command.options else mention


def _code(text: str) -> str:
    return f"`` {_without_fences(text)} ``" if "`" in text else f"`{text}`"


def _link(label: str, url: str) -> str:
    """Write a link with no preview. Its label isn't escaped, as Discord shows backslashes."""
    return f"[{label}](<{url}>)" if _PLAIN_LABEL.fullmatch(label) else f"{_escaped(label)} <{url}>"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def _without_fences(code: str) -> str:
    """Keep backticks from closing code, with a zero-width space, as code has no escapes."""
    return re.sub("`(?=`)", "`\u200b", code)


def _beginning(span: Span, room: int) -> str:
    if not isinstance(span, Words):
        return ""

    def cut(size: int) -> str:
        return _write(type(span)(span.text[:size], span.style))

    return cut(bisect_right(range(1, len(span.text)), room, key=lambda size: length(cut(size))))
