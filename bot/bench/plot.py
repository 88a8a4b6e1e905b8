"""The benchmark's plot."""

from collections.abc import Sequence

from PIL import Image

from renderers.canvas import Canvas
from renderers.palette import INK, PAPER, RED

_WIDTH, _ROW, _TOP = 1200, 58, 70
_LEFT, _TARGET_X = 20, 800
_ROOM_INSIDE = 0.1
_MET = "#4f7f3a"


def shares_of_target(title: str, bars: Sequence[tuple[str, float]]) -> Image.Image:
    """One bar for each label, as a share of a target that stands at one line for all."""
    height = _TOP + _ROW * len(bars)
    canvas = Canvas(_WIDTH, height, samples=2)
    canvas.box((0, 0, _WIDTH, height), PAPER)
    canvas.text((_LEFT, 30), title, 26, INK, align="left")
    canvas.line([(_TARGET_X, _TOP - 14), (_TARGET_X, height)], INK, 2)
    canvas.text((_TARGET_X, _TOP - 28), "target", 18, INK)
    for row, (label, share) in enumerate(bars):
        top = _TOP + row * _ROW
        end = min(_LEFT + share * (_TARGET_X - _LEFT), _WIDTH - 90)
        canvas.text((_LEFT, top + 8), label, 18, INK, align="left")
        canvas.box((_LEFT, top + 22, end, top + 44), RED if share > 1 else _MET)
        if share < _ROOM_INSIDE:
            canvas.text((end + 8, top + 33), f"{share:.0%}", 18, INK, align="left")
        else:
            canvas.text((end - 8, top + 33), f"{share:.0%}", 18, PAPER, align="right")
    return canvas.finish_opaque()
