import re
from string import Formatter

import pytest

from bot.assembly import FEATURES
from bot.chat.games.catalogue import title_of
from bot.chat.labels import DESCRIPTION
from bot.chat.text import Style
from bot.games.catalogue import GAMES, VARIANTS
from bot.language import speaking, translate
from bot.locales.__main__ import (
    FOLDER,
    TRANSLATED,
    extract,
    forms,
    read_catalogue,
    untranslated,
    update,
)
from tests.rig import DAY
from tests.steps import browse, private, public, recorded_moves, rows_of, under_more

SOUTH, NORTH = "太郎", "花子"

# Commands, moves, codes and the time zone are the same in every language.
NOTATION = re.compile(
    r"GamePigeon|c4 ne ne se sw|language ja|none|south|north|random|UTC|English|CPU"
)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    extract(FOLDER.parent, template := tmp_path_factory.mktemp("locales") / "messages.pot")
    return read_catalogue(template)


@pytest.fixture(params=TRANSLATED)
def catalogue(request):
    return read_catalogue(FOLDER / f"{request.param}.po")


def pairs(catalogue):
    """Each translated form beside its English, which for a plural is the plural."""
    return [(forms(m.id)[-1], text) for m in catalogue if m.id for text in forms(m.string)]


def slots(template):
    return {parts[1:] for parts in Formatter().parse(template) if parts[1] is not None}


def code_spans(template):
    return sorted(re.findall(r"`[^`]*`?", template))


def english_in(prose):
    return re.findall(r"[A-Za-z]{2,}", NOTATION.sub("", prose))


def test_the_catalogue_holds_the_messages_in_the_source_and_no_others(catalogue, source):
    held, wanted = ({forms(m.id) for m in each if m.id} for each in (catalogue, source))
    assert held == wanted, "run python -m bot.locales"
    assert not catalogue.obsolete


def test_no_translation_is_missing_or_fuzzy(catalogue):
    assert untranslated(catalogue) == []


