"""The facts of a map that seldom change, worked out once."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from core.m44.board import DIRECTIONS, Hex, direction
from core.m44.ground.hexes import CAVES, Ground, ground_of
from core.m44.obstacles import BRIDGES, OBSTACLES, ROAD_BRIDGES, Obstacle
from core.m44.scenario import Fixture, Map, Scenario, Tile
from core.m44.sides import Side
from core.m44.terrain import EVERYONE, TERRAIN, Height, Terrain
from core.m44.unit_kinds import Arm

MOVABLE = frozenset({Obstacle.SANDBAGS, Obstacle.WIRE})
# What can be removed once it is captured (X-SCN-7).
LANDMARKS = frozenset({Terrain.HEADQUARTERS, Terrain.SUPPLY_DEPOT})
EVERY_WAY = tuple(range(6))

Links = dict[Hex, frozenset[Hex]]


class MapFacts:
    """`razed` are the hexes with a bridge blown, road block cleared, cave sealed or landmark taken."""

    def __init__(
        self, map: Map, flooded: bool, owners: tuple[tuple[Hex, Side], ...], razed: tuple[Hex, ...]
    ) -> None:
        self.board = map.board
        self.fixtures = _standing_fixtures(map, dict(owners), razed)
        tiles = {at: Tile(at, map.bare_ground(at, flooded)) for at in self.board.hexes}
        blocked = {fixture.at for fixture in map.fixtures if fixture.obstacle is Obstacle.ROAD_BLOCK}
        gone = {t.at for t in map.tiles if t.at in razed and t.terrain in LANDMARKS and t.at not in blocked}
        # The map without the landmarks that have been removed.
        self.map = replace(map, tiles=tuple(t for t in map.tiles if t.at not in gone)) if gone else map
        tiles |= {tile.at: tile for tile in self.map.tiles}
        self.sealed_caves = tuple(at for at in razed if tiles[at].terrain in CAVES)
        for at in self.sealed_caves:
            tiles[at] = replace(tiles[at], terrain=CAVES[tiles[at].terrain])
        built = defaultdict(list)
        for fixture in self.fixtures:
            built[fixture.at].append(fixture)
        self.ground = {at: _ground(tile, built[at]) for at, tile in tiles.items()}

        self.roads = self._roads(tiles)
        self.rails = _links({at: self._rail_exits(tile) for at, tile in tiles.items()})
        self.plateaus = self._plateaus()
        # Hexes that are entered and left only in certain directions.
        self.gates = {at: t.course for at, t in tiles.items() if t.course and self.ground[at].wadi}
        self.gates |= self._long_bridges()
        # The hexes whose terrain lets sight through, height apart. A wide river stops infantry's (M-TER-25).
        self.clear = frozenset(at for at, ground in self.ground.items() if not ground.blocks_sight)
        self.clear_on_foot = self.clear - self.hexes_of(Terrain.WIDE_RIVER)
        self.artillery_screens = frozenset(at for at, tile in tiles.items() if tile.blocks_artillery)
        self.no_battle = {
            arm: frozenset(at for at, ground in self.ground.items() if arm in ground.no_battle) for arm in Arm
        }
        self.ice = self.hexes_of(Terrain.FROZEN_RIVER)
        self.lakes = self.hexes_of(Terrain.LAKE)
        self.ocean = self.hexes_of(Terrain.OCEAN)
        self.beach = self.hexes_of(Terrain.BEACH)
        self.shore = frozenset(
            at for at in self.ocean if not self.beach.isdisjoint(self.board.neighbours[at])
        )
        self.caves = self.hexes_of(*CAVES)

    def hexes_of(self, *terrains: Terrain) -> frozenset[Hex]:
        return frozenset(at for at, ground in self.ground.items() if ground.terrain in terrains)

    def bridged(self, at: Hex) -> bool:
        return not BRIDGES.isdisjoint(self.ground[at].obstacles)

    def _roads(self, tiles: Mapping[Hex, Tile]) -> Links:
        """T-ROAD-3. A bridge or level crossing joins whatever points into it (T-ROAD-4, T-RAIL-5)."""
        spans = {at for at, ground in self.ground.items() if not ROAD_BRIDGES.isdisjoint(ground.obstacles)}
        exits = {
            at: tile.road
            for at, tile in tiles.items()
            if TERRAIN[tile.terrain].carries_road and not self.bridged(at)
        }
        exits |= dict.fromkeys(self.hexes_of(Terrain.LEVEL_CROSSING), EVERY_WAY)
        reached = {at + DIRECTIONS[way] for at, ways in exits.items() for way in ways}
        while joined := spans & reached:
            spans -= joined
            exits |= dict.fromkeys(joined, EVERY_WAY)
            reached = {neighbour for at in joined for neighbour in self.board.neighbours[at]}
        return _links(exits)

    def _rail_exits(self, tile: Tile) -> tuple[int, ...]:
        """T-TRN-3."""
        ground = self.ground[tile.at]
        if ground.closed_to == EVERYONE:
            return ()
        junction = tile.terrain in (Terrain.STATION, Terrain.LEVEL_CROSSING)
        return EVERY_WAY if junction or Obstacle.RAILWAY_BRIDGE in ground.obstacles else tile.rail

    def _plateaus(self) -> dict[Hex, Hex]:
        """Each hill or mountain hex, and one hex that stands for its connected group (M-LOS-5, X-TER-42)."""
        plateaus: dict[Hex, Hex] = {}
        for first, ground in self.ground.items():
            frontier = [first] if ground.height > Height.LOW else []
            while frontier:
                at = frontier.pop()
                if at not in plateaus and self.ground[at].height is ground.height:
                    plateaus[at] = first
                    frontier += self.board.neighbours[at]
        return plateaus

    def _long_bridges(self) -> dict[Hex, tuple[int, ...]]:
        """M-TER-24. A lone section lies along its bearing."""
        sections = {f.at: f for f in self.fixtures if f.obstacle is Obstacle.LONG_BRIDGE}
        gates: dict[Hex, tuple[int, ...]] = {}
        for at, section in sections.items():
            ways = [direction(at, other) for other in self.board.neighbours[at] if other in sections]
            if not ways and section.bearing is not None and section.bearing % 60 == 30:
                ways = [(90 - section.bearing) // 60 % 6]
            if ways:
                gates[at] = (ways[0], (ways[0] + 3) % 6)
        return gates


def _standing_fixtures(map: Map, owners: Mapping[Hex, Side], razed: tuple[Hex, ...]) -> tuple[Fixture, ...]:
    fixtures = []
    for fixture in map.fixtures:
        cleared = fixture.at in razed and fixture.obstacle is Obstacle.ROAD_BLOCK
        if fixture.at in razed and fixture.obstacle in BRIDGES:
            fixtures.append(replace(fixture, obstacle=Obstacle.BROKEN_BRIDGE))
        elif OBSTACLES[fixture.obstacle].owned:
            fixtures.append(replace(fixture, owner=owners.get(fixture.at)))
        elif fixture.obstacle not in MOVABLE and not cleared:
            fixtures.append(fixture)
    return tuple(fixtures)


def _ground(tile: Tile, fixtures: list[Fixture]) -> Ground:
    owner = next((fixture.owner for fixture in fixtures if fixture.owner), None)
    obstacles = tuple(fixture.obstacle for fixture in fixtures)
    return ground_of(tile.terrain, obstacles, owner, track=bool(tile.rail), impassable=tile.impassable)


def _links(exits: Mapping[Hex, tuple[int, ...]]) -> Links:
    """Two hexes are linked if each has an exit toward the other."""
    return {
        at: frozenset(
            at + DIRECTIONS[way] for way in ways if (way + 3) % 6 in exits.get(at + DIRECTIONS[way], ())
        )
        for at, ways in exits.items()
        if ways
    }


def _owners(scenario: Scenario) -> tuple[tuple[Hex, Side], ...]:
    """M-TER-19."""
    garrisons = {unit.at: unit.side for unit in scenario.units}
    owners = []
    for fixture in scenario.map.fixtures:
        if OBSTACLES[fixture.obstacle].owned:
            default = scenario.bottom if fixture.obstacle is Obstacle.SEA_WALL else None
            if owner := fixture.owner or garrisons.get(fixture.at, default):
                owners.append((fixture.at, owner))
    return tuple(owners)


_field = lru_cache(maxsize=64)(MapFacts)


def map_facts_of(scenario: Scenario, razed: tuple[Hex, ...] = ()) -> MapFacts:
    return _field(scenario.map, scenario.rules.flooded, _owners(scenario), razed)
