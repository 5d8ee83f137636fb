"""Whatever is typed or pressed, only a typed refusal comes out, and it can be put into words."""

import asyncio
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.assembly import FEATURES
from bot.chat.actions import PREFIX, Press
from bot.chat.platform import Account
from bot.chat.refusals import explain
from bot.games.catalogue import GAMES, NAMES, VARIANTS
from bot.games.errors import RulesError
from bot.games.intermedium import grid
from bot.service.audit import audit
from bot.service.refusals import Refusal
from tests.rig import Rig
from tests.steps import quick_win, start_game
from tests.worlds.terminal import TerminalWorld

every_game = pytest.mark.parametrize("variant", [VARIANTS[game] for game in GAMES], ids=GAMES)

VOCABULARY = [
    *NAMES,
    *FEATURES.settings,
    "south",
    "casual",
    "all",
    "#1",
    "#2",
    "3",
    "10m",
    "9d",
    "ja",
    "=",
]
words = st.one_of(st.sampled_from(VOCABULARY), st.text(max_size=8), st.integers().map(str))
steps = st.sampled_from([*grid.NAMES, "ne", "nw", "se", "sw", "h1", "a0", "c4:99", "f"])
moves = st.one_of(
    st.text(), st.builds(str.join, st.sampled_from(" -,"), st.lists(steps, max_size=7))
)
fields = st.one_of(
    st.integers(0, 4).map(str),
    st.sampled_from(["draw", "server", "c4:9", "", "C", "yes", "no", "person", "menu"]),
    st.builds(
        "{}~{}~perfect~~{}~0~{}".format,
        st.sampled_from(["oware", "avalanche"]),
        st.sampled_from(["a", "c", "f", "f1", "f2", "f99", "a2", "x"]),
        *[st.sampled_from([0, 60, -1, 10**20])] * 2,
    ),
    words,
)
controls = st.builds(
    lambda action, values: "/".join((PREFIX + action.name, *values[: len(action.fields)])),
    st.sampled_from(list(FEATURES.actions.values())),
    st.lists(fields, min_size=4, max_size=4),
)


@contextmanager
def only_typed_refusals():
    try:
        yield
    except (Refusal, RulesError) as refusal:
        sentence = str(explain(refusal))
    else:
        return
    assert 0 < len(sentence) < 500


@given(
    st.sampled_from(list(FEATURES.commands.values())),
    st.lists(words | st.just(Account("b", "b")), max_size=5),
)
@settings(max_examples=400)
def test_commands(command, typed):
    with only_typed_refusals():
        assert command.read_words(typed).keys() <= {option.name for option in command.options}


@every_game
@given(typed=moves)
def test_moves(variant, typed):
    with only_typed_refusals():
        assert variant.start.play(variant.start.read(typed)).position.moves_made == 1


@every_game
@given(data=st.data())
def test_positions(variant, data):
    sound = str(variant.start.play(next(variant.start.legal_moves())).position)
    start, end = sorted(data.draw(st.integers(0, len(sound))) for _ in range(2))
    text = sound[:start] + data.draw(st.text("0123456789,/:- sna٣", max_size=4)) + sound[end:]
    with only_typed_refusals():
        position = variant.parse(text)
        assert str(variant.parse(str(position))) == str(position)


@given(controls | st.text())
@settings(max_examples=400)
def test_control_ids(control):
    with only_typed_refusals():
        assert Press.read(control, FEATURES.actions).action in FEATURES.actions.values()


def test_the_whole_bot(tmp_path, cache_dir):
    """Anything unexpected is logged as an error, which fails the test."""
    rig = Rig(tmp_path / "db", cache_dir)
    terminal = TerminalWorld(rig)
    commands = st.sampled_from(sorted(FEATURES.commands.keys() - {"play"}))
    lines = st.one_of(
        st.builds("[id={}]".format, controls),
        st.builds("/mancala {} {}".format, commands, st.lists(words, max_size=3).map(" ".join)),
        st.builds("/mancala move {}".format, moves),
    )

    @given(st.sampled_from(["alice", "bob", "eve", "bob#lounge"]), lines)
    @settings(
        max_examples=600, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    def say(speaker, line):
        runner.run(terminal.type(f"{speaker}: {line}"))

    with asyncio.Runner() as runner:
        runner.run(rig.start())
        try:
            runner.run(terminal.connect())
            runner.run(quick_win(terminal, "alice", "bob"))
            for game in ("kalah", "intermedium"):
                runner.run(start_game(terminal, game=game, casual=True))
            say()
            assert runner.run(audit(rig.service.games)).faults == []
        finally:
            runner.run(rig.stop())
