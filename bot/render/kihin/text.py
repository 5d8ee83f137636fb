"""Kihin's board as text."""

from bot.render.kihin.scene import KihinScene
from bot.render.rows.text import lay_out
from bot.render.text import Ink, Stroke, TextBoard


def write(scene: KihinScene) -> TextBoard:
    return lay_out(scene.rows, lambda at: _cup(scene, at), lambda at: _note(scene, at))


def _cup(scene: KihinScene, hollow: int) -> Stroke:
    if scene.is_undecided(hollow):
        return Stroke("\\_?_/")
    if hollow in {scene.gap, scene.in_the_air}:
        return Stroke("gap", Ink.FRAME)
    ink = Ink.CAPTURE if hollow in scene.compared else Ink.PLAIN
    return Stroke(f"\\{scene.rows.cells[hollow] or '':_^3}/", ink)


def _note(scene: KihinScene, hollow: int) -> Stroke:
    """Where the last cup came from and went to, what it sowed and what was cut."""
    rows = scene.rows
    if rows.captured[hollow]:
        return Stroke(scene.cut(hollow), Ink.CAPTURE)
    if hollow in rows.lifted:
        return Stroke("to", Ink.LAST)
    if rows.lifted and hollow == scene.gap:
        return Stroke("from", Ink.LAST)
    return Stroke(f"+{rows.gained[hollow]}" if rows.gained[hollow] else "", Ink.LAST)
