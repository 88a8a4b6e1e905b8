"""The map of terrain cards, with everything on it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from PIL import Image, ImageDraw

from renderers.cache import sprites
from renderers.canvas import Canvas, stamp
from renderers.fof.arrows import Arrow, Stroke, arrow_sample, draw_arrow
from renderers.fof.face import FOOT, HEAD, MAT, Face, PixelBox, draw_values, ground
from renderers.fof.pieces import Badge, Contact, Counter, badge_sprite, piece_sprite
from renderers.fof.tile import Contents, Emphasis, Tile, contents
from renderers.palette import GOLD, INK, PAPER, TABLE, WHITE, Colour
from renderers.sheet import Sheet, encode_map
from renderers.text import Weight, lettering

CARD_WIDTH, CARD_HEIGHT = 308, 276
# Cards dealt beyond the grid hold little, and are drawn small to leave room for the rest.
_OUTER_WIDTH, _OUTER_HEIGHT = 200, 150
_GUTTER = 28
_HEADER = 112
_KEY_LINE = 52
_NARROWEST = 900
_MOST_BYTES = 500_000

Place = tuple[int, int]


class Boundary(Struct, frozen=True):
    """A line across the map, such as a phase line."""

    ahead_of_row: int
    label: str


class Meaning(Struct, frozen=True):
    """An entry in the map's key."""

    words: str
    piece: Counter | Contact | Badge | None = None
    stroke: Stroke | None = None


class MapSheet(Sheet, frozen=True):
    kind = "fof.map"

    title: str
    subtitle: str
    # The size of the mission's grid. Row 0 is the staging area.
    rows: int
    columns: int
    tiles: tuple[Tile, ...]
    arrows: tuple[Arrow, ...] = ()
    boundaries: tuple[Boundary, ...] = ()
    # The turn, and the like, at the top right.
    badges: tuple[Badge, ...] = ()
    key: tuple[Meaning, ...] = ()

    def draw(self) -> Image.Image:
        layout = lay_out(self)
        key = _key_lines(self.key, layout.width)
        height = layout.bottom + (len(key) * _KEY_LINE + 16 if key else 0)
        image = Image.new("RGB", (layout.width, height), MAT)
        self._draw_header(image)
        _draw_key(image, key, layout.bottom)
        for tile in self.tiles:
            _draw_face(image, tile, layout.boxes[tile.row, tile.column])
        for boundary in self.boundaries:
            _draw_boundary(image, boundary, layout)
        for arrow in self.arrows:
            draw_arrow(image, layout.boxes[arrow.start], layout.boxes[arrow.end], arrow.stroke)
        for boundary in self.boundaries:
            _name_boundary(image, boundary, layout, self.arrows)
        for tile in self.tiles:
            place = tile.row, tile.column
            if any(_crosses(arrow, tile) for arrow in self.arrows):
                draw_values(image, tile.face, tile.name, layout.boxes[place])
            _draw_contents(image, layout.contents[place], layout.boxes[place])
        return image

    def encoded(self) -> bytes:
        return encode_map(self.draw(), _MOST_BYTES)

    def _draw_header(self, image: Image.Image) -> None:
        image.paste(TABLE, (0, 0, image.width, _HEADER))
        right = image.width - _GUTTER
        for badge in reversed(self.badges):
            sprite = badge_sprite(badge, 1.25)
            stamp(image, sprite, (right, 38), "right")
            right -= sprite.width + 6
        title = lettering(self.title, 44, PAPER, Weight.BLACK, width=max(120, right - 2 * _GUTTER))
        stamp(image, title, (_GUTTER, 38), "left")
        subtitle = lettering(self.subtitle, 32, GOLD, Weight.MEDIUM, width=image.width - 2 * _GUTTER)
        stamp(image, subtitle, (_GUTTER, 86), "left")


class Layout(NamedTuple):
    width: int
    bottom: int
    boxes: Mapping[Place, PixelBox]
    contents: Mapping[Place, Contents]


def lay_out(sheet: MapSheet) -> Layout:
    """Each row is as tall as its most crowded card needs."""
    widths = {
        column: CARD_WIDTH if 1 <= column <= sheet.columns else _OUTER_WIDTH
        for column in _span(tile.column for tile in sheet.tiles)
    }
    filled = {(tile.row, tile.column): contents(tile, widths[tile.column]) for tile in sheet.tiles}
    across = sum(widths.values()) + _GUTTER * (len(widths) + 1)
    width = max(across, _NARROWEST)
    boxes: dict[Place, PixelBox] = {}
    top = _HEADER + _GUTTER
    for row in reversed(_span(tile.row for tile in sheet.tiles)):
        least = CARD_HEIGHT if 1 <= row <= sheet.rows else _OUTER_HEIGHT
        height = max([least, *(held.card_height for place, held in filled.items() if place[0] == row)])
        left = _GUTTER + (width - across) // 2
        for column, card_width in widths.items():
            boxes[row, column] = left, top, left + card_width, top + height
            left += card_width + _GUTTER
        top += height + _GUTTER
    return Layout(width, top, boxes, filled)


