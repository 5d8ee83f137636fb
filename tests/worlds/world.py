"""One platform as its users see it, so that the same story can be played on each."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Seen:
    """A message at one moment, as it reads on the screen."""

    id: str
    channel: str
    private_to: str | None
    text: str
    """With markup and escapes resolved, mentions as `@name` and channels as `#name`."""
    controls: dict[str, str]
    """From label to id, in reading order."""
    figure: str | None
    """A picture's alt text, or a text board."""
    pinged: tuple[str, ...] = ()
    """The names of all whom it notified when it was posted."""
    raw: object = field(default=None, compare=False, repr=False)
    slots: tuple[str, ...] = ()
    """The label of every button in reading order, greyed out or not. Menus' choices aren't here."""

    @property
    def game(self):
        """The number that a board's or an offer's controls carry."""
        found = re.search(
            r"/(?:cancel|more|rematch|review)/(\d+)", " ".join(self.controls.values())
        )
        return found and int(found[1])


class World(ABC):
    """People and channels come into being when they are first named, all on one server.

    Commands and presses return once the bot has finished with them. They give the messages that
    were posted or changed and still exist, each once, in its latest state.
    """

    THIS_BOT = "mancala"
    OTHER_BOT = "otherbot"
    EVERYONE_MANAGES = False
    """Otherwise nobody manages a channel until they are promoted."""
    HAS_LOCALES = True
    GREYS_OUT = True
    """Otherwise a button that is off is among the `controls`, and its press is refused."""
    HAS_PRIVATE_CHATS = True
    HAS_THREADS = True
    CAN_BE_LEFT = True

    def __init__(self, rig):
        self.rig = rig

    @abstractmethod
    async def connect(self):
        """Start the adapter on `rig.chat`. Called again after a restart; messages stay."""

    @abstractmethod
    async def disconnect(self):
        """Stop the adapter."""

    async def close(self):
        await self.disconnect()

    @abstractmethod
    async def command(self, who, name, /, channel="general", **options) -> list[Seen]:
        """Options go by their names in the table: `user="bob"`, `casual=True`, `number=3`."""

    @abstractmethod
    async def press(self, who, message: Seen, label) -> list[Seen]:
        """Press a control as `message` showed it, even if the message has changed since."""

    @abstractmethod
    async def pick(self, who, message: Seen, label, person) -> list[Seen]:
        """Choose someone in a person picker, which is among the `controls` by its prompt."""

    @abstractmethod
    async def fill(self, who, message: Seen, label, text) -> list[Seen]:
        """Press a button that opens a form, and submit that with this text."""

    @abstractmethod
    def posted_files(self, channel="general") -> list[tuple[str, bytes]]:
        """The text and the file of each message there that has one, other than a board."""

    @abstractmethod
    def directs(self, who) -> list[Seen]:
        """What the bot has posted in its own conversation with this person, oldest first."""

    @abstractmethod
    def shut_directs(self, who):
        """From now on the platform refuses the bot's direct messages to this person."""

    @abstractmethod
    def add_private_chat(self, name, *people):
        """Make `name` a direct or group conversation between them, without the bot."""

    @abstractmethod
    def expire_replies(self):
        """No earlier command or press can be answered any longer."""

    @abstractmethod
    def messages(self, channel="general") -> list[Seen]:
        """What everyone in the channel sees now, oldest first."""

    @abstractmethod
    def promote(self, who):
        """Make this person a manager of every channel. On Slack, only an admin can be that."""

    @abstractmethod
    def make_moderator(self, who, channel="general"):
        """Let this person moderate one channel, and not the server. Slack has room for one."""

    @abstractmethod
    def make_admin(self, who):
        """Make this person a manager of the whole server, and so of every channel."""

    @abstractmethod
    async def leave_server(self, who):
        """They leave, and the adapter's memory of who is there runs out. No game's clock moves."""

    @abstractmethod
    async def rejoin_server(self, who):
        """They can act again. The adapter isn't told."""

    @abstractmethod
    def downloads(self, who) -> list[bytes]:
        """The files that this person alone has received, oldest first."""

    @abstractmethod
    def set_locale(self, who, locale):
        """Set the language of this person's app, such as `ja`."""

    async def restart(self):
        """Worlds that share a rig must all disconnect before it stops, so they can't use this."""
        await self.disconnect()
        await self.rig.stop()
        await self.rig.start()
        await self.connect()
        await self.rig.pass_time(0)

    def in_threads(self) -> list[Seen]:
        """What is in the threads that the bot has started."""
        return []

    def latest(self, message: Seen) -> Seen:
        """The message as it is now, or the board that has taken its place."""
        messages = self.messages(message.channel)
        same = [each for each in messages if each.id == message.id]
        [found] = same or [each for each in messages if each.game == message.game]
        return found
