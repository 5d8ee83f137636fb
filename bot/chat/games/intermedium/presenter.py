"""Intermedium in words: stacks, paths, sieges and cities."""

from collections.abc import Iterable

from bot.chat.games.intermedium import path_entry, rules_pages
from bot.chat.games.presenter import Lesson, Names, Presenter, side_name
from bot.chat.language import _
from bot.chat.screen import Figure, Row, Screen
from bot.chat.text import Piece, Text, say
from bot.games.errors import RulesError
from bot.games.events import Captured, CityTaken, Event, Sown
from bot.games.intermedium import grid
from bot.games.intermedium.rules import Intermedium
from bot.games.position import Played, Position, Variant
from bot.games.sides import Side
from bot.render.scenes import draft_scene
from bot.service.game import Game


class IntermediumPresenter(Presenter):
    def title(self, variant: Variant) -> str:
        published = _board(variant.start).published
        return _("Intermedium (published)") if published else _("Intermedium")

    def clause(self, event: Event, played: Played, names: Names) -> Piece | None:
        match event:
            case Sown():
                return _("sowed {path}", path=played.move)
            case Captured(cells, count):
                return _("captured {count} on {cells}", count=count, cells=_(", ").join(cells))
            case CityTaken():
                return _("took the city")
        return None

    def remarks(self, position: Position, names: Names) -> list[Text]:
        remarks = []
        for side in Side:
            besieged = _board(position).besieged(side)
            facts = {"name": names[side], "enemy": names[side.opponent]}
            if grid.CITY[side] in besieged:
                remarks.append(
                    say("⚠️ {name}'s city is surrounded. {enemy} needs a strike to win.", **facts)
                )
            if stacks := [cell for cell in besieged if cell != grid.CITY[side]]:
                remarks.append(
                    say(
                        "{name} is surrounded on {cells}. {enemy} needs a strike to capture.",
                        cells=_listed(grid.NAMES[cell] for cell in stacks),
                        **facts,
                    )
                )
        if remarks and _board(position).published:
            remarks.append(say("The strike must land on exactly one piece, right beside it."))
        return remarks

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

    def text_key(self) -> Text:
        return say(
            "In a text board, `o4` is a South stack of four, `#4` a North one, and `C` a city. A "
            "path runs from `()` over `+` to `@`. `!` is surrounded and `*` captured."
        )

    def aims(self, before: Position, played: Played) -> list[str]:
        old, new, enemy = _board(before), _board(played.position), played.side.opponent
        aims = []
        if set(old.besieged(played.side)) - set(new.besieged(played.side)):
            aims.append(_("breaks out of a siege"))
        ringed = sorted(set(new.besieged(enemy)) - set(old.besieged(enemy)))
        if ringed and new.turn:
            aims.append(_("surrounds {cells}", cells=_listed(grid.NAMES[cell] for cell in ringed)))
        gates = grid.NEIGHBOURS[grid.CITY[enemy]]
        if not aims and new.turn and any(new.heights[g] and not old.heights[g] for g in gates):
            aims.append(_("closes in on the city"))
        return aims

    def preview(self, position: Position, move: str, bottom: Side) -> Figure:
        board = _board(position)
        alt = f"{self.describe(board)} {move}"
        return Figure(draft_scene(board, board.read_path(move), bottom), alt)

    def score_sentence(self, score: str) -> Text:
        return say("Pieces left: {score}.", score=score)

    def controls(self, game: Game, bottom: Side) -> tuple[Row, ...]:
        return (path_entry.stack_menu(game),)

    def shorthand(self, position: Position, move: str) -> str:
        return grid.shorthand(_board(position).read_path(move))

    def is_unfinished_move(self, error: RulesError) -> bool:
        return isinstance(error, grid.BadPath) and error.fault is grid.Fault.TOO_SHORT

    def draft(self, game: Game, begun: str, bottom: Side) -> Screen:
        return path_entry.draft(self, game, begun, bottom)

    def lessons(self, variant: Variant) -> list[Lesson]:
        return rules_pages.lessons(_board(variant.start))


def _board(position: Position) -> Intermedium:
    assert isinstance(position, Intermedium)
    return position


def _listed(items: Iterable[str]) -> str:
    return _(", ").join(items)
