"""Towns and landmarks."""

from renderers.m44.scenery import props
from renderers.m44.scenery.ground import OUTLINE, SEA, SHADE, STONE, TIMBER, Plot, hexagon
from renderers.m44.scenery.props import WALL, WINDOW
from renderers.palette import GOLD, RED, WHITE, darker, lighter, mix

_SLATE = "#5d6977"
_BRICK = "#b0684a"
_KHAKI = "#a5a066"


def paving(plot: Plot) -> None:
    street = plot.climate.street
    plot.cover(street)
    for _ in range(40):
        x, y = plot.near(0, 0, 54)
        plot.canvas.box((x, y, x + 6, y + 3), plot.scatter.choice((darker, lighter))(street, 0.13))


def town_wall(plot: Plot) -> None:
    """It shows around a counter that hides the houses."""
    plot.canvas.shape(hexagon(0.96), None, darker(_BRICK, 0.45), 9)
    plot.canvas.shape(hexagon(0.97), None, _BRICK, 6)


def town(plot: Plot) -> None:
    roof = None if plot.climate.arid else plot.climate.roof
    slate, ochre = roof and _SLATE, roof and mix(roof, GOLD, 0.25)
    with plot.canvas.at(mirror=plot.scatter.random() < 0.5):
        props.tree(plot, (4, -6), 0.7)
        props.house(plot, (-27, 2), 1.05, ochre)
        props.house(plot, (28, 4), 1.05, slate, 18)
        props.house(plot, (2, 24), 1.2, roof, 24)
        props.tree(plot, (36, 31), 0.7)
        props.house(plot, (-28, 32), 0.9, slate, 16)
        props.house(plot, (5, 48), 0.95, ochre)


def church(plot: Plot) -> None:
    paving(plot)
    props.house(plot, (10, 36), 1.45, _SLATE, 30)
    plot.canvas.box((-39, -4, -19, 36), WALL, OUTLINE, 1.4)
    plot.canvas.shape("M-42 -4 L-29 -26 L-16 -4 Z", _SLATE, OUTLINE, 1.4)
    plot.canvas.line("M-29 6 L-29 24 M-35 12 L-23 12", WINDOW, 3.2, round_ends=False)


def cemetery(plot: Plot) -> None:
    plot.cover(darker(plot.climate.tuft, 0.18))
    for x, y in ((-36, 0), (-12, -2), (12, -2), (36, 0), (-25, 27), (0, 24), (25, 27), (0, 52)):
        with plot.canvas.at(x, y):
            plot.canvas.oval((-8, -3, 11, 3), SHADE)
            cross = "M-2.5 0 L-2.5 -11 L-7 -11 L-7 -16 L-2.5 -16 L-2.5 -21 L2.5 -21 L2.5 -16 L7 -16 L7 -11"
            plot.canvas.shape(cross + " L2.5 -11 L2.5 0 Z", WHITE, OUTLINE, 1)


def labor_camp(plot: Plot) -> None:
    plot.cover("#a99a80")
    props.house(plot, (-12, 4), 0.9, "#6d6152", 34)
    props.house(plot, (-2, 30), 0.9, "#6d6152", 34)
    plot.canvas.line("M-50 18 L0 44 L50 18 M-50 24 L0 50 L50 24", OUTLINE, 1.3)
    for x in range(-48, 49, 12):
        plot.canvas.line([(x, 54 - abs(x) * 0.52), (x, 40 - abs(x) * 0.52)], OUTLINE, 2.2)


def prison(plot: Plot) -> None:
    labor_camp(plot)
    plot.canvas.line("M28 22 L31 -8 L44 22 M44 22 L41 -8 L28 22", darker(TIMBER), 2.2)
    plot.canvas.box((27, -18, 45, -7), TIMBER, OUTLINE, 1.2)
    plot.canvas.shape("M24 -21 L36 -30 L48 -21 Z", _SLATE, OUTLINE, 1.2)


def radar(plot: Plot) -> None:
    plot.cover(lighter(STONE, 0.2))
    props.block(plot, (-2, 44), 36, 15, STONE)
    plot.canvas.line("M-8 25 L0 4 L8 25", OUTLINE, 3)
    with plot.canvas.at(2, -2, turn=35):
        plot.canvas.shape("M-30 -6 Q0 28 30 -6 Z", WHITE, OUTLINE, 1.8)
        plot.canvas.line("M-20 -6 L0 -22 L20 -6 M0 -22 L0 10", OUTLINE, 1.6)
        plot.canvas.circle((0, -22), 3.4, RED)


def depot(plot: Plot) -> None:
    plot.cover("#b9a888")
    for spot in ((-32, 14), (-13, 14), (-22, -3), (-16, 42), (3, 42)):
        props.crate(plot, spot)
    for x, y in ((17, 4), (35, 8), (25, 28)):
        plot.canvas.box((x - 8, y - 22, x + 8, y), "#a2412f", OUTLINE, 1.3, radius=3)
        plot.canvas.line([(x - 7, y - 15), (x + 7, y - 15), (x + 7, y - 7), (x - 7, y - 7)], OUTLINE, 1)


