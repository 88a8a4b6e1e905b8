"""What is built or laid on top of the terrain, as rows of data."""

from dataclasses import replace
from enum import StrEnum

from core.engine.phrase import phrase
from core.m44.terrain import EVERYONE, GROUND_ARMS, HEAVY_COVER, LIGHT_COVER, VEHICLES, Feature
from core.m44.unit_kinds import Arm


class Obstacle(StrEnum):
    BRIDGE = "bridge"
    LONG_BRIDGE = "long-bridge"
    PONTOON = "pontoon"
    RAILWAY_BRIDGE = "railway-bridge"
    BROKEN_BRIDGE = "broken-bridge"
    FORD = "ford"
    BUNKER = "bunker"
    FIELD_BUNKER = "field-bunker"
    HEDGEHOG = "hedgehog"
    SANDBAGS = "sandbags"
    SEA_WALL = "sea-wall"
    WIRE = "wire"
    ROAD_BLOCK = "road-block"
    DRAGONS_TEETH = "dragons-teeth"


ROAD_BRIDGES = frozenset({Obstacle.BRIDGE, Obstacle.LONG_BRIDGE, Obstacle.PONTOON})
BRIDGES = ROAD_BRIDGES | {Obstacle.RAILWAY_BRIDGE}

_BRIDGE = Feature(phrase("bridge"), "M-TER-9", crossing=True)
_BUNKER = Feature(
    phrase("bunker"),
    "M-TER-12",
    closed_to=VEHICLES,
    cover=HEAVY_COVER,
    blocks_sight=True,
    flags=1,
    owned=True,
)

OBSTACLES: dict[Obstacle, Feature] = {
    Obstacle.BRIDGE: _BRIDGE,
    Obstacle.LONG_BRIDGE: replace(
        _BRIDGE,
        name=phrase("long bridge"),
        rule="M-TER-24",
        note=phrase("It is entered and left only along its length."),
    ),
    Obstacle.PONTOON: replace(_BRIDGE, name=phrase("pontoon bridge"), rule="X-TER-6"),
    Obstacle.RAILWAY_BRIDGE: replace(
        _BRIDGE, name=phrase("railway bridge"), rule="T-RAIL-2", stops=VEHICLES, soft_stop=True
    ),
    Obstacle.BROKEN_BRIDGE: Feature(phrase("broken bridge"), "X-TER-30", phrase("It crosses nothing.")),
    Obstacle.FORD: Feature(
        phrase("ford"),
        "X-TER-27",
        stops=EVERYONE,
        hindrance=dict.fromkeys(GROUND_ARMS, 1),
        crossing=True,
        takes_sandbags=False,
    ),
    Obstacle.BUNKER: _BUNKER,
    Obstacle.FIELD_BUNKER: replace(_BUNKER, name=phrase("field bunker"), rule="X-TER-15", owned=False),
    Obstacle.HEDGEHOG: Feature(phrase("hedgehog"), "M-TER-13", closed_to=VEHICLES, flags=1),
    Obstacle.SANDBAGS: Feature(
        phrase("sandbags"), "M-TER-14", phrase("They go when their unit leaves."), cover=LIGHT_COVER, flags=1
    ),
    Obstacle.SEA_WALL: Feature(phrase("sea wall"), "M-TER-15", cover=LIGHT_COVER, flags=1, owned=True),
    Obstacle.WIRE: Feature(
        phrase("wire"),
        "M-TER-16",
        phrase("Armor crushes it. Infantry may clear it instead of battling."),
        stops=EVERYONE,
        hindrance={Arm.INFANTRY: 1},
    ),
    Obstacle.ROAD_BLOCK: Feature(
        phrase("road block"), "X-TER-16", closed_to=VEHICLES, stops=EVERYONE, cover=LIGHT_COVER, flags=1
    ),
    Obstacle.DRAGONS_TEETH: Feature(phrase("dragon's teeth"), "X-TER-17", closed_to=VEHICLES, stops=EVERYONE),
}
