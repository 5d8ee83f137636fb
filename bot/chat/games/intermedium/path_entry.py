"""Entering a path by buttons. Each control carries the path so far, so nothing is stored."""

from dataclasses import replace
from itertools import islice, pairwise

from bot.chat import actions
from bot.chat.games.presenter import Presenter
from bot.chat.language import _, plural
from bot.chat.screen import Button, Figure, Menu, Row, Screen, Tone
from bot.chat.text import Piece, Text, bold, lines, say
from bot.games.events import Captured, CityTaken
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Played
from bot.games.sides import Side
from bot.render.layout import arrow
from bot.render.scenes import draft_scene
from bot.service.game import Game

Path = tuple[int, ...]

MOST_CHOICES = 25
_KEYPAD = ("↖↗", "↙↘")


def stack_menu(game: Game) -> Menu:
    """A side has at most 22 stacks that can move, and a menu holds 25."""
    board = _board(game)
    assert board.turn is not None
    choices = (
        _to(game, (cell,), f"{grid.NAMES[cell]} ×{board.heights[cell]}")
        for cell in board.movable(board.turn)
    )
    return Menu(_("Pick a stack"), tuple(choices))


def draft(presenter: Presenter, game: Game, begun: str, bottom: Side) -> Screen:
    board = _board(game)
    cancel = actions.DISMISS.button(_("Cancel"))
    if not begun:
        figure = presenter.figure(board, (), bottom)
        return Screen(say("Pick a stack."), figure, (stack_menu(game), (cancel,)), game=game.id)

    path = board.read_path(begun)
    board.check_start_of(path)
    height = board.heights[path[0]]
    path = _past_forced_steps(path, height)
    left = height + 1 - len(path)
    if left:
        state: Piece = plural("{count} piece to drop.", "{count} pieces to drop.", left)
        rows = (*_steps(game, path, bottom), *_whole_paths(game, path, bottom))
    else:
        state = _effect(board.play(grid.notation(path)))
        confirm = actions.CONFIRM.button(
            _("Confirm"), game.id, game.revision, grid.shorthand(path), tone=Tone.PRIMARY
        )
        rows = ((confirm,),)
    text = lines(say("Your path: {path}.", path=bold(grid.notation(path))), state)
    alt = f"{presenter.describe(board.dropped(path))} {text}".replace("\n", " ")
    figure = Figure(draft_scene(board, path, bottom), alt)
    back = _to(game, _before_last_choice(path, height), _("Back"))
    return Screen(text, figure, (*rows, (back, cancel)), game=game.id)


def _past_forced_steps(path: Path, height: int) -> Path:
    while len(onward := grid.next_steps(path, height)) == 1:
        path = (*path, *onward.values())
    return path


def _before_last_choice(path: Path, height: int) -> Path:
    path = path[:-1]
    while path and len(grid.next_steps(path, height)) == 1:
        path = path[:-1]
    return path


def _whole_paths(game: Game, path: Path, bottom: Side) -> tuple[Row, ...]:
    """Every way to finish, in the grid's own order, once they fit in one menu or in two."""
    height = _board(game).heights[path[0]]
    ways = list(islice(grid.completions(path, height), 2 * MOST_CHOICES + 1))
    if len(path) == height or len(ways) > 2 * MOST_CHOICES:
        return ()

    def choice(whole: Path) -> Button:
        signs = "".join(_sign(*step, bottom) for step in pairwise(whole[len(path) - 1 :]))
        return _to(game, whole, f"{signs} {grid.NAMES[whole[-1]]} {_prize(game, whole)}".strip())

    choices = tuple(map(choice, ways))
    if len(choices) <= MOST_CHOICES:
        return (Menu(_("Or pick the whole path"), choices),)
    halves = [tuple(each for each in choices if each.label[0] in signs) for signs in _KEYPAD]
    if any(len(half) > MOST_CHOICES for half in halves):
        return ()
    prompts = _("Or a whole path, going up"), _("Or a whole path, going down")
    return tuple(map(Menu, prompts, halves))


def _sign(cell: int, to: int, bottom: Side) -> str:
    return next(arrow(way, bottom) for way, each in grid.DIAGONALS[cell].items() if each == to)


def _steps(game: Game, path: Path, bottom: Side) -> tuple[Row, ...]:
    """Each arrow keeps its place on the pad."""
    board = _board(game)
    height = board.heights[path[0]]
    onward = grid.next_steps(path, height)
    pad = {}
    for way in grid.Direction:
        sign = arrow(way, bottom)
        if (cell := onward.get(way)) is None:
            pad[sign] = actions.placeholder(sign, way.name)
            continue
        longer = (*path, cell)
        prize = _prize(game, longer) if len(path) == height else ""
        button = _to(game, longer, f"{sign} {grid.NAMES[cell]} {prize}".strip(), Tone.PRIMARY)
        pad[sign] = replace(button, aliases=(grid.NAMES[cell], way.name.lower()))
    return tuple(tuple(pad[sign] for sign in signs) for signs in _KEYPAD)


def _prize(game: Game, path: Path) -> str:
    """What a whole path would take. In a rated game that would be a hint."""
    if not game.unrated:
        return ""
    played = _board(game).play(grid.notation(path))
    if played.all_of(CityTaken):
        return _("wins")
    taken = sum(capture.count for capture in played.all_of(Captured))
    return _("takes {count}", count=taken) if taken else ""


def _effect(played: Played) -> Text:
    if played.all_of(CityTaken):
        return say("This takes the city and wins.")
    for capture in played.all_of(Captured):
        cells = _(", ").join(capture.cells)
        return say("This captures {count} on {cells}.", count=capture.count, cells=cells)
    return say("This captures nothing.")


def _to(game: Game, path: Path, label: str, tone: Tone = Tone.PLAIN) -> Button:
    begun = grid.shorthand(path) if path else ""
    return actions.DRAFT.button(label, game.id, game.revision, begun, tone=tone)


def _board(game: Game) -> Intermedium:
    assert isinstance(game.position, Intermedium)
    return game.position
