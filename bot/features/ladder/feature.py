"""The ladder's commands, buttons, settings and jobs."""

from functools import partial

from bot.chat.delivery.scheduler import Job, PlatformJob
from bot.chat.feature import Feature, Topic, route
from bot.chat.parsing.command import argument, command
from bot.chat.parsing.options import Choice, Flag, InvalidValue
from bot.chat.parsing.zones import COMMON, read_zone, zone_label
from bot.chat.settings import Setting, among
from bot.features.ladder import (
    actions,
    champion_role,
    history,
    leaderboard,
    profile,
    seasons,
    stats,
)
from bot.features.ladder.digests import due_digests, ended_seasons
from bot.features.ladder.service.seasons import Period, SeasonListener, reschedule_seasons
from bot.features.play.arguments import GAME, SOMEONE, WHOSE
from bot.language import N_, _

_PERIOD = argument(
    Choice("period", N_("Rank only this week's or month's results"), {p.value: p for p in Period})
)
_SCOPE = argument(Choice("scope", N_("Whom to rank"), {"channel": False, "server": True}))
_ALL = argument(Flag("all", N_("Include players who have been away for 60 days")))

SEASONS_A_ROUND = 20


def _zone(word: str) -> str:
    if (name := read_zone(word)) is None:
        raise InvalidValue
    return name


def _how_often(period: str | None) -> str:
    if period is None:
        return _("Off")
    return _("Weekly") if period == Period.WEEK else _("Monthly")


FEATURE = Feature(
    commands={
        Topic("results", N_("Results")): (
            command(
                "leaderboard",
                N_("See the best players"),
                seasons.leaderboard,
                game=GAME,
                scope=_SCOPE,
                all=_ALL,
                period=_PERIOD,
            ).as_page(),
            command("stats", N_("See a player's record"), stats.stats, user=SOMEONE).as_page(),
            command(
                "history",
                N_("Look through finished games"),
                history.history,
                user=SOMEONE,
                scope=WHOSE,
            ).as_page(),
        ),
    },
    routes=(
        route(actions.LADDER, leaderboard.ladder_page),
        route(actions.LADDER_MORE, partial(leaderboard.ladder_page, more=True)),
        route(actions.SHARE_LADDER, leaderboard.share_ladder),
        route(actions.SEASON, seasons.season_page),
        route(actions.SEASON_MORE, partial(seasons.season_page, more=True)),
        route(actions.SHARE_SEASON, seasons.share_season),
        route(actions.CHAMPIONS, seasons.champions),
        route(actions.STATS, stats.stats_of),
        route(actions.ACHIEVEMENTS, profile.achievements),
        route(actions.SHARE_PROFILE, profile.share_profile),
        route(actions.ROLES, champion_role.roles),
        route(actions.PICK_ROLE, champion_role.pick),
        route(actions.CAREER, stats.career),
        route(actions.CHART, stats.chart),
        route(actions.HISTORY, history.history_page),
        route(actions.PAST_GAME, history.past_game),
    ),
    settings=(
        Setting(
            "digest",
            "digest",
            N_("Digest of results"),
            N_("I post the champions when each week or month ends."),
            ("off", *Period),
            among({"off": None, "on": Period.WEEK, **{period: period for period in Period}}),
            _how_often,
        ),
        Setting(
            "zone",
            "zone",
            N_("Time zone"),
            N_("Days, weeks and tournament times follow it."),
            COMMON,
            _zone,
            zone_label,
            needs_name=True,
            form="Europe/Paris",
            on_change=reschedule_seasons,
        ),
    ),
    jobs=(
        Job("seasons", ended_seasons, SEASONS_A_ROUND),
        PlatformJob("digests", due_digests),
        Job("champion roles", champion_role.due_changes, every=champion_role.CHECK_EVERY),
    ),
    listeners=(SeasonListener(),),
)
