"""Writes out everything about a person as JSON, a slice at a time."""

import asyncio
import io
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack

from bot.service.repository import GameRepository
from storage.exports import TOPICS, Rows

ROWS_AT_ONCE = 100
LARGE = 1 << 20
"""Bytes. Only one export at a time grows past this, and smaller ones don't wait for it."""

# For a flat row this gives what `indent=1` would, which Python encodes several times slower.
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",\n   ", ": "), default=repr)


class Exports:
    def __init__(self, repository: GameRepository) -> None:
        self._games = repository
        self._running: dict[int, asyncio.Task[bytes]] = {}
        self._turn_to_read = asyncio.Lock()  # all exports together take one reader
        self._turn_to_grow = asyncio.Lock()

    async def of(self, player_id: int) -> bytes:
        """The player's data as JSON. A second request during an export shares its result."""
        if player_id not in self._running:
            task = self._running[player_id] = asyncio.create_task(self._write(player_id))
            task.add_done_callback(lambda _: self._running.pop(player_id))
        return await asyncio.shield(self._running[player_id])

    async def _write(self, player_id: int) -> bytes:
        file, is_large = io.BytesIO(), False
        async with AsyncExitStack() as turn:
            async for text in self._pieces(player_id):
                if file.tell() > LARGE and not is_large:
                    await turn.enter_async_context(self._turn_to_grow)
                    is_large = True
                file.write(text.encode())
        return file.getvalue()

    async def _pieces(self, player_id: int) -> AsyncIterator[str]:
        for number, topic in enumerate(TOPICS):
            yield f'{"," if number else "{"}\n "{topic}": ['
            comma = ""
            async for rows in self._slices(player_id, topic):
                if rows:
                    texts = (f"\n  {{\n   {_ENCODER.encode(row)[1:-1]}\n  }}" for row in rows)
                    yield comma + ",".join(texts)
                    comma = ","
            yield "\n ]" if comma else "]"
        yield "\n}"

    async def _slices(self, player_id: int, topic: str) -> AsyncIterator[Rows]:
        async with self._turn_to_read, self._games.reading(snapshot=False) as tx:
            keys = await tx.storage.exports.keys(player_id, topic)
        if keys is None:
            yield await self._rows(player_id, topic, ())
            return
        for start in range(0, len(keys), ROWS_AT_ONCE):
            yield await self._rows(player_id, topic, keys[start : start + ROWS_AT_ONCE])

    async def _rows(self, player_id: int, topic: str, keys: Sequence[int]) -> Rows:
        async with self._turn_to_read, self._games.reading(snapshot=False) as tx:
            return await tx.storage.exports.rows(player_id, topic, keys)
