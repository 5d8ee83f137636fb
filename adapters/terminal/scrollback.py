"""Keeps the latest controls in a file, as a chat server would, so they outlive a restart."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from adapters.terminal.transcript import Message
from bot.chat.screen import Button, Screen
from bot.chat.text import Text

log = logging.getLogger(__name__)

MESSAGES_KEPT = 50


@dataclass(frozen=True, slots=True)
class _Kept:
    id: str
    channel: str
    private_to: str | None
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
            Message(k.id, k.channel, k.private_to, Screen(Text(), rows=(k.buttons,))) for k in kept
        ]

    def save(self, messages: Sequence[Message]) -> None:
        """Of private messages, only each person's latest is kept, and only if it has controls."""
        latest = {m.private_to or m.id: m for m in messages}
        messages = [m for m in messages if m is latest[m.private_to or m.id]]
        kept = [
            _Kept(m.id, m.channel, m.private_to, tuple(m.screen.buttons))
            for m in [m for m in messages if m.screen.rows][-MESSAGES_KEPT:]
        ]
        try:
            self._file.write_bytes(_JSON.dump_json(kept))
        except (OSError, ValueError) as error:
            log.warning("Could not save %s: %s", self._file, error)
