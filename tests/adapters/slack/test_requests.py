"""What the adapter tells the bot about a conversation and the people in it."""

import pytest

from adapters.slack import directory
from adapters.slack.messages.prose import plain
from bot.chat.screen import Screen
from bot.chat.text import lines
from bot.service.people import Venue
from harness.slack.blocks import drawn
from harness.slack.workspace import TEAM, Room

MEMBERS = "conversations.members"


@pytest.mark.parametrize(
    ("room", "locale"), [(Room.PUBLIC, None), (Room.DM, "ja-JP"), (Room.GROUP_DM, "ja-JP")]
)
async def test_a_command_gives_a_board_language_only_in_private(world, room, locale):
    requests = []

    async def note(request, words):
        requests.append(request)

    world.chat.typed = note
    world.set_locale("alice", "ja")
    world.workspace.channel("here", room)
    await world.type("alice", "play", "here")
    assert [(each.board_locale, each.can_rewrite) for each in requests] == [(locale, False)]


async def test_rewriting_the_answer_to_a_command_posts_another(world):
    async def twice(request, words):
        await request.reply.tell(Screen(lines("one")))
        await request.reply.replace(Screen(lines("two")))

    world.chat.typed = twice
    assert [each.text for each in await world.type("alice", "review")] == ["one", "two"]


async def is_absent(world, who):
    venue = Venue("slack", TEAM, world.workspace.channel("general").id)
    return await world.chat.outlet.is_absent(venue, world.workspace.user(who).id)


@pytest.fixture
def outsider(world):
    world.workspace.channel("general").outsiders.add(world.workspace.user("carol").id)
    return "carol"


async def test_members_are_looked_for_on_every_page(world, outsider):
    world.slack.members_a_page = 1
    assert (await is_absent(world, "bob"), await is_absent(world, outsider)) == (False, True)


async def test_nobody_is_called_absent_from_a_channel_too_large_to_list(world, outsider):
    world.slack.members_a_page = 1
    for number in range(directory.MOST_MEMBER_PAGES):
        world.workspace.user(f"user{number}")
    assert not await is_absent(world, outsider)
    assert len(world.slack.calls_to(MEMBERS)) == directory.MOST_MEMBER_PAGES


@pytest.mark.parametrize(("error", "status"), [("missing_scope", 200), ("", 503)])
async def test_nor_when_slack_will_not_say(world, outsider, error, status):
    world.slack.fail_next(MEMBERS, error, status=status)
    assert not await is_absent(world, outsider)


@pytest.mark.parametrize("label", ["↖", "↘ e5", "↔", "🤖 Easy", ":smile:", "🔵 :smile::smile:"])
def test_emoji_are_drawn_and_their_names_are_not(label):
    assert drawn(plain(label, 75)).replace("\u200b", "") == label
