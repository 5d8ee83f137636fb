"""Tells the bot whether people on Slack can play just now."""

from adapters.slack.workspaces import PLATFORM
from bot.chat.chat import Chat


class ConnectionStatus:
    """A socket outlives a bot token, so its opening does not undo a revocation."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._is_revoked = False

    def note_reach(self, reachable: bool) -> None:
        self._chat.note_connection(PLATFORM, online=reachable and not self._is_revoked)

    def note_revocation(self) -> None:
        self._is_revoked = True
        self._chat.note_connection(PLATFORM, online=False)
