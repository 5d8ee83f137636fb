import logging

import aiohttp
import pytest
from aiohttp import web

from adapters.errors import OperatorError
from adapters.http.server import LARGEST_BODY, serving


async def measure(request):
    return web.Response(text=str(len(await request.read())))


async def post(port, size):
    async with (
        aiohttp.ClientSession() as session,
        session.post(f"http://127.0.0.1:{port}/", data=bytes(size)) as response,
    ):
        return response.status, await response.text()


async def test_a_request_is_served_and_leaves_no_line_in_the_log(caplog):
    caplog.set_level(logging.INFO)
    async with serving([web.post("/", measure)], "127.0.0.1", 0) as port:
        assert await post(port, 5) == (200, "5")
    assert caplog.records == []


async def test_a_body_over_the_limit_is_refused():
    async with serving([web.post("/", measure)], "127.0.0.1", 0) as port:
        status, _ = await post(port, LARGEST_BODY + 1)
    assert status == 413


async def test_a_port_in_use_names_its_setting():
    async with serving([], "127.0.0.1", 0) as port:
        with pytest.raises(OperatorError, match=f"{port} is in use.*MANCALA_HTTP_PORT"):
            async with serving([], "127.0.0.1", port):
                pass


async def test_a_malformed_host_names_its_setting():
    with pytest.raises(OperatorError, match="MANCALA_HTTP_HOST"):
        async with serving([], "two..dots", 0):
            pass
