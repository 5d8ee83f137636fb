import pytest

from harness.slack.workspace import BOT_USER, TEAM


def revoked(**tokens):
    return {"type": "tokens_revoked", "tokens": tokens}


async def servers(world):
    return await world.rig.service.people.servers("slack")


@pytest.mark.parametrize("event", [{"type": "app_uninstalled"}, revoked(bot=[BOT_USER])])
async def test_a_removal_is_noted(either, event):
    await either.type("alice", "help")
    await either.until(either.slack.send_event(event))
    await either.until(either.chat.removed.wait())
    assert await servers(either) == {TEAM: False}


@pytest.mark.parametrize("event", [revoked(oauth=["U0ALICE"]), revoked(bot=["U0OTHER"])])
async def test_the_loss_of_another_token_is_no_removal(world, event):
    await world.type("alice", "help")
    await world.until(world.slack.send_event(event))
    # Events are taken in order, so once this one is noted, the first has had its turn.
    await world.until(world.slack.send_event({"type": "app_uninstalled"}, team="T0ELSEWHERE"))
    await world.until(world.chat.removed.wait())
    assert await servers(world) == {TEAM: True}


async def test_slack_can_verify_the_address_for_events(make_world):
    world = await make_world(http=True)
    await world.connect()
    answer = await world.slack.post_json({"type": "url_verification", "challenge": "echo-me"})
    assert "echo-me" in answer
