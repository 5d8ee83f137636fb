"""A game's one message, in whatever phase the game is."""

from bot.chat import actions
from bot.chat.games.presenter import side_name
from bot.chat.games.presenters import presenter_of, title_of
from bot.chat.language import _
from bot.chat.screen import Figure, Row, Screen, Tone
from bot.chat.screens import offer
from bot.chat.screens.ending import ending
from bot.chat.screens.names import MARKS, names_in
from bot.chat.screens.narration import narration
from bot.chat.text import Text, bold, joined, lines, paragraphs, say
from bot.games.position import last_turn
from bot.games.sides import Side
from bot.service.game import Game
from storage.records import Phase


def game_screen(game: Game) -> Screen:
    if game.phase is Phase.OFFERED:
        return offer.challenge(game)
    if game.phase not in {Phase.PLAYING, Phase.FINISHED}:
        return offer.called_off(game)
    state = ending(game, game.outcome) if game.outcome else _whose_turn(game)
    text = paragraphs(_heading(game), lines(narration(game), state))
    return Screen(text, figure_of(game), _controls(game), str(game.position), live=not game.outcome)


def retired_screen(game_id: int) -> Screen:
    return Screen(say("Game #{number} has moved to a newer message.", number=game_id))


def bottom_of(game: Game) -> Side:
    return game.computer.opponent if game.computer else Side.SOUTH


def figure_of(game: Game) -> Figure:
    presenter = presenter_of(game.variant)
    return presenter.figure(game.position, last_turn(game.history), bottom_of(game), game.outcome)


def _heading(game: Game) -> Text:
    stakes = None
    if game.phase is Phase.PLAYING and game.computer is None:
        stakes = _("casual") if game.unrated else _("rated")
    title = bold(title_of(game.variant))
    names, bottom = names_in(game), bottom_of(game)
    seats = (
        say("{mark} {side}: {name}", mark=MARKS[side], side=side_name(side), name=names[side])
        for side in (bottom.opponent, bottom)
    )
    return lines(joined(" · ", [title, _("game #{number}", number=game.id), stakes]), *seats)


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
    return lines(*presenter.remarks(game.position, names), turn)


def _controls(game: Game) -> tuple[Row, ...]:
    rules = actions.RULES.button(_("How to play"), game.variant.id, 1)
    if game.phase is Phase.FINISHED:
        rematch = actions.REMATCH.button(_("Rematch"), game.id, tone=Tone.PRIMARY)
        return ((rules,) if game.record.rematch_id else (rematch, rules),)
    others = (rules, actions.ASK_RESIGN.button(_("Resign"), game.id))
    if game.turn is game.computer:
        return (others,)
    return (*presenter_of(game.variant).controls(game, bottom_of(game)), others)
