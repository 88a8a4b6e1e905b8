"""The counter that stands for a unit. A new kind of unit needs a row here."""

from enum import Enum, auto
from typing import NamedTuple

from PIL import Image

from core.m44.sides import Side
from core.m44.unit_kinds import UnitType
from core.m44.units import Unit
from renderers.cache import sprites
from renderers.canvas import Canvas, shadowed
from renderers.m44.scenery.ground import FOAM
from renderers.m44.side_styles import SIDE_STYLES, SideStyle
from renderers.palette import GOLD, INK, WHITE, darker, faded, mix
from renderers.paths import polar
from renderers.silhouettes import guns, soldiers, vehicles
from renderers.silhouettes.pen import Pen, Silhouette

# Below the middle of the hex, to leave room for its name.
DROP = 8

UNIT_ART: dict[UnitType, Silhouette] = {
    UnitType.INFANTRY: soldiers.rifleman,
    UnitType.ARMOR: vehicles.tank,
    UnitType.ARTILLERY: guns.field_gun,
    UnitType.SPECIAL_FORCES: soldiers.commando,
    UnitType.ELITE_ARMOR: vehicles.elite_tank,
    UnitType.RESISTANCE: soldiers.partisan,
    UnitType.TRUCK: vehicles.truck,
    UnitType.CAVALRY: soldiers.horseman,
    UnitType.SNIPER: soldiers.sniper,
    UnitType.AIRPLANE: vehicles.airplane,
    UnitType.SUPPLY_TRAIN: vehicles.locomotive,
    UnitType.ARMORED_TRAIN: vehicles.armored_locomotive,
    UnitType.ENGINEERS: soldiers.engineer,
    UnitType.SKI_TROOPS: soldiers.skier,
    UnitType.BIG_GUNS: guns.big_gun,
    UnitType.MOBILE_ARTILLERY: guns.mobile_gun,
    UnitType.HEAVY_ANTI_TANK: guns.anti_tank_gun,
    UnitType.FLAME_TANK: vehicles.flame_tank,
    UnitType.TIGER: vehicles.heavy_tank,
    UnitType.DESTROYER: vehicles.destroyer,
    UnitType.HALF_TRACK: vehicles.half_track,
    UnitType.TANK_DESTROYER: vehicles.tank_destroyer,
    UnitType.SLOW_ARMOR: vehicles.tank,
    UnitType.SLOW_ELITE_ARMOR: vehicles.elite_tank,
    UnitType.EARLY_ANTI_TANK: soldiers.anti_tank_team,
    UnitType.EARLY_MORTAR: soldiers.mortar_team,
    UnitType.EARLY_MACHINE_GUN: soldiers.machine_gun_team,
    UnitType.ANTI_TANK: soldiers.anti_tank_team,
    UnitType.MORTAR: soldiers.mortar_team,
    UnitType.MACHINE_GUN: soldiers.machine_gun_team,
}
CAR_ART: dict[UnitType, Silhouette] = {
    UnitType.SUPPLY_TRAIN: vehicles.wagon,
    UnitType.ARMORED_TRAIN: vehicles.gun_wagon,
}
# These share a silhouette with a faster kind, so a tag says how far they may move and still battle.
SLOW_KINDS = frozenset(
    {
        UnitType.SLOW_ARMOR,
        UnitType.SLOW_ELITE_ARMOR,
        UnitType.EARLY_ANTI_TANK,
        UnitType.EARLY_MORTAR,
        UnitType.EARLY_MACHINE_GUN,
    }
)

_HALF_WIDTH, _HALF_HEIGHT = 44, 34
_EASTWARD = (0, 1, 5)


class Duty(Enum):
    IDLE = auto()
    ORDERED = auto()
    DONE = auto()


class CounterLook(NamedTuple):
    side: Side
    silhouette: Silhouette
    faces_left: bool
    duty: Duty = Duty.IDLE
    aboard: bool = False
    boats: bool = False
    camouflaged: bool = False


