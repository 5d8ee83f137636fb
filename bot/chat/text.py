"""Text as typed spans. Adapters escape every span, so what users wrote is never read as markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from bot.chat.language import translate
from bot.service.people import Venue


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    style: Style = Style.PLAIN


@dataclass(frozen=True, slots=True)
class Mention:
    """Notifies this person when the message is first posted. Nothing else notifies anyone."""

    user: str
    name: str

    @property
    def text(self) -> str:
        return f"@{self.name}"


@dataclass(frozen=True, slots=True)
class ChannelLink:
    channel: str

    @property
    def text(self) -> str:
        return f"#{self.channel}"


@dataclass(frozen=True, slots=True)
class MessageLink:
    text: str
    venue: Venue
    message: str


@dataclass(frozen=True, slots=True)
class Moment:
    """A time, which platforms show in the reader's own zone."""

    at: float

    @property
    def text(self) -> str:
        return f"{datetime.fromtimestamp(self.at, UTC):%Y-%m-%d %H:%M} UTC"


Span = Words | Mention | ChannelLink | MessageLink | Moment


@dataclass(frozen=True, slots=True)
class Text:
    spans: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return "".join(span.text for span in self.spans)

    def __bool__(self) -> bool:
        return bool(self.spans)

    @property
    def mentions(self) -> list[Mention]:
        return [span for span in self.spans if isinstance(span, Mention)]


Piece = Text | Span | str | int

_TEMPLATE_PART = re.compile(r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|\{(?P<slot>\w+)\}")


def say(template: str, **values: Piece) -> Text:
    """A translated sentence. Only the template may hold `**bold**`, `` `code` `` and `{slots}`."""
    template = translate(template)
    pieces: list[Piece] = []
    done = 0
    for part in _TEMPLATE_PART.finditer(template):
        pieces.append(template[done : part.start()])
        done = part.end()
        if part["slot"]:
            pieces.append(values[part["slot"]])
        elif part["bold"]:
            pieces.append(bold(part["bold"].format(**values)))
        else:
            pieces.append(code(part["code"].format(**values)))
    return joined("", [*pieces, template[done:]])


def bold(text: str) -> Words:
    return Words(text, Style.BOLD)


def code(text: str) -> Words:
    return Words(text, Style.CODE)


def joined(separator: str, pieces: Iterable[Piece | None]) -> Text:
    """Empty pieces are left out, and so is a space after a Japanese stop, which has its own."""
    spans: list[Span] = []
    for piece in pieces:
        if more := _spans(piece):
            is_spaced = separator == " " and spans and spans[-1].text.endswith(tuple("。！？"))
            spans += (*_spans(separator), *more) if spans and not is_spaced else more
    return Text(tuple(spans))


def lines(*pieces: Piece | None) -> Text:
    return joined("\n", pieces)


def paragraphs(*pieces: Piece | None) -> Text:
    return joined("\n\n", pieces)


def _spans(piece: Piece | None) -> tuple[Span, ...]:
    if piece is None or piece == "":
        return ()
    if isinstance(piece, Text):
        return piece.spans
    return (Words(str(piece)),) if isinstance(piece, str | int) else (piece,)
