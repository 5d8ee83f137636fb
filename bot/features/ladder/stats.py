"""One player's record: an overview, a page for each game, and a chart of its rating."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.answers import Answer
from bot.chat.call import Call, bots_have_no_record
from bot.chat.games.catalogue import ladder_title
from bot.chat.games.presenter import side_name
from bot.chat.names import level_name
from bot.chat.navigation import to_menu
from bot.chat.platform import Account, Kind
from bot.chat.screen import Figure, Screen, page
from bot.chat.text import Piece, Text, bold, joined, lines, paragraphs, say
from bot.features.ladder import actions, seasons
from bot.features.ladder.leaderboard import record_text
from bot.features.ladder.service.seasons import Seasons
from bot.features.ladder.service.stats import Career, RatingChart, Stats, Streak, Summary
from bot.features.learn.daily_puzzle import streak_line
from bot.features.learn.rated_puzzles import rating_lines
from bot.features.learn.service.puzzles import Puzzles
from bot.features.learn.service.rated_puzzles import RatedPuzzles
from bot.features.play.actions import to_play_a_friend
from bot.features.tournaments.playing import trophies
from bot.features.tournaments.service.reports import Reports
from bot.games.position import Variant
from bot.language import _, plural
from bot.render.charts.line import MOST_POINTS, ChartScene
from bot.service.achievements import Achievement
from storage.records import Player, Result, Standing


async def stats(call: Call, user: Account | None = None) -> Answer:
    return await stats_of(call, (await subject(call, user)).id)


async def stats_of(call: Call, player_id: int) -> Answer:
    return await _stats(call, player_id, None)


async def career(call: Call, player_id: int, game: Variant) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    careers = await call.use(Stats).careers(call.visitor, player)
    found = next((each for each in careers if each.game == game.game), None)
    return _career_screen(player, found) if found else await stats_of(call, player_id)


async def chart(call: Call, player_id: int, game: Variant) -> Answer:
    return await _stats(call, player_id, game.game)


async def _stats(call: Call, player_id: int, charted: str | None) -> Answer:
    service, asker = call.service, call.visitor
    player = await service.people.member(asker.place, player_id)
    if charted and (
        found := await service.use(Stats).rating_chart(asker, player, charted, MOST_POINTS)
    ):
        return _chart_screen(player, charted, found)
    careers = await service.use(Stats).careers(asker, player)
    streak = await service.use(Puzzles).streak(player, asker.place.settings.zone)
    honours = seasons.titles_held(await service.use(Seasons).titles(asker, player))
    honours += trophies(await service.use(Reports).trophies(asker, player))
    if held := await service.use(Stats).achievements(player):
        honours.append(
            say("🏅 Achievements: {count} of {total}", count=len(held), total=len(Achievement))
        )
    honours += rating_lines(await service.use(RatedPuzzles).ratings(player))
    honours += [streak_line(streak)] if streak.best else []
    here = {each.game for each in careers}
    elsewhere = [s for s in await service.use(Stats).on_server(asker, player) if s.game not in here]
    return _overview(player, careers, elsewhere, honours)


async def subject(call: Call, user: Account | None) -> Player:
    if user and user.kind is not Kind.PERSON:
        raise bots_have_no_record()
    return await call.meet(user) if user else call.visitor.player


def _overview(
    player: Player,
    careers: Sequence[Career],
    elsewhere: Sequence[Summary],
    honours: Sequence[Piece],
) -> Screen:
    games = tuple(actions.CAREER.button(ladder_title(c.game), player.id, c.game) for c in careers)
    onward = actions.HISTORY.button(_("History"), player.id, 1) if careers else to_play_a_friend()
    return page(
        _("Stats for {name}", name=player.name),
        None if careers or elsewhere else say("No games yet."),
        *(summary_line(each.summary) for each in careers),
        say("In other channels:") if elsewhere else None,
        *map(summary_line, elsewhere),
        *honours,
        rows=(
            games,
            (onward, actions.ACHIEVEMENTS.button(_("Achievements"), player.id), to_menu()),
        ),
    )


def summary_line(summary: Summary) -> Text:
    rating = f"{round(summary.standing.shown)} ·" if summary.standing else None
    return joined(" ", [bold(ladder_title(summary.game)), rating, record_text(summary.record)])


def _career_screen(player: Player, career: Career) -> Screen:
    records = {
        _("Against people"): career.total,
        **{_("As {side}", side=side_name(side)): tally for side, tally in career.sides.items()},
        _("Against you"): career.against_asker,
        **{_("Against {level}", level=level_name(lv)): t for lv, t in career.levels.items()},
    }
    listed = (
        _("{setting}: {value}", setting=label, value=record_text(tally))
        for label, tally in records.items()
        if tally
    )
    to_chart = (
        [actions.CHART.button(_("Chart"), player.id, career.game)] if career.in_channel else []
    )
    back = actions.STATS.button(_("Back"), player.id)
    return page(
        _("{name} at {game}", name=player.name, game=ladder_title(career.game)),
        paragraphs(lines(*_facts(career)), lines(*listed)),
        rows=[(back, *to_chart, to_menu())],
    )


def _facts(career: Career) -> list[str]:
    facts = []
    if career.in_channel:
        facts.append(_("Rating: {rating}, peak {peak}", **_figures(career.in_channel)))
    if career.in_server and career.in_server != career.in_channel:
        facts.append(_("In all channels: {rating}, peak {peak}", **_figures(career.in_server)))
    if career.streak:
        now, best = _streak(career.streak), career.most_wins_in_a_row
        facts.append(_("Streak: {now} · most wins in a row: {best}", now=now, best=best))
    if career.assisted_wins:
        facts.append(_("Wins with help, not counted: {count}", count=career.assisted_wins))
    return facts


def _chart_screen(player: Player, game: str, course: RatingChart) -> Screen:
    ratings = course.points
    caption = _("{game} rating, game by game", game=ladder_title(game))
    figures = {"first": round(ratings[0]), "last": round(ratings[-1]), "peak": round(course.peak)}
    alt = _("{caption}: from {first} to {last}, at most {peak}.", caption=caption, **figures)
    scene = ChartScene.of_ratings(ratings, (_("Games"), _("Rating")))
    figure = Figure(replace(scene, steps=course.games), alt)
    rows = [(actions.CAREER.button(_("Back"), player.id, game), to_menu())]
    return page(_("Stats for {name}", name=player.name), caption, figure=figure, rows=rows)


def _figures(standing: Standing) -> dict[str, object]:
    return {"rating": round(standing.shown), "peak": round(standing.shown_peak)}


def _streak(streak: Streak) -> str:
    """The streak in words. One game is "won the last", as some languages can't call it a run."""
    if streak.length == 1:
        last = {Result.WIN: _("won the last"), Result.LOSS: _("lost the last")}
        return last.get(streak.result) or _("drew the last")
    if streak.result is Result.WIN:
        return plural("{count} win", "{count} wins", streak.length)
    if streak.result is Result.LOSS:
        return plural("{count} loss", "{count} losses", streak.length)
    return plural("{count} draw", "{count} draws", streak.length)
