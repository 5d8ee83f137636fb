"""Takes Slack's requests over HTTP."""

from contextlib import suppress

from aiohttp import web
from slack_bolt import BoltResponse
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_sdk.signature import SignatureVerifier

from adapters.slack.install.credentials import EVENTS_PATH
from adapters.slack.transport.receiver import BoltReceiver


class SignedHttp:
    def __init__(self, signing_secret: str, receiver: BoltReceiver) -> None:
        self._verifier = SignatureVerifier(signing_secret)
        self._receiver = receiver

    def routes(self) -> list[web.RouteDef]:
        return [web.post(EVENTS_PATH, self._serve)]

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        try:
            body = await request.read()
        except (ConnectionError, web.RequestPayloadError):
            raise web.HTTPBadRequest from None
        if not self._is_signed(request, body):
            # Slack's test of the certificate may come unsigned, and asks for nothing.
            if b"ssl_check=1" in body.split(b"&"):
                return web.Response()
            raise web.HTTPUnauthorized
        if self._receiver.is_closed:
            raise web.HTTPServiceUnavailable
        try:
            parsed = await to_bolt_request(request)
        except (ValueError, LookupError, AttributeError, TypeError):
            raise web.HTTPBadRequest from None
        response = web.Response()

        async def acknowledge(answer: BoltResponse) -> None:
            nonlocal response
            response = await to_aiohttp_response(answer)
            await response.prepare(request)
            await response.write_eof()

        with suppress(ConnectionError):
            await self._receiver.receive(parsed, acknowledge)
        return response

    def _is_signed(self, request: web.Request, body: bytes) -> bool:
        try:
            return self._verifier.is_valid_request(body, request.headers)
        except OverflowError:  # a timestamp too long for a float
            return False
