"""A knock-out's bracket, or as much of it as a phone can show."""

from msgspec import Struct
from PIL import Image

from renderers.canvas import stamp
from renderers.club.frame import HEADING, MARGIN, WIDTH, page
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER
from renderers.sheet import Sheet
from renderers.text import Weight, lettering

MOST_ROUNDS = 4
_SLOT, _PITCH, _COLUMN_HEADS = 46, 112, 44
_LINK = 18


class Slot(Struct, frozen=True, omit_defaults=True):
    name: str
    score: str = ""
    won: bool = False
    # He is out, or it is no person but the word for a bye.
    faded: bool = False


class Stage(Struct, frozen=True):
    name: str
    # Each has two slots, or fewer while its players are not known.
    ties: tuple[tuple[Slot | None, Slot | None], ...]


class BracketSheet(Sheet, frozen=True):
    kind = "club.bracket"

    title: str
    subtitle: str
    stages: tuple[Stage, ...]
    note: str = ""
    trophy: bool = False

    def draw(self) -> Image.Image:
        height = _COLUMN_HEADS + len(self.stages[0].ties) * _PITCH
        image = page(self.title, self.subtitle, height, self.note, trophy=self.trophy)
        step = (WIDTH - 2 * MARGIN + _LINK) // len(self.stages)
        width = step - _LINK
        for column, stage in enumerate(self.stages):
            left, pitch = MARGIN + column * step, _PITCH * 2**column
            head = lettering(stage.name, 26, MUTED, Weight.MEDIUM, width=width)
            stamp(image, head, (left + width / 2, HEADING + 20))
            for number, tie in enumerate(stage.ties):
                y = HEADING + _COLUMN_HEADS + number * pitch + pitch // 2
                if column:
                    _link(image, left, y, pitch // 4)
                for slot, top in zip(tie, (y - _SLOT - 1, y + 1), strict=True):
                    _slot(image, slot, left, top, width)
        return image


def _link(image: Image.Image, left: int, y: int, reach: int) -> None:
    """From the two ties before, to the one that their winners play."""
    middle = left - _LINK // 2
    for end in (y - reach, y + reach):
        image.paste(MUTED, (left - _LINK, end - 1, middle + 2, end + 2))
    image.paste(MUTED, (middle - 1, y - reach, middle + 2, y + reach))
    image.paste(MUTED, (middle, y - 1, left, y + 2))


def _slot(image: Image.Image, slot: Slot | None, left: int, top: int, width: int) -> None:
    image.paste(GOLD if slot and slot.won else PANEL, (left, top, left + width, top + _SLOT))
    if slot is None:
        return
    colour, y = INK if slot.won else MUTED if slot.faded else PAPER, top + _SLOT / 2
    score = lettering(slot.score, 28, colour, Weight.BLACK)
    stamp(image, score, (left + width - 6, y), "right")
    stamp(
        image,
        lettering(slot.name, 32, colour, width=width - score.width - 16),
        (left + 7, y),
        "left",
    )