def fortress(plot: Plot) -> None:
    canvas, wall = plot.canvas, lighter(STONE, 0.2)
    plot.cover(darker(STONE, 0.25))
    canvas.box((-34, 2, 34, 38), darker(wall, 0.12), OUTLINE, 1.4)
    for x, top, bottom in ((0, -24, 3), (-35, -12, 32), (35, -12, 32)):
        teeth = ((-13, 0), (-7, 0), (-7, 5), (-3, 5), (-3, 0), (3, 0), (3, 5), (7, 5), (7, 0), (13, 0))
        canvas.shape(
            [*((x + dx, top + dy) for dx, dy in teeth), (x + 13, bottom), (x - 13, bottom)],
            wall,
            OUTLINE,
            1.4,
        )
        canvas.line([(x, top + 12), (x, top + 20)], WINDOW, 3.4)
    canvas.shape("M-9 38 L-9 22 Q0 10 9 22 L9 38 Z", WINDOW)


def factory(plot: Plot) -> None:
    plot.cover(darker(plot.climate.street, 0.14))
    plot.canvas.box((26, -24, 36, 10), darker(_BRICK, 0.15), OUTLINE, 1.3)
    saw = "M-42 32 L-42 4 L-22 -10 L-22 4 L-2 -10 L-2 4 L18 -10 L18 4 L42 4 L42 32 Z"
    plot.canvas.shape(saw, _BRICK, OUTLINE, 1.4)
    for x in range(-35, 35, 15):
        plot.canvas.box((x, 12, x + 9, 23), "#f3dfa0", OUTLINE, 1)


def power_plant(plot: Plot) -> None:
    plot.cover(darker(plot.climate.street, 0.14))
    for x in (-26, 20):
        plot.canvas.box((x, -24, x + 10, 4), _BRICK, OUTLINE, 1.3)
    props.block(plot, (-2, 34), 70, 32, STONE)
    plot.canvas.shape("M6 0 L-13 23 L-2 23 L-7 44 L13 16 L2 16 Z", GOLD, OUTLINE, 1.4)


def barracks(plot: Plot) -> None:
    paving(plot)
    for spot in ((-8, 2), (2, 34)):
        props.house(plot, spot, 1, "#5f7048", 52)
    props.pennant(plot, (32, 2), GOLD)


def lighthouse(plot: Plot) -> None:
    canvas = plot.canvas
    paving(plot)
    canvas.shape("M0 -12 L-54 -26 L-54 2 Z M0 -12 L54 -26 L54 2 Z", "#fff0a8")
    canvas.oval((-28, 34, 28, 50), STONE, OUTLINE, 1.2)
    canvas.shape("M-13 42 L-8 -5 L8 -5 L13 42 Z", WHITE, OUTLINE, 1.4)
    canvas.shape("M-9 4 L9 4 L10 13 L-10 13 Z M-11 23 L11 23 L12 32 L-12 32 Z", RED)
    canvas.box((-6, -17, 6, -6), GOLD, OUTLINE, 1.3)
    canvas.shape("M-10 -17 L0 -26 L10 -17 Z", RED, OUTLINE, 1.3)


def ruins(plot: Plot) -> None:
    plot.cover("#918b85")
    for _ in range(22):
        x, y = plot.near(0, 14, 42)
        plot.canvas.box((x, y, x + 5, y + 3), plot.scatter.choice((_BRICK, WINDOW, WALL)))
    for x, y, mirror in ((-25, 12, False), (27, 14, True), (0, 44, False)):
        with plot.canvas.at(x, y, mirror=mirror):
            wall = "M-17 0 L-17 -34 L-9 -36 L-6 -27 L1 -29 L4 -17 L11 -19 L17 -7 L17 0 Z"
            plot.canvas.shape(wall, "#d9c9b2", OUTLINE, 1.3)
            plot.canvas.shape("M-13 -26 L-8 -26 L-8 -18 L-13 -18 Z M-6 -13 L1 -13 L1 0 L-6 0 Z", WINDOW)


def hospital(plot: Plot) -> None:
    plot.cover(lighter(plot.climate.soil, 0.45))
    props.tent(plot, (-2, 30), WHITE, 1.7)
    plot.canvas.line("M20 0 L20 20 M10 10 L30 10", "#2f8f4e", 6.5, round_ends=False)


def headquarters(plot: Plot) -> None:
    plot.cover("#b9a888")
    props.pennant(plot, (24, 0), RED)
    props.tent(plot, (-2, 32), _KHAKI, 1.6)


def station(plot: Plot) -> None:
    props.house(plot, (33, -17), 0.7)
    props.house(plot, (-33, -17), 0.7)
    props.house(plot, (0, 44), 1.05, plot.climate.roof, 40)
    plot.canvas.circle((-20, 26), 4.5, WHITE, OUTLINE, 1.2)


def pier(plot: Plot) -> None:
    plot.cover(SEA)
    plot.canvas.box((-16, -64, 26, 48), SHADE)
    for y in (-16, 12, 40):
        plot.canvas.line([(-23, y), (23, y)], darker(TIMBER, 0.4), 7)
    for y in range(-64, 40, 9):
        plot.canvas.box((-20, y, 20, y + 9), lighter(TIMBER, 0.35), darker(TIMBER), 1)
