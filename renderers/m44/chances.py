"""The plot of a review: who was likelier to win, turn by turn."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from msgspec import Struct
from PIL import Image

from core.m44.sides import BySide, Side
from renderers.canvas import Canvas, stamp
from renderers.m44 import badges
from renderers.m44.side_styles import SIDE_STYLES
from renderers.palette import GOLD, INK, MUTED, PANEL, PAPER, TABLE, WHITE, faded, lighter
from renderers.paths import Point, between
from renderers.sheet import Sheet
from renderers.text import Weight, lettering

_WIDTH, _HEIGHT, _MARGIN = 900, 850, 24
# Of the plot itself. Over and under it each side has a row of medals, and then its name.
_LEFT, _RIGHT, _TOP, _BOTTOM = 112, 864, 206, 666
_EVEN = (_TOP + _BOTTOM) / 2
_MEDAL_ROWS = BySide(_TOP - 34, _BOTTOM + 34)
_NAME_ROWS = BySide(_TOP - 92, _BOTTOM + 92)
_FILLS = BySide(lighter(SIDE_STYLES[Side.ALLIES].trail, 0.18), SIDE_STYLES[Side.AXIS].ground)
_FLAG = 27
# From one medal of a turn to the next.
_FAN = 24
_MOST_TICKS = 8


class MedalMark(Struct, frozen=True, array_like=True):
    turn: int
    side: Side
    # Negative for medals lost.
    change: int


class ChancesSheet(Sheet, frozen=True):
    """The line rises toward the Allies and sinks toward the Axis. A turn lies between two of its points."""

    kind: ClassVar[str] = "m44.chances"

    title: str
    names: BySide[str]
    # The word before the turns' numbers.
    turn: str
    # Turns in order, each with the Allies' chance as it began.
    chances: tuple[tuple[int, float], ...]
    medals: tuple[MedalMark, ...]
    key_turns: tuple[int, ...]

    def draw(self) -> Image.Image:
        canvas = Canvas(_WIDTH, _HEIGHT, samples=2)
        canvas.box((0, 0, _WIDTH, _HEIGHT), TABLE)
        canvas.box((_LEFT, _TOP, _RIGHT, _BOTTOM), PANEL)
        points = {turn: (self._x(turn), _y(chance)) for turn, chance in self.chances}
        line = _with_crossings(list(points.values()))
        for side, limit in ((Side.ALLIES, min), (Side.AXIS, max)):
            lead = [(x, limit(y, _EVEN)) for x, y in line]
            canvas.shape([(_LEFT, _EVEN), *lead, (_RIGHT, _EVEN)], _FILLS[side])
        self._draw_scales(canvas)
        canvas.line(line, INK, 11)
        canvas.line(line, WHITE, 5)
        self._draw_key_turns(canvas, points)

        image = canvas.finish_opaque()
        stamp(image, lettering(self.title, 44, PAPER, Weight.BLACK, width=850), (_MARGIN, 44), "left")
        for side in Side:
            stamp(image, badges.owner(side, 1.15), (_LEFT, _NAME_ROWS[side]), "left")
            name = lettering(self.names[side], 34, WHITE, width=_RIGHT - _LEFT - 60)
            stamp(image, name, (_LEFT + 60, _NAME_ROWS[side]), "left")
        for mark in self.medals:
            x, y = self._x(mark.turn + 0.5), _MEDAL_ROWS[mark.side]
            if mark.change < 0:
                stamp(image, badges.loss(-mark.change), (x, y))
            for number in reversed(range(mark.change)):
                stamp(image, badges.medal(mark.side, True, 1, 1.15), (x - number * _FAN, y))
        return image

    def _x(self, turn: float) -> float:
        first, end = self.chances[0][0], self.chances[-1][0]
        return _LEFT + (_RIGHT - _LEFT) * (turn - first) / (end - first)

    def _draw_scales(self, canvas: Canvas) -> None:
        for percent in range(0, 101, 25):
            y = _y(percent / 100)
            canvas.line([(_LEFT, y), (_RIGHT, y)], MUTED if percent == 50 else faded(MUTED, 0.35), 2)
            label = f"{max(percent, 100 - percent)}%"
            canvas.text((_LEFT - 12, y), label, 30, MUTED, Weight.MEDIUM, align="right")
        turns, y = range(self.chances[0][0], self.chances[-1][0]), _HEIGHT - 32
        steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
        step = next(step for step in steps if len(turns) <= step * _MOST_TICKS)
        canvas.text((_LEFT - 12, y), self.turn, 30, MUTED, Weight.MEDIUM, align="right")
        for turn in turns:
            if turn % step == 0:
                x = self._x(turn + 0.5)
                canvas.line([(x, _TOP), (x, _BOTTOM)], faded(MUTED, 0.2), 2)
                canvas.text((x, y), str(turn), 30, MUTED, Weight.MEDIUM)

    def _draw_key_turns(self, canvas: Canvas, points: dict[int, Point]) -> None:
        """Each has a flag with its number, in the half of the plot that the line leaves free there."""
        flags: list[Point] = []
        for turn in self.key_turns:
            stretch = points[turn], points[turn + 1]
            x, y = between(*stretch, 0.5)
            flag, inward = (_BOTTOM - _FLAG - 10, -1) if y < _EVEN else (_TOP + _FLAG + 10, 1)
            while any(abs(x - other) < 2 * _FLAG + 4 and flag == height for other, height in flags):
                flag += inward * (2 * _FLAG + 6)
            flags.append((x, flag))
            canvas.line([(x, y), (x, flag)], GOLD, 3)
            canvas.line(stretch, INK, 19)
            canvas.line(stretch, GOLD, 12)
        for turn, at in zip(self.key_turns, flags, strict=True):
            canvas.circle(at, _FLAG, GOLD, INK, 3)
            canvas.text(at, str(turn), 34 if turn < 100 else 26, INK, Weight.BLACK)


def _y(allied_chance: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * allied_chance


def _with_crossings(points: Sequence[Point]) -> list[Point]:
    """With a point wherever the lead changes hands."""
    line = [points[0]]
    for start, end in pairwise(points):
        if (start[1] - _EVEN) * (end[1] - _EVEN) < 0:
            line.append(between(start, end, (_EVEN - start[1]) / (end[1] - start[1])))
        line.append(end)
    return line
