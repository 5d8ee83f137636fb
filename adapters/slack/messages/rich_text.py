"""Writes text as rich text elements, in which nothing that a user wrote is read as markup."""

from itertools import groupby

from adapters.slack.command_text import USER_ID
from adapters.slack.workspaces import PLATFORM
from bot.chat.text import ChannelLink, Mention, MessageLink, Moment, Span, Style, Text, Words

Json = dict[str, object]

_STYLES: dict[Style, Json] = {
    Style.PLAIN: {},
    Style.BOLD: {"style": {"bold": True}},
    Style.CODE: {"style": {"code": True}},
}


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
        case MessageLink(label, venue, message) if venue.platform == PLATFORM:
            url = f"{workspace_url}/archives/{venue.channel}"
            if message:
                url += f"/p{message.replace('.', '')}"
            thread = f"?thread_ts={venue.thread}" if venue.thread else ""
            return {"type": "link", "url": url + thread, "text": label}
        case Moment(at):
            return {
                "type": "date",
                "timestamp": int(at),
                "format": "{date_short_pretty} {time}",
                "fallback": span.text,
            }
    return literal(span.text)
