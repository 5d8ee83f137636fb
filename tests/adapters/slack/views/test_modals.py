from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.chat.platform import Kind
from bot.chat.screen import Button, Figure, Menu, Screen, Tone, page
from bot.chat.text import Table, say
from bot.features.learn.actions import HINT
from bot.features.menu.actions import HELP
from bot.features.play.actions import ABORT
from bot.games.sides import Side
from bot.render.rows.scene import RowScene
from harness.slack.blocks import read
from harness.slack.views import faults_in_view
from harness.slack.workspace import Message, View
from tests.steps import private, public, sow, start_game, with_old_buttons
from tests.worlds.slack import has_text_board

FIGURE = Figure(RowScene((4,) * 14, Side.SOUTH), "A board")
NEXT = HELP.button("Next", "x")
SORRY = Screen(say("Sorry"))


@pytest.fixture
def script(monkeypatch, rig):
    """Has the bot answer every press from now on with one method of its reply."""
    requests = []

    def answer_with(method, *arguments):
        async def press(request, _control):
            requests.append(request)
            await getattr(request.reply, method)(*arguments)

        monkeypatch.setattr(rig.chat, "press", press)
        return requests

    return answer_with


async def ask(world, board, label="Resign"):
    return private(await world.press("alice", with_old_buttons(board), label), "alice")


async def test_resigning_is_asked_over_the_board_and_submitting_closes_the_modal(either):
    board = await start_game(either)
    question = await ask(either, board)
    assert question.raw.body["submit"]["text"] == "Yes, resign"
    assert question.raw.body["close"]["text"] == "No, keep playing"
    assert question.slots == ("Yes, resign", "No, keep playing")
    await either.restart()
    assert "resigned" in public(await either.press("alice", question, "Yes, resign")).text
    assert either.workspace.views == {}


async def late(world, who, board, label):
    """Press while Slack is slow to say who they are."""
    press = world.pressing(who, board, label)
    world.forget_people()
    with patch("adapters.slack.views.modal.PATIENCE", 0):
        async with world.slack.holding("users.info"):
            await world.until(world.slack.deliver(press))
            await world.until(world.slack.called("views.open"))
    await world.finished(press)
    [view] = world.workspace.views.values()
    return world.seen(view)


async def test_a_prompt_answer_takes_one_call(world, board):
    await ask(world, board)
    assert [c.method for c in world.slack.calls if c.method.startswith("views")] == ["views.open"]


@pytest.mark.parametrize(
    ("who", "answer"), [("alice", "counts as a loss"), ("carol", "aren't playing")]
)
async def test_a_late_answer_fills_a_modal_that_opened_in_time(world, board, who, answer):
    assert answer in (await late(world, who, with_old_buttons(board), "Resign")).text
    assert "Working on it" in str(world.slack.calls_to("views.open"))


async def test_one_line_is_an_ephemeral_message(world, board, script):
    script("tell", SORRY)
    assert isinstance((await ask(world, board)).raw, Message)
    assert world.slack.calls_to("views.open") == []


async def test_a_slow_action_opens_its_modal_at_once_in_the_persons_language(world, script):
    world.set_locale("alice", "ja")
    board = await start_game(world)
    script("tell", SORRY)
    hint = {"Hint": HINT.button("Hint", 1, 1).id}
    assert isinstance((await ask(world, replace(board, controls=hint), "Hint")).raw, View)
    [opened] = world.slack.calls_to("views.open")
    assert not read(opened["view"]["blocks"], str).text.isascii()


async def test_a_page_turns_in_the_same_modal_with_fresh_menus(world, board, script):
    script("tell", page("Best", Table(("a", "b"), (("1", "2"),), "<<"), rows=[(NEXT,)]))
    first = await ask(world, board)
    assert (first.raw.body["title"]["text"], first.text) == ("Best", "Best\na  b\n1  2")
    script("replace", page("A title too long for the title bar", "More", rows=[(NEXT,)]))
    second = await ask(world, first, "Next")
    assert (second.id, second.text) == (first.id, "A title too long for the title bar\nMore")
    assert second.raw.blocks[-1]["block_id"] != first.raw.blocks[-1]["block_id"]


@pytest.mark.parametrize("labels", [("One", "Two"), ("Too long for a submit button",)])
async def test_only_a_lone_short_deciding_button_becomes_the_submit(world, board, script, labels):
    row = tuple(ABORT.button(s, n, tone=Tone.DANGER) for n, s in enumerate(labels))
    script("tell", Screen(say("Which?"), rows=(row,)))
    modal = await ask(world, board)
    assert (modal.slots, "submit" in modal.raw.body) == (labels, False)


async def test_a_pick_in_a_modal_names_the_person(world, board, script):
    script("tell", Screen(say("Who?"), rows=((Button("pick", "Friend", picks_person=True),),)))
    modal = await ask(world, board)
    requests = script("dismiss")
    for person in ("carol", world.OTHER_BOT):
        await world.pick("alice", modal, "Friend", person)
    assert [(each.picked.name, each.picked.kind) for each in requests[1:]] == [
        ("carol", Kind.PERSON),
        (world.OTHER_BOT, Kind.OTHER_BOT),
    ]


