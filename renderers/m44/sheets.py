"""The pictures that the bot sends."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace
from PIL import Image

from core.m44.board import BoardSize, Face, Hex
from core.m44.obstacles import Obstacle
from core.m44.sides import ENEMY, Side
from core.m44.terrain import Terrain
from core.m44.unit_kinds import UnitType
from core.m44.view import View
from renderers.canvas import stamp
from renderers.hotspots import Area, Hotspot, PagePicture, box_around
from renderers.m44 import cards, dice, hex_close_up, layout, scoreboard
from renderers.m44.battlefield import Battlefield
from renderers.m44.cards import CardFace
from renderers.m44.crop_edges import fade_cuts
from renderers.m44.dice import Roll
from renderers.m44.marks import Mark, Sight
from renderers.m44.scenery.ground import HEX_WIDTH
from renderers.m44.scoreboard import MapWords, Say
from renderers.palette import MUTED, TABLE
from renderers.sheet import Sheet, encode, encode_map

# The rule between the halves of a wide board.
_FOLD = 8
_SHORT_CARD = cards.WIDTH + cards.GAP / 2, cards.SHORT_HEIGHT + cards.GAP / 2
_MOST_BYTES = {BoardSize.STANDARD: 500_000, BoardSize.BREAKTHROUGH: 1_000_000, BoardSize.OVERLORD: 1_000_000}


class MapSheet(Sheet, frozen=True):
    """The battle as one seat sees it; for a panel, with the choices marked and the dice or hand beneath."""

    kind: ClassVar[str] = "m44.map"

    view: View
    words: MapWords
    marks: tuple[Mark, ...] = ()
    sight: Sight | None = None
    # A close-up of these hexes and their neighbours; none is the whole board.
    focus: tuple[Hex, ...] = ()
    roll: Roll | None = None
    hand: tuple[CardFace, ...] = ()
    # A wide board in one piece, for a large screen.
    unfolded: bool = False

    def draw(self) -> Image.Image:
        view, bottom = self.view, self.view.near_side
        window = layout.window_on(view.board, self.focus, view.turned)
        panes = (window,) if self.unfolded else layout.folded(window)
        width = panes[0].right - panes[0].left
        step = window.bottom - window.top + 2 * scoreboard.STRIP_HEIGHT + _FOLD
        lower_bar = scoreboard.BAR_HEIGHT + step * len(panes) - _FOLD
        roll_top = lower_bar + scoreboard.BAR_HEIGHT
        hand_top = roll_top + (dice.roll_height(self.roll, width) if self.roll else 0)
        height = hand_top + cards.hand_height(len(self.hand), width, cards.SHORT_HEIGHT)

        image = Image.new("RGB", (width, height), None)
        self._draw_pane(image, panes[0])
        for pane in panes[1:]:
            # Drawn apart, since a pane spills over its room.
            half = Image.new("RGB", (width, scoreboard.BAR_HEIGHT + step - _FOLD), None)
            self._draw_pane(half, pane)
            half.paste(MUTED, (0, 0, width, scoreboard.BAR_HEIGHT))
            image.paste(half.crop((0, scoreboard.BAR_HEIGHT - _FOLD, *half.size)), (0, lower_bar - step))
        scoreboard.draw_bar(image, 0, view, self.words, ENEMY[bottom])
        scoreboard.draw_bar(image, lower_bar, view, self.words, bottom)
        image.paste(TABLE, (0, roll_top, width, height))
        if self.roll:
            dice.draw_roll(image, roll_top, self.roll)
        if self.hand:
            cards.draw_hand(image, hand_top, self.hand, cards.SHORT_HEIGHT)
        return image

    def encoded(self) -> bytes:
        return encode_map(self.draw(), _MOST_BYTES[self.view.board.size])

    def for_page(self) -> PagePicture:
        """The whole board in one piece, since the page can zoom."""
        image, board = replace(self, focus=(), unfolded=True).draw(), self.view.board
        hexes = Battlefield(image, self.view, layout.window_on(board, ()), scoreboard.HEIGHT).hotspots()
        hand_top = image.height - cards.hand_height(len(self.hand), image.width, cards.SHORT_HEIGHT)
        roll_top = hand_top - (dice.roll_height(self.roll, image.width) if self.roll else 0)
        tops = cards.card_tops(len(self.hand), image.width, hand_top, cards.SHORT_HEIGHT)
        hand = (
            Hotspot.around(face.card, (x, y + cards.SHORT_HEIGHT / 2), *_SHORT_CARD, Area.HAND)
            for face, (x, y) in zip(self.hand, tops, strict=True)
        )
        middles = dice.die_middles(len(self.roll.faces) if self.roll else 0, image.width, roll_top)
        rolled = (Hotspot.around("", middle, dice.STEP, dice.STEP, Area.DICE) for middle in middles)
        focus = box_around([hexes[at] for at in self.focus], HEX_WIDTH) if self.focus else None
        hotspots = (*hexes.values(), *rolled, *hand)
        return PagePicture(encode(image), hotspots, (0, 0, image.width, roll_top), focus)

    def _draw_pane(self, image: Image.Image, pane: layout.Window) -> None:
        """Below the room of the upper bar, between the two sides' names for its sections."""
        view, top, bottom = self.view, scoreboard.HEIGHT, self.view.near_side
        foot = top + pane.bottom - pane.top
        Battlefield(image, view, pane, top).draw(self.marks, self.sight)
        fade_cuts(image, top, pane, view.board)
        scoreboard.draw_flanks(image, scoreboard.BAR_HEIGHT, view, self.words, ENEMY[bottom], pane)
        scoreboard.draw_flanks(image, foot, view, self.words, bottom, pane)


