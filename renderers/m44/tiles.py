"""The picture of each terrain and obstacle. A new row in the rules needs a row here."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from PIL import Image

from core.m44.board import Face
from core.m44.obstacles import Obstacle
from core.m44.terrain import TERRAIN, Terrain
from renderers.cache import sprites
from renderers.canvas import Canvas, shadowed
from renderers.m44.scenery import buildings, heights, nature, ways, works
from renderers.m44.scenery.finish import finished
from renderers.m44.scenery.ground import ARID, TEMPERATE, WINTRY, Painter, Plot, hex_canvas

CLIMATES = {Face.COUNTRY: TEMPERATE, Face.BEACH: TEMPERATE, Face.WINTER: WINTRY, Face.DESERT: ARID}

# Painted in order on the bare ground. Roads and track come from the tile's exits, and go on top.
TERRAIN_ART: dict[Terrain, tuple[Painter, ...]] = {
    Terrain.OPEN: (),
    Terrain.FOREST: (nature.forest,),
    Terrain.HEDGEROW: (nature.hedgerow,),
    Terrain.TOWN: (buildings.town,),
    Terrain.HILL: (heights.hill,),
    Terrain.STEEP_HILL: (heights.steep_hill,),
    Terrain.BLUFF: (heights.bluff,),
    Terrain.CLIFF: (heights.cliff,),
    Terrain.RIVER: (ways.river,),
    Terrain.WIDE_RIVER: (ways.wide_river,),
    Terrain.OCEAN: (nature.ocean,),
    Terrain.BEACH: (nature.beach,),
    Terrain.ROAD: (),
    Terrain.RAILWAY: (),
    Terrain.LEVEL_CROSSING: (),
    Terrain.STATION: (buildings.station,),
    Terrain.PALM_FOREST: (nature.palm_forest,),
    Terrain.BARRACKS: (buildings.barracks,),
    Terrain.FACTORY: (buildings.factory,),
    Terrain.LIGHTHOUSE: (buildings.lighthouse,),
    Terrain.POWER_PLANT: (buildings.power_plant,),
    Terrain.HIGH_GROUND: (nature.high_ground,),
    Terrain.AIRFIELD: (ways.airfield,),
    Terrain.CHURCH: (buildings.church,),
    Terrain.CEMETERY: (buildings.cemetery,),
    Terrain.PRISON_CAMP: (buildings.prison,),
    Terrain.LABOR_CAMP: (buildings.labor_camp,),
    Terrain.RADAR_STATION: (buildings.radar,),
    Terrain.SUPPLY_DEPOT: (buildings.depot,),
    Terrain.DAM: (heights.dam,),
    Terrain.FORTRESS: (buildings.fortress,),
    Terrain.CITY_RUINS: (buildings.ruins,),
    Terrain.RAVINE: (heights.ravine,),
    Terrain.TRENCHES: (heights.trenches,),
    Terrain.FORESTED_HILL: (heights.wooded_hill,),
    Terrain.HILL_VILLAGE: (heights.hill_village,),
    Terrain.MOUNTAIN: (heights.mountain,),
    Terrain.LAKE: (nature.lake,),
    Terrain.MARSH: (nature.marsh,),
    Terrain.RICE_PADDY: (nature.rice_paddy,),
    Terrain.FISH_POND: (nature.fish_pond,),
    Terrain.FLOODED_FIELD: (nature.flooded_field,),
    Terrain.STREAM: (ways.stream,),
    Terrain.FROZEN_RIVER: (ways.frozen_river,),
    Terrain.OASIS: (nature.oasis,),
    Terrain.WADI: (ways.wadi,),
    Terrain.RIDGE: (heights.ridge,),
    Terrain.ESCARPMENT: (heights.escarpment,),
    Terrain.JUNGLE: (nature.jungle,),
    Terrain.HILL_CAVE: (heights.hill, heights.cave_mouth),
    Terrain.MOUNTAIN_CAVE: (heights.mountain, heights.cave_mouth),
    Terrain.HOSPITAL: (buildings.hospital,),
    Terrain.HEADQUARTERS: (buildings.headquarters,),
    Terrain.PIER: (buildings.pier,),
}

RIVERS = frozenset({Terrain.RIVER, Terrain.WIDE_RIVER, Terrain.STREAM, Terrain.FROZEN_RIVER})
_FLAT = RIVERS | {
    *(Terrain.OPEN, Terrain.BEACH, Terrain.OCEAN, Terrain.LAKE, Terrain.FLOODED_FIELD, Terrain.PIER),
    *(Terrain.ROAD, Terrain.RAILWAY, Terrain.LEVEL_CROSSING, Terrain.AIRFIELD, Terrain.WADI),
}
# Here the road or track runs between the buildings, not over them.
_STREETS = frozenset({Terrain.TOWN, Terrain.STATION})

CROSSING_ART: dict[Obstacle, Callable[[Canvas], None]] = {
    Obstacle.BRIDGE: works.bridge,
    Obstacle.LONG_BRIDGE: works.long_bridge,
    Obstacle.PONTOON: works.pontoon,
    Obstacle.RAILWAY_BRIDGE: works.rail_bridge,
    Obstacle.BROKEN_BRIDGE: works.broken_bridge,
    Obstacle.FORD: works.ford,
}
# From the bottom up, where a hex has several.
OBSTACLE_ART: dict[Obstacle, Callable[[Canvas, bool], None]] = {
    Obstacle.BUNKER: works.bunker,
    Obstacle.FIELD_BUNKER: works.field_bunker,
    Obstacle.SEA_WALL: works.sea_wall,
    Obstacle.SANDBAGS: works.sandbags,
    Obstacle.ROAD_BLOCK: works.road_block,
    Obstacle.WIRE: works.wire,
    Obstacle.HEDGEHOG: works.hedgehogs,
    Obstacle.DRAGONS_TEETH: works.dragons_teeth,
}


class TileLook(NamedTuple):
    """All that a tile's picture depends on. It names no place, so that every map shares the sprites."""

    terrain: Terrain
    face: Face
    road: tuple[int, ...] = ()
    rail: tuple[int, ...] = ()
    # For the sea and lakes, the edges that are shore.
    course: tuple[int, ...] = ()
    on_sand: bool = False
    impassable: bool = False
    blocks_artillery: bool = False
    variant: int = 0
    dead_ends: tuple[int, ...] = ()


