"""What the ladder's buttons do. Other features may import this, for a link."""

from bot.chat.actions import GAME_ID, GO, PAGE, PLAYER_ID, VARIANT, YES_NO, action
from bot.chat.screen import Button
from bot.features.ladder.service.seasons import Period
from bot.language import _

LADDER_VIEWS = {
    "channel": (False, False),
    "server": (True, False),
    "channel-all": (False, True),
    "server-all": (True, True),
}
"""Whether it is server-wide, and whether idle players are shown."""
_view = LADDER_VIEWS.__getitem__

LADDER = action("ladder", opens=True) / VARIANT / _view / PAGE
LADDER_MORE = action("ladder-more", opens=True) / VARIANT / _view / PAGE
SHARE_LADDER = action("share-ladder", once=True, closes=True) / VARIANT / _view / PAGE
CHART = action("chart", opens=True) / PLAYER_ID / VARIANT
HISTORY = action("history", opens=True) / PLAYER_ID / PAGE
"""With 0 for the player, it is the whole channel's."""
PAST_GAME = action("past-game", opens=True) / GAME_ID / PLAYER_ID / PAGE / PAGE
STATS = action("stats", opens=True) / PLAYER_ID
ACHIEVEMENTS = action("achievements", opens=True) / PLAYER_ID
SHARE_PROFILE = action("share-profile", once=True, closes=True)
ROLES = action("champion-roles", opens=True)
PICK_ROLE = action("champion-role", opens=True) / str
"""Its field is the platform's id of the role, or empty for none."""
CAREER = action("career", opens=True) / PLAYER_ID / VARIANT
SEASON = action("season", opens=True) / VARIANT / Period / YES_NO / PAGE
"""Its third field says whether it is server-wide."""
SEASON_MORE = action("season-more", opens=True) / VARIANT / Period / YES_NO / PAGE
SHARE_SEASON = action("share-season", once=True, closes=True) / VARIANT / Period / YES_NO / PAGE
CHAMPIONS = action("champions", opens=True) / VARIANT / Period


def to_stats() -> Button:
    return GO.button(_("My stats"), "stats")


def to_leaderboard() -> Button:
    return GO.button(_("Leaderboard"), "leaderboard")
