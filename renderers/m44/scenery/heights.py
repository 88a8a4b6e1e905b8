"""Hills, mountains and broken ground."""

from renderers.m44.scenery import props
from renderers.m44.scenery.ground import OUTLINE, SHADE, SNOW, STONE, TIMBER, Plot, hexagon
from renderers.palette import darker, lighter, mix
from renderers.paths import between

_SKYLINE = "M-54 4 C-36 -2 -28 -29 -10 -30 C2 -31 8 -22 17 -20 C31 -17 36 -2 54 4"
_SUNNY_SIDE = "M-44 34 C-26 28 -18 1 0 0 C8 -1 13 4 17 8 C9 14 24 24 20 37 Q-14 46 -44 34 Z"
_ROCK = "#8f8a80"


def hill(plot: Plot) -> None:
    slope, top = plot.climate.hill, plot.climate.hilltop
    plot.cover(slope)
    for x, y, size in ((-18, -4, 0.8), (32, 10, 0.85), (-2, 36, 1.2)):
        with plot.canvas.at(*plot.near(x, y, 3), scale=size):
            plot.canvas.shape(_SKYLINE + " Q0 22 -54 4 Z", darker(mix(slope, top, 0.3), 0.3))
            # The light falls from the left, and is strongest near the top.
            for step in range(5):
                with plot.canvas.at(-10, -30, scale=1 - step * 0.16):
                    plot.canvas.shape(_SUNNY_SIDE, lighter(mix(slope, top, min(1, step / 2)), step * 0.05))
            plot.canvas.line(_SKYLINE, darker(slope, 0.6), 1.6 / size)
            plot.canvas.line("M14 -13 L19 -5 M23 -11 L29 -2 M18 0 L20 5", darker(slope, 0.55), 1.3)
    if not (plot.climate.snowy or plot.climate.arid):
        for spot in ((-38, 10), (30, 34), (22, 38)):
            props.bush(plot, plot.near(*spot, 2), 5)


def steep_hill(plot: Plot) -> None:
    """Ringed with the hachures of a steep slope."""
    hill(plot)
    rim = hexagon()
    for side in range(6):
        for step in range(4):
            left, right = (between(rim[side - 1], rim[side], (step + end) / 4) for end in (0.15, 0.85))
            tip = between((0, 0), between(left, right, 0.5), 0.76)
            plot.canvas.shape([left, right, tip], darker(plot.climate.hill, 0.6))


def bluff(plot: Plot) -> None:
    hill(plot)
    _face(plot, "#b98b52", 22)


def cliff(plot: Plot) -> None:
    hill(plot)
    _face(plot, _ROCK, 12)


def _face(plot: Plot, colour: str, top: float) -> None:
    """A wall of rock along the two lower edges."""
    brink = [(x, top + 14 - abs(x) * 0.45 + (3 if x % 28 else -2)) for x in range(-56, 57, 14)]
    plot.canvas.shape([*brink, (56, 66), (-56, 66)], colour, OUTLINE, 1.6)
    for x, y in brink[1::2]:
        plot.canvas.shape([(x, y), (x + 6, y + 34), (x - 6, y + 34)], darker(colour, 0.35))


def crags(plot: Plot, *, tall: bool) -> None:
    """Boulders that no unit can cross, over whatever is there."""
    for x, y, size in (
        (-30, 14, 0.9),
        (30, 14, 0.9),
        (0, 24, 1.9 if tall else 1.2),
        (-18, 40, 0.8),
        (18, 42, 0.9),
    ):
        with plot.canvas.at(x, y, scale=size):
            plot.canvas.shape("M-16 0 L-11 -18 L0 -27 L11 -16 L16 0 Z", _ROCK, OUTLINE, 1.4)
            plot.canvas.shape("M0 -26 L10.5 -15.5 L15 -0.5 L3 -0.5 Z", darker(_ROCK, 0.3))


def wooded_hill(plot: Plot) -> None:
    hill(plot)
    for spot in ((-24, 4), (24, 4), (0, 12), (-20, 34), (19, 35)):
        props.tree(plot, spot, 0.95)


