"""How the sides are told apart: by shape, by colour, and by light on dark against dark on light."""

from dataclasses import dataclass

from core.m44.sides import Side
from renderers import paths
from renderers.canvas import Canvas
from renderers.palette import INK, PAPER, Colour
from renderers.paths import Point


@dataclass(frozen=True)
class SideStyle:
    ground: Colour
    figure: Colour
    # Of the arrows that show its moves.
    trail: Colour
    round: bool
    emblem: str

    def plate(self, half_width: float, half_height: float) -> list[Point]:
        """The outline of a counter. A square one is a little smaller, to look the same size."""
        if self.round:
            return paths.oval((-half_width, -half_height, half_width, half_height))
        x, y = half_width * 0.92, half_height * 0.9
        return paths.rounded((-x, -y, x, y), 2.5)


SIDE_STYLES = {
    Side.ALLIES: SideStyle(
        "#2e4a18",
        PAPER,
        "#33591a",
        True,
        "M-10 -2 L0 -11 L10 -2 L10 3 L0 -5 L-10 3 Z M-10 6 L0 -2 L10 6 L10 11 L0 3 L-10 11 Z",
    ),
    Side.AXIS: SideStyle("#b7c9e0", "#18222f", "#3d5a86", False, "M0 -12 L10 0 L0 12 L-10 0 Z"),
}


def paint_emblem(canvas: Canvas, side: Side, rim: Colour = INK) -> None:
    """About 40 pixels across."""
    side_style = SIDE_STYLES[side]
    canvas.shape(side_style.plate(19, 19), rim, INK, 1.5)
    canvas.shape(side_style.plate(15.5, 15.5), side_style.ground)
    with canvas.at(scale=0.9):
        canvas.shape(side_style.emblem, side_style.figure)
