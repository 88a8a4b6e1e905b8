"""People in order, with columns of figures: the leaderboard, and a tournament's standings."""

from msgspec import Struct
from PIL import Image

from renderers.canvas import stamp
from renderers.club.frame import HEADING, MARGIN, WIDTH, page, rank_sprite
from renderers.palette import GOLD, MUTED, PANEL, PAPER
from renderers.sheet import Sheet
from renderers.text import Weight, lettering, width_of

_ROW, _GAP, _COLUMN_HEADS = 62, 5, 44
_HEAD, _FIGURE = 26, 32
_NAME_LEFT = MARGIN + 76


class Row(Struct, frozen=True, omit_defaults=True):
    # Zero for none yet.
    rank: int
    name: str
    cells: tuple[str, ...] = ()
    # He has left, so the row is dimmed.
    faded: bool = False


class TableSheet(Sheet, frozen=True):
    """The first column is the one that decides, and stands out."""

    kind = "club.table"

    title: str
    subtitle: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    note: str = ""
    medals: bool = False
    trophy: bool = False

    def draw(self) -> Image.Image:
        height = _COLUMN_HEADS + len(self.rows) * (_ROW + _GAP)
        image = page(self.title, self.subtitle, height, self.note, trophy=self.trophy)
        middles: list[float] = []
        right = WIDTH - MARGIN - 6.0
        for index, column in reversed(list(enumerate(self.columns))):
            figures = (width_of(row.cells[index], _FIGURE + 4) for row in self.rows)
            width = max([width_of(column, _HEAD), *figures]) + 24
            middles.insert(0, right - width / 2)
            right -= width
            stamp(image, lettering(column, _HEAD, MUTED, Weight.MEDIUM), (middles[0], HEADING + 18))
        for number, row in enumerate(self.rows):
            top = HEADING + _COLUMN_HEADS + number * (_ROW + _GAP)
            y, colour = top + _ROW / 2, MUTED if row.faded else PAPER
            image.paste(PANEL, (MARGIN, top, WIDTH - MARGIN, top + _ROW))
            stamp(image, rank_sprite(row.rank, MUTED, medal=self.medals and not row.faded), (MARGIN + 36, y))
            name = lettering(row.name, 36, colour, width=int(right) - _NAME_LEFT)
            stamp(image, name, (_NAME_LEFT, y), "left")
            if row.faded:
                image.paste(MUTED, (_NAME_LEFT, int(y), _NAME_LEFT + name.width, int(y) + 3))
            for index, (cell, x) in enumerate(zip(row.cells, middles, strict=True)):
                if index:
                    stamp(image, lettering(cell, _FIGURE, colour, Weight.MEDIUM), (x, y))
                else:
                    stamp(image, lettering(cell, _FIGURE + 4, MUTED if row.faded else GOLD), (x, y))
        return image
