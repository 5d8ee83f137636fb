"""Text as typed spans. Adapters escape every span, so what users wrote is never read as markup."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import Enum, auto

from rich.cells import cell_len, set_cell_size

from bot.language import translate
from bot.service.people import Venue

TABLE_WIDTH = 32
NARROWEST_NAME = 8


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    CODE = auto()


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    style: Style = Style.PLAIN


@dataclass(frozen=True, slots=True)
class SmallPrint(Words):
    """A whole line, such as a table's key, that a platform may show smaller."""


@dataclass(frozen=True, slots=True)
class Mention:
    """A mention, which notifies the person when the message is first posted. Nothing else does."""

    user: str
    name: str

    @property
    def text(self) -> str:
        return f"@{self.name}"


@dataclass(frozen=True, slots=True)
class ChannelLink:
    channel: str
    if_direct: str = ""
    """What to call it if it is a direct or group conversation, which has no name to mention."""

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
    relative: str = ""
    """If set, show the time left instead. This is that time as of writing, such as "in 3 days"."""

    @property
    def text(self) -> str:
        return self.relative or f"{datetime.fromtimestamp(self.at, UTC):%Y-%m-%d %H:%M} UTC"


@dataclass(frozen=True, slots=True)
class Table:
    """A table, on lines of its own. Names go last, where wide scripts can't misalign a column."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    alignment: str
    """`<` or `>` for each column."""
    highlighted: int | None = None
    """The index of the reader's own row."""

    @property
    def text(self) -> str:
        """The table in fixed-width text. The last column is cut so that a phone doesn't wrap it."""
        cells = (self.headings, *self.rows)
        *widths, last = (max(map(cell_len, column)) for column in zip(*cells, strict=True))
        widths.append(min(last, max(NARROWEST_NAME, TABLE_WIDTH - sum(widths) - 2 * len(widths))))
        return "\n".join(
            "  ".join(map(_padded, row, widths, self.alignment)).rstrip()
            + (" ←" if index == self.highlighted else "")
            for index, row in enumerate(cells, -1)
        )


def _padded(cell: str, width: int, alignment: str) -> str:
    if cell_len(cell) > width:
        return set_cell_size(cell, width - 1) + "…"
    padding = " " * (width - cell_len(cell))
    return padding + cell if alignment == ">" else cell + padding


Span = Words | Mention | ChannelLink | MessageLink | Moment | Table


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
    """Join the pieces, skipping empty ones. No space follows a Japanese stop, which has its own."""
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
