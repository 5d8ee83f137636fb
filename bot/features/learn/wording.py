"""How values, lines and turns are written, the same on every screen for study."""

from collections.abc import Sequence

from bot.chat.games.presenter import Names, Presenter, in_turn, side_name, sweep
from bot.chat.names import SIDE_EMOJI
from bot.chat.text import Piece, SmallPrint, Text, bold, joined, lines, say
from bot.games.events import ExtraTurn, Swept
from bot.games.position import Played, Position, turns_of
from bot.games.sides import Side
from bot.language import _
from storage.records import Player


def side_names(you: Side | None = None) -> Names:
    names: Names = {side: bold(side_name(side)) for side in Side}
    return names | ({you: bold(_("{side} (you)", side=side_name(you)))} if you else {})


def signed(lead: float) -> str:
    return f"{round(lead):+}".replace("-", "−").replace("+0", "0")


def written(presenter: Presenter, history: Sequence[Played], *, keep_end: bool = False) -> str:
    """The moves as text, each turn after its side's mark. A long line is cut."""
    most = presenter.most_moves_written
    turns = [
        "\N{NO-BREAK SPACE}".join(
            [SIDE_EMOJI[turn[0].side], *(presenter.brief(p.move) for p in turn)]
        )
        for turn in turns_of(history[-most:] if keep_end else history[:most])
    ]
    cut = ["…"] * (len(history) > most)
    return " ".join([*cut, *turns] if keep_end else [*turns, *cut])


def narrated(presenter: Presenter, history: Sequence[Played], names: Names) -> Text:
    """A line for each turn, and the result if the last one ends the game."""
    told: list[Piece | None] = []
    for turn in turns_of(history):
        deeds = (presenter.deeds if len(turn) == 1 else presenter.summary)(turn, names)
        again = _("moves again") if turn[-1].all_of(ExtraTurn) else None
        told.append(say("{name} {deeds}.", name=names[turn[0].side], deeds=in_turn([deeds, again])))
    told += (sweep(swept, names) for played in history[-1:] for swept in played.all_of(Swept))
    return lines(*told, ending(history[-1].position, names) if history else None)


def ending(position: Position, names: Names) -> Text | None:
    if position.outcome is None:
        return None
    winner = position.outcome.winner
    first = winner or Side.SOUTH
    score = f"{position.score(first)}–{position.score(first.opponent)}"
    if not position.is_won_on_score:
        return say("🏆 {name} wins.", name=names[first]) if winner else say("🤝 A draw.")
    if winner is None:
        return say("🤝 A draw, {score}.", score=score)
    return say("🏆 {name} wins {score}.", name=names[winner], score=score)


def to_move(presenter: Presenter, position: Position, names: Names) -> Text | None:
    if position.turn is None:
        return None
    turn = say("{mark} {name} to move.", mark=SIDE_EMOJI[position.turn], name=names[position.turn])
    return joined(" ", [turn, presenter.prompt(position)])


def shared_by(player: Player) -> SmallPrint:
    return SmallPrint(_("Shared by {name}", name=player.name))
