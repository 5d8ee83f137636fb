"""What an adapter tells the bot, and what it must be able to do for it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Protocol, runtime_checkable

from bot.chat.screen import Screen
from bot.chat.text import Text
from bot.language import N_
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from bot.service.refusals import Refusal


class Kind(Enum):
    PERSON = auto()
    OTHER_BOT = auto()
    THIS_BOT = auto()


@dataclass(frozen=True, slots=True)
class Account:
    user: str
    name: str
    kind: Kind = Kind.PERSON
    name_is_a_guess: bool = False
    """If so, the name is stored for a new player, but never replaces a stored one."""


Word = str | Account
"""One argument of a command. Adapters turn their platform's mentions into accounts."""


@dataclass
class Undeliverable(Exception):
    """The one error that an outlet or a reply raises, whatever its platform's library raised."""

    obstacle: Obstacle
    retry_after: float = 0.0


class Postponed(Undeliverable):
    """The outlet put a write off, to save its rate limit for boards. It stays due, not failed."""

    def __init__(self) -> None:
        super().__init__(Obstacle.BUSY)


class Outlet(Protocol):
    """Writes in channels under the bot's own credentials. It leaves retrying to the bot."""

    async def post(self, venue: Venue, screen: Screen, key: str) -> str:
        """Post a message and return its id. A retry has the same `key`, of up to 25 characters."""

    async def edit(self, venue: Venue, message: str, screen: Screen) -> None: ...

    async def open_thread(self, venue: Venue, message: str, title: str) -> str:
        """The id of this message's thread, which is started if need be."""


@runtime_checkable
class DeletingOutlet(Protocol):
    """An outlet that can delete messages. With any other, a moved board leaves a line behind."""

    async def delete(self, venue: Venue, message: str) -> None: ...


@runtime_checkable
class RetiringOutlet(Protocol):
    """An outlet that deletes only messages without replies, used in place of `DeletingOutlet`."""

    async def retire(self, venue: Venue, message: str, stub: Screen) -> None:
        """Delete the message, or cut it down to `stub` if it has replies."""


@runtime_checkable
class DirectOutlet(Protocol):
    """An outlet that can send direct messages. With any other, notices go to the channel."""

    async def post_direct(self, venue: Venue, user: str, screen: Screen, key: str) -> str:
        """Like `post`, in the bot's own conversation with someone from the venue's server."""


@runtime_checkable
class GroupOutlet(Protocol):
    """An outlet that can open group conversations, for challenges made in a chat with the bot."""

    async def open_group(self, venue: Venue, users: Sequence[str]) -> Venue:
        """The conversation between the bot and these people, which is started if need be."""


@runtime_checkable
class MembershipOutlet(Protocol):
    """An outlet that knows who is in a channel, for a platform whose mentions reach only them."""

    async def is_absent(self, venue: Venue, user: str) -> bool:
        """True only if the user is known not to be in the channel. It never raises."""


@runtime_checkable
class RosterOutlet(Protocol):
    """An outlet that knows who left a server. With others, they stay on leaderboards until idle."""

    async def have_left(self, venue: Venue, users: Sequence[str]) -> set[str]:
        """The users who are known to have left the server. It never raises or takes long."""


class RoleFault(Enum):
    """Why a role can't be given to a champion."""

    GONE = auto()
    HAS_POWER = auto()
    BEYOND_THE_MANAGER = auto()
    NOT_PERMITTED = auto()
    ABOVE_THE_BOT = auto()


@runtime_checkable
class RoleOutlet(Protocol):
    """An outlet that can give people a role on their server."""

    def roles(self, venue: Venue) -> dict[str, str]:
        """The names of the roles that people can be given, by id, the lowest first."""

    async def role_fault(self, venue: Venue, role: str, manager: str | None) -> RoleFault | None:
        """Why the role can't be given just now. With a `manager`, they must be able to give it."""

    async def set_role(self, venue: Venue, user: str, role: str, *, held: bool) -> None:
        """Give or take a role. It does nothing if the person or the role has gone."""


@runtime_checkable
class LocalOutlet(Protocol):
    """An outlet with no rate limits. Others post a round's boards one a second in each channel."""

    is_local: bool


class Reply(Protocol):
    """Answers one command or press, which the adapter has already acknowledged."""

    async def tell(self, screen: Screen) -> None:
        """Send a new message that only the person sees."""

    async def replace(self, screen: Screen) -> None:
        """Rewrite the message whose control was pressed, be it public or private.

        After a command, rewrite what `tell` showed.
        """

    async def confirm(self, screen: Screen) -> None:
        """Like `tell`, for a command that only edited a board, which may be out of sight."""

    async def send_file(self, text: Text, name: str, content: bytes) -> None:
        """Get a file to the person alone, and tell them where it is."""

    async def dismiss(self) -> None:
        """Remove a command's "thinking" notice, or the private message that was pressed."""


@runtime_checkable
class PublicReply(Reply, Protocol):
    """A reply that can post publicly, so that games can be played where the outlet can't write.

    The bot may keep one after its request has ended, and call `replace` or `delete` on it until the
    platform refuses.
    """

    async def publish(self, screen: Screen) -> "Published":
        """Send a new message that everyone there sees. Its mentions notify."""

    async def delete(self) -> None:
        """Remove the public message that was pressed."""


@dataclass(frozen=True, slots=True)
class Published:
    message: str | None = None
    """Its id, if the platform says. If not, the first press on it will."""
    reply: PublicReply | None = None
    """Acts as if that message had been pressed, if the platform has a way to."""


@dataclass(frozen=True, slots=True)
class Pressed:
    """The message that holds the control."""

    message: str
    private: bool
    in_menu: bool = False
    """The person's app now shows that choice as selected, and won't send it a second time."""
    has_replies: bool = False
    """People have written in a thread under it, so it must not be deleted."""


class Rank(IntEnum):
    MEMBER = auto()
    MODERATOR = auto()
    """May abort games in the channel, and use `moderate` there."""
    MANAGER = auto()
    """May change its settings too."""


class RankUnknown(Refusal):
    """The platform can't say just now what this person may do."""

    def __init__(self) -> None:
        super().__init__(N_("I couldn't check your permissions just now. Try again in a minute."))


async def _a_member() -> Rank:
    return Rank.MEMBER


async def _no() -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Request:
    account: Account
    venue: Venue
    reply: Reply
    pressed: Pressed | None = None
    direct: bool = False
    """Sent in the person's own conversation with the bot, which nobody else can see."""
    locale: str | None = None
    """The language of the person's app, such as `ja` or `en-GB`."""
    server_locale: str | None = None
    rank: Callable[[], Awaitable[Rank]] = _a_member
    """Asked only when it matters, as a platform may have to look it up. Raises `RankUnknown`."""
    picked: Account | None = None
    """The person chosen, if the control is a person picker."""
    reply_only: bool = False
    """The outlet is known not to reach this venue. Otherwise the bot finds out by trying."""
    between_two: bool = False
    """Sent in a direct conversation with one other person, whom the bot can't see."""
    board_locale: str | None = None
    """For the boards of a game that this starts, where the server has no language of its own."""
    can_rewrite: bool = True
    """Whether `Reply.replace` can rewrite what `tell` showed in answer to a command."""
    manages_server: Callable[[], Awaitable[bool]] = _no
    """Whether they may moderate the whole server, and not just this channel. Asked like `rank`."""
    entered: str | None = None
    """The text of the form that this press submits."""
