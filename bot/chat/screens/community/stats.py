"""One player's record."""

from collections.abc import Sequence

from bot.chat import actions
from bot.chat.games.catalogue import ladder_title
from bot.chat.games.presenter import side_name
from bot.chat.language import _, plural
from bot.chat.screen import Figure, Screen
from bot.chat.screens.names import level_name, rating_text, record_text
from bot.chat.screens.study.puzzle import streak_line
from bot.chat.text import bold, lines, paragraphs, say
from bot.render.charts.line import ChartScene
from bot.service.community.stats import Career, Streak
from bot.service.study.puzzles import PuzzleStreak
from storage.records import Player, Result, Standing


def stats(
    player: Player,
    careers: Sequence[Career],
    charted: str | None,
    course: Sequence[float],
    puzzles: PuzzleStreak,
) -> Screen:
    name = bold(player.name)
    solving = streak_line(puzzles) if puzzles.best else None
    if not careers:
        return Screen(
            lines(say("{name} hasn't finished a game in this channel yet.", name=name), solving)
        )
    heading = say("{name} in this channel (wins–draws–losses)", name=name)
    sections = (lines(bold(ladder_title(each.game)), *_facts(each)) for each in careers)
    if not (charted and course):
        return Screen(paragraphs(heading, *sections, solving))
    caption = _("{game} rating, game by game", game=ladder_title(charted))
    figures = {"first": round(course[0]), "last": round(course[-1]), "peak": round(max(course))}
    alt = _("{caption}: from {first} to {last}, at most {peak}.", caption=caption, **figures)
    others = tuple(
        actions.CHART.button(_("{game} chart", game=ladder_title(each.game)), player.id, each.game)
        for each in careers
        if each.in_channel and each.game != charted
    )
    chart = Figure(ChartScene.of_ratings(course), alt)
    return Screen(paragraphs(heading, *sections, solving, caption), chart, (others,))


def _facts(career: Career) -> list[str]:
    facts = []
    if career.in_channel:
        facts.append(_("Rating: {rating}, peak {peak}", **_figures(career.in_channel)))
    if career.in_server:
        facts.append(_("Server rating: {rating}, peak {peak}", **_figures(career.in_server)))
    if career.streak:
        sides = (f"{side_name(side)} {record_text(tally)}" for side, tally in career.sides.items())
        facts += [
            _("Against people: {record}", record=record_text(career.total)),
            _("By side: {records}", records=" · ".join(sides)),
            _(
                "Streak: {now} · most wins in a row: {best}",
                now=_streak(career.streak),
                best=career.most_wins_in_a_row,
            ),
        ]
    if career.against_asker:
        facts.append(_("Against you: {record}", record=record_text(career.against_asker)))
    levels = [f"{level_name(lv)} {record_text(t)}" for lv, t in career.levels.items() if t]
    if levels:
        facts.append(_("Against the computer: {records}", records=" · ".join(levels)))
    if career.assisted_wins:
        facts.append(_("Wins with help, not counted: {count}", count=career.assisted_wins))
    return facts


def _figures(standing: Standing) -> dict[str, object]:
    return {
        "rating": rating_text(standing.rating, standing.deviation),
        "peak": round(standing.peak),
    }


def _streak(streak: Streak) -> str:
    if streak.result is Result.WIN:
        return plural("{count} win", "{count} wins", streak.length)
    if streak.result is Result.LOSS:
        return plural("{count} loss", "{count} losses", streak.length)
    return plural("{count} draw", "{count} draws", streak.length)
