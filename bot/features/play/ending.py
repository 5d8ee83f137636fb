"""Ending a game early, or undoing part of it: resigning, draws, takebacks and aborting."""

from bot.chat.answers import Answer, Changed
from bot.chat.call import Call
from bot.chat.names import names_in
from bot.chat.navigation import yes_or_no
from bot.chat.screen import Screen
from bot.chat.text import Text, bold, lines, say
from bot.features.play import actions
from bot.features.play.fairness import conceding
from bot.features.play.lobby import opponent_name, which
from bot.language import _
from bot.service.game import Game, Proposal
from bot.service.matches import is_by_seeds
from bot.service.ratings.walkouts import MOST_WALKOUTS
from bot.service.refusals import DamagedGame, StaleControl
from storage.records import Phase, Player


async def resign(call: Call, number: int | None = None) -> Answer:
    games = await call.service.lobby.open_to(call.visitor, number, Phase.PLAYING)
    games = [game for game in games if game.side_held_by(call.visitor.player)] or games
    if len(games) > 1:
        return which(call, games, lambda label, game: actions.ASK_RESIGN.button(label, game.id))
    games[0].side_of(call.visitor)
    games[0].expect(Phase.PLAYING)
    left = await call.service.moves.walkouts_left(games[0], call.visitor)
    return _resignation_dialog(games[0], call.visitor.player, walkouts_left=left)


async def confirm_resignation(call: Call, game_id: int, revision: int) -> Answer:
    try:
        game = await call.service.moves.resign(game_id, revision, call.visitor)
    except StaleControl:
        game = await call.service.games.game(game_id)
        return _resignation_dialog(game, call.visitor.player, again=True)
    return Changed((game,), say("You resigned."))


async def draw(call: Call, number: int | None = None) -> Answer:
    return await _propose_in_one(call, number, Proposal.DRAW)


async def takeback(call: Call, number: int | None = None) -> Answer:
    return await _propose_in_one(call, number, Proposal.TAKEBACK)


async def _propose_in_one(call: Call, number: int | None, what: Proposal) -> Answer:
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING)
    if len(games) > 1:
        return which(
            call, games, lambda text, g: actions.PROPOSE.button(text, g.id, g.revision, what)
        )
    return await propose(call, games[0].id, games[0].revision, what)


async def propose(call: Call, game_id: int, revision: int, what: Proposal) -> Answer:
    game = await call.service.proposals.propose(game_id, revision, call.visitor, what)
    if game.proposal:
        return Changed((game,), say("You have asked. Now your opponent must agree."))
    return Changed((game,), say("The game is drawn.") if game.outcome else say("Taken back."))


async def agree(call: Call, game_id: int, revision: int) -> Answer:
    game = await call.service.proposals.answer(game_id, revision, call.visitor, agreed=True)
    return Changed((game,))


async def disagree(call: Call, game_id: int, revision: int) -> Answer:
    game = await call.service.proposals.answer(game_id, revision, call.visitor, agreed=False)
    return Changed((game,))


async def abort(call: Call, number: int | None = None) -> Answer:
    moderator = await call.moderates()
    if number is not None:
        try:
            games = [await call.service.games.game(number)]
        except DamagedGame:
            return _damage_dialog(number)
    else:
        games = await call.service.lobby.in_channel(call.visitor.place)
        if not moderator:
            games = [game for game in games if game.side_held_by(call.visitor.player)] or games[:1]
    if len(games) > 1:
        return which(call, games, lambda label, game: actions.ASK_ABORT.button(label, game.id))
    left = await call.service.moves.check_abort(games[0], call.visitor, moderator=moderator)
    return _abort_dialog(games[0], left)


async def confirm_abort(call: Call, game_id: int) -> Answer:
    game = await call.service.moves.abort(game_id, call.visitor, moderator=await call.moderates())
    return Changed((game,), say("Aborted."))


async def call_off_damaged(call: Call, game_id: int) -> Answer:
    if await call.service.damaged.call_off(game_id, call.visitor, moderator=await call.moderates()):
        return Screen(say("Game #{number} is called off, and counts for nobody.", number=game_id))
    return await abort(call, game_id)


def _resignation_dialog(
    game: Game, player: Player, *, again: bool = False, walkouts_left: int | None = None
) -> Screen:
    text = say(
        "Resign game #{number} against {opponent}? It counts as a loss.",
        number=game.id,
        opponent=bold(opponent_name(game, player)),
    )
    rows = yes_or_no(
        actions.RESIGN.button(_("Yes, resign"), game.id, game.revision), _("No, keep playing")
    )
    changed = say("The game has moved on since you asked.") if again else None
    warning = None if game.unrated or game.leg else _walkout_warning(walkouts_left)
    rule = conceding() if game.leg and is_by_seeds(game) else None
    goes_on = say("The match then goes on to its second game.") if game.leg == 1 else None
    return Screen(lines(changed, text, goes_on, warning, rule), rows=rows, game=game.id)


def _walkout_warning(left: int | None) -> Text | None:
    if left is None or left == MOST_WALKOUTS:
        return None
    if left == 0:
        return say("⚠️ You have left too many games at the start, so this one will be rated.")
    return say(
        "⚠️ You have left {made} of the {most} games that you may leave at the start in a week. "
        "After that you can't abort, and leaving is a rated loss.",
        made=MOST_WALKOUTS - left,
        most=MOST_WALKOUTS,
    )


def _abort_dialog(game: Game, walkouts_left: int | None) -> Screen:
    south, north = names_in(game).values()
    text = say(
        "Abort game #{number} between {south} and {north}? It won't count for either.",
        number=game.id,
        south=south,
        north=north,
    )
    rows = yes_or_no(actions.ABORT.button(_("Yes, abort"), game.id), _("No, leave it"))
    return Screen(lines(text, _walkout_warning(walkouts_left)), rows=rows, game=game.id)


def _damage_dialog(game_id: int) -> Screen:
    text = say("Call off game #{number}, which is damaged? It won't count.", number=game_id)
    yes = actions.CALL_OFF.button(_("Yes, call it off"), game_id)
    return Screen(text, rows=yes_or_no(yes, _("No, leave it")))
