"""The few strokes that a silhouette is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from renderers.canvas import Canvas, Outline
from renderers.palette import Colour


@dataclass(frozen=True)
class Pen:
    canvas: Canvas
    ink: Colour
    ground: Colour

    @property
    def cut(self) -> "Pen":
        """Draws in the colour of the ground, to carve details out of what is there."""
        return Pen(self.canvas, self.ground, self.ink)

    def fill(self, outline: Outline) -> None:
        self.canvas.shape(outline, self.ink)

    def line(self, outline: Outline, width: float) -> None:
        self.canvas.line(outline, self.ink, width)

    def disc(self, x: float, y: float, radius: float) -> None:
        self.canvas.circle((x, y), radius, self.ink)

    def box(self, left: float, top: float, right: float, bottom: float, radius: float = 0) -> None:
        self.canvas.box((left, top, right, bottom), self.ink, radius=radius)

    def wheel(self, x: float, y: float, radius: float) -> None:
        self.cut.disc(x, y, radius + 1.5)
        self.disc(x, y, radius)
        self.cut.disc(x, y, radius * 0.36)

    def track(self, left: float, right: float, top: float, bottom: float, wheels: int) -> None:
        radius = (bottom - top) / 2
        self.cut.box(left - 1.3, top - 1.3, right + 1.3, bottom + 1.3, radius + 1.3)
        self.box(left, top, right, bottom, radius)
        for number in range(wheels):
            x = left + radius + (right - left - 2 * radius) * number / (wheels - 1)
            self.cut.disc(x, top + radius, radius * 0.52)


Silhouette = Callable[[Pen], None]
