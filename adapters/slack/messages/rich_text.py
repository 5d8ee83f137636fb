"""Writes text as rich text elements, in which nothing that a user wrote is read as markup."""

import re
from collections.abc import Iterator
from itertools import groupby
from xml.sax.saxutils import escape

from adapters.slack.payloads import USER_ID
from adapters.slack.workspaces import PLATFORM
from bot.chat.screen import Screen
from bot.chat.text import ChannelLink, Mention, MessageLink, Moment, Span, Style, Text, Words, lines

Json = dict[str, object]

_STYLES: dict[Style, Json] = {
    Style.PLAIN: {},
    Style.BOLD: {"style": {"bold": True}},
    Style.CODE: {"style": {"code": True}},
}
MOST_BYTES = 3900
"""Slack allows 4,000 characters. Counting bytes is safe however it counts them."""

_CHARACTER = re.compile("&[a-z]+;|.")
_LINE_BREAK = re.compile("(\n)")
_GAP = "\u200b"
# Slack has no escape for emphasis, emoji, bare mentions or links, and only `chat.postMessage` can
# turn them off. An invisible gap breaks each of them.
_MARKUP = re.compile(r"[*_~`@]|:(?=\S)|\.(?=[^\W\d])")


def elements(text: Text, workspace_url: str) -> list[Json]:
    written: list[Json] = []
    for style, spans in groupby((span for span in text.spans if span.text), _style):
        if style:
            written.append(literal("".join(span.text for span in spans), style))
        else:
            written += (_element(span, workspace_url) for span in spans)
    return written


def literal(text: str, style: Style = Style.PLAIN) -> Json:
    return {"type": "text", "text": text, **_STYLES[style]}


def _style(span: Span) -> Style | None:
    return span.style if isinstance(span, Words) else None


def _element(span: Span, workspace_url: str) -> Json:
    match span:
        case Mention(user) if USER_ID.fullmatch(user):
            return {"type": "user", "user_id": user}
        case ChannelLink(channel):
            return {"type": "channel", "channel_id": channel}
        case MessageLink(label, venue) if venue.platform == PLATFORM:
            return {"type": "link", "url": url_of(span, workspace_url), "text": label}
        case Moment(at):
            # Slack documents `{ago}` only for the past, and words such as "in 3 days" would go
            # stale. This says "today" or "tomorrow" where it can, and is always right.
            return {
                "type": "date",
                "timestamp": int(at),
                "format": "{date_short_pretty} {time}",
                "fallback": span.text,
            }
    return literal(span.text)


def url_of(link: MessageLink, workspace_url: str) -> str:
    message = f"/p{link.message.replace('.', '')}" if link.message else ""
    thread = f"?thread_ts={link.venue.thread}" if link.venue.thread else ""
    return f"{workspace_url}/archives/{link.venue.channel}{message}{thread}"


def notification(screen: Screen) -> str:
    kept: list[str] = []
    room = MOST_BYTES
    for piece in _mentions_first(_pieces(screen)):
        is_whole = len(piece.encode()) <= room or piece.startswith("<")
        for part in [piece] if is_whole else _CHARACTER.findall(piece):
            room -= len(part.encode())
            if room < 0:
                return "".join(kept) + "…"
            kept.append(part)
    return "".join(kept)


def _mentions_first(pieces: Iterator[str]) -> list[str]:
    """Move the lines with a mention to the top, as a phone shows only a notification's start."""
    rows: list[list[str]] = [["\n"]]
    for piece in pieces:
        if piece == "\n":
            rows.append([])
        rows[-1].append(piece)
    rows.sort(key=lambda row: not any(piece.startswith("<@") for piece in row))
    return [piece for row in rows for piece in row][1:]


def _pieces(screen: Screen) -> Iterator[str]:
    """The screen's text and alt text in pieces: mentions, line breaks and escaped text."""
    for span in lines(screen.text, screen.figure.alt if screen.figure else None).spans:
        match span:
            case Mention(user) if USER_ID.fullmatch(user):
                yield f"<@{user}>"
            case ChannelLink(channel):
                yield f"<#{channel}>"
            case _:
                text = _MARKUP.sub(lambda mark: _GAP + mark[0] + _GAP, span.text)
                yield from _LINE_BREAK.split(escape(text))
