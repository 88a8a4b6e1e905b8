"""What one hex does, with its terrain and obstacles taken together."""

from dataclasses import dataclass
from functools import lru_cache

from core.m44.obstacles import OBSTACLES, Obstacle
from core.m44.sides import Side
from core.m44.terrain import EVERYONE, TERRAIN, Feature, Height, Terrain
from core.m44.unit_kinds import Arm, Mobility

CAVES = {Terrain.HILL_CAVE: Terrain.HILL, Terrain.MOUNTAIN_CAVE: Terrain.MOUNTAIN}
_BUNKERS = frozenset({Obstacle.BUNKER, Obstacle.FIELD_BUNKER})


@dataclass(frozen=True, slots=True, eq=False)
class Ground:
    """Sandbags, wire, mines and smoke come and go, so they are in the state and not here."""

    # Under a bridge or ford, the water counts as open ground.
    terrain: Terrain
    obstacles: tuple[Obstacle, ...]
    features: tuple[Feature, ...]
    owner: Side | None
    closed_to: frozenset[Mobility]
    stops: frozenset[Mobility]
    # The stops that also forbid taking ground.
    hard_stops: frozenset[Mobility]
    first_hex_only: bool
    slow_to_leave: bool
    no_battle_on_entry: frozenset[Arm]
    no_battle_after_march: bool
    no_battle_on_leaving: frozenset[Arm]
    no_battle: frozenset[Arm]
    blocks_sight: bool
    height: Height
    takes_sandbags: bool
    # A river that only boats can enter.
    navigable: bool
    # A vehicle or gun set up here never leaves (M-TER-20, X-TER-42).
    traps: bool
    wadi: bool
    cave: bool

    @property
    def hinders_battle(self) -> bool:
        return bool(self.no_battle_on_entry) or self.no_battle_after_march

    def shelters(self, feature: Feature, side: Side) -> bool:
        return not feature.owned or self.owner in (None, side)


@lru_cache(maxsize=1024)
def ground_of(
    terrain: Terrain, obstacles: tuple[Obstacle, ...], owner: Side | None, *, track: bool, impassable: bool
) -> Ground:
    built = [OBSTACLES[obstacle] for obstacle in obstacles]
    if any(feature.crossing for feature in built) and (TERRAIN[terrain].river or terrain is Terrain.LAKE):
        terrain = Terrain.OPEN
    features = [TERRAIN[terrain], *built]
    if track and not built and terrain not in (Terrain.RAILWAY, Terrain.LEVEL_CROSSING, Terrain.STATION):
        features.append(TERRAIN[Terrain.RAILWAY])
    height = TERRAIN[terrain].height
    return Ground(
        terrain,
        obstacles,
        tuple(features),
        owner,
        closed_to=EVERYONE if impassable else frozenset(m for f in features for m in f.closed_to),
        stops=frozenset(m for f in features for m in f.stops),
        hard_stops=frozenset(m for f in features if not f.soft_stop for m in f.stops),
        first_hex_only=any(f.first_hex_only for f in features),
        slow_to_leave=any(f.slow_to_leave for f in features),
        no_battle_on_entry=frozenset(arm for f in features for arm in f.no_battle_on_entry),
        no_battle_after_march=any(f.no_battle_after_march for f in features),
        no_battle_on_leaving=frozenset(arm for f in features for arm in f.no_battle_on_leaving),
        no_battle=frozenset(arm for f in features for arm in f.no_battle),
        blocks_sight=any(f.blocks_sight for f in features),
        height=height,
        takes_sandbags=all(f.takes_sandbags for f in features),
        navigable=terrain in (Terrain.RIVER, Terrain.WIDE_RIVER) and not impassable,
        traps=height is Height.MOUNTAIN or not _BUNKERS.isdisjoint(obstacles),
        wadi=terrain is Terrain.WADI,
        cave=terrain in CAVES,
    )
