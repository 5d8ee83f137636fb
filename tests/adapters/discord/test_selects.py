"""A select won't send the same choice twice until its message is edited."""

from tests.adapters.discord.steps import requests
from tests.steps import browse, private

ORIGINAL = "/webhooks/*/messages/@original"


async def test_a_private_select_is_reset_once_its_choice_is_refused(world):
    settings = private(await world.command("alice", "settings"), "alice")
    page = await browse(world, "alice", settings, "Blocked people")
    before = requests(world, "PATCH", ORIGINAL)
    refusal = private(await world.pick("alice", page, "Block someone", world.OTHER_BOT), "alice")
    [reset] = requests(world, "PATCH", ORIGINAL)[len(before) :]
    assert refusal.id != page.id
    sent = [[each["custom_id"] for each in row["components"]] for row in reset.json["components"]]
    assert sent == [[control] for control in page.controls.values()]


async def test_a_choice_that_is_taken_needs_no_second_edit(world):
    settings = private(await world.command("alice", "settings"), "alice")
    page = await browse(world, "alice", settings, "Blocked people")
    before = len(requests(world, "PATCH", ORIGINAL))
    assert "Blocked: bob" in (await world.pick("alice", page, "Block someone", "bob"))[0].text
    assert len(requests(world, "PATCH", ORIGINAL)) == before + 1
