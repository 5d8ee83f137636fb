"""A game's one message, in whatever phase the game is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from bot.ai.catalogue import levels_for
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.names import (
    SIDE_EMOJI,
    game_title,
    heading_of,
    level_name,
    mention_of,
    names_in,
    pairing,
    players_of,
    too_many_warning,
)
from bot.chat.parsing.durations import countdown, duration
from bot.chat.screen import Button, Figure, Row, Screen, Tone, styled
from bot.chat.text import Piece, Text, joined, lines, say
from bot.features.learn.actions import ASK_HINT, REVIEW
from bot.features.play import actions, offer, together
from bot.features.play.fairness import running_score, tournament_notes
from bot.features.play.narration import addressed, latest_turns
from bot.features.play.reactions import reaction
from bot.features.play.result import final_text
from bot.features.tournaments.actions import HERE, STANDINGS
from bot.games.position import last_turn
from bot.games.sides import Side
from bot.language import _, channel_language, language_of, speaking
from bot.service.clocks import NoticeKind
from bot.service.game import Game, Practice, Proposal
from bot.service.matches import final_outcome
from storage.records import Phase, Place

Called = Mapping[Side, NoticeKind]


def game_screen(
    game: Game, place: Place, now: float, mentions: Iterable[tuple[str, str]] = ()
) -> Screen:
    """The game's board in the place's language and style, with `mentions` as its notices."""
    called = {Side(side): NoticeKind(kind) for side, kind in mentions}
    with speaking(board_language(game, place)):
        screen = _by_phase(game, place, now, called)
        return styled(replace(screen, game=game.id), place)


def board_language(game: Game, place: Place) -> str:
    hosts = game.board_language if place.id == game.seat(game.host).place.id else None
    return language_of(place.settings.language, hosts, place.server_locale)


def _by_phase(game: Game, place: Place, now: float, called: Called) -> Screen:
    if game.phase is Phase.OFFERED:
        return offer.challenge(game)
    if game.phase is Phase.OPEN:
        return offer.table(game)
    if game.is_called_off:
        return offer.called_off(game)
    if game.outcome:
        text, rows = final_text(game, place, called), _afterwards(game)
    else:
        text, rows = _live_text(game, now, called), _controls(game, place)
    figure, position = figure_of(game, place), str(game.position)
    return Screen(text, figure, rows, position, live=not game.outcome, players=players_of(game))


def retired_screen(game_id: int, place: Place) -> Screen:
    with speaking(channel_language(place)):
        text = say("Game #{number} has moved to a newer message.", number=game_id)
        return Screen(text, game=game_id)


def thread_heading(game: Game, place: Place) -> tuple[Screen, str]:
    """The message that starts a game's thread, and the thread's title."""
    with speaking(board_language(game, place)):
        text = lines(heading(game), say("The game is in this message's thread."))
        return Screen(text, game=game.id), f"{title_of(game.variant)} #{game.id}"


def bottom_of(game: Game, place: Place) -> Side:
    """The side drawn at the bottom: the only person seated in this place, or else South."""
    return next(iter(_seated_in(game, place)), Side.SOUTH)


def _seated_in(game: Game, place: Place) -> list[Side]:
    return [s for s in Side if game.seat(s).place.id == place.id and s is not game.computer]


def figure_of(game: Game, place: Place) -> Figure:
    """The board, playing all that has happened since the person to move last had to choose."""
    history, turn = game.history, last_turn(game.history)
    first, seen = len(history) - len(turn), 0
    if turn and turn[0].side is game.computer:
        first = max(0, first - 1)  # the move that it answered
    elif turn and (game.computer or game.turn is turn[0].side):
        seen = len(turn) - 1  # the mover has watched their earlier moves
    if game.record.poll or (game.outcome and not game.position.outcome):
        seen = len(history)  # no move has changed it
    start, bottom = game.position_after(first), bottom_of(game, place)
    presenter = presenter_of(game.variant)
    return presenter.animation(start, history[first:], bottom, final_outcome(game), seen)


def heading(game: Game) -> Text:
    return heading_of(game, names_in(game))


def _live_text(game: Game, now: float, called: Called) -> Text:
    """The score, both players' last turns and whose move it is, and then anything unusual.

    Until there are two turns to tell, the terms and a prompt keep the board at the same height.
    """
    news = [*latest_turns(game, 2), *filter(None, [_prompt(game)])]
    title = joined(" · ", [game_title(game), offer.terms(game)])
    remarks = presenter_of(game.variant).remarks(game.position, names_in(game))
    return lines(
        _score(game, called),
        running_score(game) if game.leg == 2 else title if len(news) < 2 else None,
        *news,
        _whose_turn(game, now, called),
        _proposal(game, called) or next(iter(remarks), None) or reaction(game),
        _roll_call(game, called),
        too_many_warning(game) if game.barely_begun else None,
        *tournament_notes(game),
    )


def _score(game: Game, called: Called) -> Text:
    invited = (s for s, kind in called.items() if kind in {NoticeKind.THREAD, NoticeKind.READY})
    names = names_in(game) | {side: mention_of(game, side) for side in invited}
    if (score := presenter_of(game.variant).score_line(game.position)) is None:
        return pairing(names)
    south, north = Side
    return joined(" ", [SIDE_EMOJI[south], names[south], score, names[north], SIDE_EMOJI[north]])


def _prompt(game: Game) -> Text | None:
    """What to do, unless the player to move was told the same on their last turn."""
    presenter = presenter_of(game.variant)
    own = [number for number, played in enumerate(game.history) if played.side is game.turn]
    prompt = presenter.prompt(game.position)
    if game.awaits_computer or (own and prompt == presenter.prompt(game.position_after(own[-1]))):
        return None
    return prompt or (None if own else presenter.first_words(game.position))


def _whose_turn(game: Game, now: float, called: Called) -> Text:
    assert game.turn is not None
    kind = called.get(game.turn)
    is_called = kind in {NoticeKind.TURN, NoticeKind.REMINDER}
    name = mention_of(game, game.turn) if is_called else names_in(game)[game.turn]
    mover: dict[str, Piece] = {"mark": SIDE_EMOJI[game.turn], "name": name}
    if game.awaits_computer:
        return say("{mark} {name} is thinking…", **mover)
    if game.is_together:
        return together.count_line(game, now)
    turn = say("{mark} {name} to move.", **mover)
    if game.is_unseen:
        return joined(" ", [turn, say("Move within {time}.", time=duration(game.clock))])
    if game.deadline is None:
        return turn
    when = countdown(game.deadline, now)
    if kind is NoticeKind.REMINDER:
        return joined(" ", [turn, say("⏰ Time runs out {when}!", when=when)])
    return joined(" ", [turn, say("Time's up {when}.", when=when)])


def _roll_call(game: Game, called: Called) -> Text | None:
    if (side := game.awaited) is None:
        return None
    names, is_called = names_in(game), called.get(side) is NoticeKind.REMINDER
    return say(
        "{name}, press **I'm here** so that you win if {opponent} doesn't come.",
        name=mention_of(game, side) if is_called else names[side],
        opponent=names[side.opponent],
    )


def _proposal(game: Game, called: Called) -> Text | None:
    if game.proposal is None:
        return None
    what, side = game.proposal
    name = names_in(game)[side]
    if what is Proposal.DRAW:
        sign, question = "🤝", say("{name} offers a draw.", name=name)
    else:
        sign, question = "↩️", say("{name} asks to take back a move.", name=name)
    is_called = called.get(side.opponent) is NoticeKind.PROPOSAL
    mention = mention_of(game, side.opponent) if is_called else None
    return joined(" ", [sign, addressed(mention, question)])


def _controls(game: Game, place: Place) -> tuple[Row, ...]:
    """A live board's buttons. They keep their places from turn to turn, enabled or not."""
    presenter, here = presenter_of(game.variant), _seated_in(game, place)
    bottom = bottom_of(game, place)
    if game.turn in here:
        rows = (*together.proposed_paths(game), *presenter.controls(game, bottom))
    else:
        rows = presenter.idle_controls(game, bottom, bottom)
    if game.proposal and game.proposal[1].opponent in here:
        rows += (_answers(game, game.proposal[0]),)
    if game.awaited:
        rows += ((HERE.button(_("I'm here"), game.id, tone=Tone.PRIMARY),),)
    hint = replace(ASK_HINT.button(_("Hint"), game.id), enabled=game.turn in here)
    has_hints = game.computer and not game.is_together
    return (*rows, (*([hint] if has_hints else []), *actions.to_more(game.id)))


