"""Serves boards as pictures, at signed URLs that hold the whole scene, so nothing is stored."""

import hmac

from aiohttp import web

from bot.chat.pictures import PAINTER
from bot.render.packing import pack, unpack
from bot.render.scenes import Scene
from bot.render.turn import Turn

_SIGNATURE_DIGITS = 32
_ROUTE = "/pictures/{signature:[0-9a-f]+}/{scene:[A-Za-z0-9_-]+}.{format:png|gif}"
_HEADERS = {
    "Cache-Control": "public, max-age=31536000, immutable",
    "X-Content-Type-Options": "nosniff",
}


class Pictures:
    """Makes and serves picture URLs, signed so that strangers can't have their own scenes drawn."""

    def __init__(self, public_url: str, key: bytes) -> None:
        self._public_url = public_url.rstrip("/")
        self._key = key

    def url_for(self, subject: Scene | Turn) -> str:
        packed, ending = pack(subject), "gif" if isinstance(subject, Turn) else "png"
        return f"{self._public_url}/pictures/{self._sign(packed)}/{packed}.{ending}"

    def routes(self) -> list[web.RouteDef]:
        return [web.get(_ROUTE, self._serve)]

    def _sign(self, packed: str) -> str:
        return hmac.new(self._key, packed.encode(), "sha256").hexdigest()[:_SIGNATURE_DIGITS]

    async def _serve(self, request: web.Request) -> web.Response:
        packed = request.match_info["scene"]
        if not hmac.compare_digest(request.match_info["signature"], self._sign(packed)):
            raise web.HTTPNotFound
        try:
            subject = unpack(packed)
        except ValueError:  # signed by a later release, which has more kinds of scene
            raise web.HTTPNotFound from None
        picture = await PAINTER.draw(subject)
        kind = f"image/{picture.format}"
        return web.Response(body=picture.content, content_type=kind, headers=_HEADERS)
