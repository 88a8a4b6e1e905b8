"""Line of sight."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from core.m44.board import Hex, col_row, distance, hex_at
from core.m44.ground.map_facts import MapFacts

_CORNERS = ((0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Line(NamedTuple):
    """The hexes that a line passes through, and those whose edge it runs along on either side."""

    through: tuple[Hex, ...]
    left: tuple[Hex, ...]
    right: tuple[Hex, ...]


@lru_cache(maxsize=2048)
def _offsets(difference: int) -> Line:
    """The line from hex 0, by the exact method of M-LOS-8."""
    cols, rows = col_row(difference)
    span = distance(0, difference)
    through, left, right = [], [], []
    for row in range(min(0, rows) - 1, max(0, rows) + 2):
        for col in range(min(0, cols) - 2, max(0, cols) + 3):
            at = hex_at(col, row)
            if (col + row) % 2 or max(distance(0, at), distance(at, difference)) >= span:
                continue
            sides = [cols * (3 * row + y) - 3 * rows * (col + x) for x, y in _CORNERS]
            if min(sides) < 0 < max(sides):
                through.append(at)
            elif max(sides) == 0:
                left.append(at)
            elif min(sides) == 0:
                right.append(at)
    return Line(tuple(through), tuple(left), tuple(right))


def line(a: Hex, b: Hex) -> Line:
    return Line(*[tuple([a + offset for offset in lane]) for lane in _offsets(b - a)])


def sight_blockers(
    field: MapFacts, a: Hex, b: Hex, obstructions: Collection[Hex], on_foot: bool = False
) -> tuple[Hex, ...]:
    """What keeps `a` from seeing `b`, given the hexes that units and smoke fill. Empty is a clear view."""
    plateaus, clear = field.plateaus, field.clear_on_foot if on_foot else field.clear
    shared = plateaus[a] if a in plateaus and plateaus[a] == plateaus.get(b) else None
    lakes = _wide_lakes(field, line(a, b)) if field.lakes else ()

    def obstructs(at: Hex) -> bool:
        """M-LOS-4, M-LOS-5."""
        return at in obstructions or at not in clear or plateaus.get(at, shared) != shared or at in lakes

    return _blockers(a, b, obstructs)


def artillery_blockers(field: MapFacts, a: Hex, b: Hex) -> tuple[Hex, ...]:
    """M-TER-25."""
    return _blockers(a, b, field.artillery_screens.__contains__) if field.artillery_screens else ()


def _blockers(a: Hex, b: Hex, obstructs: Callable[[Hex], bool]) -> tuple[Hex, ...]:
    """One obstruction on the line (M-LOS-2), or one on each side of it (M-LOS-3)."""
    through, left, right = _offsets(b - a)
    for offset in through:
        if obstructs(a + offset):
            return (a + offset,)
    for offset in left:
        if obstructs(a + offset):
            return next(((a + offset, a + other) for other in right if obstructs(a + other)), ())
    return ()


def _wide_lakes(field: MapFacts, lanes: Line) -> list[Hex]:
    """X-TER-24."""

    def paired(hexes: tuple[Hex, ...]) -> list[Hex]:
        lakes = [at for at in hexes if at in field.lakes]
        return [at for pair in combinations(lakes, 2) if distance(*pair) == 1 for at in pair]

    beside = [at for lane in (lanes.left, lanes.right) for at in paired(lanes.through + lane) if at in lane]
    return paired(lanes.through) + beside
