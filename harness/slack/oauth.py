"""Slack's side of an installation: the consent page and the exchange of its code."""

import base64
import secrets
from urllib.parse import parse_qsl, urlencode

from harness.slack.refused import Refused

CLIENT_ID = "1234.5678"
CLIENT_SECRET = "fedcba9876543210fedcba9876543210"


class OAuth:
    def __init__(self, server):
        self.server = server
        self._codes = {}

    def consent(self, url, workspace):
        """Someone allows the app at Slack's page. Returns where they are sent next."""
        page, _, query = url.partition("?")
        asked = dict(parse_qsl(query))
        assert (page, asked["client_id"]) == (f"{self.server.url}/oauth/v2/authorize", CLIENT_ID)
        code = secrets.token_hex(8)
        self._codes[code] = workspace, asked
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    async def exchange(self, authorization, body):
        client = base64.b64decode(authorization.removeprefix("Basic ")).decode()
        if client != f"{CLIENT_ID}:{CLIENT_SECRET}":
            known = client.startswith(f"{CLIENT_ID}:")
            raise Refused("bad_client_secret" if known else "invalid_client_id")
        if body.get("code") not in self._codes:
            raise Refused("invalid_code")
        workspace, asked = self._codes.pop(body["code"])
        if body.get("redirect_uri") != asked["redirect_uri"]:
            raise Refused("bad_redirect_uri")
        return {
            "app_id": "A0MANCALA",
            "access_token": self.server.issue_token(workspace),
            "token_type": "bot",
            "scope": asked["scope"],
            "bot_user_id": workspace.bot_user,
            "authed_user": {"id": "U0INSTALLER"},
            "team": None if workspace.org_wide else {"id": workspace.team, "name": "Loopback"},
            "enterprise": workspace.enterprise and {"id": workspace.enterprise, "name": "Grid"},
            "is_enterprise_install": workspace.org_wide,
        }
