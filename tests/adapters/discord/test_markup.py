import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from adapters.discord.markup import length, shortened, write
from bot.assembly import FEATURES
from bot.chat.text import (
    ChannelLink,
    Mention,
    MessageLink,
    Moment,
    SmallPrint,
    Table,
    Text,
    Words,
    bold,
    code,
    joined,
)
from bot.service.people import Venue
from tests.adapters.discord.steps import start_game
from tests.worlds.discord_reading import read

HOSTILE = [
    "@everyone",
    "**x**",
    "<@1>",
    "# x",
    "-# x",
    "[a](b)",
    "https://x.y",
    "discord.gg/x",
    ":smile:",
    "`x`",
    "```",
    "1. x",
    "- x",
    "> x",
    "||x||",
    "~~x~~",
    "_x_",
    "<t:1:f>",
]
HERE = Venue("discord", "1", "2")

markup_like = st.lists(st.sampled_from([*HOSTILE, *"\\*`1.:@ \na😀"]), max_size=6).map("".join)


def written(*pieces, room=2000):
    return write(joined("", pieces), room)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_literal_in_every_style(name):
    assert written(name) != name
    for span in (Words(name), bold(name), code(name), SmallPrint(name)):
        assert read(written(span)) == name
        assert read(written("above\n", span)) == f"above\n{name}"


@example([bold("a"), Words(""), bold("b")])
@given(st.lists(st.one_of(markup_like.map(Words), markup_like.map(bold)), max_size=5))
def test_any_run_of_words_reads_as_it_was_given(spans):
    text = Text(tuple(spans))
    assert read(write(text, 2000)) == str(text)


def test_ordinary_punctuation_is_left_alone():
    assert written("Rating: 1500? (game #3) 2-1.") == "Rating: 1500? (game #3) 2-1."


def test_typed_spans_become_discords_own():
    spans = (Mention("7", "bob"), ChannelLink("8"), Moment(9.5), MessageLink("#3", HERE, "4"))
    assert written(*spans) == "<@7><#8><t:9:f>[#3](<https://discord.com/channels/1/2/4>)"


def test_a_deadline_counts_down():
    assert written(Moment(9, "in 3 days")) == "<t:9:R>"


def test_only_small_print_is_small():
    assert written("a\n", SmallPrint("key"), "\nb") == "a\n-# key\nb"


@pytest.mark.parametrize("name", HOSTILE)
def test_a_name_stays_inside_its_table(name):
    table = Table(("#", "Player"), (("1", name), ("2", "bob")), "><")
    content = written(table)
    assert content.count("```") == 2
    assert read(content) == table.text


def test_long_names_are_cut_to_fit_a_phone_and_the_readers_mark_stays():
    table = Table(("#", "Player"), (("1", "a" * 40), ("2", "b" * 40)), "><", highlighted=1)
    _, other, own = read(written(table)).split("\n")
    assert max(len(other), len(own)) <= 30
    assert (other[-2:], own[-4:]) == ("a…", "b… ←")


@pytest.mark.parametrize(
    ("typed", "name", "options"),
    [
        ("/mancala", "menu", ""),
        ("/mancala play", "play", ""),
        ("/mancala play hard oware", "play", "level:hard game:oware"),
        ("/mancala challenge @user casual 2h", "challenge", "user:@user casual:True clock:2h"),
        ("/mancala open wait:2h", "open", "wait:2h"),
        ("/mancala move c4 ne ne #3", "move", "move:c4 ne ne number:3"),
        ("/mancala settings block @bob", "settings", "change:block user:@bob"),
        (FEATURES.commands["move"].usage, "move", "move: [number:]"),
    ],
)
def test_a_command_is_clickable_and_has_named_options(typed, name, options):
    mention = f"</mancala {name}:5>" + (f" `{options}`" if options else "")
    assert write(Text((code(typed),)), 2000, {name: "5"}) == mention
    assert written(code(typed)) == f"`{f'/mancala {name} {options}'.strip()}`"


@pytest.mark.parametrize(
    "typed", ["/mancala dance", "/mancala open 999d", "/mancala play <@1>", "/other play", "play"]
)
def test_other_code_is_left_as_it_is(typed):
    assert write(Text((code(typed),)), 2000, dict.fromkeys(FEATURES.commands, "5")) == f"`{typed}`"


def test_another_platforms_ids_are_only_text():
    link = MessageLink("board", Venue("slack", "T1", "C1"), "1.2")
    assert (
        read(written(Mention("U1", "bob"), " ", ChannelLink("C1"), " ", link)) == "@bob #C1 board"
    )


def test_a_label_that_needs_escaping_stands_beside_its_link():
    link = written(MessageLink("*a]", HERE, "4"))
    assert read(link) == "*a] https://discord.com/channels/1/2/4"


@pytest.mark.parametrize("room", range(1, 40))
def test_long_text_is_cut_with_no_markup_left_open(room):
    content = written("a*😀", bold("*b😀" * 3), Mention("77", "x"), code("c" * 20), room=room)
    assert room - len("<@77>") <= length(content) <= room
    assert ("a*😀" + "*b😀" * 3 + "@77" + "c" * 20).startswith(read(content).removesuffix("…"))


def test_a_label_is_never_cut_inside_a_character():
    assert shortened("😀😀😀", 4) == "😀…"


async def test_hostile_names_ping_only_the_person_challenged(world):
    world.member("carol")
    host = f"@everyone <@{world.member('carol').id}>"
    (offer,) = await world.command(host, "challenge", user="**x**")
    assert offer.text.startswith(f"@**x**, {host} challenges you")
    assert offer.pinged == ("**x**",)


async def test_link_previews_stay_off_through_edits(world):
    board = await start_game(world)
    assert board.raw.flags & 1 << 2
