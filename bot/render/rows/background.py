"""The bare two-row board, and where everything goes on it."""

from dataclasses import dataclass

from PIL import Image

from bot.render.drawing.canvas import Point
from bot.render.drawing.wood import Plank

SIZE = (960, 492)
PIT = (104, 104)
STORE = (108, 336)
STORE_HEAP = (104, 244)
BANNER = (904, 48)

_MIDDLE = (480, 240)
_PITCH = 115


@dataclass(frozen=True, slots=True)
class Half:
    """One side's half. The top half is the bottom one turned about the middle of the board."""

    direction: int
    """The way that seeds are sown: 1 is rightwards, at the bottom, and -1 leftwards."""
    spread: int = 0
    """How far each half is pulled back from the middle, on a board that is deeper than usual."""

    def pit(self, nth: int) -> Point:
        """Pits are counted in sowing order, from 0."""
        return self._beside(nth, 113)

    def count(self, nth: int) -> Point:
        return self._beside(nth, 29)

    def tag(self, nth: int) -> Point:
        return self._beside(nth, 157, aside=30)

    def letter(self, nth: int) -> Point:
        return self._beside(nth, 201)

    @property
    def banner(self) -> Point:
        return self._at(0, 201)

    @property
    def pointer(self) -> Point:
        return self._at(-408, 201)

    @property
    def store_letter(self) -> Point:
        return self._at(408, 201)

    @property
    def store(self) -> Point:
        return self._at(408, 0)

    @property
    def score(self) -> Point:
        return self._at(408, 114)

    @property
    def store_heap(self) -> Point:
        return self._at(408, -44)

    @property
    def store_tag(self) -> Point:
        return self._at(408, 54)

    @property
    def prize(self) -> Point:
        return self._at(408, -132)

    def _beside(self, nth: int, out: int, aside: int = 0) -> Point:
        return self._at(_PITCH * nth - 288 + aside, out)

    def _at(self, along: int, out: int) -> Point:
        out += self.spread * ((out > 0) - (out < 0))
        return _MIDDLE[0] + self.direction * along, _MIDDLE[1] + self.spread + self.direction * out


BOTTOM, TOP = Half(1), Half(-1)


def carve() -> Image.Image:
    plank = hollowed(BOTTOM, TOP, PIT)
    plank.groove(_MIDDLE[0] - 330, _MIDDLE[0] + 330, _MIDDLE[1])
    return plank.image()


def hollowed(bottom: Half, top: Half, pit: Point) -> Plank:
    deeper = bottom.spread + top.spread
    plank = Plank((SIZE[0], SIZE[1] + deeper), corner=44)
    for half in (bottom, top):
        plank.hollow(half.store, (STORE[0], STORE[1] + deeper), radius=40)
        for nth in range(6):
            plank.hollow(half.pit(nth), pit, radius=pit[0] / 2)
    return plank
