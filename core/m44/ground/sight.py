"""Line of sight."""

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from core.m44.board import Hex, col_row, distance, hex_at
from core.m44.ground.map_facts import MapFacts
from core.m44.terrain import Terrain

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


@lru_cache(maxsize=4096)
def _situation(field: MapFacts, a: Hex, b: Hex, on_foot: bool) -> tuple[Line, tuple[Hex, ...]]:
    """The line, and the hexes on it whose terrain obstructs."""
    lanes = line(a, b)
    plateau = field.plateaus.get(a) if field.plateaus.get(a) == field.plateaus.get(b) else None

    def obstructs(at: Hex) -> bool:
        ground = field.ground.get(at)
        return (
            ground is None  # M-LOS-4
            or ground.blocks_sight
            or field.plateaus.get(at, plateau) != plateau  # M-LOS-5
            or (on_foot and ground.terrain is Terrain.WIDE_RIVER)  # M-TER-25
        )

    terrain = [at for lane in lanes for at in lane if obstructs(at)]
    if field.lakes:
        terrain += _wide_lakes(field, lanes.through)
        for beside in (lanes.left, lanes.right):
            terrain += [at for at in _wide_lakes(field, lanes.through + beside) if at in beside]
    return lanes, tuple(terrain)


def _wide_lakes(field: MapFacts, hexes: tuple[Hex, ...]) -> list[Hex]:
    """X-TER-24."""
    lakes = [at for at in hexes if at in field.lakes]
    return [at for pair in combinations(lakes, 2) if distance(*pair) == 1 for at in pair]


def _blockers(lanes: Line, terrain: Collection[Hex], others: Collection[Hex]) -> tuple[Hex, ...]:
    """One obstruction on the line (M-LOS-2), or one on each side of it (M-LOS-3)."""
    for at in lanes.through:
        if at in terrain or at in others:
            return (at,)
    for left in lanes.left:
        if left in terrain or left in others:
            return next(((left, at) for at in lanes.right if at in terrain or at in others), ())
    return ()


def sight_blockers(
    field: MapFacts, a: Hex, b: Hex, obstructions: Collection[Hex], on_foot: bool = False
) -> tuple[Hex, ...]:
    """What keeps `a` from seeing `b`, given the hexes that units and smoke fill. Empty is a clear view."""
    return _blockers(*_situation(field, a, b, on_foot), obstructions)


def artillery_blockers(field: MapFacts, a: Hex, b: Hex) -> tuple[Hex, ...]:
    """M-TER-25."""
    return _blockers(line(a, b), field.artillery_screens, ()) if field.artillery_screens else ()
