"""Writes a message's top-level text, which notifications show and screen readers read."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from adapters.slack.command_text import USER_ID
from bot.chat.screen import Screen
from bot.chat.text import ChannelLink, Mention, lines

MOST_BYTES = 3900
"""Slack allows 4,000 characters. Counting bytes is safe however it counts them."""

_GAP = "\u200b"
# Slack has no escape for emphasis, emoji, bare mentions or links, and only `chat.postMessage` can
# turn them off. An invisible gap breaks each of them.
_MARKUP = re.compile(r"[*_~`@]|:(?=\S)|\.(?=[^\W\d])")


def notification(screen: Screen) -> str:
    kept, room = [], MOST_BYTES
    for piece in _pieces(screen):
        room -= len(piece.encode())
        if room < 0:
            kept.append("…")
            break
        kept.append(piece)
    return "".join(kept)


def _pieces(screen: Screen) -> Iterator[str]:
    """The text may be cut between any two of these."""
    for span in lines(screen.text, screen.figure.alt if screen.figure else None).spans:
        match span:
            case Mention(user) if USER_ID.fullmatch(user):
                yield f"<@{user}>"
            case ChannelLink(channel):
                yield f"<#{channel}>"
            case _:
                yield from map(escape, _MARKUP.sub(rf"{_GAP}\g<0>{_GAP}", span.text))
