"""Draws figures off the event loop, and falls back to stills when the bot is behind."""

import asyncio
from collections import deque
from dataclasses import dataclass
from typing import Literal

from bot import retry
from bot.chat.screen import Figure
from bot.render.drawing.caches import drawing_cache
from bot.render.scenes import Scene, png_of
from bot.render.turn import Turn, turn_gif
from bot.retry import Cooldowns

BACKLOG = 8
"""With this many pictures being drawn at once, the bot is behind."""
RUSH, RUSH_SECONDS = 15, 0.25
"""Boards that come so fast would fill a core if they were animated."""
STILLS_FOR = 10.0
"""Seconds after the last backlog or rush."""


@dataclass(frozen=True, slots=True)
class Picture:
    content: bytes
    format: Literal["png", "gif"]

    @property
    def name(self) -> str:
        return f"board.{self.format}"


class Painter:
    def __init__(self) -> None:
        self._drawing = 0
        self._lately = Cooldowns()
        self._asked_at = deque[float](maxlen=RUSH)

    def subject_of(self, figure: Figure) -> Scene | Turn:
        """What to draw for the figure: its turn, unless the bot has no time to animate."""
        self._asked_at.append(now := retry.monotonic())
        if len(self._asked_at) == RUSH and now - self._asked_at[0] < RUSH_SECONDS:
            self._lately.start("behind", STILLS_FOR)
        return figure.turn if figure.turn and "behind" not in self._lately else figure.scene

    async def draw(self, subject: Scene | Turn) -> Picture:
        self._drawing += 1
        if self._drawing >= BACKLOG:
            self._lately.start("behind", STILLS_FOR)
        try:
            return await asyncio.to_thread(_drawn, subject)
        finally:
            self._drawing -= 1


PAINTER = Painter()
"""There is one for the process, whose CPU all platforms share."""


@drawing_cache(32)
def _drawn(subject: Scene | Turn) -> Picture:
    if isinstance(subject, Turn):
        return Picture(turn_gif(subject), "gif")
    return Picture(png_of(subject), "png")
