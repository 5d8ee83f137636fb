"""Gathers the lines that are pasted into a form, which a terminal sends one at a time."""

import re
from dataclasses import dataclass, field

from adapters.terminal.lines import Line
from adapters.terminal.transcript import Message
from bot.games.records.reading import LONGEST_RECORD

_TAG = re.compile(r'\[\w+ ".*"\]')


@dataclass(slots=True)
class OpenForm:
    message: Message
    owner: Line
    """The press that opened it, which says who is typing, and where."""
    lines: list[str] = field(default_factory=list)
    length: int = 0

    def takes(self, typed: str) -> bool:
        """Whether the line belongs to the form. A command or a press as the first line doesn't."""
        return not typed.lstrip().startswith(("/", "[")) or bool(self.lines or _TAG.match(typed))

    def is_complete_with(self, typed: str) -> bool:
        """Add the line, and say if it ends the form: an empty one does, unless it follows a tag."""
        follows_tag = bool(self.lines and _TAG.fullmatch(self.lines[-1]))
        self.lines.append(typed.strip())
        self.length += len(typed.strip()) + 1
        return not (typed.strip() or follows_tag) or self.length - 1 > LONGEST_RECORD

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()
