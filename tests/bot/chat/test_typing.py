"""Commands as people really type them."""

import pytest

from adapters.terminal.lines import words_of
from bot.ai.levels import Level
from bot.assembly import FEATURES
from bot.chat.games.catalogue import title_of
from bot.chat.interpreter import Interpreter, UnknownCommand
from bot.chat.names import level_name
from bot.chat.parsing.command import UnknownWord
from bot.chat.parsing.synonyms import synonyms
from bot.games.catalogue import NAMES
from bot.language import LANGUAGES, speaking, translate
from bot.service.refusals import Refusal
from tests.steps import browse, private, public, quick_win, start_game


def read(line):
    return Interpreter(FEATURES).read(words_of(line))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("challenge @bob 30 min", "challenge @bob 30m"),
        ("challenge @bob 1 day", "challenge @bob 1d"),
        ("challenge @bob 1h 30m", "challenge @bob 90m"),
        ("challenge @bob an hour per move", "challenge @bob 1h"),
        ("challenge @bob no clock", "challenge @bob none"),
        ("challenge @bob 1手3日 フリー対局 南", "challenge @bob 3d casual south"),
        ("challenge @bob, please.", "challenge @bob"),
        ("challenge @bob to a game of *Oware*", "challenge @bob oware"),
        ("challenge user: @bob clock:2h", "challenge @bob 2h"),
        ("challenge the computer", "play"),
        ("challenge *@bob* not rated", "challenge @bob casual"),
        ("challenge * @bob * clock:1h 30m", "challenge @bob 90m"),
        *((f"open {time}", "open 90m") for time in ("1 hour and 30 minutes", "1h30", "1時間半")),
        ("open two days", "open 2d"),
        ("open half an hour", "open 30m"),
        ("open オワリで 1日間", "open oware 1d"),
        ("open 10分で", "open 10m"),
        ("play @bob", "challenge @bob"),
        ("start kihin vs @bob", "challenge @bob kihin"),
        ("play マンカラ やさしい", "play kalah easy"),
        ("play Kalah (6 seeds)", "play kalah:seeds=6"),
        ("open wait 1h 30m", "open wait:90m"),
        ("move c#45", "move c #45"),
        ("c", "move c"),
        ("c4 ne ne se sw", "move c4 ne ne se sw"),
        ("lb", "leaderboard"),
        ("top whole server", "leaderboard server"),
        ("rank", "leaderboard"),
        ("ランキング", "leaderboard"),
        ("ヘルプ", "help"),
        ("undo", "takeback"),
        ("surrender", "resign"),
        ("forfeit game 3", "resign #3"),
        ("give up!", "resign"),
        ("start", "new"),
        ("/mancala how to play oware", "rules oware"),
    ],
)
def test_the_obvious_reading(typed, meant):
    assert read(typed) == read(meant)


async def test_a_command_of_very_many_words_is_refused_before_they_are_read(terminal):
    typed = "alice: tournament new name:" + "1 in the evening " * 25
    assert "too many words" in private(await terminal.type(typed), "alice").text


async def test_a_wrong_tournament_command_lists_the_right_ones(terminal):
    answer = private(await terminal.type("alice: tournament standing"), "alice")
    assert "new|standings|list" in answer.text
    assert "tournament standings" in answer.controls


async def test_in_the_terminal_a_whole_label_wins_over_one_that_begins_so(terminal):
    await terminal.type("alice: settings")
    await terminal.type("alice: [This channel]")
    assert "private" not in private(await terminal.type("alice: [Language]"), "alice").text


async def test_a_refusals_buttons_remember_which_game(terminal):
    for _ in range(2):
        await terminal.type("alice: play easy")
    refusal = private(await terminal.type("alice: draw #1"), "alice")
    assert (
        "Which game" not in private(await terminal.press("alice", refusal, "Resign"), "alice").text
    )


def test_rated_is_the_opposite_of_casual():
    assert read("challenge @bob rated")[1]["casual"] is False
    for line in ("challenge @bob rated casual", "open 10m 2h", "tournament new" + " 9am" * 30):
        with pytest.raises(Refusal, match="not both"):
            read(line)


@pytest.mark.parametrize("typed", ["forget", "forgot", "forget-m", "for", "fo", "forgetmee"])
def test_erasure_is_never_suggested(typed):
    with pytest.raises(UnknownCommand) as unknown:
        read(typed)
    assert unknown.value.suggestion != "forget-me"


