import aiohttp
import pytest

from adapters.http import pictures as module
from adapters.http.pictures import Pictures
from adapters.http.server import serving
from bot.games.sides import Side
from bot.render.packing import pack
from bot.render.rows.scene import RowScene
from bot.render.scenes import png_of

PUBLIC = "https://mancala.invalid/games"
PICTURES = Pictures(PUBLIC, b"key")
SCENE = RowScene((4, 4, 4, 4, 4, 4, 0) * 2, Side.SOUTH)
OTHER = RowScene((4, 4, 4, 4, 4, 4, 0) * 2, Side.NORTH)
URL = PICTURES.url_for(SCENE)
SIGNATURE = URL.split("/")[-2]


async def fetch(url):
    async with (
        serving(PICTURES.routes(), "127.0.0.1", 0) as port,
        aiohttp.ClientSession() as session,
        session.get(f"http://127.0.0.1:{port}{url.removeprefix(PUBLIC)}") as response,
    ):
        return response, await response.read()


def test_a_scene_has_one_url_which_outlives_a_restart():
    assert URL.startswith(f"{PUBLIC}/pictures/")
    assert Pictures(PUBLIC + "/", b"key").url_for(SCENE) == URL != PICTURES.url_for(OTHER)


async def test_the_picture_is_served_to_be_cached_for_ever():
    response, body = await fetch(URL)
    assert (response.status, response.content_type, body) == (200, "image/png", png_of(SCENE))
    assert "immutable" in response.headers["Cache-Control"]


FORGERIES = {
    "another key": Pictures(PUBLIC, b"guess").url_for(SCENE),
    "another scene": URL.replace(pack(SCENE), pack(OTHER)),
    "short signature": URL.replace(SIGNATURE, SIGNATURE[:-1]),
    "no signature": URL.replace(SIGNATURE + "/", ""),
    "foreign signature": URL.replace(SIGNATURE, "é" * 32),
    "foreign scene": URL.replace(pack(SCENE), "種"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
async def test_a_forged_url_is_refused_without_being_unpacked(forgery, monkeypatch):
    unpacked = []
    monkeypatch.setattr(module, "unpack", unpacked.append)
    response, _ = await fetch(FORGERIES[forgery])
    assert (response.status, unpacked) == (404, [])
    assert "Cache-Control" not in response.headers


async def test_a_signed_scene_that_this_release_cannot_read_is_not_found(monkeypatch):
    monkeypatch.setattr(module, "pack", lambda scene: "from-a-later-release")
    response, _ = await fetch(PICTURES.url_for(SCENE))
    assert response.status == 404
