import shutil
from dataclasses import replace
from pathlib import Path

from adapters.terminal.terminal import Terminal
from adapters.terminal.transcript import Scrollback, direct_channel
from bot.chat.platform import Undeliverable
from bot.render.scenes import text_of
from bot.service.delivery.boards import Obstacle
from tests.worlds.world import Seen, World


class TerminalWorld(World):
    OTHER_BOT = None
    EVERYONE_MANAGES = True
    HAS_LOCALES = False
    HAS_PRIVATE_CHATS = False
    HAS_THREADS = False
    CAN_BE_LEFT = False

    def __init__(self, rig):
        super().__init__(rig)
        self._public = {}
        self._printed_files = []
        self._shut = set()

    async def connect(self):
        self.terminal = Terminal(self.rig.chat, "you", Scrollback(self.rig.database), "en")
        await self.terminal.open()
        post_direct = self.terminal.transcript.post_direct

        async def unless_shut(venue, user, screen, key):
            if user in self._shut:
                raise Undeliverable(Obstacle.NO_PERMISSION)
            return await post_direct(venue, user, screen, key)

        self.terminal.transcript.post_direct = unless_shut

    async def disconnect(self):
        self._note(self.terminal.transcript.take_changes())

    async def command(self, who, name, /, channel="general", **options):
        forms = {"user": "@{}", "number": "#{}"}
        forms |= {each: f"{each}:{{}}" for each in ("wait", "name", "start", "zone")}
        words = [key if v is True else forms.get(key, "{}").format(v) for key, v in options.items()]
        return await self.type(f"{who}#{channel}: /mancala {name} {' '.join(words)}")

    async def press(self, who, message, label):
        return await self.type(f"{who}#{message.channel}: [id={message.controls[label]}]")

    async def pick(self, who, message, label, person):
        return await self.type(f"{who}#{message.channel}: [id={message.controls[label]}] @{person}")

    async def fill(self, who, message, label, text):
        await self.press(who, message, label)
        for line in text.splitlines():
            assert await self.type(line) == []
        return await self.type("")

    def posted_files(self, channel="general"):
        texts = [each.text for each in self.messages(channel) if each.text.endswith(".gif")]
        files = [content for reader, content in self._printed_files if reader is None]
        return list(zip(texts, files, strict=True))

    def directs(self, who):
        shown = self.terminal.transcript.visible_to(who, direct_channel(who))
        return [self._seen(message) for message in reversed(shown)]

    def shut_directs(self, who):
        self._shut.add(who)

    def add_private_chat(self, name, *people):
        raise NotImplementedError("the bot is in every channel of a terminal")

    def expire_replies(self):
        pass

    async def type(self, line):
        return self._note(await self.terminal.enter(line))

    def messages(self, channel="general"):
        self._note(self.terminal.transcript.take_changes())
        return [each for each in self._public.values() if each.channel == channel]

    def promote(self, who):
        pass

    def make_moderator(self, who, channel="general"):
        pass

    def make_admin(self, who):
        pass

    async def leave_server(self, who):
        raise NotImplementedError("a terminal has no members")

    async def rejoin_server(self, who):
        raise NotImplementedError("a terminal has no members")

    def downloads(self, who):
        return [content for reader, content in self._printed_files if reader == who]

    def set_locale(self, who, locale):
        pass

    def _note(self, messages):
        for message in messages:
            # A terminal prints a file at the end of a message, and the bot's files are JSON.
            for span in message.screen.text.spans[-1:]:
                if span.text.startswith(("{", "[Variant")) and "\n" in span.text:
                    self._printed_files.append((message.private_to, span.text.encode()))
                elif span.text.endswith(".gif"):  # or says where it saved one
                    self._printed_files.append((message.private_to, Path(span.text).read_bytes()))
                    shutil.rmtree(Path(span.text).parent)
            if message.deleted:
                self._public.pop(message.id, None)
        seen = [self._seen(message) for message in messages if not message.deleted]
        self._public |= {each.id: each for each in seen if each.private_to is None}
        return seen

    def _seen(self, message):
        screen = message.screen
        seen = Seen(
            id=message.id,
            channel=message.channel,
            private_to=message.private_to,
            text=str(screen.text),
            controls={button.label: button.id for button in screen.buttons},
            figure=str(text_of(screen.figure.scene)) if screen.figure else None,
            pinged=tuple(mention.name for mention in screen.text.mentions),
            raw=message,
            slots=tuple(b.label for row in screen.rows if isinstance(row, tuple) for b in row),
        )
        earlier = self._public.get(message.id)
        return replace(seen, pinged=earlier.pinged) if earlier else seen
