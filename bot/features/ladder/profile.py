"""A player's achievements, and the profile that they can share."""

from bot.chat.answers import Answer
from bot.chat.call import Call, share
from bot.chat.screen import Screen, page
from bot.features.ladder import actions
from bot.features.ladder.service.stats import Stats
from bot.features.ladder.stats import summary_line
from bot.features.play.achievements import achievement_name
from bot.features.play.actions import to_play_a_friend
from bot.language import _
from bot.service.achievements import Achievement


async def achievements(call: Call, player_id: int) -> Answer:
    player = await call.service.people.member(call.visitor.place, player_id)
    held = await call.use(Stats).achievements(player)
    listed = sorted(Achievement, key=lambda each: each not in held)
    is_own = player.id == call.visitor.player.id and not call.request.direct
    sharing = [actions.SHARE_PROFILE.button(_("Share"))] if is_own else []
    return page(
        _("Achievements of {name}", name=player.name),
        *(f"{'🏅' if each in held else '⬜'} {achievement_name(each)}" for each in listed),
        rows=[(*sharing, actions.STATS.button(_("Back"), player.id))],
    )


async def share_profile(call: Call) -> Answer:
    player = call.visitor.player
    careers = await call.use(Stats).careers(call.visitor, player)
    held = await call.use(Stats).achievements(player)

    def profile() -> Screen:
        return page(
            player.name,
            *(summary_line(career.summary) for career in careers),
            *(f"🏅 {achievement_name(each)}" for each in held),
            None if careers or held else _("No games yet."),
            rows=[(to_play_a_friend(),)],
        )

    return await share(call, profile)
