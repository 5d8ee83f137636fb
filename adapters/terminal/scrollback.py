"""Keeps the latest controls in a file, as a chat server would, so they outlive a restart."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from adapters.terminal.transcript import Message
from bot.chat.screen import Button, Screen
from bot.chat.text import lines

log = logging.getLogger(__name__)

MESSAGES_KEPT = 50


@dataclass(frozen=True, slots=True)
class _Kept:
    id: str
    channel: str
    private_to: str | None
    text: str
    buttons: tuple[Button, ...]


_JSON = TypeAdapter(list[_Kept])


class Scrollback:
    """No game depends on the file, so one that is missing or damaged is simply ignored."""

    def __init__(self, database: Path) -> None:
        self._file = database.with_name(f"{database.name}-scrollback")

    def load(self) -> list[Message]:
        try:
            kept = _JSON.validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            return []
        return [
            Message(k.id, k.channel, k.private_to, Screen(lines(k.text), rows=(k.buttons,)))
            for k in kept
        ]

    def save(self, messages: Iterable[Message]) -> None:
        kept = [
            _Kept(m.id, m.channel, m.private_to, str(m.screen.text), tuple(m.screen.buttons))
            for m in [m for m in messages if m.screen.rows][-MESSAGES_KEPT:]
        ]
        try:
            self._file.write_bytes(_JSON.dump_json(kept))
        except (OSError, ValueError) as error:
            log.warning("Could not save %s: %s", self._file, error)
