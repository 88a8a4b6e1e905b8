"""Several cards of any deck, side by side."""

import math

import msgspec
from PIL import Image

from renderers.palette import TABLE
from renderers.sheet import SHEETS, Sheet

MOST_CARDS = 20

_WIDEST = 1440


class SpreadSheet(Sheet, frozen=True):
    kind = "cards.spread"

    # Each card's own sheet: its kind, and the sheet as JSON.
    cards: tuple[tuple[str, msgspec.Raw], ...]

    def draw(self) -> Image.Image:
        faces = [msgspec.json.decode(sheet, type=SHEETS[kind]).draw() for kind, sheet in self.cards]
        count = len(faces)
        columns = 2 if count in (2, 4) else 3 if count <= 9 else 4 if count <= 12 else 5
        width = min(faces[0].width, _WIDEST // columns)
        height = round(faces[0].height * width / faces[0].width)
        image = Image.new("RGB", (columns * width, math.ceil(count / columns) * height), TABLE)
        for number, face in enumerate(faces):
            row, place = divmod(number, columns)
            indent = (columns - min(columns, count - row * columns)) * width // 2
            image.paste(face.resize((width, height)), (indent + place * width, row * height))
        return image