def hill_village(plot: Plot) -> None:
    hill(plot)
    for spot in ((-19, 6), (22, 12), (-2, 36)):
        props.house(plot, spot, 0.9)


def mountain(plot: Plot) -> None:
    plot.cover("#8d8474")
    for x, y, size in ((-27, 20, 0.8), (29, 22, 0.85), (0, 44, 1.3)):
        with plot.canvas.at(x, y, scale=size):
            plot.canvas.shape("M-32 0 L-12 -32 L0 -52 L14 -28 L32 0 Q0 10 -32 0 Z", "#b3ab9b", OUTLINE, 1.2)
            plot.canvas.shape("M0 -51 L13.5 -28 L31 0 L6 4 L-2 -16 L3 -30 Z", "#6f685d")
            plot.canvas.shape("M0 -51 L9 -35 L3 -38 L-1 -31 L-5 -37 L-10 -34 Z", SNOW)


def cave_mouth(plot: Plot) -> None:
    plot.canvas.shape("M-24 46 Q-22 12 0 12 Q22 12 24 46 Z", _ROCK, OUTLINE, 1.4)
    plot.canvas.shape("M-15 46 Q-14 21 0 21 Q14 21 15 46 Z", "#17140f")


def ridge(plot: Plot) -> None:
    colour = plot.climate.hill
    plot.cover(lighter(colour, 0.15))
    for x, y in ((-16, -8), (20, 14), (-10, 38)):
        with plot.canvas.at(x, y):
            plot.canvas.shape("M-40 4 Q-14 -6 0 -20 Q18 -4 38 4 Q0 11 -40 4 Z", lighter(colour, 0.55))
            plot.canvas.shape("M0 -20 Q18 -4 38 4 L2 7.5 Q12 -4 0 -20 Z", darker(colour, 0.28))


def escarpment(plot: Plot) -> None:
    rock = "#a5643c"
    plot.cover(darker(rock, 0.25))
    plot.canvas.shape("M-44 -14 L44 -14 L53 30 L0 54 L-53 30 Z", rock, OUTLINE, 1.4)
    plot.canvas.line("M-46 6 L-14 18 L18 15 L47 5 M-49 18 L-8 34 L20 29 L49 17", darker(rock, 0.35), 2.4)
    top = "M-44 -14 L-30 -34 L4 -42 L34 -32 L44 -14 L20 0 L-2 -3 L-18 3 Z"
    plot.canvas.shape(top, lighter(rock, 0.45), OUTLINE, 1.4)


def ravine(plot: Plot) -> None:
    plot.cover(darker(plot.climate.soil, 0.14))
    crack = "M-54 4 L-34 -16 L-18 -9 L2 -24 L20 -10 L36 -15 L54 6 L34 30 L16 26 L0 48 L-16 28 L-34 30 Z"
    plot.canvas.shape(crack, "#96795a", OUTLINE, 1.5)
    with plot.canvas.at(0, 5, scale=0.62):
        plot.canvas.shape(crack, "#4b3a2a")


def trenches(plot: Plot) -> None:
    plot.cover(darker(plot.climate.soil, 0.1))
    for y in (-12, 28):
        with plot.canvas.at(0, y):
            zigzag = "M-56 -5 L-36 -5 L-30 8 L-14 8 L-8 -5 L8 -5 L14 8 L30 8 L36 -5 L56 -5"
            plot.canvas.line(zigzag, SHADE, 19)
            plot.canvas.line(zigzag, lighter(TIMBER, 0.3), 15)
            plot.canvas.line(zigzag, darker(TIMBER, 0.55), 7)


def dam(plot: Plot) -> None:
    plot.cover(plot.climate.water)
    plot.canvas.shape("M-56 -14 Q0 4 56 -14 L56 16 Q0 40 -56 16 Z", STONE, OUTLINE, 1.5)
    plot.canvas.shape("M-56 -22 Q0 -4 56 -22 L56 -12 Q0 6 -56 -12 Z", lighter(STONE, 0.5), OUTLINE, 1.5)
    plot.canvas.line("M-20 8 L-20 36 M0 10 L0 42 M20 8 L20 36", "#dff1f8", 7)
