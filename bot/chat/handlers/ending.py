"""Ending a game early, or undoing part of it: resigning, draws, takebacks and aborting."""

from bot.chat import actions
from bot.chat.call import Answer, Call, Changed
from bot.chat.handlers.playing import which
from bot.chat.screen import Screen
from bot.chat.screens.play import dialogs
from bot.chat.text import say
from bot.service.game import Proposal
from bot.service.play.moves import may_abort
from bot.service.refusals import DamagedGame, NoSuchGame, StaleControl, not_your_game
from storage.records import Phase


async def resign(call: Call, number: int | None = None) -> Answer:
    games = await call.service.lobby.meant_by(call.visitor, number, Phase.PLAYING)
    if len(games) > 1:
        return which(call, games, lambda label, game: actions.ASK_RESIGN.button(label, game.id))
    games[0].expect(Phase.PLAYING)
    left = await call.service.moves.walkouts_left(games[0], call.visitor)
    return dialogs.confirm_resignation(games[0], call.visitor.player, walkouts_left=left)


async def confirm_resignation(call: Call, game_id: int, revision: int) -> Answer:
    try:
        game = await call.service.moves.resign(game_id, revision, call.visitor)
    except StaleControl:
        game = await call.service.games.game(game_id)
        return dialogs.confirm_resignation(game, call.visitor.player, again=True)
    return Changed((game,), say("You resigned."))


async def more(call: Call, game_id: int) -> Answer:
    game = await call.service.games.game(game_id)
    if all(place.id != call.visitor.place.id for place in game.places):
        raise NoSuchGame(game_id)
    game.expect(Phase.PLAYING)
    side, moderator = game.side_held_by(call.visitor.player), await call.moderates()
    if side is None and not moderator:
        raise not_your_game()
    return dialogs.more(game, side, may_abort=may_abort(game, call.visitor, moderator=moderator))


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
            return dialogs.confirm_calling_off(number)
    else:
        games = await call.service.lobby.in_channel(call.visitor.place)
        if not moderator:
            games = [game for game in games if game.side_held_by(call.visitor.player)] or games[:1]
    if len(games) > 1:
        return which(call, games, lambda label, game: actions.ASK_ABORT.button(label, game.id))
    left = await call.service.moves.check_abort(games[0], call.visitor, moderator=moderator)
    return dialogs.confirm_abort(games[0], left)


async def confirm_abort(call: Call, game_id: int) -> Answer:
    game = await call.service.moves.abort(game_id, call.visitor, moderator=await call.moderates())
    return Changed((game,), say("Aborted."))


async def call_off_damaged(call: Call, game_id: int) -> Answer:
    if await call.service.damaged.call_off(game_id, call.visitor, moderator=await call.moderates()):
        return Screen(say("Game #{number} is called off, and counts for nobody.", number=game_id))
    return await abort(call, game_id)
