"""`mancala health`: asks a running bot how it is."""

import http.client
from contextlib import closing
from http import HTTPStatus

import typer

from adapters.settings import Settings

_ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def is_healthy(settings: Settings) -> bool:
    host = _ANY_ADDRESS.get(settings.mancala_http_host, settings.mancala_http_host)
    port = settings.mancala_http_port
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=8)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            typer.echo(response.read(1000).decode(errors="replace"))
    except (OSError, http.client.HTTPException):
        typer.echo(f"Nothing answers on {host} at MANCALA_HTTP_PORT ({port}).", err=True)
        return False
    return response.status == HTTPStatus.OK
