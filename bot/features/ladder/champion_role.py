"""The role for a channel's champion of the week: naming it, and moving it."""

import logging
from collections.abc import Hashable
from functools import partial

from bot.chat.actions import unknown_control
from bot.chat.answers import Answer
from bot.chat.call import Call
from bot.chat.delivery.scheduler import Items, Scheduler
from bot.chat.delivery.tasks import Work
from bot.chat.games.catalogue import ladder_title
from bot.chat.platform import Rank, RankUnknown, RoleFault, RoleOutlet, Undeliverable
from bot.chat.screen import Menu, page
from bot.chat.text import bold, say
from bot.features.account.actions import CHANNEL_SETTINGS
from bot.features.ladder import actions
from bot.features.ladder.service.roles import ChampionRoles
from bot.language import N_, _
from bot.service.delivery.boards import Obstacle
from bot.service.people import Venue
from bot.service.refusals import Refusal
from storage.records import Place
from storage.roles import Holder

log = logging.getLogger(__name__)

CHECK_EVERY = 60
MOST_ROLES = 24
_BEYOND_THE_BOT = {RoleFault.NOT_PERMITTED, RoleFault.ABOVE_THE_BOT}

_FAULTS = {
    RoleFault.GONE: N_("That role no longer exists."),
    RoleFault.HAS_POWER: N_(
        "That role has permissions of its own, on the server or in a channel. Use one that is only "
        "a name and a colour."
    ),
    RoleFault.BEYOND_THE_MANAGER: N_(
        "You can only name a role that you could give people yourself."
    ),
    RoleFault.NOT_PERMITTED: N_(
        "For this I need the **Manage Roles** permission. Turn it on for my role in Server "
        "Settings → Roles, and try again."
    ),
    RoleFault.ABOVE_THE_BOT: N_(
        "Drag my role above that one in Server Settings → Roles, and try again."
    ),
}


async def roles(call: Call) -> Answer:
    outlet, venue = await _outlet(call), call.request.venue
    names, role = outlet.roles(venue), await call.use(ChampionRoles).role(call.visitor.place)
    fault = await _fault(call, outlet, role, None) if role else None
    choices = [actions.PICK_ROLE.button(name, each) for each, name in names.items()][:MOST_ROLES]
    choices += [actions.PICK_ROLE.button(_("No role"), "")] if role else []
    return page(
        _("Champion role"),
        say(
            "Each week's {game} champion in this channel wears it until the next is crowned.",
            game=ladder_title(call.default_game.game),
        ),
        say("{setting}: {value}", setting=_("Role"), value=bold(names[role]))
        if role in names
        else None,
        say(_FAULTS[fault]) if fault else None,
        None if names else say("First create a role in Server Settings → Roles."),
        rows=(
            Menu(_("Pick a role"), tuple(choices)) if choices else (),
            (CHANNEL_SETTINGS.button(_("Back")),),
        ),
    )


async def pick(call: Call, role: str) -> Answer:
    outlet = await _outlet(call)
    if role and (fault := await _fault(call, outlet, role, call.request.account.user)):
        raise Refusal(_FAULTS[fault])
    await call.use(ChampionRoles).choose(call.visitor.place, role or None)
    return await roles(call)


async def _outlet(call: Call) -> RoleOutlet:
    if not (isinstance(call.outlet, RoleOutlet) and can_have_role(call)):
        raise unknown_control()
    if await call.rank() < Rank.MANAGER:
        raise Refusal("Only people who manage this channel can change its settings.")
    return call.outlet


def can_have_role(call: Call) -> bool:
    is_a_channel = not (call.request.direct or call.request.reply_only)
    return is_a_channel and isinstance(call.outlet, RoleOutlet)


async def _fault(
    call: Call, outlet: RoleOutlet, role: str, manager: str | None
) -> RoleFault | None:
    try:
        return await outlet.role_fault(call.request.venue, role, manager)
    except Undeliverable:
        raise RankUnknown from None


async def due_changes(scheduler: Scheduler) -> Items:
    items = dict[Hashable, Work]()
    for place, owed, held in await scheduler.service.use(ChampionRoles).standing():
        outlet = scheduler.outlets.get(place.platform)
        if isinstance(outlet, RoleOutlet) and (owed or held):
            items["role", place.id] = partial(_move, scheduler, outlet, place, owed, held)
    return items


async def _move(
    scheduler: Scheduler, outlet: RoleOutlet, place: Place, owed: set[Holder], held: set[Holder]
) -> None:
    """Give and take the role. One that has gained power since it was named is owed to nobody."""
    roles, venue = scheduler.service.use(ChampionRoles), Venue.at(place)
    try:
        for role, user in owed | held:
            fault = await outlet.role_fault(venue, role, None)
            is_owed = (role, user) in owed and fault not in {RoleFault.HAS_POWER, RoleFault.GONE}
            if is_owed != ((role, user) in held) and fault not in _BEYOND_THE_BOT:
                await outlet.set_role(venue, user, role, held=is_owed)
                await roles.note(place, (role, user), held=is_owed)
    except Undeliverable as failure:
        log.warning("Could not move a champion's role: %s", failure.obstacle)
        if failure.obstacle is Obstacle.BUSY:
            return
    if held - owed:
        await roles.give_up_on_the_forgotten(place)
