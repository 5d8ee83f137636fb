"""A game's one message, in whatever phase the game is."""

from bot.chat import actions
from bot.chat.games.catalogue import presenter_of, title_of
from bot.chat.games.presenter import side_name
from bot.chat.language import _, channel_language, speaking
from bot.chat.parsing.durations import clock_text
from bot.chat.screen import Figure, Row, Screen, Tone, styled
from bot.chat.screens.names import MARKS, names_in, too_many_warning
from bot.chat.screens.play import offer
from bot.chat.screens.play.narration import ending, narration
from bot.chat.text import Moment, Piece, Text, bold, joined, lines, paragraphs, say
from bot.games.position import last_turn
from bot.games.sides import Side
from bot.service.game import Game, Proposal
from storage.records import Phase, Place


def game_screen(game: Game, place: Place) -> Screen:
    """In the place's own language and style."""
    with speaking(channel_language(place)):
        return styled(_by_phase(game, place), place)


def _by_phase(game: Game, place: Place) -> Screen:
    if game.phase is Phase.OFFERED:
        return offer.challenge(game)
    if game.phase is Phase.OPEN:
        return offer.table(game)
    if game.phase not in {Phase.PLAYING, Phase.FINISHED}:
        return offer.called_off(game)
    state = ending(game, game.outcome, place) if game.outcome else _whose_turn(game)
    text = paragraphs(heading(game, place), lines(narration(game), state))
    rows = _controls(game, place)
    return Screen(text, figure_of(game, place), rows, str(game.position), live=not game.outcome)


def retired_screen(game_id: int, place: Place) -> Screen:
    with speaking(channel_language(place)):
        return Screen(say("Game #{number} has moved to a newer message.", number=game_id))


def thread_heading(game: Game, place: Place) -> tuple[Screen, str]:
    """The message that starts a game's thread, and the thread's title."""
    with speaking(channel_language(place)):
        text = lines(heading(game, place), say("The game is in this message's thread."))
        return Screen(text), f"{title_of(game.variant)} #{game.id}"


def bottom_of(game: Game, place: Place) -> Side:
    """Someone who is the only person at this board sits at the bottom of it."""
    here = [s for s in Side if game.seat(s).place.id == place.id and s is not game.computer]
    return here[0] if here else Side.SOUTH


def figure_of(game: Game, place: Place) -> Figure:
    recent, bottom = last_turn(game.history), bottom_of(game, place)
    return presenter_of(game.variant).figure(game.position, recent, bottom, game.outcome)


def heading(game: Game, place: Place) -> Text:
    title: list[Piece] = [bold(title_of(game.variant)), _("game #{number}", number=game.id)]
    if game.phase is Phase.PLAYING and game.computer is None:
        title += [_("casual") if game.unrated else _("rated"), clock_text(game.clock)]
    names, bottom = names_in(game), bottom_of(game, place)
    seats = (
        say("{mark} {side}: {name}", mark=MARKS[side], side=side_name(side), name=names[side])
        for side in (bottom.opponent, bottom)
    )
    return lines(joined(" · ", title), *seats)


def _whose_turn(game: Game) -> Text:
    assert game.turn is not None
    presenter, names = presenter_of(game.variant), names_in(game)
    mover = {"mark": MARKS[game.turn], "name": names[game.turn]}
    if game.turn is game.computer:
        turn = say("{mark} {name} is thinking…", **mover)
    else:
        turn = joined(
            " ", [say("{mark} {name} to move.", **mover), presenter.prompt(game.position)]
        )
    deadline = game.deadline
    return lines(
        too_many_warning(game) if game.barely_begun else None,
        *presenter.remarks(game.position, names),
        _proposal(game),
        turn,
        say("Time runs out: {when}", when=Moment(deadline)) if deadline else None,
    )


def _proposal(game: Game) -> Text | None:
    match game.proposal:
        case Proposal.DRAW, side:
            return say("🤝 {name} offers a draw.", name=names_in(game)[side])
        case Proposal.TAKEBACK, side:
            return say("↩️ {name} asks to take back their last move.", name=names_in(game)[side])
    return None


def _controls(game: Game, place: Place) -> tuple[Row, ...]:
    def sits_here(side: Side) -> bool:
        return side is not game.computer and game.seat(side).place.id == place.id

    rules = actions.RULES.button(_("How to play"), game.variant.id, 1)
    if game.turn is None:
        rematch = actions.REMATCH.button(_("Rematch"), game.id, tone=Tone.PRIMARY)
        study = (
            actions.REVIEW.button(_("Review"), game.id),
            actions.STEP.button(_("Replay"), game.id, 0),
        )
        return (
            () if game.rematch_id else (rematch,),
            (*(study if game.history else ()), rules),
        )
    rows: list[Row] = []
    if sits_here(game.turn):
        rows += presenter_of(game.variant).controls(game, bottom_of(game, place))
    if game.proposal and sits_here(game.proposal[1].opponent):
        rows.append(_answers(game, game.proposal[0]))
    resign = actions.ASK_RESIGN.button(_("Resign"), game.id)
    hint = (
        [actions.HINT.button(_("Hint"), game.id, game.revision)]
        if game.computer and sits_here(game.turn)
        else []
    )
    return (*rows, (*hint, rules, resign, actions.MORE.button(_("More"), game.id)))


def _answers(game: Game, what: Proposal) -> Row:
    yes = _("Accept draw") if what is Proposal.DRAW else _("Accept takeback")
    return (
        actions.AGREE.button(yes, game.id, game.revision, tone=Tone.PRIMARY),
        actions.DISAGREE.button(_("Decline"), game.id, game.revision),
    )