def map_sheet(
    view: View,
    say: Say = str,
    *,
    marks: Iterable[Mark] = (),
    sight: Sight | None = None,
    focus: Iterable[Hex] = (),
    roll: Roll | None = None,
    hand: Iterable[CardFace] = (),
    unfolded: bool = False,
) -> MapSheet:
    """Words the sheet, and leaves out of it the long or secret parts of the view that are never drawn."""
    scenario = replace(view.scenario, units=(), texts=(), not_enforced=(), minefields=(), practice=None)
    drawn = replace(view, scenario=scenario, hand=None, chip=(), discards=(), in_play=(), known=None)
    words = scoreboard.map_words(view, say)
    return MapSheet(drawn, words, tuple(marks), sight, tuple(focus), roll, tuple(hand), unfolded)


class HandSheet(Sheet, frozen=True):
    kind: ClassVar[str] = "m44.hand"

    faces: tuple[CardFace, ...]

    def draw(self) -> Image.Image:
        count = len(self.faces)
        columns = 2 if count <= 2 or count == 4 else 3 if count <= 9 else 4 if count <= 16 else 6
        width = columns * (cards.WIDTH + cards.GAP) + cards.GAP
        image = Image.new("RGB", (width, cards.hand_height(max(1, count), width, cards.FULL_HEIGHT)), TABLE)
        if self.faces:
            cards.draw_hand(image, 0, self.faces, cards.FULL_HEIGHT)
        return image


class CardSheet(Sheet, frozen=True):
    """One card, large."""

    kind: ClassVar[str] = "m44.card"

    face: CardFace

    def draw(self) -> Image.Image:
        face = self.face
        card = cards.card_sprite(face.card, face.title, face.text, face.from_top, cards.FULL_HEIGHT, zoom=2)
        image = Image.new("RGB", (card.width + 4 * cards.GAP, card.height + 4 * cards.GAP), TABLE)
        stamp(image, card, (image.width / 2, image.height / 2))
        return image


class DiceSheet(Sheet, frozen=True):
    kind: ClassVar[str] = "m44.dice"

    roll: Roll

    def draw(self) -> Image.Image:
        width = (6 if len(self.roll.faces) > 5 else 5) * dice.STEP + 32
        image = Image.new("RGB", (width, dice.roll_height(self.roll, width)), TABLE)
        dice.draw_roll(image, 0, self.roll)
        return image


class PieceSheet(Sheet, frozen=True):
    """A unit, a terrain or an obstacle by itself, to go with its rules."""

    kind: ClassVar[str] = "m44.piece"

    title: str
    unit: UnitType | None = None
    terrain: Terrain | None = None
    obstacle: Obstacle | None = None
    face: Face = Face.COUNTRY

    def draw(self) -> Image.Image:
        """A unit is shown in the colours of both sides."""
        sides = list(Side) if self.unit else [Side.ALLIES]
        hexes = [
            hex_close_up.large_hex(self.face, self.terrain, self.obstacle, self.unit, side) for side in sides
        ]
        return hex_close_up.captioned(hexes, self.title)
