"""Intermedium in words: its narration and rules pages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.chat import actions
from bot.chat.games.intermedium import path_entry
from bot.chat.games.presenter import Entry, Names, Presenter, RulesPage, side_name
from bot.chat.screen import Row, Screen
from bot.chat.text import Piece, Text, code, joined, say
from bot.games.errors import RulesError
from bot.games.events import Captured, CityTaken, Event, Sown
from bot.games.intermedium import grid
from bot.games.intermedium.grid import BadPath, Fault, MalformedPath
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Played, Position, Variant
from bot.games.sides import Side
from bot.language import N_, _
from bot.service.game import Game

MOST_STEPS_NAMED = 4
_SIEGE = "a2:4,b5:1,c4:1,c6:1,d5:1,e2:2,g2:4/a9:4,c5:3,c9:4,e7:2,g9:4 s"
_FAULTS = {
    Fault.NOT_YOUR_STACK: N_("You have no stack on {cell}."),
    Fault.SINGLE_PIECE: N_("{cell} holds one piece, and only a stack of two or more can move."),
    Fault.OFF_BOARD: N_("Step {step} ({cell}) leaves the board. North is towards rank 10."),
    Fault.NOT_DIAGONAL: N_("Step {step} ({cell}) is not one cell along a diagonal."),
    Fault.STRAIGHT_BACK: N_("Step {step} ({cell}) goes straight back to the cell just left."),
    Fault.DEAD_END: N_("Step {step} ({cell}) is a corner, where only the last piece can go."),
    Fault.TOO_LONG: N_("Step {step} ({cell}) is one too many for a stack of {height}."),
    Fault.TOO_SHORT: N_("Step {step} is missing: a stack of {height} takes {height} steps."),
}


class IntermediumPresenter(Presenter):
    most_moves_written = 6

    def title(self, variant: Variant) -> str:
        published = _board(variant.start).published
        return _("Intermedium (published)") if published else _("Intermedium")

    def about(self, variant: Variant) -> str:
        return _("Sow across a grid, and surround a city.")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        match event:
            case Sown():
                return _("sowed {path}", path=played.move)
            case Captured(cells, count):
                return _(
                    "captured {count} surrounded on {cells}", count=count, cells=_(", ").join(cells)
                )
            case CityTaken():
                return _("took the city")
        return None

    def summary(self, turn: Sequence[Played], names: Names) -> Text:
        [played] = turn
        return self.deeds([replace(played, move=self.brief(played.move))], names)

    def brief(self, move: str) -> str:
        first, *steps = move.split("-")
        return f"{first}…{steps[-1]}" if len(steps) > MOST_STEPS_NAMED else move

    def first_words(self, position: Position) -> Text:
        return say("Sow a stack. Take their city to win.")

    def remarks(self, position: Position, names: Names) -> list[Text]:
        cities, stacks = [], []
        for side in Side:
            besieged = _board(position).besieged(side)
            if grid.CITY[side] in besieged:
                cities.append(
                    say("⚠️ {name}'s city is surrounded: a strike wins.", name=names[side])
                )
            if cells := _listed(grid.NAMES[c] for c in besieged if c != grid.CITY[side]):
                stacks.append(say("Surrounded: {cells}. A strike captures.", cells=cells))
        return [*cities, *stacks]

    def describe(self, position: Position) -> str:
        board = _board(position)
        return " ".join(
            _(
                "{side}, city {city}: {stacks}.",
                side=side_name(side),
                city=grid.NAMES[grid.CITY[side]],
                stacks=_listed(f"{grid.NAMES[c]} ×{board.heights[c]}" for c in board.stacks(side))
                or _("no pieces"),
            )
            for side in Side
        )

    def controls(self, game: Game, bottom: Side) -> tuple[Row, ...]:
        return (path_entry.stack_menu(game),)

    def move_controls(self, position: Position, bottom: Side, entry: Entry) -> tuple[Row, ...]:
        return (path_entry.PathEntry(_board(position), bottom, entry).stack_menu(),)

    def whole_move(self, position: Position, entered: str) -> str | None:
        path = path_entry.path_so_far(_board(position), entered) if entered else ()
        is_whole = path and not path_entry.steps_left(_board(position), path)
        return grid.notation(path) if is_whole else None

    def unfinished(self, position: Position, begun: str, bottom: Side, entry: Entry) -> Screen:
        path = path_entry.path_so_far(_board(position), begun)
        return path_entry.PathEntry(_board(position), bottom, entry).screen(self, path)

    def idle_controls(self, game: Game, side: Side, bottom: Side) -> tuple[Row, ...]:
        return ((actions.placeholder(_("Pick a stack"), "stack"),),)

    def shorthand(self, position: Position, move: str) -> str:
        return grid.shorthand(_board(position).read_path(move))

    def upright(self, typed: str, bottom: Side) -> str:
        return typed if bottom is Side.SOUTH else grid.turned(typed)

    def refusal(self, error: RulesError) -> Text | None:
        match error:
            case MalformedPath(typed, example):
                return say(
                    "“{typed}” is not a path. Give a stack and then one cell or direction (`ne`, "
                    "`nw`, `se`, `sw`) for each piece, as in {example}.",
                    typed=typed,
                    example=code(example),
                )
            case BadPath():
                return _bad_path(error)
        return None

    def is_unfinished_move(self, error: RulesError) -> bool:
        return grid.stops_short(error)

    def draft(self, game: Game, begun: str, bottom: Side) -> Screen:
        return path_entry.draft(self, game, begun, bottom)

    def rules_pages(self, variant: Variant) -> list[RulesPage]:
        return _rules_pages(_board(variant.start))


def _board(position: Position) -> Intermedium:
    assert isinstance(position, Intermedium)
    return position


def _listed(items: Iterable[str]) -> str:
    return _(", ").join(items)


def _bad_path(error: BadPath) -> Text:
    if error.step == 0 and error.fault is Fault.OFF_BOARD:
        return say("{cell} is not on the board.", cell=error.cell)
    why = say(_FAULTS[error.fault], step=error.step, cell=error.cell, height=error.height)
    cells = _(", ").join(error.legal)
    if error.step == 0:
        return joined(" ", [why, say("You can lift {cells}.", cells=cells)])
    return joined(" ", [why, say("It could go to {cells}.", cells=cells) if cells else None])


def _rules_pages(start: Intermedium) -> list[RulesPage]:
    return [
        RulesPage(
            _("The board"),
            say(
                "South is blue and round, and moves first. North is red and square. Pieces move "
                "only along their own side's diagonal lines, so the sides never share a cell. "
                "South's city is d1 and North's is d10. Take the enemy city to win."
            ),
            start,
        ),
        RulesPage(
            _("A move"),
            say(
                "Lift a whole stack of **two or more**. Step diagonally, dropping one piece on "
                "each cell, until none is left. You may turn at every step, but never go straight "
                "back. Dropped pieces join your stacks. Pick a stack from the board's menu, or "
                "type `/mancala move c4 ne ne se sw` for the move shown. North is towards rank 10."
            ),
            start,
            ("c4-d5-e6-f5-e4",),
        ),
        RulesPage(
            _("Surrounding"),
            say(
                "A cell is **surrounded** when you have pieces above, below and on both sides of "
                "it; the edge of the board counts as yours. South has surrounded c5. That alone "
                "captures nothing, and North may still move the stack away."
            ),
            replace(start.parse(_SIEGE), turn=Side.NORTH),
        ),
        RulesPage(_("Striking"), _striking(start), start.parse(_SIEGE), ("e2-d3-c4",)),
        RulesPage(
            _("Winning"),
            say(
                "Surround the enemy city and strike, as South has here, and you win. You also win "
                "if your opponent has no stack of two or more to lift, so keep some of yours tall. "
                "A game still going after move 400 is drawn."
            ),
            start.parse("b7:2,c10:1,d9:1,e2:3,e10:1,g4:2/a9:2,b4:3,e7:2,g7:4 s"),
            ("b7-c8-d9",),
        ),
    ]


def _striking(start: Intermedium) -> Text:
    if start.published:
        return say(
            "A move **strikes** when its last piece lands on exactly one piece of yours. Any "
            "surrounded stack or city right beside that cell falls. Here South landed on c4 and "
            "captured the three on c5."
        )
    return say(
        "A move **strikes** when its last piece lands on one or more of your own, anywhere. Every "
        "surrounded enemy stack then leaves the game. Here South landed on c4 and captured the "
        "three on c5."
    )
