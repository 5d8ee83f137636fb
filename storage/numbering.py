"""Keeps a game's number from being given out again after a restore, or a fresh start.

Buttons stay in channels with their game's number on them, so a lost game's would act on the next
to have that number. The highest so far is therefore also kept in a file beside the database.
"""

import logging
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

SKIPPED_AT_LEAST = 1000


class GameNumbers:
    def __init__(self, database: Path | None = None) -> None:
        self._file = database and database.with_name(f"{database.name}-last-game")
        self.highest = 0
        self.was_restored = False
        with suppress(OSError, ValueError):
            self.highest = min(max(int(self._file.read_text()), 0), 10**12) if self._file else 0

    def note(self, number: int) -> None:
        """The file isn't synced: after a power cut, the database itself is intact."""
        if number > self.highest and self._file:
            self.highest = number
            try:
                self._file.write_text(f"{number}\n")
            except OSError as error:
                log.warning("Could not save %s: %s", self._file, error.strerror)

    def note_opening(self, stored: int, *, is_backup: bool) -> None:
        """A backup may have come without the file, so then it skips a generous guess."""
        self.was_restored = is_backup or stored < self.highest
        self.note(2 * stored + SKIPPED_AT_LEAST if is_backup else stored)
