"""The user-installed app, on the loopback server, which is strict about interactions' tokens."""

import asyncio
from contextlib import suppress

import pytest

from adapters.discord.client import MancalaClient
from adapters.discord.webhook import TOKEN_LIFE
from adapters.settings import Settings
from bot.chat.platform import Undeliverable
from bot.chat.screen import Screen
from bot.chat.text import joined
from bot.service.delivery.boards import Obstacle
from harness.discord.guild import BOT, OTHER_GUILD
from harness.discord.server import TOKEN, answer
from harness.faults.waiting import until

WORDS = Screen(joined("", ["hello"]))


class Session:
    """The real client on the loopback server, and two friends."""

    def __init__(self, rig, loopback):
        self.rig, self.loopback, self.guild = rig, loopback, loopback.guild
        self.alice, self.bob = self.guild.add_user("alice"), self.guild.add_user("bob")
        self.chat = self.guild.conversation(self.alice, self.bob)
        self._served = asyncio.Queue()

    async def start(self):
        self.client = MancalaClient(self.rig.chat, Settings(discord_api_url=self.loopback.api_url))
        serve = self.client.on_interaction

        async def on_interaction(interaction):
            try:
                await serve(interaction)
            finally:
                self._served.put_nowait(interaction)

        self.client.on_interaction = on_interaction
        self._running = asyncio.create_task(self.client.start(TOKEN))
        await until(lambda: self.client.guilds and self.client.guilds[0].me, "the bot connects")

    async def stop(self):
        await self.client.close()
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running

    async def command(self, who, channel, name, **values):
        return await self._run(self.loopback.command(who, channel, name, **values))

    async def press(self, who, message, action):
        control = next(each for each in message.controls if each.startswith(f"mancala/{action}/"))
        return await self._run(self.loopback.press(who, message, control))

    async def _run(self, interaction):
        assert await self.loopback.deliver(interaction)
        await asyncio.wait_for(self._served.get(), 60)
        return interaction

    def expire_tokens(self):
        for interaction in self.loopback.api.interactions.values():
            interaction.sent_at -= TOKEN_LIFE + 1

    def messages(self, channel):
        return [each for each in self.guild.messages.values() if each.channel is channel]

    def public(self, channel):
        return [each for each in self.messages(channel) if not each.private_to]

    async def start_game(self, channel):
        await self.command(self.alice, channel, "challenge", user=self.bob, side="south")
        (offer,) = self.public(channel)
        await self.press(self.bob, offer, "accept")
        (board,) = self.public(channel)
        return board


@pytest.fixture
async def session(rig, loopback):
    loopback.api.enable_user_install()
    session = Session(rig, loopback)
    await session.start()
    yield session
    await session.stop()


@pytest.fixture
async def reply(session, monkeypatch):
    """A command's reply in the friends' conversation, kept after its request has ended."""
    kept = []

    async def command(request, name, values):
        kept.append(request.reply)

    monkeypatch.setattr(session.rig.chat, "command", command)
    await session.command(session.alice, session.chat, "help")
    return kept[0]


async def obstacle_of(attempt):
    with pytest.raises(Undeliverable) as raised:
        await attempt
    return raised.value.obstacle


async def declared(rig, loopback):
    """Starts a client, and gives the reach of each command and the number of writes."""
    before = len(loopback.requests)
    async with MancalaClient(rig.chat, Settings(discord_api_url=loopback.api_url)) as client:
        await client.login(TOKEN)
    reach = [(each["integration_types"], each["contexts"]) for each in loopback.api.commands]
    return reach, loopback.requests[before:].count("applications/99/commands") - 1


async def test_user_install_is_declared_only_once_it_is_enabled(rig, loopback):
    assert await declared(rig, loopback) == ([([0], [0, 1])] * 2, 1)
    loopback.api.enable_user_install()
    assert await declared(rig, loopback) == ([([0, 1], [0, 1, 2])] * 2, 1)
    assert (await declared(rig, loopback))[1] == 0


