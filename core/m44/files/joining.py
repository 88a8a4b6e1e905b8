"""Laying tiles from a sketch of the map: which edges of each hex its road, track or river crosses."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from core.m44.board import DIRECTIONS, Board, Hex, direction
from core.m44.obstacles import OBSTACLES, ROAD_BRIDGES, Obstacle
from core.m44.scenario import Map, Tile
from core.m44.terrain import TERRAIN, Terrain

Path = tuple[Hex, ...]
Exits = dict[Hex, set[int]]

_RIVERS = frozenset(terrain for terrain, feature in TERRAIN.items() if feature.river)
_OPEN_WATER = frozenset({Terrain.LAKE, Terrain.OCEAN, Terrain.DAM})


class Shape(Struct, frozen=True):
    """Exits given outright, in place of those that joining would give."""

    road: tuple[int, ...] | None = None
    rail: tuple[int, ...] | None = None
    course: tuple[int, ...] | None = None


@dataclass
class Sketch:
    terrain: dict[Hex, Terrain] = field(default_factory=dict)
    roads: list[Path] = field(default_factory=list)
    railways: list[Path] = field(default_factory=list)
    rivers: list[Path] = field(default_factory=list)
    # Hexes of road and of track that are on no path, and join all their like.
    loose_roads: set[Hex] = field(default_factory=set)
    loose_rails: set[Hex] = field(default_factory=set)
    impassable: set[Hex] = field(default_factory=set)
    blocks_artillery: set[Hex] = field(default_factory=set)
    shapes: dict[Hex, Shape] = field(default_factory=dict)

    def painted(self, terrains: Collection[Terrain]) -> set[Hex]:
        return {at for at, terrain in self.terrain.items() if terrain in terrains}


def opposite(heading: int) -> int:
    return (heading + 3) % 6


def lay_tiles(bare: Map, sketch: Sketch) -> tuple[Tile, ...]:
    """`bare` gives the board, its face and its obstacles."""

    def built(obstacles: Collection[Obstacle]) -> set[Hex]:
        return {fixture.at for fixture in bare.fixtures if fixture.obstacle in obstacles}

    crossings = sketch.painted({Terrain.LEVEL_CROSSING})
    rail_links = built({Obstacle.RAILWAY_BRIDGE}) | sketch.painted({Terrain.STATION}) | crossings
    roads = _ways(bare.board, sketch.roads, sketch.loose_roads, built(ROAD_BRIDGES) | crossings)
    rails = _ways(bare.board, sketch.railways, sketch.loose_rails, rail_links)
    courses = _courses(bare, sketch, roads | rails)
    unbridged = sketch.painted(_RIVERS) - built([kind for kind in Obstacle if OBSTACLES[kind].crossing])

    tiles = []
    for at in bare.board.hexes:
        shape = sketch.shapes.get(at, Shape())
        terrain = sketch.terrain.get(at) or way_terrain(
            at in roads or bool(shape.road), at in rails or bool(shape.rail)
        )
        if terrain or at in sketch.impassable or at in sketch.blocks_artillery:
            tiles.append(
                Tile(
                    at,
                    terrain or bare.bare_ground(at),
                    road=_chosen(shape.road, () if at in unbridged else roads.get(at, ())),
                    rail=_chosen(shape.rail, () if at in unbridged else rails.get(at, ())),
                    course=_chosen(shape.course, courses.get(at, ())),
                    impassable=at in sketch.impassable,
                    blocks_artillery=at in sketch.blocks_artillery,
                )
            )
    return tuple(tiles)


def way_terrain(road: bool, rail: bool) -> Terrain | None:
    if road:
        return Terrain.LEVEL_CROSSING if rail else Terrain.ROAD
    return Terrain.RAILWAY if rail else None


def tidied(ground: Map) -> Map:
    """The map in the one order that equal maps share. A bridge with only track is a railway bridge."""
    track = {tile.at for tile in ground.tiles if tile.rail and not tile.road}
    fixtures = (
        replace(fixture, obstacle=Obstacle.RAILWAY_BRIDGE)
        if fixture.obstacle is Obstacle.BRIDGE and fixture.at in track
        else fixture
        for fixture in ground.fixtures
    )
    distinct = {(fixture.at, fixture.obstacle): fixture for fixture in fixtures}
    return replace(
        ground,
        tiles=tuple(sorted(ground.tiles, key=lambda tile: tile.at)),
        fixtures=tuple(distinct[key] for key in sorted(distinct)),
        labels=tuple(sorted(ground.labels, key=lambda label: label.at)),
    )


def as_paths(exits: Mapping[Hex, tuple[int, ...]]) -> list[Path]:
    """Paths that cover every hex and every link of a network, each kept as straight as it can be."""
    unwalked = {
        at: [way for way in ways if opposite(way) in exits.get(at + DIRECTIONS[way], ())]
        for at, ways in exits.items()
    }
    paths: list[Path] = [(at,) for at, ways in unwalked.items() if not ways]
    while starts := [at for at, ways in unwalked.items() if ways]:
        at = min(starts, key=lambda start: (len(unwalked[start]) % 2 == 0, len(unwalked[start]), -start))
        path, heading = [at], unwalked[at][0]
        while unwalked[at]:
            heading = heading if heading in unwalked[at] else unwalked[at][0]
            unwalked[at].remove(heading)
            at += DIRECTIONS[heading]
            unwalked[at].remove(opposite(heading))
            path.append(at)
        paths.append(tuple(path))
    return paths


def _chosen(given: tuple[int, ...] | None, joined: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(joined if given is None else given)))


def _along(paths: Iterable[Path]) -> Exits:
    exits: Exits = {}
    for path in paths:
        for at in path:
            exits.setdefault(at, set())
        for here, there in pairwise(path):
            _link(exits, here, there)
    return exits


def _link(exits: Exits, here: Hex, there: Hex) -> None:
    exits[here].add(direction(here, there))
    exits[there].add(direction(there, here))


def _onward(heading: int) -> tuple[int, ...]:
    """The ways out of a hex that was entered by the edge `heading`, straightest first."""
    return tuple((heading + turn) % 6 for turn in (3, 2, 4))


def _ways(board: Board, paths: Iterable[Path], loose: set[Hex], links: set[Hex]) -> Exits:
    """Roads or track. A free end runs on to a bridge or other link beside it, or off the board."""
    exits = _along(paths)
    loose = loose - exits.keys()
    exits.update({at: set() for at in loose})
    for at in loose:
        for neighbour in board.neighbours[at]:
            if neighbour in exits:
                _link(exits, at, neighbour)
            elif neighbour in links:
                exits[at].add(direction(at, neighbour))
    free_links = links - exits.keys()
    for at, ways in exits.items():
        if len(ways) < 2:
            ways.update(way for way in range(6) if at + DIRECTIONS[way] in free_links)
        if not ways:
            ways.update((0, 3))
        _run_on(board, at, ways, ())
    return exits


def _run_on(board: Board, at: Hex, ways: set[int], mouths: Collection[Hex]) -> None:
    if len(ways) == 1:
        onward = _onward(min(ways))
        outlets = [way for way in onward if at + DIRECTIONS[way] in mouths]
        outlets += [way for way in onward if at + DIRECTIONS[way] not in board]
        ways.update(outlets[:1])


def _courses(bare: Map, sketch: Sketch, ways_across: Exits) -> Exits:
    """Rivers, wadis and runways, each joined to its like."""
    board = bare.board
    water = {at for at in board.hexes if sketch.terrain.get(at, bare.bare_ground(at)) in _OPEN_WATER}
    rivers = _strung(board, sketch.painted(_RIVERS), _along(sketch.rivers))
    for at, ways in rivers.items():
        _run_on(board, at, ways, water)
    open_ended = _strung(board, sketch.painted({Terrain.WADI}), {})
    open_ended |= _strung(board, sketch.painted({Terrain.AIRFIELD}), {})
    for ways in open_ended.values():
        if len(ways) == 1:
            ways.add(opposite(min(ways)))
    courses = rivers | open_ended
    for at, ways in courses.items():
        if not ways:
            across = {way % 3 for way in ways_across.get(at, ())}
            heading = min({0, 1, 2} - across, default=0)
            ways.update((heading, opposite(heading)))
    return courses


def _strung(board: Board, hexes: set[Hex], exits: Exits) -> Exits:
    """Join the hexes that no path has to their neighbours, but never three in a ring."""
    loose = sorted(hexes - exits.keys())
    exits.update({at: set() for at in loose})

    def joined(at: Hex) -> set[Hex]:
        return {at + DIRECTIONS[way] for way in exits[at]}

    for at in loose:
        for neighbour in board.neighbours[at]:
            if neighbour in exits and not joined(at) & joined(neighbour):
                _link(exits, at, neighbour)
    return exits
