"""Which certificates the bot trusts when it dials a platform, and what to say if one fails."""

import ssl
from functools import cache

import aiohttp
import truststore

CURE = (
    "check this computer's clock, and install the system's certificates (ca-certificates on "
    "Linux) or set the environment variable SSL_CERT_FILE to a file that holds your proxy's"
)


def connector(limit: int = 100) -> aiohttp.TCPConnector:
    """A connector with the trusted certificates and at most `limit` connections (0 for any)."""
    return aiohttp.TCPConnector(ssl=trusted(), limit=limit)


@cache
def trusted() -> ssl.SSLContext:
    """The certificates that the operating system trusts."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()  # so that SSL_CERT_FILE counts on macOS and Windows too
    return context


def distrust(error: BaseException) -> str | None:
    """Why a certificate was refused, or None for any other error. The text quotes no URL."""
    if not isinstance(error, aiohttp.ClientConnectorCertificateError):
        return None
    why = getattr(error.certificate_error, "verify_message", None) or "no reason given"
    return f"the certificate of {error.host} can't be verified: {why}"
