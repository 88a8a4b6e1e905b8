"""A campaign as a tree of battles from the top down, with the road taken in gold and the score above it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar

from msgspec import Struct
from PIL import Image

from core.m44.sides import SIDES, BySide, Side
from renderers import paths
from renderers.canvas import Canvas
from renderers.m44.side_styles import paint_emblem
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER, TABLE, WHITE, lighter
from renderers.paths import Point
from renderers.sheet import Sheet
from renderers.text import Weight

_WIDTH = 840
_MARGIN = 20
_HEADER = 236
_BOX_HEIGHT = 104
_WIDEST_BOX = 380
_NARROWEST_BOX = 220
# The room in a row for a road that only passes through it.
_LANE = 64
_ROW_GAP = 108
_PORT_GAP = 104
_FAINT = lighter(PANEL, 0.22)


class Way(Struct, frozen=True, omit_defaults=True):
    # The place of its battle; None is the end.
    to: int | None
    winner: Side | None = None
    margin: int = 0
    taken: bool = False


class Node(Struct, frozen=True, omit_defaults=True):
    name: str
    ways: tuple[Way, ...] = ()
    # Its medals once it is fought, or the words that mark it as the next.
    note: str = ""
    winner: Side | None = None
    fought: bool = False
    current: bool = False
    # It can no longer be reached.
    missed: bool = False


class Tally(Struct, frozen=True):
    name: str
    points: int
    detail: str
    won: bool = False


class TreeSheet(Sheet, frozen=True):
    kind: ClassVar[str] = "m44.campaign"

    title: str
    tallies: BySide[Tally]
    # The first is the root.
    nodes: tuple[Node, ...]
    end: str

    def draw(self) -> Image.Image:
        layout = _Layout(self.nodes)
        canvas = Canvas(layout.width, layout.height, samples=2)
        canvas.box((0, 0, layout.width, layout.height), TABLE)
        canvas.paragraph((_MARGIN, 10, layout.width - _MARGIN, 74), self.title, 46, WHITE, Weight.BLACK)
        half = (layout.width - 3 * _MARGIN) / 2
        for n, side in enumerate(SIDES):
            _draw_tally(canvas, _MARGIN + n * (half + _MARGIN), half, side, self.tallies[side])
        roads = sorted(layout.roads(), key=lambda road: road[0].taken)
        for way, points in roads:
            canvas.line(_smoothed(points), GOLD if way.taken else _FAINT, 11 if way.taken else 5)
        for way, points in roads:
            _draw_condition(canvas, points[0], way)
            if way.to is None:
                x, y = points[-1]
                canvas.text((x, y + 16), self.end, 26, GOLD if way.taken else MUTED, Weight.BLACK, halo=TABLE)
        for place, node in enumerate(self.nodes):
            _draw_node(canvas, layout.centres[place], layout.box_width, node)
        return canvas.finish_opaque()


class _Layout:
    """Each battle stands a row below the last that can lead to it. Longer roads get lanes of their own."""

    def __init__(self, nodes: tuple[Node, ...]) -> None:
        self.nodes = nodes
        links = [
            (place, way.to) for place, node in enumerate(nodes) for way in node.ways if way.to is not None
        ]
        depth = [0] * len(nodes)
        for _ in nodes:
            for start, to in links:
                depth[to] = max(depth[to], depth[start] + 1)
        self.depth = depth
        # A slot is a battle's place, or a lane as the place that it leads to and its row.
        rows: list[list[int | tuple[int, int]]] = [[0]]
        for row in range(1, max(depth) + 1):
            onward = (to for slot in rows[-1] for to in self._after(slot))
            rows.append(list(dict.fromkeys(to if depth[to] == row else (to, row) for to in onward)))
        counts = [(boxes := sum(isinstance(slot, int) for slot in row), len(row) - boxes) for row in rows]
        self.width = max(
            _WIDTH, *(boxes * (_NARROWEST_BOX + _MARGIN) + lanes * _LANE + _MARGIN for boxes, lanes in counts)
        )
        self.box_width = min(
            _WIDEST_BOX,
            *((self.width - _MARGIN - lanes * _LANE) / boxes - _MARGIN for boxes, lanes in counts),
        )
        ends = any(way.to is None for slot in rows[-1] if isinstance(slot, int) for way in nodes[slot].ways)
        self.height = _HEADER + len(rows) * (_BOX_HEIGHT + _ROW_GAP) - (0 if ends else _ROW_GAP - 2 * _MARGIN)
        self.centres: dict[int | tuple[int, int], Point] = {}
        for number, slots in enumerate(rows):
            widths = [self.box_width + _MARGIN if isinstance(slot, int) else _LANE for slot in slots]
            spare = (self.width - sum(widths)) / (len(slots) + 1)
            x, y = spare, _HEADER + number * (_BOX_HEIGHT + _ROW_GAP) + _BOX_HEIGHT / 2
            for slot, width in zip(slots, widths, strict=True):
                self.centres[slot] = (x + width / 2, y)
                x += width + spare

    def _after(self, slot: int | tuple[int, int]) -> list[int]:
        return (
            [way.to for way in self.nodes[slot].ways if way.to is not None]
            if isinstance(slot, int)
            else [slot[0]]
        )

    def roads(self) -> Iterator[tuple[Way, list[Point]]]:
        half = _BOX_HEIGHT / 2
        for place, node in enumerate(self.nodes):
            x, y = self.centres[place]
            gap = min(_PORT_GAP, self.box_width / max(1, len(node.ways)))
            for n, way in enumerate(node.ways):
                port = x + gap * (n - (len(node.ways) - 1) / 2)
                points = [(port, y + half), (port, y + half + 28)]
                if way.to is None:
                    points.append((port, y + half + 58))
                else:
                    for row in range(self.depth[place] + 1, self.depth[way.to]):
                        across, down = self.centres[way.to, row]
                        points += [(across, down - half), (across, down + half + 28)]
                    points.append((self.centres[way.to][0], self.centres[way.to][1] - half))
                yield way, points


def _smoothed(points: list[Point]) -> list[Point]:
    bends = (
        paths.curve(a, (a[0], (a[1] + b[1]) / 2), (b[0], (a[1] + b[1]) / 2), b) for a, b in pairwise(points)
    )
    return [point for bend in bends for point in bend]


def _draw_tally(canvas: Canvas, left: float, width: float, side: Side, tally: Tally) -> None:
    right = left + width
    canvas.box((left, 84, right, 212), PANEL, GOLD if tally.won else None, 5, radius=14)
    with canvas.at(left + 42, 124, scale=1.4):
        paint_emblem(canvas, side, PAPER)
    canvas.paragraph((left + 80, 96, right - 104, 152), tally.name, 40, WHITE, Weight.BLACK, align="left")
    canvas.text((right - 18, 124), str(tally.points), 62, GOLD, Weight.BLACK, align="right")
    canvas.paragraph((left + 16, 162, right - 16, 204), tally.detail, 28, PAPER, align="left")


def _draw_condition(canvas: Canvas, port: Point, way: Way) -> None:
    """Whose win takes this road, and by how many medals."""
    x, y = port[0], port[1] + 26
    if way.winner:
        with canvas.at(x, y, scale=1.05):
            paint_emblem(canvas, way.winner, GOLD if way.taken else PAPER)
    if way.margin:
        canvas.text((x + 24, y), f"+{way.margin}", 28, WHITE, Weight.BLACK, align="left", halo=TABLE)


def _draw_node(canvas: Canvas, centre: Point, width: float, node: Node) -> None:
    x, y = centre
    left, top, right, bottom = x - width / 2, y - _BOX_HEIGHT / 2, x + width / 2, y + _BOX_HEIGHT / 2
    fill = GOLD if node.current else PAPER if node.fought else TABLE if node.missed else PANEL
    ink = INK if node.current or node.fought else MUTED if node.missed else WHITE
    canvas.box(
        (left, top, right, bottom),
        fill,
        GOLD if node.fought else None if node.current else _FAINT,
        4,
        radius=14,
    )
    canvas.paragraph(
        (left + 12, top + 6, right - 12, y + 8 if node.note else bottom - 6),
        node.name,
        36,
        ink,
        Weight.BLACK,
        smallest=20,
    )
    if node.note:
        canvas.paragraph((left + 56, y + 8, right - 56, bottom - 6), node.note, 30, ink)
    if node.winner:
        with canvas.at(left + 32, y + 26):
            paint_emblem(canvas, node.winner)
