"""Entering a path by buttons. Each control carries the path so far, so nothing is stored."""

from dataclasses import dataclass, replace
from itertools import islice

from bot.chat import actions
from bot.chat.games.presenter import Entry, Presenter
from bot.chat.screen import Button, Figure, Menu, Row, Screen, Tone, pressable
from bot.chat.text import Piece, Text, bold, lines, say
from bot.games.events import Captured, CityTaken
from bot.games.gains import taken
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Played
from bot.games.sides import Side
from bot.language import _, plural
from bot.render.intermedium.scene import IntermediumScene, arrow
from bot.service.game import Game

Path = tuple[int, ...]

MOST_PATHS_TRIED = 108
"""All those of a stack of four."""
_KEYPAD = ("↖↗", "↙↘")


@dataclass(frozen=True, slots=True)
class PathEntry:
    board: Intermedium
    bottom: Side
    entry: Entry

    def stack_menu(self) -> Menu:
        """A menu of the stacks that can move. A side has at most 22, and a menu holds 25."""
        board = self.board
        assert board.turn is not None
        choices = (
            self._to((cell,), f"{grid.NAMES[cell]} ×{board.heights[cell]}")
            for cell in board.movable(board.turn)
        )
        return Menu(_("Pick a stack"), tuple(choices))

    def screen(self, presenter: Presenter, path: Path) -> Screen:
        """The screen with the path so far and the ways to go on. Its last row is Back."""
        board, left = self.board, steps_left(self.board, path)
        if left:
            state: Piece = plural("{count} piece to drop.", "{count} pieces to drop.", left)
            rows = (*self._steps(path), self._shortcut(path))
        else:
            state, rows = _effect(board.play(grid.notation(path))), ()
        text = lines(say("Your path: {path}.", path=bold(grid.notation(path))), state)
        alt = f"{presenter.describe(board.dropped(path))} {text}".replace("\n", " ")
        back = self._to(_before_last_choice(path, board.heights[path[0]]), _("Back"))
        scene = IntermediumScene.of_draft(board, path, self.bottom)
        return Screen(text, Figure(scene, alt), (*rows, (back,)))

    def _shortcut(self, path: Path) -> Row:
        """A button that finishes the path in the way that takes most, if any takes something."""
        ways = islice(grid.completions(path, self.board.heights[path[0]]), MOST_PATHS_TRIED + 1)
        tried = list(ways) if self.entry.previews and steps_left(self.board, path) > 1 else []
        if not 0 < len(tried) <= MOST_PATHS_TRIED:
            return ()
        best = max(tried, key=self._haul)
        prize = self._prize(best)
        return (self._to(best, _("Path that {prize}", prize=prize)),) if prize else ()

    def _haul(self, path: Path) -> tuple[bool, int]:
        """Whether the whole path takes the city, and how many pieces it takes."""
        played = self.board.play(grid.notation(path))
        return bool(played.all_of(CityTaken)), taken([played], played.side)

    def _steps(self, path: Path) -> tuple[Row, ...]:
        """A pad of four arrows for the next step, on which each keeps its place."""
        height = self.board.heights[path[0]]
        onward = grid.next_steps(path, height)
        pad = {}
        for way in grid.Direction:
            sign = arrow(way, self.bottom)
            if (cell := onward.get(way)) is None:
                pad[sign] = actions.placeholder(sign, way.name)
                continue
            longer = (*path, cell)
            prize = self._prize(longer) if len(path) == height else ""
            button = self._to(longer, f"{sign} {grid.NAMES[cell]} {prize}".strip(), Tone.PRIMARY)
            pad[sign] = replace(button, aliases=(grid.NAMES[cell], way.name.lower()))
        return tuple(tuple(pad[sign] for sign in signs) for signs in _KEYPAD)

    def _prize(self, path: Path) -> str:
        wins, count = self._haul(path) if self.entry.previews else (False, 0)
        return _("wins") if wins else _("takes {count}", count=count) if count else ""

    def _to(self, path: Path, label: str, tone: Tone = Tone.PLAIN) -> Button:
        return self.entry.button(label, grid.shorthand(path) if path else "", tone)


def _in_game(game: Game, bottom: Side) -> PathEntry:
    assert isinstance(game.position, Intermedium)
    entry = Entry(actions.DRAFT, (game.id, game.revision), previews=bool(game.unrated))
    return PathEntry(game.position, bottom, entry)


def stack_menu(game: Game) -> Menu:
    return _in_game(game, Side.SOUTH).stack_menu()


def draft(presenter: Presenter, game: Game, begun: str, bottom: Side) -> Screen:
    """The screen for entering a game's move. That can't be undone, so it ends with Confirm."""
    entering, cancel = _in_game(game, bottom), actions.DISMISS.button(_("Cancel"))
    if not begun:
        figure = presenter.figure(game.position, (), bottom)
        return Screen(say("Pick a stack."), figure, (stack_menu(game), (cancel,)), game=game.id)
    path = path_so_far(entering.board, begun)
    screen = entering.screen(presenter, path)
    *rows, back = screen.rows
    if not steps_left(entering.board, path):
        fields = game.id, game.revision, grid.shorthand(path)
        rows.append((actions.CONFIRM.button(_("Confirm"), *fields, tone=Tone.PRIMARY),))
    return replace(screen, rows=(*rows, (*pressable(back), cancel)), game=game.id)


def path_so_far(board: Intermedium, begun: str) -> Path:
    """The path that was begun, followed by any steps that have only one way to go."""
    path = board.read_path(begun)
    board.check_start_of(path)
    return _past_forced_steps(path, board.heights[path[0]])


def steps_left(board: Intermedium, path: Path) -> int:
    return board.heights[path[0]] + 1 - len(path)


def _past_forced_steps(path: Path, height: int) -> Path:
    while len(onward := grid.next_steps(path, height)) == 1:
        path = (*path, *onward.values())
    return path


def _before_last_choice(path: Path, height: int) -> Path:
    path = path[:-1]
    while path and len(grid.next_steps(path, height)) == 1:
        path = path[:-1]
    return path


def _effect(played: Played) -> Text:
    if played.all_of(CityTaken):
        return say("This takes the city and wins.")
    for capture in played.all_of(Captured):
        cells = _(", ").join(capture.cells)
        return say("This captures {count} on {cells}.", count=capture.count, cells=cells)
    return say("This captures nothing.")