def test_every_synonym_leads_to_a_command():
    for typed, meant in synonyms().commands.items():
        arguments = " @bob" * (meant == "challenge") + " c" * (meant in {"move", "join"})
        assert read(typed + arguments)[0].name in {meant, meant.split()[0]}


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_word_that_the_bot_shows_can_be_typed_back(terminal, language):
    await terminal.type(f"alice: settings my-language {language}")
    menu = private(await terminal.type("alice: menu"), "alice")
    more = await browse(terminal, "alice", menu, list(menu.controls)[-1])
    for label in [*list(menu.controls)[:-1], *list(more.controls)[:-1]]:
        read(label)
    with speaking(language):
        for level in Level:
            assert read(f"play {level_name(level)}")[1] == {"level": level}
        for variant in set(NAMES.values()):
            assert read(f"play {title_of(variant)}")[1] == {"game": variant}
        changes = {
            f"{translate(each.title)} {each.label(each.read(word))}": each.change(word)
            for each in FEATURES.settings.values()
            for word in each.words[-2:]
            if each.name != "puzzle"
        }
    for change, fields in changes.items():
        await terminal.type(f"alice: /mancala settings {change}")
        table = "players" if fields.keys() & {"notices", "own_language", "challenges"} else "places"
        assert tuple(fields.values()) in terminal.rig.query(
            f"SELECT {','.join(fields)} FROM {table}"
        )


@pytest.mark.parametrize("move", ["*c*", "`c`", "“c”", "c.", "pit 3", "C 4", "c#1"])
async def test_a_move_in_its_trimmings(terminal, move):
    await start_game(terminal)
    assert "sowed C" in public(await terminal.type(f"alice: /mancala move {move}")).text


async def test_typed_arrows_follow_the_picture(terminal):
    await terminal.type("alice: play easy intermedium north")
    assert "alice sowed g9-f8-e7-d6-c5" in public(await terminal.type("alice: move g9↗↗↗↗")).text


async def test_a_doubtful_move_is_only_offered(terminal, rig):
    await start_game(terminal)
    doubt = private(await terminal.type("alice: /mancala play a"), "alice")
    assert rig.query("SELECT moves FROM games") == [("",)]
    assert "sowed A" in public(await terminal.press("alice", doubt, "move a")).text


async def test_a_boards_buttons_can_be_typed_as_commands(terminal):
    await quick_win(terminal, "alice", "bob")
    assert "wants a rematch" in public(await terminal.type("bob: /mancala rematch")).text
    for host in ("carol", "dave"):
        await terminal.type(f"{host}: challenge @bob")
    assert len(private(await terminal.type("bob: /mancala accept"), "bob").controls) == 2
    assert "to move" in public(await terminal.type("bob: /mancala accept @dave")).text
    await terminal.type("carol: /mancala cancel")
    assert "No challenge" in private(await terminal.type("bob: /mancala decline"), "bob").text
    await terminal.type("dave: draw")
    assert (
        "No challenge" in private(await terminal.type("bob: /mancala accept challenge"), "bob").text
    )
    assert "dave and bob draw" in public(await terminal.type("bob: /mancala accept draw")).text


async def test_a_hints_cost_is_told_before_it_is_taken(terminal, rig):
    assert "Hint" in public(await terminal.type("alice: play easy oware")).controls
    assert "doesn't count" in private(await terminal.type("alice: /mancala hint"), "alice").text
    assert rig.query("SELECT assisted FROM games") == [(0,)]


async def test_in_the_terminal_a_label_wins_over_the_command_that_it_begins_like(terminal):
    await terminal.type("alice: play easy oware")
    await terminal.type("alice: hint")
    await terminal.type("alice: show the hint")
    assert "alice sowed" in public(await terminal.type("alice: Play it")).text
    await terminal.type("bob: settings my-language ja")
    await terminal.type("bob: rules oware")
    for line in ("[次]", "次", "次へ"):
        page = private(await terminal.type(f"bob: {line}"), "bob")
    assert "4/4" in page.text


@pytest.mark.parametrize("typed", ["stop", "erase", "yes", "open not oware"])
def test_no_guess_is_better_than_a_wild_one(typed):
    with pytest.raises((UnknownCommand, UnknownWord)) as unknown:
        read(typed)
    assert unknown.value.suggestion is None


@pytest.mark.parametrize("lines", [["stats", "y"], ["lol", "yes"], [None, "y"], ["ye"], ["は"]])
async def test_only_a_plain_answer_to_the_newest_question_erases_anyone(terminal, rig, lines):
    await terminal.type(f"alice: settings my-language {'ja' if 'は' in lines else 'en'}")
    await terminal.type("alice: forget-me")
    for line in lines:
        await (terminal.type(f"alice: {line}") if line else terminal.restart())
    assert rig.query("SELECT id FROM players") == [(1,)]


async def test_a_rematch_can_be_accepted_by_typing(terminal):
    await quick_win(terminal, "alice", "bob")
    await terminal.type("bob: /mancala rematch")
    await terminal.type("alice: /mancala accept")
    assert "bob to move" in terminal.messages()[-1].text
