"""Finding room for the badges of a hex, so that none hides another, the unit or the hex's name."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from PIL import Image

from core.m44.board import Hex

Offset = tuple[int, int]


class Corner(Enum):
    """Places around a counter, in the order that they fill. The lower right is the strength's."""

    LOWER_LEFT = (-36, 25)
    UPPER_RIGHT = (39, -14)
    UPPER_LEFT = (-38, -14)


STRENGTH_SPOT = (37, 25)

_MIDDLE = (0, 14)
# Once the corners are full, this many more are shown small, in a row along the foot of the hex.
_FOOT_PLACES = 3
_FOOT_SIZE = 22
_FOOT_DROP = 56


class _Pin(NamedTuple):
    badge: Image.Image
    wish: Corner | None
    large: Image.Image | None


class BadgeLayout:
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

    def placed(self, taken_middles: Collection[Hex]) -> Iterator[tuple[Hex, Image.Image, Offset]]:
        """Each badge with its offset from the middle of its hex."""
        for at, pins in self._pins.items():
            for badge, offset in _arranged(pins, at not in taken_middles):
                yield at, badge, offset


def _arranged(pins: list[_Pin], middle_free: bool) -> Iterator[tuple[Image.Image, Offset]]:
    free = list(Corner)
    spare: list[Image.Image] = []
    for badge, wish, large in pins:
        if large and middle_free:
            middle_free = False
            yield large, _MIDDLE
        elif free:
            corner = wish if wish in free else free[0]
            free.remove(corner)
            yield badge, corner.value
        elif len(spare) < _FOOT_PLACES:
            spare.append(badge)
    for number, badge in enumerate(spare):
        small = badge.resize((_FOOT_SIZE, _FOOT_SIZE * badge.height // badge.width), Image.Resampling.LANCZOS)
        yield small, (round(_FOOT_SIZE * (number - (len(spare) - 1) / 2)), _FOOT_DROP)
