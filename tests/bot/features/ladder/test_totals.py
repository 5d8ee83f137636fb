"""What is read from totals equals a plain recount, after an upgrade and after play."""

import itertools
import sqlite3
from collections import Counter, namedtuple
from contextlib import closing

import pytest

from bot.ai.levels import Level
from bot.features.account.service.privacy import Privacy
from bot.features.ladder.service.leaderboard import Leaderboard
from bot.features.ladder.service.stats import Stats, Streak, Tally
from bot.games.catalogue import VARIANTS
from bot.games.sides import Side
from bot.render.charts.line import thinned
from storage.connecting import APPLICATION_ID
from storage.errors import StorageError
from storage.migrate import migrations
from storage.records import Result
from tests.bot.features.ladder import records
from tests.rig import DAY, Rig

Played = namedtuple("Played", "game_id variant side result opponent_id opponent_level")


@pytest.fixture(params=[4, 11, None], ids=["from format 4", "from format 11", "kept"])
async def rig(request, tmp_path, cache_dir):
    if version := request.param:
        with closing(sqlite3.connect(tmp_path / "db")) as db:
            header = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
            db.executescript("\n".join(["BEGIN;", *migrations()[:version], header, "COMMIT;"]))
        records.write(tmp_path / "db", crowd=2500)
    rig = Rig(tmp_path / "db", cache_dir)
    await rig.start()
    if not version:
        await records.add(rig, crowd=2500)
    yield rig
    await rig.stop()


async def meet(rig, number, venue=records.HOME):
    return await rig.service.people.meet(venue, f"p{number}", "", rename=False)


def played_by(rig, player, place):
    rows = rig.query(
        """
        SELECT id, variant, mine.side, mine.result, theirs.player_id, theirs.level
        FROM games JOIN seats AS mine ON mine.game_id = id
        JOIN seats AS theirs ON theirs.game_id = id AND theirs.side != mine.side
        WHERE mine.player_id = ? AND mine.place_id = ? AND mine.result != 'void'
        ORDER BY ended_at, id
        """,
        player.id,
        place.id,
    )
    return [Played(*row[:3], Result(row[3]), *row[4:]) for row in rows]


def tally_of(games):
    counts = Counter(game.result for game in games)
    return Tally(counts[Result.WIN], counts[Result.DRAW], counts[Result.LOSS])


async def check_career(rig, asker, player):
    everything = played_by(rig, player, asker.place)
    careers = await rig.service.use(Stats).careers(asker, player)
    assert [career.game for career in careers] == ["kalah", "kihin"]
    for career in careers:
        played = [each for each in everything if VARIANTS[each.variant].game == career.game]
        people = [each for each in played if each.opponent_level is None]
        runs = [Streak(r, len(list(run))) for r, run in itertools.groupby(e.result for e in people)]
        wins = [run.length for run in runs if run.result is Result.WIN]
        assert (career.streak, career.most_wins_in_a_row) == (runs[-1], max(wins, default=0))
        assert career.total == tally_of(people)
        assert career.sides == {s: tally_of(e for e in people if e.side == s) for s in Side}
        assert career.levels == {
            level: tally_of(e for e in played if e.opponent_level == level) for level in Level
        }
        assert career.assisted_wins == sum(e.result is Result.ASSISTED_WIN for e in played)
        assert career.against_asker == tally_of(
            e for e in people if e.opponent_id == asker.player.id
        )
    pages = (await rig.service.history.page(asker, player, 1)).pages
    listed = [await rig.service.history.page(asker, player, n + 1) for n in range(pages)]
    newest_first = [each.game_id for each in reversed(everything)]
    assert [game.id for page in listed for game in page.games] == newest_first


