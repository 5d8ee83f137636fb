from dataclasses import replace

import pytest
from simcord.enums import InteractionType

from adapters.discord.commands import declaration
from bot.assembly import FEATURES
from bot.chat.labels import CHALLENGE_MENU_LABEL
from bot.chat.parsing.command import Command
from bot.chat.parsing.options import Phrase
from bot.chat.platform import Account
from bot.chat.screen import Screen
from bot.chat.text import code, joined
from bot.language import speaking, translate
from tests.adapters.discord.steps import requests, start_game


def syncs(world):
    return len(requests(world, "PUT", "/applications/*/commands"))


def registered(world):
    return world.backend.find_command("mancala", None)


@pytest.fixture
def add_echo(monkeypatch):
    async def echo(call, **given):
        return Screen(joined(" ", (code(str(each)) for each in given.values())))

    numbers = {str(n): n for n in range(40)}
    options = (
        Phrase("number", "Which", lambda typed: dict.fromkeys(numbers, "n" * 120)),
        Phrase("words", "What " * 30, required=True),
    )

    def add():
        monkeypatch.delitem(FEATURES.commands, "export")  # Discord's 25 places are all taken
        monkeypatch.setitem(FEATURES.commands, "echo", Command("echo", "Repeat", echo, options))

    return add


def test_no_level_of_the_command_tree_has_more_than_discords_25_entries():
    """If this fails, put the new thing behind a button, an option or a typed shortcut."""
    entries = [declaration(anywhere=False)]
    for entry in entries:
        assert len(entry.get("options", ())) <= 25, entry["name"]
        assert len(entry.get("choices", ())) <= 25, entry["name"]
        entries += entry.get("options", ())


def test_each_kind_of_option_has_its_discord_type():
    options = {
        o["name"]: o for each in declaration(anywhere=False)["options"] for o in each["options"]
    }
    kinds = {name: options[name]["type"] for name in ("user", "casual", "number", "move", "side")}
    assert kinds == {"user": 6, "casual": 5, "number": 4, "move": 3, "side": 3}
    assert [each["value"] for each in options["side"]["choices"]] == ["south", "north", "random"]


def test_every_description_is_given_in_japanese_too():
    with speaking("ja"):
        root = declaration(anywhere=False)
        options = [option for command in root["options"] for option in command["options"]]
        for entry in (root, *root["options"], *options):
            assert entry["description"].isascii()
            assert entry["description_localizations"] == {"ja": translate(entry["description"])}
    assert not root["description_localizations"]["ja"].isascii()


async def test_discord_is_asked_for_the_translations_that_it_holds(world):
    (asked,) = requests(world, "GET", "/applications/*/commands")
    assert asked.params == {"with_localizations": "true"}


async def test_the_bot_is_installed_on_servers_only_and_asks_for_no_privileged_intent(world):
    assert registered(world)["integration_types"] == [0]
    assert registered(world)["contexts"] == [0, 1]
    assert [name for name, wanted in world.client.intents if wanted] == ["guilds"]


async def test_unchanged_commands_are_not_synced_again(world):
    # Discord's answer differs in form from what it was sent.
    registered(world).update(version="1", nsfw=False, name_localizations=None)
    for command in registered(world)["options"]:
        for option in command["options"]:
            if option.get("required") is False:
                del option["required"]
        if not command["options"]:
            del command["options"]
    world.backend.commands[None] = dict(reversed(world.backend.commands[None].items()))
    await world.restart()
    assert syncs(world) == 1


async def test_commands_stay_clickable_after_a_start_that_writes_nothing(world, add_echo):
    add_echo()
    await world.restart()
    await world.restart()
    (answer,) = await world.command("alice", "echo", words="/mancala play")
    assert answer.raw.content == f"</mancala play:{registered(world)['id']}>"


