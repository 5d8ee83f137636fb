"""A person's own data: getting a copy, and having it erased."""

from bot.chat import actions
from bot.chat.call import Answer, Call, Changed, Download
from bot.chat.input_errors import UnknownControl
from bot.chat.language import _
from bot.chat.screen import Screen
from bot.chat.screens.play.dialogs import yes_or_no
from bot.chat.text import say


async def export(call: Call) -> Answer:
    data = await call.service.privacy.export(call.visitor)
    return Download(say("Here is everything that I hold about you."), "mancala-export.json", data)


async def forget_me(call: Call) -> Answer:
    text = say(
        "This resigns all your games, and erases your name, ratings, stats and settings on every "
        "server. Your opponents keep their records. **It can't be undone.**"
    )
    player = call.visitor.player.id
    rows = yes_or_no(actions.FORGET.button(_("Yes, forget me"), player), _("No, keep my data"))
    return Screen(text, rows=rows)


async def confirm_forgetting(call: Call, player_id: int) -> Answer:
    """Ids are never reused, so an old button can't erase someone who has started afresh."""
    if player_id != call.visitor.player.id:
        raise UnknownControl
    ended = await call.service.privacy.forget(call.visitor)
    return Changed(ended, say("I have forgotten you."), about_a_board=False)