def look_of(unit: Unit, duty: Duty = Duty.IDLE) -> CounterLook:
    faces_left = unit.side is Side.AXIS if unit.rear is None else unit.rear in _EASTWARD
    return CounterLook(
        unit.side, UNIT_ART[unit.type], faces_left, duty, unit.aboard, unit.boats, unit.camouflaged
    )


@sprites
def counter(look: CounterLook, zoom: int = 1) -> Image.Image:
    canvas = Canvas(108, 96 if look.aboard or look.boats else 84, centred=True, zoom=zoom)
    side_style = SIDE_STYLES[look.side]
    ground, figure = side_style.ground, side_style.figure
    if look.duty is Duty.DONE:
        ground, figure = mix(ground, "#85857d", 0.35), mix(figure, "#85857d", 0.3)
    if look.duty is Duty.ORDERED:
        canvas.shape(side_style.plate(_HALF_WIDTH + 5, _HALF_HEIGHT + 4), GOLD, INK, 1.6)
    canvas.shape(side_style.plate(_HALF_WIDTH, _HALF_HEIGHT), figure, INK, 1.6)
    rim = 4 if side_style.round else 3
    canvas.shape(side_style.plate(_HALF_WIDTH - rim, _HALF_HEIGHT - rim), ground)
    afloat = look.aboard or look.boats
    # A little to the left, away from the strength.
    with canvas.at(-3, -5 if afloat else -2, scale=0.88 if afloat else 0.96, mirror=look.faces_left):
        look.silhouette(Pen(canvas, figure, ground))
    if look.camouflaged:
        _paint_foliage(canvas, side_style)
    if afloat:
        with canvas.at(mirror=look.faces_left):
            (_paint_landing_craft if look.aboard else _paint_raft)(canvas)
    return shadowed(canvas.finish(), 3 * zoom, 1.6 * zoom, "#00000080")


@sprites
def wreck(side: Side, unit_type: UnitType, scale: float = 1) -> Image.Image:
    """Where a unit was eliminated."""
    canvas, side_style = Canvas(round(76 * scale), round(64 * scale), centred=True), SIDE_STYLES[side]
    with canvas.at(scale=0.72 * scale, mirror=side is Side.AXIS):
        canvas.shape(side_style.plate(_HALF_WIDTH, _HALF_HEIGHT), side_style.ground, INK, 2)
        UNIT_ART[unit_type](Pen(canvas, side_style.figure, side_style.ground))
        for colour, width in ((faded(WHITE, 0.9), 13), ("#d3221c", 8)):
            canvas.line("M-36 -30 L36 30 M36 -30 L-36 30", colour, width)
    return canvas.finish()


def _paint_landing_craft(canvas: Canvas) -> None:
    canvas.shape("M-50 10 L-36 10 L-34 19 L34 19 L46 2 L52 5 L38 41 L-45 41 Z", "#76828c", INK, 1.8)
    canvas.line("M-42 27 L38 27 M-20 27 L-20 40 M2 27 L2 40", darker("#76828c", 0.4), 1.6)
    canvas.line("M-48 41 Q-40 46 -32 41 Q-24 46 -16 41 Q-8 46 0 41 Q8 46 16 41 Q24 46 32 41", FOAM, 3.4)


def _paint_raft(canvas: Canvas) -> None:
    canvas.shape("M-47 17 Q0 28 47 17 Q42 40 24 40 L-24 40 Q-42 40 -47 17 Z", "#b9793c", INK, 1.8)
    canvas.line("M-41 27 Q0 36 41 27", darker("#b9793c", 0.4), 1.4)
    canvas.line("M2 16 L-12 38", INK, 3)
    canvas.line("M-10 35 L-15 43", INK, 7)


def _paint_foliage(canvas: Canvas, side_style: SideStyle) -> None:
    for number, angle in enumerate(range(0, 360, 18)):
        x, y = polar(1 if side_style.round else 1.4, angle)
        with canvas.at(
            max(-41, min(41, x * 42)), max(-30, min(30, y * 32)), turn=angle + 60 + number % 2 * 50
        ):
            leaf = ("#7fae45", "#a98b4a", "#4f8a3a")[number % 3]
            canvas.shape("M-9 0 Q0 -9 9 0 Q0 9 -9 0 Z", leaf, INK, 1)
