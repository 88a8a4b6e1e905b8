"""Hexes, their names and the sections, for the three sizes of board."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from string import ascii_uppercase

from core.m44.sides import MIRRORED, Flank

# A hex is `row * STRIDE + col`. The stride is so wide that the difference of two hexes tells how they lie.
Hex = int
STRIDE = 128

# By direction number: east, north-east, north-west, west, south-west, south-east (M-BRD-3).
DIRECTIONS = (2, 1 - STRIDE, -1 - STRIDE, -2, STRIDE - 1, STRIDE + 1)


class BoardSize(StrEnum):
    STANDARD = "standard"
    BREAKTHROUGH = "breakthrough"
    OVERLORD = "overlord"


class Face(StrEnum):
    COUNTRY = "country"
    BEACH = "beach"
    WINTER = "winter"
    DESERT = "desert"


def hex_at(col: int, row: int) -> Hex:
    """Row 0 is the top, and `col` counts half hexes from the left (M-BRD-2)."""
    return row * STRIDE + col


def col_row(at: Hex) -> tuple[int, int]:
    """Also right for a hex off the board, and for the difference of two hexes."""
    row, col = divmod(at + STRIDE // 2, STRIDE)
    return col - STRIDE // 2, row


def _span(difference: int) -> int:
    cols, rows = map(abs, col_row(difference))
    return rows + max(0, (cols - rows) // 2)


_DISTANCES = [_span(difference) for difference in range(20 * STRIDE)]


def distance(a: Hex, b: Hex) -> int:
    """M-BRD-4."""
    return _DISTANCES[abs(a - b)]


def near(hexes: Iterable[Hex], at: Hex, radius: int) -> list[Hex]:
    """Those of `hexes` that are at most `radius` from `at`."""
    return [other for other in hexes if _DISTANCES[abs(other - at)] <= radius]


def direction(start: Hex, neighbour: Hex) -> int:
    return DIRECTIONS.index(neighbour - start)


class Board:
    """The bare grid. Sections are numbered from the left of the picture."""

    def __init__(self, size: BoardSize, rows: int, lines: tuple[int, ...], last_col: int) -> None:
        self.size = size
        self.rows = rows
        self.last_col = last_col
        # The cols that the section lines run through.
        self.lines = lines
        self.hexes = tuple(hex_at(col, row) for row in range(rows) for col in range(row % 2, last_col + 1, 2))
        self.names = {at: self._name(at) for at in self.hexes}
        self.by_name = {name: at for at, name in self.names.items()}
        self.neighbours = {
            at: tuple(at + step for step in DIRECTIONS if at + step in self.names) for at in self.hexes
        }
        edges = (0, *lines, last_col)
        self.sections = tuple(
            frozenset(at for at in self.hexes if first <= col_row(at)[0] <= last)
            for first, last in pairwise(edges)
        )

    def _name(self, at: Hex) -> str:
        col, row = col_row(at)
        return f"{ascii_uppercase[col // 2]}{self.rows - row}"

    def __contains__(self, at: Hex) -> bool:
        return at in self.names

    def find(self, name: str) -> Hex | None:
        """The hex of that name, in either letter case (M-BRD-5)."""
        return self.by_name.get(name.strip().upper())

    def row(self, row: int) -> tuple[Hex, ...]:
        return tuple(at for at in self.hexes if at // STRIDE == row)

    def baseline(self, bottom: bool) -> tuple[Hex, ...]:
        return self.row(self.rows - 1 if bottom else 0)

    def flank_sections(self, flank: Flank, bottom: bool) -> tuple[int, ...]:
        """The sections of a player's flank, from his left: one, or in Overlord two (M-BRD-7, X-OVL-2)."""
        width = len(self.sections) // 3
        first = list(Flank).index(flank if bottom else MIRRORED[flank]) * width
        sections = tuple(range(first, first + width))
        return sections if bottom else sections[::-1]

    @property
    def beach_rows(self) -> range:
        """On the beach face; the rows below these are ocean (M-BRD-9, X-BRK-1)."""
        return range(11, 14) if self.size is BoardSize.BREAKTHROUGH else range(4, 7)


BOARDS = {
    BoardSize.STANDARD: Board(BoardSize.STANDARD, 9, (7, 17), 24),
    BoardSize.BREAKTHROUGH: Board(BoardSize.BREAKTHROUGH, 17, (7, 17), 24),
    BoardSize.OVERLORD: Board(BoardSize.OVERLORD, 9, (7, 17, 25, 33, 43), 50),
}
