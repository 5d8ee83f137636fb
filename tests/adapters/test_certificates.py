import shutil
import ssl
import subprocess

import pytest

from adapters import certificates
from adapters.discord import platform as discord
from adapters.errors import OperatorError
from adapters.settings import Settings
from adapters.slack.install import checks as slack
from harness.discord.server import TOKEN, LoopbackDiscord
from harness.slack.server import APP_TOKEN, BOT_TOKEN, LoopbackSlack


@pytest.fixture(scope="module")
def self_signed(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl makes the certificate")
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem "
        "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


@pytest.fixture(params=["discord", "slack"])
async def check(request, self_signed):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*self_signed)
    server = LoopbackDiscord() if request.param == "discord" else LoopbackSlack()
    await server.start(tls)

    async def check():
        certificates.trusted.cache_clear()
        if request.param == "discord":
            return await discord.check(
                Settings(discord_token=TOKEN, discord_api_url=server.api_url)
            )
        tokens = {"slack_bot_token": BOT_TOKEN, "slack_app_token": APP_TOKEN}
        return await slack.check(Settings(slack_api_url=server.api_url, **tokens))

    yield check
    certificates.trusted.cache_clear()
    await server.stop()


async def test_an_unknown_certificate_is_named_with_a_cure_that_works(
    check, self_signed, monkeypatch
):
    with pytest.raises(OperatorError, match=r"certificate of 127\.0\.0\.1.*SSL_CERT_FILE"):
        await check()
    monkeypatch.setenv("SSL_CERT_FILE", str(self_signed[0]))
    assert await check()
