"""The Play panel: a public message whose buttons work for everyone, however old it is."""

from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.labels import app_title
from bot.chat.platform import Rank
from bot.chat.screen import Screen
from bot.chat.text import Text, bold, lines, say
from bot.features.ladder.actions import to_leaderboard
from bot.features.menu.actions import LEARN
from bot.features.menu.menu import pitch
from bot.features.play.actions import to_play_a_friend, to_play_the_computer
from bot.language import _
from bot.service.refusals import MENU, Refusal


async def post(call: Call) -> Answer:
    if await call.rank() < Rank.MANAGER:
        raise Refusal("Only people who manage this channel can post the Play panel.", MENU)
    return await share(call, panel, say("Pin it, so that everyone can find it."))


def panel(last_line: Text | None = None) -> Screen:
    rows = (
        (to_play_a_friend(), to_play_the_computer()),
        (LEARN.button(_("Learn")), to_leaderboard()),
    )
    return Screen(lines(bold(app_title()), pitch(), last_line), rows=rows)


def greeting() -> Screen:
    return panel(say("Play here, or type `/mancala menu` in any channel."))