@pytest.mark.parametrize(
    "change",
    [
        {"description": "Old"},
        {"contexts": [0]},
        {"integration_types": [0, 1]},
        {"description_localizations": None},
        {"description_localizations": {"ja": "古い"}},
    ],
)
async def test_commands_that_differ_are_synced(world, change):
    registered(world).update(change)
    await world.restart()
    assert syncs(world) == 2


async def test_a_new_command_needs_only_the_table(world, add_echo):
    add_echo()
    await world.restart()
    (answer,) = await world.command("alice", "echo", words="hello", number="7")
    assert answer.text == "7 hello"


async def test_games_go_on_when_discord_refuses_the_commands(world, add_echo, logged_errors):
    board = await start_game(world)
    add_echo()
    world.env.inject_error("PUT", "/applications/*", status=400, code=50035, message="No good")
    await world.restart()
    assert "No good" in logged_errors()[0]
    assert [m.id for m in await world.press("alice", board, "A 4")] == [board.id]


async def test_a_removed_command_is_explained(world):
    data = {"id": "1", "name": "mancala", "type": 1, "options": [{"type": 1, "name": "gone"}]}
    record = await world.interact("alice", "general", InteractionType.APPLICATION_COMMAND, data)
    assert "gone" in world.backend.get_message(record.channel_id, record.message_id).content


@pytest.mark.parametrize(("casual", "word"), [(True, "Casual"), (False, "Rated")])
async def test_a_flag_counts_only_when_true(world, casual, word):
    (offer,) = await world.command("alice", "challenge", user="bob", casual=casual)
    assert word in offer.text


async def suggestions(world, command, option, typed):
    world.channel("general")
    general = world.guild.channels["general"]
    return await world.member("alice").autocomplete(general, f"mancala {command}", option, typed)


async def test_games_are_suggested_as_they_are_typed(world):
    assert {"name": "Kalah", "value": "kalah"} in await suggestions(world, "play", "game", "KAL")
    assert await suggestions(world, "play", "game", "chess") == []


async def test_settings_are_suggested_in_the_persons_language(world):
    async def offered():
        typing = {"name": "change", "type": 3, "value": "lang", "focused": True}
        options = [{"type": 1, "name": "settings", "options": [typing]}]
        data = {"id": "1", "name": "mancala", "type": 1, "options": options}
        kind = InteractionType.APPLICATION_COMMAND_AUTOCOMPLETE
        record = await world.interact("alice", "general", kind, data)
        return {each["value"]: each["name"] for each in record.autocomplete_choices}

    english = await offered()
    world.set_locale("alice", "ja")
    japanese = await offered()
    assert english.keys() == japanese.keys()
    assert english != japanese
    (settings,) = (each for each in registered(world)["options"] if each["name"] == "settings")
    assert settings["options"][0]["autocomplete"]


async def test_a_person_can_be_challenged_from_the_menu_on_their_name(world):
    (offer,) = await world.challenge_from_menu("alice", "bob")
    assert offer.pinged == ("bob",)
    assert "Accept" in offer.controls


async def test_the_menu_entry_is_translated_and_synced_when_that_differs(world):
    entry = world.backend.find_command(CHALLENGE_MENU_LABEL, None, 2)
    assert not entry["name_localizations"]["ja"].isascii()
    entry["name_localizations"] = {"ja": "古い"}
    await world.restart()
    assert syncs(world) == 2


async def test_a_person_picker_gives_the_person_and_its_own_id(world, monkeypatch):
    (page,) = await world.command("alice", "help")
    given = []

    async def press(request, control):
        given.append((request.picked, control))

    monkeypatch.setattr(world.rig.chat, "press", press)
    await world.pick("alice", replace(page, controls={"Who": "mancala/block/0"}), "Who", "bob")
    assert given == [(Account(str(world.member("bob").id), "bob"), "mancala/block/0")]


async def test_suggestions_keep_to_discords_limits(world, add_echo):
    add_echo()
    await world.restart()
    assert [len(s["name"]) for s in await suggestions(world, "echo", "number", "")] == [100] * 25
