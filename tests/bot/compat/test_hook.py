"""Programs written against a release behave as they did, and are warned."""

import pickle
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import pytest

from adapters.settings import Settings
from adapters.slack.platform import SlackPlatform
from adapters.terminal.transcript import PLATFORM
from bot.ai.levels import Level
from bot.ai.player import choose_move
from bot.games.catalogue import DEFAULT
from bot.games.position import Line
from bot.render.scenes import png_of, scene_of, text_of
from bot.service import history_cache
from bot.service.repository import GameRepository
from tests.rig import DAY, HOUR
from tests.steps import sow, start_game

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def old(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def test_an_old_import_warns_at_the_line_that_made_it():
    script = "from adapters.trouble import Trouble; print(Trouble.__name__)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout == "OperatorError\n"
    assert "<string>:1: DeprecationWarning: adapters.trouble is deprecated" in done.stderr


def test_a_renamed_class_is_the_same_class():
    with pytest.deprecated_call(match="use bot.service.repository:GameRepository"):
        assert old("bot.service.shelf.Shelf") is GameRepository


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(AttributeError):
        old("bot.service.shelf.Cupboard")
    with pytest.raises(ModuleNotFoundError):
        old("bot.service.cupboard.Shelf")


def test_a_star_import_brings_the_old_names():
    names = {}
    exec("from bot.service.shelf import *", names)
    assert names["Shelf"] is GameRepository


def test_a_variant_and_moves_become_a_line_by_position_or_by_name():
    wanted = choose_move(Line.of(DEFAULT, "C"), Level.MEDIUM, 1)
    with pytest.deprecated_call(match="variant, moves"):
        assert choose_move(DEFAULT, ["C"], Level.MEDIUM, 1) == wanted
    assert choose_move(variant=DEFAULT, moves=["C"], level=Level.MEDIUM, seed=1) == wanted


def test_a_moved_function_can_still_be_sent_to_a_worker():
    function = old("bot.render.animation.replay_gif")
    assert pickle.loads(pickle.dumps(function))(DEFAULT, "C").startswith(b"GIF")


def test_a_renamed_field_can_be_given_read_and_replaced():
    level = old("bot.ai.temperament.Temperament")(nodes=5, turns=1, whim=2.0)
    assert (level.whim, level.noise, replace(level, whim=3.0).noise) == (2.0, 2.0, 3.0)


def test_a_scene_still_draws_itself():
    scene = scene_of(DEFAULT.start)
    assert (scene.png(), scene.text()) == (png_of(scene), text_of(scene))


def test_patching_a_constant_by_its_old_path_takes_effect_and_is_undone():
    usual = history_cache.MOST_MOVES
    with mock.patch("bot.service.replays.MOST_MOVES", 3):
        assert history_cache.MOST_MOVES == 3
    assert usual == history_cache.MOST_MOVES


async def test_the_retired_delivery_classes_still_deliver(terminal, rig):
    board = await sow(terminal, await start_game(terminal), "AaCc")
    service, transcript = rig.service, terminal.terminal.transcript
    rig.now += HOUR
    [notice] = await service.notices.due(PLATFORM, 10)
    await old("bot.chat.messenger.Messenger")(service, {PLATFORM: transcript}).send(notice)
    assert terminal.messages()[-1].pinged == ("alice",)

    rig.query("UPDATE places SET daily_puzzle = 'kalah' WHERE channel = 'general'")
    await old("bot.chat.crier.post_puzzles")(service, PLATFORM, transcript)
    assert "puzzle" in terminal.messages()[-1].text

    for _ in range(4):
        rig.now += DAY
        await service.deadlines.enforce(PLATFORM)
    await rig.chat.keeper.painter.paint(1, (await service.shelf.game(1)).places[0])
    assert any("ran out of time" in m.text and m.figure for m in terminal.messages()), board


def test_slack_accepts_a_programs_own_stand_in_for_the_chat():
    chat = SimpleNamespace(drawer=object())
    SlackPlatform(chat, Settings(slack_bot_token="xoxb-1", slack_app_token="xapp-1"), None)
    assert chat.platform_store is chat.drawer


def test_nested_patches_are_undone_in_turn():
    usual = history_cache.MOST_MOVES
    with mock.patch("bot.service.replays.MOST_MOVES", 3):
        with mock.patch("bot.service.replays.MOST_MOVES", 4):
            assert history_cache.MOST_MOVES == 4
        assert history_cache.MOST_MOVES == 3
    assert usual == history_cache.MOST_MOVES


def test_an_old_module_is_an_attribute_of_its_package():
    script = "import bot.service.service; print(bot.service.shelf.Shelf.__name__)"
    assert (
        subprocess.check_output([sys.executable, "-Wignore", "-c", script]).strip()
        == b"GameRepository"
    )


async def test_a_method_can_be_overridden_or_patched_by_its_old_name(rig):
    class Counting(old("bot.chat.keeper.Keeper")):
        rounds = 0

        async def make_round(self):
            self.rounds += 1
            await super().make_round()

    keeper = Counting(rig.service, {})
    await keeper.catch_up()
    assert keeper.rounds == 2
    with mock.patch.object(rig.chat.keeper, "make_round", mock.AsyncMock()) as patched:
        await rig.pass_time(0)
    await rig.pass_time(0)
    assert patched.await_count == 2
