"""The map of terrain cards, with everything on it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from PIL import Image

from renderers.cache import backdrops, sprites
from renderers.canvas import Canvas, stamp
from renderers.fof.arrows import Arrow, draw_head, draw_shaft
from renderers.fof.badges import Badge, Tone, badge_sprite
from renderers.fof.face import BOARD, HEAD, Light, PixelBox, draw_name, draw_values, face_image, name_plate
from renderers.fof.frame import MARGIN
from renderers.fof.key import Meaning, draw_key, key_height, key_lines
from renderers.fof.layout import ROW_GAP, Layout, lay_out
from renderers.fof.pieces import PIECE_HEIGHT, PIECE_WIDTH
from renderers.fof.tile import Emphasis, Placed, Tile
from renderers.hotspots import Hotspot, PagePicture, corners
from renderers.palette import GOLD, INK, PAPER, TABLE, Colour
from renderers.sheet import Sheet, encode, encode_map
from renderers.text import Weight, lettering

_HEADER = 84
_INDENT = 16
_NIGHT_BOARD = "#667088"
# While a card is being chosen, so that the rings stand out.
_SHADED_BOARD = "#75715c"
_RINGS = {Emphasis.CHOICE: GOLD, Emphasis.ORIGIN: "#5cbcfa"}
_MOST_BYTES = 500_000

_face_image = backdrops(face_image)


class Boundary(Struct, frozen=True):
    """A line across the map, such as a phase line."""

    ahead_of_row: int
    label: str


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
    # The activity level, and the like, at the top right.
    badges: tuple[Badge, ...] = ()
    key: tuple[Meaning, ...] = ()

    def layout(self) -> Layout:
        return lay_out(self.tiles, self.rows, self.columns, _HEADER)

    def draw(self) -> Image.Image:
        layout = self.layout()
        boxes, key = layout.boxes, key_lines(self.key, layout.width)
        board = self._board()
        image = Image.new("RGB", (layout.width, layout.bottom + key_height(key)), board)
        self._draw_header(image)
        draw_key(image, key, layout.bottom)
        plates = [name_plate(tile.name) for tile in self.tiles]
        for tile, plate in zip(self.tiles, plates, strict=True):
            _draw_face(image, tile, plate.width, boxes[tile.row, tile.column], board)
        for boundary in self.boundaries:
            _draw_boundary(image, boundary, layout, self.arrows)
        for arrow in self.arrows:
            draw_shaft(image, boxes[arrow.start], boxes[arrow.end], arrow.stroke)
        crossed = {place for arrow in self.arrows for place in arrow.cards}
        for tile, plate in zip(self.tiles, plates, strict=True):
            box = boxes[tile.row, tile.column]
            draw_name(image, plate, box[:2])
            if (tile.row, tile.column) in crossed:
                draw_values(image, tile.face, plate.width, box)
        for arrow in self.arrows:
            draw_head(image, boxes[arrow.start], boxes[arrow.end], arrow.stroke)
        for tile in self.tiles:
            for placed in _contents(tile, layout):
                stamp(image, placed.sprite, placed.at)
        return image

    def encoded(self) -> bytes:
        return encode_map(self.draw(), _MOST_BYTES)

    def for_page(self) -> PagePicture:
        layout = self.layout()
        cards = [Hotspot(tile.name, corners(layout.boxes[tile.row, tile.column])) for tile in self.tiles]
        counters = [
            Hotspot.around(placed.name, placed.at, PIECE_WIDTH, PIECE_HEIGHT)
            for tile in self.tiles
            for placed in _contents(tile, layout)
            if placed.name
        ]
        return PagePicture(encode(self.draw()), (*cards, *counters))

    def _board(self) -> Colour:
        if any(tile.night for tile in self.tiles):
            return _NIGHT_BOARD
        return _SHADED_BOARD if any(tile.emphasis is Emphasis.CHOICE for tile in self.tiles) else BOARD

    def _draw_header(self, image: Image.Image) -> None:
        image.paste(TABLE, (0, 0, image.width, _HEADER))
        image.paste(GOLD, (0, _HEADER - 3, image.width, _HEADER))
        right = image.width - _INDENT
        for badge in reversed(self.badges):
            sprite = badge_sprite(badge, 1.06)
            stamp(image, sprite, (right, 27), "right")
            right -= sprite.width + 4
        title = lettering(self.title, 32, PAPER, Weight.BLACK, width=max(120, right - 2 * _INDENT))
        stamp(image, title, (_INDENT, 27), "left")
        subtitle = lettering(self.subtitle, 24, GOLD, Weight.MEDIUM, width=image.width - 2 * _INDENT)
        stamp(image, subtitle, (_INDENT, 62), "left")


def _draw_face(image: Image.Image, tile: Tile, name_width: int, box: PixelBox, board: Colour) -> None:
    left, top, right, bottom = box
    face = _face_image(
        tile.face,
        name_width,
        (right - left, bottom - top),
        board=board,
        light=Light.DIMMED if tile.emphasis is Emphasis.DIMMED else Light.NIGHT if tile.night else Light.DAY,
        ring=_RINGS.get(tile.emphasis),
        # So that neighbours of one kind do not look stamped out.
        mirrored=(tile.row + tile.column) % 2 == 1,
    )
    image.paste(face, (left - MARGIN, top - MARGIN))


def _contents(tile: Tile, layout: Layout) -> Iterator[Placed]:
    box = layout.boxes[tile.row, tile.column]
    across, down = (box[0] + box[2]) / 2, (box[1] + HEAD + box[3] - tile.face.foot) / 2
    for sprite, (x, y), name in layout.contents[tile.row, tile.column].placed:
        yield Placed(sprite, (across + x, down + y), name)


def _draw_boundary(image: Image.Image, boundary: Boundary, layout: Layout, arrows: Sequence[Arrow]) -> None:
    """It is named over the first of the widest cards where no arrow runs straight across it."""
    row = boundary.ahead_of_row
    boxes = {column: box for (its_row, column), box in layout.boxes.items() if its_row == row}
    upright = [arrow for arrow in arrows if arrow.start[1] == arrow.end[1]]
    crossed = {at for at in boxes for arrow in upright if {(row, at), (row + 1, at)} <= arrow.cards}
    left, top, right, _ = boxes[min(boxes, key=lambda at: (at in crossed, boxes[at][0] - boxes[at][2]))]
    y, dash = top - ROW_GAP / 2, _dash()
    for x in range(4, image.width, dash.width):
        stamp(image, dash, (x, y), "left")
    stamp(image, badge_sprite(Badge(None, boundary.label, Tone.CONTROL), 0.82), ((left + right) / 2, y))


@sprites
def _dash() -> Image.Image:
    canvas = Canvas(36, 10)
    canvas.box((2, 1.5, 28, 8.5), GOLD, INK, 1.4, radius=3)
    return canvas.finish()
