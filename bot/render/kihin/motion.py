"""A move of Kihin, acted out: the cup travels, its stones are sown, and a surplus is harvested."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.games.events import Compared, CupMoved, Event
from bot.games.rows import SIX
from bot.games.sides import Side
from bot.render.drawing.motion import CARRY, PAUSE, STRESS, Beat, Flight
from bot.render.kihin import picture
from bot.render.kihin.scene import KihinScene
from bot.render.rows.motion import Hand
from bot.render.rows.scene import RowScene

Beats = Iterator[Beat[KihinScene]]


def act(scene: KihinScene, side: Side, events: Sequence[Event]) -> Beats:
    hand = Hand(scene.rows, side, (picture.BOTTOM, picture.TOP))
    for event in events:
        if isinstance(event, CupMoved):
            source, target = SIX.cells[event.source], SIX.cells[event.target]
            stones = hand.scene.cells[source]
            cup = Flight(picture.cup, (target, stones), hand.spot(source), hand.spot(target))
            yield Beat(replace(scene, in_the_air=source), CARRY, cup)
            hand.add(source, cells=-stones)
            hand.add(target, cells=stones)
            scene = replace(scene, rows=hand.scene, gap=source)
            yield Beat(scene, PAUSE)
            continue
        beats = hand.act(event)
        if isinstance(event, Compared):
            scene = replace(scene, compared=tuple(SIX.cells[cup] for cup in event.cups))
            beats = _harvest(hand, scene.compared, event)
        yield from (Beat(replace(scene, rows=b.scene), b.milliseconds, b.flight) for b in beats)


def _harvest(hand: Hand, cups: Sequence[int], compared: Compared) -> Iterator[Beat[RowScene]]:
    if (side := compared.harvester) is None:
        yield Beat(hand.scene, STRESS)
        return
    fuller, surplus = next(cup for cup in cups if SIX.owner(cup) is side), compared.surplus
    hand.add(fuller, captured=surplus)
    yield Beat(hand.scene, STRESS)
    hand.add(fuller, cells=-surplus)
    yield hand.carry(side, surplus, fuller, SIX.store[side], CARRY)
    hand.add(SIX.store[side], cells=surplus, captured=surplus)
    yield Beat(hand.scene, STRESS)
