"""What lies where on a scenario's map, before any game is played on it."""

from collections.abc import Collection

from core.m44.board import Board, Hex, col_row, hex_at
from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.scenario import Map, Placement, Scenario
from core.m44.sides import ENEMY, Side
from core.m44.terrain import Terrain

_DEEP_WATER = frozenset({Terrain.RIVER, Terrain.WIDE_RIVER, Terrain.LAKE})


def terrain_at(ground: Map, at: Hex) -> Terrain:
    return next((tile.terrain for tile in ground.tiles if tile.at == at), ground.bare_ground(at))


def on_track(ground: Map, at: Hex) -> bool:
    return any(tile.at == at and tile.rail for tile in ground.tiles) or (
        terrain_at(ground, at) in (Terrain.STATION, Terrain.LEVEL_CROSSING)
        or any(
            fixture.at == at and fixture.obstacle is Obstacle.RAILWAY_BRIDGE for fixture in ground.fixtures
        )
    )


def out_of_depth(ground: Map, unit: Placement) -> bool:
    """Whether the unit stands in water with neither a crossing nor boats."""
    return (
        terrain_at(ground, unit.at) in _DEEP_WATER
        and not unit.boats
        and not any(each.at == unit.at and OBSTACLES[each.obstacle].crossing for each in ground.fixtures)
    )


def middle(board: Board) -> Hex:
    return hex_at(board.last_col // 4 * 2, board.rows // 2)


def hexes_of(ground: Map, *pieces: Terrain | Obstacle) -> list[Hex]:
    """Those with any of these terrains or obstacles."""
    terrain = {tile.at: tile.terrain for tile in ground.tiles}
    built = {fixture.at for fixture in ground.fixtures if fixture.obstacle in pieces}
    return [
        at for at in ground.board.hexes if at in built or terrain.get(at, ground.bare_ground(at)) in pieces
    ]


def beside(board: Board, hexes: Collection[Hex]) -> list[Hex]:
    return sorted({near for at in hexes for near in board.neighbours[at]}.difference(hexes))


def holder(scenario: Scenario, at: Hex) -> Side:
    """The side that starts on a hex, or else the one in whose half of the board it lies."""
    lower_half = col_row(at)[1] > scenario.board.rows // 2
    nearer = scenario.bottom if lower_half else ENEMY[scenario.bottom]
    return next((unit.side for unit in scenario.units if unit.at == at), nearer)
