"""Finding room for the badges of a hex, so that none hides another, the unit or the hex's name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from PIL import Image

from core.m44.board import Hex


class Corner(Enum):
    """Places around a counter, in the order that they fill. The lower right is the strength's."""

    LOWER_LEFT = (-37, 24)
    UPPER_RIGHT = (38, -19)
    UPPER_LEFT = (-37, -19)
    FOOT = (-10, 48)
    LEFT = (-50, 2)
    RIGHT_FOOT = (18, 52)
    RIGHT = (52, 0)


_MIDDLE = (0, 6)


class _Pin(NamedTuple):
    badge: Image.Image
    wish: Corner | None
    large: Image.Image | None


class Pinboard:
    """Badges are pinned in order of importance. A hex that runs out of places leaves out the last."""

    def __init__(self) -> None:
        self._pins: defaultdict[Hex, list[_Pin]] = defaultdict(list)

    def pin(
        self, at: Hex, badge: Image.Image, wish: Corner | None = None, large: Image.Image | None = None
    ) -> None:
        """`large` is shown instead, in the middle of the hex, if that is free."""
        self._pins[at].append(_Pin(badge, wish, large))

    def wishes(self, at: Hex) -> list[Corner | None]:
        return [pin.wish for pin in self._pins.get(at, ())]

    def placed(self, taken_middles: Collection[Hex]) -> Iterator[tuple[Hex, Image.Image, tuple[int, int]]]:
        """Each badge with its offset from the middle of its hex, the most important last."""
        for at, pins in self._pins.items():
            free, middle_free = list(Corner), at not in taken_middles
            placed = []
            for badge, wish, large in pins:
                if large and middle_free:
                    middle_free = False
                    yield at, large, _MIDDLE
                elif free:
                    corner = wish if wish in free else free[0]
                    free.remove(corner)
                    placed.append((at, badge, corner.value))
            yield from reversed(placed)