@sprites
def tile(look: TileLook, zoom: int = 1) -> Image.Image:
    # Scenery has no fine lines, and is most of the work in a first map.
    canvas = hex_canvas(zoom, samples=2)
    plot = Plot(canvas, CLIMATES[look.face], Random(look.variant), look.course, look.dead_ends)
    if look.terrain in _STREETS:
        buildings.paving(plot)
        _paint_routes(plot, look)
    else:
        (nature.beach if look.on_sand else nature.open_ground)(plot)
    for paint in TERRAIN_ART[look.terrain]:
        paint(plot)
    if look.terrain not in _STREETS:
        _paint_routes(plot, look)
    if TERRAIN[look.terrain].hindrance:
        buildings.town_wall(plot)
    if look.impassable:
        heights.crags(plot, tall=look.blocks_artillery)
    return finished(plot.canvas.finish(), look.variant, raised=look.terrain not in _FLAT, zoom=zoom)


def _paint_routes(plot: Plot, look: TileLook) -> None:
    over_water = look.terrain in RIVERS
    if look.road:
        (ways.approaches if over_water else ways.road)(replace(plot, exits=look.road, dead_ends=()))
    if look.rail and not over_water:
        ways.railway(replace(plot, exits=look.rail, dead_ends=()))


@sprites
def crossing(obstacle: Obstacle, heading: int, zoom: int = 1) -> Image.Image:
    """`heading` is that of the deck, in degrees clockwise from east."""
    canvas = hex_canvas(zoom)
    with canvas.at(turn=heading):
        CROSSING_ART[obstacle](canvas)
    return canvas.finish()


@sprites
def overlay(paint: Callable[[Canvas, bool], None], manned: bool, zoom: int = 1) -> Image.Image:
    """An obstacle, mines or smoke."""
    canvas = hex_canvas(zoom)
    paint(canvas, manned)
    return shadowed(canvas.finish(), 2 * zoom, zoom)
