"""What the buttons for settings and privacy do. Other features may import this, for a link."""

from bot.chat.actions import PLAYER_ID, action
from bot.chat.screen import Button
from bot.language import _

SETTING = action("setting", opens=True) / str
CHANNEL_SETTINGS = action("channel-settings", opens=True)
SET = action("set", opens=True) / str / str
FORGET = action("forget", closes=True) / PLAYER_ID
BLOCKED = action("blocked", opens=True)
BLOCK = action("block", opens=True) / PLAYER_ID
"""Its field is 0 on a person picker."""
UNBLOCK = action("unblock", opens=True) / PLAYER_ID
MY_DATA = action("my-data", opens=True)


def back_to_settings() -> Button:
    return SETTING.button(_("Back"), "")
