"""The workspaces and organisations that installed the app through OAuth."""

import asyncio
import json
import logging
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Self

from adapters.slack.api import SlackApi
from adapters.slack.failures import Failure
from adapters.slack.payloads import Origin, Removal
from adapters.slack.workspaces import PLATFORM, Workspace, sign_in
from bot.chat.chat import Chat
from storage.errors import StorageError

log = logging.getLogger(__name__)

RECORD_KIND = "installation"
RECHECK_AFTER = 24 * 3600.0
RECHECKED_A_ROUND = 10


@dataclass(frozen=True, slots=True, repr=False)
class Grant:
    """An installation's stored token and scopes. Who installed it is not kept."""

    token: str
    bot_user: str
    enterprise: str | None
    scopes: list[str]
    installed_at: int
    url: str = "https://slack.com"

    @classmethod
    def read(cls, record: str) -> Self:
        return cls(**json.loads(record))

    @property
    def record(self) -> str:
        return json.dumps(asdict(self))


class Installations:
    """Keeps a `Grant` for each server: a workspace, or a whole organisation that has the app."""

    def __init__(self, chat: Chat, api: SlackApi) -> None:
        self._chat = chat
        self._api = api
        self._store = chat.platform_store(PLATFORM, RECORD_KIND)
        self._changing = asyncio.Lock()
        """So that news of an old token can't undo a reinstall. Never held while calling Slack."""

    async def server_of(self, origin: Origin) -> str:
        server = origin.installation
        if origin.enterprise and not await self._grant(server):
            return origin.enterprise if await self._grant(origin.enterprise) else server
        return server

    async def find(self, server: str) -> Workspace | None:
        grant = await self._grant(server)
        return self._workspace(server, grant) if grant else None

    async def add(self, server: str, grant: Grant) -> None:
        async with self._changing:
            await self._chat.added_to(PLATFORM, server)
            await self._store.put(server, grant.record)
        log.info("Installed in the Slack workspace %s", server)
        await self._recheck(server, grant)

    async def try_api(self) -> None:
        await self._api.client(None).api_test()

    async def note_removal(self, removal: Removal) -> None:
        server = removal.origin.installation
        grant = await self._grant(server)
        if grant is None or (removal.at is not None and removal.at < grant.installed_at):
            return
        if removal.removes(grant.bot_user):
            await self._drop(server, grant)

    async def recheck_due(self) -> None:
        """Test the tokens not checked for a day, to find removals missed while the bot was down."""
        due = await self._store.oldest(RECHECKED_A_ROUND, RECHECK_AFTER)
        for server, record in due.items():
            await self._recheck(server, Grant.read(record))

    async def _recheck(self, server: str, grant: Grant) -> None:
        """Test the token and save the grant. Even if Slack won't answer, it goes last in line."""
        try:
            grant = replace(grant, url=(await sign_in(self._workspace(server, grant).client)).url)
        except Failure as failure:
            log.warning("Could not check the Slack workspace %s: %s", server, failure)
        async with self._changing:
            if await self._is_current(server, grant):
                await self._store.put(server, grant.record)

    async def _note_refusal(self, server: str, grant: Grant, failure: Failure) -> None:
        if failure.is_revocation:
            try:
                await self._drop(server, grant)
            except StorageError:
                log.exception("Could not note the removal from the Slack workspace %s", server)

    async def _drop(self, server: str, grant: Grant) -> None:
        async with self._changing:
            if await self._is_current(server, grant):
                await self._chat.removed_from(PLATFORM, server)
                # The token goes last, so that after a crash the daily recheck finishes this.
                await self._store.take(server)
                log.info("Removed from the Slack workspace %s", server)

    async def _is_current(self, server: str, grant: Grant) -> bool:
        kept = await self._grant(server)
        return kept is not None and replace(kept, url=grant.url) == grant

    async def _grant(self, server: str) -> Grant | None:
        record = await self._store.get(server)
        return Grant.read(record) if record else None

    def _workspace(self, server: str, grant: Grant) -> Workspace:
        return Workspace(
            self._api.client(grant.token, partial(self._note_refusal, server, grant)),
            id=server,
            enterprise=grant.enterprise,
            name=server,
            url=grant.url,
            bot_user=grant.bot_user,
            scopes=frozenset(grant.scopes),
        )