def _span(numbers: Iterable[int]) -> range:
    ordered = sorted(numbers)
    return range(ordered[0], ordered[-1] + 1)


def _draw_face(image: Image.Image, tile: Tile, box: PixelBox) -> None:
    size = box[2] - box[0], box[3] - box[1]
    image.paste(_face(tile.face, tile.name, size, tile.night, tile.emphasis is Emphasis.DIMMED), box[:2])
    if tile.emphasis in (Emphasis.CHOICE, Emphasis.ORIGIN):
        ring = _ring(size, GOLD if tile.emphasis is Emphasis.CHOICE else WHITE)
        stamp(image, ring, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))


@sprites
def _face(face: Face, name: str, size: tuple[int, int], night: bool, dimmed: bool) -> Image.Image:
    image = ground(face.scenery, face.light, size, night=night).copy()
    if dimmed:
        canvas = Canvas(*size, samples=2)
        canvas.box((0, 0, *size), "#2a2d2890", radius=14)
        stamp(image, canvas.finish(), (size[0] / 2, size[1] / 2))
    draw_values(image, face, name, (0, 0, *size))
    return image


def _crosses(arrow: Arrow, tile: Tile) -> bool:
    """An arrow may touch any card in the rectangle between its ends."""
    rows, columns = zip(arrow.start, arrow.end, strict=True)
    return min(rows) <= tile.row <= max(rows) and min(columns) <= tile.column <= max(columns)


def _draw_contents(image: Image.Image, held: Contents, box: PixelBox) -> None:
    middle = (box[0] + box[2]) / 2
    top = (box[1] + HEAD + box[3] - FOOT - held.height) / 2
    for sprite, (x, y) in held.placed:
        stamp(image, sprite, (middle + x, top + y))


@sprites
def _ring(size: tuple[int, int], colour: Colour) -> Image.Image:
    width, height = size[0] + 26, size[1] + 26
    canvas = Canvas(width, height, samples=2)
    canvas.box((7, 7, width - 7, height - 7), None, INK, 13, radius=20)
    canvas.box((7, 7, width - 7, height - 7), None, colour, 10, radius=20)
    return canvas.finish()


def _draw_boundary(image: Image.Image, boundary: Boundary, layout: Layout) -> None:
    top = next(box[1] for (row, _), box in layout.boxes.items() if row == boundary.ahead_of_row)
    y = top - _GUTTER // 2
    pen = ImageDraw.Draw(image)
    for x in range(8, image.width - 30, 44):
        pen.rectangle((x, y - 4, x + 28, y + 4), GOLD, INK)


def _name_boundary(image: Image.Image, boundary: Boundary, layout: Layout, arrows: Sequence[Arrow]) -> None:
    """In the first column where no arrow runs straight across the line, if there is one."""
    row = boundary.ahead_of_row
    crossed = {
        start[1]
        for start, end in ((arrow.start, arrow.end) for arrow in arrows)
        if start[1] == end[1] and min(start[0], end[0]) <= row < max(start[0], end[0])
    }
    full_width = (at[1] for at, box in layout.boxes.items() if box[2] - box[0] == CARD_WIDTH)
    left, top, right, _ = layout.boxes[row, min(full_width, key=lambda column: (column in crossed, column))]
    x, y = (left + right) / 2, top - _GUTTER // 2
    label = lettering(boundary.label, 26, GOLD, Weight.BLACK, width=CARD_WIDTH - 100)
    across, down = label.width / 2 + 10, _GUTTER / 2 + 2
    ImageDraw.Draw(image).rounded_rectangle((x - across, y - down, x + across, y + down), 8, INK)
    stamp(image, label, (x, y))


def _key_lines(key: Iterable[Meaning], width: int) -> list[list[tuple[Image.Image, Image.Image]]]:
    lines: list[list[tuple[Image.Image, Image.Image]]] = []
    room = 0
    for meaning in key:
        if meaning.piece is not None:
            sample = piece_sprite(meaning.piece, 0.95 if isinstance(meaning.piece, Badge) else 0.58)
        else:
            sample = arrow_sample(meaning.stroke or Stroke.MOVE)
        words = lettering(meaning.words, 30, PAPER, Weight.MEDIUM, width=width // 2)
        if sample.width + words.width + 8 > room:
            lines.append([])
            room = width - 2 * _GUTTER
        lines[-1].append((sample, words))
        room -= sample.width + words.width + 34
    return lines


def _draw_key(image: Image.Image, lines: list[list[tuple[Image.Image, Image.Image]]], top: int) -> None:
    image.paste(TABLE, (0, top, image.width, image.height))
    for number, line in enumerate(lines):
        x, y = _GUTTER, top + 8 + (number + 0.5) * _KEY_LINE
        for sample, words in line:
            stamp(image, sample, (x, y), "left")
            stamp(image, words, (x + sample.width + 8, y), "left")
            x += sample.width + words.width + 34