def _answers(game: Game, what: Proposal) -> Row:
    yes = _("Accept draw") if what is Proposal.DRAW else _("Accept takeback")
    return (
        actions.AGREE.button(yes, game.id, game.revision, tone=Tone.PRIMARY),
        actions.DISAGREE.button(_("Decline"), game.id, game.revision),
    )


def _afterwards(game: Game) -> tuple[Row, ...]:
    onward = actions.REMATCH.button(_("Rematch"), game.id, tone=Tone.PRIMARY)
    if game.is_together:
        onward = actions.AGAIN_TOGETHER.button(_("Rematch"), game.id, tone=Tone.PRIMARY)
    if game.tournament_id:
        onward = STANDINGS.button(_("Standings"), game.tournament_id, 1, tone=Tone.PRIMARY)
    outcome = final_outcome(game)
    beat_it = game.computer and outcome and outcome.winner is game.computer.opponent
    harder = other_level(game, +1) if beat_it else []
    review = [REVIEW.button(_("Review"), game.id)] if game.history else []
    again = [] if game.rematch_id or game.next_leg_id else [onward]
    return (*again, *(harder or review)), actions.to_more(game.id)


def other_level(game: Game, step: int) -> list[Button]:
    """A button for the computer's next level up or down, if the game has one."""
    if game.computer is None or game.practice is Practice.POSITION:
        return []
    levels = levels_for(game.variant)[::step]
    return [
        actions.TRY_LEVEL.button(_("Try {level}", level=level_name(other)), game.id, other)
        for level, other in pairwise(levels)
        if level is game.level(game.computer)
    ]
