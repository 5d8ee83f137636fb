"""Kihin's board as text."""

from bot.games.rows import NAMES, STORE, owner
from bot.games.sides import Side
from bot.render.kihin.scene import KihinScene
from bot.render.layout import column, row
from bot.render.rows.text import EDGE, LEFT, RIGHT, heading
from bot.render.text import SIDE_INKS, Ink, Stroke, TextBoard

_HOLLOW = 4
_INSIDE = 6 * _HOLLOW


def write(scene: KihinScene) -> TextBoard:
    r"""`\_4/` is a cup, `..` the gap, `*_4*` a compared cup and `[c]` a cup to pick."""
    top, bottom = scene.rows.bottom.opponent, scene.rows.bottom
    inside = [
        _store(scene, top),
        _changes(scene, top),
        _cups(scene, top),
        [Stroke(_move_arrow(scene).ljust(_INSIDE), Ink.LAST)],
        _cups(scene, bottom),
        _changes(scene, bottom),
        _store(scene, bottom),
    ]
    framed = ([LEFT, *line, RIGHT] for line in inside)
    return TextBoard.of_lines(
        [_letters(scene, top), [EDGE], *framed, [EDGE], _letters(scene, bottom)]
    )


def _letters(scene: KihinScene, side: Side) -> list[Stroke]:
    letters = [
        Stroke(f" [{NAMES[hollow]}]", SIDE_INKS[side.opponent])
        if scene.is_on_offer(hollow)
        else Stroke(f"  {NAMES[hollow]} ", SIDE_INKS[side])
        for hollow in row(side, scene.rows.bottom)
    ]
    return heading(scene.rows, side, letters)


def _cups(scene: KihinScene, side: Side) -> list[Stroke]:
    return [_cup(scene, hollow) for hollow in row(side, scene.rows.bottom)]


def _cup(scene: KihinScene, hollow: int) -> Stroke:
    if scene.is_undecided(hollow):
        return Stroke("  ? ")
    if hollow == scene.gap:
        return Stroke(" .. ", Ink.FRAME)
    count = f"{scene.rows.cells[hollow]:_>2}"
    return Stroke(f"*{count}*", Ink.CAPTURE) if hollow in scene.compared else Stroke(f"\\{count}/")


def _changes(scene: KihinScene, side: Side) -> list[Stroke]:
    strokes = []
    for cup in row(side, scene.rows.bottom):
        cut = scene.cut(cup)
        sown = f"+{scene.rows.gained[cup]}" if scene.rows.gained[cup] else ""
        change = sown + cut if len(sown + cut) <= _HOLLOW else cut
        strokes.append(Stroke(f"{change:>3} "[:_HOLLOW], Ink.LAST))
    return strokes


def _move_arrow(scene: KihinScene) -> str:
    """A line between the rows, from the gap to the cup that left it."""
    if scene.gap is None or not scene.rows.lifted:
        return ""
    cup, bottom = scene.rows.lifted[0], scene.rows.bottom
    start, end = (_HOLLOW * column(hollow, bottom) + 2 for hollow in (scene.gap, cup))
    tail, head = "'v" if owner(cup) is bottom else ".^"
    line = [" "] * min(start, end) + ["-"] * (abs(end - start) + 1)
    line[start], line[end] = tail, head
    return "".join(line)


def _store(scene: KihinScene, side: Side) -> list[Stroke]:
    rows, store = scene.rows, STORE[side]
    strokes = [Stroke(NAMES[store], SIDE_INKS[side]), Stroke(f" {rows.cells[store]}")]
    if rows.gained[store]:
        strokes.append(Stroke(f" +{rows.gained[store]}", Ink.LAST))
    if rows.captured[store]:
        strokes += [Stroke(" "), Stroke(f"*+{rows.captured[store]}*", Ink.CAPTURE)]
    room = Stroke(" " * (_INSIDE - sum(len(stroke.text) for stroke in strokes)))
    return [room, *strokes] if side is rows.bottom else [*strokes, room]
