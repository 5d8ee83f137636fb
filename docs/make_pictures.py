"""Makes every picture in the manual from the real bot: `python -m docs.make_pictures`.

The chat is simcord's simulation of Discord, as wide as a phone. To take its screenshots, first run
`pip install -e '.[dev,pictures]'` and `playwright install chromium`.
"""

import asyncio
import io
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image, ImageSequence

from bot.chat.games.catalogue import presenter_of
from bot.games.catalogue import DEFAULT
from bot.games.position import replay
from bot.language import speaking, translate
from bot.render import icon
from bot.render.turn import turn_gif
from tests.rig import Rig
from tests.steps import public, recorded_moves, sow
from tests.worlds.discord import DiscordWorld
from tests.worlds.world import Seen

IMAGES = Path(__file__).parent / "images"
CACHE_DIR = Path(__file__).parents[1] / ".pytest_cache" / "mancala"
PHONE_WIDTH, PHONE_HEIGHT = 390, 760
LOOP_PAUSE_MS = 2000
SHOWN = 8
"""The moves that are played before the board is photographed."""


def draw_turn() -> None:
    """A free move and a capture. A board plays its turn once, but a page must loop it."""
    start = DEFAULT.parse("4,2,1,2,2,4,10/4,5,0,0,1,2,11 s")
    turn = presenter_of(DEFAULT).animation(start, replay(start, "EA")).turn
    assert turn is not None
    played = ImageSequence.all_frames(Image.open(io.BytesIO(turn_gif(turn))))[1:]
    times = [min(frame.info["duration"], LOOP_PAUSE_MS) for frame in played]
    played[0].save(
        IMAGES / "turn.gif", save_all=True, append_images=played[1:], duration=times, loop=0
    )


class Tour:
    """Alice and her friends use the bot, in one language."""

    def __init__(self, world: DiscordWorld, language: str) -> None:
        self._world, self._language = world, language
        self._locale = "en-US" if language == "en" else language

    async def take(self) -> None:
        world = self._world
        world.promote("alice")
        await world.command("alice", "settings", change=f"language {self._language}")
        for name in ("alice", "bob"):
            world.set_locale(name, self._locale)
        [menu] = await world.command("alice", "menu")
        await self._photograph(menu, "menu")
        form = await self._press("alice", menu, "Play a friend", "Options", "House rules")
        await self._photograph(form, "house-rules")

        moves = recorded_moves("kalah", "south")
        board = await sow(world, await self._start("alice", "bob"), moves[:SHOWN])
        await self._photograph(board, "board")
        await self._photograph(await sow(world, board, moves[SHOWN:]), "result")
        for winner, loser in (("carol", "dave"), ("carol", "bob")):
            await sow(world, await self._start(winner, loser), moves, winner, loser)
        await self._photograph((await world.command("alice", "leaderboard"))[0], "leaderboard")

        solo = public(await world.command("alice", "play", level="easy"))
        await self._photograph(await self._press("alice", solo, "Hint", "Show the hint"), "hint")
        await self._photograph((await world.command("bob", "review", number=1))[-1], "review")

    async def _start(self, south: str, north: str) -> Seen:
        offer = public(await self._world.command(south, "challenge", user=north, side="south"))
        return await self._press(north, offer, "Accept")

    async def _press(self, who: str, message: Seen, *labels: str) -> Seen:
        for label in labels:
            with speaking(self._language):
                translated = translate(label)
            message = (await self._world.press(who, message, translated))[-1]
        return message

    async def _photograph(self, message: Seen, name: str) -> None:
        world, suffix = self._world, "" if self._language == "en" else f".{self._language}"
        async with world.env.preview(
            world.guild.channels["general"],
            viewers=[world.member(message.private_to or "alice")],
            display="fixed",
            locale=self._locale,
            presentation_time=datetime.fromtimestamp(world.rig.now, UTC),
            width=PHONE_WIDTH,
            height=PHONE_HEIGHT,
        ) as preview:
            path = IMAGES / f"{name}{suffix}.png"
            await preview.screenshot(path, target=int(message.id), allow_incomplete=True)


async def photograph_chat(language: str, folder: Path) -> None:
    rig = Rig(folder / f"{language}.sqlite3", CACHE_DIR)
    await rig.start()
    world = DiscordWorld(rig)
    await world.connect()
    world.backend.bot_user.name = "Mancala"
    try:
        await Tour(world, language).take()
    finally:
        await world.close()
        await rig.stop()


def main() -> None:
    icon.draw().save(IMAGES / "icon.png", optimize=True)
    draw_turn()
    with tempfile.TemporaryDirectory() as folder:
        for language in ("en", "ja"):
            asyncio.run(photograph_chat(language, Path(folder)))


if __name__ == "__main__":
    main()