async def test_a_refused_user_install_falls_back_to_servers(rig, loopback, caplog):
    async def claim_it_is_enabled(request, proceed):
        if request.path.endswith("applications/@me"):
            config = {"integration_types_config": {"0": {}, "1": {}}}
            return answer(loopback.api.application | config)
        return await proceed()

    loopback.intercept = claim_it_is_enabled
    assert await declared(rig, loopback) == ([([0], [0, 1])] * 2, 2)
    assert "for user installs" in caplog.text


@pytest.mark.parametrize("where", ["friends", "group", "other server", "private channel"])
async def test_friends_play_where_the_bot_cannot_post(session, where):
    guild, alice, bob = session.guild, session.alice, session.bob
    channel = {
        "friends": session.chat,
        "group": guild.conversation(alice, bob, guild.add_user("carol")),
        "other server": guild.add_channel("far", guild=OTHER_GUILD),
        "private channel": guild.add_channel("secret", forbidden=True),
    }[where]
    board = await session.start_game(channel)
    await session.press(alice, board, "move")
    (moved,) = session.messages(channel)
    assert (moved.id, moved.private_to, moved.pinged) == (board.id, None, (bob.id,))
    assert moved.attachments
    assert moved.controls != board.controls
    # Only by trying can the bot learn that it hasn't been let into a channel.
    refusals = [code for _, code in session.loopback.refusals]
    assert refusals == ([50001] if where == "private channel" else [])


async def test_a_game_outlives_a_restart_and_its_tokens(session, rig):
    board = await session.start_game(session.chat)
    await session.stop()
    await rig.stop()
    await rig.start()
    await session.start()
    session.expire_tokens()
    await session.press(session.alice, board, "move")
    (moved,) = session.public(session.chat)
    assert moved.id == board.id
    assert moved.controls != board.controls


async def test_a_typed_move_after_the_tokens_expire_brings_a_new_board(session):
    old = await session.start_game(session.chat)
    session.expire_tokens()
    await session.command(session.alice, session.chat, "move", move="a")
    _, new = session.public(session.chat)
    await session.press(session.bob, old, "move")
    assert [each.id for each in session.public(session.chat)] == [new.id]
    assert [code for _, code in session.loopback.refusals] == [50027]


async def test_the_computer_plays_a_person_whose_direct_messages_are_shut(session):
    direct = session.guild.conversation(BOT, session.alice)
    session.guild.shut_dms.add(session.alice)
    await session.command(session.alice, direct, "play", level="easy", side="south")
    (board,) = session.messages(direct)
    assert board.attachments
    assert not board.private_to


async def test_without_external_apps_no_game_is_left_that_only_one_person_sees(session):
    channel = session.guild.add_channel("far", guild=OTHER_GUILD, allows_external_apps=False)
    await session.command(session.alice, channel, "challenge", user=session.bob)
    (refusal,) = session.messages(channel)
    assert refusal.private_to == session.alice
    assert "not allowed" in refusal.text


async def test_a_published_message_can_be_rewritten_and_deleted(session, reply):
    published = await reply.publish(WORDS)
    await published.reply.replace(Screen(joined("", ["again"])))
    assert [(m.id, m.text) for m in session.public(session.chat)] == [(published.message, "again")]
    await published.reply.delete()
    assert session.messages(session.chat) == []


async def test_a_sixth_follow_up_counts_as_a_spent_token(reply):
    for _ in range(5):
        await reply.publish(WORDS)
    assert await obstacle_of(reply.publish(WORDS)) is Obstacle.MESSAGE_GONE


async def test_a_token_that_is_known_to_be_old_is_not_sent(session, reply, monkeypatch):
    published = await reply.publish(WORDS)
    monkeypatch.setattr("adapters.discord.webhook.monotonic", lambda: float("inf"))
    session.loopback.requests.clear()
    assert await obstacle_of(published.reply.replace(WORDS)) is Obstacle.MESSAGE_GONE
    assert await obstacle_of(published.reply.delete()) is Obstacle.MESSAGE_GONE
    assert session.loopback.requests == []