async def test_stats_and_history_equal_a_recount_as_games_change_and_people_leave(rig):
    one, two, three = [await meet(rig, number) for number in (1, 2, 3)]
    await check_career(rig, one, two.player)
    rig.query("UPDATE seats SET result = 'draw' WHERE game_id % 7 = 0")
    rig.query("UPDATE games SET ended_at = ended_at - 9 WHERE id % 5 = 0")
    rig.query("UPDATE games SET variant = 'kihin' WHERE id % 11 = 0")
    rig.query("DELETE FROM seats WHERE game_id % 13 = 0")
    async with rig.service.games.writing() as tx:
        await tx.storage.totals.update(
            [game_id for (game_id,) in rig.query("SELECT id FROM games")]
        )
    await rig.service.use(Privacy).forget(three)
    for asker, player in [(one, two), (two, one), (three, one)]:
        await check_career(rig, asker, player.player)


async def test_someone_who_is_being_forgotten_is_not_seated_again(rig):
    record = (await rig.service.games.game(1)).record
    async with rig.service.games.writing() as tx:
        await tx.storage.erasure.detach_players([record.seats[0].player.id])
    with pytest.raises(StorageError, match="forgotten"):
        async with rig.service.games.writing() as tx:
            await tx.storage.games.add(record)


async def test_a_chart_has_the_points_that_the_whole_history_would_give(rig):
    asker, stats = await meet(rig, 1), rig.service.use(Stats)
    changes = rig.query("SELECT shown_after FROM ledger WHERE player_id = 1 ORDER BY id")
    course = [800, *(rating for (rating,) in changes)]
    for most in (7, 120):
        chart = await stats.rating_chart(asker, asker.player, "kalah", most)
        assert (list(chart.points), chart.games) == (thinned(course, most), len(changes))
    assert await stats.rating_chart(asker, asker.player, "oware", 7) is None


async def check_ladder(rig, asker, everyone):
    since = rig.now - 60 * DAY
    idle = {p for (p,) in rig.query("SELECT player_id FROM ratings WHERE played_at < ?", since)}
    if everyone or asker.player.id in idle:
        idle = set()
    rows = rig.query("SELECT player_id, shown FROM ratings ORDER BY shown DESC, player_id")
    rows = [(player, round(shown)) for player, shown in rows if player not in idle]
    shown = [rating for _, rating in rows]
    ranks = {player: shown.index(rating) + 1 for player, rating in rows}
    for number in (1, 52, len(shown) // 10 + 1, 103, 999):
        page = await rig.service.use(Leaderboard).page(asker, "kalah", number, False, everyone)
        expected = list(ranks.items())[(page.number - 1) * 10 :][:10]
        assert [(row.player.id, row.rank) for row in page.rows] == expected
        assert (page.own.rank, page.hidden) == (ranks.get(asker.player.id), len(idle))


async def test_pages_and_ranks_equal_a_recount_as_ratings_and_the_time_change(rig):
    changes = [
        (0.5, "SELECT 1"),
        (1, "UPDATE ratings SET shown = 1500 WHERE player_id % 2 = 0"),
        (
            45,
            f"UPDATE ratings SET shown = 3100 - shown, played_at = {rig.now} WHERE player_id % 3",
        ),
        (-70, "DELETE FROM ratings WHERE shown > 1510 AND player_id > 2000 OR player_id % 9 = 0"),
    ]
    for number, (days, sql) in enumerate(changes, 1):
        asker = await meet(rig, 499 * number)
        await check_ladder(rig, asker, everyone=False)
        rig.now += days * DAY
        rig.query(sql)
        for everyone in (False, True):
            await check_ladder(rig, asker, everyone)


@pytest.mark.parametrize("damage", ["variant = 'chess'", "moves = 'Z Z'"])
async def test_stats_and_history_go_on_without_a_damaged_game(rig, damage):
    asker, history = await meet(rig, 1), rig.service.history
    damaged = [game.id for game in (await history.page(asker, asker.player, 1)).games]
    following = (await history.page(asker, asker.player, 2)).games[0]
    rig.query(f"UPDATE games SET {damage} WHERE id IN {tuple(damaged)}")
    assert (await history.latest(asker)).id == following.id
    assert len(await rig.service.use(Stats).careers(asker, asker.player)) == 2