async def test_a_deed_that_cannot_close_its_modal_leaves_a_receipt(world, board):
    more = await ask(world, await sow(world, board, "Aa"), "More")
    await world.press("alice", more, "Draw offer")
    receipt = world.seen(world.workspace.views[more.id])
    assert "You have asked" in receipt.text
    assert (receipt.controls, receipt.raw.body["close"]["text"]) == ({}, "Close")


async def test_a_modal_that_gets_no_answer_stops_waiting(world, board, script):
    script("dismiss")
    assert (
        await late(world, "alice", with_old_buttons(board), "Resign")
    ).text == "✓ Done. You can close this."


async def test_a_refusal_covers_the_screen_until_it_is_closed(world, board, script):
    script("tell", Screen(say("Page"), rows=((NEXT,),)))
    modal = await ask(world, board)
    script("tell", Screen(say("Sorry"), rows=((ABORT.button("Go", 1, tone=Tone.DANGER),),)))
    refusal = await ask(world, modal, "Next")
    assert (refusal.text, refusal.raw.stack) == ("Sorry", (modal.id, refusal.id))
    assert world.seen(world.workspace.views[modal.id]) == modal
    script("dismiss")
    await world.press("alice", refusal, "Go")
    assert world.workspace.views == {}


async def test_a_refusal_too_late_for_its_own_view_goes_above_the_screen(make_world, script):
    world = await make_world(pictures=True)
    await world.connect()
    board = await start_game(world)
    script("tell", Screen(say("Page"), FIGURE, ((NEXT,),)))
    modal = await ask(world, board)
    for words in ("Sorry", "Sorry again"):
        script("tell", Screen(say(words)))
        world.slack.fail_next("views.push", "expired_trigger_id")
        modal = await ask(world, modal, "Next")
        assert (modal.text, modal.figure) == (f"{words}\nPage", "A board")
    assert list(world.workspace.views) == [modal.id]


async def test_a_refusal_after_submitting_brings_the_screen_back(world, board, script):
    question = await ask(world, board)
    requests = script("tell", SORRY)
    again = await ask(world, question, "Yes, resign")
    assert isinstance(again.raw, View)
    assert (again.text, again.controls) == (f"Sorry\n{question.text}", question.controls)
    world.slack.fail_next("views.open", "expired_trigger_id")
    last = await ask(world, again, "Yes, resign")
    assert (type(last.raw), last.text) == (Message, "Sorry")
    assert requests[0].pressed == requests[1].pressed  # so a deed still can't be done twice


async def test_a_refused_choice_redraws_its_menu_so_that_it_can_be_made_again(world, board, script):
    script("tell", Screen(say("Page"), rows=(Menu("Pick", (NEXT,)),)))
    modal = await ask(world, board)
    script("tell", SORRY)
    again = await ask(world, modal, "Next")
    assert (again.id, again.text) == (modal.id, "Sorry\nPage")
    assert again.raw.blocks[-1]["block_id"] != modal.raw.blocks[-1]["block_id"]


async def test_without_a_modal_the_question_is_an_ephemeral_message(world, board):
    world.slack.fail_next("views.open", "internal_error")
    question = await ask(world, board)
    assert isinstance(question.raw, Message)
    assert "resigned" in public(await world.press("alice", question, "Yes, resign")).text


async def test_a_press_that_arrives_late_is_answered_with_an_ephemeral_message(world, board):
    press = world.pressing("alice", with_old_buttons(board), "Resign")
    world.rig.now += 4
    assert isinstance(private(await world.deliver(press), "alice").raw, Message)
    assert world.take_refusals() == [("views.open", "expired_trigger_id")]


async def test_a_modals_picture_gives_way_to_text_like_any_other(make_world, script):
    world = await make_world(pictures=True)
    await world.connect()
    board = await start_game(world)
    script("tell", Screen(say("Page"), FIGURE))
    assert read((await ask(world, board)).raw.blocks, str).picture
    world.slack.forwarding.clear()
    modal = await ask(world, board)
    assert isinstance(modal.raw, View)
    assert has_text_board(modal)
    assert [each[:2] for each in world.take_refusals()] == [("views.update", "invalid_arguments")]


async def test_a_modal_remembers_its_thread(world, script):
    world.promote("alice")
    await world.type("alice", "settings threads on")
    [offer] = await world.type("alice", f"challenge {world.mention('bob')} south")
    heading, board = await world.press("bob", offer, "Accept")
    question = await ask(world, board)
    script("replace", SORRY)
    assert (await ask(world, question, "Yes, resign")).raw.thread == heading.id


@pytest.mark.parametrize(
    "change",
    [
        {"title": {"type": "plain_text", "text": "x" * 25}},
        {"submit": {"type": "mrkdwn", "text": "x"}},
        {"private_metadata": "x" * 3001},
        {"blocks": [{"type": "divider"}] * 101},
        {"id": "V1"},
    ],
)
def test_the_loopback_server_refuses_the_views_that_slack_refuses(change):
    view = {"type": "modal", "title": {"type": "plain_text", "text": "x"}, "blocks": []}
    assert faults_in_view(view, "modal") == []
    assert faults_in_view(view | change, "modal")