@pytest.mark.parametrize("markup", [slots, code_spans, lambda text: text.count("**")])
def test_a_translation_keeps_the_placeholders_code_and_bold(catalogue, markup):
    assert [text for english, text in pairs(catalogue) if markup(text) != markup(english)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_descriptions_fit_in_discords_command_menu(language):
    options = [option for command in FEATURES.commands.values() for option in command.options]
    with speaking(language):
        for english in (
            DESCRIPTION,
            *(each.help for each in (*FEATURES.commands.values(), *options)),
        ):
            assert english != translate(english)
            assert len(translate(english)) < 100


def test_no_japanese_message_holds_english():
    for _, text in pairs(read_catalogue(FOLDER / "ja.po")):
        assert english_in(re.sub(r"`.+?`|\{\w+\}|7KQ2-M9XD", "", text)) == [], text


def test_no_japanese_message_has_a_space_between_a_name_and_its_particle():
    spaced = re.compile(r"\{(name|player|host|guest|opponent|loser)\} [\u3040-\u30ff]")
    assert [t for _, t in pairs(read_catalogue(FOLDER / "ja.po")) if spaced.search(t)] == []


def test_updating_keeps_translations_marks_rewordings_and_drops_what_has_gone(tmp_path):
    path, template = tmp_path / "ja.po", tmp_path / "messages.pot"

    def updated_for(code):
        (tmp_path / "screen.py").write_text(code)
        extract(tmp_path, template)
        update(path, template)
        return untranslated(read_catalogue(path))

    assert updated_for('_("Join"), say("You resigned."), N_("Help")') == [
        "Help",
        "Join",
        "You resigned.",
    ]
    written = re.sub(r'(msgid ".+"\nmsgstr )""', r'\1"訳"', path.read_text("utf-8"))
    path.write_text(written, "utf-8")

    changed = '_("Join"), say("You have resigned."), plural("{count} day", "{count} days", 1)'
    assert updated_for(changed) == ["You have resigned.", "{count} day"]
    assert read_catalogue(path)["Join"].string == "訳"
    assert not re.search("Help|screen.py", path.read_text("utf-8"))


def assert_japanese(seen):
    """Code spans and the text board are notation. Everything else is read, the alt text too."""
    screen = seen.raw.screen
    spans = [span for span in screen.text.spans if not is_code(span)]
    labels = [button.label for button in screen.buttons]
    prompts = [row.prompt for row in screen.rows if hasattr(row, "prompt")]
    alt = screen.figure.alt if screen.figure else ""
    prose = " ".join([*(span.text for span in spans), *labels, *prompts, alt])
    assert english_in(prose) == [], prose
    assert len(set(labels)) == len(labels), labels


def is_code(span):
    return getattr(span, "style", None) is Style.CODE


@pytest.fixture
async def japanese(terminal, monkeypatch):
    """A channel set to Japanese, in which every message is checked as it arrives."""
    enter = terminal.type

    async def checked(line):
        answers = await enter(line)
        assert answers, line
        for seen in answers:
            assert_japanese(seen)
        return answers

    monkeypatch.setattr(terminal, "type", checked)
    await terminal.type(f"{SOUTH}: /mancala settings language ja")
    return terminal


async def ask(world, line, who=SOUTH):
    return private(await world.type(f"{who}: /mancala {line}"), who)


async def start(world, **options):
    offer = public(await world.command(SOUTH, "challenge", user=NORTH, side="south", **options))
    return public(await world.press(NORTH, offer, "受ける"))


async def play(world, board, moves):
    for move in moves:
        mover = SOUTH if f"{SOUTH}の番です" in board.text else NORTH
        answers = await world.command(mover, "move", move=move)
        [board] = [each for each in answers if each.id == board.id]
    return board


@pytest.mark.parametrize("game", GAMES)
async def test_a_whole_game_and_its_records(japanese, game):
    board = await start(japanese, game=game, fair="usual")
    board = await play(japanese, board, recorded_moves(game, "south"))
    assert f"{SOUTH}が{NORTH}に勝利" in board.text
    assert "対局は終了しました。" in board.raw.screen.figure.alt

    ladder = await ask(japanese, f"leaderboard {game}")
    if VARIANTS[game].rated:
        shown = [re.sub(r"\d{3,}", "N", row) for row in rows_of(ladder)[1:]]
        assert shown == [f"🥇 {SOUTH} N · 1勝 0敗 ← あなた", f"🥈 {NORTH} N · 0勝 1敗"]
        await under_more(japanese, SOUTH, ladder, "共有")
    stats = await ask(japanese, f"stats @{NORTH}")
    career = await browse(japanese, SOUTH, stats, next(iter(stats.controls)))
    assert "あなたとの対戦：0勝 1敗" in rows_of(career)
    past = await japanese.press(SOUTH, await ask(japanese, "history"), "#1")
    assert "棋譜" in private(past, SOUTH).text


async def test_a_turn_of_several_moves_reads_as_one_sentence(japanese):
    board = await play(japanese, await start(japanese), "C")
    assert f"{SOUTH}：C からまきました。もう一手指せます。" in board.text
    board = await play(japanese, board, "F")
    assert f"{SOUTH}：C→F からまきました。" in board.text


async def test_a_table_and_a_path_entered_by_its_buttons(japanese):
    table = public(await japanese.command(SOUTH, "open", game="intermedium", side="south"))
    seen = public(await japanese.press(NORTH, table, "参加"))
    for label in ("c4 ×4", "↗ d5", "↗ e6", "↘ f5", "↙ e4", "決定"):
        [seen] = await japanese.press(SOUTH, seen, label)
    assert f"{NORTH}の番です。" in seen.text


async def test_proposals_questions_and_a_clock_that_runs_out(japanese):
    board = await play(japanese, await start(japanese, casual=True), "AaCc")
    await japanese.press(SOUTH, board, "その他")
    for command in ("games", "resign", "abort", "takeback", "draw", "forget-me"):
        await japanese.command(SOUTH, command)
    for _ in range(7):
        await japanese.rig.pass_time(DAY / 2)
        for seen in japanese.messages():
            assert_japanese(seen)
    assert "時間切れ" in japanese.latest(board).text


@pytest.mark.parametrize(
    "variant", [*GAMES, "kalah:seeds=6,empty-capture", "intermedium:published"]
)
async def test_every_rules_page(japanese, variant):
    page = await ask(japanese, f"rules {variant}")
    while "次へ" in page.controls:
        page = private(await japanese.press(SOUTH, page, "次へ"), SOUTH)
    assert "コンピューターと対局" in page.controls


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_can_be_asked_for_by_its_japanese_title(japanese, game):
    with speaking("ja"):
        title = title_of(VARIANTS[game])
    assert (await ask(japanese, f"rules {title}")).text.startswith(title)


async def test_the_menu_help_and_every_setting(japanese):
    for line in ("", "help", "settings", *(f"settings {name}" for name in FEATURES.settings)):
        await ask(japanese, line)


async def test_every_page_within_two_presses_of_the_menu(japanese):
    await japanese.press(
        NORTH, public(await japanese.command(SOUTH, "challenge", user=NORTH)), "断る"
    )
    await japanese.command(NORTH, "open")
    screens = [await ask(japanese, "")]
    for _ in range(2):
        controls = {each for screen in screens for each in screen.controls.values()}
        pages = sorted(
            each for each in controls if FEATURES.action_of(each).opens and "puzzle" not in each
        )
        screens = [private(await japanese.type(f"{SOUTH}: [id={each}]"), SOUTH) for each in pages]
    assert len(screens) > 40


async def test_refusals(japanese):
    for line in ("ぬ", "move", "move c", "board #9", f"challenge @{SOUTH}", "join あ", "open 9d"):
        await ask(japanese, line)
    await start(japanese)
    assert (await ask(japanese, "move a", NORTH)).text == "今はあなたの番ではありません。"
    assert "指せる手は A、B、C、D、E、F です。" in (await ask(japanese, "move ん")).text
    await ask(japanese, "takeback")
    await start(japanese, game="intermedium")
    assert "引き返しています" in (await ask(japanese, "move c4 ne sw ne ne")).text


async def test_hints_reviews_replays_and_puzzles(japanese):
    await play(japanese, await start(japanese, game="kihin"), recorded_moves("kihin", "north"))
    review = await ask(japanese, "review")
    screen = await browse(japanese, SOUTH, review, "8手目", "詳しく", "✅ 最善の手順", "次へ")
    review = await ask(japanese, "review")
    task = await browse(japanese, SOUTH, review, "悪手から学ぶ")
    await browse(japanese, SOUTH, task, next(iter(task.controls)))
    await japanese.press(SOUTH, review, "共有")
    await browse(japanese, SOUTH, screen, "ここから試す", "前へ", "ここから対局")
    await browse(japanese, SOUTH, await ask(japanese, "次の問題"), "正解を見る", "詳しく")
    await ask(japanese, "解析 C C")
    puzzle = await ask(japanese, "puzzle")
    solution = await japanese.press(SOUTH, puzzle, next(iter(puzzle.controls)))
    assert "正解" in private(solution, SOUTH).text
    board = public(await japanese.command(SOUTH, "play", game="oware"))
    assert "おすすめ" in (await browse(japanese, SOUTH, board, "ヒント", "ヒントを見る")).text
